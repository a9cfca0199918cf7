"""A second opinion on an open fight, from the estimator.

The reader takes a stone at the rim of its region for safe. The estimator knows no rim, but misses
tesuji. So they seldom go wrong together, and the sum of their log-odds is right more often.
"""

import math
from dataclasses import replace

from goeval._core.board import PASS_POINT, vertex_of
from goeval._core.reading import MctsResult
from goeval.go.budget import Budget
from goeval.reading.fight import Goal
from goeval.reading.question import Question

# Of the estimator's log-odds, beside the reader's. It counts the liberties of a race poorly.
_WEIGHTS = {Goal.LIFE: 2.0, Goal.RACE: 1.5}
_MOVERS_BONUS = 0.75  # both searches overlook some of the mover's chances
_LOOKS = 0.6
FIRST_OPINION = 2000  # visits; most fights are clear before a look would have paid
_SUGGESTED_PRIOR = 0.3
_SUREST = 1e-3
_TRIAL = 8  # the estimator's move is read with this many times fewer visits


def logit(chance: float) -> float:
    return math.log(max(chance, _SUREST) / max(1 - chance, _SUREST))


def looks_for(visits: int) -> int:
    """The first few tell most, so the reader gets ever more of the time."""
    return int(_LOOKS * math.sqrt(visits))


def second_opinion(question: Question, found: MctsResult, budget: Budget) -> float:
    """What to add to the log-odds that the reader has `found` for the mover. 0 if nothing."""
    if question.visits < FIRST_OPINION or not question.fight.has_second_opinion:
        return 0.0
    search = question.fight.ownership_search(question.mover)
    search.suggest(vertex_of(search.board, found.move or PASS_POINT), _SUGGESTED_PRIOR)
    search.run(budget, looks_for(question.visits))
    chance = search.chance(question.defender)
    return (
        0.0 if chance is None else _WEIGHTS[question.fight.goal] * (logit(chance) + _MOVERS_BONUS)
    )


def agreed_move(question: Question, threats: int, found: MctsResult, budget: Budget) -> int:
    """The reader's move or the estimator's, whichever the two together think better of."""
    own, search = found.move or PASS_POINT, question.fight.ownership_search(question.mover)
    if (other := search.move) == own or not question.allows(other):
        return own
    chances = [search.chance(question.defender, move) for move in (own, other)]
    if chances[0] is None or chances[1] is None or chances[0] >= chances[1]:
        return own
    trial = replace(question, visits=question.visits // _TRIAL).mcts(threats, budget, [other])
    gain = logit(trial.value) - logit(found.value)
    gain += _WEIGHTS[question.fight.goal] * (logit(chances[1]) - logit(chances[0]))
    return other if gain > 0 and trial.move == other else own
