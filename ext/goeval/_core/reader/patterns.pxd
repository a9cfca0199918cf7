# Hunches: how promising a move looks, and who looks like winning. Each is a sum of weights for
# local shapes and liberty counts, in bits. Hunches order and limit the search; a result that is
# called proved owes them nothing.

from libc.stdint cimport uint16_t

from goeval._core.position cimport POINTS, Point
from goeval._core.reader.fight cimport Fight
from goeval._core.reader.race cimport Liberties
from goeval._core.reader.survey cimport Survey

cdef enum:
    MOVE_TRAITS = 24  # four for each side and its corner, and eight more
    POSITION_TRAITS = 192
    SHAPE_WEIGHTS = 10240                 # for each of attacker and defender to move
    FITTED_WEIGHTS = 2 * SHAPE_WEIGHTS    # those that ship with goeval
    WEIGHTS = FITTED_WEIGHTS + 2 * POINTS  # and one a point, learnt afresh in each fight

# Each writes the indices of the weights that apply, and returns how many.
cdef int describe_move(const Survey* survey, const Liberties* liberties, const Fight* fight,
                       Point p, uint16_t* traits) noexcept nogil
cdef int describe_position(const Survey* survey, const Liberties* liberties, const Fight* fight,
                           uint16_t* traits) noexcept nogil


cdef inline float weigh(const float* weights, const uint16_t* traits, int count) noexcept nogil:
    cdef float total = 0
    cdef int i
    for i in range(count):
        total += weights[traits[i]]
    return total


cdef union FloatBits:
    float value
    int bits


cdef inline float exp2(float x) noexcept nogil:
    """Within 1%, quickly, and the same with every maths library, so node counts repeat."""
    cdef FloatBits power
    x = min(max(x, <float>-60), <float>60) + 127
    cdef float part = x - <int>x
    power.bits = <int>x << 23
    return power.value * (1 + part * (<float>0.66 + <float>0.34 * part))


cdef inline float log2(float x) noexcept nogil:
    cdef FloatBits number
    number.value = x
    cdef float part = (number.bits & 0x7FFFFF) / <float>0x800000
    return (number.bits >> 23) - 127 + part * (<float>1.345 - <float>0.345 * part)
