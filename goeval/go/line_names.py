"""The tesuji in a line. Most of them take several moves to show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from goeval._core.board import PASS_POINT, colour_of, vertex_of
from goeval.go.board import Board
from goeval.go.names import name_move
from goeval.go.position import EMPTY, Position

_FIRST_MOVES = ("net", "wedge", "clamp")  # of `name_move`'s names
_UNDER = 3  # the fewest stones to play under


class Tesuji(NamedTuple):
    """`point` is where the opponent captures or would connect, and `stones` how many are taken."""

    name: str
    move: int
    point: int = PASS_POINT
    stones: int = 0


def name_line(board: Board, moves: Sequence[int], first: int = 0) -> list[Tesuji]:
    """Of the side that plays every second move from the place `first`. The moves are legal."""
    steps = [Position(board)]
    for move in moves:
        steps.append(steps[-1].after(colour_of(steps[-1].board.to_play), move))
    found: dict[int, Tesuji] = {}
    for turn in range(first, len(moves), 2):
        if (move := moves[turn]) == PASS_POINT:
            continue
        names = name_move(steps[turn].board, vertex_of(board, move)) if turn == first else ()
        for one in (
            *_sacrifice(steps[turn:], moves[turn:]),
            *_oiotoshi(steps[turn + 1], move),
            *(Tesuji(name, move) for name in names if name in _FIRST_MOVES),
        ):
            found.setdefault(move, one)
    return [*found.values()]


def _sacrifice(steps: Sequence[Position], moves: Sequence[int]) -> Iterator[Tesuji]:
    """The first move leaves its string in atari, or the reply captures stones to play under."""
    move, (before, after, *later) = moves[0], steps
    own = after.chain(move)
    lost = [p for p in after.points if later and after.colour[p] != later[0].colour[p] == EMPTY]
    if len(lost) >= _UNDER and moves[2:] and moves[2] in lost:
        caught = (c for c in later[0].beside(moves[2], 3 - own.colour) if len(c.liberties) <= 2)
        if any(len(chain.stones) > 1 for chain in caught):
            yield Tesuji("under the stones", moves[2], stones=len(lost))
            return
    if len(own.liberties) > 1 or before.board.captures != after.board.captures:
        return
    capture, is_taken = own.liberties[0], move in lost
    if not (is_taken or not later) or not after.is_legal(capture):
        return
    taker = after.after(3 - own.colour, capture).chain(capture)
    if len(own.stones) == 1 and taker.liberties == [move] and len(taker.stones) > 1:
        if not moves[2:] or moves[2] == move:
            yield Tesuji("snapback", move, capture, len(taker.stones))
    elif is_taken and moves[3:] and moves[3] in lost and _is_forced(later[1], moves[3]):
        yield Tesuji("squeeze", move, moves[3])
    elif len(own.stones) == 1:
        yield Tesuji("throw-in", move)
    elif is_taken:
        yield Tesuji("sacrifice", move, stones=len(own.stones))


def _is_forced(position: Position, move: int) -> bool:
    """Does it connect stones of the side to play that are in atari?"""
    friends = set(position.beside(move, colour_of(position.board.to_play)))
    return len(friends) > 1 and any(len(chain.liberties) == 1 for chain in friends)


def _oiotoshi(after: Position, move: int) -> Iterator[Tesuji]:
    """An atari on stones that would still be in atari if they connected."""
    own = after.chain(move)
    for chain in after.enemies(own) if len(own.liberties) > 1 else ():
        point = chain.liberties[0]
        if len(chain.liberties) == 1 and _is_forced(after, point):
            joined = after.after(chain.colour, point) if after.is_legal(point) else None
            if not joined or (
                len(joined.chain(point).liberties) == 1
                and joined.board.captures == after.board.captures
            ):
                yield Tesuji("oiotoshi", move, point)
