# Chooses a move: iterative-deepening alpha-beta on the whole-board estimate.
#
# Every sensible move is tried one ply deep, for both sides. Deeper passes keep the best few, and
# below the root try the few replies that look most urgent. So nothing here is a proof.

cdef enum:
    MAX_DEPTH = 12
    ROOT_WIDTH = 14
    WIDTH = 7

cdef float WORTHWHILE = 0.3  # the points that a move must gain over a pass

# "Urgent points before big points": for taking or freeing a string in atari that could get out.
cdef float URGENT = 6

# What a prisoner is worth beyond its area. Stones lost also mean cuts and weak walls, and the
# estimate is surer of stones than of open space.
cdef float PRISONER = 8

# What each stone is worth that a move is known to kill or save, since the estimate may not see it.
cdef float STAKE = 6

cdef struct Choice:
    Point move
    float value

cdef struct Player:
    Position pos
    Clock clock
    Ownership owners
    int prisoners                    # Black's lead in captures since the root
    float gain[3][POINTS]            # by colour: what each move gains at the root, over a pass
    float bias[POINTS]               # of the root's moves
    Point killer[MAX_DEPTH + 1]      # by ply: the last move to cause a cut-off
    int count
    Choice choices[MAX_AREA + 1]     # the root's moves, best first


cdef bint is_real_eye(const Position* pos, Colour colour, Point p) noexcept nogil:
    """Enemy stones on two diagonals make an eye false, or on one at the edge:

        O X .       X X .
        X . X       X . X
        . X O       . X O
        false       real

    Even so it is real if one string surrounds it.
    """
    cdef int i, strings = 0, spoilers = count_beside(pos, p, EDGE) > 0
    if count_beside(pos, p, colour) + count_beside(pos, p, EDGE) < 4:
        return False
    for i in range(4):
        spoilers += pos.colour[diagonal(p, i)] == other(colour)
        strings += pos.colour[neighbour(p, i)] == colour and first_contact(pos, p, i)
    return spoilers < 2 or strings == 1


cdef inline bint is_sensible(const Position* pos, Colour colour, Point p) noexcept nogil:
    return legality(pos, colour, p) == LEGAL and not is_real_eye(pos, colour, p)


cdef inline int insert(Choice* best, int count, int most, Point move, float value) noexcept nogil:
    """Keeps the `most` best in order; among equals the earlier stays ahead."""
    cdef int i = count
    while i > 0 and best[i - 1].value < value:
        if i < most:
            best[i] = best[i - 1]
        i -= 1
    if i < most:
        best[i] = Choice(move, value)
    return min(count + 1, most)


cdef float lead_for(Player* player, Colour to_play) noexcept nogil:
    """For the side to play. A node is slow enough to look at the clock every time."""
    player.clock.nodes += 1
    check_limits(&player.clock)
    cdef float lead = estimate(&player.pos, to_play, &player.owners)
    lead += PRISONER * (player.prisoners + player.owners.prisoners)
    return lead if to_play == BLACK else -lead


cdef float urgency(const Player* player, Colour colour, Point p, Point last) noexcept nogil:
    cdef const Position* pos = &player.pos
    cdef float value = player.gain[colour][p] + 0.5 * player.gain[other(colour)][p]
    cdef int i, liberties
    cdef Point q
    for i in range(4):
        q = neighbour(p, i)
        if pos.head[q] != NOWHERE and first_contact(pos, p, i):
            liberties = liberties_of(pos, q)
            if liberties <= 3:
                value += (3 + stones_of(pos, q)) * (4 if liberties == 1 else 1.2 if liberties == 2
                                                    else 0.3)
    if last != PASS:
        i = abs(row_of(p) - row_of(last)) + abs(column_of(p) - column_of(last))
        value += 6 if i == 1 else 4 if i == 2 else 0
    if liberties_after(pos, colour, p, 2) == 1 and not would_capture(pos, colour, p):
        value *= 0.3
    return value


cdef float alpha_beta(Player* player, Colour colour, Point last, int ply, int depth,
                      float alpha, float beta) noexcept nogil:
    cdef Position* pos = &player.pos
    cdef Choice replies[WIDTH + 1]
    cdef Point p
    cdef int i, count = 0
    cdef float value, best = -INFINITY
    if depth == 0:
        return lead_for(player, colour)
    for p in range(first_point(), end_point(pos)):
        if pos.colour[p] == EMPTY and is_sensible(pos, colour, p):
            value = INFINITY if p == player.killer[ply] else urgency(player, colour, p, last)
            count = insert(replies, count, WIDTH, p, value)
    replies[count].move = PASS
    for i in range(count + 1):
        p = replies[i].move
        best = max(best, value_of(player, colour, p, ply, depth, max(alpha, best), beta))
        if best >= beta or player.clock.out:
            player.killer[ply] = p
            break
    return best


cdef float value_of(Player* player, Colour colour, Point move, int ply, int depth,
                    float alpha, float beta) noexcept nogil:
    cdef Undo record
    play(&player.pos, colour, move, &record)
    cdef int taken = record.prisoners if colour == BLACK else -record.prisoners
    player.prisoners += taken
    cdef float value = -alpha_beta(player, other(colour), move, ply + 1, depth - 1, -beta, -alpha)
    player.prisoners -= taken
    undo(&player.pos, &record)
    return value


cdef inline float try_move(
        Player* player, Colour colour, Point move, int depth, float alpha) noexcept nogil:
    return value_of(player, colour, move, 0, depth, alpha, INFINITY)


cdef bint settles_atari(Position* pos, Colour colour, Point p) noexcept nogil:
    cdef Point q, escape
    cdef int i
    for i in range(4):
        q = neighbour(p, i)
        if pos.head[q] != NOWHERE and liberties_of(pos, q) == 1:
            escape = ladder_escape(pos, q)
            if escape == p or escape not in (NOWHERE, PASS) and pos.colour[q] != colour:
                return True
    return False


cdef void list_choices(Player* player, Colour colour, const PointSet* banned) noexcept nogil:
    """The root's moves, most urgent first in case there is no time to try them all."""
    cdef Position* pos = &player.pos
    cdef Point p
    for p in range(first_point(), end_point(pos)):
        if pos.colour[p] == EMPTY and not has(banned, p) and is_sensible(pos, colour, p):
            player.bias[p] = max(player.bias[p], URGENT * settles_atari(pos, colour, p))
            player.bias[p] -= WORTHWHILE
            player.count = insert(
                player.choices, player.count, MAX_AREA, p,
                urgency(player, colour, p, PASS) + player.bias[p])


cdef void glance(Player* player, Colour colour) noexcept nogil:
    """Ranks a pass and the moves one ply deep: a lack of time is no reason to pass."""
    cdef Choice moves[MAX_AREA + 1]
    cdef int i, count = player.count
    cdef Point p
    cdef float value, idle = try_move(player, colour, PASS, 1, -INFINITY)
    moves = player.choices
    player.count = insert(player.choices, 0, 1, PASS, idle)
    for i in range(count):
        p = moves[i].move
        value = try_move(player, colour, p, 1, -INFINITY)
        player.gain[colour][p] = value - idle
        player.count = insert(player.choices, player.count, MAX_AREA + 1, p, value + player.bias[p])
        if player.clock.out and player.choices[0].move != PASS:
            return


cdef void find_threats(Player* player, Colour enemy) noexcept nogil:
    cdef Point p
    cdef float idle = try_move(player, enemy, PASS, 1, -INFINITY)
    for p in range(first_point(), end_point(&player.pos)):
        if player.pos.colour[p] == EMPTY and is_sensible(&player.pos, enemy, p):
            player.gain[enemy][p] = try_move(player, enemy, p, 1, -INFINITY) - idle
            if player.clock.out:
                return


cdef void narrow(Player* player, Colour colour) noexcept nogil:
    """Keeps the best move so far, a pass, and the moves that gain or forestall most."""
    cdef Choice kept[ROOT_WIDTH]
    cdef int i, count = 0
    cdef Point p
    for i in range(player.count):
        p = player.choices[i].move
        count = insert(kept, count, ROOT_WIDTH, p, INFINITY if i == 0 or p == PASS else (
            player.gain[colour][p] + player.bias[p] + 0.5 * player.gain[other(colour)][p]))
    for i in range(count):
        player.choices[i] = kept[i]
    player.count = count


cdef void deepen(Player* player, Colour colour, int depth) noexcept nogil:
    """Moves each new best choice to the front, so that a pass cut short still counts."""
    cdef float value, best = -INFINITY
    cdef int i
    cdef Point p
    for i in range(player.count):
        p = player.choices[i].move
        value = try_move(player, colour, p, depth, best - player.bias[p]) + player.bias[p]
        if player.clock.out:
            return
        if value > best + 1e-3:  # more than rounding
            best = value
            while i > 0:
                player.choices[i] = player.choices[i - 1]
                i -= 1
            player.choices[0].move = p


cdef Point tidy_up(Player* player, Colour colour, const PointSet* banned) noexcept nogil:
    """A safe liberty of a dead stone, or PASS. It costs nothing by area, and leaves no dispute."""
    cdef Position* pos = &player.pos
    cdef Point p, q, best = PASS
    cdef float least = -PRISONER / 2
    cdef int i
    lead_for(player, colour)
    for p in range(first_point(), end_point(pos)):
        if pos.colour[p] != EMPTY or has(banned, p) or not is_sensible(pos, colour, p):
            continue
        for i in range(4):
            q = neighbour(p, i)
            if (pos.colour[q] == other(colour) and player.owners.life[pos.head[q]] < 0.3
                    and player.gain[colour][p] > least
                    and (liberties_of(pos, q) == 1 or liberties_after(pos, colour, p, 2) > 1)):
                best, least = p, player.gain[colour][p]
    return best


cdef Point choose(Player* player, Colour colour, const PointSet* banned) noexcept nogil:
    cdef int depth
    list_choices(player, colour, banned)
    if player.count == 0:
        return PASS
    glance(player, colour)
    if not player.clock.out:
        find_threats(player, other(colour))
        narrow(player, colour)
    for depth in range(2, MAX_DEPTH + 1):
        if not player.clock.out:
            deepen(player, colour, depth)
    if player.choices[0].move == PASS:
        return tidy_up(player, colour, banned)
    return player.choices[0].move


def choose_move(CoreBoard board not None, colour, seconds, nodes, dict stakes=None):
    """A vertex or "PASS". It never repeats an earlier position, whatever the board's rules.

    `stakes` gives the points that reading found to decide a fight, with the stones at stake.
    """
    cdef Colour mover = colour_of(colour)
    cdef PointSet banned
    cdef Point p
    cdef Player* player = <Player*>PyMem_Calloc(1, sizeof(Player))
    if player == NULL:
        raise MemoryError
    try:
        start_clock(&player.clock, seconds, nodes, <StopFlag>None)
        board = CoreBoard.copy(board)
        player.pos = board.pos
        earlier = {board.history[turn].move.hash for turn in range(board.turns)}
        for point, stake in (stakes or {}).items():
            player.bias[checked_point(&player.pos, point)] = STAKE * stake
        clear_set(&banned)
        for p in range(first_point(), end_point(&player.pos)):
            if player.pos.colour[p] == EMPTY and hash_after(&player.pos, mover, p) in earlier:
                put(&banned, p)
        with nogil:
            p = choose(player, mover, &banned)
        raise_if_interrupted(&player.clock)
        return vertex_of(board, p)
    finally:
        PyMem_Free(player)
