# A region is a connected set of points without defending stones. A set of moves closes a region
# when it takes all of its empty points. The regions that a string's own liberties close are its
# eyes, true or false (Benson's "vital" regions).

cdef enum:
    MAX_PARTS = 320     # neither strings of one colour nor regions can be more than half the board
    MAX_CONTACTS = 1200  # pairs of neighbouring points

cdef struct Regions:
    # Region r has the empty points points[first_point[r]:first_point[r + 1]], and likewise
    # for `borders`, the heads of the defending strings beside it.
    int count
    uint16_t first_point[MAX_PARTS]
    uint16_t first_border[MAX_PARTS]
    uint16_t points[MAX_AREA]
    uint16_t borders[MAX_CONTACTS]

cdef int find_closed(
    const Position* pos, Colour defender, const PointList* fill, Regions* closed) noexcept nogil


cdef inline uint64_t wall_bit(Point head) noexcept nogil:
    """For small sets of strings where a false member does no harm. Near heads never collide."""
    return 1ULL << ((head >> 5 & 7) << 3 | head & 7)


cdef inline int region_size(const Regions* regions, int r) noexcept nogil:
    return regions.first_point[r + 1] - regions.first_point[r]


cdef inline int border_count(const Regions* regions, int r) noexcept nogil:
    return regions.first_border[r + 1] - regions.first_border[r]
