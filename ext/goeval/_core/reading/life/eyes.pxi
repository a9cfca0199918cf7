# Reads one eye of one string by itself: how many liberties is it worth?

cdef enum:
    MAX_EYE = 7
    ALIVE = 100    # worth more than any number of liberties: two eyes, or seki inside
    KILLABLE = 60  # no eye that can be killed is worth more
    UNCLEAR = -1   # it hangs on a ko, or is too long to read
    CACHE_SIZE = 16384

cdef struct Eye:
    Point owner  # a stone of the string around it
    int size
    Point points[MAX_EYE]

cdef struct EyeBounds:
    uint64_t key
    int8_t least, most
    int8_t reading  # 1 while it is on the line being read; 2 once that line has come back to it
    int assumption  # if not 0, `least` leans on a repetition, and holds while this is current

cdef struct EyeCache:
    EyeBounds* slots  # CACHE_SIZE of them, zeroed
    int assumption, repetitions
    long long effort  # nodes read

cdef enum:
    MAX_EFFORT = 30000  # nodes for one question
    MAX_LINE = 120
    ENOUGH_OUTSIDE = 3  # further outside liberties add one each, and change nothing inside

cdef struct EyeSearch:
    EyeCache* cache
    Position* pos
    const Eye* eye
    Colour owner, ko_winner
    int depth
    long long give_up  # the effort at which it gives up; 0 once it has


cdef int list_eye_moves(const EyeSearch* reading, Colour colour, Point* moves) noexcept nogil:
    """The legal points of the eye, central ones first."""
    cdef const Position* pos = reading.pos
    cdef int ranks[MAX_EYE]
    cdef int i, j, rank, count = 0
    cdef Point p
    for i in range(reading.eye.size):
        p = reading.eye.points[i]
        if pos.colour[p] != EMPTY or is_suicide(pos, colour, p):
            continue
        if colour != reading.ko_winner and ko_taken_by(pos, colour, p):
            continue
        rank = count_beside(pos, p, EMPTY) + count_beside(pos, p, other(reading.owner))
        j = count
        while j and ranks[j - 1] < rank:
            moves[j], ranks[j] = moves[j - 1], ranks[j - 1]
            j -= 1
        moves[j], ranks[j] = p, rank
        count += 1
    return count


cdef int try_moves(EyeSearch* reading, int outside, Colour colour, int limit) noexcept nogil:
    cdef Point moves[MAX_EYE]
    cdef Undo record
    cdef int i, value, count = list_eye_moves(reading, colour, moves)
    cdef bint owns = colour == reading.owner
    cdef int cost = -1 if owns else 1
    cdef int best = bound_worth(reading, outside, other(colour), limit) if owns else ALIVE  # a pass
    for i in range(count + (not owns and outside > 0)):
        if (best > limit) == owns:
            break
        if i < count:
            play(reading.pos, colour, moves[i], &record)
            value = bound_worth(reading, outside, other(colour), limit - cost)
            undo(reading.pos, &record)
        else:
            value = bound_worth(reading, outside - 1, other(colour), limit - cost)
        if value != ALIVE:
            value += cost
        best = max(best, value) if owns else min(best, value)
    return best


cdef int bound_worth(EyeSearch* reading, int outside, Colour colour, int limit) noexcept nogil:
    """An upper bound on the value if that is at most `limit`, and otherwise a lower bound."""
    cdef const Position* pos = reading.pos
    cdef EyeCache* cache = reading.cache
    cdef Point p, head = pos.head[reading.eye.owner]
    cdef int i, value, repetitions = cache.repetitions, liberties = outside
    cdef uint64_t key = ZOBRIST[colour][PASS] ^ ZOBRIST[reading.ko_winner][2 + outside] ^ (
        ZOBRIST[reading.owner][PASS - 1])
    for i in range(reading.eye.size):
        p = reading.eye.points[i]
        if pos.head[p] != head:
            key ^= ZOBRIST[pos.colour[p]][p]
            liberties += pos.colour[p] == EMPTY and touches(pos, p, head)
    if colour != reading.owner and liberties <= 1:
        return liberties

    cdef EyeBounds* slot = &cache.slots[key % CACHE_SIZE]
    cdef EyeBounds known = slot[0] if slot.key == key else EyeBounds(key, liberties, ALIVE, 0, 0)
    if known.assumption and known.assumption != cache.assumption:
        known.least, known.assumption = liberties, 0
    if known.least > limit:
        cache.repetitions += known.assumption != 0
        return known.least
    if known.most <= limit:
        return known.most
    cache.effort += 1
    if cache.effort > reading.give_up or reading.depth > MAX_LINE:
        reading.give_up = 0
        return ALIVE
    if known.reading:
        slot.reading = 2
        cache.repetitions += 1
        return ALIVE
    slot[0] = known
    slot.reading = 1
    reading.depth += 1
    value = try_moves(reading, outside, colour, limit)
    reading.depth -= 1
    if reading.give_up == 0 or value != ALIVE and (slot.reading == 2 or slot.key != key):
        cache.assumption += 1  # whatever took this position for alive was wrong
    if value <= limit:
        known.most = min(value, KILLABLE) if reading.give_up else known.most
    elif reading.give_up:
        known.least = value
        known.assumption = cache.assumption if cache.repetitions != repetitions else 0
    slot[0] = known
    return value


cdef int compare_worth(EyeCache* cache, Position* pos, const Eye* eye, int outside, Colour to_play,
                       Colour ko_winner, int limit) noexcept nogil:
    """1 if the worth is above the limit, 0 if not, or UNCLEAR."""
    cdef EyeSearch reading = EyeSearch(cache, pos, eye, pos.colour[eye.owner], ko_winner, 0,
                                       cache.effort + MAX_EFFORT)
    cdef int near = min(outside, ENOUGH_OUTSIDE)
    limit = limit if limit == KILLABLE else min(limit - outside + near, KILLABLE)
    cdef bint above = bound_worth(&reading, near, to_play, limit) > limit
    return above if reading.give_up else UNCLEAR


cdef bint is_worth_at_most(EyeCache* cache, Position* pos, const Eye* eye, int outside,
                           Colour to_play, int limit) noexcept nogil:
    """An eye's worth is the attacker's moves less the owner's up to the capture. The string must
    have at least `outside` liberties besides, which are counted in. Each says nothing if a ko
    decides."""
    return compare_worth(cache, pos, eye, outside, to_play, pos.colour[eye.owner], limit) == 0


cdef bint is_worth_more(EyeCache* cache, Position* pos, const Eye* eye, int outside,
                        Colour to_play, int limit) noexcept nogil:
    cdef Colour attacker = other(pos.colour[eye.owner])
    return compare_worth(cache, pos, eye, outside, to_play, attacker, limit) == 1


cdef int read_eye(EyeCache* cache, Position* pos, const Eye* eye, int outside,
                  Colour to_play) noexcept nogil:
    """The worth itself, or ALIVE, or UNCLEAR."""
    cdef int worth = outside
    if is_worth_more(cache, pos, eye, outside, to_play, KILLABLE):
        return ALIVE
    while worth < outside + KILLABLE // 2 and is_worth_more(
            cache, pos, eye, outside, to_play, worth):
        worth += 1
    return worth if is_worth_at_most(cache, pos, eye, outside, to_play, worth) else UNCLEAR
