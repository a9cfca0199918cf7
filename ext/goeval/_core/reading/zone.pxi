# Relevance zones let a proof cover the whole board (Thomsen 2000; Shih et al. 2022).
#
# The attacker's win holds in every position that agrees with this one inside its zone. Each string
# in a zone lies wholly in it and has a liberty in it, so no move outside can change anything
# inside. The defender passes first, and then tries only the points of the zone that refutes that.

cdef struct Relevance:
    # Of the node being proved.
    PointSet zone     # so far
    PointSet replies  # the defender's moves that may still matter


cdef uint32_t keep_zone(Zones* zones, const PointSet* zone) noexcept nogil:
    """Returns its index, or WHOLE_BOARD if there is no memory."""
    if zones.count == zones.capacity:
        if zones.capacity >= MOST_ZONES or not resize(
                <void**>&zones.kept, (2 * zones.capacity + 64) * sizeof(PointSet)):
            return WHOLE_BOARD
        zones.capacity = 2 * zones.capacity + 64
    zones.kept[zones.count] = zone[0]
    zones.count += 1
    return zones.count


cdef void secure(PointSet* zone, const Position* pos, Point stone, Point besides) noexcept nogil:
    """Adds a string and, unless it has one there already, a liberty other than `besides`."""
    cdef Point p = stone, q, spare = NOWHERE
    cdef bint has_liberty = False
    cdef int i
    while True:
        put(zone, p)
        for i in range(4):
            q = neighbour(p, i)
            if pos.colour[q] == EMPTY and q != besides:
                has_liberty |= has(zone, q)
                spare = max(spare, q)
        p = pos.next[p]
        if p == stone:
            break
    if not has_liberty and spare != NOWHERE:
        put(zone, spare)


cdef void enclose(PointSet* zone, const Position* pos, Point stone) noexcept nogil:
    """Adds a string and everything beside it, so that it cannot have more liberties."""
    cdef Point p = stone, q
    cdef int i
    while True:
        put(zone, p)
        for i in range(4):
            q = neighbour(p, i)
            if pos.colour[q] == EMPTY:
                put(zone, q)
            elif pos.colour[q] == other(pos.colour[stone]):
                secure(zone, pos, q, NOWHERE)
        p = pos.next[p]
        if p == stone:
            return


cdef void surround(PointSet* zone, const Position* pos, Point p) noexcept nogil:
    """Adds the empty point p and whatever decides what a stone there would capture or lose."""
    cdef Point q
    cdef int i
    put(zone, p)
    for i in range(4):
        q = neighbour(p, i)
        if pos.colour[q] == EMPTY:
            put(zone, q)
        elif pos.head[q] == NOWHERE:
            pass
        elif liberties_of(pos, q) == 1:
            enclose(zone, pos, q)
        else:
            secure(zone, pos, q, p)


cdef bint meets_zone(const PointSet* zone, const Position* pos, Point stone) noexcept nogil:
    cdef Point p = stone
    while not has(zone, p):
        p = pos.next[p]
        if p == stone:
            return False
    return True


cdef void open_relevance(Search search, Relevance* relevance) noexcept nogil:
    clear_set(&relevance.zone)
    memset(&relevance.replies, 0xFF, sizeof(PointSet))
    search.start_zone(&relevance.zone)


cdef void add_zone_of(Search search, const Move* move, Relevance* relevance) noexcept nogil:
    """Takes the zone of a move after which the attacker wins, and widens it to before the move."""
    cdef Fight* fight = &search.fight
    cdef const Undo* record = &fight.path[fight.ply].move
    cdef PointSet zone
    cdef int i
    if move.result.basis.zone == WHOLE_BOARD:
        memset(&relevance.zone, 0xFF, sizeof(PointSet))
        return
    zone = search.zones.kept[move.result.basis.zone - 1]
    push(fight, move.point)
    if fight.to_play == fight.defender and move.point != PASS:
        secure(&zone, &fight.pos, move.point, NOWHERE)
    pop(fight)
    for i in range(record.captures):
        if meets_zone(&zone, &fight.pos, record.captured[i]):
            surround(&zone, &fight.pos, move.point)  # which also settles whether it starts a ko
            break
    for i in range(SET_ROWS):
        relevance.zone.rows[i] |= zone.rows[i]
        if not has(&zone, move.point):  # as good as a pass, and so is every move outside that zone
            relevance.replies.rows[i] &= zone.rows[i]


cdef bint add_relevant_reply(Search search, Node* node, Relevance* relevance) noexcept nogil:
    """The defender's last move has been refuted. Adds the next that could matter, if any."""
    cdef const Position* pos = &search.fight.pos
    cdef Point p = PASS
    if node.move_count:
        p = node.moves[node.move_count - 1].point
        add_zone_of(search, &node.moves[node.move_count - 1], relevance)
    while p + 1 < POINTS:
        p += 1
        if relevance.replies.rows[p >> 5] >> (p & 31) == 0:
            p |= 31
        elif pos.colour[p] != EMPTY or not has(&relevance.replies, p):
            continue
        elif is_suicide(pos, search.fight.defender, p):
            surround(&relevance.zone, pos, p)
        elif add_move(search, node, p) != NULL:
            return True
    return False
