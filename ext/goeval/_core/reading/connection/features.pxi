# What a player would notice about each move of a connection, as indices into the table of weights.

cdef enum:
    DESCRIBED_POINTS = 3  # the tight points whose patterns also describe the position

cdef struct Sides:
    # Hashes of the points round a move that tell the stones on one side of it from the others.
    uint32_t square, diamond, circle

cdef struct ConnectionContext:
    const Fight* fight
    const Paths* paths
    const PathCandidates* around
    int level   # the length of the shortest path, in four classes
    int length  # and in finer ones


cdef inline int side_label(const ConnectionContext* context, Point q, int near) noexcept nogil:
    """`near` is how far along the path the nearest friend lies."""
    cdef const Paths* paths = context.paths
    cdef Point head = paths.pos.head[q]
    cdef int label = PLAIN[context.around.found.label[q]]
    if paths.pos.colour[q] != paths.connector:
        return label % TARGET_LIBERTY
    if slack_of(paths, head) > TIGHT:
        return DEFENDER_STONE
    return TARGET_STONE + (abs(paths.ends[0].to[head] - near) > LINK)


cdef inline Sides sides_of(const ConnectionContext* context, Point p, int near) noexcept nogil:
    cdef Sides sides = Sides(0, 0, 0)
    cdef int beside[4]
    cdef int ray[4]
    cdef int i, j, corner, left, right
    for i in range(4):
        beside[i] = side_label(context, p + step(i), near)
        ray[i] = beside[i] + 8 * side_label(context, p + 2 * step(i), near)
    for i in range(4):
        j = (i + 1) % 4
        corner = scramble(side_label(context, p + step(i) + step(j), near) + 1000) | 1
        left = ray[i] + 64 * side_label(context, p + 2 * step(i) + step(j), near)
        right = ray[j] + 64 * side_label(context, p + step(i) + 2 * step(j), near)
        sides.square += RICH_KEY[beside[i]] * RICH_KEY[beside[j]] * <uint32_t>corner
        sides.diamond += (scramble(ray[i]) | 1) * (scramble(ray[j]) | 1) * <uint32_t>corner
        sides.circle += (scramble(left) | 1) * (scramble(right) | 1) * <uint32_t>corner
    return sides


cdef inline Sides note_connection_move(const ConnectionContext* context, int index,
                                       uint16_t* features) noexcept nogil:
    cdef const Fight* fight = context.fight
    cdef const Paths* paths = context.paths
    cdef const PathCandidates* around = context.around
    cdef const Candidate* candidate = &around.found.at[index]
    cdef Point p = candidate.point, last = earlier_move(fight, 1)
    cdef int i, level = context.level, slack = MOST_SLACK + 1, near = 0, width = 0
    cdef int[2] gaps = [0, 0]  # to the friends before and after it
    if paths.ends[1].to[p] != UNREACHED:
        slack = slack_of(paths, p) + (MOST_SLACK + 2) * is_dead_end(paths, p)
        width = min(around.width[paths.ends[0].to[p]], 4)
        for i in range(2):
            gaps[i] = min(paths.ends[i].to[p] - paths.ends[i].to[paths.ends[i].origin[p]], 16)
        near = paths.ends[0].to[paths.ends[gaps[1] < gaps[0]].origin[p]]
    cdef int place = 4 * min((slack + 3) // 4, 4) + level
    cdef Pattern pattern = note_pattern(&around.found.label[p], level, features)
    cdef Sides sides = sides_of(context, p, near)
    cdef Shape shape = shape_of(paths.pos, &around.found, fight.to_play, p)
    cdef int both = 8 * min(shape.own.liberties, 5) + min(shape.rival.liberties, 5)
    cdef int force = 2 * shape.atari + (shape.taken > 0)
    features[8] = hashed(0, candidate.reasons[0], place)
    features[9] = hashed(1, candidate.reasons[candidate.reason_count - 1],
                         4 * candidate.reason_count + min(shape.own.liberties, 3))
    features[10] = hashed(2, 8 * slack + width, context.length)
    features[11] = hashed(3, 16 * shape.weakest_friend + 4 * shape.friends + shape.taken,
                          32 * min(shape.own.liberties, 5) + place)
    features[12] = hashed(4, 8 * both + force, place)
    features[13] = hashed(5, around.chase[0][index], level)
    features[14] = hashed(6, around.chase[1][index], level)
    features[15] = hashed(7, 6 if p == banned_point(fight) else move_distance(p, last),
                          2 * around.found.label[last] + (slack <= TIGHT))
    features[16] = hashed(8, 32 * min(gaps[0], gaps[1]) + max(gaps[0], gaps[1]), place)
    features[17] = hashed(9, pattern.rich, 0)
    features[18] = hashed(10, pattern.plain, level)
    features[19] = hashed(11, sides.square, place)
    features[20] = hashed(12, sides.diamond, slack <= TIGHT)
    features[21] = hashed(13, sides.circle, 0) if slack <= 2 * PLAIN_POINT else 0
    features[22] = hashed(14, sides.square, 4 * min(shape.own.liberties, 3) + min(force, 3))
    features[23] = hashed(15, (around.chase[0][index] >> 9) + 4 * (around.chase[1][index] >> 9),
                          8 * place + around.weakest)
    return sides


cdef inline void note_connection(const ConnectionContext* context,
                                 uint16_t* features) noexcept nogil:
    """All but the patterns."""
    cdef const PathCandidates* around = context.around
    cdef const Paths* paths = context.paths
    cdef int i, level = context.level, length = context.length
    cdef int cutting = around.weak[0][0].summary, own = around.weak[1][0].summary
    cdef int narrow = 0, detours = 0
    for i in range(around.tight):
        narrow += around.width[paths.ends[0].to[around.found.at[i].point]] == 1
    for i in range(paths.near.count):
        detours += slack_of(paths, paths.near.at[i]) <= 2 * PLAIN_POINT
    features[0] = hashed(16, min(around.tight, 12), length)
    features[1] = hashed(17, 8 * min(narrow, 5) + min(around.friends, 5), length)
    features[2] = hashed(18, around.weakest, length)
    features[3] = hashed(19, cutting, length)
    features[4] = hashed(20, own, level)
    features[5] = hashed(21, around.weak[0][1].summary, level)
    features[6] = hashed(22, around.weak[1][1].summary, level)
    features[7] = hashed(23, cutting, own)
    features[8] = hashed(24, around.found.ataris, level)
    features[9] = hashed(25, min(detours - around.tight, 16) // 2, length)
    features[10] = hashed(26, around.found.label[earlier_move(context.fight, 1)],
                          2 * level + (banned_point(context.fight) != NOWHERE))
    features[11] = hashed(27, around.found.count // 4, level)


cdef void describe_connection(const Fight* fight, const Paths* paths, const PathCandidates* around,
                              bint in_region, CaptureMoves* out) noexcept nogil:
    """Every legal candidate, and last a pass."""
    cdef int i, length = min(paths.length, 28), described = 0
    cdef ConnectionContext context = ConnectionContext(
        fight, paths, around, (length > 2) + (length > 6) + (length > 10), length)
    cdef uint16_t* position = out.position.features
    cdef uint32_t whole = 0
    cdef Sides sides
    cdef Point p
    memset(position, 0, sizeof(FeatureRow))
    note_connection(&context, position)
    out.count = 0
    for i in range(around.found.count):
        p = out.moves[out.count] = around.found.at[i].point
        if is_suicide(paths.pos, fight.to_play, p) or (
                in_region and not fight.flags[p] & EITHER_PLAYS):
            continue
        sides = note_connection_move(&context, i, out.of[out.count].features)
        out.count += 1
        if i < around.tight and paths.cost[p] > LINK and slack_of(paths, p) == 0:
            whole += scramble(sides.square)
            if described < DESCRIBED_POINTS:
                position[13 + 2 * described] = hashed(28, sides.square, context.level)
                position[14 + 2 * described] = hashed(29, sides.diamond, 0)
                described += 1
    position[12] = hashed(30, whole, context.level)
    out.moves[out.count] = PASS
    memset(&out.of[out.count], 0, sizeof(FeatureRow))
    out.of[out.count].features[0] = hashed(31, banned_point(fight) != NOWHERE, length)
    out.count += 1
