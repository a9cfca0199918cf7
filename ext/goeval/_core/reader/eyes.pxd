# Reads one eye of one string by itself: how many liberties is it worth?

from libc.stdint cimport int8_t, uint64_t

from goeval._core.position cimport Colour, Point, Position

cdef enum:
    MAX_EYE = 7
    ALIVE = 100       # worth more than any number of liberties: two eyes, or seki inside
    KILLABLE = 60     # no eye that can be killed is worth more
    UNCLEAR = -1      # it hangs on a ko, or is too long to read
    CACHE_SIZE = 16384

cdef struct Eye:
    Point owner       # a stone of the string around it
    int size
    Point points[MAX_EYE]

cdef struct EyeBounds:
    uint64_t key
    int8_t least, most
    int8_t reading    # 1 while it is on the line being read; 2 once that line has come back to it
    int assumption    # if not 0, `least` leans on a repetition, and holds while this is current

cdef struct EyeCache:
    EyeBounds* slots  # CACHE_SIZE of them, zeroed
    int assumption, repetitions
    long long effort  # nodes read

# An eye's worth is the attacker's moves less the owner's up to the capture. The string must have
# at least `outside` liberties besides, which are counted in. Each says nothing if a ko decides.
cdef bint is_worth_at_most(EyeCache* cache, Position* pos, const Eye* eye, int outside,
                           Colour to_play, int limit) noexcept nogil
cdef bint is_worth_more(EyeCache* cache, Position* pos, const Eye* eye, int outside,
                        Colour to_play, int limit) noexcept nogil
# The worth itself, or ALIVE, or UNCLEAR.
cdef int read_eye(EyeCache* cache, Position* pos, const Eye* eye, int outside,
                  Colour to_play) noexcept nogil
