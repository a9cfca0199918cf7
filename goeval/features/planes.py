"""Feature planes for many positions at once."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any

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

_BATCH = 16  # positions; fewer do not repay the calls of NumPy
_AHEAD = 100  # batches for each thread, since one position can take as long as fifty others
_PROOF_NODES = 5_000  # for the ownership of one position
_USUAL = ("black", "white", "liberties", *core.MAPS[:2], "pass-alive", "estimated")
_PLANES = (*_USUAL, "ladder", "ownership")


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
    import numpy as np

    if isinstance(planes, str):
        raise GoevalError(f"planes is a list of names: pass [{planes!r:.40}]")
    expect(planes, Iterable | None, "planes is a list of names")
    if threads is not None and not (isinstance(threads, Integral) and threads >= 1):
        raise GoevalError(f"threads must be a whole number above 0, not {threads!r:.40}")
    names = _USUAL if planes is None else tuple(planes)
    for number, name in enumerate(names):
        if name not in _PLANES or name in names[:number]:
            raise GoevalError(
                f"{name!r:.40} is repeated or is not one of the planes {', '.join(_PLANES)}"
            )
    has_boards = isinstance(boards, Sequence) and any(isinstance(each, Board) for each in boards)
    cells = _cells_of_boards(boards) if has_boards else _cells_of_array(boards)
    positions, rows, columns = cells.shape
    empty, stop = Board(columns, rows), StopFlag()
    out = np.empty((positions, len(names), rows, columns), np.float32)
    most = min(threads or os.cpu_count() or 1, positions // _BATCH, MOST_THREADS)

    def write(first: int) -> None:
        own, part = cells[first : first + _BATCH], out[first : first + _BATCH]
        found = {"black": own == 1, "white": own == 2, "estimated": np.zeros(own.shape, bool)}
        # Any map will refuse a string without liberties.
        for name in [name for name in names if name in core.MAPS] or ["colour"]:
            values, exact = core.stack_maps(
                empty, own.tobytes(), core.MAPS.index(name), first, stop
            )
            found[name] = np.where(own, values, 0)
            found["estimated"] |= ~exact
        if "ownership" in names:
            found["ownership"] = np.array([_ownership(empty, one.tobytes()) for one in own])
        for plane, name in enumerate(names):
            part[:, plane] = found[name]

    list(in_threads(write, range(0, positions, _BATCH), max(most, 1), stop, ahead=_AHEAD))
    return out


def line_feature_planes(
    size: tuple[int, int], steps: bytes, planes: Sequence[str] | None, threads: int | None
) -> NDArray[np.float32]:
    """`feature_planes` before the first move of a record's line, and after each move."""
    colours, _ = core.line_maps(Board(*size), steps, core.MAPS.index("colour"))
    return feature_planes((colours == 1) * 1 - (colours == 2), planes=planes, threads=threads)


def _cells_of_boards(boards: Any) -> NDArray[np.uint8]:
    import numpy as np

    for index, board in enumerate(boards):
        if not isinstance(board, Board):
            raise GoevalError(f"board {index}: {board!r:.40} is not a Board like the others")
        if board.size != (size := boards[0].size):
            raise GoevalError(f"board {index}: its size is {board.size}, and board 0's is {size}")
    return np.frombuffer(b"".join(map(cells_of, boards)), np.uint8).reshape(-1, *size[::-1])


def _cells_of_array(boards: object) -> NDArray[np.uint8]:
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
    black, white = stack == 1, stack == -1
    if not (valid := black | white | (stack == 0)).all():
        index, row, column = np.unravel_index(valid.argmin(), stack.shape)
        raise GoevalError(
            f"board {index}: it has {stack[index, row, column]} at ({row}, {column}); "
            "use 1 for black, -1 for white and 0 for empty"
        )
    return np.asarray(black + np.uint8(2) * white)


def _ownership(empty: Board, cells: bytes) -> NDArray[np.floating]:
    """The mean over either side's moving first, since the stones do not say whose turn it is."""
    from goeval.status.groups import corrected_ownership  # it loads NumPy

    board = empty.copy()
    set_cells(board, cells)
    judge = Judge(board)
    judge.prove(Budget(nodes=_PROOF_NODES))
    statuses = judge.statuses()
    return (corrected_ownership(judge, statuses, 1) + corrected_ownership(judge, statuses, 2)) / 2
