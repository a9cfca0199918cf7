"""Positions with a seki. Good play seldom makes one, but random play that shuns self-atari does."""

import numpy as np

from goeval import Board
from goeval._core import board as core
from training.network.lines import Line, Material, Position, Size

_THINNINGS = 12  # positions for each seki


def seki(material: Material) -> Line:
    board = _playout(material.size, material.rng)
    if shared := _in_seki(board):
        for _ in range(_THINNINGS):
            yield Position(_thinned(board, shared, material.rng))


def _playout(size: Size, rng: np.random.Generator) -> Board:
    """Until no move is left but in an eye, or a self-atari of more than a stone.

    So some of its sekis are really dead shapes, which is the difference to learn.
    """
    board, passes = Board(*size), 0
    points = [(row, column) for row in range(size[1]) for column in range(size[0])]
    while passes < 2 and len(board.moves) < 3 * len(points):
        empty = np.flatnonzero(np.frombuffer(core.cells(board), np.uint8) == 0)
        passes += 1
        if any(_try(board, points[i]) for i in rng.permutation(empty).tolist()):
            passes = 0
        else:
            board.play(board.to_play, "PASS")
    return board


def _try(board: Board, point: tuple[int, int]) -> bool:
    colour, (row, column), (columns, rows) = board.to_play, point, board.size
    near = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
    sides = [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < columns]
    if not board.is_legal(colour, point):
        return False
    if all(board[p] == colour for p in sides) and all(_shape(board, p)[1] > 1 for p in sides):
        return False
    board.play(colour, point)
    stones, liberties = _shape(board, point)
    if liberties > 1 or stones == 1:
        return True
    board.undo()
    return False


def _shape(board: Board, point: tuple[int, int]) -> tuple[int, int]:
    stones, liberties, _ = core.string_at(board, core.point_of(board, point))
    return len(stones), len(liberties)


def _in_seki(board: Board) -> set[str]:
    """The stones of strings that still share a liberty with the opponent."""
    strings = board.strings()
    black, white = ({p for s in strings if s.colour == c for p in s.liberties} for c in "bw")
    return {stone for s in strings if black & white & set(s.liberties) for stone in s.stones}


def _thinned(board: Board, seki: set[str], rng: np.random.Generator) -> Board:
    """With the filled territories emptied again, and perhaps a stone of the seki gone too."""
    stones = board.to_array()
    padded = np.pad(stones, 1, "edge")
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3))
    is_inner = (windows * stones[:, :, None, None] >= 0).all((2, 3))
    is_gone = rng.random(stones.shape) < np.where(
        is_inner, rng.uniform(0.7, 1), rng.uniform(0, 0.1)
    )
    kept = [core.indices_of(board, core.point_of(board, stone)) for stone in sorted(seki)]
    for point in kept:
        is_gone[point] = rng.random() < 0.5 / len(kept)
    thinned = Board.from_array(np.where(is_gone, 0, stones))
    thinned.to_play = str(rng.choice(["b", "w"]))
    return thinned
