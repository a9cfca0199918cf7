# The points that may matter to a string's capture, for either side, and why.

cdef enum:
    MOST_CANDIDATES = 60
    MOST_STRINGS = 40
    PLACES = 1 + MOST_CANDIDATES + MOST_STRINGS
    MOST_REASONS = 3
    REASONS = 110  # a Role × that string's liberties × is it more than one stone?
    WEAK = 5  # no string with more liberties is ever involved

cdef enum:
    # What each step outwards from the target adds to distance, and where the walk ends.
    CONTACT = 12  # half for an adjacent enemy
    ACROSS_LIBERTY = 20
    SPARE_LIBERTY = 7
    FURTHEST = 64

cdef enum Role:
    # A candidate is a liberty of a string in one of these roles...
    THE_TARGET
    ADJACENT      # touches the target
    BLOCKER       # an attacking string beside one of the target's liberties
    NEAR_FRIEND   # a defending string there
    RESCUER       # a defending string that touches an involved attacking one
    PURSUER       # an attacking string that touches an involved defending one
    FAR_ATTACKER  # these two share a liberty with an involved string
    FAR_DEFENDER
    # ... or is next to such a liberty: a net, a jump or an approach move.
    NEAR_TARGET
    NEAR_ATTACKER
    NEAR_DEFENDER

cdef enum:
    # What a point holds. The first four are numbered like colours, with Black defending.
    VACANT
    DEFENDER_STONE
    ATTACKER_STONE
    NO_POINT
    TARGET_STONE
    TARGET_LIBERTY
    WEAK_DEFENDING = 6  # an involved string: these three are followed by 2, 3 and more liberties
    WEAK_ATTACKING = 10
    WEAK_ADJACENT = 14
    CAPTURE_LABELS = 18

cdef struct Candidate:
    uint16_t point
    uint8_t distance                   # 0 for the target's liberties
    uint8_t reason_count
    uint8_t reasons[MOST_REASONS + 1]  # the last is written and never read

cdef struct Candidates:
    uint8_t label[POINTS]
    # Of a candidate, its index in `at` plus one; involved strings come after; elsewhere 0.
    uint8_t place[POINTS]
    uint64_t liberties[PLACES]     # by place, as a set of places; a candidate's is itself
    Candidate at[MOST_CANDIDATES]  # the target's liberties come first
    int count
    int outskirts                  # how many points are next to the target's liberties
    int weakest                    # the liberties of the weakest adjacent enemy, up to WEAK
    uint32_t enemy_counts          # how many have 1, 2 ... liberties, in four bits each
    uint32_t ataris                # how many strings are in atari: two bits by role and size

cdef struct Involved:
    Point head
    Role role
    int distance

cdef struct Walk:
    const Position* pos
    Colour defender
    Candidates* found
    int furthest
    int count
    Involved strings[MOST_STRINGS]

# For a set of directions, numbered as in `neighbour`, the step in the first.
cdef int8_t[16] FIRST_STEP = [0, -STRIDE, -1, -STRIDE, 1, -STRIDE, -1, -STRIDE,
                              STRIDE, -STRIDE, -1, -STRIDE, 1, -STRIDE, -1, -STRIDE]


cdef inline bint needs_liberty_now(const Position* pos, Point target) noexcept nogil:
    """If so, only candidates nearer than CONTACT help: extending, or taking an adjacent enemy.

    A lone stone in atari may also set up a snapback or a ko.
    """
    return liberties_of(pos, target) == 1 and stones_of(pos, target) > 1


cdef inline void label_board(const Position* pos, Colour defender,
                             Candidates* found) noexcept nogil:
    """Labels each point by its colour. If White defends, it swaps them, eight points at a time."""
    cdef int i, size = min(end_point(pos) + 2 * STRIDE + 8, POINTS) // 8 * 8
    cdef uint64_t eight, low_bits = 0x0101010101010101ULL
    memset(found.place, 0, size)
    if defender == BLACK:
        memcpy(found.label, pos.colour, size)
        return
    for i in range(0, size, 8):
        memcpy(&eight, &pos.colour[i], 8)
        eight = (eight >> 1 & low_bits) | (eight & low_bits) << 1
        memcpy(&found.label[i], &eight, 8)


cdef inline int reason_for(const Position* pos, Point head, Role role) noexcept nogil:
    return 2 * (<int>role * WEAK + pos.liberties[head] - 1) + (pos.stones[head] > 1)


cdef inline void add_candidate(Candidates* found, Point p, int distance, int reason) noexcept nogil:
    cdef Candidate* candidate = &found.at[found.count]
    if found.place[p]:
        candidate = &found.at[found.place[p] - 1]
        candidate.distance = min(<int>candidate.distance, distance)
        candidate.reasons[candidate.reason_count] = reason
        candidate.reason_count += candidate.reason_count < MOST_REASONS
    elif found.count < MOST_CANDIDATES:
        candidate.point = p
        candidate.distance = distance
        candidate.reason_count = 1
        candidate.reasons[0] = reason
        found.count += 1
        found.place[p] = found.count
        found.liberties[found.count] = 1ULL << found.count


cdef inline void add_string(Walk* walk, Point stone, int distance, Role role,
                            int most_liberties) noexcept nogil:
    cdef Point head = walk.pos.head[stone]
    cdef int liberties = walk.pos.liberties[head]
    cdef uint8_t* label = &walk.found.label[head]
    distance += SPARE_LIBERTY * (liberties - 1)
    if ((liberties <= min(most_liberties, WEAK)) & (label[0] < NO_POINT)
            & (distance <= walk.furthest) & (walk.count < MOST_STRINGS)):
        walk.strings[walk.count] = Involved(head, role, distance)
        walk.count += 1
        walk.found.ataris += <uint32_t>(liberties == 1) << (
            4 * <int>role + 2 * (walk.pos.stones[head] > 1))
        label[0] = min(liberties, 4) - 1 + (
            WEAK_ADJACENT if role == ADJACENT
            else WEAK_DEFENDING if label[0] == DEFENDER_STONE else WEAK_ATTACKING)


cdef inline int follow_string(Walk* walk, int index, int contact, Role enemy_role,
                              int enemy_liberties, Point* liberties) noexcept nogil:
    """Shows a string in `label`, adds its liberties and its weak enemies, and lists the former."""
    cdef const Position* pos = walk.pos
    cdef Candidates* found = walk.found
    cdef Involved string = walk.strings[index]
    cdef Colour enemy = other(pos.colour[string.head])
    cdef Point p = string.head, q
    cdef int i, count = 0, reason = reason_for(pos, string.head, string.role)
    cdef int place = 1 + MOST_CANDIDATES + index, label = found.label[string.head]
    cdef uint64_t seen = 0
    cdef unsigned empty, hostile
    while True:
        found.label[p], found.place[p] = label, place
        empty = hostile = 0
        for i in range(4):
            q = neighbour(p, i)
            empty |= (pos.colour[q] == EMPTY) << i
            hostile |= ((pos.colour[q] == enemy) & (found.label[pos.head[q]] < NO_POINT)
                        & (liberties_of(pos, q) <= enemy_liberties)) << i
        while hostile:
            add_string(walk, p + FIRST_STEP[hostile], string.distance + contact, enemy_role,
                       enemy_liberties)
            hostile &= hostile - 1
        while empty:
            q = p + FIRST_STEP[empty]
            empty &= empty - 1
            if not seen & found.liberties[found.place[q]] and count < WEAK:
                add_candidate(found, q, string.distance, reason)
                seen |= found.liberties[found.place[q]]
                liberties[count] = q
                count += 1
        p = pos.next[p]
        if p == string.head:
            break
    found.liberties[place] = seen
    return count


cdef void visit_target(Walk* walk, Point head) noexcept nogil:
    cdef const Position* pos = walk.pos
    cdef Candidates* found = walk.found
    cdef Point liberties[WEAK]
    cdef Point q
    cdef int i, j, count = pos.liberties[head], reason = reason_for(pos, head, NEAR_TARGET)
    found.label[head] = TARGET_STONE
    # Approach moves can make a string last longer than its liberties say.
    follow_string(walk, 0, CONTACT // 2, ADJACENT, count + 2, liberties)
    found.weakest = WEAK
    for i in range(1, walk.count):
        found.weakest = min(found.weakest, pos.liberties[walk.strings[i].head])
        found.enemy_counts += 1 << 4 * (pos.liberties[walk.strings[i].head] - 1)
    for i in range(count):
        found.label[liberties[i]] = TARGET_LIBERTY
        for j in range(4):
            q = neighbour(liberties[i], j)
            if pos.colour[q] == EMPTY:
                add_candidate(found, q, ACROSS_LIBERTY, reason)
            elif found.label[q] == DEFENDER_STONE:
                add_string(walk, q, CONTACT, NEAR_FRIEND, 4)
            elif found.label[q] == ATTACKER_STONE:
                add_string(walk, q, ACROSS_LIBERTY, BLOCKER, count + 2)
    found.outskirts = found.count - count


cdef void visit_string(Walk* walk, int index) noexcept nogil:
    cdef const Position* pos = walk.pos
    cdef Involved string = walk.strings[index]
    cdef bint defends = pos.colour[string.head] == walk.defender
    cdef Point liberties[WEAK]
    cdef Point q
    cdef int i, j, beyond = string.distance + 3 * ACROSS_LIBERTY // 2
    cdef int count = follow_string(walk, index, CONTACT, PURSUER if defends else RESCUER,
                                   pos.liberties[string.head] + 1, liberties)
    if beyond > walk.furthest or count > 3:
        return
    cdef int reason = reason_for(pos, string.head, NEAR_DEFENDER if defends else NEAR_ATTACKER)
    for i in range(count):
        for j in range(4):
            q = neighbour(liberties[i], j)
            if pos.colour[q] == EMPTY:
                add_candidate(walk.found, q, beyond, reason)
            elif walk.found.label[q] < NO_POINT:
                add_string(walk, q, string.distance + ACROSS_LIBERTY,
                           FAR_DEFENDER if pos.colour[q] == walk.defender else FAR_ATTACKER, 3)


cdef inline void open_walk(Walk* walk, const Position* pos, Colour defender, Candidates* found,
                           int furthest) noexcept nogil:
    walk.pos, walk.defender, walk.found, walk.furthest = pos, defender, found, furthest
    walk.count = found.count = found.enemy_counts = found.ataris = found.liberties[0] = 0
    label_board(pos, defender, found)


cdef void find_candidates(const Position* pos, Point target, bint defending, Point last,
                          Candidates* found) noexcept nogil:
    """The target has fewer than WEAK liberties."""
    cdef Walk walk
    cdef int i = 1
    open_walk(&walk, pos, pos.colour[target], found,
              ACROSS_LIBERTY if defending and needs_liberty_now(pos, target) else FURTHEST)
    walk.strings[0], walk.count = Involved(pos.head[target], THE_TARGET, 0), 1
    visit_target(&walk, pos.head[target])
    while i < walk.count:
        visit_string(&walk, i)
        i += 1
    # However far off the last move was, taking it back may be what matters.
    if pos.head[last] != NOWHERE:
        add_string(&walk, last, FURTHEST - CONTACT,
                   FAR_DEFENDER if pos.colour[last] == walk.defender else FAR_ATTACKER, 2)
        if i < walk.count:
            visit_string(&walk, i)
