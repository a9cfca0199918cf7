# The points that may matter to a connection: those near its paths, and those that catch or save
# the weak strings on them. The capture goal's walk finds the latter, and its weights judge them.

cdef enum:
    CHASED_STRINGS = 2  # of each colour: how many the capture weights are asked about
    WALK_FROM_PATH = 44
    UNLIKELY = 7        # bits below the best, at which a move no longer counts for a chase

cdef enum:
    # Reasons for a candidate, beyond the capture goal's.
    ON_PATH = REASONS
    BESIDE_PATH
    ON_DETOUR
    IN_CHASE

cdef struct Pursuit:
    # What the capture weights make of a weak string on a path, for the side to move.
    Point head   # or NOWHERE
    int urgency  # the lower the more
    int summary  # the odds, the need to move and the slack, as one number

cdef struct Vicinity:
    Candidates found
    Pursuit pursuits[2][CHASED_STRINGS]  # of cutting strings, and of the connector's
    uint16_t chase[2][MOST_CANDIDATES]   # by candidate: its rank in those, and their summary
    int tight                            # the first so many candidates are on a shortest path
    int weakest                          # the fewest liberties of a friend on one, up to WEAK
    int friends                          # how many there are
    uint8_t width[UNREACHED + 1]         # how many tight points lie at each distance


cdef inline void note_pursuit(Pursuit* pursuits, Point head, int urgency) noexcept nogil:
    """Keeps the most urgent, in order."""
    cdef Pursuit pursuit = Pursuit(head, urgency, 0)
    cdef int i
    for i in range(CHASED_STRINGS):
        if pursuits[i].head == NOWHERE or pursuit.urgency < pursuits[i].urgency:
            pursuits[i], pursuit = pursuit, pursuits[i]
            if pursuit.head == NOWHERE:
                return


cdef void start_walk(Walk* walk, Vicinity* around, const Paths* paths) noexcept nogil:
    """With the tight points, the strings on any path, and the weak ones beside a tight point."""
    cdef const Position* pos = paths.pos
    cdef Point p, q
    cdef int i, j, slack, liberties
    for i in range(paths.near.count):
        p = paths.near.at[i]
        slack, liberties = slack_of(paths, p), pos.liberties[p]
        if pos.colour[p] == EMPTY:
            if slack <= TIGHT:
                add_candidate(&around.found, p, 0, ON_PATH)
                around.width[paths.ends[0].to[p]] += 1
        elif pos.colour[p] != paths.connector:
            add_string(walk, p, 2 * slack, ADJACENT, 4)
            note_pursuit(around.pursuits[0], p, slack + liberties)
        elif slack <= TIGHT:
            add_string(walk, p, 0, THE_TARGET, 4)
            around.weakest = min(around.weakest, liberties)
            around.friends += 1
            if liberties <= 3 + (paths.length <= LINK):
                note_pursuit(around.pursuits[1], p, slack + 2 * liberties)
    around.tight = around.found.count
    for i in range(around.tight):
        for j in range(4):
            q = neighbour(around.found.at[i].point, j)
            if pos.head[q] != NOWHERE:
                add_string(walk, q, CONTACT,
                           NEAR_FRIEND if pos.colour[q] == paths.connector else BLOCKER, 3)


cdef void judge_pursuit(Vicinity* around, const Paths* paths, const Fight* fight,
                        const int8_t* weights, int side, Pursuit* pursuit) noexcept nogil:
    cdef const Position* pos = paths.pos
    cdef CaptureState state = CaptureState(
        pos, pursuit.head, pos.colour[pursuit.head] == fight.to_play, earlier_move(fight, 1),
        earlier_move(fight, 2), banned_point(fight), True)
    cdef CaptureMoves moves
    cdef int scores[MOST_MOVES]
    cdef int i, rank, place, best = -1000, waiting = -1000
    describe_moves(&state, &moves)
    weights += CAPTURE_WEIGHTS * state.defending
    for i in range(moves.count):
        scores[i] = add_up(weights, &moves.of[i])
        best = max(best, scores[i])
        waiting = scores[i] if moves.moves[i] == PASS else waiting
    cdef int odds = (best - add_up(weights, &moves.position)) // STEPS_PER_CAPTURE_BIT
    pursuit.summary = 1 + (min(max(odds + 8, 0), 15) // 2
                           + 8 * min((best - waiting) // (3 * STEPS_PER_CAPTURE_BIT), 2)
                           + 24 * min((slack_of(paths, pursuit.head) + 3) // 4, 2))
    for i in range(moves.count):
        rank = UNLIKELY - (best - scores[i]) // STEPS_PER_CAPTURE_BIT
        if rank > 0 and moves.moves[i] != PASS:
            if rank > UNLIKELY // 2 and not around.found.place[moves.moves[i]]:
                add_candidate(&around.found, moves.moves[i], FURTHEST, IN_CHASE)
            place = around.found.place[moves.moves[i]]
            if place:
                around.chase[side][place - 1] = max(<int>around.chase[side][place - 1],
                                                    rank << 8 | pursuit.summary)


cdef void add_outskirts(Vicinity* around, const Paths* paths) noexcept nogil:
    """The points round the tight ones and on longer paths. It also shows the paths in `label`."""
    cdef const Position* pos = paths.pos
    cdef Candidates* found = &around.found
    cdef Point p, q
    cdef int i, j
    for i in range(around.tight):
        p = found.at[i].point
        found.label[p] = TARGET_LIBERTY
        for j in range(8):
            q = neighbour(p, j) if j < 4 else diagonal(p, j - 4)
            if pos.colour[q] == EMPTY and not found.place[q]:
                add_candidate(found, q, FURTHEST, BESIDE_PATH)
    for i in range(paths.near.count):
        p = q = paths.near.at[i]
        if pos.colour[p] == EMPTY and not found.place[p]:
            add_candidate(found, p, FURTHEST, ON_DETOUR)
        while found.label[q] == DEFENDER_STONE and slack_of(paths, p) <= TIGHT:
            found.label[q] = TARGET_STONE
            q = pos.next[q]


cdef void look_around(Vicinity* around, const Paths* paths, const Fight* fight,
                      const int8_t* capture_weights) noexcept nogil:
    cdef Candidates* found = &around.found
    cdef Walk walk
    cdef int side, i = 0
    walk.pos, walk.defender, walk.found = paths.pos, paths.connector, found
    walk.furthest, walk.count = WALK_FROM_PATH, 0
    found.count = found.ataris = found.liberties[0] = 0
    around.weakest, around.friends = WEAK, 0
    memset(around.pursuits, 0, sizeof(around.pursuits))
    memset(around.chase, 0, sizeof(around.chase))
    memset(around.width, 0, sizeof(around.width))
    look_at_board(paths.pos, paths.connector, found)
    start_walk(&walk, around, paths)
    while i < walk.count:
        visit_string(&walk, i)
        i += 1
    add_outskirts(around, paths)
    for side in range(2):
        for i in range(CHASED_STRINGS):
            if around.pursuits[side][i].head != NOWHERE:
                judge_pursuit(around, paths, fight, capture_weights, side,
                              &around.pursuits[side][i])
