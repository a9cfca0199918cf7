# Proves a win for one side against every move on the board, by proof-number search over zones.
#
# The loser passes first, and then tries only the points of the zone that refutes that. The winner's
# moves are the goal's guesses, so a search that fails shows nothing. A zone rests only on earlier
# ones, so no proof goes round in a circle. Each move's `result` has in `win` the work that seems
# to be left after it, which is 0 once it is proved.

# A move of the winner's is slower to win with by these powers of its odds: before it has been read,
# and for good. One of the loser's is quicker to refute.
cdef float FIRST_SLOPE = 0.7
cdef float LASTING_SLOPE = 0.55
cdef float REPLY_SLOPE = 0.4
cdef float UNLISTED_COST = 10  # in bits, of a move that is no candidate of the goal's
cdef float PATIENCE = 2        # stay with a move until it looks this much harder than the next
cdef float PASS_SHARE = 3      # all the loser's moves take so many times the work of its pass
cdef float NUDGE = 1.01        # so that rounding never stops a search short of its limit
cdef int LESSON = 1000         # nodes that even the shortest proof counts as, for the history


cdef void toggle_move(Zones* zones, const Fight* fight) noexcept nogil:
    """Plays the last move in the sets of points, or takes it back."""
    cdef const Undo* move = &fight.path[fight.ply - 1].move
    cdef Point p
    cdef int i, _j
    if move.point != PASS:
        toggle_stone(zones, move.colour, move.point)
    for i in range(move.captures):
        p = move.captured[i]
        for _j in range(fight.pos.stones[p]):
            toggle_stone(zones, fight.to_play, p)
            p = fight.pos.next[p]


cdef inline void toggle_stone(Zones* zones, Colour colour, Point p) noexcept nogil:
    zones.now[colour].rows[p >> 5] ^= 1U << (p & 31)
    zones.now[EMPTY].rows[p >> 5] ^= 1U << (p & 31)


cdef int share_safety(Position* pos, Colour colour, Point p, Point* heads) noexcept nogil:
    """Makes safe the strings that this move would join to a wall, and lists them."""
    cdef int i, count = 0
    cdef bint joins_wall = False
    for i in range(0 if p == PASS else 4):
        joins_wall |= pos.colour[neighbour(p, i)] == colour and is_wall(pos, neighbour(p, i))
    for i in range(4 if joins_wall else 0):
        if pos.colour[neighbour(p, i)] == colour and not is_wall(pos, neighbour(p, i)):
            heads[count] = pos.head[neighbour(p, i)]
            pos.liberties[heads[count]] += SAFE
            count += 1
    return count


cdef bint try_zone(Search search, const Node* node, Move* move, float limit,
                   PointSet* zone) noexcept nogil:
    """Reads the move, or with a limit of 0 looks it up. If that proves it, sets the zone before the
    move, and says whether the move matters there."""
    cdef Fight* fight = &search.fight
    cdef Point joined[4]
    cdef bint matters = False
    cdef int i, count = share_safety(&fight.pos, fight.to_play, move.point, joined)
    push(fight, move.point)
    toggle_move(&search.zones, fight)
    search.free_moves = node.moves + node.move_count
    if limit:
        move.result = prove_zone(search, limit * NUDGE)
    elif found := find_zone(&search.zones, fight):
        move.result = proved_by(found)
    search.free_moves = node.moves
    if move.result.win == 0:
        zone[0] = search.zones.proved[move.result.basis.zone].points
        matters = widen(&search.zones, fight, zone)
    toggle_move(&search.zones, fight)
    pop(fight)
    for i in range(count):
        fight.pos.liberties[joined[i]] -= SAFE
    return matters


cdef void add_unlisted(Search search, Node* node, PointSet points, float cost) noexcept nogil:
    cdef Move* move
    cdef Point p
    cdef int i
    for i in range(node.move_count):
        points = minus(points, just(node.moves[i].point))
    while p := take(&points):
        if p == PASS or search.fight.pos.colour[p] == EMPTY and not is_suicide(
                &search.fight.pos, search.fight.to_play, p):
            if move := add_move(search, node, p):
                move.cost, move.history = cost, [0, 0, 0, 0]


cdef void expect_work(Search search, Move* move, float work) noexcept nogil:
    """So much, unless the table knows better."""
    cdef const Fight* fight = &search.fight
    find_key(search, move)
    cdef const Result* known = recall(search, with_threats(move.key, move.terms.threats), 0, 1)
    move.result = work_left(max(work if known == NULL else known.win, 1))
    # The first position may come up again, with no move prescribed.
    if repeated_ply(fight, move.key, move.terms.threats, fight.ply + 1) > search.root or (
            move.point != PASS and fight.points.count and captures_safe_string(fight, move.point)):
        move.result.win = HUGE


cdef inline Result work_left(float work) noexcept nogil:
    cdef Result result = solved(False, False)
    result.win = min(work, HUGE)
    return result


cdef inline Result proved_by(uint32_t zone) noexcept nogil:
    cdef Result result = solved(True, True)
    result.basis.zone = zone
    return result


cdef Result conclude_zone(Search search, const Node* node, PointSet zone) noexcept nogil:
    """Keeps the zone with the node's proved moves. The search ends if the table is full."""
    cdef Zones* zones = &search.zones
    cdef uint32_t moves = 0
    cdef int i
    if not make_room(zones):
        search.clock.out, search.clock.max_nodes = True, 0
        return work_left(HUGE)
    for i in range(node.move_count):
        if node.moves[i].result.win == 0:
            moves = add_link(zones, node.moves[i].point, EMPTY, node.moves[i].result.basis.zone,
                             moves)
    return proved_by(keep_zone(zones, &search.fight, zone, moves))


cdef Result find_win(Search search, Node* node, float work, float limit) noexcept nogil:
    """The winner is to move."""
    cdef const Fight* fight = &search.fight
    cdef PointSet zone
    cdef Move* move
    cdef Move* best
    cdef float least, second, weighted
    cdef int i
    cdef bint matters, is_prescribed = is_restricted(search)
    if is_prescribed:
        add_unlisted(search, node, search.first_moves, 0)
    for i in range(node.move_count):
        move = &node.moves[i]
        expect_work(search, move, work * exp2(FIRST_SLOPE * move.cost))
        if move.point == PASS and not is_prescribed or (
                not search.zones.has_kos and ko_taken_by(&fight.pos, fight.to_play, move.point)):
            move.result.win = HUGE
    while True:
        best, least, second = NULL, HUGE, HUGE
        for i in range(node.move_count):
            weighted = node.moves[i].result.win * exp2(LASTING_SLOPE * max(node.moves[i].cost, 0.1))
            second = min(second, max(weighted, least))
            if weighted < least:
                best, least = &node.moves[i], weighted
        if best == NULL or least >= limit or search.clock.out:
            return work_left(least)
        matters = try_zone(search, node, best,
                           min(limit, PATIENCE * second) * (best.result.win / least), &zone)
        if best.result.win == 0:
            break
    if matters:
        search.reward(node, best, LESSON + best.result.nodes)
    elif not (is_prescribed or best.point == banned_point(fight)):
        best.point, zone = PASS, search.zones.proved[best.result.basis.zone].points
    return conclude_zone(search, node, zone)


cdef Result refute_all(Search search, Node* node, float work, float limit) noexcept nogil:
    """The loser is to move."""
    cdef const Fight* fight = &search.fight
    cdef const Zones* zones = &search.zones
    cdef PointSet found, zone, replies
    cdef Move* move = node.moves
    cdef float total
    cdef Point p
    cdef int i, looked_up = 0
    cdef bint matters
    add_unlisted(search, node, just(PASS), 0)
    while move.point != PASS:
        move += 1
    expect_work(search, move, work / PASS_SHARE)
    try_zone(search, node, move, 0, &zone)
    while move.result.win:
        total = max(work, PASS_SHARE * move.result.win)
        if total >= min(limit, HUGE) or search.clock.out:
            return work_left(total)
        try_zone(search, node, move, limit / PASS_SHARE, &zone)
    cdef const Link* answer = &zones.links[zones.proved[move.result.basis.zone].moves]
    if answer.point == PASS and not banned_point(fight):
        return proved_by(answer.target)  # the winner needed no move

    replies = both(zone, zones.now[EMPTY])
    add_unlisted(search, node, replies, UNLISTED_COST)
    for i in range(node.move_count):
        move = &node.moves[i]
        if has(&replies, move.point):
            expect_work(search, move, work * exp2(-REPLY_SLOPE * move.cost))
        elif move.point != PASS:
            move.result.win = HUGE
    while True:
        if looked_up < node.move_count:  # what is refuted already may rule out other replies
            move, total = &node.moves[looked_up], 0
            looked_up += 1
        elif (move := hardest_reply(node, &replies, &total)) == NULL:
            break
        elif total >= min(limit, HUGE) or search.clock.out:
            return work_left(total)
        if has(&replies, move.point):
            matters = try_zone(search, node, move, limit - total + move.result.win if total else 0,
                               &found)
            if move.result.win == 0:
                zone = either(zone, found)
                if not matters:  # as good as a pass, and so is every move outside that zone
                    replies = both(replies, found)
    while p := take(&replies):
        if is_suicide(&fight.pos, fight.to_play, p):
            show_suicide(zones, fight, &zone, p)
    return conclude_zone(search, node, zone)


cdef Move* hardest_reply(const Node* node, const PointSet* replies, float* work) noexcept nogil:
    """NULL if all are refuted. Sets the work that they seem to need together."""
    cdef Move* best = NULL
    cdef Move* move
    cdef float total = 0
    cdef int i
    for i in range(node.move_count):
        move = &node.moves[i]
        if move.result.win and has(replies, move.point):
            total += move.result.win
            if best == NULL or move.result.win > best.result.win:
                best = move
    if best != NULL:
        work[0] = best.result.win + OVERLAP * (total - best.result.win)
    return best


cdef Result prove_zone(Search search, float limit) noexcept nogil:
    """Reads until the position is proved, or the work that seems to be left reaches the limit."""
    cdef const Fight* fight = &search.fight
    cdef int64_t start = search.clock.nodes
    cdef Result result = work_left(HUGE)
    cdef PointSet zone
    cdef Node node
    count_node(&search.clock)
    clear_node(search, &node)
    if not is_restricted(search):
        if found := find_zone(&search.zones, fight):
            return proved_by(found)
        if search.is_won(&zone):
            return conclude_zone(search, &node, zone)
    cdef float work = HUGE if is_too_long(search) else search.guess(&node)
    if work < HUGE and fight.to_play == search.zones.winner:
        result = find_win(search, &node, work, limit)
    elif work < HUGE:
        result = refute_all(search, &node, work, limit)
    result.nodes = min(search.clock.nodes - start, 0xFFFFFFFFLL)
    if result.win:
        store(&search.table, with_threats(key_of(fight), fight.terms.threats), &result)
    return result


cdef uint32_t search_zones(Search search, Colour winner) noexcept nogil:
    """The zone that proves the position on the board, or 0. Calls go on from earlier ones."""
    cdef Zones* zones = &search.zones
    if zones.count == 0:  # the zones get the memory of the tree, and most of the table's
        zones.limit = search.tree.limit * 3 // 2
        search.table.limit = max(search.table.limit // 4, <size_t>FIRST_SIZE)
    if not (allocate_table(&search.table) and make_room(zones)):
        return 0
    if zones.count == 0:
        open_zones(zones, &search.fight, winner)
    cdef Result result = prove_zone(search, HUGE)
    return 0 if result.win else result.basis.zone
