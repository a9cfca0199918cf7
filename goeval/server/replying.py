"""The answer to a move that the user has tried: the toughest resistance."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from goeval._core import board as core
from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.go.board import Board, opponent, player_name
from goeval.go.budget import Budget
from goeval.go.position import Group, Position, as_group, liberties_of
from goeval.play.player import Player
from goeval.server.asking import Verdict, about, verdict
from goeval.status.solution import Solution
from goeval.teaching.problem import Problem
from goeval.teaching.what_if import WhatIf, judgement, play


class Reply(NamedTuple):
    move: str
    words: str
    points: Sequence[str] = ()  # of the fight that it is in
    card: Verdict | None = None  # of that fight, after the reply


def reply(problem: Problem, move: str, points: Sequence[str], limit: Callable[[], Budget]) -> Reply:
    """In the fight at `points`, or else in the one that the move is played in.

    Where there is neither, the engine answers. A `limit` is taken up to four times.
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
    if result is None and found.points is None:
        return Reply("PASS", " ".join(tried.changes))
    points = points or found.connect or (found.living or found.stones)[:1] + found.against[:1]
    return _resistance(after, tried, points, problem.context, limit())


def _is_in_fight(board: Board, move: str, tried: WhatIf) -> bool:
    """In a problem, every move is. In a game, it must be near the stones and leave a reply."""
    if tried.before is None:
        return False
    is_set_up = not board.moves and len({string.colour for string in board.strings()}) == 2
    if is_set_up and tried.before.target != "most-urgent":
        return True
    if tried.before.points is not None:
        return False
    position, stones = Position(board), tried.before.stones + tried.before.against
    group = as_group(position.chain(core.point_of(board, stone)) for stone in stones)
    is_near = core.point_of(board, move) in _points_near(position, group)
    return is_near and _toughest(tried.after) != "PASS"


def _points_near(position: Position, group: Group) -> set[int]:
    """Where a move may bear on it: around its liberties, and on a weak neighbour's."""
    near = liberties_of(group)
    weak = (e for chain in group for e in position.enemies(chain) if len(e.liberties) <= 3)
    return near | position.rim(near) | liberties_of(weak)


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
    card = verdict(board, points, context, budget)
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
