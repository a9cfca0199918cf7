"""Solves a problem: guesses the question, and gives the move that a book would."""

from collections.abc import Collection
from dataclasses import replace

from goeval._core.entropy import Evaluator
from goeval._core.reading import THREATS
from goeval._core.truth import YES
from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.go.board import Board
from goeval.go.budget import Budget
from goeval.go.position import Position
from goeval.reading.certainty import Assumed
from goeval.reading.explain import explain
from goeval.reading.fight import Goal
from goeval.reading.moves import best_move
from goeval.reading.result import Grade, Result
from goeval.reading.seki import tell_seki
from goeval.status.fights import find_fights
from goeval.status.judge import Judge
from goeval.status.solution import Source
from goeval.tsumego.candidates import Candidate, lesser_goals
from goeval.tsumego.key_move import key_move
from goeval.tsumego.study import Study
from goeval.tsumego.targets import Target, marked_targets, targets

_CROWD = 100  # with more stones, a position is a game's even if it is set up like a problem
_TELLING = 10  # a question that the move is read to answer says so much more than another


def study_of(
    board: Board,
    budget: Budget,
    evaluator: Evaluator | None = None,
    *,
    marked: Collection[int] = (),
    view: Collection[int] = (),
    context: Context | None = None,
) -> tuple[Study, Source]:
    """What may be at stake, unless `marked` stones say. And how it was chosen.

    If a `view` is given, only a group with a stone on those points can be the target.
    """
    with budget.paused():  # for NumPy and the network to load
        judge = Judge(board, context)
        judge.chances.estimate(1), judge.chances.estimate(2)
    position = judge.position

    by_marks = None
    if stones := [p for p in marked if position.colour[p]]:
        # A lone mark may only show the last move, so it must not hide the real problem.
        is_lone = len(stones) == 1
        share = budget.part(0.4 if is_lone else 0.8)
        by_marks = Study(judge, marked_targets(judge, stones), share, evaluator, view, looks=True)
        is_string = len(position.chain(stones[0]).stones) > 1
        if not is_lone or (by_marks.candidates[0].gain and is_string):
            return by_marks, "marks"

    urgent = _most_urgent(judge, budget.part(0.5)) if not view and _is_game(position) else []
    if not (found := urgent or targets(judge, view)):
        if by_marks:
            return by_marks, "marks"
        raise GoevalError("there is nothing to solve: no group is in any danger")
    looks = not urgent
    study = Study(judge, found, budget.part(0.88), evaluator, view, looks=looks, for_points=looks)
    if by_marks and not _overrules(study, by_marks.candidates[0]):
        return by_marks, "marks"
    return study, "most-urgent" if urgent else "inferred"


def _is_game(position: Position) -> bool:
    """Were all of White's stones played, or are there too many stones for a problem?"""
    board, white = position.board, position.colour.count(2)
    played = sum(colour == "w" and vertex != "PASS" for colour, vertex in board.moves)
    is_played = bool(board.moves) and white + board.captures["b"] <= played
    return is_played or white + position.colour.count(1) > _CROWD


def _most_urgent(judge: Judge, budget: Budget) -> list[Target]:
    fights = [status for _, status in find_fights(judge, budget)[:3]]
    return [Target(status.group, status.rival, may_spread=True) for status in fights]


def _overrules(study: Study, marked: Candidate) -> bool:
    """Does the move matter more elsewhere, or for a group of which the marked stone is a part?"""
    inferred, stones = study.candidates[0], marked.target.group
    is_part = set(stones) <= {*inferred.target.group, *inferred.target.rival}
    chance = sum(study.chance_of(one) for one in study.candidates if one.target.group == stones)
    is_slight = marked.is_finished and (not marked.gain or 10 * chance < study.chance_of(inferred))
    return bool(inferred.gain) and stones != inferred.target.group and (is_part or is_slight)


def choose(study: Study) -> tuple[Candidate | None, int | None]:
    """The likeliest move, and the question that explains it best: None for the most points.

    There is no move if none is needed or helps. A book's problem has an answer, so only a proof
    can say that, and only if the move has no bearing on that fight.
    """
    moves, main = study.moves, max(study.candidates, key=study.priors.__getitem__)
    if not moves:
        return study.candidates[0], None
    move = max(moves, key=moves.__getitem__)
    backing = {
        one: chance * _TELLING ** (one.gain**2 if one and move in one.moves else 0)
        for chance, (one, its_move, _) in study.guesses
        if its_move == move
    }
    best = max(backing, key=backing.__getitem__)
    if best and best.gain:
        return best, move
    if best and best.target.may_spread:
        return best, None
    is_proved = main.first and main.first.certainty != "estimated" and not main.assumes_no_escape
    if main.gain or not is_proved:
        return best, move
    matters = best is None and (
        move in main.fight.points or main.target.group[0] in study.points.at_stake(move)
    )
    return (None, move) if matters else (main, None)


def answer(study: Study, main: Candidate, move: int | None, budget: Budget) -> Result:
    """The candidate's result with this move, or one that a book would prefer, and its line."""
    assert main.first
    result = main.first
    if main.fight.goal is not Goal.CONNECTION:
        result = tell_seki(result, budget.part(0.6 if result.is_exact else 0.25))
    result = replace(result, can_wait=False)
    if main.assumes_no_escape:
        is_life = result.grade is Grade.WORKS and not result.seki and main.mover == main.fight.owner
        result = result if is_life and not main.fight.rival else result.assuming(Assumed.NO_ESCAPE)

    if move is None:
        result = best_move(result, budget.part(0.8))
    elif move in main.moves or (main.gain and result.is_exact):
        lesser = lesser_goals(main, study.candidates, budget) if result.is_exact else ()
        result = key_move(result, main.moves, lesser, study.moves, budget.part(0.8))
    else:
        result = _with_move(result, move, budget.part(0.5))
    return explain(result, budget)


def _with_move(result: Result, move: int, budget: Budget) -> Result:
    """If the move is not seen to get the result, it is only a best try."""
    goal = result if result.grade or not result.gains else result.main
    if not goal.question.allows(move):
        return result
    if result.gains and move != goal.move and goal.works_with(move, budget) is not YES:
        return Result(goal.question, Grade.FAILS, move, THREATS, result.assumed | Assumed.HEURISTIC)
    if not result.gains:  # the try may lie outside the region of a race's other question
        result = replace(result.assuming(result.parts[-1].assumed), second=None)
    return result.with_move(move)
