"""The status of each group of a position: alive, dead, unsettled or in seki."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from goeval._core.board import PASS_POINT
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board
from goeval.go.budget import Budget
from goeval.go.position import Chain, Group, Position, liberties_of, stones_of
from goeval.reading.capture import CAPTURE_NODES, SHORT_OF_LIBERTIES
from goeval.reading.certainty import Assumed, Certainty, weakest
from goeval.reading.fight import LARGEST_NAKADE, Fight, Goal
from goeval.reading.ko import grade_of
from goeval.reading.read import read
from goeval.reading.result import Result
from goeval.rules import AREA, Rules
from goeval.status.chances import Life

Fate = Literal["alive", "dead", "unsettled", "seki"]

MOST_DOUBT = 0.4  # for a look over a whole board, which has few nodes a group
_FIRST_NODES = 1_500  # for each group, before any gets more
_IF_PLAIN = 0.25  # of a share of the limit
_FEW = 2  # stones


@dataclass(frozen=True, slots=True)
class Status:
    """Points are the core's. An unsettled group has a move for each side, and any other none."""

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
        return stones_of(self.group)


def status_of(fight: Fight, budget: Budget) -> Status:
    """Of the fight's `group`, by reading it with each side moving first."""
    attack = read(fight, 3 - fight.owner, budget.part(0.6))
    defence = read(fight, fight.owner, budget) if attack.grade else attack
    return _status(fight.group, attack, defence, budget)


def _status(group: Group, attack: Result, defence: Result, budget: Budget) -> Status:
    results = [attack, defence] if attack.grade else [attack]
    certainty = weakest(*(result.certainty for result in results))
    status = Status(
        "dead" if attack.grade else "seki" if attack.seki else "alive",
        group,
        certainty,
        walls=() if certainty == "estimated" else tuple(attack.fight.walls),
        finished=all(result.most_doubt <= MOST_DOUBT for result in results),
    )
    if not (attack.grade and defence.gains):
        return status
    moves = [_move_of(result, budget) for result in results]
    if PASS_POINT in moves:  # then the two readings disagree
        return _unread(group)
    ko = bool(attack.grade.ko or defence.parts[-1].grade.ko)
    return replace(status, fate="unsettled", attack=moves[0], defence=moves[1], ko=ko)


def _move_of(result: Result, budget: Budget) -> int:
    """A move on the board, even if a pass seemed to do as well."""
    question = result.main.question
    if result.main.move != PASS_POINT or question.fight.goal is Goal.CAPTURE:
        return result.main.move
    found = grade_of(question, budget.part(0.5), question.natural_moves())
    is_as_good = found and found.grade >= result.main.grade and found.is_exact >= result.is_exact
    return found.move if found and is_as_good else PASS_POINT


def _unread(group: Group) -> Status:
    return Status("alive", group, "estimated", finished=False)


def _is_nakade(inner: Group, outer: Group) -> bool:
    """By their sizes alone."""
    return len(stones_of(inner)) <= LARGEST_NAKADE < len(stones_of(outer))


class Groups:
    """A position's groups. What has been read is remembered, and reading again goes deeper."""

    def __init__(
        self,
        board: Board,
        estimator: Estimator | None = None,
        rules: Rules = AREA,
        komi: float = 0.0,
    ) -> None:
        self.position, self.estimator = Position(board), estimator
        self.life = Life(self.position, estimator, rules, komi)
        self._statuses: dict[Group, Status] = {}
        self._fights: dict[tuple[Group, Group], Fight] = {}

    def fight(self, group: Group, rival: Group, budget: Budget) -> Fight:
        """The one fight of a group, or of its race, whose tables last."""
        if (group, rival) not in self._fights:
            table_mb = budget.table_mb / 8
            self._fights[group, rival] = Fight(self.position, group, rival, table_mb=table_mb)
        return self._fights[group, rival]

    def statuses(self, budget: Budget, groups: Iterable[Group] | None = None) -> list[Status]:
        """Of these groups, or of all. Each gets a few nodes, and the doubtful share the rest."""
        groups = self.position.groups() if groups is None else list(groups)
        for group in filter(self.life.is_safe, groups):
            is_alive = self.position.is_pass_alive(*group)
            is_exact = is_alive and not self.fight(group, (), budget).rules_may_matter
            self._statuses[group] = Status("alive", group, Assumed.unless_exact(is_exact).certainty)
        doubtful = [group for group in groups if not self.life.is_safe(group)]
        doubtful.sort(key=lambda group: -len(stones_of(group)))
        unread = [group for group in doubtful if group not in self._statuses]
        self._read_each(unread, budget.part(0.6), _FIRST_NODES)
        unsure = [group for group in doubtful if not self._is_sure(self._known(group))]
        self._read_each(unsure[::-1], budget.part(0.8))  # what the small ones save goes to the big
        found = {group: self._known(group) for group in groups}
        self._settle_races(found, budget)
        self._reconcile(found)
        return [found[group] for group in groups]

    def _known(self, group: Group) -> Status:
        return self._statuses.get(group) or _unread(group)

    def _is_sure(self, status: Status) -> bool:
        """Proved, or else the estimator has no doubt and the reading so far does not object."""
        if status.certainty != "estimated":
            return True
        verdicts = [status.fate != "dead"] if status.finished else [True, False]
        is_open = status.finished and status.fate == "unsettled"
        return not is_open and any(self.life.is_settled(status.group, alive) for alive in verdicts)

    def _due(self, share: Budget, *groups: Group) -> Budget:
        """Little of it, where the estimator has no doubt."""
        is_plain = all(
            any(self.life.is_settled(g, alive) for alive in (True, False)) for g in groups
        )
        return share.part(_IF_PLAIN) if is_plain else share

    def _read_each(self, groups: list[Group], budget: Budget, most: float = math.inf) -> None:
        for group, share in budget.shares(groups, most):
            status = self._read(
                group, self._due(share, group) if group in self._statuses else share
            )
            if status.finished or not self._known(group).finished:
                self._statuses[group] = status

    def _read(self, group: Group, budget: Budget) -> Status:
        # A string that cannot be saved is dead, and that is far quicker to find out.
        # A second reading looks for the proof.
        caught = self.catch(group[0], budget.part(0.3)) if len(group) == 1 else None
        if caught and caught.fate == "dead" and group not in self._statuses:
            return caught
        fight = self.fight(group, (), budget)
        budget.spend(len(fight.points))  # drawing the region costs about a node a point
        status = status_of(fight, budget)
        if caught and caught.fate == "dead" and status.certainty == "estimated":
            return caught
        is_few = len(stones_of(group)) <= _FEW
        may_run = status.fate == "dead" and is_few and fight.regions[fight.owner].exits
        is_noise = not (status.finished or caught) and self.life.is_light(group)
        return _unread(group) if may_run or is_noise else status

    def catch(self, chain: Chain, budget: Budget) -> Status | None:
        """Of one string, with its capture as the goal. None unless it can be caught."""
        if len(chain.liberties) > SHORT_OF_LIBERTIES:
            return None
        fight = Fight.to_capture(self.position, chain)
        status = status_of(fight, budget.part(0.75, 2 * CAPTURE_NODES))
        return status if status.finished and status.fate != "alive" else None

    def _may_race(self, group: Group, other: Group) -> bool:
        """Both are shut in, and neither is a mere stone or two in the other's grip."""
        return all(
            self.life.is_shut_in(side)
            and len(stones_of(side)) > 1
            and max(len(chain.liberties) for chain in side) > 1
            for side in (group, other)
        )

    def _reconcile(self, found: dict[Group, Status]) -> None:
        """Seki takes two, and stones that a dead group holds in its eye stay on the board."""
        for group, status in dict(found).items():
            if status.fate == "seki" and status.certainty != "estimated":
                found |= {
                    held: Status("seki", held, "estimated") for held in self._held(group, found)
                }
        before = dict(found)
        for group, status in before.items():
            beside = [before.get(other) for other in self.position.neighbours(group)]
            if status.fate == "seki" and all(s and s.fate != "seki" for s in beside):
                found[group] = replace(status, fate="alive")
            elif status.fate == "dead" and all(
                s and s.fate == "dead" and len(s.stones) > len(status.stones) for s in beside
            ):
                found[group] = Status("alive", group, "estimated") if beside else status

    def _held(self, seki: Group, found: dict[Group, Status]) -> list[Group]:
        """The stones in its eye space. Read alone they are dead, but to take them is to die."""
        beside = [found[other] for other in self.position.neighbours(seki) if other in found]
        if any(status.fate == "seki" for status in beside):
            return []
        dead = (s.group for s in beside if s.fate == "dead" and _is_nakade(s.group, seki))
        return [group for group in dead if liberties_of(group) <= liberties_of(seki)]

    def _settle_races(self, found: dict[Group, Status], budget: Budget) -> None:
        """Alone, each side of a race may take the other for a wall. Read together, they cannot."""
        pairs = [
            (group, other)
            for group, status in found.items()
            for other in self.position.neighbours(group)
            if status.colour == 1 and other in found and self._may_race(group, other)
            if {status.fate, found[other].fate} != {"alive"}
        ]
        pairs.sort(key=lambda pair: -min(len(stones_of(side)) for side in pair))
        for (black, white), share in budget.shares(pairs):
            is_settled = found[black].rival or found[white].rival
            if not is_settled and (
                raced := self._race(found[black], found[white], self._due(share, black, white))
            ):
                found[black], found[white] = raced

    def _is_dead_shape(self, alone: Status, rival: Group, budget: Budget) -> bool:
        """Does it die even though it may capture the rival, which then leaves it one eye?"""
        if not (_is_nakade(rival, alone.group) and alone.fate == "dead" and alone.finished):
            return False
        return set(self.fight(alone.group, (), budget).walls).isdisjoint(rival)

    def _race(self, black: Status, white: Status, budget: Budget) -> tuple[Status, Status] | None:
        """None if the race is not what decides the two."""
        fight = self.fight(black.group, white.group, budget)
        first = {1: read(fight, 1, budget.part(0.5)), 2: read(fight, 2, budget)}
        results = []
        for alone, other in (black, white), (white, black):
            status = _status(alone.group, first[other.colour], first[alone.colour], budget)
            if status.fate == "alive" and alone.fate == other.fate == "seki":
                status = replace(status, fate="seki")
            is_weaker = weakest(status.certainty, alone.certainty) != alone.certainty
            if status.fate != alone.fate and (is_weaker or status.finished < alone.finished):
                return None
            if status.fate == "alive" and self._is_dead_shape(alone, other.group, budget):
                return None
            results.append(replace(status, rival=other.group))
        if results[0].fate == results[1].fate == "alive":
            return None
        return results[0], results[1]
