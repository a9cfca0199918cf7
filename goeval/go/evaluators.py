"""Turns what a user gives as an evaluator (a name, a callable or a C function) into the core's."""

import sys
from collections.abc import Callable
from typing import TypeAlias

from goeval._core import entropy as core
from goeval.errors import GoevalError
from goeval.go.board import Board
from goeval.plugins import load_plugin

EvaluatorLike: TypeAlias = str | Callable[[Board, str], float]

_C_ARGUMENTS = 7


def resolve_evaluator(evaluator: EvaluatorLike) -> core.Evaluator:
    """A new core evaluator, good for one search at a time. Built-in names come before plugins'."""
    if isinstance(evaluator, str):
        if evaluator in core.BUILT_IN:
            return core.Evaluator(evaluator)
        evaluator = load_plugin("evaluator", evaluator, core.BUILT_IN)
    if not callable(evaluator):
        raise GoevalError(
            f"{evaluator!r:.40} is not an evaluator: give a name, a callable or a ctypes function"
        )
    ctypes = sys.modules.get("ctypes")  # whoever has a C function has imported it
    if ctypes is None or not isinstance(evaluator, ctypes._CFuncPtr):
        return core.Evaluator(evaluator, Board)
    # A function straight from a library declares nothing, and has to be taken on trust.
    if evaluator.argtypes is not None and (
        len(evaluator.argtypes) != _C_ARGUMENTS or evaluator.restype is not ctypes.c_double
    ):
        raise GoevalError(
            "a C evaluator is double f(const uint8_t *points, int stride, int rows, int columns, "
            "int row, int column, int to_play)"
        )
    if not (address := ctypes.cast(evaluator, ctypes.c_void_p).value):
        raise GoevalError("the evaluator is a null pointer")
    return core.Evaluator(evaluator, address=address)
