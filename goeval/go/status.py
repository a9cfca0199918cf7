"""The status of each group of a position: alive, dead, unsettled or in seki."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from goeval._core.board import PASS_POINT
from goeval._core.reading import read_capture
from goeval._core.truth import UNKNOWN
from goeval.go.board import Board
from goeval.go.reading.arena import Arena
from goeval.go.reading.budget import Budget
from goeval.go.reading.grading import Grade
from goeval.go.reading.layout import Chain, Layout, stones_of
from goeval.go.reading.verdict import Certainty, Detail, Reading, Verdict
from goeval.go.room import Room

Fate = Literal["alive", "dead", "unsettled", "seki"]
Group = tuple[Chain, ...]

_AMPLE_ROOM = 11.0  # with so much, a group is taken as alive unread
_CRAMPED = 5.0  # with less, it can live only at a neighbour's cost
_GLANCE = 1_500  # nodes for each group, before any gets more
_FEW = 2  # stones
_BREATHLESS = 3  # liberties; a string with more is not asked about by itself
_TACTICAL_NODES = 2_000
_CERTAINTIES: tuple[Certainty, ...] = ("estimated", "proved-given-walls", "proved")


@dataclass(frozen=True, slots=True)
class Status:
    """Points are the core's. A move is a pass unless the group is unsettled."""

    fate: Fate
    group: Group
    certainty: Certainty
    attack: int = PASS_POINT  # the opponent's move
    defence: int = PASS_POINT
    ko: bool = False  # one of those moves gets only a ko
    rival: Group = ()  # the group that it is racing, if its fate hangs on that
    walls: Group = ()  # the strings that a proof takes as safe
    finished: bool = True  # False if the budget ran out, and left only a rough guess

    @property
    def colour(self) -> int:
        return self.group[0].colour

    @property
    def stones(self) -> list[int]:
        return sorted(stones_of(self.group))


class Groups:
    """A position's groups. What has been read is remembered, and reading again goes deeper."""

    def __init__(self, board: Board) -> None:
        self.layout = Layout(board)
        self._groups: dict[Chain, Group] = {}
        self._rooms: dict[Group, float] = {}
        self._statuses: dict[Group, Status] = {}
        self._readings: dict[tuple[Group, Group], Reading] = {}

    def at(self, stone: int) -> Group:
        """The strings that cannot be cut from this stone."""
        chain = self.layout.chain(stone)
        if chain not in self._groups:
            members = [c for c in self.layout.group(chain) if c not in self._groups]
            group = tuple(sorted(members, key=lambda c: (-len(c.stones), min(c.stones))))
            self._groups.update(dict.fromkeys(group, group))
        return self._groups[chain]

    def all(self) -> list[Group]:
        return list(dict.fromkeys(self.at(chain.stones[0]) for chain in self.layout.chains()))

    def neighbours(self, group: Group) -> list[Group]:
        """The enemy groups that touch it."""
        return list(dict.fromkeys(self.at(p) for chain in group for p in chain.contacts))

    @cached_property
    def _room(self) -> Room:
        return Room(self.layout)

    def room(self, group: Group) -> float:
        if group not in self._rooms:
            self._rooms[group] = self._room.of(list(group))
        return self._rooms[group]

    def is_plainly_alive(self, group: Group) -> bool:
        return self.is_pass_alive(group) or self.room(group) >= _AMPLE_ROOM

    def is_pass_alive(self, group: Group) -> bool:
        return any(chain.stones[0] in self.layout.pass_alive for chain in group)

    def status(self, stone: int, budget: Budget) -> Status:
        """Of one group. It reads a neighbour too, if the two may be in a race."""
        group = self.at(stone)
        rivals = [other for other in self.neighbours(group) if self._may_race(group, other)]
        return self.statuses(budget, [group, *rivals])[0]

    def statuses(self, budget: Budget, groups: Iterable[Group] | None = None) -> list[Status]:
        """Of these groups, or of all. Each gets a glance, and the doubtful ones share the rest."""
        groups = self.all() if groups is None else list(groups)
        for group in groups:
            if self.is_plainly_alive(group):
                certainty: Certainty = "proved" if self.is_pass_alive(group) else "estimated"
                self._statuses[group] = Status("alive", group, certainty)
        doubtful = [group for group in groups if not self.is_plainly_alive(group)]
        doubtful.sort(key=lambda group: -len(stones_of(group)))
        self._read_each([g for g in doubtful if g not in self._statuses], budget.part(0.6), _GLANCE)
        unsure = [group for group in doubtful if not self._is_sure(group)]
        self._read_each(unsure[::-1], budget.part(0.8))  # what the small ones save goes to the big
        found = {group: self._statuses.get(group) or _unread(group) for group in groups}
        self._settle_races(found, budget)
        self._reconcile(found)
        return [found[group] for group in groups]

    def _is_sure(self, group: Group) -> bool:
        """Would more reading be wasted? A string that tactics cannot save is sure enough."""
        status = self._statuses.get(group)
        if status is None:
            return False
        return status.certainty != "estimated" or (group, ()) not in self._readings

    def _read_each(self, groups: list[Group], budget: Budget, most: float = float("inf")) -> None:
        for left, group in zip(range(len(groups), 0, -1), groups, strict=True):
            if budget.is_spent:
                return
            status = self._read(group, budget.part(1 / left, most))
            if status.finished or not self._statuses.get(group, status).finished:
                self._statuses[group] = status

    def reading(self, group: Group, rival: Group, budget: Budget) -> Reading:
        """The one reading of a group, or of its race, whose tables last."""
        if (group, rival) not in self._readings:
            arena = Arena(self.layout, group, rival)
            self._readings[group, rival] = Reading(arena, budget.table_mb / 8)
        return self._readings[group, rival]

    def _read(self, group: Group, budget: Budget) -> Status:
        caught = self.catch(group[0], budget.part(0.3)) if len(group) == 1 else None
        if caught and caught.fate == "dead":
            return caught
        reading, owner = self.reading(group, (), budget), group[0].colour
        attack = reading.read(3 - owner, budget.part(0.6), Detail.MOVE)
        if not attack.grade and (attack.leans or not caught):
            return _status("seki" if attack.seki else "alive", reading, attack)
        if not (attack.leans or caught) and self._is_light(group):
            return _unread(group)
        defence = reading.read(owner, budget, Detail.MOVE)
        if caught and not (attack.leans and defence.leans):
            return replace(caught, finished=False)
        if not defence.grade and defence.region.exits and len(stones_of(group)) <= _FEW:
            return caught or _unread(group)  # it may run farther than the reader looks
        if not defence.grade:
            return _status("dead", reading, attack, defence)
        return _unsettled(reading, attack, defence)

    def _is_light(self, group: Group) -> bool:
        """A few stones with air about them. A rough guess that they can be killed is mere noise."""
        liberties = {p for chain in group for p in chain.liberties}
        return len(stones_of(group)) < len(liberties) or self.room(group) >= _CRAMPED

    def catch(self, chain: Chain, budget: Budget) -> Status | None:
        """Of one string, by capture tactics alone. None unless it can be caught."""
        if len(chain.liberties) > _BREATHLESS:
            return None
        board, replies = self.layout.board, []
        for attacking in (True, False):
            wins, code, move, _, _, nodes = read_capture(
                board,
                chain.stones[0],
                attacking,
                *budget.part(0.5, _TACTICAL_NODES).limits(),
            )
            budget.spend(nodes)
            if wins is UNKNOWN or (attacking and not code):
                return None
            replies.append((code, move or PASS_POINT))
        (attack_code, attack), (defence_code, defence) = replies
        if not defence_code:
            return Status("dead", (chain,), "estimated")
        by_ko = max(attack_code, defence_code) > 1
        return Status("unsettled", (chain,), "estimated", attack, defence, by_ko)

    def _may_race(self, group: Group, other: Group) -> bool:
        """Both are shut in, and neither is a mere stone or two in the other's grip."""
        return all(
            not self.is_pass_alive(side)
            and self.room(side) < _CRAMPED + 2
            and len(stones_of(side)) > 1
            and max(len(chain.liberties) for chain in side) > 1
            for side in (group, other)
        )

    def _reconcile(self, found: dict[Group, Status]) -> None:
        """Seki takes two, and stones that a dead group holds in its eye stay on the board."""
        before = dict(found)
        for group, status in before.items():
            beside = [before.get(other) for other in self.neighbours(group)]
            if status.fate == "seki" and all(s and s.fate != "seki" for s in beside):
                found[group] = replace(status, fate="alive")
            elif status.fate == "dead" and all(
                s and s.fate == "dead" and len(s.stones) > len(status.stones) for s in beside
            ):
                found[group] = Status("alive", group, "estimated") if beside else status

    def _settle_races(self, found: dict[Group, Status], budget: Budget) -> None:
        """Alone, each side of a race may take the other for a wall. Read together, they cannot."""
        pairs = [
            (group, other)
            for group, status in found.items()
            for other in self.neighbours(group)
            if status.colour == 1 and other in found and self._may_race(group, other)
            if {status.fate, found[other].fate} != {"alive"}
        ]
        pairs.sort(key=lambda pair: -min(len(stones_of(side)) for side in pair))
        for left, (black, white) in zip(range(len(pairs), 0, -1), pairs, strict=True):
            if budget.is_spent or found[black].rival or found[white].rival:
                continue
            if raced := self._race(found[black], found[white], budget.part(1 / left)):
                found[black], found[white] = raced

    def _race(self, black: Status, white: Status, budget: Budget) -> tuple[Status, Status] | None:
        """None if the race is not what decides the two."""
        reading = self.reading(black.group, white.group, budget)
        first = reading.read(1, budget.part(0.5)), reading.read(2, budget)
        results = []
        for alone, other, own_turn, their_turn in (
            (black, white, *first),
            (white, black, *first[::-1]),
        ):
            assert own_turn.defence
            if not their_turn.grade:
                is_seki = alone.fate == other.fate == "seki"
                status = _status("seki" if is_seki else "alive", reading, their_turn)
            elif own_turn.defence.grade:
                status = _unsettled(reading, their_turn, own_turn)
            else:
                status = _status("dead", reading, their_turn, own_turn)
            is_weaker = weakest(status.certainty, alone.certainty) != alone.certainty
            if status.fate != alone.fate and (is_weaker or status.finished < alone.finished):
                return None
            results.append(replace(status, group=alone.group, rival=other.group))
        if results[0].fate == results[1].fate == "alive":
            return None
        return results[0], results[1]


def weakest(*certainties: Certainty) -> Certainty:
    return min(certainties, key=_CERTAINTIES.index)


def _unread(group: Group) -> Status:
    return Status("alive", group, "estimated", finished=False)


def _status(fate: Fate, reading: Reading, *verdicts: Verdict) -> Status:
    certainty = weakest(*map(reading.certainty, verdicts))
    finished = all(verdict.leans for verdict in verdicts)
    walls = () if certainty == "estimated" else tuple(reading.arena.walls(verdicts[0].region))
    return Status(fate, tuple(reading.arena.group), certainty, walls=walls, finished=finished)


def _unsettled(reading: Reading, attack: Verdict, defence: Verdict) -> Status:
    saving = defence.defence
    assert saving
    return replace(
        _status("unsettled", reading, attack, defence),
        attack=attack.move,
        defence=defence.move,
        ko=min(attack.grade, saving.grade) < Grade.WORKS,
    )
