"""Moves spent on a settled group. They lose no stones, so only proved ones are worth a word."""

from collections.abc import Iterator
from dataclasses import dataclass

from goeval._core import board as core
from goeval.go.board import Board, Colour, player_name
from goeval.go.position import SIDES, Position
from goeval.go.reading.certainty import Certainty, weakest
from goeval.review.crew import Crew
from goeval.review.duel import Duel
from goeval.review.explaining import enclosed, name_group
from goeval.review.moment import Moment
from goeval.review.survey import SMALLEST, Scene, Sighting
from goeval.review.suspects import FEWEST_STONES, is_in_ko, plain_moves

_LARGEST_AREA = 30  # points
_TIDYING = 30  # moves before the first pass, when filling in costs next to nothing
_NODES = 10_000


@dataclass(frozen=True, slots=True)
class Idle:
    """A move inside an area whose walls all live, and where everything else is dead."""

    move: int
    colour: int
    group: Sighting  # the dead stones, or without enough of those, the wall
    inside: frozenset[int]


def idle_moves(scenes: list[Scene]) -> Iterator[Idle]:
    """The first for each group. A move that is answered costs nothing, and is left out."""
    played = [scene.board.moves[-1][1] if scene.board.moves else None for scene in scenes]
    reported: set[int] = set()
    for move in plain_moves(scenes):
        before, after = scenes[move - 1], scenes[move]
        columns, rows = before.board.size
        is_late = (
            len(before.by_stone) > 0.45 * columns * rows and "PASS" in played[: move + _TIDYING]
        )
        if played[move] == "PASS" or is_late or is_in_ko(scenes, move):
            continue
        name, vertex = after.board.moves[-1]
        colour, point = core.colour_of(name), core.point_of(after.board, vertex)
        answers = {core.point_of(after.board, v) for v in played[move + 1 : move + 2] if v}
        position = Position(before.board)
        for owner in (colour, 3 - colour):
            inside = enclosed(position, point, owner, _LARGEST_AREA)
            group = _settled_group(before, inside, owner)
            if not (group and answers.isdisjoint(inside) and reported.isdisjoint(group.stones)):
                continue
            now = after.by_stone.get(group.anchor)
            if now is None or now.fate == group.fate:
                reported |= group.stones
                yield Idle(move, colour, group, inside)
                break


def _settled_group(scene: Scene, inside: frozenset[int], owner: int) -> Sighting | None:
    near = sorted({p + side for p in inside for side in SIDES} | inside)
    met = dict.fromkeys(scene.by_stone[p] for p in near if p in scene.by_stone)
    walls = [seen for seen in met if seen.colour == owner]
    prisoners = [seen for seen in met if seen.colour != owner and seen.area]
    if not all(seen.fate == "alive" or len(seen.stones) < SMALLEST for seen in walls):
        return None
    if not all(seen.fate == "dead" for seen in prisoners):
        return None
    large = [seen for seen in prisoners if len(seen.stones) >= FEWEST_STONES] or walls
    group = max(large, key=lambda seen: len(seen.stones), default=None)
    return group if group and len(group.stones) >= FEWEST_STONES else None


def confirm(idle: Idle, before: Board, after: Board, crew: Crew) -> Moment | None:
    """The side that wants a change must fail with the first move, against every string at risk."""
    group, position = idle.group, Position(before)
    is_dead = group.fate == "dead"
    owner = 3 - group.colour if is_dead else group.colour
    challenger: Colour = "w" if owner == 1 else "b"
    found = Duel(group.stones, (), crew).read(before, challenger, _NODES)
    if found is None or found.outcome != "loses" or found.certainty == "estimated":
        return None
    proofs: list[Certainty] = [found.certainty]
    for wall in dict.fromkeys(c for p in sorted(idle.inside) for c in position.beside(p, owner)):
        held = Duel(wall.stones, (), crew).read(before, challenger, _NODES)
        if held is None or held.outcome != "loses":
            return None
        proofs += [] if is_dead else [held.certainty]  # a proof of death names its walls itself
    if weakest(*proofs) == "estimated":
        return None

    colour, played = after.moves[-1]
    state = f"{name_group(before, found.stones)} were already {'dead' if is_dead else 'alive'}"
    tries = found.best_try if idle.colour == owner and found.best_try[:1] != ("PASS",) else ()
    other = player_name(found.to_play)
    return Moment(
        move=idle.move,
        colour=colour,
        played=played,
        kind="wasted-move",
        stake=0,
        stones=found.stones,
        against=(),
        better="PASS",
        line=("PASS", *tries),
        punishment=(),
        certainty=weakest(*proofs),
        explanation=f"{state}, even if {other} starts. {played} changes nothing: "
        f"{player_name(colour)} could have played elsewhere.",
    )
