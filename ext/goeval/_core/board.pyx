"""The rules of Go, Benson's test, ladders, and the limits that every search obeys."""

from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.number cimport PyNumber_Index
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX
from libc.stdlib cimport abs

from numbers import Integral, Real

from goeval.errors import GoevalError, IllegalMoveError

include "board/zobrist.pxi"
include "board/regions.pxi"
include "board/benson.pxi"
include "board/ladder.pxi"
include "board/clock.pxi"
include "board/history.pxi"
include "board/replay.pxi"
