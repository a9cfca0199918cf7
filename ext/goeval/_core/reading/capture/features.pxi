# What a player would notice about each candidate move, as indices into the table of weights.

cdef enum:
    ESCAPE_LIBERTIES = 5
    MOST_MOVES = 64
    CAPTURE_FEATURES = 24  # features of one move; unused places hold 0, which weighs nothing
    CAPTURE_WEIGHTS = 65536

cdef struct CaptureState:
    const Position* pos
    Point target     # on the board, with fewer than ESCAPE_LIBERTIES
    bint defending
    Point last, own  # the two latest moves, or NOWHERE
    Point banned     # the ko that takes a threat to retake, or NOWHERE
    bint wants_all   # list the moves even if one of them escapes

cdef struct FeatureRow:
    uint16_t features[CAPTURE_FEATURES]

cdef struct CaptureMoves:
    Point escape         # a move that makes five liberties; if so, nothing else is set
    int count
    FeatureRow position  # weighs the chance that no move works
    Point moves[MOST_MOVES]
    FeatureRow of[MOST_MOVES]

cdef enum:
    PAIRS = 171        # of labels, in either order
    COARSE_LABELS = 8  # kinds of label, for points further off

cdef enum:
    # Where each group of features starts. All come once for each count of the target's liberties.
    CORNER = 1                                # two neighbours and the point between them
    RAY = CORNER + 4 * PAIRS * COARSE_LABELS  # a neighbour and the point beyond it
    REASON = RAY + 4 * CAPTURE_LABELS * COARSE_LABELS  # why the point is a candidate
    STRENGTH = REASON + 4 * REASONS           # liberty? × friends × taken × own liberties
    ATARI = STRENGTH + 4 * 128                # liberty? × what is put in atari × both liberties
    CONNECTION = ATARI + 4 * 128              # the weakest string joined × stones × own liberties
    REACH = CONNECTION + 4 * 80               # liberty? × what the target can get × its enemy
    EXTENSION = REACH + 4 * 60                # what the target gets here × both liberties
    LAST_MOVE = EXTENSION + 4 * 128           # the distance from it × what stands there
    DISTANCE = LAST_MOVE + 4 * 6 * CAPTURE_LABELS  # × the distance from the move before; or a ko
    HASHED = DISTANCE + 4 * 67                # patterns, and all else too varied to list

cdef struct Pattern:
    # Hashes of the points round a move, the same under every symmetry.
    uint32_t plain    # 3×3
    uint32_t rich     # 3×3, with the liberties of weak strings
    uint32_t diamond  # 3×3 and the four jumps

cdef struct MoveContext:
    # What all the moves of a position share.
    const CaptureState* state
    Candidates found
    Colour mover
    int level                          # the target's liberties, less one
    Shape shapes[ESCAPE_LIBERTIES]     # of a move on each
    Pattern patterns[ESCAPE_LIBERTIES]
    int extended[ESCAPE_LIBERTIES]     # the target's liberties after its owner plays there
    uint64_t gained[ESCAPE_LIBERTIES]  # which they are, by place
    int blocked[ESCAPE_LIBERTIES]      # the attacker's, after playing there instead
    uint32_t liberty_hash              # a hash of both counts

# By label: what is left of it at a distance (6 and 7 are weak strings), and without liberties.
cdef uint8_t[CAPTURE_LABELS] COARSE = [0, 1, 2, 3, 4, 5, 6, 6, 1, 1, 7, 7, 2, 2, 7, 7, 2, 2]
cdef uint8_t[CAPTURE_LABELS] PLAIN = [0, 1, 2, 3, 4, 5, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2]
cdef uint8_t PAIR[CAPTURE_LABELS][CAPTURE_LABELS]
cdef uint32_t RICH_KEY[CAPTURE_LABELS]
cdef uint32_t SIDE_KEY[CAPTURE_LABELS]
cdef uint32_t CORNER_KEY[CAPTURE_LABELS]
cdef uint32_t JUMP_KEY[CAPTURE_LABELS]


cdef inline uint32_t scramble(uint32_t value) noexcept nogil:
    value = (value + 1) * 0x9E3779B1U
    return (value ^ value >> 15) * 0x85EBCA6BU


cdef void make_keys() noexcept nogil:
    cdef int a, b
    for a in range(CAPTURE_LABELS):
        RICH_KEY[a] = scramble(a) | 1
        SIDE_KEY[a] = scramble(100 + PLAIN[a]) | 1
        CORNER_KEY[a] = scramble(200 + PLAIN[a]) | 1
        JUMP_KEY[a] = scramble(300 + (DEFENDER_STONE if a == TARGET_STONE else PLAIN[a] % 5)) | 1
        for b in range(a + 1):
            PAIR[a][b] = PAIR[b][a] = a * (a + 1) // 2 + b


make_keys()


cdef inline int hashed(int kind, uint32_t key, uint32_t context) noexcept nogil:
    key = (key + (32 * context + kind) * 0x632BE5ABU) * 0x9E3779B1U
    return HASHED + (<uint64_t>key * (CAPTURE_WEIGHTS - HASHED) >> 32)


cdef inline int step(int turns) noexcept nogil:
    """Up, turned clockwise."""
    return (1 if turns & 1 else -STRIDE) * (-1 if turns & 2 else 1)


cdef inline Pattern note_pattern(const uint8_t* at, int level, uint16_t* out) noexcept nogil:
    """Writes the four corners and the four rays."""
    cdef Pattern pattern = Pattern(0, 0, 0)
    cdef int i, side, next_side, corner, jump
    cdef uint32_t plain
    for i in range(4):
        side, next_side = at[step(i)], at[step(i + 1)]
        corner, jump = at[step(i) + step(i + 1)], at[2 * step(i)]
        out[i] = CORNER + (PAIRS * level + PAIR[side][next_side]) * COARSE_LABELS + COARSE[corner]
        out[4 + i] = RAY + (CAPTURE_LABELS * level + side) * COARSE_LABELS + COARSE[jump]
        plain = SIDE_KEY[side] * SIDE_KEY[next_side] * CORNER_KEY[corner]
        pattern.plain += plain
        pattern.rich += RICH_KEY[side] * RICH_KEY[next_side] * CORNER_KEY[corner]
        pattern.diamond += plain * JUMP_KEY[jump] * JUMP_KEY[at[2 * step(i + 1)]]
    return pattern


cdef inline bint try_liberty(MoveContext* context, int index) noexcept nogil:
    """Notes what each side gets by playing on one of the target's liberties. True for an escape."""
    cdef const CaptureState* state = context.state
    cdef Point p = context.found.at[index].point
    cdef Shape* shape = &context.shapes[index]
    shape[0] = shape_of(state.pos, &context.found, context.mover, p)
    cdef const NewLiberties* extension = &shape.own if state.defending else &shape.rival
    cdef const NewLiberties* block = &shape.rival if state.defending else &shape.own
    cdef int extended = min(extension.liberties, ESCAPE_LIBERTIES + 1)
    context.gained[index] = extension.points
    if not extension.exact:
        extended = liberties_after(state.pos, state.pos.colour[state.target], p,
                                   ESCAPE_LIBERTIES + 1)
    context.extended[index] = extended
    context.blocked[index] = min(block.liberties, 3)
    context.liberty_hash += scramble(8 * extended + context.blocked[index])
    return extended >= ESCAPE_LIBERTIES


cdef inline int reach_after(const MoveContext* context, int index) noexcept nogil:
    """The target's liberties after a defence, or after an attack and the best extension."""
    cdef const CaptureState* state = context.state
    cdef int i, reach = 1
    if state.defending and index <= context.level:
        return context.extended[index]
    for i in range(context.level + 1):
        reach = max(reach, (i != index) * (context.extended[i]
                                           - <int>(context.gained[i] >> (index + 1) & 1)))
    return reach


cdef inline int move_distance(Point p, Point q) noexcept nogil:
    """0 if q is no point; then contact, diagonal, jump, knight's move, further."""
    cdef int rows = abs(row_of(p) - row_of(q)), columns = abs(column_of(p) - column_of(q))
    cdef int square = rows * rows + columns * columns
    return (q > PASS) * (1 + (square > 1) + (square > 2) + (square > 4) + (square > 5))


cdef inline void note_position(const MoveContext* context, uint16_t* features) noexcept nogil:
    cdef const CaptureState* state = context.state
    cdef const Candidates* found = &context.found
    cdef int i, level = context.level, size = min(stones_of(state.pos, state.target), 3)
    cdef int pressure = 4 * found.weakest + level
    cdef uint32_t whole = 0
    cdef Pattern pattern
    memset(features, 0, sizeof(FeatureRow))
    for i in range(level + 1):
        pattern = context.patterns[i]
        whole += scramble(pattern.plain)
        features[i] = hashed(0, pattern.plain, level)
        features[4 + i] = hashed(1, pattern.diamond, level)
        features[8 + i] = hashed(2, 8 * context.extended[i] + context.blocked[i], pressure)
    features[12] = hashed(3, whole, 0)
    features[13] = hashed(4, context.liberty_hash, pressure)
    features[14] = hashed(5, context.liberty_hash, size)
    features[15] = hashed(6, found.enemy_counts, level)
    features[16] = hashed(7, found.ataris, level)
    features[17] = hashed(8, min(found.outskirts, 9), pressure)
    features[18] = hashed(9, 2 * size + (state.banned != NOWHERE), pressure)
    features[19] = hashed(10, found.label[state.last], level)
    features[20] = hashed(11, found.count // 3, level)


cdef inline void note_pass(const MoveContext* context, uint16_t* features) noexcept nogil:
    memset(features, 0, sizeof(FeatureRow))
    features[0] = hashed(12, context.state.banned != NOWHERE, context.level)
    features[1] = hashed(13, context.liberty_hash, context.found.weakest)
    features[2] = hashed(14, context.found.enemy_counts, context.level)


cdef inline bint note_move(MoveContext* context, int index, uint16_t* features) noexcept nogil:
    """False for a move that is not worth trying."""
    cdef const CaptureState* state = context.state
    cdef const Candidates* found = &context.found
    cdef const Candidate* candidate = &found.at[index]
    cdef Point p = candidate.point
    cdef int i, level = context.level, on_liberty = index <= level, place = 2 * level + on_liberty
    cdef int reach = reach_after(context, index)
    cdef bint loses = (on_liberty and reach == 1) if state.defending else reach >= ESCAPE_LIBERTIES
    loses = loses and not would_capture(state.pos, context.mover, p)
    if loses and not on_liberty:
        return False
    cdef Pattern pattern = note_pattern(&found.label[p], level, features)
    cdef Shape shape
    if on_liberty:
        context.patterns[index] = pattern  # the position is described by these too
        shape = context.shapes[index]
    else:
        shape = shape_of(state.pos, found, context.mover, p)
    if loses or shape.own.liberties == 0:
        return False

    cdef int own = min(shape.own.liberties, 4) - 1, both = 4 * own + min(shape.rival.liberties, 3)
    cdef int extension = 1 + context.extended[index] if on_liberty else 0
    cdef uint32_t reasons = 0
    for i in range(MOST_REASONS):
        features[8 + i] = (i < candidate.reason_count) * (
            REASON + REASONS * level + candidate.reasons[i])
        reasons += scramble(features[8 + i])
    features[11] = STRENGTH + 64 * place + 16 * shape.friends + 4 * shape.taken + own
    features[12] = ATARI + 64 * place + 16 * shape.atari + both
    features[13] = CONNECTION + 80 * level + 16 * shape.weakest_friend + 4 * shape.friends + own
    features[14] = REACH + 30 * place + WEAK * (max(reach, 1) - 1) + found.weakest - 1
    features[15] = EXTENSION + 128 * level + 16 * extension + both
    features[16] = (LAST_MOVE + (6 * level + move_distance(p, state.last)) * CAPTURE_LABELS
                    + found.label[state.last])
    features[17] = DISTANCE + 67 * level + (
        66 if p == state.banned else candidate.distance // 6 * 6 + move_distance(p, state.own))
    features[18] = hashed(15, pattern.rich, level > 1)
    features[19] = hashed(16, pattern.plain, level)
    features[20] = hashed(17, pattern.diamond, 0)
    features[21] = hashed(18, reasons, 4 * min(found.weakest, level + 2) + min(own, 2))
    features[22] = hashed(19, context.liberty_hash,
                          (8 * candidate.reasons[0] + extension) * 4 + min(own, 2))
    features[23] = hashed(20, pattern.plain, 4 * both + 2 * (shape.atari > 0) + (shape.taken > 0))
    return True


cdef void describe_moves(const CaptureState* state, CaptureMoves* out) noexcept nogil:
    """Leaves out suicides and moves that plainly lose."""
    cdef const Position* pos = state.pos
    cdef Colour defender = pos.colour[state.target]
    cdef bint urgent = state.defending and needs_liberty_now(pos, state.target)
    cdef MoveContext context
    cdef int i, count = 0
    context.state = state
    context.mover = defender if state.defending else other(defender)
    context.level = liberties_of(pos, state.target) - 1
    context.liberty_hash = 0
    out.escape, out.count = NOWHERE, 0
    find_candidates(pos, state.target, state.defending, state.last, &context.found)
    for i in range(context.level + 1):
        if try_liberty(&context, i) and state.defending and not state.wants_all and (
                context.found.at[i].point != pos.ko):
            out.escape = context.found.at[i].point
            return
    for i in range(context.found.count):
        if not (urgent and context.found.at[i].distance >= CONTACT):
            out.moves[count] = context.found.at[i].point
            count += note_move(&context, i, out.of[count].features)
    # An attacker passes only to wait for a ko.
    if not urgent and (state.defending or context.found.place[state.banned] != 0):
        out.moves[count] = PASS
        note_pass(&context, out.of[count].features)
        count += 1
    out.count = count
    note_position(&context, out.position.features)
