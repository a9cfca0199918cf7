# The local shapes of a position, each as a hash that turning or mirroring leaves alone.

from libc.stdint cimport uint8_t, uint32_t

from goeval._core.position cimport POINTS
from goeval._core.reader.fight cimport Fight
from goeval._core.reader.survey cimport Survey

cdef enum:
    # The shapes around a point. A fine one shows liberties, a plain one only looks.
    CORNERS = 0       # four, fine: a diagonal neighbour and the two points between
    CROSS = 4         # fine: the four neighbours
    SQUARE = 5        # plain: all eight
    SMALL_SHAPES = 6
    FINE_SQUARE = 6
    DIAMOND = 7       # plain: those and the one-point jumps
    HALVES = 8        # four, plain: two corners side by side
    SHAPES = 12

cdef struct Shapes:
    uint32_t fine[POINTS]     # a random number for what is on each point
    uint32_t plain[POINTS]
    uint8_t gain[POINTS][2]   # the liberties, up to 3, of an attacking and a defending stone there
    uint32_t around[POINTS][SHAPES]  # for the points of the room
    # By head, for the strings in and around the room.
    uint32_t breath[POINTS]   # what kinds of point its liberties are
    uint8_t weakest[POINTS]   # the liberties of its weakest enemy, up to 4

cdef void open_shapes(Shapes* shapes, const Survey* survey) noexcept nogil  # once per region
cdef void find_shapes(Shapes* shapes, const Survey* survey, const Fight* fight) noexcept nogil


cdef inline uint32_t mix(uint32_t x) noexcept nogil:
    x = (x ^ (x >> 15)) * 0x9E3779B1U
    return x ^ (x >> 13)
