# What a player sees in a fight before reading: which strings are safe, the area that the defender
# can reach, and which of its points could still be eyes.

cdef enum:  # the role of a string
    TARGET
    FRIEND       # the defender's, and not safe
    SAFE_FRIEND  # the defender's, and safe
    WALL         # the attacker's, and safe
    LINKED       # the attacker's, with two ways to join a wall; a heuristic
    LOOSE        # the attacker's, and open to capture
    RIVAL        # loose, and the attacker loses with it
    ROLES

cdef enum:  # the label of a point
    OPEN       # empty, and too near a wall to be an eye
    REAL       # empty, and could be a real eye
    FALSE      # empty, and could only be a false one
    OUTSIDE    # empty, and closed to the defender
    DEFENDING
    WALLING
    INTRUDING  # a loose stone
    RACING     # a stone of the rival
    OFF_BOARD
    LABELS

cdef enum:
    MAX_TRACKED = 64  # strings and regions in the test for two eyes; with more it is skipped
    FAR = 8           # a way out this long is none

cdef struct Region:
    # A connected part of the area, as in Benson's test. Masks are over `Survey.friends`.
    uint64_t border, vital
    int intruders, real
    bint closed

cdef struct Survey:
    uint8_t label[POINTS]
    uint8_t role[POINTS]       # by head
    uint8_t links[POINTS]      # by head of a loose string: liberties at which it can join a wall
    uint8_t eye[POINTS]        # for points of the area, loose stones too: OPEN, REAL or FALSE
    uint8_t space[POINTS]      # for REAL points: how many are connected to it
    uint8_t space_of[POINTS]   # their place in `spaces`
    uint8_t eye_state[POINTS]  # and how near they are to being an eye
    uint8_t exit_distance[POINTS]  # from here to a safe friend or an exit
    uint8_t index[POINTS]      # by head: its place in `friends`
    uint8_t region_of[POINTS]
    uint32_t seen[POINTS]      # equal to `stamp` for the area and the heads of `friends`
    uint32_t stamp
    PointSet board, empty
    PointSet closed            # the points where one side or both may not play
    PointSet safe[EDGE]        # by colour: the stones of safe strings
    Points area                # empty points and loose stones that the targets can reach
    Points friends             # heads of the defender's strings around the area, targets first
    Points intruders           # heads of the attacker's strings in the area
    Points spaces              # one point of each connected set of REAL points
    Region regions[MAX_TRACKED]
    int region_count, target_count, real_count
    int eyes                   # closed regions with space for a real one
    Point target, rival        # the head, where just one string is left; else NOWHERE
    bint rivals_left, racing   # racing: the rival is left and not safe
    bint connected             # a target is safe
    bint has_way_out           # the area touches a safe friend or an exit
    bint has_safe_friends, has_linked
    bint trimmed               # points were left out of the area for being far off
    int way_out                # the least `exit_distance` beside a target


cdef inline bint in_area(const Survey* survey, Point p) noexcept nogil:
    return survey.seen[p] == survey.stamp and survey.label[p] != DEFENDING


cdef inline bint is_hostile(const Survey* survey, Point p) noexcept nogil:
    """Is this a point that the defender will never hold?"""
    return (1 << survey.label[p]) & ((1 << WALLING) | (1 << OUTSIDE))


cdef inline bint is_exit(const Fight* fight, Point p) noexcept nogil:
    """Of `fight.exits`: is it still open?"""
    return fight.pos.colour[p] == EMPTY and count_beside(&fight.pos, p, fight.attacker) == 0


cdef void open_survey(Survey* survey, const Fight* fight) noexcept nogil:
    """Once per region."""
    cdef Point p
    cdef Colour colour
    memset(survey, 0, sizeof(Survey))
    memset(survey.role, WALL, POINTS)
    for p in range(POINTS):
        colour = fight.pos.colour[p]
        survey.label[p] = (OFF_BOARD if colour == EDGE else OUTSIDE if colour == EMPTY
                           else DEFENDING if colour == fight.defender else WALLING)
        mark(&survey.board, p, colour != EDGE)
        mark(&survey.closed, p, colour != EDGE and fight.flags[p] & EITHER_PLAYS != EITHER_PLAYS)
        classify(survey, &fight.pos, p)


cdef inline void classify(Survey* survey, const Position* pos, Point p) noexcept nogil:
    cdef bint is_safe = survey.role[pos.head[p]] in (WALL, SAFE_FRIEND)
    mark(&survey.empty, p, pos.colour[p] == EMPTY)
    mark(&survey.safe[BLACK], p, is_safe & (pos.colour[p] == BLACK))
    mark(&survey.safe[WHITE], p, is_safe & (pos.colour[p] == WHITE))


cdef void find_roles(Survey* survey, const Fight* fight) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Point p, head
    cdef int i, rivals = 0
    cdef bint rival_is_safe = False
    survey.has_safe_friends = False
    for i in range(fight.points.count):
        p = fight.points.at[i]
        survey.role[pos.head[p]] = FRIEND if pos.colour[p] == fight.defender else LOOSE
    for i in range(fight.anchors.count):
        p = fight.anchors.at[i]
        if pos.colour[p] != EMPTY and fight.flags[p] & (ANCHOR << pos.colour[p]):
            survey.role[pos.head[p]] = SAFE_FRIEND if pos.colour[p] == fight.defender else WALL
            survey.has_safe_friends |= pos.colour[p] == fight.defender

    survey.stamp += 1
    survey.friends.count = 0
    survey.connected = False
    for i in range(fight.targets.count):
        head = pos.head[fight.targets.at[i]]
        if pos.colour[head] == fight.defender and survey.role[head] != TARGET:
            survey.connected |= survey.role[head] == SAFE_FRIEND
            survey.role[head] = TARGET
            enrol(survey, head)
    survey.target_count = survey.friends.count
    survey.target = survey.friends.at[0] if survey.target_count == 1 else NOWHERE

    for i in range(fight.rivals.count):
        head = pos.head[fight.rivals.at[i]]
        if pos.colour[head] == fight.attacker and survey.role[head] == WALL:
            rival_is_safe = True
    for i in range(0 if rival_is_safe else fight.rivals.count):
        head = pos.head[fight.rivals.at[i]]
        if pos.colour[head] == fight.attacker and survey.role[head] == LOOSE:
            survey.role[head] = RIVAL
            survey.rival = head
            rivals += 1
    survey.racing = rivals > 0
    survey.rivals_left = survey.racing or rival_is_safe
    if rivals != 1:
        survey.rival = NOWHERE
    label_points(survey, fight)


cdef void label_points(Survey* survey, const Fight* fight) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Point p
    cdef int i
    survey.trimmed = False
    for i in range(fight.points.count):
        p = fight.points.at[i]
        survey.eye[p] = OPEN
        classify(survey, pos, p)
        if pos.colour[p] == EMPTY:
            survey.label[p] = OPEN if may_play(fight, fight.defender, p) else OUTSIDE
        elif pos.colour[p] == fight.defender:
            survey.label[p] = DEFENDING
        else:
            survey.label[p] = (WALLING if survey.role[pos.head[p]] == WALL
                               else RACING if survey.role[pos.head[p]] == RIVAL else INTRUDING)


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
        append(&survey.area, p)


cdef void flood_region(Survey* survey, const Fight* fight, Point start) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef int i, number = min(survey.region_count, MAX_TRACKED - 1), done = survey.area.count
    cdef Region* region = &survey.regions[number]
    cdef uint64_t beside
    cdef Point p, q
    region[0] = Region(border=0, vital=~0ULL, intruders=0, real=0, closed=True)
    survey.region_count += 1
    enter(survey, start)
    while done < survey.area.count:
        p = survey.area.at[done]
        done += 1
        survey.region_of[p] = number
        beside = 0
        if survey.label[p] == OUTSIDE:
            region.closed = False
            continue
        for i in range(4):
            q = neighbour(p, i)
            if survey.label[q] == DEFENDING:
                beside |= enrol(survey, pos.head[q])
            elif survey.label[q] == WALLING or survey.label[q] == OUTSIDE:
                region.closed = False
                if pos.colour[p] != EMPTY and may_play(fight, fight.attacker, q):
                    enter(survey, q)
            elif survey.label[q] != OFF_BOARD:
                enter(survey, q)
        region.border |= beside
        if pos.colour[p] == EMPTY:
            region.vital &= beside
            survey.has_way_out |= (fight.flags[p] & (ANCHOR << fight.defender)) != 0
        else:
            region.intruders += 1
            if pos.head[p] == p:
                append(&survey.intruders, p)


cdef void find_area(Survey* survey, const Fight* fight) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Point p, q, head
    cdef int i, done = 0
    survey.area.count = survey.intruders.count = survey.region_count = 0
    survey.has_way_out = False
    # A wall may stand between the targets and the rival, or the point of a captured target.
    for i in range(fight.targets.count + fight.rivals.count):
        p = (fight.targets.at[i] if i < fight.targets.count
             else fight.rivals.at[i - fight.targets.count])
        if (1 << survey.label[p]) & ((1 << OPEN) | (1 << INTRUDING) | (1 << RACING)):
            if survey.seen[p] != survey.stamp:
                flood_region(survey, fight, p)
    while done < survey.friends.count:
        p = head = survey.friends.at[done]
        done += 1
        if survey.role[head] == SAFE_FRIEND:
            survey.has_way_out = True
            continue
        while True:
            for i in range(4):
                q = neighbour(p, i)
                if (survey.seen[q] != survey.stamp
                        and not (1 << survey.label[q]) & (
                            (1 << DEFENDING) | (1 << WALLING) | (1 << OFF_BOARD))):
                    flood_region(survey, fight, q)
            p = pos.next[p]
            if p == head:
                break


cdef void find_links(Survey* survey, const Fight* fight, bint heuristics) noexcept nogil:
    """ O . O    A loose stone with two ways to a wall is as good as part of it.
        O O .
    """
    cdef const Position* pos = &fight.pos
    cdef Point p, head
    cdef int i, j, _k
    for i in range(survey.intruders.count):
        survey.links[survey.intruders.at[i]] = 0
    for i in range(survey.area.count if survey.intruders.count else 0):
        p = survey.area.at[i]
        if pos.colour[p] == EMPTY and (survey.label[p] == OUTSIDE or beside_hostile(survey, p)):
            for j in range(4):
                if pos.colour[neighbour(p, j)] == fight.attacker and first_contact(pos, p, j):
                    head = pos.head[neighbour(p, j)]
                    survey.links[head] = min(survey.links[head] + 1, 2)
    survey.has_linked = False
    for i in range(survey.intruders.count if heuristics else 0):
        p = head = survey.intruders.at[i]
        if survey.links[head] == 2 and survey.role[head] == LOOSE and pos.liberties[head] > 2:
            survey.role[head] = LINKED
            survey.has_linked = True
            for _k in range(pos.stones[head]):
                survey.label[p] = WALLING
                p = pos.next[p]


cdef inline bint beside_hostile(const Survey* survey, Point p) noexcept nogil:
    return (is_hostile(survey, p - STRIDE) | is_hostile(survey, p - 1)
            | is_hostile(survey, p + 1) | is_hostile(survey, p + STRIDE)) != 0


cdef int eye_at(const Survey* survey, const Fight* fight, Point p) noexcept nogil:
    """ O X .      O X .    Two enemy stones on its diagonals make an eye false.
        X . X      X . X    On the edge, one does.
        . X O      -----
    """
    cdef int i, spoilt = count_beside(&fight.pos, p, EDGE) > 0
    if is_hostile(survey, p) or beside_hostile(survey, p):
        return OPEN
    for i in range(4):
        spoilt += is_hostile(survey, diagonal(p, i)) != 0
    return FALSE if spoilt > 1 else REAL


cdef inline int eye_state(const Survey* survey, const Position* pos, Point p) noexcept nogil:
    """How near a point is to being an eye: sides still open, and corners to spare."""
    cdef int i, label, sides = 0, lost = 0, open_corners = 0
    for i in range(4):
        label = survey.label[neighbour(p, i)]
        sides += (label != DEFENDING) & (label != OFF_BOARD)
        label = survey.label[diagonal(p, i)]
        lost |= (is_hostile(survey, diagonal(p, i)) != 0) | (label == OFF_BOARD)
        open_corners += ((label != DEFENDING) & (label != OFF_BOARD)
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


cdef void find_eye_space(Survey* survey, const Fight* fight, bint heuristics) noexcept nogil:
    cdef Point p
    cdef int i
    find_links(survey, fight, heuristics)
    survey.real_count = survey.spaces.count = 0
    for i in range(survey.area.count):
        p = survey.area.at[i]
        survey.eye[p] = eye_at(survey, fight, p)
        survey.space[p] = 0
        if survey.label[p] == OPEN:
            survey.label[p] = survey.eye[p]
        if survey.eye[p] == REAL:
            survey.real_count += 1
            survey.regions[survey.region_of[p]].real += 1
    for i in range(survey.area.count):
        p = survey.area.at[i]
        if survey.eye[p] == REAL:
            survey.eye_state[p] = eye_state(survey, &fight.pos, p)
            if not survey.space[p]:
                measure_space(survey, p)
    survey.eyes = 0
    for i in range(min(survey.region_count, MAX_TRACKED)):
        survey.eyes += survey.regions[i].closed and survey.regions[i].real > 0
