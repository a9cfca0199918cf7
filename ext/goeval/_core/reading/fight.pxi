# One yes/no question as a game: can the attacker clear the target's points?
#
# Reading guide: `survey` looks at a position, `race` and `eyes` count it where they can,
# `shapes` and `patterns` give the hunches, `node` puts those together into a judgement or a list
# of moves, and `proof`, `sampling` and `alphabeta` search. `reader` is the face that Python sees.
# `notes` and `fitting` make the weights.
#
# The rules of the game:
# - Each colour plays only where the region lets it. A string with a liberty that its opponent may
#   not fill is safe, which is how walls and outside friends are assumed. One that is safe at
#   the start may never be captured, even if its owner fills that liberty.
# - The defender wins by joining a target to a safe string, by clearing the attacker's stake (its
#   side of a race), or by lasting: seki and repetition are no capture.
# - The side that wins by lasting may always pass; the other only to wait out a ko ban, or
#   while it can make bent four in the corner.
# - A side with ko threats may retake a ko at once, spending one.

cdef enum:
    MAX_PLY = 200
    MOST_THREATS = 4  # stands for winning every ko; with no limit a double ko would never end

cdef enum:
    # Bits of `zone`, each shifted left by a colour.
    MAY_PLAY = 1
    EXIT = 4     # open space: a liberty here is a way out
    ANCHOR = 16  # a stone here makes its string safe

cdef struct Points:
    int count
    uint16_t at[MAX_AREA]

cdef struct Terms:
    int threats   # the attacker's ko threats, or minus the defender's
    int patience  # if above 0, the defender also wins by passing so many times; -1 once it has
    Colour holder  # who wins by lasting: the defender, unless the question is whether seki is all

cdef struct Step:
    Undo move
    Terms terms   # before the move

cdef struct Fight:
    Position pos
    Colour attacker, defender, to_play
    Terms terms
    uint8_t zone[POINTS]
    Points field       # every point whose contents can change
    Points targets, stake, exits
    Points anchors     # points with an ANCHOR bit that matter to the field
    bint encircles     # the defender could surround a wall, so false eyes may live
    int ply
    Step path[MAX_PLY]


cdef inline void append(Points* points, Point p) noexcept nogil:
    points.at[points.count] = p
    points.count += 1


cdef inline bint may_play(const Fight* fight, Colour colour, Point p) noexcept nogil:
    return fight.zone[p] & (MAY_PLAY << colour)


cdef inline Point banned_point(const Fight* fight) noexcept nogil:
    return fight.pos.ko if fight.pos.ko_colour == fight.to_play else NOWHERE


cdef inline int threats_of(const Fight* fight, Colour colour) noexcept nogil:
    """Negative when the opponent has them."""
    return fight.terms.threats if colour == fight.attacker else -fight.terms.threats


cdef inline uint64_t make_key(uint64_t stones, Colour to_play, Point ban,
                              Terms terms) noexcept nogil:
    # Threats are left out: the table knows for how many a result holds.
    return (stones ^ ZOBRIST[to_play][PASS] ^ ZOBRIST[0][ban]
            ^ (<uint64_t>(2 * terms.patience + terms.holder) * 0x9E3779B97F4A7C15ULL))


cdef inline uint64_t key_of(const Fight* fight) noexcept nogil:
    return make_key(fight.pos.hash, fight.to_play, banned_point(fight), fight.terms)


cdef inline Point earlier_move(const Fight* fight, int back) noexcept nogil:
    return fight.path[fight.ply - back].move.point if fight.ply >= back else PASS

cdef enum:
    EITHER_PLAYS = 6  # MAY_PLAY for both colours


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


cdef void mark_out(Fight* fight) noexcept nogil:
    """Derives the field and the anchors from the MAY_PLAY and EXIT bits of `zone`."""
    cdef const Position* pos = &fight.pos
    cdef uint8_t safe[POINTS]  # by head
    cdef uint8_t listed[POINTS]
    cdef Point p, head
    cdef Colour colour
    cdef int i, j
    memset(safe, 0, POINTS)
    memset(listed, 0, POINTS)
    fight.field.count = fight.anchors.count = fight.exits.count = 0
    for p in range(first_point(), end_point(pos)):
        if pos.head[p] != NOWHERE and borders_closed_point(fight, pos.colour[p], p):
            safe[pos.head[p]] = True
    for p in range(first_point(), end_point(pos)):
        if pos.head[p] != NOWHERE:
            fight.zone[p] = ANCHOR << pos.colour[p] if safe[pos.head[p]] else EITHER_PLAYS
        if pos.colour[p] == EDGE or not fight.zone[p] & EITHER_PLAYS:
            continue
        append(&fight.field, p)
        if pos.colour[p] == EMPTY:
            for colour in range(BLACK, WHITE + 1):
                if may_play(fight, colour, p) and borders_closed_point(fight, colour, p):
                    fight.zone[p] |= ANCHOR << colour
            if fight.zone[p] >= ANCHOR << BLACK:
                append(&fight.anchors, p)
            if fight.zone[p] & ((EXIT << BLACK) | (EXIT << WHITE)):
                append(&fight.exits, p)
    for i in range(fight.field.count):
        for j in range(4):
            head = pos.head[neighbour(fight.field.at[i], j)]
            if safe[head] and not listed[head]:
                listed[head] = True
                append(&fight.anchors, head)
    for i in range(fight.targets.count + fight.stake.count):
        head = pos.head[fight.targets.at[i] if i < fight.targets.count
                        else fight.stake.at[i - fight.targets.count]]
        if safe[head] and not listed[head]:
            listed[head] = True
            append(&fight.anchors, head)
    fight.encircles = surrounds_a_wall(fight, safe)


cdef bint captures_safe_string(const Fight* fight, Point p) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Point stone
    cdef int i, _j
    for i in range(4):
        stone = neighbour(p, i)
        if pos.colour[stone] == other(fight.to_play) and liberties_of(pos, stone) == 1:
            for _j in range(stones_of(pos, stone)):
                if not fight.zone[stone] & EITHER_PLAYS:
                    return True
                stone = pos.next[stone]
    return False


cdef Point ko_taken_by(const Position* pos, Colour colour, Point p) noexcept nogil:
    """The point of the ko that playing at p would take, or NOWHERE."""
    cdef Point q, taken = NOWHERE
    cdef int i
    if p == PASS:
        return NOWHERE
    for i in range(4):
        q = neighbour(p, i)
        if pos.colour[q] == EMPTY or pos.colour[q] == colour:
            return NOWHERE
        if pos.colour[q] != EDGE and liberties_of(pos, q) == 1:
            if taken != NOWHERE or stones_of(pos, q) > 1:
                return NOWHERE
            taken = q
    return taken


cdef bint is_nearly_bent_four(const Fight* fight, Point corner, int far, int near) noexcept nogil:
    """ O O .    Three attacking stones and an empty point on these four, and no other attacking
        O        stone beside them. `far` and `near` are the steps along the two edges.
    """
    cdef Point[4] shape = [corner, corner + near, corner + far, corner + 2 * far]
    cdef Point[4] beside = [corner + 2 * near, corner + near + far, corner + near + 2 * far,
                            corner + 3 * far]
    cdef int i, stones = 0, empty = 0
    for i in range(4):
        stones += fight.pos.colour[shape[i]] == fight.attacker
        empty += fight.pos.colour[shape[i]] == EMPTY
        if fight.pos.colour[beside[i]] == fight.attacker:
            return False
    return stones == 3 and empty == 1


cdef bint can_make_bent_four(const Fight* fight) noexcept nogil:
    """If so the attacker may wait, and once the defender has passed it has no ko threats left."""
    cdef int i, across, down
    cdef Point corner
    if fight.stake.count or fight.terms.threats >= 0 or banned_point(fight) != NOWHERE:
        return False
    for i in range(4):
        across, down = -1 if i & 1 else 1, -STRIDE if i & 2 else STRIDE
        corner = point_at((down < 0) * (fight.pos.rows - 1), (across < 0) * (fight.pos.columns - 1))
        if (fight.attacker in (fight.pos.colour[corner], fight.pos.colour[corner + down])
                and (is_nearly_bent_four(fight, corner, across, down)
                     or is_nearly_bent_four(fight, corner, down, across))):
            return True
    return False


cdef Terms terms_after(const Fight* fight, Point p) noexcept nogil:
    cdef Terms terms = fight.terms
    if p == PASS:
        if fight.to_play == fight.defender and can_make_bent_four(fight):
            terms.threats = 0
        if terms.patience > 0:
            terms.patience += 1 if fight.to_play == fight.attacker else -1
            if terms.patience == 0:
                terms.patience = -1
    elif p == banned_point(fight):
        terms.threats += -1 if fight.to_play == fight.attacker else 1
    return terms


cdef uint64_t key_after(const Fight* fight, Point p, Terms terms) noexcept nogil:
    cdef uint64_t stones = hash_after(&fight.pos, fight.to_play, p)
    cdef Point ban = NOWHERE
    if stones != fight.pos.hash ^ ZOBRIST[fight.to_play][p]:
        ban = ko_taken_by(&fight.pos, fight.to_play, p)
    return make_key(stones, other(fight.to_play), ban, terms)


cdef void push(Fight* fight, Point p) noexcept nogil:
    cdef Step* step = &fight.path[fight.ply]
    step.terms = fight.terms
    fight.terms = terms_after(fight, p)
    play(&fight.pos, fight.to_play, p, &step.move)
    fight.to_play = other(fight.to_play)
    fight.ply += 1


cdef void pop(Fight* fight) noexcept nogil:
    fight.ply -= 1
    fight.to_play = other(fight.to_play)
    fight.terms = fight.path[fight.ply].terms
    undo(&fight.pos, &fight.path[fight.ply].move)
