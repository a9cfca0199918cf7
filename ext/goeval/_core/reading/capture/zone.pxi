# Relevance zones: the points that a proof of capture rests on (Thomsen 2000; Shih et al. 2022).
#
# The proof holds in every position that agrees with this one inside the zone. Each string in a
# zone lies wholly in it and has a liberty in it, so no move outside can change anything inside.

cdef enum:
    ZONE_ROWS = 29  # POINTS // STRIDE

cdef struct Zone:
    uint32_t rows[ZONE_ROWS]


cdef inline bint within(const Zone* zone, Point p) noexcept nogil:
    return zone.rows[p >> 5] >> (p & 31) & 1


cdef inline void admit(Zone* zone, Point p) noexcept nogil:
    zone.rows[p >> 5] |= 1U << (p & 31)


cdef void secure(Zone* zone, const Position* pos, Point stone, Point besides) noexcept nogil:
    """Adds a string and, unless it has one there already, a liberty other than `besides`."""
    cdef Point p = stone, q, spare = NOWHERE
    cdef bint breathes = False
    cdef int i
    while True:
        admit(zone, p)
        for i in range(4):
            q = neighbour(p, i)
            if pos.colour[q] == EMPTY and q != besides:
                breathes |= within(zone, q)
                spare = max(spare, q)
        p = pos.next[p]
        if p == stone:
            break
    if not breathes and spare != NOWHERE:
        admit(zone, spare)


cdef void enclose(Zone* zone, const Position* pos, Point stone) noexcept nogil:
    """Adds a string and everything beside it, so that it cannot have more liberties."""
    cdef Point p = stone, q
    cdef int i
    while True:
        admit(zone, p)
        for i in range(4):
            q = neighbour(p, i)
            if pos.colour[q] == EMPTY:
                admit(zone, q)
            elif pos.colour[q] == other(pos.colour[stone]):
                secure(zone, pos, q, NOWHERE)
        p = pos.next[p]
        if p == stone:
            return


cdef void surround(Zone* zone, const Position* pos, Point p) noexcept nogil:
    """Adds the empty point p and whatever decides what a stone there would capture or lose."""
    cdef Point q
    cdef int i
    admit(zone, p)
    for i in range(4):
        q = neighbour(p, i)
        if pos.colour[q] == EMPTY:
            admit(zone, q)
        elif pos.head[q] == NOWHERE:
            pass
        elif liberties_of(pos, q) == 1:
            enclose(zone, pos, q)
        else:
            secure(zone, pos, q, p)


cdef bint meets_zone(const Zone* zone, const Position* pos, Point stone) noexcept nogil:
    cdef Point p = stone
    while not within(zone, p):
        p = pos.next[p]
        if p == stone:
            return False
    return True


cdef bint undo_in_zone(Zone* zone, Position* pos, const Undo* record, bint needed) noexcept nogil:
    """Undoes a move, and widens the zone that followed it into one for the position before. Returns
    False for an idle move, one that changed nothing inside; a `needed` move is never idle."""
    cdef Point p = record.point
    cdef int i
    if needed and p != PASS:
        secure(zone, pos, p, NOWHERE)
    undo(pos, record)
    for i in range(record.captures):
        if meets_zone(zone, pos, record.captured[i]):
            surround(zone, pos, p)  # which also settles whether the capture starts a ko
            return True
    return within(zone, p)


cdef Point next_empty(const Zone* zone, const Position* pos, Point after) noexcept nogil:
    """The zone's first empty point beyond `after`, or NOWHERE."""
    cdef Point p = after + 1
    while p < POINTS:
        if zone.rows[p >> 5] >> (p & 31) == 0:
            p = (p | 31) + 1
        elif within(zone, p) and pos.colour[p] == EMPTY:
            return p
        else:
            p += 1
    return NOWHERE
