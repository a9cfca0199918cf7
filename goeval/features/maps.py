"""The entropy of every string, as arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias, overload

from goeval._core import entropy as core
from goeval._core.board import indices_of, point_of
from goeval.features.entropy import check_variant, entropies
from goeval.go.board import Board, check_board
from goeval.go.budget import Budget

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Map: TypeAlias = "NDArray[np.float64]"
MaskedMap: TypeAlias = "tuple[NDArray[np.float64], NDArray[np.bool_]]"


def _alternating_map(board: Board, budget: Budget) -> MaskedMap:
    import numpy as np

    board = board.copy()
    values, exact = np.full(board.size[::-1], np.nan), np.ones(board.size[::-1], np.bool_)
    for string, found in zip(board.strings(), entropies(board, "alternating", budget), strict=True):
        for stone in string.stones:
            at = indices_of(board, point_of(board, stone))
            values[at], exact[at] = found.value, found.exact
    return values, exact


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
    check_board(board)
    check_variant(variant)
    if variant == "alternating":
        values, exact = _alternating_map(board, Budget(time, nodes))
    else:
        values, exact = (maps[0] for maps in core.line_maps(board, b"", core.variant_of(variant)))
    return (values, exact) if return_exact else values


def line_entropy_maps(
    size: tuple[int, int], steps: bytes, variant: str = "raw", return_exact: bool = False
) -> Map | MaskedMap:
    """`entropy_map` before the first move of a record's line, and after each move."""
    values, exact = core.line_maps(Board(*size), steps, core.variant_of(variant))
    return (values, exact) if return_exact else values
