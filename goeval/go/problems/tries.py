"""The natural first moves that do worse than the answer, each with its refutation."""

from dataclasses import replace

from goeval._core.board import vertex_of
from goeval._core.truth import NO
from goeval.go.reading.budget import Budget
from goeval.go.reading.explain import main_line
from goeval.go.reading.ko import grade_of
from goeval.go.reading.result import Result

_MOST_TRIES = 4
_MOST_READ = 8


def wrong_tries(result: Result, budget: Budget) -> list[Result]:
    """Each has its grade and line, and `seki` if it lives, but only so."""
    if result.can_wait or not result.gains:
        return []
    goal = result if result.grade else result.shown
    question, board = goal.question, result.fight.position.board
    tries: list[Result] = []
    for move in question.natural_moves()[:_MOST_READ]:
        if len(tries) == _MOST_TRIES or budget.is_spent:
            break
        is_legal = board.is_legal("bw"[question.mover - 1], vertex_of(board, move))
        share = budget.part(0.4)
        if move in (result.best_move, *result.also) or not is_legal:
            continue
        if (found := grade_of(question, share, [move])) is None:
            continue
        seki = found.grade >= goal.grade
        failed = result.shown if seki else goal
        if not seki or (failed is not goal and failed.is_met_by(move, share) is NO):
            line = main_line(found, move, budget.part(0.3))
            tries.append(replace(found.assuming(result.assumptions), line=line, seki=seki))
    return tries
