"""Solves a problem: tries the plausible aims, and keeps that which makes the best problem."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from goeval._core.board import PASS_POINT, colour_of, point_of
from goeval._core.entropy import Evaluator
from goeval.errors import GoevalError
from goeval.go.board import Board, vertices
from goeval.go.fights import find_fights
from goeval.go.problems.aims import Aim, aims, marked_aims, size_of
from goeval.go.problems.attempt import Attempt
from goeval.go.problems.choice import Goal, best_move
from goeval.go.problems.votes import Votes
from goeval.go.problems.weighing import lesser_goals, weigh
from goeval.go.reading.arena import Arena
from goeval.go.reading.budget import Budget
from goeval.go.reading.grading import THREATS, Answer, Grade
from goeval.go.reading.verdict import Detail, Reading, Verdict
from goeval.go.solve import Solution, solution
from goeval.go.status import Groups

Source = Literal["named", "marks", "inferred", "most-urgent"]

_DOUBTFUL = 0.2  # with more doubt than this, a reading alone does not choose the move
_CROWD = 100  # with more stones, a position is a game's even if it is set up like a problem


@dataclass(frozen=True, slots=True)
class Result:
    """A solution, with how its target was chosen and what it takes to read more."""

    solution: Solution
    source: Source
    goal: Goal
    also: tuple[str, ...] = ()  # other first moves that were found to reach the outcome
    shut_in: bool = False  # it was assumed that nothing runs out into the open


def solve_named(arena: Arena, budget: Budget, evaluator: Evaluator | None = None) -> Result:
    """As `goeval.solve`, for the side to move on the arena's board."""
    mover = colour_of(arena.layout.board.to_play)
    reading = Reading(arena, budget.table_mb, evaluator)
    verdict = reading.read(mover, budget, Detail.LINE)
    found = solution(reading, mover, verdict, budget.spent)
    return Result(found, "named", Goal.of(reading, mover, verdict))


def solve_problem(
    board: Board,
    budget: Budget,
    marked: Collection[str] = (),
    evaluator: Evaluator | None = None,
    *,
    is_game: bool = False,
) -> Result:
    """Works out what is at stake for the side to move, unless `marked` stones say so."""
    groups, mover = Groups(board), colour_of(board.to_play)
    layout = groups.layout

    def read(candidates: list[Aim], budget: Budget) -> list[Attempt]:
        table_mb = budget.table_mb / 2
        return weigh([Attempt(layout, a, mover, table_mb, evaluator) for a in candidates], budget)

    by_marks = None
    if stones := [point_of(board, vertex) for vertex in marked if board[vertex]]:
        # A lone mark may only show the last move, so it must not hide the real problem.
        is_lone = len(stones) == 1
        by_marks = read(marked_aims(groups, stones), budget.part(0.4 if is_lone else 0.8))
        if not is_lone or (by_marks[0].gain and len(layout.chain(stones[0]).stones) > 1):
            return _result(by_marks, "marks", budget)

    is_crowded = sum(len(chain.stones) for chain in layout.chains()) > _CROWD
    urgent = _most_urgent(groups, budget.part(0.5)) if is_game or is_crowded else []
    source: Source = "most-urgent" if urgent else "inferred"
    attempts = read(urgent or aims(groups), budget.part(0.88))
    if by_marks and not (attempts and _overrules(attempts[0], by_marks[0])):
        return _result(by_marks, "marks", budget)
    if not attempts:
        raise GoevalError("there is nothing to solve: no group is in any danger")
    return _result(attempts, source, budget)


def _most_urgent(groups: Groups, budget: Budget) -> list[Aim]:
    fights = find_fights(groups, budget)[:3]
    return [Aim(s.group, s.rival, size_of(s.group + s.rival), may_spread=True) for _, s in fights]


def _overrules(inferred: Attempt, marked: Attempt) -> bool:
    """Does the move matter more elsewhere, or for a group of which the marked stone is a part?"""
    is_part = set(marked.aim.group) <= {*inferred.aim.group, *inferred.aim.rival}
    is_whole = set(marked.aim.group) == set(inferred.aim.group)
    is_slight = not marked.gain or 4 * marked.merit < inferred.merit
    return bool(inferred.gain) and not is_whole and (is_part or is_slight)


def _result(attempts: list[Attempt], source: Source, budget: Budget) -> Result:
    main, *others = attempts
    goal, votes = main.goal, Votes(attempts, budget)
    move, also = goal.answer.move, list[int]()
    # Only a proof can say that a problem has no answer.
    is_idle = not main.gain and (goal.verdict.sure or source == "most-urgent")
    if not is_idle and _is_in_doubt(goal.verdict) and (winner := votes.winner()):
        move, main = winner
        goal = _goal_of_guess(main.goal, main.reading, move, budget.part(0.5))
        move = move if goal.allows(move) else goal.answer.move
    elif main.gain:
        lesser = lesser_goals(main, others, budget)
        move, also = best_move(goal, main.moves, lesser, votes.totals, budget.part(0.8))
    reading, mover, verdict = main.reading, main.mover, goal.verdict
    goal.prepare()
    is_seki = _is_seki(reading, goal, move, budget.part(0.5))
    if goal.is_life and not is_seki and goal.answer.grade == Grade.WORKS:
        also = [m for m in also if goal.with_two_eyes().is_met_by(m, budget.part(0.2)) is not False]

    is_life = goal.is_life and goal.answer.grade == Grade.WORKS and not is_seki
    shut_in = main.assumes_no_escape and not is_life
    if shut_in:
        verdict = replace(verdict, region=replace(verdict.region, sealed=False))
    if is_idle and goal.answer.grade:
        move = PASS_POINT
    line = goal.line(move, budget)
    verdict = replace(verdict, move=PASS_POINT if is_idle else move, line=line, seki=is_seki)
    found = solution(reading, mover, verdict, budget.spent)
    if found.outcome == "loses" and not is_idle:
        found = replace(found, line=found.best_try or found.line)
    return Result(found, source, goal, vertices(reading.arena.layout.board, also), shut_in)


def _is_in_doubt(verdict: Verdict) -> bool:
    """A problem can be solved, so a failure is always suspect, and so is a race merely drawn."""
    answer = verdict.answers[0]
    if verdict.is_exact:
        return not (verdict.seki or any(each.grade for each in verdict.answers))
    return not answer.grade or answer.doubt > _DOUBTFUL


def _goal_of_guess(goal: Goal, reading: Reading, move: int, budget: Budget) -> Goal:
    """The same, unless the move is not seen to meet it. Then the move is only a best try."""
    goal.prepare()
    verdict, mover = goal.verdict, goal.mover
    if goal.answer.grade and move != goal.answer.move and not goal.is_met_by(move, budget):
        attack, defence = (
            answer and Answer(Grade.FAILS, answer.move, False, THREATS)
            for answer in (verdict.attack, verdict.defence)
        )
        goal = Goal.of(reading, mover, replace(verdict, attack=attack, defence=defence, seki=False))
        goal.prepare()
    return goal


def _is_seki(reading: Reading, goal: Goal, move: int, budget: Budget) -> bool:
    verdict: Verdict = goal.verdict
    if verdict.attack and verdict.defence:
        if verdict.attack.grade or not verdict.defence.grade:
            return False
        is_seki = reading.read(goal.mover, budget, Detail.LINE).seki
        goal.prepare()
        return is_seki
    if goal.is_life and goal.answer.grade == Grade.WORKS and move != PASS_POINT:
        return goal.with_two_eyes().is_met_by(move, budget) is False
    return verdict.seki
