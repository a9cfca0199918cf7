# Arithmetic on sets of points, a row at a time.

cdef PointSet NO_POINTS


cdef inline PointSet both(PointSet a, PointSet b) noexcept nogil:
    cdef int i
    for i in range(SET_ROWS):
        a.rows[i] &= b.rows[i]
    return a


cdef inline PointSet either(PointSet a, PointSet b) noexcept nogil:
    cdef int i
    for i in range(SET_ROWS):
        a.rows[i] |= b.rows[i]
    return a


cdef inline PointSet minus(PointSet a, PointSet b) noexcept nogil:
    cdef int i
    for i in range(SET_ROWS):
        a.rows[i] &= ~b.rows[i]
    return a


cdef inline PointSet dilate(PointSet a) noexcept nogil:
    """The points and their neighbours, some of which may be off the board."""
    cdef PointSet wider = NO_POINTS
    cdef int i
    for i in range(1, SET_ROWS - 1):
        wider.rows[i] = a.rows[i] | a.rows[i] << 1 | a.rows[i] >> 1 | a.rows[i - 1] | a.rows[i + 1]
    return wider


cdef inline bint overlap(PointSet a, PointSet b) noexcept nogil:
    cdef uint32_t bits = 0
    cdef int i
    for i in range(SET_ROWS):
        bits |= a.rows[i] & b.rows[i]
    return bits != 0


cdef inline bint covers(PointSet whole, PointSet part) noexcept nogil:
    return not overlap(minus(part, whole), part)


cdef inline int size_of(PointSet a) noexcept nogil:
    cdef int i, count = 0
    for i in range(SET_ROWS):
        count += popcount(a.rows[i])
    return count


cdef inline Point take(PointSet* a) noexcept nogil:
    """Removes the first point and returns it, or NOWHERE if there is none."""
    cdef uint32_t row
    cdef int i
    for i in range(SET_ROWS):
        if row := a.rows[i]:
            a.rows[i] &= row - 1
            return i * STRIDE + popcount((row - 1) & ~row)
    return NOWHERE


cdef inline Point first_of(PointSet a) noexcept nogil:
    return take(&a)


cdef inline void mark(PointSet* a, Point p, bint is_member) noexcept nogil:
    a.rows[p >> 5] = a.rows[p >> 5] & ~(1U << (p & 31)) | <uint32_t>is_member << (p & 31)


cdef inline PointSet just(Point p) noexcept nogil:
    cdef PointSet a = NO_POINTS
    put(&a, p)
    return a


cdef PointSet flood(PointSet start, PointSet within) noexcept nogil:
    cdef PointSet reached = NO_POINTS, wider = both(start, within)
    while not covers(reached, wider):
        reached, wider = wider, both(dilate(wider), within)
    return reached


cdef PointSet string_of(const Position* pos, Point stone) noexcept nogil:
    """Also for one that the last move captured, which keeps its ring of stones. Or NOWHERE."""
    cdef PointSet stones = NO_POINTS
    while stone != NOWHERE and not has(&stones, stone):
        put(&stones, stone)
        stone = pos.next[stone]
    return stones
