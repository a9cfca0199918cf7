"""What one fight says of a group, when it is read with each side moving first."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from goeval._core.board import PASS_POINT
from goeval.estimate.chances import Fate
from goeval.go.budget import HALF, Budget
from goeval.go.position import Group, stones_of
from goeval.reading.certainty import Certainty, weakest
from goeval.reading.explain import with_living
from goeval.reading.fight import Fight, Goal
from goeval.reading.ko import grade_of
from goeval.reading.read import read
from goeval.reading.result import Result
from goeval.reading.seki import tell_seki

MAX_ERROR_RATE = 0.4  # for a whole board, which has few nodes a group

Read = Callable[[Fight, int, Budget], Result]


@dataclass(frozen=True, slots=True)
class Status:
    """Points are the core's. Only reading gives moves, and only to an unsettled group."""

    fate: Fate
    group: Group
    certainty: Certainty = "estimated"
    attack: int = PASS_POINT  # the opponent's move
    defence: int = PASS_POINT
    ko: bool = False  # one of those moves gets only a ko
    rival: Group = ()  # the group that it is racing, if its fate hangs on that
    walls: Group = ()  # the strings that its fight takes as safe
    finished: bool = True  # False if the budget ran out, and left only a rough guess
    disproved: tuple[Fate, ...] = ()  # by a proof for one side, even if the other has none
    stake: int = 0  # the stones that hang on the move, once it is listed as a fight
    has_zone: bool = field(default=False, compare=False)  # a side is proved by zones

    @property
    def colour(self) -> int:
        return self.group[0].colour

    @property
    def stones(self) -> list[int]:
        return stones_of(self.group)

    @property
    def is_proved(self) -> bool:
        return self.certainty != "estimated"


def status_of(fight: Fight, budget: Budget, read: Read = read) -> Status:
    """Of the fight's `group`. If it lives, the status is of the strings that do."""
    attack = read(fight, 3 - fight.owner, budget.part(HALF))
    if not attack.grade and attack.zone:
        attack = replace(attack, living=tuple(attack.zone.survivor.stones))
    elif not attack.grade and attack.certainty != "estimated" and len(fight.group) > 1:
        attack = with_living(attack, budget)
    defence = read(fight, fight.owner, budget) if attack.grade or attack.seki else attack
    living = tuple(chain for chain in fight.group if chain.stones[0] in attack.living)
    return _status(living or fight.group, attack, defence, budget)


def race_statuses(fight: Fight, budget: Budget, read: Read = read) -> tuple[Status, Status]:
    """Of its `group` and its `rival`. "alive" means only that it is not captured first."""

    def race(mover: int, share: Budget) -> Result:
        return tell_seki(read(fight, mover, share), share)

    own, other = race(fight.owner, budget.part(HALF)), race(3 - fight.owner, budget)

    def of(group: Group, rival: Group, attack: Result, defence: Result) -> Status:
        return replace(_status(group, attack, defence, budget), rival=rival, disproved=())

    return of(fight.group, fight.rival, other, own), of(fight.rival, fight.group, own, other)


def _status(group: Group, attack: Result, defence: Result, budget: Budget) -> Status:
    results = [attack, defence] if attack.grade or attack.seki else [attack]
    status = Status(
        "dead" if attack.grade else "seki" if attack.seki and defence.seki else "alive",
        group,
        weakest(*(result.certainty for result in results)),
        walls=tuple(dict.fromkeys(wall for result in results for wall in result.walls)),
        has_zone=any(result.zone for result in results),
        finished=all(result.max_error_rate <= MAX_ERROR_RATE for result in results),
    )
    if attack.grade and attack.certainty != "estimated":
        status = replace(status, disproved=("alive",))
    if not (attack.grade and defence.gains):
        return status
    if defence.certainty != "estimated":
        status = replace(status, disproved=(*status.disproved, "dead"))
    moves = [_move_of(result, budget) for result in results]
    if PASS_POINT in moves:  # then the two readings disagree
        return Status("alive", group, finished=False)
    ko = bool(attack.grade.ko or defence.parts[-1].grade.ko)
    return replace(status, fate="unsettled", attack=moves[0], defence=moves[1], ko=ko)


def _move_of(result: Result, budget: Budget) -> int:
    """A move on the board, even if a pass seemed to do as well."""
    question = result.main.question
    if result.main.move != PASS_POINT or question.fight.goal is Goal.CAPTURE:
        return result.main.move
    found = grade_of(question, budget, question.natural_moves())
    is_as_good = found and found.grade >= result.main.grade and found.is_exact >= result.is_exact
    return found.move if found and is_as_good else PASS_POINT
