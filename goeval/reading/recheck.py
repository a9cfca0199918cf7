"""Plays an estimate's move and asks again, since a region drawn after it may hold a refutation."""

from dataclasses import replace

from goeval._core.truth import UNKNOWN, YES, Truth
from goeval.go.budget import HALF, SOME, Budget
from goeval.reading.capture import as_capture
from goeval.reading.fight import Fight
from goeval.reading.question import MOST_DOUBT
from goeval.reading.result import Grade, Result
from goeval.reading.search import mcts, search
from goeval.reading.seki import tell_seki

_MOST_MOVES = 3
_UNCHECKED = 0.1  # the least doubt of a win that the limit left no time to check


def rechecked(result: Result, budget: Budget) -> Result:
    """The same, or that of the next best move if this one is refuted."""
    fight, mover = result.fight, result.question.mover
    if not result.gains:
        return result if result.all_clear or budget.is_spent else mcts(fight, mover, budget)
    found, moves = result, set(fight.points)
    for _ in range(_MOST_MOVES):
        if (after := fight.after(mover, found.main.move)) is None:
            return found
        if budget.is_spent:
            return replace(found, doubt=max(found.doubt, _UNCHECKED))
        reply = _reply(after, 3 - mover, budget.part(1 - SOME))
        if not _refutes(reply, found):
            return replace(found, doubt=max(found.doubt, min(reply.most_doubt, MOST_DOUBT)))
        moves.discard(found.main.move)
        found = mcts(fight, mover, budget.part(HALF), moves)
        if [part.grade for part in found.parts] < [part.grade for part in result.parts]:
            # No other move does as well. That changes the verdict only if the refutation is sure.
            return found if reply.finished else _in_doubt(result)
    return _in_doubt(found)


def seki_rechecked(result: Result, budget: Budget) -> Result:
    """An attacker's estimated seki stands only if the group then cannot make two eyes after all."""
    question = result.question
    if not (result.seki and result.gains and question.is_attack) or result.is_exact:
        return result
    if result.fight.rival or not (after := result.fight.after(question.mover, result.main.move)):
        return result
    reply = tell_seki(_reply(after, after.owner, budget.part(HALF)), budget)
    has_eyes = reply.finished and reply.second is not None and not reply.seki
    return replace(result, seki=False, second=None) if has_eyes else result


def _in_doubt(result: Result) -> Result:
    """For a move that seemed to be refuted, or that is left unchecked after others were."""
    return replace(result, doubt=max(result.doubt, MOST_DOUBT), is_clear=False)


def still_wins(result: Result, move: int, budget: Budget) -> Truth:
    """Does this move get the result too, when the opponent is asked after it?"""
    mover = result.question.mover
    if (after := result.fight.after(mover, move)) is None:
        return YES
    reply = _reply(after, 3 - mover, budget)
    return Truth.of(not _refutes(reply, result)) if reply.finished else UNKNOWN


def _reply(fight: Fight, opponent: int, budget: Budget) -> Result:
    return as_capture(fight, opponent, budget) or search(fight, opponent, budget)


def _refutes(reply: Result, result: Result) -> bool:
    """Whose ko it is may change with the move, so only an outright win refutes a ko."""
    return any(
        theirs.grade >= (Grade.BAD_KO if own.grade is Grade.WORKS else Grade.WORKS)
        for own, theirs in zip(result.parts, reversed(reply.parts), strict=True)
        if own.grade
    )
