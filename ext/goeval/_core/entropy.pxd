# The static variants of entropy behind one switch.

from goeval._core.allowance cimport Allowance
from goeval._core.plans cimport Measure
from goeval._core.position cimport Point, Position

cdef enum Variant:
    RAW
    NO_SELF_ATARI

cdef int variant_of(object name) except -1
cdef Measure measure(
    const Position* pos, Point stone, int variant, Allowance* allowance) noexcept nogil
