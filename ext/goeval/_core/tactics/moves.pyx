"""Judges candidate moves by their shape, before any is played."""

from goeval._core.position cimport (
    EMPTY, PASS, Colour, liberties_after, liberties_of,
    neighbour, other, touches,
)
from goeval._core.tactics.candidates cimport Candidates, find_candidates
from goeval._core.tactics.graph cimport ESCAPED
from goeval._core.tactics.weights cimport (
    A_ATARI, A_CAPTURE, A_MOST, A_OPEN, A_RESCUE, A_SELF_ATARI, A_STEP, A_THREAT, A_THROW_IN,
    A_TOLL, A_TWO, D_ATARI, D_CAPTURE, D_GAIN, D_OPEN, D_PASS, D_SELF_ATARI, D_THROW_IN, E1, E2, E3,
    E4, ESCAPE_LIBERTIES,
)

cdef struct Shape:
    int liberties   # of the stone played, up to 3; 0 for a suicide
    int room        # empty neighbours
    bint captures, ataris, rescues, alone


cdef inline Shape shape_of(const Position* pos, Colour colour, Point p) noexcept nogil:
    cdef Shape shape = Shape(0, 0, False, False, False, True)
    cdef Point q
    cdef int i
    for i in range(4):
        q = neighbour(p, i)
        if pos.colour[q] == EMPTY:
            shape.room += 1
        elif pos.colour[q] == colour:
            shape.alone = False
            shape.rescues |= liberties_of(pos, q) == 1
        elif pos.colour[q] == other(colour):
            shape.captures |= liberties_of(pos, q) == 1
            shape.ataris |= liberties_of(pos, q) == 2
    if shape.room >= 3 or (shape.alone and not shape.captures):
        shape.liberties = min(shape.room, 3)
    else:
        shape.liberties = liberties_after(pos, colour, p, 3)
    return shape


cdef inline int effort_for(int liberties) noexcept nogil:
    return (E1 if liberties <= 1 else E2 if liberties == 2 else E3 if liberties == 3
            else E4 * (liberties - 3))


cdef inline int odds(int doubt) noexcept nogil:
    """About 8 × 2 ** (doubt / 10)."""
    doubt = min(max(doubt, 0), 90)
    return ((10 + doubt % 10) << (doubt // 10)) * 4 // 5


cdef inline bint feeds(const Position* pos, Colour defender, Point p, Point liberty) noexcept nogil:
    """Would p be a liberty of a defending stone at `liberty`?"""
    cdef Point q
    cdef int i
    for i in range(4):
        q = neighbour(liberty, i)
        if q == p or (pos.colour[q] == defender and touches(pos, p, pos.head[q])):
            return True
    return False


cdef int list_attacks(const Position* pos, Point target, Edge* out) noexcept nogil:
    cdef Colour defender = pos.colour[target]
    cdef Candidates found
    cdef Shape shape
    cdef Point p
    cdef int extended[8]
    cdef int doubts[MOST_MOVES]
    cdef int i, j, doubt, left, reach, least = 1000, count = 0
    cdef int liberties = liberties_of(pos, target)
    find_candidates(pos, target, &found)
    for i in range(liberties):
        extended[i] = liberties_after(pos, defender, found.points[i], ESCAPE_LIBERTIES + 1)
    for i in range(found.count):
        p = found.points[i]
        shape = shape_of(pos, other(defender), p)
        if shape.liberties == 0:
            continue
        # The most liberties that the defender can have after one more move.
        reach = left = liberties - (i < liberties)
        for j in range(liberties):
            if j != i and extended[j] > reach:
                reach = extended[j] - feeds(pos, defender, p, found.points[j])
        if reach >= ESCAPE_LIBERTIES and not shape.captures:
            continue
        doubt = found.remoteness[i] - A_OPEN * shape.room + A_THREAT * reach
        if shape.captures:
            doubt -= A_CAPTURE
        elif shape.liberties == 1:
            doubt += A_THROW_IN if shape.alone else A_SELF_ATARI
        elif shape.liberties == 2:
            doubt += A_TWO
        if shape.liberties > 1:
            doubt -= A_ATARI * shape.ataris + A_RESCUE * shape.rescues
        out[count] = Edge((effort_for(left) + effort_for(min(reach, 4))) // 2, 0, p, 0)
        doubts[count] = doubt
        least = min(least, doubt)
        count += 1
    j = 0
    for i in range(count):
        if doubts[i] - least <= A_MOST:
            out[j] = out[i]
            out[j].toll = A_STEP + (odds(doubts[i] - least) - 8) * A_TOLL // 8
            j += 1
    return j


cdef int list_defences(const Position* pos, Point target, Edge* out) noexcept nogil:
    cdef Colour defender = pos.colour[target]
    cdef Candidates found
    cdef Shape shape
    cdef Point p
    cdef int doubts[MOST_MOVES]
    cdef int i, doubt, after, least = D_PASS, count = 0
    cdef int liberties = liberties_of(pos, target)
    find_candidates(pos, target, &found)
    for i in range(found.count):
        p = found.points[i]
        shape = shape_of(pos, defender, p)
        if shape.liberties == 0 or (liberties == 1 and i > 0 and not shape.captures
                                    and pos.stones[pos.head[target]] > 1):
            continue
        after = liberties + shape.captures
        if i < liberties:
            after = liberties_after(pos, defender, p, ESCAPE_LIBERTIES)
            if after >= ESCAPE_LIBERTIES and p != pos.ko:
                out[0] = Edge(ESCAPED, 0, p, 0)
                return 1
            if after == 1 and not shape.captures:
                continue
        doubt = found.remoteness[i] - D_OPEN * shape.room - D_GAIN * (after - liberties)
        if shape.captures:
            doubt -= D_CAPTURE
        elif shape.liberties == 1:
            doubt += D_THROW_IN if shape.alone else D_SELF_ATARI
        elif shape.ataris:
            doubt -= D_ATARI
        out[count] = Edge(effort_for(after), 0, p, 0)
        doubts[count] = doubt
        least = min(least, doubt)
        count += 1
    out[count] = Edge(effort_for(liberties), 0, PASS, 0)
    doubts[count] = D_PASS
    count += 1
    for i in range(count):
        out[i].effort = 1 + out[i].effort * 8 // odds(doubts[i] - least)
    return count
