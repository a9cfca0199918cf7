# A fight is a yes/no question played as a game between an attacker and a defender. A goal says
# when the game is over and which moves to try. These rules hold for every goal:
#
# - Seki and repetition are no capture. They are a draw, which counts for the defender unless the
#   question is whether it can do better than seki.
# - A side with ko threats may retake a ko at once, spending one. However many it has, it loses by a
#   repetition that costs it a threat each time round.
# - If the attacker could make bent four in the corner and the defender passes, the defender's
#   threats are gone: the attacker has the time to remove them.

cdef enum:
    MAX_PLY = 200
    MOST_THREATS = 4  # stands for winning every ko; with no limit a double ko would never end
    ENDLESS_THREATS = 50  # stands for any number: they are not counted down
    KEY_FILTER = 1024

cdef struct Points:
    int count
    uint16_t at[MAX_AREA]

cdef struct Terms:
    int threats  # the attacker's ko threats, or minus the defender's
    int passes   # if above 0, the defender also wins by passing so many times; -1 once it has
    Colour draw_winner

cdef struct Step:
    # A position of the line being read, and the move played from it.
    uint64_t key
    uint32_t line  # a hash of all the positions up to this one
    Terms terms
    Undo move
    bint retakes   # the move spends a threat

cdef struct Fight:
    Position pos
    Colour attacker, defender, to_play
    Terms terms
    bint bent_four_rule
    int ply
    Step path[MAX_PLY + 1]
    uint8_t on_path[KEY_FILTER]  # how many earlier positions have keys that end so
    # For a goal that keeps play to a region: see region.pxi.
    uint8_t flags[POINTS]
    Points points                # every point whose contents can change
    Points targets               # the defender's stones in question
    Points rivals                # in a race, the attacker's
    Points exits
    Points anchors               # points with an ANCHOR bit that matter to the region
    bint encircles               # the defender could surround a wall, so false eyes may live


cdef inline void append(Points* points, Point p) noexcept nogil:
    points.at[points.count] = p
    points.count += 1


cdef inline Point banned_point(const Fight* fight) noexcept nogil:
    return fight.pos.ko if fight.pos.ko_colour == fight.to_play else NOWHERE


cdef inline bint has_threats(const Fight* fight, Colour colour) noexcept nogil:
    return fight.terms.threats > 0 if colour == fight.attacker else fight.terms.threats < 0


cdef inline bint has_endless_threats(const Fight* fight) noexcept nogil:
    return abs(fight.terms.threats) == ENDLESS_THREATS


cdef inline int known_threats(const Fight* fight) noexcept nogil:
    """For a feature: the weights know no more than MOST_THREATS."""
    return min(max(fight.terms.threats, -MOST_THREATS), MOST_THREATS)


cdef inline Point earlier_move(const Fight* fight, int back) noexcept nogil:
    return fight.path[fight.ply - back].move.point if fight.ply >= back else PASS


cdef inline uint64_t make_key(uint64_t stones, Colour to_play, Point ban,
                              Terms terms) noexcept nogil:
    # Threats are left out: the table knows for how many a result holds.
    return (stones ^ ZOBRIST[to_play][PASS] ^ ZOBRIST[0][ban]
            ^ (<uint64_t>(2 * terms.passes + terms.draw_winner) * 0x9E3779B97F4A7C15ULL))


cdef inline uint64_t key_of(const Fight* fight) noexcept nogil:
    return fight.path[fight.ply].key


cdef inline uint64_t with_threats(uint64_t key, int threats) noexcept nogil:
    return key + threats * 0x2545F4914F6CDD1DULL


cdef inline int repeated_ply(const Fight* fight, uint64_t key, int threats, int ply) noexcept nogil:
    """Where a position that would stand at `ply` has stood before on this line, or -1."""
    cdef int earlier
    for earlier in range(ply - 2 if fight.on_path[key % KEY_FILTER] else -1, -1, -2):
        if fight.path[earlier].key == key and fight.path[earlier].terms.threats == threats:
            return earlier
    return -1


cdef inline bint repeats(const Fight* fight) noexcept nogil:
    return repeated_ply(fight, key_of(fight), fight.terms.threats, fight.ply) >= 0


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
    if not fight.bent_four_rule or fight.terms.threats >= 0 or banned_point(fight) != NOWHERE:
        return False
    for i in range(4):
        across, down = -1 if i & 1 else 1, -STRIDE if i & 2 else STRIDE
        corner = point_at((down < 0) * (fight.pos.rows - 1), (across < 0) * (fight.pos.columns - 1))
        if (fight.attacker in (fight.pos.colour[corner], fight.pos.colour[corner + down])
                and (is_nearly_bent_four(fight, corner, across, down)
                     or is_nearly_bent_four(fight, corner, down, across))):
            return True
    return False


cdef inline Terms terms_after(const Fight* fight, Point p) noexcept nogil:
    cdef Terms terms = fight.terms
    if p == PASS:
        if fight.to_play == fight.defender and can_make_bent_four(fight):
            terms.threats = 0
        if terms.passes > 0:
            terms.passes += 1 if fight.to_play == fight.attacker else -1
            if terms.passes == 0:
                terms.passes = -1
    elif p == banned_point(fight) and not has_endless_threats(fight):
        terms.threats += -1 if fight.to_play == fight.attacker else 1
    return terms


cdef uint64_t key_after(const Fight* fight, Point p, Terms terms) noexcept nogil:
    cdef uint64_t stones = hash_after(&fight.pos, fight.to_play, p)
    cdef Point ban = NOWHERE
    if stones != fight.pos.hash ^ ZOBRIST[fight.to_play][p]:
        ban = ko_taken_by(&fight.pos, fight.to_play, p)
    return make_key(stones, other(fight.to_play), ban, terms)


cdef inline void record_position(Fight* fight) noexcept nogil:
    cdef Step* step = &fight.path[fight.ply]
    cdef uint64_t line = fight.path[fight.ply - 1].line if fight.ply else 0
    step.key = make_key(fight.pos.hash, fight.to_play, banned_point(fight), fight.terms)
    step.line = (line * 0x9E3779B97F4A7C15ULL + with_threats(step.key, fight.terms.threats)) >> 16
    step.terms = fight.terms


cdef inline void push(Fight* fight, Point p) noexcept nogil:
    cdef Step* step = &fight.path[fight.ply]
    fight.on_path[step.key % KEY_FILTER] += 1
    step.retakes, fight.terms = p == banned_point(fight), terms_after(fight, p)
    play(&fight.pos, fight.to_play, p, &step.move)
    fight.to_play = other(fight.to_play)
    fight.ply += 1
    record_position(fight)


cdef inline void pop(Fight* fight) noexcept nogil:
    fight.ply -= 1
    cdef const Step* step = &fight.path[fight.ply]
    fight.on_path[step.key % KEY_FILTER] -= 1
    fight.to_play = other(fight.to_play)
    fight.terms = step.terms
    undo(&fight.pos, &step.move)


cdef void restart(Fight* fight, Colour to_play, Terms terms) noexcept nogil:
    while fight.ply:
        pop(fight)
    fight.to_play, fight.terms = to_play, terms
    record_position(fight)
