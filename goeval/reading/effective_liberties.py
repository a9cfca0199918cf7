"""Effective liberties: the attacker's moves less the defender's, with best play on both sides.

A string has more than k of them exactly when its owner can pass k times and not be captured,
which makes it one more yes/no question for the reader.
"""

import itertools
import math
from dataclasses import dataclass, replace

from goeval._core.reading import THREATS
from goeval._core.truth import NO, UNKNOWN, YES
from goeval.go.budget import HALF, Budget
from goeval.go.position import Chain, Position
from goeval.reading.certainty import Assumed, Certainty
from goeval.reading.fight import Fight
from goeval.reading.read import Detail, read
from goeval.reading.result import Grade


@dataclass(frozen=True, slots=True)
class EffectiveLiberties:
    count: float  # a whole number, or inf
    ko: bool  # it would be more if the attacker did not win every ko
    certainty: Certainty


def effective_liberties(position: Position, chain: Chain, budget: Budget) -> EffectiveLiberties:
    fight = Fight(position, (chain,), table_mb=budget.table_mb)
    if position.is_pass_alive(chain):
        return EffectiveLiberties(math.inf, False, fight.assumed.certainty)
    result = read(fight, 3 - chain.colour, budget.part(HALF), Detail.GRADE)
    if not result.grade:
        return EffectiveLiberties(math.inf, False, result.certainty)

    ko = result.grade is not Grade.WORKS
    for count in itertools.count(len(chain.liberties)):
        question = replace(result.question, passes=count)
        found = question.prove(THREATS, budget)
        result = result.assuming(Assumed.unless_exact(found.exact))
        if found.wins is not NO or budget.is_spent:
            break
    if found.wins is not YES:  # it has at least so many
        return EffectiveLiberties(count + (found.wins is NO), ko, "estimated")
    if not (ko or found.ko_free):
        outright = result.verdict_of(question.prove(-THREATS, budget))
        ko = outright is not YES
        result = result.assuming(Assumed.unless_exact(outright is not UNKNOWN))
    return EffectiveLiberties(count, ko, result.certainty)
