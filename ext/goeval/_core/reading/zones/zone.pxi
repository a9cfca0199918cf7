# Relevance zones let a proof cover the whole board (Thomsen 2000; Shih et al. 2022).
#
# A win holds in every position that agrees with this one inside its zone. The goal gives the zone
# of a position that is won, and each move back from there widens it, until what the move does to
# the zone can be told from the zone alone: the strings that it captures are seen to have no
# liberty, and those that it does not are seen to have one.


cdef inline bint is_wall(const Position* pos, Point stone) noexcept nogil:
    return liberties_of(pos, stone) > SAFE // 2


cdef inline PointSet board_of(const Zones* zones) noexcept nogil:
    return either(zones.now[EMPTY], either(zones.now[BLACK], zones.now[WHITE]))


cdef Point trace(PointSet* zone, PointSet start, PointSet string, PointSet goal) noexcept nogil:
    """Adds a shortest path through a string to the goal, and returns its point in `start`."""
    if not overlap(start, goal):
        goal = dilate(just(trace(zone, both(dilate(start), string), string, goal)))
    cdef Point p = first_of(both(start, goal))
    put(zone, p)
    return p


cdef void tie(PointSet* zone, PointSet string, PointSet goal) noexcept nogil:
    """Joins the string's stones in the zone to its stones in `goal`, or else to each other."""
    cdef PointSet tied
    if not overlap(string, goal):
        goal = just(first_of(both(zone[0], string)))
    while True:
        tied = flood(goal, both(zone[0], string))
        if covers(tied, both(zone[0], string)):
            return
        trace(zone, minus(both(zone[0], string), tied), string, either(tied, goal))


cdef void secure(const Zones* zones, const Position* pos, PointSet* zone, PointSet stones,
                 PointSet empty) noexcept nogil:
    """Gives these stones, of one colour, a wall or a liberty among `empty` in the zone."""
    cdef PointSet string, liberties, near
    cdef Point p = first_of(stones)
    if p == NOWHERE:
        return
    cdef PointSet sure = either(zones.walls, dilate(both(zone[0], empty)))
    stones = minus(stones, flood(sure, both(zone[0], zones.now[pos.colour[p]])))
    while p := first_of(stones):
        string = string_of(pos, p)
        if not overlap(string, sure):
            liberties = both(dilate(string), empty)
            near = both(liberties, dilate(both(stones, string)))
            p = first_of(near) or first_of(liberties)
            put(zone, p)
            sure = either(sure, dilate(just(p)))
        tie(zone, string, sure)
        stones = minus(stones, string)


cdef PointSet last_prey(const Zones* zones, PointSet known) noexcept nogil:
    """What is known of the one string that holds all that is left to capture, if there is one."""
    cdef PointSet stones = both(known, zones.now[other(zones.winner)])
    cdef PointSet left = both(zones.prey, stones), string = flood(just(first_of(left)), stones)
    return string if covers(known, zones.prey) and covers(string, left) else NO_POINTS


cdef bint widen(const Zones* zones, const Fight* fight, PointSet* zone) noexcept nogil:
    """From the zone after the last move to the one before. False if a pass would have done."""
    cdef const Undo* move = &fight.path[fight.ply - 1].move
    cdef const Position* pos = &fight.pos
    cdef PointSet stones, taken = NO_POINTS
    cdef bint is_winners = move.colour == zones.winner
    cdef int i
    for i in range(move.captures):
        taken = either(taken, string_of(pos, move.captured[i]))
    cdef bint matters = has(zone, move.point) or overlap(zone[0], taken)
    if is_winners and move.point != PASS:
        put(zone, move.point)
        secure(zones, pos, zone, just(move.point), zones.now[EMPTY])
    if overlap(zone[0], taken):  # with the move's own neighbours, which say whether it is a ko
        put(&taken, move.point)
        zone[0] = either(zone[0], both(dilate(taken), board_of(zones)))
    stones = both(zone[0], zones.now[fight.to_play])
    if is_winners:  # to capture the prey early would only win sooner
        stones = minus(stones, last_prey(zones, zone[0]))
    secure(zones, pos, zone, stones, zones.now[EMPTY])
    return matters


cdef void show_suicide(const Zones* zones, const Fight* fight, PointSet* zone,
                       Point p) noexcept nogil:
    """Adds whatever keeps the loser from playing at p."""
    cdef PointSet string = flood(just(p), either(just(p), zones.now[fight.to_play]))
    zone[0] = either(zone[0], both(dilate(string), board_of(zones)))
    secure(zones, &fight.pos, zone, both(zone[0], zones.now[zones.winner]),
           minus(zones.now[EMPTY], string))
