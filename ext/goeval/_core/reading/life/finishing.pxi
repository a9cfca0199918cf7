# For a proof by zones: when a group is plainly alive or dead, and the zone that shows it.

cdef enum:
    MOST_EYE_POINTS = 9  # with more, false ones included, a group is not plainly dead
    LEAK_STEPS = 5       # from the prey, within which a way out counts
    BLOCK_STEPS = 3      # and within which it is blocked

cdef float LEAK_DECAY = 0.6  # for each step
cdef float LEAK_SLOPE = 2    # bits of work, and of a move's cost, for each bit of leak
cdef float BLOCK_COST = 7.5  # in bits, at most


cdef PointSet cheapest_eye(const Zones* zones, const Regions* eyes, const PointSet* alive,
                           PointSet zone, PointSet besides) noexcept nogil:
    """Of a pass-alive string: the one that adds least to the zone."""
    cdef PointSet eye, best = NO_POINTS
    cdef PointSet space = minus(board_of(zones), zones.now[zones.winner])
    cdef int r, i, cost, least = POINTS
    for r in range(eyes.count):
        eye = flood(just(eyes.points[eyes.first_point[r]]), space)
        cost = size_of(minus(eye, zone)) + border_count(eyes, r) + POINTS * overlap(eye, besides)
        for i in range(eyes.first_border[r], eyes.first_border[r + 1]):
            cost += POINTS * (not has(alive, eyes.borders[i]))
        if cost < least:
            best, least = eye, cost
    return best


cdef bint is_alive(const Zones* zones, const Position* pos, Point target,
                   PointSet* zone) noexcept nogil:
    """Is the stone joined to a wall, or pass-alive?"""
    cdef PointSet eye, alive = NO_POINTS, shown = NO_POINTS, stones = zones.now[zones.winner]
    cdef PointList liberties
    cdef Regions eyes
    cdef uint64_t looked_at = 0
    cdef Point p
    zone[0] = just(target)
    if is_wall(pos, target):
        tie(zone, string_of(pos, target), zones.walls)
        return True
    while p := first_of(minus(both(zone[0], stones), shown)):
        start_with_liberties(&liberties, pos, p)
        find_closed(pos, zones.winner, &liberties, &eyes)
        if p == target and not prove_alive(pos, p, &eyes, &alive, &looked_at):
            return False
        eye = cheapest_eye(zones, &eyes, &alive, zone[0], NO_POINTS)
        eye = either(eye, cheapest_eye(zones, &eyes, &alive, zone[0], eye))
        zone[0] = either(zone[0], either(eye, both(dilate(eye), stones)))
        shown = either(shown, string_of(pos, p))
    while p := first_of(shown):
        tie(zone, string_of(pos, p), NO_POINTS)
        shown = minus(shown, string_of(pos, p))
    return True


cdef PointSet without_false_eyes(PointSet eyes, PointSet room, PointSet spared) noexcept nogil:
    """ O O O O O    Stones that have no eye but `a` must connect there or be captured, so `a` is
        O X a X X    no eye. That may leave others with only one.
    """
    cdef PointSet sides, rest, left = eyes
    cdef Point p, q
    while p := take(&left):
        rest = minus(room, just(p))
        sides = both(dilate(just(p)), rest)
        while q := take(&sides):
            if not overlap(flood(just(q), rest), either(eyes, spared)):
                left = eyes = minus(eyes, just(p))
                break
    return eyes


cdef bint is_one_eye(PointSet eyes, PointSet own, PointSet known, PointSet* zone) noexcept nogil:
    """ . .      . O .      . O .    Two points; the attacker's stone with points beside it; or
                   .        . O      that with one more, beside a second stone.
    """
    cdef PointSet star, extra, second, centres = both(own, eyes)
    cdef Point p
    if size_of(eyes) <= 2:
        return covers(dilate(just(first_of(eyes))), eyes)
    while p := take(&centres):
        star = both(dilate(just(p)), eyes)
        extra = minus(eyes, star)
        second = both(both(star, own), dilate(extra))
        if size_of(extra) == 0 or (size_of(extra) == 1 and size_of(second)
                                   and covers(minus(known, own), extra)):
            zone[0] = either(just(p), extra)
            put(zone, first_of(second) or p)
            return True
    return False


cdef bint lacks_room(const Zones* zones, PointSet known, PointSet* zone) noexcept nogil:
    """Do the walls shut the prey in with at most one eye, going by the `known` points alone?

    The attacker can fill every point beside a wall, whatever is played meanwhile. Any other may
    become an eye, except under one string that the attacker spares until the last.
    """
    cdef PointSet own = both(known, zones.now[zones.winner]), safe = flood(zones.walls, own)
    cdef PointSet room = flood(zones.prey, minus(board_of(zones), safe))
    cdef PointSet inner = minus(room, dilate(safe)), eyes, spared = NO_POINTS
    cdef PointSet stones = both(known, zones.now[other(zones.winner)])
    cdef PointSet left = flood(zones.prey, stones), prey = last_prey(zones, known)
    if size_of(minus(inner, stones)) > MOST_EYE_POINTS:
        return False
    while True:
        zone[0], eyes = NO_POINTS, minus(inner, spared)
        if size_of(eyes) <= MOST_EYE_POINTS:
            eyes = without_false_eyes(eyes, room, minus(spared, prey))
            # If other prey is left, the last move in the eye must take the spared string too.
            if is_one_eye(eyes, own, known, zone) and (covers(prey, spared) or covers(
                    dilate(spared), minus(eyes, both(zone[0], own)))):
                break
        if not overlap(left, inner):
            return False
        spared = flood(just(first_of(both(left, inner))), stones)
        left = minus(left, spared)
    if overlap(spared, prey):
        spared = either(spared, zones.prey)
    zone[0] = either(either(zone[0], spared), both(safe, dilate(either(room, zones.prey))))
    tie(zone, safe, zones.walls)
    return True


cdef bint is_dead(const Zones* zones, PointSet* zone) noexcept nogil:
    """Is the prey captured, or sure to be? New stones that are not needed are left out."""
    cdef PointSet smaller
    cdef Point p
    if not overlap(zones.prey, zones.now[other(zones.winner)]):
        zone[0] = either(zones.prey, zones.stake)
        return True
    if overlap(zones.stake, zones.stake):  # a race is won only by the capture itself
        return False
    if not lacks_room(zones, board_of(zones), zone):
        return False
    cdef PointSet known = board_of(zones), tried = NO_POINTS
    while p := first_of(minus(both(zone[0], changed_points(zones)), tried)):
        put(&tried, p)
        if lacks_room(zones, minus(known, just(p)), &smaller):
            known, zone[0] = minus(known, just(p)), smaller
    return True


cdef float leak(const Zones* zones, PointSet safe, PointSet outside) noexcept nogil:
    """A guess, in bits: the points outside that the prey can get to, the nearest counting most."""
    cdef PointSet stones = zones.now[other(zones.winner)], space = minus(board_of(zones), safe)
    cdef PointSet reached = flood(zones.prey, stones)
    cdef float total = 1, weight = 1 / LEAK_DECAY
    cdef int _step
    for _step in range(LEAK_STEPS):
        reached = both(dilate(reached), space)
        reached = either(reached, flood(dilate(reached), stones))
        total += weight * size_of(both(reached, outside))
        weight *= LEAK_DECAY
    return log2(total)


cdef float add_blocks(Search search, Node* node) noexcept nogil:
    """Returns the leak, and favours safe moves that stop it, where the policy sees no need to."""
    cdef const Zones* zones = &search.zones
    cdef PointSet own = zones.now[zones.winner], safe = flood(zones.walls, own), home = zones.prey
    cdef PointSet blocks = flood(zones.prey, zones.now[other(zones.winner)]), after
    cdef Move* move
    cdef int i
    for i in range(2):
        home = either(minus(dilate(home), dilate(zones.walls)), zones.prey)
    cdef PointSet outside = minus(board_of(zones), dilate(home))
    cdef float before = leak(zones, safe, outside)
    if search.fight.to_play != zones.winner:
        return before
    for i in range(BLOCK_STEPS):
        blocks = minus(dilate(blocks), safe)
    blocks = both(blocks, dilate(safe))
    add_unlisted(search, node, both(blocks, zones.now[EMPTY]), BLOCK_COST)
    for i in range(node.move_count):
        move = &node.moves[i]
        if move.point != PASS and has(&blocks, move.point):
            after = flood(either(safe, just(move.point)), either(own, just(move.point)))
            move.cost = min(move.cost, BLOCK_COST) - LEAK_SLOPE * (
                before - leak(zones, after, outside))
    normalise_costs(node, soft_maximum(node))
    return before
