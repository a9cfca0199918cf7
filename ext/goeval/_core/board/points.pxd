# Sets of points: a `PointSet` has a bit for each, and a `PointList` also keeps them in order.

cdef extern from *:
    """
    #ifdef __GNUC__
    #define goeval_popcount __builtin_popcountll
    #else
    static int goeval_popcount(unsigned long long bits) {
        int count = 0;
        for (; bits; bits &= bits - 1) count++;
        return count;
    }
    #endif
    """
    int popcount "goeval_popcount"(uint64_t bits) noexcept nogil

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


cdef inline void clear_list(PointList* listed) noexcept nogil:
    listed.count = 0
    clear_set(&listed.members)


cdef inline void add_if(PointList* listed, Point p, bint wanted) noexcept nogil:
    cdef uint32_t new = wanted & ~(listed.members.rows[p >> 5] >> (p & 31))
    listed.members.rows[p >> 5] |= new << (p & 31)
    listed.points[listed.count] = p
    listed.count += new


cdef inline void add_point(PointList* listed, Point p) noexcept nogil:
    add_if(listed, p, True)


cdef inline void shrink(PointList* listed, int count) noexcept nogil:
    """Takes back all but the first `count` points added."""
    cdef Point p
    while listed.count > count:
        listed.count -= 1
        p = listed.points[listed.count]
        listed.members.rows[p >> 5] ^= 1U << (p & 31)


cdef inline void add_liberties(PointList* listed, const Position* pos, Point stone) noexcept nogil:
    cdef Point p = stone
    cdef int i, most = listed.count + liberties_of(pos, stone)
    while True:
        for i in range(4):
            add_if(listed, neighbour(p, i), pos.colour[neighbour(p, i)] == EMPTY)
        p = pos.next[p]
        if p == stone or listed.count == most:
            return


cdef inline void start_with_liberties(PointList* listed, const Position* pos,
                                      Point stone) noexcept nogil:
    clear_list(listed)
    add_liberties(listed, pos, stone)
