# Where the two sides may play in a search about one string.

from goeval._core.board cimport CoreBoard
from goeval._core.fill cimport Fill
from goeval._core.position cimport Point, Position

cdef struct Scope:
    # Settled at the root, so that within a search the candidates depend on the position alone.
    Point target
    bint is_region  # only `points` may be played; otherwise they are the eye space
    Fill points


cdef class Candidates:
    cdef Scope scope
    cdef CoreBoard board


# The empty points to consider, likeliest first. Some may be illegal; a pass is not listed.
cdef void list_candidates(const Scope* scope, const Position* pos, Fill* out) noexcept nogil
