"""Solves a problem: reads the plausible targets, and keeps that which makes the best problem."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from goeval._core.entropy import Evaluator
from goeval._core.reading import THREATS
from goeval._core.truth import YES
from goeval.errors import GoevalError
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board
from goeval.go.fights import find_fights
from goeval.go.position import Position
from goeval.go.problems.candidates import Candidate, lesser_goals, rank
from goeval.go.problems.key_move import key_move
from goeval.go.problems.targets import Target, marked_targets, size_of, targets
from goeval.go.problems.votes import Votes
from goeval.go.reading.budget import Budget
from goeval.go.reading.certainty import Assumed
from goeval.go.reading.explain import explain
from goeval.go.reading.moves import best_move
from goeval.go.reading.result import Grade, Result
from goeval.go.reading.seki import tell_seki
from goeval.go.status import Groups

Source = Literal["named", "marks", "inferred", "most-urgent"]

_DOUBTFUL = 0.2  # with more doubt than this, one reading does not choose the move
_CROWD = 100  # with more stones, a position is a game's even if it is set up like a problem


def read_targets(
    board: Board,
    mover: int,
    budget: Budget,
    evaluator: Evaluator | None = None,
    *,
    marked: Collection[int] = (),
    view: Collection[int] = (),
    estimator: Estimator | None = None,
) -> tuple[list[Candidate], Source]:
    """What may be at stake, the likeliest first, unless `marked` stones say. And how it was chosen.

    If a `view` is given, only a group with a stone on those points can be the target.
    """
    groups = Groups(board, estimator)
    position = groups.position

    def read(targets: list[Target], budget: Budget) -> list[Candidate]:
        table_mb = budget.table_mb / 2
        return rank([Candidate(position, t, mover, table_mb, evaluator) for t in targets], budget)

    by_marks: list[Candidate] = []
    if stones := [p for p in marked if position.colour[p]]:
        # A lone mark may only show the last move, so it must not hide the real problem.
        is_lone = len(stones) == 1
        by_marks = read(marked_targets(groups, stones), budget.part(0.4 if is_lone else 0.8))
        is_string = len(position.chain(stones[0]).stones) > 1
        if not is_lone or (by_marks[0].gain and is_string):
            return by_marks, "marks"

    urgent = _most_urgent(groups, budget.part(0.5)) if not view and _is_game(position) else []
    candidates = read(urgent or targets(groups, view), budget.part(0.88))
    if by_marks and not (candidates and _overrules(candidates[0], by_marks[0])):
        return by_marks, "marks"
    if not candidates:
        raise GoevalError("there is nothing to solve: no group is in any danger")
    return candidates, "most-urgent" if urgent else "inferred"


def _is_game(position: Position) -> bool:
    """Were all of White's stones played, or are there too many stones for a problem?"""
    board, white = position.board, position.colour.count(2)
    played = sum(colour == "w" and vertex != "PASS" for colour, vertex in board.moves)
    is_played = bool(board.moves) and white + board.captures["b"] <= played
    return is_played or white + position.colour.count(1) > _CROWD


def _most_urgent(groups: Groups, budget: Budget) -> list[Target]:
    fights = [status for _, status in find_fights(groups, budget)[:3]]
    return [Target(s.group, s.rival, size_of(s.group + s.rival), may_spread=True) for s in fights]


def _overrules(inferred: Candidate, marked: Candidate) -> bool:
    """Does the move matter more elsewhere, or for a group of which the marked stone is a part?"""
    is_part = set(marked.target.group) <= {*inferred.target.group, *inferred.target.rival}
    is_whole = set(marked.target.group) == set(inferred.target.group)
    is_slight = marked.is_finished and (not marked.gain or 4 * marked.score < inferred.score)
    return bool(inferred.gain) and not is_whole and (is_part or is_slight)


def answer(candidates: list[Candidate], budget: Budget, *, is_game: bool = False) -> Result:
    """The move that a book would give, with its line."""
    main, *others = candidates
    votes = Votes(candidates, budget)
    assert main.first
    # A book's problem has an answer, so only a proof can say that no move is needed or helps.
    is_settled = not main.gain and (is_game or main.first.certainty != "estimated")
    winner = None if is_settled or not _is_in_doubt(main.first) else votes.winner()
    if winner:
        move, main = winner
    assert main.first
    result = tell_seki(main.first, budget.part(0.6 if main.first.is_exact else 0.25))
    result = replace(result, can_wait=False)
    if main.assumes_no_escape:
        is_life = result.grade is Grade.WORKS and not result.seki and main.mover == main.fight.owner
        result = result if is_life and not main.fight.rival else result.assuming(Assumed.NO_ESCAPE)

    if is_settled:
        result = best_move(result, budget.part(0.8))
    elif winner:
        result = _with_voted_move(result, move, budget.part(0.5))
    elif main.gain:
        lesser = lesser_goals(main, others, budget)
        result = key_move(result, main.moves, lesser, votes.totals, budget.part(0.8))
    return explain(result, budget)


def _is_in_doubt(result: Result) -> bool:
    """A problem can be solved, so a failure is always suspect, and so is a race merely drawn."""
    if result.is_exact:
        return not result.gains
    return not result.grade or result.doubt > _DOUBTFUL


def _with_voted_move(result: Result, move: int, budget: Budget) -> Result:
    """If the move is not seen to get the result, it is only a best try."""
    goal = result if result.grade or not result.gains else result.shown
    if not goal.question.allows(move):
        return result
    if result.gains and move != goal.move and goal.is_met_by(move, budget) is not YES:
        return Result(goal.question, Grade.FAILS, move, THREATS, result.assumed | Assumed.HEURISTIC)
    if not result.gains:  # the try may lie outside the region of a race's other question
        result = replace(result.assuming(result.parts[-1].assumed), second=None)
    return result.with_move(move)
