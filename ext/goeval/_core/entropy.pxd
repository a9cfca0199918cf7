# What the other modules use of entropy.

from goeval._core.board cimport Colour, Point, Position

# A leaf evaluator says how safe a string is, as a number that its defender wants to raise. The
# score is finite, with two exceptions. NaN means that a plugin failed: stop, and call `fail`.
# INFINITY means pass-alive, and comes only from a leaf with `sees_life`.
ctypedef double (*LeafFunction)(
    const Position* pos, Point target, Colour to_play, void* context) noexcept nogil

cdef struct Leaf:
    LeafFunction score
    void* context
    bint sees_life  # every pass-alive string scores INFINITY, so Benson's test can be skipped
    bint slow       # one call may take long enough to be worth a look at the clock


cdef class Evaluator:
    cdef Leaf leaf
    cdef object function, board_type, error

    cdef int fail(self) except -1  # raises what went wrong


cdef double raw_entropy(const Position* pos, Point stone) noexcept nogil


cdef inline double evaluate(
        const Leaf* leaf, const Position* pos, Point target, Colour to_play) noexcept nogil:
    return leaf.score(pos, target, to_play, leaf.context)
