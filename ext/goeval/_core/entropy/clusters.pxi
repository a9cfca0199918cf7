# One plan to capture without self-atari: which of its moves are safe, and which affect each other.

cdef enum:
    MAX_AROUND = 8192

cdef struct Orders:
    # Of the moves of one cluster.
    int64_t legal     # with every move allowed on its own merits
    int64_t finished  # ending on a liberty of the target, where anything is allowed

cdef struct Cluster:
    int size
    Orders orders

cdef struct PlanState:
    # One plan under examination. Its moves are known by their index in `fill`.
    Position pos  # played on, and restored
    Point target
    Colour attacker
    PointList* fill
    int work, most_work, clusters
    PointSet safe    # moves that are allowed whichever others came before
    PointSet doomed  # heads of the strings that the plan captures, the target apart
    Verdicts known
    uint16_t index[POINTS]
    # For each unsafe move, the empty points and defending stones beside the string it would make.
    uint16_t first_around[MAX_AREA + 1]
    uint16_t around[MAX_AROUND]
    uint16_t leader[MAX_AREA]  # union-find over moves
    Cluster by_cluster[MAX_AREA]


cdef inline bint stays_empty(const PlanState* state, Point p) noexcept nogil:
    return state.pos.colour[p] == EMPTY and not has(&state.fill.members, p)


cdef inline bint is_defender(const PlanState* state, Point p) noexcept nogil:
    return state.pos.colour[p] == other(state.attacker)


cdef inline bint is_unsafe(const PlanState* state, int move) noexcept nogil:
    return not has(&state.safe, state.fill.points[move])


cdef inline int leader_of(PlanState* state, int move) noexcept nogil:
    while state.leader[move] != move:
        state.leader[move] = state.leader[state.leader[move]]
        move = state.leader[move]
    return move


# Which moves are safe

cdef inline int add_surroundings(const PlanState* state, Point p, PointList* around) noexcept nogil:
    """Returns how many of those added stay empty."""
    cdef int i, spare = 0
    cdef Point q
    for i in range(4):
        q = neighbour(p, i)
        spare += stays_empty(state, q) and not has(&around.members, q)
        add_if(around, q, state.pos.colour[q] == EMPTY or is_defender(state, q))
    return spare


cdef bint list_surroundings(const PlanState* state, Point p, PointList* around) noexcept nogil:
    """Lists p and its surroundings, unless it first finds two liberties that the plan leaves."""
    cdef bint playable = state.pos.colour[p] == EMPTY  # not under a stone yet to be captured
    cdef int i, spare
    cdef Point stone
    clear_list(around)
    add_point(around, p)
    spare = add_surroundings(state, p, around)
    for i in range(4):
        stone = neighbour(p, i)
        if state.pos.colour[stone] == state.attacker and first_contact(&state.pos, p, i):
            while not (playable and spare >= 2):
                spare += add_surroundings(state, stone, around)
                stone = state.pos.next[stone]
                if stone == neighbour(p, i):
                    break
    return playable and spare >= 2


cdef bint find_safe(PlanState* state) noexcept nogil:
    """False if there is no room for the surroundings."""
    cdef PointList around
    cdef int move, i, spare, listed = 0
    cdef bint changed = True
    cdef Point p
    clear_set(&state.safe)
    for move in range(state.fill.count):
        p = state.fill.points[move]
        state.index[p] = move
        state.first_around[move] = listed
        if list_surroundings(state, p, &around):
            put(&state.safe, p)
        elif listed + around.count > MAX_AROUND:
            return False
        else:
            for i in range(1, around.count):
                state.around[listed] = around.points[i]
                listed += 1
        state.work += around.count
    state.first_around[state.fill.count] = listed

    while changed:  # a safe move is as good as a liberty: it is either empty or a way out
        changed = False
        for move in range(state.fill.count):
            p = state.fill.points[move]
            if is_unsafe(state, move) and state.pos.colour[p] == EMPTY:
                spare = 0
                for i in range(state.first_around[move], state.first_around[move + 1]):
                    spare += stays_empty(state, state.around[i]) or has(
                        &state.safe, state.around[i])
                if spare >= 2:
                    put(&state.safe, p)
                    changed = True
    return True


cdef void find_doomed(PlanState* state) noexcept nogil:
    cdef uint16_t filled[POINTS]
    cdef PointSet met
    cdef int move, i
    cdef Point p, head
    clear_set(&met)
    clear_set(&state.doomed)
    for move in range(state.fill.count):
        p = state.fill.points[move]
        for i in range(4):
            head = state.pos.head[neighbour(p, i)]
            if (state.pos.colour[p] == EMPTY and is_defender(state, head) and head != state.target
                    and first_contact(&state.pos, p, i)):
                filled[head] = filled[head] + 1 if has(&met, head) else 1
                put(&met, head)
                if filled[head] == liberties_of(&state.pos, head):
                    put(&state.doomed, head)


# Groups of moves

cdef inline void unite(PlanState* state, int a, int b) noexcept nogil:
    a, b = leader_of(state, a), leader_of(state, b)
    state.leader[max(a, b)] = min(a, b)


cdef void link_neighbours(PlanState* state) noexcept nogil:
    """Groups each unsafe move with the moves that would join its string."""
    cdef int move, i
    for move in range(state.fill.count):
        state.leader[move] = move
    for move in range(state.fill.count):
        if is_unsafe(state, move):
            for i in range(state.first_around[move], state.first_around[move + 1]):
                if has(&state.fill.members, state.around[i]):
                    unite(state, move, state.index[state.around[i]])


cdef inline void link_captors(PlanState* state, int move, Point p) noexcept nogil:
    cdef int i
    if has(&state.doomed, state.pos.head[p]):
        for i in range(state.fill.count):
            if touches(&state.pos, state.fill.points[i], state.pos.head[p]):
                unite(state, move, i)


cdef void link_captures(PlanState* state) noexcept nogil:
    """Groups each unsafe move with the moves that capture a string under it or beside it."""
    cdef int move, i
    for move in range(state.fill.count):
        if is_unsafe(state, move):
            link_captors(state, move, state.fill.points[move])
            for i in range(state.first_around[move], state.first_around[move + 1]):
                link_captors(state, move, state.around[i])


cdef int list_group(PlanState* state, int leader, uint16_t* moves) noexcept nogil:
    cdef int move, count = 0
    for move in range(leader, state.fill.count):
        if leader_of(state, move) == leader:
            moves[count] = move
            count += 1
    return count
