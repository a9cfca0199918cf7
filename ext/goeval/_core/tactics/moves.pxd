# Each side's moves, with a first guess at the effort of the capture after each.

from goeval._core.position cimport Point
from goeval._core.tactics.features cimport Scene
from goeval._core.tactics.graph cimport Edge
from goeval._core.tactics.trace cimport Trace

cdef struct Hints:
    Point reply, killer      # moves that have worked in similar positions
    int doubt                # the more, the fewer defences are listed
    const Trace* overlooked  # defences that are always listed

# `out` has room for MOST_MOVES.
cdef int list_moves(const Scene* scene, const Hints* hints, Edge* out) noexcept nogil
