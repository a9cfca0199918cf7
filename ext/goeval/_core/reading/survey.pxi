# What a player sees in a fight before reading: which strings are safe, where the defender's room
# is, and which of its points could still be eyes.

cdef enum:  # the role of a string
    TARGET
    FRIEND    # the defender's, and not safe
    HAVEN     # the defender's, and safe
    WALL      # the attacker's, and safe
    TETHERED  # the attacker's, with two ways to join a wall; only when guessing
    LOOSE     # the attacker's, and open to capture
    STAKE     # loose, and the attacker loses with it
    ROLES

cdef enum:  # the look of a point
    OPEN       # empty, and too near a wall to be an eye
    REAL       # empty, and could be a real eye
    FALSE      # empty, and could only be a false one
    BEYOND     # empty, and closed to the defender
    DEFENDING
    WALLING
    INTRUDING  # a loose stone
    RACING     # a stone of the stake
    OFF_BOARD
    LOOKS

cdef enum:
    MAX_TRACKED = 64  # strings and regions in the test for two eyes; with more it is skipped
    FAR = 8           # a way out this long is none

cdef struct Region:
    # A connected part of the room, as in Benson's test. Masks are over `Survey.friends`.
    uint64_t border, vital
    int size, intruders, real
    bint closed

cdef struct Survey:
    uint8_t look[POINTS]
    uint8_t role[POINTS]     # by head
    uint8_t links[POINTS]    # by head of a loose string: liberties at which it can join a wall
    uint8_t eye[POINTS]      # for points of the room, loose stones too: OPEN, REAL or FALSE
    uint8_t space[POINTS]    # for REAL points: how many are connected to it
    uint8_t space_of[POINTS]   # their place in `spaces`
    uint8_t eye_state[POINTS]  # and how near they are to being an eye
    uint8_t way[POINTS]      # the effort of leading a stone from here to a haven or an exit
    uint8_t index[POINTS]    # by head: its place in `friends`
    uint8_t region_of[POINTS]
    uint32_t seen[POINTS]    # equal to `stamp` for the room and the heads of `friends`
    uint32_t stamp
    Points room              # empty points and loose stones that the targets can reach
    Points friends           # heads of the defender's strings around the room, targets first
    Points intruders         # heads of the attacker's strings in the room
    Points spaces            # one point of each connected set of REAL points
    Region regions[MAX_TRACKED]
    int region_count, target_count, real_count
    int eyes                 # closed regions with room for a real one
    Point target, stake      # the head, where just one string is left; else NOWHERE
    bint stake_left, racing  # racing: the stake is left and not safe
    bint connected           # a target is safe
    bint has_way_out         # the room touches a haven or an exit
    bint has_havens, has_tethers
    bint trimmed             # points were left out of the room for being far off
    int way_out              # the least `way` beside a target


cdef inline bint in_room(const Survey* survey, Point p) noexcept nogil:
    return survey.seen[p] == survey.stamp and survey.look[p] != DEFENDING


cdef inline bint is_hostile(const Survey* survey, Point p) noexcept nogil:
    """Is this a point that the defender will never hold?"""
    return (1 << survey.look[p]) & ((1 << WALLING) | (1 << BEYOND))


cdef inline bint is_exit(const Fight* fight, Colour colour, Point p) noexcept nogil:
    return (fight.zone[p] & (EXIT << colour) and fight.pos.colour[p] == EMPTY
            and count_beside(&fight.pos, p, other(colour)) == 0)


cdef void open_survey(Survey* survey, const Fight* fight) noexcept nogil:
    """Once per region."""
    cdef Point p
    cdef Colour colour
    memset(survey, 0, sizeof(Survey))
    memset(survey.role, WALL, POINTS)
    for p in range(POINTS):
        colour = fight.pos.colour[p]
        survey.look[p] = (OFF_BOARD if colour == EDGE else BEYOND if colour == EMPTY
                          else DEFENDING if colour == fight.defender else WALLING)


cdef void find_roles(Survey* survey, const Fight* fight) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Point p, head
    cdef int i, stakes = 0
    cdef bint stake_is_safe = False
    survey.has_havens = False
    for i in range(fight.field.count):
        p = fight.field.at[i]
        survey.role[pos.head[p]] = FRIEND if pos.colour[p] == fight.defender else LOOSE
    for i in range(fight.anchors.count):
        p = fight.anchors.at[i]
        if pos.colour[p] != EMPTY and fight.zone[p] & (ANCHOR << pos.colour[p]):
            survey.role[pos.head[p]] = HAVEN if pos.colour[p] == fight.defender else WALL
            survey.has_havens |= pos.colour[p] == fight.defender

    survey.stamp += 1
    survey.friends.count = 0
    survey.connected = False
    for i in range(fight.targets.count):
        head = pos.head[fight.targets.at[i]]
        if pos.colour[head] == fight.defender and survey.role[head] != TARGET:
            survey.connected |= survey.role[head] == HAVEN
            survey.role[head] = TARGET
            enrol(survey, head)
    survey.target_count = survey.friends.count
    survey.target = survey.friends.at[0] if survey.target_count == 1 else NOWHERE

    for i in range(fight.stake.count):
        head = pos.head[fight.stake.at[i]]
        if pos.colour[head] == fight.attacker and survey.role[head] == WALL:
            stake_is_safe = True
    for i in range(0 if stake_is_safe else fight.stake.count):
        head = pos.head[fight.stake.at[i]]
        if pos.colour[head] == fight.attacker and survey.role[head] == LOOSE:
            survey.role[head] = STAKE
            survey.stake = head
            stakes += 1
    survey.racing = stakes > 0
    survey.stake_left = survey.racing or stake_is_safe
    if stakes != 1:
        survey.stake = NOWHERE
    find_looks(survey, fight)


cdef void find_looks(Survey* survey, const Fight* fight) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Point p
    cdef int i
    survey.trimmed = False
    for i in range(fight.field.count):
        p = fight.field.at[i]
        survey.eye[p] = OPEN
        if pos.colour[p] == EMPTY:
            survey.look[p] = OPEN if may_play(fight, fight.defender, p) else BEYOND
        elif pos.colour[p] == fight.defender:
            survey.look[p] = DEFENDING
        else:
            survey.look[p] = (WALLING if survey.role[pos.head[p]] == WALL
                              else RACING if survey.role[pos.head[p]] == STAKE else INTRUDING)


cdef inline uint64_t enrol(Survey* survey, Point head) noexcept nogil:
    """Lists a string of the defender's once, and returns its bit."""
    if survey.seen[head] != survey.stamp:
        survey.seen[head] = survey.stamp
        survey.index[head] = min(survey.friends.count, MAX_TRACKED - 1)
        append(&survey.friends, head)
    return 1ULL << survey.index[head]


cdef inline void enter(Survey* survey, Point p) noexcept nogil:
    if survey.seen[p] != survey.stamp:
        survey.seen[p] = survey.stamp
        append(&survey.room, p)


cdef void flood_region(Survey* survey, const Fight* fight, Point start) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef int i, number = min(survey.region_count, MAX_TRACKED - 1), done = survey.room.count
    cdef Region* region = &survey.regions[number]
    cdef uint64_t beside
    cdef Point p, q
    region[0] = Region(border=0, vital=~0ULL, size=0, intruders=0, real=0, closed=True)
    survey.region_count += 1
    enter(survey, start)
    while done < survey.room.count:
        p = survey.room.at[done]
        done += 1
        survey.region_of[p] = number
        region.size += 1
        beside = 0
        if survey.look[p] == BEYOND:
            region.closed = False
            continue
        for i in range(4):
            q = neighbour(p, i)
            if survey.look[q] == DEFENDING:
                beside |= enrol(survey, pos.head[q])
            elif survey.look[q] == WALLING or survey.look[q] == BEYOND:
                region.closed = False
                if pos.colour[p] != EMPTY and may_play(fight, fight.attacker, q):
                    enter(survey, q)
            elif survey.look[q] != OFF_BOARD:
                enter(survey, q)
        region.border |= beside
        if pos.colour[p] == EMPTY:
            region.vital &= beside
            survey.has_way_out |= (fight.zone[p] & (ANCHOR << fight.defender)) != 0
        else:
            region.intruders += 1
            if pos.head[p] == p:
                append(&survey.intruders, p)


cdef void find_room(Survey* survey, const Fight* fight) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Point p, q, head
    cdef int i, done = 0
    survey.room.count = survey.intruders.count = survey.region_count = 0
    survey.has_way_out = False
    # A wall may stand between the targets and the stake, or the point of a captured target.
    for i in range(fight.targets.count + fight.stake.count):
        p = (fight.targets.at[i] if i < fight.targets.count
             else fight.stake.at[i - fight.targets.count])
        if (1 << survey.look[p]) & ((1 << OPEN) | (1 << INTRUDING) | (1 << RACING)):
            if survey.seen[p] != survey.stamp:
                flood_region(survey, fight, p)
    while done < survey.friends.count:
        p = head = survey.friends.at[done]
        done += 1
        if survey.role[head] == HAVEN:
            survey.has_way_out = True
            continue
        while True:
            for i in range(4):
                q = neighbour(p, i)
                if (survey.seen[q] != survey.stamp
                        and not (1 << survey.look[q]) & (
                            (1 << DEFENDING) | (1 << WALLING) | (1 << OFF_BOARD))):
                    flood_region(survey, fight, q)
            p = pos.next[p]
            if p == head:
                break


cdef void find_tethers(Survey* survey, const Fight* fight, bint guessing) noexcept nogil:
    """ O . O    A loose stone with two ways to a wall is as good as part of it.
        O O .
    """
    cdef const Position* pos = &fight.pos
    cdef Point p, head
    cdef int i, j, _k
    for i in range(survey.intruders.count):
        survey.links[survey.intruders.at[i]] = 0
    for i in range(survey.room.count if survey.intruders.count else 0):
        p = survey.room.at[i]
        if pos.colour[p] == EMPTY and (survey.look[p] == BEYOND or beside_hostile(survey, p)):
            for j in range(4):
                if pos.colour[neighbour(p, j)] == fight.attacker and first_contact(pos, p, j):
                    head = pos.head[neighbour(p, j)]
                    survey.links[head] = min(survey.links[head] + 1, 2)
    survey.has_tethers = False
    for i in range(survey.intruders.count if guessing else 0):
        p = head = survey.intruders.at[i]
        if survey.links[head] == 2 and survey.role[head] == LOOSE and pos.liberties[head] > 2:
            survey.role[head] = TETHERED
            survey.has_tethers = True
            for _k in range(pos.stones[head]):
                survey.look[p] = WALLING
                p = pos.next[p]


cdef inline bint beside_hostile(const Survey* survey, Point p) noexcept nogil:
    return (is_hostile(survey, p - STRIDE) | is_hostile(survey, p - 1)
            | is_hostile(survey, p + 1) | is_hostile(survey, p + STRIDE)) != 0


cdef int eye_at(const Survey* survey, const Fight* fight, Point p) noexcept nogil:
    cdef int i, spoilt = 0
    if is_hostile(survey, p) or beside_hostile(survey, p):
        return OPEN
    for i in range(4):
        spoilt += is_hostile(survey, diagonal(p, i)) != 0
    return FALSE if spoilt > (count_beside(&fight.pos, p, EDGE) == 0) else REAL


cdef inline int eye_state(const Survey* survey, const Position* pos, Point p) noexcept nogil:
    """How near a point is to being an eye: sides still open, and corners to spare."""
    cdef int i, look, sides = 0, lost = 0, open_corners = 0
    for i in range(4):
        look = survey.look[neighbour(p, i)]
        sides += (look != DEFENDING) & (look != OFF_BOARD)
        look = survey.look[diagonal(p, i)]
        lost |= (is_hostile(survey, diagonal(p, i)) != 0) | (look == OFF_BOARD)
        open_corners += ((look != DEFENDING) & (look != OFF_BOARD)
                         & (survey.eye[diagonal(p, i)] != REAL)
                         & (is_hostile(survey, diagonal(p, i)) == 0))
    return (((pos.colour[p] != EMPTY) * 5 + sides) * 2 + lost) * 4 + min(open_corners, 3)


cdef void measure_space(Survey* survey, Point start) noexcept nogil:
    cdef Points found
    cdef int i, done = 0
    cdef Point q
    found.count = 0
    append(&found, start)
    survey.space[start] = 1
    while done < found.count:
        for i in range(4):
            q = neighbour(found.at[done], i)
            if survey.eye[q] == REAL and not survey.space[q]:
                survey.space[q] = 1
                append(&found, q)
        done += 1
    for i in range(found.count):
        survey.space[found.at[i]] = min(found.count, 255)
        survey.space_of[found.at[i]] = survey.spaces.count
    append(&survey.spaces, start)


cdef void find_eye_space(Survey* survey, const Fight* fight, bint guessing) noexcept nogil:
    cdef Point p
    cdef int i
    find_tethers(survey, fight, guessing)
    survey.real_count = survey.spaces.count = 0
    for i in range(survey.room.count):
        p = survey.room.at[i]
        survey.eye[p] = eye_at(survey, fight, p)
        survey.space[p] = 0
        if survey.look[p] == OPEN:
            survey.look[p] = survey.eye[p]
        if survey.eye[p] == REAL:
            survey.real_count += 1
            survey.regions[survey.region_of[p]].real += 1
    for i in range(survey.room.count):
        p = survey.room.at[i]
        if survey.eye[p] == REAL:
            survey.eye_state[p] = eye_state(survey, &fight.pos, p)
            if not survey.space[p]:
                measure_space(survey, p)
    survey.eyes = 0
    for i in range(min(survey.region_count, MAX_TRACKED)):
        survey.eyes += survey.regions[i].closed and survey.regions[i].real > 0
