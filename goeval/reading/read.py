"""The one path from a question to its answer.

Only GTP's captures and connections go round it, straight to the core's verdict, for speed.
"""

from enum import Enum

from goeval.go.budget import HALF, MOST, Budget
from goeval.reading.capture import as_capture, capture
from goeval.reading.confidence import confidence
from goeval.reading.explain import explain
from goeval.reading.fight import Fight, Goal
from goeval.reading.moves import best_move, without_risk
from goeval.reading.result import Result
from goeval.reading.search import alpha_beta, search, unrefuted
from goeval.reading.seki import tell_seki

_BEFORE_REPLIES = 0.65  # of the search of an open fight
_SURE = 0.9  # a confidence


class Detail(Enum):
    """How much to find out. Each costs more than the one before."""

    GRADE = 1  # who wins, and a move that does
    MOVE = 2  # the best move: two eyes rather than seki, and a pass if that will do
    LINE = 3  # its line too, the stones that survive, and whether a drawn race is seki


def read(fight: Fight, mover: int, budget: Budget, detail: Detail = Detail.MOVE) -> Result:
    """How the fight ends with `mover` to play."""
    if fight.goal is Goal.CAPTURE:
        return capture(fight, mover, budget, with_line=detail is Detail.LINE)
    share = budget.part(HALF) if fight.evaluator else budget
    chase = as_capture(fight, mover, share, with_tenuki=detail is not Detail.GRADE)
    result = chase if chase and not fight.is_sealed else _read(fight, mover, share, detail)
    if chase and result.certainty == "estimated":
        result = chase
    if fight.evaluator and result.certainty == "estimated":
        result = alpha_beta(fight, mover, budget)
    return explain(result, budget) if detail is Detail.LINE else result


def _read(fight: Fight, mover: int, budget: Budget, detail: Detail) -> Result:
    # Who wins?
    main = budget.part(MOST)
    if fight.is_sealed or detail is Detail.GRADE or fight.goal is Goal.CONNECTION:
        result = search(fight, mover, main)
    elif fight.is_closed:
        result = search(fight, mover, main)
        # Behind a doubtful wall too, the reply may lie outside the region.
        if detail is Detail.LINE and confidence(result) >= _SURE:
            result = unrefuted(result, budget.part(MOST))
    else:
        result = search(fight, mover, main.part(_BEFORE_REPLIES))
        # A clear move that the engine does not dispute is checked only if its confidence is shown.
        engine = fight.engines.get(mover)
        is_disputed = engine is not None and engine.move != result.main.move
        if detail is Detail.LINE or is_disputed or not result.all_clear:
            result = unrefuted(result, main)
    # The details are worth little more than the verdict has cost.
    spare = budget.at_most(2 * budget.spent + 2000)
    result = without_risk(result, spare)
    if detail is Detail.GRADE:
        return result

    # Is it seki? A proof is not done until it has told, so that may take all that is left.
    if fight.goal is Goal.LIFE or detail is Detail.LINE:
        result = tell_seki(result, budget if result.is_exact else spare)

    # With which move?
    return best_move(result, spare)
