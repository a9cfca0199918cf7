# What a player would notice about each candidate move, as indices into the table of priors.

cdef enum:
    ESCAPE_LIBERTIES = 5
    MOST_MOVES = 64
    NOTICED = 24  # features of one move; unused places hold 0, which weighs nothing
    FEATURES = 65536

cdef struct CaptureScene:
    const Position* pos
    const int8_t* weights  # the attacker's, then the defender's
    Point target       # on the board, with fewer than ESCAPE_LIBERTIES
    bint defending
    Point last, own    # the two latest moves, or NOWHERE
    Point banned       # the ko that takes a threat to retake, or NOWHERE

cdef struct Described:
    uint16_t features[NOTICED]

cdef struct Description:
    Point escape                  # a move that makes five liberties; if so, nothing else is set
    int count
    Described position            # weighs the chance that no move works
    Point moves[MOST_MOVES]
    Described of[MOST_MOVES]

cdef enum:
    PAIRS = 171   # of sights, in either order
    GLIMPSES = 8  # kinds of sight, for points further off

cdef enum:
    # Where each group of features starts. All come once for each count of the target's liberties.
    CORNER = 1                                # two neighbours and the point between them
    RAY = CORNER + 4 * PAIRS * GLIMPSES       # a neighbour and the point beyond it
    REASON = RAY + 4 * SIGHTS * GLIMPSES      # why the point is a candidate
    STRENGTH = REASON + 4 * REASONS           # liberty? × friends × taken × own liberties
    ATARI = STRENGTH + 4 * 128                # liberty? × what is put in atari × both liberties
    CONNECTION = ATARI + 4 * 128              # the weakest string joined × stones × own liberties
    REACH = CONNECTION + 4 * 80               # liberty? × what the target can get × its besieger
    EXTENSION = REACH + 4 * 60                # what the target gets here × both liberties
    LAST_MOVE = EXTENSION + 4 * 128           # the distance from it × what stands there
    REMOTENESS = LAST_MOVE + 4 * 6 * SIGHTS   # × the distance from the move before; or a ko
    HASHED = REMOTENESS + 4 * 67              # patterns, and all else too varied to list

cdef struct Pattern:
    # Hashes of the points round a move, the same under every symmetry.
    uint32_t plain     # 3×3
    uint32_t rich      # 3×3, with the liberties of weak strings
    uint32_t diamond   # 3×3 and the four jumps

cdef struct Outlook:
    # What all the moves of a position share.
    const CaptureScene* scene
    Candidates found
    Colour mover
    int level                          # the target's liberties, less one
    Shape shapes[ESCAPE_LIBERTIES]     # of a move on each
    Pattern patterns[ESCAPE_LIBERTIES]
    int extended[ESCAPE_LIBERTIES]     # the target's liberties after its owner plays there
    uint64_t gained[ESCAPE_LIBERTIES]  # which they are, by place
    int blocked[ESCAPE_LIBERTIES]      # the attacker's, after playing there instead
    uint32_t prospects                 # a hash of both counts

# By sight: what is left of it at a distance (6 and 7 are weak strings), and without liberties.
cdef uint8_t[SIGHTS] GLIMPSE = [0, 1, 2, 3, 4, 5, 6, 6, 1, 1, 7, 7, 2, 2, 7, 7, 2, 2]
cdef uint8_t[SIGHTS] PLAIN = [0, 1, 2, 3, 4, 5, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2]
cdef uint8_t PAIR[SIGHTS][SIGHTS]
cdef uint32_t RICH_KEY[SIGHTS]
cdef uint32_t SIDE_KEY[SIGHTS]
cdef uint32_t CORNER_KEY[SIGHTS]
cdef uint32_t JUMP_KEY[SIGHTS]


cdef inline uint32_t scramble(uint32_t value) noexcept nogil:
    value = (value + 1) * 0x9E3779B1U
    return (value ^ value >> 15) * 0x85EBCA6BU


cdef void make_keys() noexcept nogil:
    cdef int a, b
    for a in range(SIGHTS):
        RICH_KEY[a] = scramble(a) | 1
        SIDE_KEY[a] = scramble(100 + PLAIN[a]) | 1
        CORNER_KEY[a] = scramble(200 + PLAIN[a]) | 1
        JUMP_KEY[a] = scramble(300 + (DEFENDER_STONE if a == TARGET_STONE else PLAIN[a] % 5)) | 1
        for b in range(a + 1):
            PAIR[a][b] = PAIR[b][a] = a * (a + 1) // 2 + b


make_keys()


cdef inline int hashed(int kind, uint32_t key, uint32_t context) noexcept nogil:
    key = (key + (32 * context + kind) * 0x632BE5ABU) * 0x9E3779B1U
    return HASHED + (<uint64_t>key * (FEATURES - HASHED) >> 32)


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
        out[i] = CORNER + (PAIRS * level + PAIR[side][next_side]) * GLIMPSES + GLIMPSE[corner]
        out[4 + i] = RAY + (SIGHTS * level + side) * GLIMPSES + GLIMPSE[jump]
        plain = SIDE_KEY[side] * SIDE_KEY[next_side] * CORNER_KEY[corner]
        pattern.plain += plain
        pattern.rich += RICH_KEY[side] * RICH_KEY[next_side] * CORNER_KEY[corner]
        pattern.diamond += plain * JUMP_KEY[jump] * JUMP_KEY[at[2 * step(i + 1)]]
    return pattern


cdef uint64_t adjoining(const Outlook* outlook, Point move) noexcept nogil:
    """The candidates that would be the target's liberties after its owner's move, by place."""
    cdef const Position* pos = outlook.scene.pos
    cdef uint64_t points = 0
    cdef int i
    for i in range(outlook.found.count):
        points |= <uint64_t>would_adjoin(pos, pos.colour[outlook.scene.target],
                                         outlook.found.at[i].point, move) << (i + 1)
    return points


cdef inline bint try_liberty(Outlook* outlook, int index) noexcept nogil:
    """Notes what each side gets by playing on one of the target's liberties. True for an escape."""
    cdef const CaptureScene* scene = outlook.scene
    cdef Point p = outlook.found.at[index].point
    cdef Shape* shape = &outlook.shapes[index]
    shape[0] = shape_of(scene.pos, &outlook.found, outlook.mover, p)
    cdef const Room* extension = &shape.own if scene.defending else &shape.rival
    cdef const Room* block = &shape.rival if scene.defending else &shape.own
    cdef int extended = min(extension.liberties, ESCAPE_LIBERTIES + 1)
    outlook.gained[index] = extension.points
    if not extension.exact:
        extended = liberties_after(scene.pos, scene.pos.colour[scene.target], p,
                                   ESCAPE_LIBERTIES + 1)
        if not scene.defending and extended <= ESCAPE_LIBERTIES:
            outlook.gained[index] = adjoining(outlook, p)
    outlook.extended[index] = extended
    outlook.blocked[index] = min(block.liberties, 3)
    outlook.prospects += scramble(8 * extended + outlook.blocked[index])
    return extended >= ESCAPE_LIBERTIES


cdef inline int reach_after(const Outlook* outlook, int index) noexcept nogil:
    """The target's liberties after a defence, or after an attack and the best extension."""
    cdef const CaptureScene* scene = outlook.scene
    cdef int i, reach = 1
    if scene.defending and index <= outlook.level:
        return outlook.extended[index]
    for i in range(outlook.level + 1):
        reach = max(reach, (i != index) * (outlook.extended[i]
                                           - <int>(outlook.gained[i] >> (index + 1) & 1)))
    return reach


cdef inline int distance(Point p, Point q) noexcept nogil:
    """0 if q is no point; then contact, diagonal, jump, knight's move, further."""
    cdef int rows = abs(row_of(p) - row_of(q)), columns = abs(column_of(p) - column_of(q))
    cdef int square = rows * rows + columns * columns
    return (q > PASS) * (1 + (square > 1) + (square > 2) + (square > 4) + (square > 5))


cdef inline void note_position(const Outlook* outlook, uint16_t* features) noexcept nogil:
    cdef const CaptureScene* scene = outlook.scene
    cdef const Candidates* found = &outlook.found
    cdef int i, level = outlook.level, size = min(stones_of(scene.pos, scene.target), 3)
    cdef int siege = 4 * found.weakest + level
    cdef uint32_t whole = 0
    cdef Pattern pattern
    memset(features, 0, sizeof(Described))
    for i in range(level + 1):
        pattern = outlook.patterns[i]
        whole += scramble(pattern.plain)
        features[i] = hashed(0, pattern.plain, level)
        features[4 + i] = hashed(1, pattern.diamond, level)
        features[8 + i] = hashed(2, 8 * outlook.extended[i] + outlook.blocked[i], siege)
    features[12] = hashed(3, whole, 0)
    features[13] = hashed(4, outlook.prospects, siege)
    features[14] = hashed(5, outlook.prospects, size)
    features[15] = hashed(6, found.besiegers, level)
    features[16] = hashed(7, found.ataris, level)
    features[17] = hashed(8, min(found.outskirts, 9), siege)
    features[SIGHTS] = hashed(9, 2 * size + (scene.banned != NOWHERE), siege)
    features[19] = hashed(10, found.sight[scene.last], level)
    features[20] = hashed(11, found.count // 3, level)


cdef inline void note_pass(const Outlook* outlook, uint16_t* features) noexcept nogil:
    memset(features, 0, sizeof(Described))
    features[0] = hashed(12, outlook.scene.banned != NOWHERE, outlook.level)
    features[1] = hashed(13, outlook.prospects, outlook.found.weakest)
    features[2] = hashed(14, outlook.found.besiegers, outlook.level)


cdef inline bint note_move(Outlook* outlook, int index, uint16_t* features) noexcept nogil:
    """False for a move that is not worth trying."""
    cdef const CaptureScene* scene = outlook.scene
    cdef const Candidates* found = &outlook.found
    cdef const Candidate* candidate = &found.at[index]
    cdef Point p = candidate.point
    cdef int i, level = outlook.level, on_liberty = index <= level, place = 2 * level + on_liberty
    cdef int reach = reach_after(outlook, index)
    cdef bint loses = (on_liberty and reach == 1) if scene.defending else reach >= ESCAPE_LIBERTIES
    loses = loses and not would_capture(scene.pos, outlook.mover, p)
    if loses and not on_liberty:
        return False
    cdef Pattern pattern = note_pattern(&found.sight[p], level, features)
    cdef Shape shape
    if on_liberty:
        outlook.patterns[index] = pattern  # the position is described by these too
        shape = outlook.shapes[index]
    else:
        shape = shape_of(scene.pos, found, outlook.mover, p)
    if loses or shape.own.liberties == 0:
        return False

    cdef int own = min(shape.own.liberties, 4) - 1, both = 4 * own + min(shape.rival.liberties, 3)
    cdef int extension = 1 + outlook.extended[index] if on_liberty else 0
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
    features[16] = (LAST_MOVE + (6 * level + distance(p, scene.last)) * SIGHTS
                    + found.sight[scene.last])
    features[17] = REMOTENESS + 67 * level + (
        66 if p == scene.banned else candidate.remoteness // 6 * 6 + distance(p, scene.own))
    features[SIGHTS] = hashed(15, pattern.rich, level > 1)
    features[19] = hashed(16, pattern.plain, level)
    features[20] = hashed(17, pattern.diamond, 0)
    features[21] = hashed(18, reasons, 4 * min(found.weakest, level + 2) + min(own, 2))
    features[22] = hashed(19, outlook.prospects,
                          (8 * candidate.reasons[0] + extension) * 4 + min(own, 2))
    features[23] = hashed(20, pattern.plain, 4 * both + 2 * (shape.atari > 0) + (shape.taken > 0))
    return True


cdef void describe_moves(const CaptureScene* scene, Description* out) noexcept nogil:
    """Leaves out suicides and moves that plainly lose."""
    cdef const Position* pos = scene.pos
    cdef Colour defender = pos.colour[scene.target]
    cdef bint urgent = scene.defending and needs_liberty_now(pos, scene.target)
    cdef Outlook outlook
    cdef int i, count = 0
    outlook.scene = scene
    outlook.mover = defender if scene.defending else other(defender)
    outlook.level = liberties_of(pos, scene.target) - 1
    outlook.prospects = 0
    out.escape, out.count = NOWHERE, 0
    find_candidates(pos, scene.target, scene.defending, scene.last, &outlook.found)
    for i in range(outlook.level + 1):
        if try_liberty(&outlook, i) and scene.defending and outlook.found.at[i].point != pos.ko:
            out.escape = outlook.found.at[i].point
            return
    for i in range(outlook.found.count):
        if not (urgent and outlook.found.at[i].remoteness >= CONTACT):
            out.moves[count] = outlook.found.at[i].point
            count += note_move(&outlook, i, out.of[count].features)
    # An attacker passes only to wait for a ko.
    if not urgent and (scene.defending or outlook.found.place[scene.banned] != 0):
        out.moves[count] = PASS
        note_pass(&outlook, out.of[count].features)
        count += 1
    out.count = count
    note_position(&outlook, out.position.features)
