"""The answer to a move that the user has tried: the toughest resistance."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from goeval._core import board as core
from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.go.board import Board, player_name
from goeval.go.budget import Budget
from goeval.go.position import Position, as_group
from goeval.play.player import Player
from goeval.review.explaining import points_near
from goeval.server.asking import about
from goeval.status.solution import Solution
from goeval.teaching.problem import Problem
from goeval.teaching.what_if import WhatIf, play
from goeval.words import wording
from goeval.words.certainty import sentence


class Reply(NamedTuple):
    move: str
    words: str
    points: Sequence[str] = ()  # of the fight that it is in


def reply(problem: Problem, move: str, points: Sequence[str], limit: Callable[[], Budget]) -> Reply:
    """In the fight at `points`, or else in the one that the move is played in.

    Where there is neither, the engine answers. A `limit` is taken up to three times.
    """
    before, after = problem.board, problem.board.copy()
    after.play(before.to_play, move)
    points = points if all(before[point] for point in points) else ()
    try:
        tried, _, result = play(about(problem, points) if points else problem, [move], limit)
    except GoevalError:  # nothing is at stake
        return _opinion(after, problem.context, limit())
    if not (points or _is_in_fight(before, move, tried)):
        return _opinion(after, problem.context, limit())
    found = tried.after
    if result is None:
        return Reply("PASS", " ".join(tried.changes))
    return _resistance(after, found, tried.changes, points or found.stones[:1] + found.against[:1])


def _is_in_fight(board: Board, move: str, tried: WhatIf) -> bool:
    """In a problem, every move is. In a game, it must be near the stones and leave a reply."""
    if tried.before is None or tried.before.points is not None:
        return False
    is_set_up = not board.moves and len({string.colour for string in board.strings()}) == 2
    if is_set_up and tried.before.target != "most-urgent":
        return True
    position, stones = Position(board), tried.before.stones + tried.before.against
    group = as_group(position.chain(core.point_of(board, stone)) for stone in stones)
    is_near = core.point_of(board, move) in points_near(position, group)
    return is_near and _toughest(tried.after) != "PASS"


def _toughest(found: Solution) -> str:
    return found.best_try[0] if found.best_try else found.move


def _resistance(
    board: Board, found: Solution, changes: Sequence[str], points: Sequence[str]
) -> Reply:
    name, move = player_name(board.to_play), _toughest(found)
    words = wording.outcome(found)
    if not board.is_legal(board.to_play, move):
        move, words = "PASS", f"{name} needs a ko threat before {move}, and plays elsewhere."
    elif found.outcome == "loses":
        words = f"{name} resists at {move}." if move != "PASS" else f"{name} gives up."
    sure = sentence(found.certainty)
    sentences = [*(change.removesuffix(f" {sure}") for change in changes), words]
    sentences.append(wording.certainty(found) if found.certainty == "estimated" else sure)
    return Reply(move, " ".join(sentences), points)


def _opinion(board: Board, context: Context, budget: Budget) -> Reply:
    player = Player(board, board.to_play, context, budget)
    player.think()
    colour, move = board.to_play, player.move
    what = "passes" if move == "PASS" else f"plays {move}"
    return Reply(
        move, f"No fight was found there. {player_name(colour)} {what}, as the engine would."
    )
