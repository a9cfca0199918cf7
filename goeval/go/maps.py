"""The entropy of every string, as arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias, overload

from goeval._core import maps as core
from goeval.go.board import Board

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Map: TypeAlias = "NDArray[np.float64]"
MaskedMap: TypeAlias = "tuple[NDArray[np.float64], NDArray[np.bool_]]"


def _maps(start: Board, steps: bytes, variant: str) -> MaskedMap:
    import numpy as np

    shape = (core.count_positions(start, steps), *start.size[::-1])
    values, exact = np.empty(shape, np.float64), np.empty(shape, np.bool_)
    core.write_maps(start, steps, variant, values, exact)
    return values, exact


@overload
def entropy_map(board: Board, variant: str = ..., *, return_exact: Literal[False] = ...) -> Map: ...
@overload
def entropy_map(board: Board, variant: str = ..., *, return_exact: Literal[True]) -> MaskedMap: ...
def entropy_map(
    board: Board, variant: str = "raw", *, return_exact: bool = False
) -> Map | MaskedMap:
    """Each stone's string's entropy as (rows, columns), top row first, with NaN on empty points.

    `return_exact=True` adds a mask that is false where the value is an estimate.
    """
    values, exact = _maps(board, b"", variant)
    return (values[0], exact[0]) if return_exact else values[0]


def line_entropy_maps(
    size: tuple[int, int], steps: bytes, variant: str = "raw", return_exact: bool = False
) -> Map | MaskedMap:
    """`entropy_map` before the first move of a record's line, and after each move."""
    values, exact = _maps(Board(*size), steps, variant)
    return (values, exact) if return_exact else values
