# Raw entropy of capturing: the defender never moves. It counts the orders of capture without
# listing them, and its work on a string is bounded.
#
# The only illegal move is the one that completes a closed region while every defending string
# beside it still stands. So we read an order backwards, from its last move. Each point met is the
# last one filled of its region, if that is still `pending`, and shows that the strings it touches
# fell too late to open any region met later. Only those two sets matter, and the next point to
# change them is equally likely to be any that can.

ctypedef uint64_t Mask

cdef enum:
    MASK_BITS = 64
    MEMO_SLOTS = 2048
    MAX_STATES = 1536   # of one plan
    MAX_WORK = 200000   # of one string, in points and classes looked at

cdef struct PointClass:
    # Points that are interchangeable.
    Mask region, strings
    int size

cdef struct Puzzle:
    # What decides which orders of one plan are legal.
    int regions, classes
    Mask doomed              # the walls of closed regions that the plan captures
    Point heads[MASK_BITS]   # by wall
    Mask walls[MASK_BITS]    # by region
    Mask openers[MASK_BITS]  # by region: its doomed walls
    Mask owners[MASK_BITS]   # by region: those whose eye it is
    Mask strings_at[POINTS]  # by move: the walls that it touches
    unsigned char region_at[POINTS]  # by move; MASK_BITS outside closed regions
    PointClass by_class[MAX_AREA]

cdef struct State:
    Mask pending, intact
    double chance

cdef struct Memo:
    int states, most_states, work
    unsigned char used[MEMO_SLOTS >> 3]
    State slots[MEMO_SLOTS]


cdef inline Mask bit(int i) noexcept nogil:
    return 1ULL << i


cdef inline Mask all_of(int count) noexcept nogil:
    return ~0ULL if count == MASK_BITS else bit(count) - 1


cdef inline int lowest(Mask mask) noexcept nogil:
    return popcount(~mask & (mask - 1))


cdef bint pose(const Position* pos, Point target, const PointList* fill, const Regions* closed,
               Puzzle* puzzle) noexcept nogil:
    """False if the regions or their walls are too many for a mask. The target is string 0."""
    cdef unsigned char number[POINTS]  # of the strings in `walls`
    cdef int unfilled[MASK_BITS]
    cdef PointSet walls
    cdef int r, i, k, count = 1
    cdef Mask touched
    cdef Point p, head = pos.head[target]
    if closed.count > MASK_BITS:
        return False
    clear_set(&walls)
    put(&walls, head)
    number[head], unfilled[0] = 0, liberties_of(pos, head)
    puzzle.regions, puzzle.doomed = closed.count, 0
    for r in range(closed.count):
        puzzle.walls[r] = 0
        for i in range(closed.first_border[r], closed.first_border[r + 1]):
            head = closed.borders[i]
            if not has(&walls, head):
                if count == MASK_BITS:
                    return False
                put(&walls, head)
                number[head], unfilled[count] = count, liberties_of(pos, head)
                puzzle.heads[count] = head
                count += 1
            puzzle.walls[r] |= bit(number[head])

    for k in range(fill.count):
        p = fill.points[k]
        touched = 0
        for i in range(4):
            head = pos.head[neighbour(p, i)]
            touched |= bit(number[head]) if has(&walls, head) else 0
        puzzle.strings_at[p], puzzle.region_at[p] = touched, MASK_BITS
        while touched:
            unfilled[lowest(touched)] -= 1
            touched &= touched - 1
    for i in range(count):
        puzzle.doomed |= <Mask>(unfilled[i] == 0) << i

    for r in range(closed.count):
        puzzle.owners[r] = puzzle.openers[r] = puzzle.walls[r] & puzzle.doomed
        for i in range(closed.first_point[r], closed.first_point[r + 1]):
            puzzle.region_at[closed.points[i]] = r
            puzzle.owners[r] &= puzzle.strings_at[closed.points[i]]
    return True


cdef void classify(Puzzle* puzzle, const PointList* fill) noexcept nogil:
    cdef Mask region, strings
    cdef Point p
    cdef int i, k
    puzzle.classes = 0
    for k in range(fill.count):
        p = fill.points[k]
        region = bit(puzzle.region_at[p]) if puzzle.region_at[p] < MASK_BITS else 0
        strings = puzzle.strings_at[p] & puzzle.doomed
        puzzle.by_class[puzzle.classes] = PointClass(region, strings, 0)
        i = 0
        while (puzzle.by_class[i].region != region) | (puzzle.by_class[i].strings != strings):
            i += 1
        puzzle.by_class[i].size += 1
        puzzle.classes += i == puzzle.classes


cdef Mask fewest_walls(const Puzzle* puzzle, Mask eyes, Mask standing) noexcept nogil:
    """A string falls only when one of any two eyes is opened; and so do its doomed walls."""
    cdef Mask walls[MASK_BITS]  # by string: those of its first two eyes
    cdef Mask owners, needed, done, one_eye = 0, two_eyes = 0, fewest = ~0ULL
    cdef int i
    while eyes:
        owners = puzzle.owners[lowest(eyes)] & ~two_eyes
        two_eyes |= owners & one_eye
        while owners:
            i = lowest(owners)
            walls[i] = puzzle.walls[lowest(eyes)] | (walls[i] if one_eye & bit(i) else 0)
            one_eye, owners = one_eye | bit(i), owners & (owners - 1)
        eyes &= eyes - 1
    while standing:
        needed, done = bit(lowest(standing)), ~puzzle.doomed
        while needed & ~done:
            i = lowest(needed & ~done)
            needed, done = needed | walls[i], done | bit(i)
        if popcount(needed & ~puzzle.doomed) <= popcount(fewest):
            fewest = needed & ~puzzle.doomed
        standing &= standing - 1
    return fewest


cdef bint works(const Puzzle* puzzle, Mask* blocking) noexcept nogil:
    """Benson's argument within the plan: if it fails, `blocking` gets a few more walls, of which
    every larger plan that works must capture one."""
    cdef Mask standing = puzzle.doomed, eyes, one_eye, two_eyes
    cdef int r
    while True:
        eyes = one_eye = two_eyes = 0
        for r in range(puzzle.regions):
            if puzzle.openers[r] & ~standing == 0:
                eyes |= bit(r)
                two_eyes |= one_eye & puzzle.owners[r]
                one_eye |= puzzle.owners[r]
        if two_eyes & 1 == 0:
            return True
        if two_eyes == standing:
            break
        standing = two_eyes
    blocking[0] = fewest_walls(puzzle, eyes, standing)
    return False


cdef inline Mask useful(const Puzzle* puzzle, Mask pending, Mask intact) noexcept nogil:
    """The intact strings that can open a pending region, or none if some region has none."""
    cdef Mask wanted = 0
    while pending:
        if puzzle.openers[lowest(pending)] & intact == 0:
            return 0
        wanted |= puzzle.openers[lowest(pending)]
        pending &= pending - 1
    return wanted & intact


cdef inline bint matters(const PointClass* points, Mask pending, Mask intact) noexcept nogil:
    return (points.region & pending) | (points.strings & intact) != 0


cdef double chance(const Puzzle* puzzle, Memo* memo, Mask pending, Mask intact) noexcept nogil:
    """That the earlier moves, in a random order, are legal."""
    cdef const PointClass* points
    cdef int i, slot, size = 0
    cdef double total = 0
    if pending == 0:
        return 1
    intact = useful(puzzle, pending, intact)
    if intact == 0 or memo.states > memo.most_states:
        return 0
    slot = ((pending * 0x9E3779B97F4A7C15ULL + intact) * 0xBF58476D1CE4E5B9ULL >> 40) % MEMO_SLOTS
    while memo.used[slot >> 3] >> (slot & 7) & 1:
        if memo.slots[slot].pending == pending and memo.slots[slot].intact == intact:
            return memo.slots[slot].chance
        slot = (slot + 1) % MEMO_SLOTS
    memo.used[slot >> 3] |= 1 << (slot & 7)
    memo.slots[slot].pending, memo.slots[slot].intact = pending, intact
    memo.states += 1
    memo.work += puzzle.classes
    for i in range(puzzle.classes):
        points = &puzzle.by_class[i]
        if matters(points, pending, intact):
            size += points.size
            total += points.size * chance(
                puzzle, memo, pending & ~points.region, intact & ~points.strings)
    memo.slots[slot].chance = total / size
    return total / size


cdef object exact_chance(const Puzzle* puzzle, dict memo, scale, Mask pending, Mask intact):
    """`chance` times `scale`, which is n! and so makes it whole."""
    cdef const PointClass* points
    cdef int i, size = 0
    if pending == 0:
        return scale
    intact = useful(puzzle, pending, intact)
    if intact == 0:
        return 0
    if (pending, intact) not in memo:
        total = 0
        for i in range(puzzle.classes):
            points = &puzzle.by_class[i]
            if matters(points, pending, intact):
                size += points.size
                total += points.size * exact_chance(
                    puzzle, memo, scale, pending & ~points.region, intact & ~points.strings)
        memo[pending, intact] = total // size
    return memo[pending, intact]


cdef double rough_chance(const Position* pos, const Regions* closed) noexcept nogil:
    """As if each region had to outlast, on its own, the weakest string beside it."""
    cdef double product = 1
    cdef int r, i, fewest
    for r in range(closed.count):
        fewest = MAX_AREA
        for i in range(closed.first_border[r], closed.first_border[r + 1]):
            fewest = min(fewest, liberties_of(pos, closed.borders[i]))
        product *= min(1.0, <double>region_size(closed, r) / fewest)
    return max(product, 1e-300)


cdef Measure try_plans(const Position* pos, Point stone, PointList* fill, Regions* closed,
                       Plans* plans, Budget* budget) noexcept nogil:
    """`fill` starts as the target's liberties and `closed` as its eyes."""
    cdef Puzzle puzzle
    cdef Memo memo
    cdef PointSet alive
    cdef Mask blocking = 0
    cdef double share = 0, legal
    cdef bint exact = True, finished = False
    cdef int i, most_work = work_limit(budget.raw, MAX_WORK)
    clear_set(&alive)
    if prove_alive(pos, stone, closed, &alive, &plans.walls):
        return Measure(0, 0, True)
    memo.work, memo.most_states = 0, min(<int>MAX_STATES, most_work >> 5)
    while True:
        for i in range(closed.first_border[closed.count]):
            plans.walls |= wall_bit(closed.borders[i])
        memo.work += 8 * fill.count
        if memo.work > most_work or not pose(pos, stone, fill, closed, &puzzle):
            break
        if works(&puzzle, &blocking):
            accept(plans)
            classify(&puzzle, fill)
            memo.states = 0
            memset(memo.used, 0, sizeof(memo.used))
            legal = chance(&puzzle, &memo, all_of(puzzle.regions), puzzle.doomed)
            exact &= memo.states <= memo.most_states
            share += legal if memo.states <= memo.most_states else rough_chance(pos, closed)
        while blocking:
            if not has(&alive, puzzle.heads[lowest(blocking)]):
                extend(plans, pos, fill, CAPTURE, puzzle.heads[lowest(blocking)])
            blocking &= blocking - 1
        if not next_plan(plans, pos, fill):
            finished = plans.found
            break
        find_closed(pos, pos.colour[stone], fill, closed)
    budget.raw -= <double>memo.work / <int>MAX_WORK
    if finished:
        return Measure(plans.size, share, exact and not plans.full)
    return Measure(plans.size, share if plans.found else rough_chance(pos, closed), False)


cdef Measure plan_raw(
        const Position* pos, Point stone, Budget* budget, Plans* plans) noexcept nogil:
    """Leaves in `plans` the sets of moves that capture."""
    cdef PointList fill
    cdef Regions eyes
    start_with_liberties(&fill, pos, stone)
    open_plans(plans, stone, &fill)
    if fill.count == 1 or find_closed(pos, pos.colour[stone], &fill, &eyes) == 0:
        accept(plans)
        return Measure(fill.count, 1, True)
    if eyes.count == 1 and border_count(&eyes, 0) == 1:  # the last move is in the eye
        accept(plans)
        return Measure(fill.count, <double>region_size(&eyes, 0) / fill.count, True)
    return try_plans(pos, stone, &fill, &eyes, plans, budget)


cdef Measure measure_raw(const Position* pos, Point stone, Budget* budget) noexcept nogil:
    cdef Plans plans
    return plan_raw(pos, stone, budget, &plans)


cdef double raw_entropy(const Position* pos, Point stone) noexcept nogil:
    """n ln n - ln c for the string at `stone`; INFINITY exactly when it is pass-alive."""
    cdef Budget budget = full_budget()
    return entropy_of(measure_raw(pos, stone, &budget))


cdef object count_raw(const Position* pos, Point stone, const PointList* fill):
    """The number of legal orders of a plan, as a Python integer."""
    cdef Regions closed
    cdef Puzzle puzzle
    find_closed(pos, pos.colour[stone], fill, &closed)
    pose(pos, stone, fill, &closed, &puzzle)
    classify(&puzzle, fill)
    return exact_chance(
        &puzzle, {}, factorial(fill.count), all_of(puzzle.regions), puzzle.doomed)
