"""Features as arrays: one board's map of entropy, and the planes of many at once."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, Literal, overload

from goeval._core import entropy as core
from goeval._core.board import StopFlag, cells as cells_of, set_cells
from goeval.errors import GoevalError, expect
from goeval.features.entropy import check_variant, entropies
from goeval.go.board import Board, check_board, indices
from goeval.go.budget import Budget
from goeval.go.threads import MOST_THREADS, in_threads
from goeval.status.judge import Judge

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    Map = NDArray[np.float64]
    MaskedMap = tuple[Map, NDArray[np.bool_]]

_BATCH = 16  # positions; fewer do not repay the calls of NumPy
_AHEAD = 100  # batches for each thread, since one position can take as long as fifty others
_PROOF_NODES = 5_000  # for the ownership of one position
_USUAL = ("black", "white", "liberties", *core.MAPS[:2], "pass-alive", "estimated")
_PLANES = (*_USUAL, "ladder", "ownership")


@overload
def entropy_map(
    board: Board,
    variant: str = ...,
    *,
    return_exact: Literal[False] = ...,
    time: float | None = ...,
    nodes: int | None = ...,
) -> Map: ...
@overload
def entropy_map(
    board: Board,
    variant: str = ...,
    *,
    return_exact: Literal[True],
    time: float | None = ...,
    nodes: int | None = ...,
) -> MaskedMap: ...
def entropy_map(
    board: Board,
    variant: str = "raw",
    *,
    return_exact: bool = False,
    time: float | None = None,
    nodes: int | None = None,
) -> Map | MaskedMap:
    """Each stone's string's entropy as (rows, columns), top row first, with NaN on empty points.

    `return_exact=True` adds a mask that is false where the value is an estimate. In the alternating
    variant all strings share one second, unless `time` or `nodes` is given.
    """
    import numpy as np

    check_board(board)
    check_variant(variant)
    if variant == "alternating":
        board, budget = board.copy(), Budget(time, nodes)
        values, exact = np.full(board.size[::-1], np.nan), np.ones(board.size[::-1], np.bool_)
        for string, found in zip(board.strings(), entropies(board, variant, budget), strict=True):
            for stone in string.stones:
                at = indices(board, stone)
                values[at], exact[at] = found.value, found.exact
    else:
        values, exact = (maps[0] for maps in core.line_maps(board, b"", core.variant_of(variant)))
    return (values, exact) if return_exact else values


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
    cells = _cells(boards)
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


def _cells(boards: Any) -> NDArray[np.uint8]:
    import numpy as np

    if isinstance(boards, Sequence) and any(isinstance(each, Board) for each in boards):
        for index, board in enumerate(boards):
            if not isinstance(board, Board):
                raise GoevalError(f"board {index}: {board!r:.40} is not a Board like the others")
            if board.size != (size := boards[0].size):
                raise GoevalError(
                    f"board {index}: its size is {board.size}, and board 0's is {size}"
                )
        return np.frombuffer(b"".join(map(cells_of, boards)), np.uint8).reshape(-1, *size[::-1])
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
