"""The status of every group after every move, by quick readings."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial

from goeval._core import board as core
from goeval.go.board import Board
from goeval.go.position import SIDES, Group, stones_of
from goeval.go.reading.certainty import Certainty
from goeval.go.reading.effective_liberties import effective_liberties
from goeval.go.status import Fate, Groups
from goeval.review.crew import Crew

SMALLEST = 3  # stones; fewer are small change, and go unread
LIGHT = 6  # so do fewer than this, while they have liberties to spare
_GROUP_NODES = 600
_COUNTING_NODES = 400
_REACH = 2  # empty points between a group and a move that may change it
_STRONG = 5  # liberties; a living neighbour with more is no stronger


@dataclass(slots=True, eq=False)
class Sighting:
    """A group for as long as its surroundings stay the same. Points are the core's."""

    colour: int
    stones: frozenset[int]
    anchor: int  # a stone of its largest string
    area: frozenset[int] = frozenset()  # where a move counts as local
    fate: Fate | None = None  # None if it is too small to read, or too hard
    certainty: Certainty = "estimated"
    ko: bool = False
    rival: int | None = None  # the anchor of the group that it is racing
    effective_liberties: int | None = None  # of the anchor's string, if it can be captured

    @property
    def lives(self) -> bool:
        return self.fate in ("alive", "seki")


@dataclass(slots=True)
class Scene:
    """One position of the game."""

    board: Board
    by_stone: dict[int, Sighting] = field(default_factory=dict)

    @property
    def sightings(self) -> list[Sighting]:
        return list(dict.fromkeys(self.by_stone.values()))


def survey(boards: list[Board], crew: Crew) -> list[Scene]:
    scenes = [Scene(board) for board in boards]
    # The threads start reading while this one is still looking for what has changed.
    crew.run("following the groups", partial(_read, crew), _changes(scenes), len(scenes))
    return scenes


def _changes(scenes: list[Scene]) -> Iterator[tuple[Board, list[Sighting]]]:
    """Fills in each scene, and yields its groups that have not been seen like this before."""
    known: dict[Hashable, Sighting] = {}
    for scene in scenes:
        groups, unread = Groups(scene.board), []
        for group in groups.position.groups():
            stones = frozenset(stones_of(group))
            seen = Sighting(group[0].colour, stones, group[0].stones[0])
            if len(stones) < SMALLEST:
                seen = known.setdefault((seen.colour, stones), seen)
            elif groups.life.is_safe(group):
                seen.fate = "alive"
                if not stones.isdisjoint(groups.position.pass_alive):
                    seen.certainty = "proved"
                seen = known.setdefault((seen.colour, stones, seen.certainty), seen)
            elif len(stones) < LIGHT and len(groups.position.rim(stones)) > len(stones) + 1:
                seen = known.setdefault((seen.colour, stones), seen)
            else:
                seen.area, border = _surroundings(groups, group)
                ko = scene.board.ko and core.point_of(scene.board, scene.board.ko) in seen.area
                key = seen.colour, stones, seen.area, border, ko
                if key not in known:
                    unread.append(seen)
                seen = known.setdefault(key, seen)
            scene.by_stone.update(dict.fromkeys(stones, seen))
        yield scene.board, unread


def _surroundings(groups: Groups, group: Group) -> tuple[frozenset[int], Hashable]:
    """The empty points that bear on a group, and how strong the stones around them are."""
    position = groups.position
    area: set[int] = set()
    front = set(stones_of(group))
    for _ in range(_REACH):
        front = position.rim(front) - area
        area |= front
    border = set()
    near = {p + side for p in (*area, *stones_of(group)) for side in SIDES}
    for stone in near:
        if position.colour[stone] in (1, 2):
            chain = position.chain(stone)
            border.add((stone, chain.colour, min(len(chain.liberties), _STRONG)))
    for neighbour in groups.position.neighbours(group):
        is_safe = groups.life.is_safe(neighbour)
        for chain in neighbour:
            if len(chain.liberties) <= 2 or not (is_safe or near.isdisjoint(chain.stones)):
                area.update(chain.liberties)
    return frozenset(area), frozenset(border)


def _read(crew: Crew, change: tuple[Board, list[Sighting]]) -> None:
    board, unread = change
    if not unread:
        return
    groups = Groups(board)
    budget = crew.budget(_GROUP_NODES * len(unread))
    position = groups.position
    statuses = groups.statuses(budget, [position.group(position.chain(s.anchor)) for s in unread])
    for seen, status in zip(unread, statuses, strict=True):
        if not status.finished:
            continue
        seen.fate, seen.certainty, seen.ko = status.fate, status.certainty, status.ko
        seen.rival = status.rival[0].stones[0] if status.rival else None
        if not seen.lives:
            found = effective_liberties(
                position, position.chain(seen.anchor), crew.budget(_COUNTING_NODES)
            )
            seen.effective_liberties = int(found.count) if math.isfinite(found.count) else None
