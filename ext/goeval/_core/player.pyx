"""The whole board: whose each point is likely to be, and which move to play."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.math cimport INFINITY
from libc.stdlib cimport abs

from goeval._core.board cimport *
from goeval._core.entropy cimport Allowance, entropy_of, full_allowance, measure_raw

include "player/ownership.pxi"
include "player/moves.pxi"
