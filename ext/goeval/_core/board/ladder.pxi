# The ladder reader.

cdef enum:
    MOST_STEPS = 2000  # ladders that keep forking are given up, as escapes
    MOST_ESCAPES = 8

cdef struct Chase:
    Position* pos
    Point stone
    int steps


cdef inline bint runs_free(const Position* pos, Point extension, Point atari) noexcept nogil:
    """Does extending plainly leave three liberties?"""
    cdef int gap = abs(extension - atari)
    return count_beside(pos, extension, EMPTY) - (gap == 1 or gap == STRIDE) >= 3


cdef int list_ataris(const Position* pos, Point stone, bint hopeful_only,
                     Point* out) noexcept nogil:
    """Of a string with two liberties; the more open side is blocked first."""
    cdef Colour attacker = other(pos.colour[stone])
    cdef Point liberties[2]
    cdef int i, count = 0
    list_liberties(pos, stone, liberties, 2)
    if count_beside(pos, liberties[1], EMPTY) > count_beside(pos, liberties[0], EMPTY):
        liberties[0], liberties[1] = liberties[1], liberties[0]
    for i in range(2):
        if hopeful_only and runs_free(pos, liberties[1 - i], liberties[i]):
            continue
        if legality(pos, attacker, liberties[i]) == LEGAL:
            out[count] = liberties[i]
            count += 1
    return count


cdef int list_escapes(const Position* pos, Point stone, Point* out) noexcept nogil:
    """Of a string in atari: the captures of its neighbours, then the extension."""
    cdef Colour defender = pos.colour[stone]
    cdef Point p = stone, q, liberty = NOWHERE, capture = NOWHERE
    cdef int i, count = 0
    list_liberties(pos, stone, &liberty, 1)
    while True:
        for i in range(4):
            q = neighbour(p, i)
            if pos.colour[q] != other(defender) or liberties_of(pos, q) > 1:
                continue
            list_liberties(pos, q, &capture, 1)
            if capture != liberty and count < MOST_ESCAPES - 1:
                count = add_new(out, count, capture)
        p = pos.next[p]
        if p == stone:
            break
    out[count] = liberty
    return count + (not is_suicide(pos, defender, liberty))


cdef inline bint works(Chase* chase, bint attacking, Point move, int depth) noexcept nogil:
    cdef Colour defender = chase.pos.colour[chase.stone]
    cdef Undo record
    chase.steps += 1
    play(chase.pos, other(defender) if attacking else defender, move, &record)
    cdef Point answer = run_away(chase, depth + 1) if attacking else pursue(chase, depth + 1)
    undo(chase.pos, &record)
    return answer == NOWHERE


cdef Point pursue(Chase* chase, int depth) noexcept nogil:
    cdef Point moves[2]
    cdef int i, liberties = liberties_of(chase.pos, chase.stone)
    if liberties == 1:
        list_liberties(chase.pos, chase.stone, moves, 1)
        if stones_of(chase.pos, chase.stone) == 1 and liberties_after(
                chase.pos, other(chase.pos.colour[chase.stone]), moves[0], 2) < 2:
            return NOWHERE  # its owner can take back at once
        return moves[0]
    if liberties > 2 or depth >= LONGEST_LADDER - 4 or chase.steps >= MOST_STEPS:
        return NOWHERE
    for i in range(list_ataris(chase.pos, chase.stone, True, moves)):
        if works(chase, True, moves[i], depth):
            return moves[i]
    return NOWHERE


cdef Point run_away(Chase* chase, int depth) noexcept nogil:
    cdef Point moves[MOST_ESCAPES]
    cdef int i, count = list_escapes(chase.pos, chase.stone, moves)
    for i in range(count):
        if moves[i] != chase.pos.ko and works(chase, False, moves[i], depth):
            return moves[i]
    for i in range(count):  # last, since it may take a ko threat
        if moves[i] == chase.pos.ko and works(chase, False, moves[i], depth):
            return moves[i]
    return PASS if pursue(chase, depth) == NOWHERE else NOWHERE


cdef Point ladder_attack(Position* pos, Point stone) noexcept nogil:
    cdef Chase chase = Chase(pos, stone, 0)
    return pursue(&chase, 0)


cdef Point ladder_escape(Position* pos, Point stone) noexcept nogil:
    cdef Chase chase = Chase(pos, stone, 0)
    return run_away(&chase, 0)


cdef Point main_move(Position* pos, Point stone, bint attacker) noexcept nogil:
    """The move that works, or else the one that takes longest to refute."""
    cdef Point moves[MOST_ESCAPES]
    cdef Point best = NOWHERE
    cdef Chase chase
    cdef int i, count, most = 0
    if attacker and liberties_of(pos, stone) == 1:
        return ladder_attack(pos, stone)
    count = (list_ataris(pos, stone, False, moves) if attacker
             else list_escapes(pos, stone, moves))
    for i in range(count):
        chase = Chase(pos, stone, 0)
        if not attacker and legality(pos, pos.colour[stone], moves[i]) != LEGAL:
            continue
        if works(&chase, attacker, moves[i], 0):
            return moves[i]
        if chase.steps > most:
            best, most = moves[i], chase.steps
    return PASS if best == NOWHERE and not attacker else best


cdef int follow_ladder(Position* pos, Point stone, bint attacker_first, Point* line) noexcept nogil:
    cdef Position board = pos[0]
    cdef Colour defender = pos.colour[stone]
    cdef bint attacker = attacker_first
    cdef int count = 0
    cdef Undo record
    while (count < LONGEST_LADDER and board.colour[stone] == defender
           and liberties_of(&board, stone) <= 1 + attacker):
        line[count] = main_move(&board, stone, attacker)
        if line[count] == NOWHERE:
            break
        play(&board, other(defender) if attacker else defender, line[count], &record)
        count += 1
        attacker = not attacker
    return count


def ladder_line(CoreBoard board not None, point, bint attacking):
    """The moves of the ladder, up to the capture or the escape; none if there is no ladder."""
    cdef Point stone = stone_of(board, point)
    cdef Point line[LONGEST_LADDER]
    cdef int length = follow_ladder(&board.pos, stone, attacking, line)
    return [p for p in line[:length]]
