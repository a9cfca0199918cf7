"""Of several moves that work, the one that a book would give."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

from goeval._core.board import PASS_POINT
from goeval._core.truth import YES
from goeval.go.budget import Budget
from goeval.reading.moves import does_as_well, those_that_work, working_moves
from goeval.reading.recheck import still_wins
from goeval.reading.result import Result

_MOST_MOVES = 8
_MOST_REPLIES = 4
_MOST_LIKELY = 2
_BY_DELAY = (0, 0.7, 3)  # what a delay takes from the logarithm of a move's chance
_UNLIKELY = 1e-3


def key_move(
    result: Result,
    known: list[int],
    lesser: Iterable[Result],
    chances: Mapping[int, float],
    budget: Budget,
) -> Result:
    """With its best move, and the others that were read to the same result.

    `known` moves get the result's grade. `chances` are those of being the book's answer.
    """
    goal = result if result.grade else result.main
    known = working_moves(goal, known, 1, budget.part(0.5))
    natural = goal.question.natural_moves()
    likely = sorted(set(natural).intersection(chances).difference(known), key=lambda m: -chances[m])
    known += [m for m in likely[:_MOST_LIKELY] if goal.works_with(m, budget.part(0.2)) is YES]
    moves = working = working_moves(goal, known, _MOST_MOVES, budget.part(0.3))
    if len(result.gains) > 1:  # two eyes, or a safe defence
        first = result.main.move
        share = budget.part(0.3)
        moves = [m for m in moves if m != first and does_as_well(result, m, share.part(0.5)) is YES]
        moves = working = [first] * (first != PASS_POINT) + moves
    others, spare = iter(lesser), budget.part(0.6)
    while len(moves) > 1 and not spare.is_spent and (other := next(others, None)):
        moves = those_that_work(other, moves, spare.part(0.5))
    if len(moves) > 1:
        delays = {m: delay(goal, m, moves, budget.part(1 / len(moves))) for m in moves}
        costs = {m: _BY_DELAY[delays[m]] - math.log(chances.get(m, 0) + _UNLIKELY) for m in moves}
        moves = sorted(moves, key=costs.__getitem__)
    result = result.with_move(moves[0] if moves else result.main.move)

    # An estimate in one region may not stand in another, so it is checked as a user would.
    check = does_as_well if result.is_exact and result.certainty != "estimated" else still_wins
    rest = [move for move in working if move != result.move]
    also = [
        move for move, share in budget.part(0.7).shares(rest) if check(result, move, share) is YES
    ]
    return replace(result, also=tuple(also))


def delay(goal: Result, move: int, working: Iterable[int], budget: Budget) -> int:
    """2 for a forcing move, after whose answer one of the others is still needed.

    1 if the stiffest answer merely leads on to one of the others, and else 0.
    """
    question, threats, others = goal.question, goal.threats, set(working) - {move}
    stiffest = question.search(threats, budget.part(0.3), after=[move]).move
    leads_on = 0
    for reply in dict.fromkeys(
        [stiffest, *question.begin(threats, [move]).moves()[:_MOST_REPLIES]]
    ):
        if reply is None or reply == PASS_POINT or reply in others:
            continue
        if question.search(threats, budget.part(0.3), others, [move, reply]).wins is not YES:
            continue
        leads_on |= reply == stiffest
        rest = {*question.begin(threats, [move, reply]).moves(), PASS_POINT} - others
        is_needed = question.search(threats, budget.part(0.3), rest, [move, reply]).wins is not YES
        if is_needed and not _is_threat(goal, reply, others, budget.part(0.3)):
            return 2
    return leads_on


def _is_threat(goal: Result, reply: int, others: set[int], budget: Budget) -> bool:
    """Would the reply need an answer after any of the other moves too? Then they are miai."""
    question, threats = goal.question, goal.threats
    return all(
        reply in question.begin(threats, [other]).moves()
        and question.search(threats, budget.part(0.5), after=[other, reply, PASS_POINT]).wins is YES
        for other in others
    )
