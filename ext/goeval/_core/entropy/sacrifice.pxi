# Benson's argument for an attacker who may not play self-atari. It proves most of the strings
# that cannot be taken without a sacrifice, and never a wrong one.
#
# Finds a set of strings of which none can be the first to fall without a self-atari.
#
# While its walls stand, a string of attacking stones that would end with one liberty must extend
# there, or else take the last move. So White cannot take this corner: whichever point marked a
# it fills first, its stone has only the other for a liberty.
#
#     a a X O
#     X X X O
#     O O O O

cdef struct Verdicts:
    # Heads of the strings judged so far in one position. Start with both sets clear.
    PointSet standing, fallen

cdef enum:
    MAX_STEPS = 64  # for one string, after which it counts as fallen

cdef struct Siege:
    const Position* pos
    Verdicts* known
    Point target
    int steps
    PointList moves
    PointList strings  # heads of those whose fate matters

cdef struct Shortage:
    # A string that the moves would make, with fewer than two liberties.
    Point liberty  # or NOWHERE
    bint hopeless  # even with the last move


cdef bint is_short(Siege* siege, Point move, PointSet* seen, Shortage* shortage) noexcept nogil:
    """Follows the string that `move` ends up in. A wall that may fall is as good as liberties."""
    cdef const Position* pos = siege.pos
    cdef Colour defender = pos.colour[siege.target]
    cdef int i, done = 0, moves = 0, walls = siege.strings.count
    cdef bint at_target = False
    cdef PointList stones
    cdef Point p, q
    shortage.liberty = NOWHERE
    clear_list(&stones)
    add_point(&stones, move)
    while done < stones.count:
        p = stones.points[done]
        done += 1
        put(seen, p)
        if pos.colour[p] == EMPTY:
            moves += 1
            at_target |= touches(pos, p, siege.target)
        for i in range(4):
            q = neighbour(p, i)
            if pos.colour[q] == other(defender) or has(&siege.moves.members, q):
                add_point(&stones, q)
            elif pos.colour[q] == defender and not has(&siege.known.fallen, pos.head[q]):
                add_point(&siege.strings, pos.head[q])
            elif pos.colour[q] == EMPTY and shortage.liberty in (NOWHERE, q):
                shortage.liberty = q
            elif pos.colour[q] == EMPTY or pos.colour[q] == defender:
                shrink(&siege.strings, walls)
                return False
    shortage.hopeless = not at_target or (shortage.liberty == NOWHERE and moves > 1)
    return True


cdef bint holds_after(Siege* siege, Point extension) noexcept nogil:
    cdef bint result
    if extension == NOWHERE:
        return True
    add_point(&siege.moves, extension)
    result = holds(siege)
    shrink(&siege.moves, siege.moves.count - 1)
    return result


cdef bint holds(Siege* siege) noexcept nogil:
    """Whether the target outlasts these moves, and any that could be added to them."""
    cdef Shortage shortage
    cdef PointSet seen
    cdef Point ways_out[2]
    cdef int i, needy = 0
    siege.steps += 1
    if siege.steps > MAX_STEPS:
        return False
    clear_set(&seen)
    for i in range(siege.moves.count):
        if not has(&seen, siege.moves.points[i]) and is_short(
                siege, siege.moves.points[i], &seen, &shortage):
            if shortage.hopeless:
                return holds_after(siege, shortage.liberty)
            if needy < 2:
                ways_out[needy] = shortage.liberty
            elif shortage.liberty == NOWHERE:
                ways_out[ways_out[0] == NOWHERE] = NOWHERE
            needy += 1
    return needy >= 2 and holds_after(siege, ways_out[0]) and holds_after(siege, ways_out[1])


cdef bint needs_sacrifice(const Position* pos, Point stone, Verdicts* known) noexcept nogil:
    cdef Siege siege
    cdef Point head = pos.head[stone]
    cdef bint changed = True
    cdef int i
    siege.pos, siege.known = pos, known
    clear_list(&siege.strings)
    add_point(&siege.strings, head)
    while changed:
        changed, i = False, 0
        while i < siege.strings.count:
            if has(&known.fallen, head):
                return False
            siege.target, siege.steps = siege.strings.points[i], 0
            i += 1
            if not has(&known.standing, siege.target) and not has(&known.fallen, siege.target):
                start_with_liberties(&siege.moves, pos, siege.target)
                if not holds(&siege):
                    put(&known.fallen, siege.target)
                    changed = True
    for i in range(siege.strings.count):
        if not has(&known.fallen, siege.strings.points[i]):
            put(&known.standing, siege.strings.points[i])
    return True
