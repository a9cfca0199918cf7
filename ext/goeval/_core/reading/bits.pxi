# Odds are kept in bits, as base-2 logarithms. These conversions are quick, good to 1%, and the same
# with every maths library, so that node counts repeat.

cdef union FloatBits:
    float value
    int bits


cdef inline float exp2(float x) noexcept nogil:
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
