# Relevance zones: the points that a proof of capture rests on (Thomsen 2000; Shih et al. 2022).
#
# The proof holds in every position that agrees with this one inside the zone. Each string in a
# zone lies wholly in it and has a liberty in it, so no move outside can change anything inside.

from libc.stdint cimport uint32_t

from goeval._core.position cimport Point, Position, Undo

cdef enum:
    ZONE_ROWS = 29  # POINTS // STRIDE

cdef struct Zone:
    uint32_t rows[ZONE_ROWS]

# Adds a string and, unless it has one there already, a liberty other than `besides`.
cdef void secure(Zone* zone, const Position* pos, Point stone, Point besides) noexcept nogil
# Adds the empty point p and whatever decides what a stone there would capture or lose.
cdef void surround(Zone* zone, const Position* pos, Point p) noexcept nogil
# Undoes a move, and widens the zone that followed it into one for the position before. Returns
# False for an idle move, one that changed nothing inside; a `needed` move is never idle.
cdef bint undo_in_zone(Zone* zone, Position* pos, const Undo* record, bint needed) noexcept nogil
# The zone's first empty point beyond `after`, or NOWHERE.
cdef Point next_empty(const Zone* zone, const Position* pos, Point after) noexcept nogil


cdef inline bint within(const Zone* zone, Point p) noexcept nogil:
    return zone.rows[p >> 5] >> (p & 31) & 1


cdef inline void admit(Zone* zone, Point p) noexcept nogil:
    zone.rows[p >> 5] |= 1U << (p & 31)
