"""Once it is known who wins: which of the moves that do so is best, and which others do too."""

from dataclasses import replace

from goeval._core.board import vertex_of
from goeval._core.reading import THREATS
from goeval._core.truth import UNKNOWN, YES, Truth
from goeval.go.budget import Budget
from goeval.go.position import liberties_of
from goeval.reading.certainty import Assumed
from goeval.reading.ko import grade_of
from goeval.reading.question import FIRST_VISITS, is_clear
from goeval.reading.result import Grade, Result

_NATURAL_MOVES = 3
_TENUKI_TOLERANCE = 5  # since that search gets few visits
_TENUKI_PROOF = 500  # nodes; a longer proof is only worth it if a pass may do
_HOPELESS_TENUKI = 0.9  # the opponent's chance after a pass


def best_move(result: Result, budget: Budget) -> Result:
    """No move rather than a needless one, and else the plainest.

    A search stops at the first win that it comes on, which may be an odd one.
    """
    if all(may_tenuki(gain, budget) is YES for gain in result.gains):
        return replace(result, tenuki=True)
    if result.main.grade is not Grade.WORKS:
        return result
    natural = result.main.question.natural_moves()[:_NATURAL_MOVES] if result.is_exact else []
    liberties = liberties_of(result.fight.sides(result.question.defender)[0])
    captures = liberties if result.question.is_attack and len(liberties) == 1 else ()
    for move in dict.fromkeys([*captures, *natural]):
        if move == result.main.move:
            break
        if does_as_well(result, move, budget) is YES:
            return result.with_move(move)
    return result


def does_as_well(result: Result, move: int, budget: Budget) -> Truth:
    """Does this move achieve all that the result's own does, and as surely?"""
    for gain in result.gains:
        found = gain.question.search(gain.threats, budget, [move])
        if gain.verdict_of(found) is not YES:
            return gain.verdict_of(found)
        is_outright = gain.threats == -THREATS and not gain.assumed & Assumed.KO_THREATS
        if is_outright and not found.ko_free:
            return UNKNOWN
    return YES


def may_tenuki(result: Result, budget: Budget) -> Truth:
    """Does the mover do as well by passing? A wrong yes loses the fight, so it must be clear."""
    reply = replace(result.question, mover=3 - result.question.mover)
    if not reply.visits:
        found = reply.prove(-result.threats, budget.at_most(_TENUKI_PROOF))
        if found.wins is UNKNOWN:
            guess = replace(reply, visits=FIRST_VISITS).mcts(-result.threats, budget)
            if guess.value < _HOPELESS_TENUKI:
                found = reply.prove(-result.threats, budget)
        return ~result.verdict_of(found)
    visits = FIRST_VISITS
    while True:
        guess = replace(reply, visits=visits).mcts(-result.threats, budget)
        if is_clear(guess, _TENUKI_TOLERANCE):
            return Truth.of(guess.value < 0.5)
        if guess.value > 0.5 or budget.is_spent:
            return UNKNOWN  # a needless move costs less than the time to be sure
        visits *= 2


def without_risk(result: Result, budget: Budget) -> Result:
    """In a race, a ko to capture is worth starting only with a move that keeps a better defence."""
    attack, defence = result.question, result.second
    if not (defence and Grade.FAILS < result.grade < defence.grade):
        return result
    if _defends(defence, result.move, budget) is YES:
        return result
    safety = {move: _defends(defence, move, budget) for move in attack.begin(THREATS).moves()}
    found = grade_of(attack, budget, [move for move in safety if safety[move] is YES])
    if found is None or UNKNOWN in safety.values():
        found = found or replace(result, grade=Grade.FAILS)
        found = found.assuming(Assumed.UNFINISHED)
    return replace(found, second=defence)


def _defends(defence: Result, move: int, budget: Budget) -> Truth:
    question, board = defence.question, defence.fight.position.board
    if vertex_of(board, move) == board.ko and question.allows(move):
        # A retake needs a threat, which the defence may not have had.
        return ~defence.verdict_of(question.search(defence.threats, budget, after=[move]))
    return defence.works_with(move, budget)
