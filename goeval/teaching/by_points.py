"""Judges first moves by the engine's count, for an answer that only the engine speaks for."""

from collections.abc import Sequence

from goeval._core.board import point_of
from goeval.go.board import player_name
from goeval.go.budget import Budget
from goeval.go.position import Position
from goeval.status.solution import Solution
from goeval.teaching.growing import Variation, as_variation
from goeval.teaching.problem import Problem
from goeval.words import wording
from goeval.words.plurals import count

_CLEARLY = 3  # points; a smaller difference may be the estimator's noise
_MOST_WRONG = 4
_PRIOR, _LONGEST = 0.2, 6


def _losses(
    problem: Problem, key: str, moves: Sequence[str], budget: Budget
) -> dict[tuple[str, ...], int]:
    """The lines of these moves and the natural ones, each with its points less than the key."""
    from goeval.tsumego.engine import ProblemSearch  # NumPy is too slow for start-up

    board = problem.board
    view = [point_of(board, point) for point in problem.view]
    search = ProblemSearch(Position(board), problem.context, view)
    for move in key, *moves:
        search.suggest(move, _PRIOR)
        search.visit(move)
    search.run(budget)
    return {
        one.line[:_LONGEST]: round(search.points(search.position.points, [key], [one.move]))
        for one in sorted(search.candidates(), key=lambda one: -one.prior)
        if one.visits
    }


def loss_of(problem: Problem, key: str, move: str, budget: Budget) -> int:
    losses = {(key,): 0} if move == key else _losses(problem, key, [move], budget)
    return next(loss for line, loss in losses.items() if line[0] == move)


def compared(found: Solution, move: str, loss: int) -> str:
    """A sentence on a first move, beside the solution's."""
    name = f"{player_name(found.to_play)} {move}"
    if move == found.move:
        return f"{name} is the answer: {wording.gain(found)}. An estimate."
    if loss < _CLEARLY:
        return f"{name} may be as good as {found.move}. An estimate."
    return f"{name} gets about {count(loss, 'point')} less than {found.move}. An estimate."


def variations_by_points(
    problem: Problem, found: Solution, budget: Budget
) -> tuple[Variation, ...]:
    """The solution's line, and those of the natural moves that clearly get less."""
    verdict = f"Correct, by an estimate: {wording.gain(found)}. {found.explanation}".strip()
    lines = [as_variation(found.to_play, found.line, verdict, right=True)]
    for line, loss in _losses(problem, found.move, [], budget).items():
        if loss >= _CLEARLY:
            verdict = f"Wrong, by an estimate: it gets about {count(loss, 'point')} less."
            lines.append(as_variation(found.to_play, line, verdict, right=False))
    return tuple(lines[: 1 + _MOST_WRONG])
