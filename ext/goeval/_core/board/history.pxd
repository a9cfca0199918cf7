# The board that Python holds: a position, its history and its rule options.

cdef struct Turn:
    Undo move
    Colour to_play  # before the move


cdef class CoreBoard:
    # Read and changed only under the GIL. Work that releases the GIL copies `pos` first, so
    # that threads sharing a board cannot corrupt it.
    cdef Position pos
    cdef Colour next_colour
    cdef bint allows_suicide, forbids_repeats
    cdef int prisoners[3]  # by the colour that took them
    cdef Turn* history
    cdef Py_ssize_t turns, capacity

    cdef int push(self, Colour colour, Point p) except -1
    cdef str why_illegal(self, Colour colour, Point p)


cpdef Colour colour_of(object colour) except -1
cpdef Point point_of(CoreBoard board, object point) except -1  # PASS is accepted
cpdef Point stone_of(CoreBoard board, object point) except -1  # the point must hold a stone
cpdef str vertex_of(CoreBoard board, Point p)
cdef Point checked_point(const Position* pos, Point p) except -1
