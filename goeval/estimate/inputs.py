"""Turns boards into the network's inputs. Training and play both come through here."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from goeval._core import board as core
from goeval._core.board import CoreBoard, recent_moves
from goeval._core.entropy import INPUT_ONE, INPUT_PLANES, write_inputs

_T = TypeVar("_T", bound=np.generic)

KO = INPUT_PLANES.index("ko")
LAST_MOVES = slice(KO + 1, len(INPUT_PLANES))


def index_of(board: CoreBoard, vertex: str) -> int:
    """In reading order, with the pass last."""
    columns, rows = board.size
    if vertex == "PASS":
        return columns * rows
    row, column = core.indices_of(board, core.point_of(board, vertex))
    return row * columns + column


def vertex_at(board: CoreBoard, index: int) -> str:
    return move_names(board.size)[index]


@cache
def move_names(size: tuple[int, int]) -> tuple[str, ...]:
    """In reading order, with the pass last."""
    board, (columns, rows) = CoreBoard(*size), size
    points = (core.point_of(board, divmod(index, columns)) for index in range(columns * rows))
    return (*(core.vertex_of(board, point) for point in points), "PASS")


def encode(boards: Sequence[CoreBoard]) -> tuple[NDArray[np.uint8], NDArray[np.int16]]:
    """The planes and the pools of boards of one size, each as (boards, rows, columns, depth)."""
    columns, rows = boards[0].size
    planes = np.empty((len(boards), rows, columns, len(INPUT_PLANES)), np.uint8)
    pools = np.empty((len(boards), rows, columns, 2), np.int16)
    for board, its_planes, its_pools in zip(boards, planes, pools, strict=True):
        write_inputs(board, its_planes, its_pools)
        points = its_planes.reshape(rows * columns, -1)
        if board.ko and not board.is_legal(board.to_play, board.ko):
            points[index_of(board, board.ko), KO] = INPUT_ONE
        last = reversed(recent_moves(board, LAST_MOVES.stop - LAST_MOVES.start))
        for plane, (_, vertex) in enumerate(last, LAST_MOVES.start):
            points[index_of(board, vertex), plane] = INPUT_ONE
    return planes, pools


def turn(grid: NDArray[_T], symmetry: int) -> NDArray[_T]:
    """One of the eight symmetries of (boards, rows, columns, ...)."""
    grid = grid[:, :: -1 if symmetry & 1 else 1, :: -1 if symmetry & 2 else 1]
    return grid.swapaxes(1, 2) if symmetry & 4 else grid
