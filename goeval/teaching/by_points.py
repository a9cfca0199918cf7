"""Judges first moves by the engine's count, for an answer that only the engine speaks for."""

from collections.abc import Sequence

from goeval._core.board import point_of
from goeval.estimate.chances import Chances
from goeval.go.board import Colour, opponent, player_name
from goeval.go.budget import Budget
from goeval.go.position import Position
from goeval.status.solution import Solution
from goeval.teaching.growing import Variation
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
    search = ProblemSearch(Chances(Position(board), problem.context), view)
    for move in key, *moves:
        search.suggest(move, _PRIOR)
        search.visit(move)
    search.run(budget)
    return {
        one.line[:_LONGEST]: round(search.points(search.position.points, [key], [one.move]))
        for one in sorted(search.candidates(), key=lambda one: -one.prior)
        if one.visits
    }


def compared(problem: Problem, found: Solution, move: str, budget: Budget) -> str:
    """A sentence on a first move, beside the solution's."""
    name = f"{player_name(found.to_play)} {move}"
    if move == found.move:
        return f"{name} is the answer: {wording.gain(found)}. An estimate."
    losses = _losses(problem, found.move, [move], budget)
    loss = next(loss for line, loss in losses.items() if line[0] == move)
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


def as_variation(colour: Colour, moves: Sequence[str], verdict: str, *, right: bool) -> Variation:
    if len(moves) == 1:
        return Variation(colour, moves[0], right, comment=verdict)
    rest = as_variation(opponent(colour), moves[1:], verdict, right=right)
    return Variation(colour, moves[0], right, variations=(rest,))
