# Counts a fight instead of playing it, where every liberty is of a plain kind.

from libc.stdint cimport uint8_t

from goeval._core.position cimport POINTS, Colour, Position
from goeval._core.reader.eyes cimport Eye, EyeCache
from goeval._core.reader.fight cimport Fight
from goeval._core.reader.survey cimport Survey

cdef enum:  # the kind of an empty point; those of one kind but the first are interchangeable
    UNIQUE
    OUTSIDE_TARGET
    OUTSIDE_STAKE
    SHARED
    KINDS

cdef struct Liberties:
    uint8_t kind[POINTS]  # for the empty points of the room
    int count[KINDS]

cdef struct Side:
    int outside
    Eye eye       # what the string alone encloses; its size is 0 if nothing
    int rest      # all of its liberties but those in the eye
    int own_rest  # and of those, the ones that the other side of the race does not touch
    bint plain    # the rest are outside or shared, and no stone beside it can be captured

cdef void sort_liberties(Liberties* liberties, const Survey* survey,
                         const Fight* fight) noexcept nogil
# For the target (OUTSIDE_TARGET) or the stake (OUTSIDE_STAKE), which must be one string.
cdef void find_side(Side* side, const Liberties* liberties, const Survey* survey,
                    const Fight* fight, int kind) noexcept nogil
cdef int regular_worth(EyeCache* cache, Position* pos, const Side* side) noexcept nogil
# Who wins the fight, or EMPTY if counting cannot tell.
cdef Colour count_out(EyeCache* cache, const Liberties* liberties, const Survey* survey,
                      Fight* fight) noexcept nogil
