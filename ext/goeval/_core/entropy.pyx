# cython: binding=False
"""The entropy of capturing: its variants, maps of it, and the search that uses it at the leaves."""

cimport cython
from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.limits cimport INT_MAX
from libc.math cimport INFINITY, NAN, exp, isnan, log, log1p
from libc.stdint cimport INT64_MAX, uintptr_t
from libc.stdlib cimport calloc, free

from goeval._core.board cimport *

from math import factorial
from numbers import Integral

from goeval.errors import GoevalError

include "entropy/budget.pxi"
include "entropy/plans.pxi"
include "entropy/raw.pxi"
include "entropy/sacrifice.pxi"
include "entropy/clusters.pxi"
include "entropy/repairs.pxi"
include "entropy/no_self_atari.pxi"
include "entropy/variants.pxi"
include "entropy/arrays.pxi"
include "entropy/maps.pxi"
include "entropy/inputs.pxi"
include "entropy/views.pxi"
include "entropy/evaluator.pxi"
include "entropy/candidates.pxi"
include "entropy/table.pxi"
include "entropy/alphabeta.pxi"
include "entropy/search.pxi"
