# Sets of points: a `PointSet` has a bit for each, and a `PointList` also keeps them in order.

cdef enum:
    SET_ROWS = 29  # POINTS / STRIDE

cdef struct PointSet:
    uint32_t rows[SET_ROWS]

cdef struct PointList:
    int count
    PointSet members
    uint16_t points[MAX_AREA + 1]  # one spare, so that `add_if` needs no branch


cdef inline void clear_set(PointSet* points) noexcept nogil:
    memset(points, 0, sizeof(PointSet))


cdef inline bint has(const PointSet* points, Point p) noexcept nogil:
    return points.rows[p >> 5] >> (p & 31) & 1


cdef inline void put(PointSet* points, Point p) noexcept nogil:
    points.rows[p >> 5] |= 1U << (p & 31)


cdef inline void clear_list(PointList* fill) noexcept nogil:
    fill.count = 0
    clear_set(&fill.members)


cdef inline void add_if(PointList* fill, Point p, bint wanted) noexcept nogil:
    cdef uint32_t new = wanted & ~(fill.members.rows[p >> 5] >> (p & 31))
    fill.members.rows[p >> 5] |= new << (p & 31)
    fill.points[fill.count] = p
    fill.count += new


cdef inline void add_point(PointList* fill, Point p) noexcept nogil:
    add_if(fill, p, True)


cdef inline void shrink(PointList* fill, int count) noexcept nogil:
    """Takes back all but the first `count` points added."""
    cdef Point p
    while fill.count > count:
        fill.count -= 1
        p = fill.points[fill.count]
        fill.members.rows[p >> 5] ^= 1U << (p & 31)


cdef inline void add_liberties(PointList* fill, const Position* pos, Point stone) noexcept nogil:
    cdef Point p = stone
    cdef int i, most = fill.count + liberties_of(pos, stone)
    while True:
        for i in range(4):
            add_if(fill, neighbour(p, i), pos.colour[neighbour(p, i)] == EMPTY)
        p = pos.next[p]
        if p == stone or fill.count == most:
            return


cdef inline void start_with_liberties(PointList* fill, const Position* pos,
                                      Point stone) noexcept nogil:
    clear_list(fill)
    add_liberties(fill, pos, stone)
