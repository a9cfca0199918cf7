# How far a group can get, as players feel distance: short in the clear, long past enemy stones.
# `find_ways_out` and `trim_area` run between `find_roles` and `find_area`.


cdef inline int step_cost(const Survey* survey, const Fight* fight, Point p) noexcept nogil:
    """The effort of bringing a line of stones through p."""
    if survey.label[p] == DEFENDING:
        return 0
    if fight.pos.colour[p] != EMPTY:
        return fight.pos.liberties[fight.pos.head[p]]
    return 1 + (count_beside(&fight.pos, p, fight.attacker) > 0)


cdef inline int count_safe(const Survey* survey, Point p, Colour colour) noexcept nogil:
    cdef int i, count = 0
    for i in range(4):
        count += has(&survey.safe[colour], neighbour(p, i))
    return count


cdef void find_ways_out(Survey* survey, const Fight* fight) noexcept nogil:
    cdef Points queue
    cdef Point p, q
    cdef int i, way, done = 0
    survey.way_out = FAR
    queue.count = 0
    memset(survey.exit_distance, FAR, POINTS)
    for i in range(fight.exits.count):
        p = fight.exits.at[i]
        if is_exit(fight, p):
            survey.exit_distance[p] = 0
            append(&queue, p)
    for i in range(fight.points.count if survey.has_safe_friends else 0):
        p = fight.points.at[i]
        if (survey.label[p] != DEFENDING and not is_hostile(survey, p)
                and survey.exit_distance[p] == FAR
                and count_safe(survey, p, fight.defender)):
            survey.exit_distance[p] = min(step_cost(survey, fight, p), FAR)
            append(&queue, p)
    while done < queue.count:
        p = queue.at[done]
        done += 1
        if survey.exit_distance[p] >= min(survey.way_out + 2, FAR):
            continue
        for i in range(4):
            q = neighbour(p, i)
            if not may_play(fight, fight.defender, q) or is_hostile(survey, q):
                continue
            if survey.label[q] == DEFENDING and survey.role[fight.pos.head[q]] == TARGET:
                survey.way_out = min(survey.way_out, survey.exit_distance[p])
            elif survey.exit_distance[q] > survey.exit_distance[p]:
                way = survey.exit_distance[p] + step_cost(survey, fight, q)
                if way < survey.exit_distance[q] and queue.count < MAX_AREA:
                    survey.exit_distance[q] = way
                    append(&queue, q)

cdef struct Spread:
    uint8_t effort[POINTS]  # by point, or by head for strings
    Points queue
    int reach


cdef inline void offer(Spread* spread, Point p, int effort) noexcept nogil:
    if effort <= spread.reach and effort < spread.effort[p] and spread.queue.count < MAX_AREA:
        spread.effort[p] = effort
        append(&spread.queue, p)


cdef void leave_string(Spread* spread, const Survey* survey, const Position* pos, Point head,
                       Colour colour) noexcept nogil:
    cdef int i, _j, effort = spread.effort[head]
    cdef int onward = effort + 1
    cdef Point p = head, q
    if survey.role[head] == WALL or survey.role[head] == SAFE_FRIEND:
        return
    if effort == 0:
        onward = 1
    elif pos.liberties[head] <= 2 + (pos.colour[head] != colour):
        onward = min(onward, spread.reach)  # it may have to be captured, or saved
    elif pos.colour[head] != colour:
        onward += 1
    for _j in range(pos.stones[head]):
        for i in range(4):
            q = neighbour(p, i)
            if pos.colour[q] == EMPTY:
                offer(spread, q, onward)
            elif pos.colour[q] == other(pos.colour[head]):
                offer(spread, pos.head[q], effort + 1)
        p = pos.next[p]


cdef void spread_from(Spread* spread, const Survey* survey, const Fight* fight,
                      const Points* stones, Colour colour) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Point p, q
    cdef int i, onward, done = 0
    spread.queue.count = 0
    for i in range(stones.count):
        if pos.colour[stones.at[i]] == colour:
            offer(spread, pos.head[stones.at[i]], 0)
    while done < spread.queue.count:
        p = spread.queue.at[done]
        done += 1
        if pos.colour[p] != EMPTY:
            leave_string(spread, survey, pos, p, colour)
        elif survey.label[p] == OPEN:
            onward = spread.effort[p] + 1 + min(count_safe(survey, p, other(colour)), 2)
            for i in range(4):
                q = neighbour(p, i)
                if pos.colour[q] == EMPTY:
                    offer(spread, q, onward)
                elif pos.head[q] and may_play(fight, colour, q):
                    # A friend across one liberty is as good as part of the group.
                    offer(spread, pos.head[q], spread.effort[p] - (
                        spread.effort[p] == 1 and pos.colour[q] == colour))


cdef void trim_area(Survey* survey, const Fight* fight, int reach) noexcept nogil:
    """Closes the points that take more than `reach` effort to get to. A guess."""
    cdef Spread spread
    cdef Point p
    cdef int i
    spread.reach = reach
    memset(spread.effort, 255, POINTS)
    spread_from(&spread, survey, fight, &fight.targets, fight.defender)
    if survey.racing:
        spread_from(&spread, survey, fight, &fight.rivals, fight.attacker)
    for i in range(fight.points.count):
        p = fight.points.at[i]
        if survey.label[p] == OPEN and spread.effort[p] > reach:
            survey.label[p] = OUTSIDE
            survey.trimmed = True
