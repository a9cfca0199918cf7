# The rules of Go on a plain C struct. Start reading the core here.
#
# A point indexes a padded array, so that the neighbours of p are p ± 1 and p ± STRIDE, and
# anything up to two steps from a point of the board can be read without a bounds test.

ctypedef int Point
ctypedef int Colour

cdef enum:
    MIN_SIZE = 2
    MAX_SIZE = 25
    MAX_AREA = 625
    MARGIN = 2
    STRIDE = 32
    POINTS = 928  # (MAX_SIZE + 2 * MARGIN) * STRIDE

cdef enum:
    # Both lie in the margin.
    NOWHERE = 0
    PASS = 1

cdef enum:
    EMPTY = 0
    BLACK = 1
    WHITE = 2
    EDGE = 3

cdef enum Legality:
    LEGAL
    OCCUPIED
    KO
    SUICIDE

cdef struct Position:
    int columns, rows
    Point ko                   # the point that `ko_colour` may not retake now, or NOWHERE
    Colour ko_colour
    uint64_t hash              # of the stones alone
    uint8_t colour[POINTS]
    uint16_t head[POINTS]      # one stone names each string; NOWHERE where there is no stone
    uint16_t next[POINTS]      # the stones of a string form a ring
    int16_t liberties[POINTS]  # by head
    int16_t stones[POINTS]     # by head

cdef struct Undo:
    # What `play` did. The caller keeps it, so that playing never allocates.
    uint64_t hash
    uint16_t point, ko
    uint8_t colour, ko_colour
    uint8_t merges, captures   # how many entries of `merged` and `captured` are used
    uint16_t merged[4]         # heads of the strings joined; the first absorbed the rest
    uint16_t captured[4]       # heads of the strings removed; the mover's own in a suicide
    int16_t prisoners          # stones removed; negative in a suicide
    int16_t liberties          # of merged[0], before
    # A string captured earlier still has its ring here, and needs it when that is undone.
    uint16_t buried_next
    int16_t buried_stones, buried_liberties

cdef uint64_t ZOBRIST[4][POINTS]  # by colour; the EMPTY and EDGE rows are spare keys


cdef inline Colour other(Colour colour) noexcept nogil:
    return 3 - colour


cdef inline Point point_at(int row, int column) noexcept nogil:
    return (row + MARGIN) * STRIDE + column + MARGIN


cdef inline int row_of(Point p) noexcept nogil:
    return <int>(<unsigned>p // STRIDE) - MARGIN


cdef inline int column_of(Point p) noexcept nogil:
    return <int>(<unsigned>p % STRIDE) - MARGIN


cdef inline Point first_point() noexcept nogil:
    return point_at(0, 0)


cdef inline Point end_point(const Position* pos) noexcept nogil:
    """range(first_point(), end_point(pos)) covers the board, and the margins between rows."""
    return point_at(pos.rows - 1, pos.columns)


cdef inline Point neighbour(Point p, int i) noexcept nogil:
    """Up, left, right, down."""
    return p + (-STRIDE if i == 0 else -1 if i == 1 else 1 if i == 2 else STRIDE)


cdef inline Point diagonal(Point p, int i) noexcept nogil:
    return p + (-STRIDE if i < 2 else STRIDE) + (1 if i & 1 else -1)


cdef inline int liberties_of(const Position* pos, Point stone) noexcept nogil:
    return pos.liberties[pos.head[stone]]


cdef inline int stones_of(const Position* pos, Point stone) noexcept nogil:
    return pos.stones[pos.head[stone]]


cdef inline bint touches(const Position* pos, Point p, Point head) noexcept nogil:
    return ((pos.head[p - STRIDE] == head) | (pos.head[p - 1] == head)
            | (pos.head[p + 1] == head) | (pos.head[p + STRIDE] == head))


cdef inline bint would_adjoin(const Position* pos, Colour colour, Point p,
                              Point move) noexcept nogil:
    """Would p be next to the string that this move makes?"""
    cdef int i
    cdef Point q
    for i in range(4):
        q = neighbour(p, i)
        if q == move or (pos.colour[q] == colour and touches(pos, move, pos.head[q])):
            return True
    return False


cdef inline int count_beside(const Position* pos, Point p, Colour colour) noexcept nogil:
    return (<int>(pos.colour[p - STRIDE] == colour) + <int>(pos.colour[p - 1] == colour)
            + <int>(pos.colour[p + 1] == colour) + <int>(pos.colour[p + STRIDE] == colour))


cdef inline bint first_contact(const Position* pos, Point p, int i) noexcept nogil:
    """Is the stone at neighbour(p, i) the first of its string among p's neighbours?"""
    cdef Point head = pos.head[neighbour(p, i)]
    return not ((i > 0 and pos.head[p - STRIDE] == head) or (i > 1 and pos.head[p - 1] == head)
                or (i > 2 and pos.head[p + 1] == head))


cdef inline bint would_capture(const Position* pos, Colour colour, Point p) noexcept nogil:
    cdef int i
    for i in range(4):
        if pos.colour[neighbour(p, i)] == other(colour) and liberties_of(pos, neighbour(p, i)) == 1:
            return True
    return False


cdef inline bint is_suicide(const Position* pos, Colour colour, Point p) noexcept nogil:
    cdef int i
    cdef Point q
    for i in range(4):
        q = neighbour(p, i)
        if pos.colour[q] == EMPTY:
            return False
        if pos.colour[q] != EDGE and (pos.colour[q] == colour) != (liberties_of(pos, q) == 1):
            return False
    return True


cdef inline Legality legality(const Position* pos, Colour colour, Point p) noexcept nogil:
    """Under simple ko, without suicide."""
    if p == PASS:
        return LEGAL
    if pos.colour[p] != EMPTY:
        return OCCUPIED
    if p == pos.ko and colour == pos.ko_colour:
        return KO
    return SUICIDE if is_suicide(pos, colour, p) else LEGAL
