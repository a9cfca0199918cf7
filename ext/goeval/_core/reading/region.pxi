# The part of the board that play is kept to.
#
# Each colour plays only where the region lets it. A string with a liberty that its opponent may not
# fill is safe, which is how walls and outside friends are assumed. One that is safe at the start
# may never be captured, even if its owner fills that liberty.

cdef enum:
    # Bits of `flags`. The first two are shifted left by a colour.
    MAY_PLAY = 1
    ANCHOR = 16  # a stone here makes its string safe
    EXIT = 8     # open space: a liberty here is the defender's way out
    EITHER_PLAYS = 6


cdef inline bint may_play(const Fight* fight, Colour colour, Point p) noexcept nogil:
    return fight.flags[p] & (MAY_PLAY << colour)


cdef bint borders_closed_point(const Fight* fight, Colour colour, Point p) noexcept nogil:
    """Would a stone at p have a liberty that its opponent may not fill?"""
    cdef int i
    for i in range(4):
        if (fight.pos.colour[neighbour(p, i)] == EMPTY
                and not may_play(fight, other(colour), neighbour(p, i))):
            return True
    return False


cdef bint surrounds_a_wall(const Fight* fight, const uint8_t* safe) noexcept nogil:
    """Is any point that the defender can never hold cut off from the edge by those it can?"""
    cdef const Position* pos = &fight.pos
    cdef uint8_t island[POINTS]
    cdef Points queue
    cdef Point p, q
    cdef int i, done = 0, left = 0
    memset(island, 0, POINTS)
    queue.count = 0
    for p in range(first_point(), end_point(pos)):
        if (pos.colour[p] == fight.attacker and safe[pos.head[p]]
                or pos.colour[p] == EMPTY and not may_play(fight, fight.defender, p)):
            if count_beside(pos, p, EDGE):
                append(&queue, p)
            else:
                island[p] = True
                left += 1
    while done < queue.count:
        p = queue.at[done]
        done += 1
        for i in range(8):
            q = neighbour(p, i) if i < 4 else diagonal(p, i - 4)
            if island[q]:
                island[q] = False
                left -= 1
                append(&queue, q)
    return left > 0


cdef inline void add_anchor(Fight* fight, uint8_t* unlisted, Point p) noexcept nogil:
    if unlisted[fight.pos.head[p]]:
        unlisted[fight.pos.head[p]] = False
        append(&fight.anchors, fight.pos.head[p])


cdef void mark_out(Fight* fight) noexcept nogil:
    """Derives the rest of the region from its MAY_PLAY and EXIT bits."""
    cdef const Position* pos = &fight.pos
    cdef uint8_t safe[POINTS]  # by head
    cdef Point p
    cdef Colour colour
    cdef int i, j
    memset(safe, 0, POINTS)
    fight.points.count = fight.anchors.count = fight.exits.count = 0
    for p in range(first_point(), end_point(pos)):
        if pos.head[p] != NOWHERE and (is_wall(pos, p)
                                       or borders_closed_point(fight, pos.colour[p], p)):
            safe[pos.head[p]] = True
    for p in range(first_point(), end_point(pos)):
        if pos.head[p] != NOWHERE:
            fight.flags[p] = ANCHOR << pos.colour[p] if safe[pos.head[p]] else EITHER_PLAYS
        if pos.colour[p] == EDGE or not fight.flags[p] & EITHER_PLAYS:
            continue
        append(&fight.points, p)
        if pos.colour[p] == EMPTY:
            for colour in range(BLACK, WHITE + 1):
                if may_play(fight, colour, p) and borders_closed_point(fight, colour, p):
                    fight.flags[p] |= ANCHOR << colour
            if fight.flags[p] >= ANCHOR << BLACK:
                append(&fight.anchors, p)
            if fight.flags[p] & EXIT:
                append(&fight.exits, p)
    fight.encircles = surrounds_a_wall(fight, safe)
    for i in range(fight.points.count):
        for j in range(4):
            add_anchor(fight, safe, neighbour(fight.points.at[i], j))
    for i in range(fight.targets.count + fight.rivals.count):
        add_anchor(fight, safe, fight.targets.at[i] if i < fight.targets.count
                   else fight.rivals.at[i - fight.targets.count])


cdef bint captures_safe_string(const Fight* fight, Point p) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Point stone
    cdef int i, _j
    for i in range(4):
        stone = neighbour(p, i)
        if pos.colour[stone] == other(fight.to_play) and liberties_of(pos, stone) == 1:
            for _j in range(stones_of(pos, stone)):
                if not fight.flags[stone] & EITHER_PLAYS:
                    return True
                stone = pos.next[stone]
    return False
