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

cdef struct Study:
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


cdef inline bint stays_empty(const Study* study, Point p) noexcept nogil:
    return study.pos.colour[p] == EMPTY and not has(&study.fill.members, p)


cdef inline bint is_defender(const Study* study, Point p) noexcept nogil:
    return study.pos.colour[p] == other(study.attacker)


cdef inline bint is_unsafe(const Study* study, int move) noexcept nogil:
    return not has(&study.safe, study.fill.points[move])


cdef inline int leader_of(Study* study, int move) noexcept nogil:
    while study.leader[move] != move:
        study.leader[move] = study.leader[study.leader[move]]
        move = study.leader[move]
    return move


# Which moves are safe

cdef inline int add_surroundings(const Study* study, Point p, PointList* around) noexcept nogil:
    """Returns how many of those added stay empty."""
    cdef int i, spare = 0
    cdef Point q
    for i in range(4):
        q = neighbour(p, i)
        spare += stays_empty(study, q) and not has(&around.members, q)
        add_if(around, q, study.pos.colour[q] == EMPTY or is_defender(study, q))
    return spare


cdef bint survey(const Study* study, Point p, PointList* around) noexcept nogil:
    """Lists p and its surroundings, unless it first finds two liberties that the plan leaves."""
    cdef bint playable = study.pos.colour[p] == EMPTY  # not under a stone yet to be captured
    cdef int i, spare
    cdef Point stone
    clear_list(around)
    add_point(around, p)
    spare = add_surroundings(study, p, around)
    for i in range(4):
        stone = neighbour(p, i)
        if study.pos.colour[stone] == study.attacker and first_contact(&study.pos, p, i):
            while not (playable and spare >= 2):
                spare += add_surroundings(study, stone, around)
                stone = study.pos.next[stone]
                if stone == neighbour(p, i):
                    break
    return playable and spare >= 2


cdef bint find_safe(Study* study) noexcept nogil:
    """False if there is no room for the surroundings."""
    cdef PointList around
    cdef int move, i, spare, listed = 0
    cdef bint changed = True
    cdef Point p
    clear_set(&study.safe)
    for move in range(study.fill.count):
        p = study.fill.points[move]
        study.index[p] = move
        study.first_around[move] = listed
        if survey(study, p, &around):
            put(&study.safe, p)
        elif listed + around.count > MAX_AROUND:
            return False
        else:
            for i in range(1, around.count):
                study.around[listed] = around.points[i]
                listed += 1
        study.work += around.count
    study.first_around[study.fill.count] = listed

    while changed:  # a safe move is as good as a liberty: it is either empty or a way out
        changed = False
        for move in range(study.fill.count):
            p = study.fill.points[move]
            if is_unsafe(study, move) and study.pos.colour[p] == EMPTY:
                spare = 0
                for i in range(study.first_around[move], study.first_around[move + 1]):
                    spare += stays_empty(study, study.around[i]) or has(
                        &study.safe, study.around[i])
                if spare >= 2:
                    put(&study.safe, p)
                    changed = True
    return True


cdef void find_doomed(Study* study) noexcept nogil:
    cdef uint16_t filled[POINTS]
    cdef PointSet met
    cdef int move, i
    cdef Point p, head
    clear_set(&met)
    clear_set(&study.doomed)
    for move in range(study.fill.count):
        p = study.fill.points[move]
        for i in range(4):
            head = study.pos.head[neighbour(p, i)]
            if (study.pos.colour[p] == EMPTY and is_defender(study, head) and head != study.target
                    and first_contact(&study.pos, p, i)):
                filled[head] = filled[head] + 1 if has(&met, head) else 1
                put(&met, head)
                if filled[head] == liberties_of(&study.pos, head):
                    put(&study.doomed, head)


# Groups of moves

cdef inline void unite(Study* study, int a, int b) noexcept nogil:
    a, b = leader_of(study, a), leader_of(study, b)
    study.leader[max(a, b)] = min(a, b)


cdef void link_neighbours(Study* study) noexcept nogil:
    """Groups each unsafe move with the moves that would join its string."""
    cdef int move, i
    for move in range(study.fill.count):
        study.leader[move] = move
    for move in range(study.fill.count):
        if is_unsafe(study, move):
            for i in range(study.first_around[move], study.first_around[move + 1]):
                if has(&study.fill.members, study.around[i]):
                    unite(study, move, study.index[study.around[i]])


cdef inline void link_captors(Study* study, int move, Point p) noexcept nogil:
    cdef int i
    if has(&study.doomed, study.pos.head[p]):
        for i in range(study.fill.count):
            if touches(&study.pos, study.fill.points[i], study.pos.head[p]):
                unite(study, move, i)


cdef void link_captures(Study* study) noexcept nogil:
    """Groups each unsafe move with the moves that capture a string under it or beside it."""
    cdef int move, i
    for move in range(study.fill.count):
        if is_unsafe(study, move):
            link_captors(study, move, study.fill.points[move])
            for i in range(study.first_around[move], study.first_around[move + 1]):
                link_captors(study, move, study.around[i])


cdef int list_group(Study* study, int leader, uint16_t* moves) noexcept nogil:
    cdef int move, count = 0
    for move in range(leader, study.fill.count):
        if leader_of(study, move) == leader:
            moves[count] = move
            count += 1
    return count
