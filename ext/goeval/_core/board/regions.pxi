# Finds the regions that a set of moves would fill completely.


cdef inline bint leaks(const Position* pos, const PointList* fill, Point p) noexcept nogil:
    """Is a point that stays empty beside p? That settles most liberties, with no branch."""
    cdef int i
    cdef bint found = False
    for i in range(4):
        found |= (pos.colour[neighbour(p, i)] == EMPTY) & (not has(&fill.members, neighbour(p, i)))
    return found


cdef inline int flood(const Position* pos, Colour attacker, const PointList* fill, PointSet* seen,
                      uint16_t* queue) noexcept nogil:
    """Lists the region of queue[0] and returns its size, or 0 once it is known to stay open."""
    cdef PointSet earlier = seen[0]
    cdef int i, done = 0, count = 1
    cdef Point q
    put(seen, queue[0])
    while done < count:
        for i in range(4):
            q = neighbour(queue[done], i)
            if pos.colour[q] != EMPTY and pos.colour[q] != attacker:
                continue
            if not has(seen, q):
                if (not has(&fill.members, q) if pos.colour[q] == EMPTY
                        else liberties_of(pos, q) > fill.count):
                    return 0
                put(seen, q)
                queue[count] = q
                count += 1
            elif has(&earlier, q):
                return 0  # an earlier flood stopped short of here, so it had found a way out
        done += 1
    return count


cdef inline void record_region(const Position* pos, Colour defender, const uint16_t* region,
                               int size, Regions* closed) noexcept nogil:
    cdef int i, j, points = closed.first_point[closed.count]
    cdef int borders = closed.first_border[closed.count]
    cdef PointSet listed
    cdef Point q
    clear_set(&listed)
    for j in range(size):
        if pos.colour[region[j]] == EMPTY:
            closed.points[points] = region[j]
            points += 1
        for i in range(4):
            q = neighbour(region[j], i)
            if pos.colour[q] == defender and not has(&listed, pos.head[q]):
                put(&listed, pos.head[q])
                closed.borders[borders] = pos.head[q]
                borders += 1
    closed.count += 1
    closed.first_point[closed.count] = points
    closed.first_border[closed.count] = borders


cdef int find_closed(const Position* pos, Colour defender, const PointList* fill,
                     Regions* closed) noexcept nogil:
    cdef uint16_t region[MAX_AREA]
    cdef uint16_t suspects[MAX_AREA + 1]
    cdef PointSet seen
    cdef int i, size, count = 0
    cdef bint is_open
    cdef Point p
    closed.count = closed.first_point[0] = closed.first_border[0] = 0
    clear_set(&seen)
    for i in range(fill.count):
        p = suspects[count] = fill.points[i]
        is_open = leaks(pos, fill, p)
        seen.rows[p >> 5] |= <unsigned>is_open << (p & 31)
        count += not is_open
    for i in range(count):
        if not has(&seen, suspects[i]):
            region[0] = suspects[i]
            size = flood(pos, other(defender), fill, &seen, region)
            if size:
                record_region(pos, defender, region, size, closed)
    return closed.count
