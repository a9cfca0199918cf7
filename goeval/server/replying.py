"""The answer to a move that the user has tried: the toughest resistance."""

from collections.abc import Sequence
from typing import NamedTuple

from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.go.board import Board, opponent, player_name
from goeval.go.budget import Budget
from goeval.play.player import Player
from goeval.server.asking import Verdict, about
from goeval.status.solution import Solution
from goeval.teaching.problem import Problem
from goeval.teaching.what_if import WhatIf, judgement, play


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
