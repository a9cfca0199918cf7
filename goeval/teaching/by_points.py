"""Judges first moves by the estimator's count, for a problem whose goal is points."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from goeval._core.board import point_of
from goeval.go.board import Colour, opponent, player_name
from goeval.go.budget import Budget
from goeval.status.judge import Judge
from goeval.status.solution import Solution
from goeval.teaching.growing import Variation
from goeval.teaching.problem import Problem
from goeval.words import wording
from goeval.words.plurals import count

if TYPE_CHECKING:
    from goeval.tsumego.points import Outlook

_CLEARLY = 3  # points; a smaller difference may be the estimator's noise
_MOST_WRONG = 4


def _outlooks(problem: Problem, moves: Sequence[str], budget: Budget) -> dict[str, "Outlook"]:
    """Of these moves and the natural ones, the most natural first."""
    from goeval.tsumego.points import PointsSearch  # NumPy is too slow for start-up

    board = problem.board
    view = [point_of(board, point) for point in problem.view]
    search = PointsSearch(Judge(board, problem.context), view)
    for move in moves:
        search.try_first(point_of(board, move))
    search.read(budget)
    return {outlook.line[0]: outlook for outlook in search.outlooks.values()}


def _loss(outlooks: dict[str, "Outlook"], key: str, move: str) -> int | None:
    if key not in outlooks or move not in outlooks:
        return None
    return round(outlooks[key].points - outlooks[move].points)


def compared(problem: Problem, found: Solution, move: str, budget: Budget) -> str:
    """A sentence on a first move, beside the solution's."""
    name = f"{player_name(found.to_play)} {move}"
    if move == found.move:
        return f"{name} is the answer: {wording.gain(found)}. An estimate."
    loss = _loss(_outlooks(problem, [found.move, move], budget), found.move, move)
    if loss is None:
        return f"{name} was not compared with {found.move}, which seems best."
    if loss < _CLEARLY:
        return f"{name} may be as good as {found.move}. An estimate."
    return f"{name} gets about {count(loss, 'point')} less than {found.move}. An estimate."


def variations_by_points(
    problem: Problem, found: Solution, budget: Budget
) -> tuple[Variation, ...]:
    """The solution's line, and those of the natural moves that clearly get less."""
    verdict = f"Correct, by an estimate: {wording.gain(found)}. {found.explanation}".strip()
    lines = [_line(found.to_play, found.line, verdict, right=True)]
    outlooks = _outlooks(problem, [found.move], budget)
    for move, outlook in outlooks.items():
        if (loss := _loss(outlooks, found.move, move) or 0) >= _CLEARLY:
            verdict = f"Wrong, by an estimate: it gets about {count(loss, 'point')} less."
            lines.append(_line(found.to_play, outlook.line, verdict, right=False))
    return tuple(lines[: 1 + _MOST_WRONG])


def _line(colour: Colour, moves: Sequence[str], verdict: str, *, right: bool) -> Variation:
    if len(moves) == 1:
        return Variation(colour, moves[0], right, comment=verdict)
    rest = _line(opponent(colour), moves[1:], verdict, right=right)
    return Variation(colour, moves[0], right, variations=(rest,))
