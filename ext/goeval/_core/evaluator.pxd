# Leaf evaluators: how safe a string is, as a number that its defender wants to raise.
#
# goeval.go.evaluators.resolve_evaluator makes an Evaluator from whatever a user passes. Make one
# for each search, and keep it alive while its `leaf` is in use.

from goeval._core.position cimport Colour, Point, Position

# The score is finite, with two exceptions. NaN means that a plugin failed: stop, and call `fail`.
# INFINITY means pass-alive, and comes only from a leaf with `sees_life`.
ctypedef double (*Score)(
    const Position* pos, Point target, Colour to_play, void* context) noexcept nogil

cdef struct Leaf:
    Score score
    void* context
    bint sees_life  # every pass-alive string scores INFINITY, so Benson's test can be skipped
    bint slow       # one call may take long enough to be worth a look at the clock


cdef class Evaluator:
    cdef Leaf leaf
    cdef object function, board_type, error

    cdef int fail(self) except -1  # raises what went wrong


cdef inline double evaluate(
        const Leaf* leaf, const Position* pos, Point target, Colour to_play) noexcept nogil:
    return leaf.score(pos, target, to_play, leaf.context)
