"""The verdict on one group, or on a race or a connection between two, with either side to move."""

from collections.abc import Sequence
from dataclasses import replace

from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.go.board import Board, opponent, player_name
from goeval.go.budget import Budget
from goeval.reading.certainty import weakest
from goeval.review.lines import legal_line
from goeval.review.moment import spelt, turns
from goeval.status.solution import Solution, fate_from
from goeval.teaching.problem import Problem
from goeval.words import wording
from goeval.words.certainty import PHRASES


class Side:
    """The fight with one colour to move."""

    def __init__(self, board: Board, found: Solution) -> None:
        self.colour, self.outcome = found.to_play, wording.outcome(found)
        self.reasons = [*filter(None, [found.explanation]), *wording.survivors(found)]
        self.reasons += wording.arithmetic(found)
        self.certainty = wording.certainty(found)
        self.label = "Best try" if found.best_try else "Best play"
        line = legal_line(board, found.to_play, found.best_try or found.line)
        self.moves = [] if line == ("PASS",) else turns(found.to_play, line)


class Verdict:
    """The `solution` and the first of the `sides` are for the side to play."""

    def __init__(
        self, board: Board, points: Sequence[str], context: Context, budget: Budget
    ) -> None:
        movers = board.to_play, opponent(board.to_play)
        problems = [about(Problem.of(board, to_play=c, context=context), points) for c in movers]
        found = budget.each(lambda problem, part: problem.solve(part)[0], problems)
        own, other = sorted(found, key=lambda each: each.to_play != board[points[0]])
        self.subject, self.summary = _subject(board, points, own), wording.summary(own, other)
        self.fate = fate_from(own, other) if len(points) == 1 else None
        self.certainty = weakest(own.certainty, other.certainty)
        self.basis = PHRASES[self.certainty]
        self.stones = tuple(dict.fromkeys(p for each in found for p in each.stones + each.against))
        self.sides, self.solution = [Side(board, each) for each in found], found[0]

    def __str__(self) -> str:
        lines = [f"{self.subject}: {self.summary}."]
        for side in self.sides:
            line = [f"{side.label}: {spelt(side.moves)}."] * bool(side.moves)
            lines.append(" ".join([side.outcome, *side.reasons, *line, side.certainty]))
        return "\n".join(lines)


def about(problem: Problem, points: Sequence[str]) -> Problem:
    """With the question that these points ask: of a group, a race or a connection."""
    if not 1 <= len(points) <= 2:
        raise GoevalError("ask about one group, or two")
    colours = {problem.board.string(point).colour for point in points}
    other = points[1] if points[1:] else None
    against, friend = (other, None) if len(colours) == 2 else (None, other)
    return replace(problem, point=points[0], against=against, friend=friend)


def _subject(board: Board, points: Sequence[str], found: Solution) -> str:
    names = [f"{player_name(board.string(point).colour)} {point}" for point in points]
    if points[1:]:
        return f"{names[0]} and {points[1]}" if found.connect else " against ".join(names)
    return f"{names[0]}, {len(found.stones)} stones" if found.stones[1:] else names[0]
