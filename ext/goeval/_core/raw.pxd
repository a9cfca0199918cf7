# Raw entropy of capturing: the defender never moves. Work per string is bounded.

from libc.stdint cimport uint64_t

from goeval._core.allowance cimport Allowance
from goeval._core.fill cimport Fill
from goeval._core.plans cimport Measure, Plans
from goeval._core.position cimport Point, Position

# n ln n - ln c for the string at `stone`; INFINITY exactly when it is pass-alive.
cdef double raw_entropy(const Position* pos, Point stone) noexcept nogil
cdef Measure measure_raw(const Position* pos, Point stone, Allowance* allowance) noexcept nogil
# The same, adding to `walls` the `wall_bit` of each other string that the result depends on.
cdef Measure trace_raw(
    const Position* pos, Point stone, Allowance* allowance, uint64_t* walls) noexcept nogil
# The same without short cuts, leaving in `plans` the sets of moves that capture.
cdef Measure plan_raw(const Position* pos, Point stone, Plans* plans) noexcept nogil
# Whether some order of these moves captures, given that no fewer moves would.
cdef bint captures_raw(const Position* pos, Point stone, const Fill* fill) noexcept nogil
# The number of legal orders of one of those sets, as a Python integer.
cdef object count_raw(const Position* pos, Point stone, const Fill* fill)
