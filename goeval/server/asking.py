"""The verdict on one group, or on a race or a connection between two, with either side to move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from goeval.errors import GoevalError
from goeval.estimate.chances import Fate
from goeval.estimate.context import Context
from goeval.go.board import Board, Colour, opponent, player_name
from goeval.go.budget import Budget
from goeval.reading.certainty import Certainty, weakest
from goeval.review.lines import legal_line
from goeval.review.moment import spelt, turns
from goeval.status.solution import Solution, fate_from
from goeval.teaching.problem import Problem
from goeval.words import wording
from goeval.words.certainty import PHRASES

Kind = Literal["life", "race", "connection"]


@dataclass(frozen=True, slots=True)
class Side:
    """The fight with one colour to move."""

    colour: Colour
    outcome: str
    reasons: list[str]
    certainty: str
    label: str
    moves: list[tuple[Colour, str]]


@dataclass(frozen=True, slots=True)
class Verdict:
    subject: str
    summary: str
    fate: Fate | None  # of a single group
    certainty: Certainty
    stones: tuple[str, ...]
    sides: list[Side]  # the side to play first
    solution: Solution  # for the side to play

    @property
    def basis(self) -> str:
        return PHRASES[self.certainty]

    def __str__(self) -> str:
        lines = [f"{self.subject}: {self.summary}."]
        for side in self.sides:
            line = [f"{side.label}: {spelt(side.moves)}."] * bool(side.moves)
            lines.append(" ".join([side.outcome, *side.reasons, *line, side.certainty]))
        return "\n".join(lines)


def kind_of(board: Board, points: Sequence[str]) -> Kind:
    if not 1 <= len(points) <= 2:
        raise GoevalError("ask about one group, or two")
    colours = {board.string(point).colour for point in points}
    return "life" if len(points) == 1 else "race" if len(colours) == 2 else "connection"


def about(problem: Problem, points: Sequence[str]) -> Problem:
    """With the question that these points ask."""
    kind = kind_of(problem.board, points)
    return replace(
        problem,
        point=points[0],
        against=points[1] if kind == "race" else None,
        friend=points[1] if kind == "connection" else None,
    )


def verdict(board: Board, points: Sequence[str], context: Context, budget: Budget) -> Verdict:
    kind, owner = kind_of(board, points), board.string(points[0]).colour
    boards = [board.copy(), board.copy()]
    boards[1].to_play = opponent(board.to_play)
    problems = [about(Problem(each, context=context), points) for each in boards]
    found = budget.each(lambda problem, part: problem.solve(part)[0], problems)
    own, other = sorted(found, key=lambda each: each.to_play != owner)
    return Verdict(
        _subject(kind, board, points, own),
        wording.summary(own, other),
        fate_from(own, other) if kind == "life" else None,
        weakest(own.certainty, other.certainty),
        tuple(dict.fromkeys(p for each in found for p in each.stones + each.against)),
        [*map(_side, boards, found)],
        found[0],
    )


def _side(board: Board, found: Solution) -> Side:
    line = legal_line(board, found.to_play, found.best_try or found.line)
    race = wording.arithmetic(found)
    return Side(
        found.to_play,
        wording.outcome(found),
        [*filter(None, [found.explanation]), *wording.survivors(found), *race],
        wording.certainty(found),
        "Best try" if found.best_try else "Best play",
        [] if line == ("PASS",) else turns(found.to_play, line),
    )


def _subject(kind: Kind, board: Board, points: Sequence[str], found: Solution) -> str:
    names = [f"{player_name(board.string(point).colour)} {point}" for point in points]
    if kind == "race":
        return " against ".join(names)
    if kind == "connection":
        return f"{names[0]} and {points[1]}"
    stones = len(found.stones)
    return f"{names[0]}, {stones} stones" if stones > 1 else names[0]
