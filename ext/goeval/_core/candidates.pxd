# Where the two sides may play in a search about one string.

from goeval._core.board cimport CoreBoard
from goeval._core.fill cimport Fill, has
from goeval._core.position cimport EMPTY, Point, Position, touches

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


cdef inline bint is_plain_candidate(
        const Scope* scope, const Position* pos, Point p) noexcept nogil:
    """A quick test that knows some of the candidates, and nothing else."""
    return pos.colour[p] == EMPTY and (has(&scope.points.members, p) or (
        not scope.is_region and touches(pos, p, pos.head[scope.target])))
