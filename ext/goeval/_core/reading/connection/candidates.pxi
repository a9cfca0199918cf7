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

cdef struct WeakString:
    # What the capture weights make of a weak string on a path, for the side to move.
    Point head   # or NOWHERE
    int urgency  # the lowest is the most urgent
    int summary  # the odds, the loss by a pass, and the slack, packed as one feature

cdef struct PathCandidates:
    Candidates found
    WeakString weak[2][CHASED_STRINGS]   # cutting strings, and the connector's
    uint16_t chase[2][MOST_CANDIDATES]   # by candidate: its best rank in a chase << 8 | summary
    int tight                            # the first so many candidates are on a shortest path
    int weakest                          # the fewest liberties of a friend on one, up to WEAK
    int friends                          # how many there are
    uint8_t width[UNREACHED + 1]         # how many tight points lie at each distance


cdef inline void note_weak_string(WeakString* weak, Point head, int urgency) noexcept nogil:
    """Keeps the most urgent, in order."""
    cdef WeakString string = WeakString(head, urgency, 0)
    cdef int i
    for i in range(CHASED_STRINGS):
        if weak[i].head == NOWHERE or string.urgency < weak[i].urgency:
            weak[i], string = string, weak[i]
            if string.head == NOWHERE:
                return


cdef void add_path_points(Walk* walk, PathCandidates* around, const Paths* paths) noexcept nogil:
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
            note_weak_string(around.weak[0], p, slack + liberties)
        elif slack <= TIGHT:
            add_string(walk, p, 0, THE_TARGET, 4)
            around.weakest = min(around.weakest, liberties)
            around.friends += 1
            if liberties <= 3 + (paths.length <= LINK):
                note_weak_string(around.weak[1], p, slack + 2 * liberties)
    around.tight = around.found.count
    for i in range(around.tight):
        for j in range(4):
            q = neighbour(around.found.at[i].point, j)
            if pos.head[q] != NOWHERE:
                add_string(walk, q, CONTACT,
                           NEAR_FRIEND if pos.colour[q] == paths.connector else BLOCKER, 3)


cdef void judge_weak_string(PathCandidates* around, const Paths* paths, const Fight* fight,
                            const int8_t* weights, int side, WeakString* string) noexcept nogil:
    cdef const Position* pos = paths.pos
    cdef CaptureState state = CaptureState(
        pos, string.head, pos.colour[string.head] == fight.to_play, earlier_move(fight, 1),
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
    string.summary = 1 + (min(max(odds + 8, 0), 15) // 2
                          + 8 * min((best - waiting) // (3 * STEPS_PER_CAPTURE_BIT), 2)
                          + 24 * min((slack_of(paths, string.head) + 3) // 4, 2))
    for i in range(moves.count):
        rank = UNLIKELY - (best - scores[i]) // STEPS_PER_CAPTURE_BIT
        if rank > 0 and moves.moves[i] != PASS:
            if rank > UNLIKELY // 2 and not around.found.place[moves.moves[i]]:
                add_candidate(&around.found, moves.moves[i], FURTHEST, IN_CHASE)
            place = around.found.place[moves.moves[i]]
            if place:
                around.chase[side][place - 1] = max(<int>around.chase[side][place - 1],
                                                    rank << 8 | string.summary)


cdef void add_outskirts(PathCandidates* around, const Paths* paths) noexcept nogil:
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


cdef void look_around(PathCandidates* around, const Paths* paths, const Fight* fight,
                      const int8_t* capture_weights) noexcept nogil:
    cdef Walk walk
    cdef int side, i = 0
    open_walk(&walk, paths.pos, paths.connector, &around.found, WALK_FROM_PATH)
    around.weakest, around.friends = WEAK, 0
    memset(around.weak, 0, sizeof(around.weak))
    memset(around.chase, 0, sizeof(around.chase))
    memset(around.width, 0, sizeof(around.width))
    add_path_points(&walk, around, paths)
    while i < walk.count:
        visit_string(&walk, i)
        i += 1
    add_outskirts(around, paths)
    for side in range(2):
        for i in range(CHASED_STRINGS):
            if around.weak[side][i].head != NOWHERE:
                judge_weak_string(around, paths, fight, capture_weights, side,
                                  &around.weak[side][i])
