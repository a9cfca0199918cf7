"""What the page asks of a fight: the verdict with either side to move, or the reply to a try."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.go.board import Board, opponent, player_name
from goeval.go.budget import Budget
from goeval.play.player import Player
from goeval.reading.certainty import weakest
from goeval.review.lines import legal_line
from goeval.review.moment import spelt, turns
from goeval.status.solution import Solution, fate_from
from goeval.teaching.problem import Problem
from goeval.teaching.what_if import WhatIf, judgement, play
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


class Reply(NamedTuple):
    move: str
    words: str
    points: Sequence[str] = ()  # of the fight that it is in
    card: Verdict | None = None  # of that fight, after the reply


def reply(problem: Problem, move: str, points: Sequence[str], limit: Budget) -> Reply:
    """In the fight at `points`, or else in the one that the move is played in.

    Where there is neither, the engine answers. A `limit` is taken up to four times.
    """
    before, after = problem.board, problem.board.copy()
    after.play(before.to_play, move)
    points = points if all(before[point] for point in points) else ()
    try:
        asked = about(problem, points) if points else problem
        tried, _, result = play(asked, [move], limit, only_near=True)
    except GoevalError:  # nothing is at stake
        return _opinion(after, problem.context, limit.anew())
    found = tried.after
    # In a problem, every move is in the fight. In a game, it must leave a reply there.
    is_set_up = not before.moves and len({string.colour for string in before.strings()}) == 2
    is_answered = bool(before.moves) and _toughest(found) != "PASS"
    if not (points or (tried.before and (is_set_up or is_answered))):
        return _opinion(after, problem.context, limit.anew())
    if result is None and found.points is None:
        return Reply("PASS", " ".join(tried.changes))
    points = points or found.connect or (found.living or found.stones)[:1] + found.against[:1]
    return _resistance(after, tried, points, problem.context, limit.anew())


def _toughest(found: Solution) -> str:
    return found.best_try[0] if found.best_try else found.move


def _resistance(
    board: Board, tried: WhatIf, points: Sequence[str], context: Context, budget: Budget
) -> Reply:
    """What it says of the fight comes from the card that is shown with it, so the two agree."""
    colour, name, move = board.to_play, player_name(board.to_play), _toughest(tried.after)
    if not board.is_legal(colour, move):
        move, words = "PASS", f"{name} needs a ko threat before {move}, and plays elsewhere."
    elif tried.after.outcome == "loses":
        words = f"{name} resists at {move}." if move != "PASS" else f"{name} gives up."
    else:
        words = f"{name} answers at {move}." if move != "PASS" else f"{name} plays elsewhere."
    board.play(colour, move)
    if not (tried.before and points and all(board[point] for point in points)):
        return Reply(move, " ".join([*tried.changes, words]))
    card = Verdict(board, points, context, budget)
    said = judgement(opponent(colour), tried.played[0], tried.before, card.solution)
    return Reply(move, f"{said} {words}", points, card)


def _opinion(board: Board, context: Context, budget: Budget) -> Reply:
    player = Player(board, board.to_play, context, budget)
    player.think()
    colour, move = board.to_play, player.move
    what = "passes" if move == "PASS" else f"plays {move}"
    return Reply(
        move, f"No fight was found there. {player_name(colour)} {what}, as the engine would."
    )
