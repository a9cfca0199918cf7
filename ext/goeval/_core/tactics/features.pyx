"""Describes candidate moves by their shape, before any is played."""

from libc.stdlib cimport abs
from libc.string cimport memset

from goeval._core.position cimport (
    EDGE, EMPTY, NOWHERE, PASS, STRIDE, Colour, column_of, count_beside, first_contact,
    liberties_after, liberties_of, neighbour, other, row_of, stones_of, touches, would_adjoin,
)
from goeval._core.tactics.candidates cimport (
    BESIEGER, CONTACT, WEAK, Candidate, Candidates, find_candidates, needs_liberty_now,
)

cdef struct Shape:
    int liberties        # of the stone played, up to 4; 0 for a suicide
    int rival_liberties  # of the opponent's stone on the same point, up to 3
    int taken            # stones, up to 2
    int atari            # 1 on a stone, 2 on more, 3 for a double atari
    int weakest_friend   # liberties, up to 4; 0 if the stone stands alone

cdef struct Outlook:
    # What all the moves of a position share.
    const Scene* scene
    Candidates found
    Colour mover
    int liberties
    int extended[ESCAPE_LIBERTIES]  # the target's liberties after its owner plays on each


cdef inline int liberties_at(const Position* pos, Colour colour, Point p, int most) noexcept nogil:
    """`liberties_after`, but quick for a move that joins one string and takes nothing."""
    cdef Point q, head = NOWHERE
    cdef int i, count = 0
    for i in range(4):
        q = neighbour(p, i)
        if pos.colour[q] == colour:
            if liberties_of(pos, q) > most:
                return most
            if head != NOWHERE and head != pos.head[q]:
                return liberties_after(pos, colour, p, most)
            head = pos.head[q]
        elif pos.colour[q] == other(colour) and liberties_of(pos, q) == 1:
            return liberties_after(pos, colour, p, most)
    if head == NOWHERE:
        return min(count_beside(pos, p, EMPTY), most)
    for i in range(4):
        q = neighbour(p, i)
        count += pos.colour[q] == EMPTY and not touches(pos, q, head)
    return min(pos.liberties[head] - 1 + count, most)


cdef inline Shape shape_of(const Position* pos, Colour colour, Point p) noexcept nogil:
    cdef Shape shape = Shape(0, 0, 0, 0, 0)
    cdef Point q
    cdef int i, liberties, room = 0
    cdef bint contact = False
    for i in range(4):
        q = neighbour(p, i)
        if pos.colour[q] == EMPTY:
            room += 1
        elif pos.colour[q] == colour:
            liberties = min(liberties_of(pos, q), 4)
            if not 0 < shape.weakest_friend < liberties:
                shape.weakest_friend = liberties
        elif pos.colour[q] != EDGE:
            contact = True
            if liberties_of(pos, q) == 1:
                shape.taken = min(shape.taken + stones_of(pos, q), 2)
            elif liberties_of(pos, q) == 2 and first_contact(pos, p, i):
                shape.atari = 3 if shape.atari else min(stones_of(pos, q), 2)
    shape.liberties = room
    shape.rival_liberties = min(room, 3)
    if shape.weakest_friend or shape.taken:
        shape.liberties = liberties_at(pos, colour, p, 4)
    if room < 3 and (contact or shape.weakest_friend == 1):
        shape.rival_liberties = liberties_at(pos, other(colour), p, 3)
    return shape


cdef inline int reach_after(const Outlook* outlook, int index) noexcept nogil:
    """The target's liberties after a defence, or after an attack and the best extension."""
    cdef const Scene* scene = outlook.scene
    cdef int i, reach = 1
    if scene.defending and index < outlook.liberties:
        return outlook.extended[index]
    for i in range(outlook.liberties):
        if i != index and outlook.extended[i] > reach:
            reach = outlook.extended[i] - would_adjoin(
                scene.pos, scene.pos.colour[scene.target], outlook.found.at[index].point,
                outlook.found.at[i].point)
    return reach


cdef inline int distance(Point p, Point q) noexcept nogil:
    """0 if q is no point; then contact, diagonal, jump, knight's move, further."""
    cdef int rows = abs(row_of(p) - row_of(q)), columns = abs(column_of(p) - column_of(q))
    cdef int square = rows * rows + columns * columns
    return 0 if q <= PASS else 1 if square <= 1 else 2 if square == 2 else min(square - 1, 5)


cdef inline int sight(const Position* pos, Point head, Point p) noexcept nogil:
    """0 empty, 1 attacker, 2 defender, 3 edge, 4 the target."""
    cdef int colour = pos.colour[p]
    if colour == EMPTY or colour == EDGE:
        return colour
    return 1 + (colour == pos.colour[head]) + 2 * (pos.head[p] == head)


cdef inline void note_pattern(const Position* pos, Point head, Point p,
                              uint16_t* out) noexcept nogil:
    cdef int[5] steps = [-STRIDE, 1, STRIDE, -1, -STRIDE]
    cdef int i, side, next_side = sight(pos, head, p + steps[0])
    for i in range(4):
        side, next_side = next_side, sight(pos, head, p + steps[i + 1])
        out[i] = (CORNER + 25 * min(side, next_side) + 5 * max(side, next_side)
                  + sight(pos, head, p + steps[i] + steps[i + 1]))
        out[4 + i] = RAY + 5 * side + sight(pos, head, p + 2 * steps[i])


cdef inline void note_position(const Outlook* outlook, Described* out) noexcept nogil:
    cdef int level = outlook.liberties - 1
    memset(out, 0, sizeof(Described))
    out.features[0] = SIEGE + 2 * (WEAK * level + outlook.found.weakest - 1)
    out.features[1] = OPENNESS + 10 * level + min(outlook.found.outskirts, 9)
    if stones_of(outlook.scene.pos, outlook.scene.target) == 1:
        out.features[2] = LONE + level


cdef inline bint describe(const Outlook* outlook, int index, Described* out) noexcept nogil:
    """False for a move that is not worth trying."""
    cdef const Scene* scene = outlook.scene
    cdef const Position* pos = scene.pos
    cdef const Candidate* candidate = &outlook.found.at[index]
    cdef Point p = candidate.point
    cdef int i, level = outlook.liberties - 1, on_liberty = index <= level
    if scene.defending and candidate.remoteness >= CONTACT and needs_liberty_now(pos, scene.target):
        return False
    cdef Shape shape = shape_of(pos, outlook.mover, p)
    cdef int own = min(shape.liberties, 3) - 1, reach = reach_after(outlook, index)
    cdef bint loses = reach >= ESCAPE_LIBERTIES
    if scene.defending:
        loses = on_liberty and reach == 1
    if shape.liberties == 0 or (loses and not shape.taken):
        return False

    note_position(outlook, out)
    out.move = p
    out.escapes = scene.defending and on_liberty and reach >= ESCAPE_LIBERTIES and p != pos.ko
    cdef uint16_t* features = out.features
    features[3] = REMOTENESS + candidate.remoteness // 6
    features[4] = (STRENGTH + 24 * on_liberty + 12 * (shape.weakest_friend == 0)
                   + 4 * shape.taken + shape.liberties - 1)
    features[5] = ATARI + 12 * level + 3 * shape.atari + own
    features[6] = CONNECTION + 4 * shape.weakest_friend + shape.liberties - 1
    features[7] = REACH + 12 * level + 6 * on_liberty + reach - 1
    features[8] = CONTEST + 12 * on_liberty + 4 * own + shape.rival_liberties
    features[9] = LAST_MOVE + 6 * level + distance(p, scene.last)
    features[10] = OWN_MOVE + distance(p, scene.own)
    if on_liberty:
        features[11] = EXTENSION + 7 * level + outlook.extended[index]
    note_pattern(pos, pos.head[scene.target], p, &features[12])
    for i in range(candidate.reason_count):
        features[20 + i] = REASON + 55 * level + candidate.reasons[i]
        if candidate.reasons[i] == <int>BESIEGER * WEAK + outlook.found.weakest - 1:
            features[0] = SIEGE + 2 * (WEAK * level + outlook.found.weakest - 1) + 1
    return True


cdef int describe_moves(const Scene* scene, Described* out) noexcept nogil:
    cdef const Position* pos = scene.pos
    cdef Colour defender = pos.colour[scene.target]
    cdef Outlook outlook
    cdef int i, count = 0
    outlook.scene = scene
    outlook.mover = defender if scene.defending else other(defender)
    outlook.liberties = liberties_of(pos, scene.target)
    find_candidates(pos, scene.target, &outlook.found)
    for i in range(outlook.liberties):
        outlook.extended[i] = liberties_at(pos, defender, outlook.found.at[i].point,
                                           ESCAPE_LIBERTIES + 1)
    for i in range(outlook.found.count):
        if describe(&outlook, i, &out[count]):
            if out[count].escapes:
                out[0] = out[count]
                return 1
            count += 1
    if scene.defending:
        note_position(&outlook, &out[count])
        out[count].move = PASS
        out[count].features[3] = PASSING + outlook.liberties - 1
        count += 1
    return count
