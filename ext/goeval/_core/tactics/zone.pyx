"""How a relevance zone grows on the way back from a capture."""

from goeval._core.position cimport (
    EMPTY, NOWHERE, PASS, POINTS, liberties_of, neighbour, other, undo,
)


cdef void secure(Zone* zone, const Position* pos, Point stone, Point besides) noexcept nogil:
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


cdef bint meets(const Zone* zone, const Position* pos, Point stone) noexcept nogil:
    cdef Point p = stone
    while not within(zone, p):
        p = pos.next[p]
        if p == stone:
            return False
    return True


cdef bint undo_in_zone(Zone* zone, Position* pos, const Undo* record, bint needed) noexcept nogil:
    cdef Point p = record.point
    cdef int i
    if needed and p != PASS:
        secure(zone, pos, p, NOWHERE)
    undo(pos, record)
    for i in range(record.captures):
        if meets(zone, pos, record.captured[i]):
            surround(zone, pos, p)  # which also settles whether the capture starts a ko
            return True
    return within(zone, p)


cdef Point next_empty(const Zone* zone, const Position* pos, Point after) noexcept nogil:
    cdef Point p = after + 1
    while p < POINTS:
        if zone.rows[p >> 5] >> (p & 31) == 0:
            p = (p | 31) + 1
        elif within(zone, p) and pos.colour[p] == EMPTY:
            return p
        else:
            p += 1
    return NOWHERE
