# Each side's moves, with a first guess at the effort of the capture after each.
#
# The target is on the board with fewer liberties than an escape. Suicides are left out; the ko
# rule is the caller's. `out` has room for MOST_MOVES.

from goeval._core.position cimport Point, Position
from goeval._core.tactics.graph cimport Edge

cdef enum:
    MOST_MOVES = 64

cdef int list_attacks(const Position* pos, Point target, Edge* out) noexcept nogil
cdef int list_defences(const Position* pos, Point target, Edge* out) noexcept nogil
