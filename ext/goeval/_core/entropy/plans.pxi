# A plan is a set of attacking moves: the target's liberties, and approach moves. Both static
# entropies try plans smallest first, and extend each that fails in every way that could mend it.

cdef enum:
    MAX_PLANS = 2048
    PLAN_SLOTS = 256

cdef enum Extension:
    CAPTURE  # all liberties of the defending string at a point
    CONNECT  # the point itself

cdef struct Plan:
    uint64_t key
    uint16_t parent, point, size
    uint16_t next  # in its slot; the first plan ends every slot
    unsigned char extension, works

cdef struct Plans:
    int count
    int size     # of the plans being tried
    int current  # the one that `next_plan` gave last
    bint found   # a plan of this size works, so no larger one is needed
    bint full    # a plan was dropped for lack of room
    uint64_t walls  # the `wall_bit` of each other string that a raw count rests on
    uint16_t slots[PLAN_SLOTS]  # by key
    Plan plans[MAX_PLANS]

cdef struct Measure:
    int moves     # n, or 0 when there is no way to capture
    double share  # c / n!, which fits a double where c might not
    bint exact

cdef double EYELESS[MAX_AREA + 1]  # n ln n - ln n!


cdef inline void accept(Plans* plans) noexcept nogil:
    plans.found = plans.plans[plans.current].works = True


cdef inline double entropy_of(Measure measure) noexcept nogil:
    if measure.moves == 0:
        return INFINITY
    return EYELESS[measure.moves] - (0 if measure.share == 1 else log(measure.share))


cdef void tabulate_eyeless() noexcept nogil:
    cdef double log_factorial = 0
    cdef int n
    for n in range(1, MAX_AREA + 1):
        log_factorial += log(n)
        EYELESS[n] = n * log(n) - log_factorial


tabulate_eyeless()


cdef inline void apply(const Position* pos, PointList* fill, int how, Point p) noexcept nogil:
    if how == CAPTURE:
        add_liberties(fill, pos, p)
    else:
        add_point(fill, p)


cdef inline void append(Plans* plans, uint64_t key, int size, int how, Point p) noexcept nogil:
    cdef Plan* plan = &plans.plans[plans.count]
    plan.key, plan.parent, plan.point, plan.size = key, plans.current, p, size
    plan.extension, plan.works = how, False
    plans.count += 1


cdef void open_plans(Plans* plans, Point target, const PointList* liberties) noexcept nogil:
    """Starts with the plan `liberties`, which is then the current one."""
    plans.count = plans.current = plans.walls = 0
    plans.found = plans.full = False
    plans.size = liberties.count
    append(plans, 0, liberties.count, CAPTURE, target)


cdef void extend(
        Plans* plans, const Position* pos, PointList* fill, Extension how, Point p) noexcept nogil:
    """Queues an extension of the current plan, whose moves are `fill`. Leaves `fill` as it was."""
    cdef uint64_t key = plans.plans[plans.current].key
    cdef int i, size, before = fill.count
    if plans.found:
        return
    apply(pos, fill, how, p)
    size = fill.count
    for i in range(before, size):
        key ^= ZOBRIST[EMPTY][fill.points[i]]
    shrink(fill, before)
    if plans.count == 1:  # most counts need no second plan
        memset(plans.slots, 0, sizeof(plans.slots))
    i = plans.slots[key % PLAN_SLOTS]
    while i and plans.plans[i].key != key:
        i = plans.plans[i].next
    if plans.plans[i].key == key:
        return
    if plans.count == MAX_PLANS:
        plans.full = True
    else:
        plans.plans[plans.count].next = plans.slots[key % PLAN_SLOTS]
        plans.slots[key % PLAN_SLOTS] = plans.count
        append(plans, key, size, how, p)


cdef bint next_plan(Plans* plans, const Position* pos, PointList* fill) noexcept nogil:
    """Moves on to the next plan worth trying, if there is one, and writes its moves to `fill`."""
    cdef int i, best = plans.current + 1
    while best < plans.count and plans.plans[best].size != plans.size:
        best += 1
    if best == plans.count:
        if plans.found:
            return False
        best = 0
        for i in range(1, plans.count):
            if plans.plans[i].size > plans.size and (
                    best == 0 or plans.plans[i].size < plans.plans[best].size):
                best = i
        if best == 0:
            return False
    plans.current, plans.size = best, plans.plans[best].size
    moves_of(plans, best, pos, fill)
    return True


cdef void moves_of(const Plans* plans, int index, const Position* pos,
                   PointList* fill) noexcept nogil:
    """The target's liberties come first."""
    clear_list(fill)
    add_liberties(fill, pos, plans.plans[0].point)
    while index:
        apply(pos, fill, plans.plans[index].extension, plans.plans[index].point)
        index = plans.plans[index].parent
