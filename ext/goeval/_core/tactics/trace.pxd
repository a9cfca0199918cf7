# Where one more defending stone might spoil a capture: the points that its reading touched.
#
# A rule of thumb, for skipping idle defences. Points 16 lines apart share a bit.

from libc.stdint cimport uint64_t

from goeval._core.position cimport (
    EMPTY, PASS, Colour, Point, Position, liberties_of, neighbour, other,
)

cdef struct Trace:
    uint64_t bits[4]


cdef inline void mark(Trace* trace, Point p) noexcept nogil:
    trace.bits[p >> 7 & 3] |= <uint64_t>(p != PASS) << ((p >> 1 & 48) | (p & 15))


cdef inline bint is_marked(const Trace* trace, Point p) noexcept nogil:
    return p != PASS and trace.bits[p >> 7 & 3] >> ((p >> 1 & 48) | (p & 15)) & 1


cdef inline void absorb(Trace* trace, const Trace* part) noexcept nogil:
    cdef int i
    for i in range(4):
        trace.bits[i] |= part.bits[i]


cdef inline void mark_liberties(Trace* trace, const Position* pos, Point stone) noexcept nogil:
    cdef Point p = stone
    cdef int i
    while True:
        for i in range(4):
            if pos.colour[neighbour(p, i)] == EMPTY:
                mark(trace, neighbour(p, i))
        p = pos.next[p]
        if p == stone:
            return


cdef inline void mark_fight(Trace* trace, const Position* pos, Point stone,
                            int weak) noexcept nogil:
    """The liberties of a string, and of each enemy beside it that has `weak` or fewer."""
    cdef Colour enemy = other(pos.colour[stone])
    cdef Point p = stone, q
    cdef int i
    while True:
        for i in range(4):
            q = neighbour(p, i)
            if pos.colour[q] == EMPTY:
                mark(trace, q)
            elif pos.colour[q] == enemy and liberties_of(pos, q) <= weak:
                mark_liberties(trace, pos, q)
        p = pos.next[p]
        if p == stone:
            return


cdef inline void mark_attack(Trace* trace, const Position* pos, Point move,
                             Point target) noexcept nogil:
    """What an attacking move, just played, relies on."""
    cdef Point q
    cdef int i
    if liberties_of(pos, move) <= 2:
        mark_liberties(trace, pos, move)
    if pos.colour[target] != EMPTY:
        mark_fight(trace, pos, target, liberties_of(pos, target) + 1)
    for i in range(4):
        q = neighbour(move, i)
        if pos.colour[q] == other(pos.colour[move]) and liberties_of(pos, q) == 1:
            mark_fight(trace, pos, q, 2)
