"""The one path from a question to its answer. Every command and function that reads comes here."""

from dataclasses import replace
from enum import Enum

from goeval._core.board import PASS_POINT
from goeval._core.truth import UNKNOWN, YES, Truth
from goeval.go.reading.budget import Budget
from goeval.go.reading.capture import as_capture, capture
from goeval.go.reading.certainty import Assumed
from goeval.go.reading.explain import explain
from goeval.go.reading.fight import Fight, Goal
from goeval.go.reading.ko import grade_of
from goeval.go.reading.moves import best_move, without_risk
from goeval.go.reading.question import FIRST_VISITS, Question
from goeval.go.reading.result import Grade, Result
from goeval.go.reading.seki import tell_seki

_QUICK_PROOF = 1500  # nodes: most sealed fights are proved sooner than they could be estimated
_MOST_VISITS = 2**30
_SMALL = 24  # empty points
_HOPELESS = -3.0  # a score: a fight too hard to read out is seldom lost for whoever starts
_ALPHA_BETA_DOUBT = 1 / 3


class Detail(Enum):
    """How much to find out. Each costs more than the one before."""

    GRADE = 1  # who wins, and a move that does
    MOVE = 2  # the best move: two eyes rather than seki, and a pass if that will do
    LINE = 3  # its line too, the stones that survive, and whether a drawn race is seki


def read(fight: Fight, mover: int, budget: Budget, detail: Detail = Detail.MOVE) -> Result:
    """How the fight ends with `mover` to play."""
    with_line = detail is Detail.LINE
    if fight.goal is Goal.CAPTURE:
        return capture(fight, mover, budget, with_line=with_line)
    result = as_capture(fight, mover, budget) or _search(fight, mover, budget, detail)
    return explain(result, budget) if with_line else result


def _search(fight: Fight, mover: int, budget: Budget, detail: Detail) -> Result:
    # Who wins.
    share = 0.5 if fight.evaluator else 0.97 if detail is Detail.GRADE else 0.9
    result = (_read_closed if fight.is_closed else _read_open)(fight, mover, budget.part(share))
    if fight.evaluator and not result.finished:
        return _alpha_beta(fight, mover, budget)
    spare = budget.part(0.8, nodes=2 * budget.spent + 2000)
    result = without_risk(result, spare)
    if detail is Detail.GRADE:
        return result

    # With which move. A proof is not done until it has told seki from life, whatever that takes.
    if fight.goal is Goal.LIFE or detail is Detail.LINE:
        result = tell_seki(result, budget.part(0.9) if result.is_exact else spare.part(0.6))
    return best_move(result, spare)


def still_wins(result: Result, move: int, budget: Budget) -> Truth:
    """Plays the move and asks again, for the opponent, with the region drawn anew."""
    mover = result.question.mover
    if (fight := result.fight.after(mover, move)) is None:
        return YES
    reply = read(fight, 3 - mover, budget, Detail.GRADE)
    if not reply.finished:
        return UNKNOWN
    pairs = zip(result.parts, reversed(reply.parts), strict=True)
    # Whose ko it is may change with the move, so only an outright result must stand as it is.
    return Truth.of(
        all(
            theirs.grade < (Grade.BAD_KO if own.grade is Grade.WORKS else Grade.WORKS)
            for own, theirs in pairs
            if own.grade
        )
    )


def _read_closed(fight: Fight, mover: int, budget: Budget) -> Result:
    """MCTS comes before the long proof, to guide it and in case there is no time for one."""
    proved = _ask(fight, mover, budget.part(0.4, _QUICK_PROOF))
    if proved and proved.is_exact:
        return proved
    estimate = _mcts(fight, mover, budget.part(0.3))
    proved = _ask(fight, mover, budget.part(0.9 if estimate.finished else 0.7))
    return proved if proved and proved.is_exact else _mcts(fight, mover, budget)


def _read_open(fight: Fight, mover: int, budget: Budget) -> Result:
    """MCTS can stay even through a long ko or seki, which in a small fight can be read out."""
    is_small = len(fight.regions[fight.owner].defender) <= _SMALL
    if is_small and not _mcts(fight, mover, budget.part(0.3)).finished:
        found = _ask(fight, mover, budget.part(0.7))
        if found and all(part.is_clear for part in found.parts):
            return found
    return _mcts(fight, mover, budget)


def _mcts(fight: Fight, mover: int, budget: Budget) -> Result:
    """Ever more visits for each question in turn, until all are clear."""
    visits = FIRST_VISITS
    while True:
        result = _ask(fight, mover, budget, visits)
        assert result
        if budget.is_spent or all(part.is_clear for part in result.parts):
            return result
        visits = min(2 * visits, _MOST_VISITS)


def _ask(fight: Fight, mover: int, budget: Budget, visits: int = 0) -> Result | None:
    """One question, or in a race two: does the mover capture, and if not, does it survive?"""
    if fight.goal is not Goal.RACE:
        return grade_of(Question(fight, fight.owner, mover, visits), budget)
    attack = grade_of(Question(fight, 3 - mover, mover, visits), budget)
    if attack is None or attack.grade is Grade.WORKS:
        return attack
    defence = grade_of(Question(fight, mover, mover, visits), budget)
    if defence and attack.grade > defence.grade and (attack.doubt or defence.doubt):
        return attack  # both cannot be right
    return defence and replace(attack, second=defence)


def _alpha_beta(fight: Fight, mover: int, budget: Budget) -> Result:
    def estimate(defender: int, budget: Budget) -> Result:
        question = Question(fight, defender, mover, FIRST_VISITS)
        found = question.alpha_beta(0, budget)
        grade = Grade.WORKS if found.score > _HOPELESS else Grade.FAILS
        move = found.move or next(iter(question.natural_moves()), PASS_POINT)
        return Result(question, grade, move, 0, Assumed.HEURISTIC, _ALPHA_BETA_DOUBT)

    is_race = fight.goal is Goal.RACE
    result = estimate(3 - mover if is_race else fight.owner, budget.part(0.5 if is_race else 0.95))
    if is_race and not result.grade:
        result = replace(result, second=estimate(mover, budget.part(0.95)))
    return replace(result, can_wait=not result.gains, line=(result.shown.move,))
