"""Finds candidate moves by walking outwards from the target through strings short of liberties."""

from libc.string cimport memset

from goeval._core.position cimport (
    EMPTY, NOWHERE, Colour, liberties_of, list_liberties, neighbour, other,
)

cdef enum:
    MOST_STRINGS = 40

cdef struct Involved:
    Point head
    Role role
    int remoteness

cdef struct Walk:
    const Position* pos
    Colour defender
    Candidates* found
    int count
    Involved strings[MOST_STRINGS]
    uint8_t seen[POINTS]


cdef inline void add_point(Candidates* found, Point p, int remoteness, Role role,
                           int liberties) noexcept nogil:
    cdef Candidate* candidate
    if not found.place[p]:
        if found.count == MOST_CANDIDATES:
            return
        candidate = &found.at[found.count]
        candidate.point = p
        candidate.remoteness = remoteness
        candidate.reason_count = 0
        found.count += 1
        found.place[p] = found.count
    candidate = &found.at[found.place[p] - 1]
    candidate.remoteness = min(candidate.remoteness, remoteness)
    if candidate.reason_count < MOST_REASONS:
        candidate.reasons[candidate.reason_count] = <int>role * WEAK + liberties - 1
        candidate.reason_count += 1


cdef inline void add_string(Walk* walk, Point stone, int remoteness, Role role,
                            int most_liberties) noexcept nogil:
    cdef Point head = walk.pos.head[stone]
    cdef int liberties = walk.pos.liberties[head]
    remoteness += SPARE_LIBERTY * (liberties - 1)
    if (liberties <= min(most_liberties, WEAK) and not walk.seen[head] and remoteness <= FURTHEST
            and walk.count < MOST_STRINGS):
        walk.strings[walk.count] = Involved(head, role, remoteness)
        walk.count += 1
        walk.seen[head] = True


cdef void add_enemies(Walk* walk, Point head, int remoteness, Role role,
                      int most_liberties) noexcept nogil:
    cdef Colour enemy = other(walk.pos.colour[head])
    cdef Point p = head
    cdef int i
    while remoteness <= FURTHEST:
        for i in range(4):
            if walk.pos.colour[neighbour(p, i)] == enemy:
                add_string(walk, neighbour(p, i), remoteness, role, most_liberties)
        p = walk.pos.next[p]
        if p == head:
            return


cdef void visit_target(Walk* walk, Point head) noexcept nogil:
    cdef const Position* pos = walk.pos
    cdef Candidates* found = walk.found
    cdef Point liberties[WEAK]
    cdef Point q
    cdef int i, j, count = list_liberties(pos, head, liberties, WEAK)
    for i in range(count):
        add_point(found, liberties[i], 0, TARGET, count)
    # Approach moves can make a string last longer than its liberties say.
    add_enemies(walk, head, CONTACT // 2, BESIEGER, count + 2)
    found.weakest = WEAK
    for i in range(walk.count):
        found.weakest = min(found.weakest, liberties_of(pos, walk.strings[i].head))
    for i in range(count):
        for j in range(4):
            q = neighbour(liberties[i], j)
            if pos.colour[q] == EMPTY:
                add_point(found, q, ACROSS_LIBERTY, NEAR_TARGET, count)
            elif pos.colour[q] == walk.defender:
                add_string(walk, q, CONTACT, FRIEND, 4)
            elif pos.head[q] != NOWHERE:
                add_string(walk, q, ACROSS_LIBERTY, BLOCKER, count + 2)
    found.outskirts = found.count - count


cdef void visit_string(Walk* walk, Involved string) noexcept nogil:
    cdef const Position* pos = walk.pos
    cdef bint defends = pos.colour[string.head] == walk.defender
    cdef Point liberties[WEAK]
    cdef Point q
    cdef int i, j, count = list_liberties(pos, string.head, liberties, WEAK)
    cdef int beyond = string.remoteness + 3 * ACROSS_LIBERTY // 2
    for i in range(count):
        add_point(walk.found, liberties[i], string.remoteness, string.role, count)
    add_enemies(walk, string.head, string.remoteness + CONTACT, PURSUER if defends else RESCUER,
                count + 1)
    if beyond > FURTHEST or count > 3:
        return
    for i in range(count):
        for j in range(4):
            q = neighbour(liberties[i], j)
            if pos.colour[q] == EMPTY:
                add_point(walk.found, q, beyond, NEAR_DEFENDER if defends else NEAR_ATTACKER, count)
            elif pos.head[q] != NOWHERE:
                add_string(walk, q, string.remoteness + ACROSS_LIBERTY,
                           FAR_DEFENDER if pos.colour[q] == walk.defender else FAR_ATTACKER, 3)


cdef void find_candidates(const Position* pos, Point target, Candidates* found) noexcept nogil:
    cdef Walk walk
    cdef int i = 0
    memset(found.place, 0, POINTS)
    memset(walk.seen, 0, POINTS)
    found.count = walk.count = 0
    walk.pos = pos
    walk.defender = pos.colour[target]
    walk.found = found
    walk.seen[pos.head[target]] = True
    visit_target(&walk, pos.head[target])
    while i < walk.count:
        visit_string(&walk, walk.strings[i])
        i += 1
