"""Finds candidate moves by walking outwards from the target through strings short of liberties."""

from libc.string cimport memset

from goeval._core.position cimport (
    EMPTY, NOWHERE, Colour, list_liberties, neighbour, other,
)
from goeval._core.tactics.weights cimport (
    R_AGAIN, R_BESIDE_LIBERTY, R_COUNTER, R_FAR, R_FRIEND, R_MOST, R_NEIGHBOUR, R_NET,
    R_PER_LIBERTY, R_SECOND, R_SHORT,
)

cdef enum:
    MOST_STRINGS = 40
    WEAK = 5  # no string with more liberties is ever involved

cdef struct Walk:
    const Position* pos
    Candidates* found
    int count
    Point heads[MOST_STRINGS]
    int remoteness[MOST_STRINGS]
    uint8_t place[POINTS]


cdef inline void add_point(Candidates* found, Point p, int remoteness) noexcept nogil:
    cdef int i = found.place[p] - 1
    if i >= 0:  # two reasons are better than one
        found.remoteness[i] = max(0, min(found.remoteness[i], remoteness) - R_AGAIN)
    elif remoteness <= R_MOST and found.count < MOST_CANDIDATES:
        found.points[found.count] = p
        found.remoteness[found.count] = remoteness
        found.count += 1
        found.place[p] = found.count


cdef inline void add_string(Walk* walk, Point stone, int remoteness, int rival) noexcept nogil:
    """`rival` is the number of liberties that the string is racing against."""
    cdef Point head = walk.pos.head[stone]
    cdef int liberties = walk.pos.liberties[head], i = walk.place[head] - 1
    if liberties > min(rival + 1, WEAK):
        return
    remoteness += R_PER_LIBERTY * (liberties - 1) - R_SHORT * min(rival - liberties, 1)
    if i >= 0:
        walk.remoteness[i] = min(walk.remoteness[i], remoteness)
    elif remoteness <= R_MOST and walk.count < MOST_STRINGS:
        walk.heads[walk.count] = head
        walk.remoteness[walk.count] = remoteness
        walk.count += 1
        walk.place[head] = walk.count


cdef void add_enemies(Walk* walk, Point head, int remoteness, int rival) noexcept nogil:
    cdef Colour enemy = other(walk.pos.colour[head])
    cdef Point p = head
    cdef int i
    while True:
        for i in range(4):
            if walk.pos.colour[neighbour(p, i)] == enemy:
                add_string(walk, neighbour(p, i), remoteness, rival)
        p = walk.pos.next[p]
        if p == head:
            return


cdef void visit_target(Walk* walk, Point head) noexcept nogil:
    cdef const Position* pos = walk.pos
    cdef Point liberties[WEAK + 1]
    cdef Point q
    cdef int i, j, count = list_liberties(pos, head, liberties, WEAK + 1)
    for i in range(count):
        add_point(walk.found, liberties[i], 0)
    add_enemies(walk, head, R_NEIGHBOUR, count)
    for i in range(count):
        for j in range(4):
            q = neighbour(liberties[i], j)
            if pos.colour[q] == EMPTY:
                add_point(walk.found, q, R_SECOND)
            elif pos.colour[q] == pos.colour[head]:
                add_string(walk, q, R_FRIEND, 3)
            elif pos.head[q] != NOWHERE:
                add_string(walk, q, R_BESIDE_LIBERTY, max(count, 2))


cdef void visit_string(Walk* walk, Point head, int remoteness, bint friendly) noexcept nogil:
    cdef const Position* pos = walk.pos
    cdef Point liberties[WEAK]
    cdef Point q
    cdef int i, j, count = list_liberties(pos, head, liberties, WEAK)
    for i in range(count):
        add_point(walk.found, liberties[i], remoteness)
    add_enemies(walk, head, remoteness + (R_FAR if friendly else R_COUNTER), count)
    if remoteness + R_NET > R_MOST:
        return
    # Nets, approach moves and connections.
    for i in range(count):
        for j in range(4):
            q = neighbour(liberties[i], j)
            if pos.colour[q] == EMPTY:
                if not walk.found.place[q]:
                    add_point(walk.found, q, remoteness + R_NET)
            elif pos.head[q] != NOWHERE:
                add_string(walk, q, remoteness + R_NET, 2)


cdef void find_candidates(const Position* pos, Point target, Candidates* found) noexcept nogil:
    cdef Walk walk
    cdef int i = 1
    memset(found.place, 0, POINTS)
    memset(walk.place, 0, POINTS)
    found.count = 0
    walk.pos = pos
    walk.found = found
    walk.heads[0] = pos.head[target]
    walk.remoteness[0] = 0
    walk.count = walk.place[pos.head[target]] = 1
    visit_target(&walk, pos.head[target])
    while i < walk.count:
        visit_string(&walk, walk.heads[i], walk.remoteness[i],
                     pos.colour[walk.heads[i]] == pos.colour[target])
        i += 1
