"""Effective liberties: the attacker's moves less the defender's, with best play on both sides.

A string has more than k of them exactly when its owner can pass k times and not be captured,
which makes it one more yes/no question for the reader.
"""

import math
from dataclasses import dataclass

from goeval._core.reading import COUNTING
from goeval._core.truth import UNKNOWN, YES
from goeval.go.reading.arena import Arena
from goeval.go.reading.budget import Budget
from goeval.go.reading.grading import THREATS, Grade
from goeval.go.reading.layout import Layout
from goeval.go.reading.question import Question
from goeval.go.reading.verdict import Certainty, Detail, Reading


@dataclass(frozen=True, slots=True)
class EffectiveLiberties:
    count: float  # a whole number, or inf
    ko: bool  # it would be more if the attacker did not win every ko
    certainty: Certainty


def effective_liberties(layout: Layout, stone: int, budget: Budget) -> EffectiveLiberties:
    chain = layout.chain(stone)
    attacker = 3 - chain.colour
    reading = Reading(Arena(layout, [chain]), budget.table_mb)
    verdict = reading.read(attacker, budget.part(0.6), Detail.GRADE)
    if verdict.grade == Grade.FAILS:
        return EffectiveLiberties(math.inf, False, reading.certainty(verdict))

    question = reading.questions[chain.colour]
    question.prepare(verdict.width, verdict.style._replace(lines=0))
    exact, sure, count = budget.part(0.6), True, len(chain.liberties)
    while count < COUNTING:
        question.begin(attacker, THREATS, patience=count)
        found = question.prove(exact)
        sure &= found.exact
        if found.wins is UNKNOWN:
            break
        if found.wins is YES:
            ko = verdict.grade != Grade.WORKS or (
                not found.ko_free and _needs_ko(question, attacker, count, budget)
            )
            return EffectiveLiberties(
                count, ko, reading.certainty(verdict) if sure else "estimated"
            )
        count += 1
    return EffectiveLiberties(
        max(count, _estimate(question, attacker, budget)), verdict.grade != Grade.WORKS, "estimated"
    )


def _needs_ko(question: Question, attacker: int, count: int, budget: Budget) -> bool:
    question.begin(attacker, -THREATS, patience=count)
    return question.prove(budget).wins is not YES


def _estimate(question: Question, attacker: int, budget: Budget) -> float:
    question.begin(attacker, THREATS, patience=COUNTING)
    found = question.estimate(budget)
    return math.inf if -found.score >= COUNTING else round(-found.score)
