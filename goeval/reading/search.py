"""Finds who wins a fight: by a proof if it is closed and there is time, and otherwise by MCTS."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from goeval._core.board import PASS_POINT
from goeval.go.budget import HALF, MOST, SOME, Budget
from goeval.reading.certainty import Assumed
from goeval.reading.fight import Fight, Goal
from goeval.reading.ko import grade_of
from goeval.reading.opinion import FIRST_OPINION, looks_for
from goeval.reading.question import FIRST_VISITS, Moves, Question
from goeval.reading.result import Grade, Result

_QUICK_PROOF = 600  # nodes: most sealed fights are proved sooner than they could be estimated
_FIRST_NODES = 2500  # show where the lines of an open fight go
_MOST_VISITS = 2**30
_HOPELESS = -3.0  # a score: a fight too hard to read out is seldom lost for whoever starts
_ALPHA_BETA_DOUBT = 1 / 3


def search(fight: Fight, mover: int, budget: Budget) -> Result:
    """MCTS comes before a long proof, to guide it and in case there is no time for one."""
    fight.spend_on_looks(budget)
    if fight.is_closed:
        proved = _ask(fight, mover, budget.part(SOME, _QUICK_PROOF))
        if not (proved and proved.is_exact):
            estimate = mcts(fight, mover, budget.part(SOME))
            proved = _ask(fight, mover, budget.part(MOST if estimate.finished else 1 - SOME))
        if proved and proved.is_exact:
            return proved
    elif (first := mcts(fight, mover, budget.part(SOME, _FIRST_NODES))).all_clear:
        return first
    if fight.grow():
        fight.spend_on_looks(budget)
    return mcts(fight, mover, budget)


def mcts(fight: Fight, mover: int, budget: Budget, moves: Moves = None) -> Result:
    """Ever more visits for each question in turn, until all are clear."""
    visits = FIRST_VISITS
    while True:
        result = _ask(fight, mover, budget, visits, moves)
        assert result
        if budget.is_spent or result.all_clear:
            return result
        visits = min(2 * visits, _MOST_VISITS)
        if budget.threads > 1 and visits >= FIRST_OPINION and moves is None:
            _read_ahead(result, visits, budget)


def _read_ahead(result: Result, visits: int, budget: Budget) -> None:
    """Takes the searches behind a result further side by side. The next round finds them done."""
    tasks: list[Callable[[Budget], object]] = [
        partial(replace(part.question, visits=visits).mcts, part.threats)
        for part in dict.fromkeys(result.parts)
    ]
    if result.fight.has_second_opinion:
        search = result.fight.ownership_search(result.question.mover)
        tasks.insert(0, partial(search.run, visits=looks_for(visits)))
    budget.each(lambda task, share: task(share), tasks)


def _ask(
    fight: Fight, mover: int, budget: Budget, visits: int = 0, moves: Moves = None
) -> Result | None:
    """One question, or in a race two: does the mover capture, and if not, does it survive?"""

    def grade(defender: int) -> Result | None:
        return grade_of(Question(fight, defender, mover, visits), budget, moves)

    if fight.goal is not Goal.RACE:
        return grade(fight.owner)
    attack = grade(3 - mover)
    if attack is None or attack.grade is Grade.WORKS:
        return attack
    defence = grade(mover)
    if defence and attack.grade > defence.grade and (attack.doubt or defence.doubt):
        return attack  # both cannot be right
    return defence and replace(attack, second=defence)


def alpha_beta(fight: Fight, mover: int, budget: Budget) -> Result:
    """An estimate with the fight's evaluator at the leaves."""

    def estimate(defender: int, budget: Budget) -> Result:
        question = Question(fight, defender, mover, FIRST_VISITS)
        found = question.alpha_beta(0, budget)
        grade = Grade.WORKS if found.score > _HOPELESS else Grade.FAILS
        move = found.move or next(iter(question.natural_moves()), PASS_POINT)
        return Result(question, grade, move, 0, Assumed.HEURISTIC, _ALPHA_BETA_DOUBT)

    is_race = fight.goal is Goal.RACE
    result = estimate(3 - mover if is_race else fight.owner, budget.part(HALF if is_race else MOST))
    if is_race and not result.grade:
        result = replace(result, second=estimate(mover, budget))
    return replace(result, can_wait=not result.gains, line=(result.main.move,))
