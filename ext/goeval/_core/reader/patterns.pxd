# Hunches: how promising a move looks, and who looks like winning. Each is a sum of weights for
# local shapes and liberty counts, in bits. Hunches order and limit the search; a result that is
# called proved owes them nothing.

from libc.stdint cimport int8_t, uint32_t

from goeval._core.position cimport Point
from goeval._core.reader.fight cimport Fight
from goeval._core.reader.race cimport Liberties
from goeval._core.reader.shapes cimport Shapes
from goeval._core.reader.survey cimport Survey

cdef enum:
    MOVE_TRAITS = 48
    POSITION_TRAITS = 1280
    HASH_BITS = 20
    WEIGHTS = (1 << HASH_BITS) + 64  # traits share them by hash; each has variants just after it
    STEPS_PER_BIT = 48

cdef struct Scene:
    # All that has been seen of the position.
    const Fight* fight
    const Survey* survey
    const Liberties* liberties
    const Shapes* shapes

# Each writes the indices of the weights that apply, and returns how many.
cdef int describe_move(const Scene* scene, Point p, uint32_t* traits) noexcept nogil
cdef int describe_position(const Scene* scene, uint32_t* traits) noexcept nogil


cdef inline float move_bonus(float best_score) noexcept nogil:
    """What the mover's options add to a position. `best_score` pools those of all its moves."""
    return <float>0.6 * best_score


cdef inline float weigh(const int8_t* weights, const uint32_t* traits, int count) noexcept nogil:
    cdef int i, total = 0
    for i in range(count):
        total += weights[traits[i]]
    return total * (1 / <float>STEPS_PER_BIT)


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
