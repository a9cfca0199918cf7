"""Finds who wins a fight: by a proof if it is closed and there is time, and otherwise by MCTS.

In the open the reader gives the first answer, and where it is unsure the engine searches too. The
reader takes a stone at the rim of its region for safe. The engine knows no rim, but misses tesuji,
so the two seldom go wrong together. The engine then leads with its move, and that stands unless
it loses when the question is asked again from the other side.
"""

from dataclasses import replace
from typing import Any

from goeval._core.board import PASS_POINT
from goeval._core.reading import THREATS, estimate_fight
from goeval._core.truth import UNKNOWN, YES, Truth
from goeval.go.budget import HALF, MOST, SOME, Budget
from goeval.reading.capture import as_capture
from goeval.reading.certainty import Assumed
from goeval.reading.fight import Fight, Goal
from goeval.reading.ko import grade_of
from goeval.reading.question import FIRST_VISITS, MAX_ERROR_RATE, Question, spending
from goeval.reading.result import Grade, Result

_QUICK_PROOF = 600  # nodes: most sealed fights are proved sooner than they could be estimated
_MOST_VISITS = 2**30
_READER_VISITS = 80  # for each of the engine's, which takes about as long as they do
_CLEAR = 6e-5  # the error rate that ends a search with the engine, for each of the reader's visits
_REPLY = 4000  # nodes to refute a move, beyond as many as it took to find
_HOPELESS = -3.0  # a score: a fight too hard to read out is seldom lost for whoever starts
_ALPHA_BETA_ERROR_RATE = 1 / 3


def search(fight: Fight, mover: int, budget: Budget) -> Result:
    """MCTS comes before a long proof, to guide it and in case there is no time for one."""
    if fight.is_closed:
        proved = _ask(fight, mover, budget.part(SOME, _QUICK_PROOF))
        if not (proved and proved.is_exact):
            estimate = mcts(fight, mover, budget.part(SOME))
            proved = _ask(fight, mover, budget.part(MOST if estimate.finished else 1 - SOME))
        if proved and proved.is_exact:
            return proved
    return mcts(fight, mover, budget)


def mcts(fight: Fight, mover: int, budget: Budget) -> Result:
    """Ever more visits for each question in turn, until all are clear."""
    visits = FIRST_VISITS
    while True:
        result = _ask(fight, mover, budget, visits)
        assert result
        if fight.uses_engine:
            allowed = min(_CLEAR * visits, MAX_ERROR_RATE)
            result = _with(result, is_clear=result.max_error_rate <= allowed)
        if budget.is_spent or result.all_clear:
            return result
        visits = min(2 * visits, _MOST_VISITS)
        if fight.uses_engine:
            fight.engine(mover).run(budget, visits // _READER_VISITS)


def _ask(fight: Fight, mover: int, budget: Budget, visits: int = 0) -> Result | None:
    """One question, or in a race two: does the mover capture, and if not, does it survive?"""

    def grade(defender: int) -> Result | None:
        engine = fight.engines.get(mover)
        chance = engine.chance(defender) if engine else 0.5
        return grade_of(Question(fight, defender, mover, visits), budget, chance=chance)

    if fight.goal is not Goal.RACE:
        return grade(fight.owner)
    attack = grade(3 - mover)
    if attack is None or attack.grade is Grade.WORKS:
        return attack
    defence = grade(mover)
    if defence and attack.grade > defence.grade and (attack.error_rate or defence.error_rate):
        return attack  # both cannot be right
    return defence and replace(attack, second=defence)


def unrefuted(result: Result, budget: Budget) -> Result:
    """With the first move that stands. If none does, the surer of claim and refutation is right."""
    if not result.gains:
        return result
    engine, main = result.fight.engines.get(result.question.mover), result.main
    led = [engine.move] if engine and main.grade is Grade.WORKS else []  # it cannot tell a ko
    moves = dict.fromkeys([*filter(main.question.allows, led), main.move])
    replies: dict[int, Result] = {}
    for move, share in budget.shares([*moves], _REPLY + main.question.visits * 2):
        if (reply := _reply(result, move, share)) is None:
            return result.with_move(move)
        if not _refutes(reply, result):
            error_rate = max(result.error_rate, min(reply.max_error_rate, MAX_ERROR_RATE))
            return replace(result.with_move(move), error_rate=error_rate)
        replies[move] = reply
    move = max(replies, key=lambda move: replies[move].max_error_rate, default=main.move)
    reply = replies.get(move)
    if reply and reply.grade is Grade.WORKS and reply.max_error_rate < result.max_error_rate:
        result = _with(result, grade=Grade.FAILS, threats=THREATS)
    return replace(
        result.with_move(move), error_rate=max(result.error_rate, MAX_ERROR_RATE), is_clear=False
    )


def still_wins(result: Result, move: int, budget: Budget) -> Truth:
    """Does this move get the result too, when the opponent is asked after it?"""
    if (reply := _reply(result, move, budget)) is None:
        return YES
    return Truth.of(not _refutes(reply, result)) if reply.finished else UNKNOWN


def _reply(result: Result, move: int, budget: Budget) -> Result | None:
    """In a region drawn anew, which may hold a refutation. None if the move captures."""
    mover = result.question.mover
    if (after := result.fight.after(mover, move)) is None:
        return None
    return as_capture(after, 3 - mover, budget) or search(after, 3 - mover, budget)


def _refutes(reply: Result, result: Result) -> bool:
    """Whose ko it is may change with the move, so only an outright win refutes a ko."""
    return any(
        theirs.grade >= (Grade.BAD_KO if own.grade is Grade.WORKS else Grade.WORKS)
        for own, theirs in zip(result.parts, reversed(reply.parts), strict=True)
        if own.grade
    )


def _with(result: Result, **changes: Any) -> Result:
    """In a race, of both its questions."""
    return replace(result, second=result.second and replace(result.second, **changes), **changes)


def alpha_beta(fight: Fight, mover: int, budget: Budget) -> Result:
    """An estimate with the fight's evaluator at the leaves."""

    def estimate(defender: int, budget: Budget) -> Result:
        question = Question(fight, defender, mover, FIRST_VISITS)
        with spending(reader := question.begin(0), budget):
            found = estimate_fight(reader, *budget.limits(), fight.evaluator)
        grade = Grade.WORKS if found.score > _HOPELESS else Grade.FAILS
        move = found.move or next(iter(question.natural_moves()), PASS_POINT)
        return Result(question, grade, move, 0, Assumed.HEURISTIC, _ALPHA_BETA_ERROR_RATE)

    is_race = fight.goal is Goal.RACE
    result = estimate(3 - mover if is_race else fight.owner, budget.part(HALF if is_race else MOST))
    if is_race and not result.grade:
        result = replace(result, second=estimate(mover, budget))
    return replace(result, tenuki=not result.gains, line=(result.main.move,))
