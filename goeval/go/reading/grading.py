"""Grades a question by reading it with each side in turn winning the kos."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum

from goeval._core import reading as core
from goeval._core.board import PASS_POINT
from goeval._core.reading import MctsResult, ProofResult
from goeval._core.truth import UNKNOWN, YES
from goeval.go.reading.budget import Budget

THREATS = core.THREATS  # so many stand for winning every ko
PLAUSIBLE = 0.25  # with more doubt, odds count as no answer
_CLEAR = 2e-4  # the doubt that is allowed, over the root of the number of lines


class Grade(IntEnum):
    """How well the side to move does, worst first."""

    FAILS = 0
    BAD_KO = 1  # it must find the first threat
    GOOD_KO = 2
    WORKS = 3


@dataclass(frozen=True, slots=True)
class Answer:
    grade: Grade
    move: int  # the winning move, or the best try
    sure: bool  # given the region
    threats: int  # the mover's when that move was found; the opponent's if negative
    outlasts: bool = False  # no ko decides it, but only because threats run out, as in double ko
    doubt: float = 0.0  # from sampling: the chance that the grade is another
    is_clear: bool = True  # more lines are unlikely to change it


def doubt_of(odds: MctsResult) -> float:
    return min(odds.value, 1 - odds.value)


def is_clear(odds: MctsResult) -> bool:
    """The longer that a lead has stood, the less it need be."""
    return doubt_of(odds) <= _CLEAR * math.sqrt(odds.visits)


def by_odds(read: Callable[[int], MctsResult], earlier: Answer | None) -> Answer:
    """`read` takes the mover's threats. `earlier` is what fewer lines gave."""

    def answer(grade: Grade, odds: MctsResult, threats: int, *others: MctsResult) -> Answer:
        return Answer(
            grade,
            odds.move or PASS_POINT,
            False,
            threats,
            doubt=max(map(doubt_of, (odds, *others))),
            is_clear=all(map(is_clear, (odds, *others))),
        )

    # One reading is enough for a win with every ko against it, or a loss with all in favour.
    if earlier and not earlier.grade and (best := read(THREATS)).value < 0.5:
        return answer(Grade.FAILS, best, THREATS)
    if (worst := read(-THREATS)).value > 0.5:
        return answer(Grade.WORKS, worst, -THREATS)
    best = read(THREATS) if worst.ko else worst
    works, ko, fails = worst.value, best.value - worst.value, 1 - best.value
    if works > max(ko, fails):
        return answer(Grade.WORKS, worst, -THREATS)
    if fails > ko:
        return answer(Grade.FAILS, best, THREATS)
    if (even := read(0)).value > 0.5:
        return answer(Grade.GOOD_KO, even, 0, worst)
    return answer(Grade.BAD_KO, best, THREATS, worst, even)


def by_proofs(
    read: Callable[[int, Budget], ProofResult], earlier: Answer | None, budget: Budget
) -> Answer | None:
    """None if the budget ran out. `earlier` is what the odds gave."""

    def answer(grade: Grade, finding: ProofResult, threats: int) -> Answer:
        sure = finding.exact and all(f.exact for f in findings)
        return Answer(grade, finding.move or PASS_POINT, sure, threats)

    findings = [even := read(0, budget)]
    if even.wins is UNKNOWN:
        return None
    outright, extreme = (Grade.WORKS, -THREATS) if even.wins is YES else (Grade.FAILS, THREATS)
    if not even.ko_free:
        findings.append(read(extreme, budget))
    last = findings[-1]
    if last.wins is UNKNOWN:  # whether a ko matters is left to the odds, if those agree
        if earlier and (earlier.grade >= Grade.GOOD_KO) == (even.wins is YES):
            return None
        return replace(answer(outright, even, 0), sure=False, is_clear=False)
    if last.wins == even.wins:
        return replace(answer(outright, last, extreme), outlasts=not last.ko_free)

    # A ko: of the moves that get one, prefer that which can lose the most exchanges.
    grade, best, threats = (
        (Grade.GOOD_KO, even, 0) if even.wins is YES else (Grade.BAD_KO, last, THREATS)
    )
    spare = budget.part(0.5, nodes=2 * (even.nodes + last.nodes) + 500)
    for fewer in (-2, -1) if even.wins is YES else (1, 2):
        if (better := read(fewer, spare)).wins is YES and better.exact >= best.exact:
            return answer(grade, better, fewer)
    return answer(grade, best, threats)
