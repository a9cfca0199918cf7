"""Feature planes for many positions at once."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING

from goeval._core import entropy as core
from goeval._core.board import StopFlag, cells as cells_of, set_cells
from goeval.errors import GoevalError, expect
from goeval.go.board import Board
from goeval.go.budget import Budget
from goeval.go.threads import MOST_THREADS, in_threads
from goeval.status.judge import Judge

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_POSITIONS_PER_THREAD = 8  # fewer do not repay starting one
_BATCHES = 100  # for each thread, since one position can take as long as fifty others
_PROOF_NODES = 5_000  # for the ownership of one position
_USUAL = core.PLANES[: core.PLANES.index("ladder")]


def feature_planes(
    boards: Sequence[Board] | ArrayLike,
    *,
    planes: Sequence[str] | None = None,
    threads: int | None = None,
) -> NDArray[np.float32]:
    """A float32 array (boards, planes, rows, columns), top row first and 0 on empty points.

    `boards` is a list of boards of one size, or an array (boards, rows, columns) of 1 for black,
    -1 for white and 0 for empty. `planes` chooses from, and defaults to: "black", "white",
    "liberties", "entropy", "entropy-no-self-atari", "pass-alive" and "estimated", which is 1 where
    a chosen entropy is an estimate. On request there are also "ladder", 1 on a string that a ladder
    catches if the attacker starts, and "ownership", the network's as cheap proofs correct it, from
    1 for Black to -1 for White. `threads` defaults to the number of processors.
    """
    if isinstance(boards, Sequence) and any(isinstance(board, Board) for board in boards):
        size, cells = _cells_of_boards(boards)
    else:
        size, cells = _cells_of_array(boards)
    return _compute(size, cells, planes, threads)


def line_feature_planes(
    size: tuple[int, int], steps: bytes, planes: Sequence[str] | None, threads: int | None
) -> NDArray[np.float32]:
    """`feature_planes` before the first move of a record's line, and after each move."""
    return _compute(size, core.line_cells(Board(*size), steps), planes, threads)


def _cells_of_boards(boards: Sequence[object]) -> tuple[tuple[int, int], bytearray]:
    size, cells = (0, 0), bytearray()
    for index, board in enumerate(boards):
        if not isinstance(board, Board):
            raise GoevalError(f"board {index}: {board!r:.40} is not a Board like the others")
        if index and board.size != size:
            raise GoevalError(f"board {index}: its size is {board.size}, and board 0's is {size}")
        size = board.size
        cells += cells_of(board)
    return size, cells


def _cells_of_array(boards: object) -> tuple[tuple[int, int], bytearray]:
    import numpy as np

    if isinstance(boards, Board):
        raise GoevalError("feature_planes takes several boards: pass [board]")
    try:
        stack = np.asarray(boards)
    except ValueError:
        raise GoevalError("the boards differ in shape") from None
    if stack.ndim != 3 or stack.dtype.kind not in "biuf":
        raise GoevalError(
            f"a stack of boards is a 3-D array of numbers, not {stack.dtype}{stack.shape}"
        )
    size = Board(stack.shape[2], stack.shape[1]).size
    black, white = stack == 1, stack == -1
    if not (valid := black | white | (stack == 0)).all():
        index, row, column = np.unravel_index(valid.argmin(), stack.shape)
        raise GoevalError(
            f"board {index}: it has {stack[index, row, column]} at ({row}, {column}); "
            "use 1 for black, -1 for white and 0 for empty"
        )
    return size, bytearray((black + np.uint8(2) * white).tobytes())


def _compute(
    size: tuple[int, int], cells: bytearray, planes: Sequence[str] | None, threads: int | None
) -> NDArray[np.float32]:
    import numpy as np

    if isinstance(planes, str):
        raise GoevalError(f"planes is a list of names: pass [{planes!r:.40}]")
    expect(planes, Iterable | None, "planes is a list of names")
    if threads is not None and not (isinstance(threads, Integral) and threads >= 1):
        raise GoevalError(f"threads must be a whole number above 0, not {threads!r:.40}")
    names = _USUAL if planes is None else tuple(planes)
    for number, name in enumerate(names):
        if name not in core.PLANES or name in names[:number]:
            raise GoevalError(
                f"{name!r:.40} is repeated or is not one of the planes {', '.join(core.PLANES)}"
            )
    empty, area, stop = Board(*size), size[0] * size[1], StopFlag()
    positions, indices = len(cells) // area, [core.PLANES.index(name) for name in names]
    out = np.empty((positions, len(names), *size[::-1]), np.float32)
    most = min(threads or os.cpu_count() or 1, positions // _POSITIONS_PER_THREAD, MOST_THREADS)
    batch = max(math.ceil(positions / (_BATCHES * most if most > 1 else 1)), 1)

    def write(first: int) -> None:
        own, part = bytes(cells[first * area : (first + batch) * area]), out[first : first + batch]
        core.write_planes(empty, own, indices, part, first, stop)
        for i in range(len(part) if "ownership" in names else 0):
            if not stop.is_set():
                part[i, names.index("ownership")] = _ownership(size, own[i * area : (i + 1) * area])

    list(in_threads(write, range(0, positions, batch), max(most, 1), stop, ahead=_BATCHES))
    return out


def _ownership(size: tuple[int, int], cells: bytes) -> NDArray[np.floating]:
    """The mean over either side's moving first, since the stones do not say whose turn it is."""
    board = Board(*size)
    set_cells(board, cells)
    judge = Judge(board)
    judge.prove(Budget(nodes=_PROOF_NODES))
    statuses = judge.statuses()
    return (judge.ownership(statuses, 1) + judge.ownership(statuses, 2)) / 2
