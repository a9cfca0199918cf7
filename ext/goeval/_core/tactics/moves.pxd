# Each side's moves, scored by the priors.
#
# A move's odds are 2 ** (score / SCORE_UNIT): how much likelier it is to be the move that works
# than that none does.

from libc.stdint cimport int32_t
from libc.string cimport memcpy

from goeval._core.position cimport Point
from goeval._core.tactics.features cimport Scene
from goeval._core.tactics.graph cimport Option

cdef enum:
    SCORE_UNIT = 8
    MOST_SCORE = 40 * SCORE_UNIT

# Returns how many it wrote, at most MOST_MOVES. If one makes five liberties, it is put in `escape`
# and none is written.
cdef int list_moves(const Scene* scene, Option* out, Point* escape) noexcept nogil


# These two are each other's inverse, and straight between powers of two: a float's own bits, of
# which the fraction's first three count eighths.

cdef inline float odds_of(int score) noexcept nogil:
    cdef int32_t bits = (127 * SCORE_UNIT + min(max(score, -MOST_SCORE), MOST_SCORE)) << 20
    cdef float odds
    memcpy(&odds, &bits, 4)
    return odds


cdef inline int score_of(float odds) noexcept nogil:
    cdef int32_t bits
    memcpy(&bits, &odds, 4)
    return (bits >> 20) - 127 * SCORE_UNIT
