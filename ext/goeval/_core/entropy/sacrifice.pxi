# Benson's argument for an attacker who may not play self-atari. It proves most of the strings
# that cannot be taken without a sacrifice, and never a wrong one.
# It finds a set of strings of which none can be the first to fall.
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

cdef struct Attack:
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


cdef bint is_short(Attack* attack, Point move, PointSet* seen, Shortage* shortage) noexcept nogil:
    """Follows the string that `move` ends up in. A wall that may fall is as good as liberties."""
    cdef const Position* pos = attack.pos
    cdef Colour defender = pos.colour[attack.target]
    cdef int i, done = 0, moves = 0, walls = attack.strings.count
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
            at_target |= touches(pos, p, attack.target)
        for i in range(4):
            q = neighbour(p, i)
            if pos.colour[q] == other(defender) or has(&attack.moves.members, q):
                add_point(&stones, q)
            elif pos.colour[q] == defender and not has(&attack.known.fallen, pos.head[q]):
                add_point(&attack.strings, pos.head[q])
            elif pos.colour[q] == EMPTY and shortage.liberty in (NOWHERE, q):
                shortage.liberty = q
            elif pos.colour[q] == EMPTY or pos.colour[q] == defender:
                shrink(&attack.strings, walls)
                return False
    shortage.hopeless = not at_target or (shortage.liberty == NOWHERE and moves > 1)
    return True


cdef bint holds_after(Attack* attack, Point extension) noexcept nogil:
    cdef bint result
    if extension == NOWHERE:
        return True
    add_point(&attack.moves, extension)
    result = holds(attack)
    shrink(&attack.moves, attack.moves.count - 1)
    return result


cdef bint holds(Attack* attack) noexcept nogil:
    """Whether the target outlasts these moves, and any that could be added to them."""
    cdef Shortage shortage
    cdef PointSet seen
    cdef Point ways_out[2]
    cdef int i, needy = 0
    attack.steps += 1
    if attack.steps > MAX_STEPS:
        return False
    clear_set(&seen)
    for i in range(attack.moves.count):
        if not has(&seen, attack.moves.points[i]) and is_short(
                attack, attack.moves.points[i], &seen, &shortage):
            if shortage.hopeless:
                return holds_after(attack, shortage.liberty)
            if needy < 2:
                ways_out[needy] = shortage.liberty
            elif shortage.liberty == NOWHERE:
                ways_out[ways_out[0] == NOWHERE] = NOWHERE
            needy += 1
    return needy >= 2 and holds_after(attack, ways_out[0]) and holds_after(attack, ways_out[1])


cdef bint needs_sacrifice(const Position* pos, Point stone, Verdicts* known) noexcept nogil:
    cdef Attack attack
    cdef Point head = pos.head[stone]
    cdef bint changed = True
    cdef int i
    attack.pos, attack.known = pos, known
    clear_list(&attack.strings)
    add_point(&attack.strings, head)
    while changed:
        changed, i = False, 0
        while i < attack.strings.count:
            if has(&known.fallen, head):
                return False
            attack.target, attack.steps = attack.strings.points[i], 0
            i += 1
            if not has(&known.standing, attack.target) and not has(&known.fallen, attack.target):
                start_with_liberties(&attack.moves, pos, attack.target)
                if not holds(&attack):
                    put(&known.fallen, attack.target)
                    changed = True
    for i in range(attack.strings.count):
        if not has(&known.fallen, attack.strings.points[i]):
            put(&known.standing, attack.strings.points[i])
    return True
