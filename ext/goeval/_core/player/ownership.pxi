# Whose each point is likely to be at the end of the game. An estimate, never a proof.
#
# The whole-board evaluation, in four steps.
#
# 1. Strings that the player to move can take in a ladder are lifted off the board.
# 2. Each empty point is measured from the nearest stone of each colour.
# 3. Strings joined by points nearer to their own colour form a group. Its chance of life grows with
#    its room for eyes or to run, the entropy of its best string, and weaker groups beside it.
# 4. A point goes to the nearer colour if both groups live, and else to the survivor.

cdef struct Ownership:
    float entropy[POINTS]  # raw, by head
    float life[POINTS]     # by head: the chance that the string stays on the board
    float prisoners        # Black's expected lead in captures still to come

cdef enum:
    UNREACHED = 255
    FAR = 7  # greater distances count as this

cdef float CAUGHT = 0.15  # the chance of life of a string that is lifted

# A group's vigour is in points of eye space. Between these two, its life is in doubt.
cdef float DOOMED = 1, SAFE = 8

cdef float PULL[FAR + 1]  # of a stone, by distance
PULL[:] = [0, 81, 27, 9, 3, 1, 0.3, 0.1]

cdef struct Distances:
    # From one colour's stones, through empty points.
    int count
    uint8_t steps[POINTS]
    uint16_t order[MAX_AREA + 1]  # the stones, then the points reached, nearest first
    float life[POINTS]            # of the safest of the nearest strings

cdef struct Group:
    float size
    float vigour  # on its own
    float prey    # the room it gains by taking a weaker neighbour
    float escape  # its chance of life by running

cdef struct Region:
    # Connected empty points.
    float wildness  # from 0 to 1, as its size outgrows its walls
    float escape    # the chance of life of a group that can run here
    float life[3]   # by colour: of the safest string beside it

cdef struct Survey:
    const Position* pos
    uint8_t colour[POINTS]    # without the lifted strings
    Distances distances[2]    # by colour - BLACK
    # Both are numbered from 1, and 0 is none.
    int group_count, region_count
    Group groups[MAX_AREA + 1]
    Region regions[MAX_AREA + 1]
    uint16_t group[POINTS]
    uint16_t region[POINTS]


cdef inline int sign_of(Colour colour) noexcept nogil:
    return 1 if colour == BLACK else -1


cdef inline float ramp(float value, float low, float high) noexcept nogil:
    cdef float t = min(<float>1, max(<float>0, (value - low) / (high - low)))
    return t * t * (3 - 2 * t)


cdef float tactical_life(Position* pos, Colour to_play, Point head, float entropy) noexcept nogil:
    """The chance that a string is not simply caught, whatever becomes of its group."""
    cdef bint moves_first = pos.colour[head] == to_play
    if pos.liberties[head] == 1:
        return 0.7 if moves_first and ladder_escape(pos, head) != NOWHERE else CAUGHT
    if pos.liberties[head] == 2 and entropy < INFINITY and ladder_attack(pos, head) != NOWHERE:
        return 0.7 if moves_first else CAUGHT
    return 0.9 + 0.1 * ramp(entropy, 0, 2.3)


cdef void measure_distances(
        const uint8_t* colours, Point end, Colour colour, Distances* out) noexcept nogil:
    # Without branches, which would be unpredictable here.
    cdef Point p, q
    cdef int i, steps, done = 0, count = 0
    cdef bint is_new
    for p in range(end + STRIDE):
        out.steps[p] = 0 if colours[p] == colour else UNREACHED
    for p in range(first_point(), end):
        out.order[count] = p
        count += colours[p] == colour
    while done < count:
        p = out.order[done]
        steps = min(out.steps[p] + 1, FAR)
        done += 1
        for i in range(4):
            q = out.order[count] = neighbour(p, i)
            is_new = (colours[q] == EMPTY) & (out.steps[q] == UNREACHED)
            out.steps[q] -= is_new * (UNREACHED - steps)
            count += is_new
    out.count = count


cdef void gather_region(Survey* survey, Point start) noexcept nogil:
    cdef uint16_t members[MAX_AREA + 1]
    cdef int i, walls = 0, done = 0, count = 1
    cdef bint is_new
    cdef Point q
    survey.region_count += 1
    members[0], survey.region[start] = start, survey.region_count
    while done < count:
        for i in range(4):
            q = members[count] = neighbour(members[done], i)
            is_new = (survey.colour[q] == EMPTY) & (survey.region[q] == 0)
            survey.region[q] += is_new * survey.region_count
            count += is_new
            walls += (survey.colour[q] == BLACK) | (survey.colour[q] == WHITE)
        done += 1
    cdef Region* region = &survey.regions[survey.region_count]
    region.wildness = ramp(count, 3 * walls, 6 * walls + 1)
    region.escape = 0.75 * ramp(count, 10, 45)
    region.life[BLACK] = region.life[WHITE] = 0


cdef inline int lead_at(const Survey* survey, Colour colour, Point p) noexcept nogil:
    """How many steps nearer to the point this colour is."""
    return (survey.distances[other(colour) - BLACK].steps[p]
            - survey.distances[colour - BLACK].steps[p])


cdef inline float room_at(const Survey* survey, Colour colour, Point p) noexcept nogil:
    """What an empty point on its own side adds to a group's room for eyes."""
    cdef int i, spoilers = 0, empty = 0
    cdef bint on_edge = False
    for i in range(4):
        on_edge |= survey.colour[neighbour(p, i)] == EDGE
        empty += survey.colour[neighbour(p, i)] == EMPTY
        spoilers += survey.colour[diagonal(p, i)] == other(colour)
    if spoilers + on_edge >= 2:
        return 0.3 if empty else 0
    if not empty:
        return 2.2  # an eye already
    return 0.6 if lead_at(survey, colour, p) == 1 else 1


cdef inline bint is_linked(const Survey* survey, Colour colour, Point p, int i) noexcept nogil:
    """Are the stone at p and one at diagonal(p, i) joined by two empty points?"""
    cdef Point q = diagonal(p, i)
    cdef int across = column_of(q) - column_of(p)
    return ((survey.colour[q] == colour) & (survey.colour[p + across] == EMPTY)
            & (survey.colour[q - across] == EMPTY))


cdef void gather_group(Survey* survey, const Ownership* owners, Point stone) noexcept nogil:
    cdef uint16_t members[MAX_AREA]
    cdef Colour colour = survey.colour[stone]
    cdef int i, done = 0, count = 1
    cdef float room = 0, escape = 0, entropy = 0
    cdef Point p, q
    survey.group_count += 1
    members[0], survey.group[stone] = stone, survey.group_count
    while done < count:
        p = members[done]
        done += 1
        for i in range(4):
            q = neighbour(p, i)
            if not survey.group[q] and lead_at(survey, colour, q) > 0:
                members[count], survey.group[q] = q, survey.group_count
                count += 1
        if survey.colour[p] == EMPTY:
            room += room_at(survey, colour, p)
            continue
        entropy = max(entropy, owners.entropy[survey.pos.head[p]])
        for i in range(4):
            escape = max(escape, survey.regions[survey.region[neighbour(p, i)]].escape)
            q = diagonal(p, i)
            if is_linked(survey, colour, p, i) and not survey.group[q]:
                members[count], survey.group[q] = q, survey.group_count
                count += 1
    room += entropy if entropy == INFINITY else 0.7 * min(entropy, <float>8)
    survey.groups[survey.group_count] = Group(count, room, 0, escape)


cdef void find_prey(Survey* survey, Point stone) noexcept nogil:
    """Of two weak groups side by side, the weaker is the other's eye space."""
    cdef Group* own = &survey.groups[survey.group[stone]]
    cdef const Group* beside
    cdef Point q
    cdef int i
    if own.vigour >= SAFE:
        return
    for i in range(8):
        q = neighbour(stone, i) if i < 4 else diagonal(stone, i - 4)
        if survey.colour[q] == other(survey.colour[stone]):
            beside = &survey.groups[survey.group[q]]
            if beside.vigour < SAFE:
                own.prey = max(own.prey, min(beside.size + 1, <float>6)
                               * ramp(own.vigour - beside.vigour, -0.5, 1.5)
                               * (1 - ramp(beside.vigour, DOOMED, SAFE)))


cdef void spread_life(
        const Position* pos, const Ownership* owners, Distances* distances) noexcept nogil:
    cdef int i, j
    cdef Point p, q
    cdef float life
    memset(distances.life, 0, (end_point(pos) + STRIDE) * sizeof(float))
    for i in range(distances.count):
        p = distances.order[i]
        life = owners.life[pos.head[p]] if distances.steps[p] == 0 else distances.steps[p] == FAR
        for j in range(4):
            q = neighbour(p, j)
            life = max(life, distances.life[q] * (distances.steps[q] < distances.steps[p]))
        distances.life[p] = life


cdef inline float share_of(const Survey* survey, Point p) noexcept nogil:
    """Black's share of an empty point."""
    cdef const Distances* black = &survey.distances[0]
    cdef const Distances* white = &survey.distances[1]
    cdef float b = black.life[p], ours = PULL[min(black.steps[p], FAR)]
    cdef float w = white.life[p], theirs = PULL[min(white.steps[p], FAR)]
    # A region is territory once one side cannot live there. Where walls are few, anyone can.
    cdef const Region* region = &survey.regions[survey.region[p]]
    cdef float contest = max(min(region.life[BLACK], region.life[WHITE]), region.wildness)
    # The edge is a wall for free, so less pull is needed to hold a point near it.
    cdef int row = min(row_of(p), survey.pos.rows - 1 - row_of(p), 3)
    cdef int column = min(column_of(p), survey.pos.columns - 1 - column_of(p), 3)
    cdef float openness = contest * (16 + 2 * row * column)
    if white.steps[p] == UNREACHED:
        return 0 if black.steps[p] == UNREACHED else (2 * b - 1) * ours / (ours + openness)
    if black.steps[p] == UNREACHED:
        return (1 - 2 * w) * theirs / (theirs + openness)
    return (b * w * (ours - theirs) / (ours + theirs + openness)
            + b * (1 - w) * ours / (ours + openness) - w * (1 - b) * theirs / (theirs + openness))


cdef void note_life(Survey* survey, Point stone, float life) noexcept nogil:
    cdef Colour colour = survey.colour[stone]
    cdef Region* region
    cdef int i
    for i in range(4):
        region = &survey.regions[survey.region[neighbour(stone, i)]]
        region.life[colour] = max(region.life[colour], life)


cdef float count_points(const Survey* survey, const Ownership* owners) noexcept nogil:
    cdef const Position* pos = survey.pos
    cdef float lead = 0
    cdef int row
    cdef Point p
    for row in range(pos.rows):
        for p in range(point_at(row, 0), point_at(row, pos.columns)):
            if pos.colour[p] == EMPTY:
                lead += share_of(survey, p)
            elif survey.colour[p] == EMPTY:
                lead += CAUGHT * sign_of(pos.colour[p]) + (1 - CAUGHT) * share_of(survey, p)
            else:
                lead += sign_of(pos.colour[p]) * (2 * owners.life[pos.head[p]] - 1)
    return lead


cdef float estimate(Position* pos, Colour to_play, Ownership* owners) noexcept nogil:
    """Returns Black's expected lead by area. Leaves the position as it found it."""
    cdef Allowance allowance = full_allowance()
    cdef Survey survey
    cdef uint16_t stones[MAX_AREA + 1]
    cdef const Group* group
    cdef Point p, end = end_point(pos)
    cdef int i, row, count = 0
    survey.pos, survey.colour = pos, pos.colour
    survey.group_count = survey.region_count = 0
    for row in range(pos.rows):
        for p in range(point_at(row, 0), point_at(row, pos.columns)):
            stones[count] = p
            count += pos.colour[p] != EMPTY

    for p in stones[:count]:
        if pos.head[p] == p:
            owners.entropy[p] = entropy_of(measure_raw(pos, p, &allowance))
            owners.life[p] = tactical_life(pos, to_play, p, owners.entropy[p])
    for p in stones[:count]:
        if owners.life[pos.head[p]] == CAUGHT:
            survey.colour[p] = EMPTY

    for i in range(2):
        measure_distances(survey.colour, end, BLACK + i, &survey.distances[i])

    memset(survey.region, 0, (end + STRIDE) * sizeof(uint16_t))
    memset(survey.regions, 0, sizeof(Region))
    for p in range(first_point(), end):
        if survey.colour[p] == EMPTY and not survey.region[p]:
            gather_region(&survey, p)

    memset(survey.group, 0, (end + 2 * STRIDE) * sizeof(uint16_t))
    for p in stones[:count]:
        if survey.colour[p] != EMPTY and not survey.group[p]:
            gather_group(&survey, owners, p)
    for p in stones[:count]:
        if survey.colour[p] != EMPTY:
            find_prey(&survey, p)
    for p in stones[:count]:
        if survey.colour[p] != EMPTY and pos.head[p] == p:
            group = &survey.groups[survey.group[p]]
            owners.life[p] *= group.escape + (1 - group.escape) * ramp(
                group.vigour + group.prey, DOOMED, SAFE)

    for i in range(2):
        spread_life(pos, owners, &survey.distances[i])
    owners.prisoners = 0
    for p in stones[:count]:
        owners.prisoners -= sign_of(pos.colour[p]) * (1 - owners.life[pos.head[p]])
        if survey.colour[p] != EMPTY:
            note_life(&survey, p, owners.life[pos.head[p]])
    return count_points(&survey, owners)


def lives(CoreBoard board not None):
    """Each stone's chance of staying on the board."""
    cdef Position pos = board.pos
    cdef Ownership owners
    estimate(&pos, board.next_colour, &owners)
    return {p: owners.life[pos.head[p]]
            for p in range(first_point(), end_point(&pos)) if pos.head[p] != NOWHERE}


def area_lead(CoreBoard board not None):
    """Black's lead in stones, and in empty points that reach only one colour. This is exact."""
    cdef Distances black, white
    measure_distances(board.pos.colour, end_point(&board.pos), BLACK, &black)
    measure_distances(board.pos.colour, end_point(&board.pos), WHITE, &white)
    return black.count - white.count  # a point that both reach cancels
