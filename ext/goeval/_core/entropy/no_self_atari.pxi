# No-self-atari entropy: every move must capture, or leave its string two liberties.
#
# Most moves of a plan are safe in any order. The others fall into clusters that cannot affect one
# another, so each cluster's orders are counted alone and the counts are interleaved. The very last
# move captures the target and is always allowed, which can rescue one cluster but not two.

cdef enum:
    MAX_CLUSTER = 16
    MAX_ORDERING_WORK = 600000  # of one string, in moves tried and points looked at

cdef enum Verdict:
    WORKS
    FAILS
    TOO_HARD


cdef inline bint avoids_self_atari(const Position* pos, Colour attacker, Point p) noexcept nogil:
    return pos.colour[p] == EMPTY and (
        would_capture(pos, attacker, p) or liberties_after(pos, attacker, p, 2) == 2)


cdef Orders count_orders(
        PlanState* state, const uint16_t* moves, unsigned left, Orders* memo) noexcept nogil:
    """Of the moves whose bits are in `left`. The memo holds `legal` + 1, so that 0 is unknown."""
    cdef Orders rest, total = Orders(0, 0)
    cdef Undo record
    cdef unsigned after
    cdef int k = 0
    cdef Point p
    while left >> k:
        p = state.fill.points[moves[k]]
        after = left & ~(1U << k)
        k += 1
        if after == left:
            continue
        state.work += 1
        if after == 0:
            total = Orders(avoids_self_atari(&state.pos, state.attacker, p),
                           touches(&state.pos, p, state.target))
        elif has(&state.safe, p) or avoids_self_atari(&state.pos, state.attacker, p):
            if memo[after].legal:
                rest = Orders(memo[after].legal - 1, memo[after].finished)
            else:
                play(&state.pos, state.attacker, p, &record)
                rest = count_orders(state, moves, after, memo)
                undo(&state.pos, &record)
            total.legal += rest.legal
            total.finished += rest.finished
    memo[left] = Orders(total.legal + 1, total.finished)
    return total


cdef bint count_cluster(PlanState* state, const uint16_t* moves, int count,
                        Orders* orders) noexcept nogil:
    cdef Orders* memo
    if count == 1 and not is_unsafe(state, moves[0]):
        orders[0] = Orders(1, touches(&state.pos, state.fill.points[moves[0]], state.target))
        return True
    if count > MAX_CLUSTER or max(state.work, 1 << count) > state.most_work:
        return False
    memo = <Orders*>calloc(1 << count, sizeof(Orders))
    if memo == NULL:
        return False
    orders[0] = count_orders(state, moves, (1U << count) - 1, memo)
    free(memo)
    return True


cdef Verdict examine(PlanState* state, Failures* failures) noexcept nogil:
    """Fills in the clusters of a plan that works, or the failures of one that fails."""
    cdef uint16_t moves[MAX_AREA]
    cdef Cluster* cluster
    cdef int move
    cdef bint counted = True
    if state.work > state.most_work or not find_safe(state):
        return TOO_HARD
    find_doomed(state)
    link_neighbours(state)
    failures.hopeless = failures.needy = 0
    for move in range(state.fill.count):
        if leader_of(state, move) == move and is_unsafe(state, move):
            check_final_string(state, moves, list_group(state, move, moves), failures)
    if has_failed(failures):
        return FAILS

    link_captures(state)
    state.clusters = failures.needy = 0
    for move in range(state.fill.count):
        if leader_of(state, move) == move:
            cluster = &state.by_cluster[state.clusters]
            state.clusters += 1
            cluster.size = list_group(state, move, moves)
            if not count_cluster(state, moves, cluster.size, &cluster.orders):
                counted = False
            elif cluster.orders.legal == 0:
                note_failure(state, moves, cluster.size, cluster.orders.finished == 0, failures)
    return FAILS if has_failed(failures) else WORKS if counted else TOO_HARD


cdef double share_of_orders(const PlanState* state) noexcept nogil:
    """A cluster of m moves has the last of all n in m cases out of n."""
    cdef double legal = 1, finished = 0, every
    cdef const Cluster* cluster
    cdef int i, k
    for i in range(state.clusters):
        cluster = &state.by_cluster[i]
        every = 1
        for k in range(2, cluster.size + 1):
            every *= k
        finished = (finished * cluster.orders.legal
                    + legal * cluster.orders.finished * cluster.size) / every
        legal *= cluster.orders.legal / every
    return finished / state.fill.count


cdef inline void open_plan_state(PlanState* state, const Position* pos, Point stone,
                                 PointList* fill) noexcept nogil:
    state.pos = pos[0]
    state.target = pos.head[stone]
    state.attacker = other(pos.colour[stone])
    state.fill = fill
    state.work, state.most_work = 0, INT_MAX
    clear_set(&state.known.standing)
    clear_set(&state.known.fallen)


cdef Measure plan_no_self_atari(
        const Position* pos, Point stone, Budget* budget, Plans* plans) noexcept nogil:
    """No moves here means "not without a sacrifice", which is not the same as alive."""
    cdef PlanState state
    cdef Failures failures
    cdef PointList fill
    cdef Verdict verdict
    cdef Measure raw
    cdef double share = 0
    cdef bint exact = True
    start_with_liberties(&fill, pos, stone)
    open_plans(plans, stone, &fill)
    open_plan_state(&state, pos, stone, &fill)
    state.most_work = work_limit(budget.no_self_atari, MAX_ORDERING_WORK)
    if needs_sacrifice(pos, stone, &state.known):
        return Measure(0, 0, True)
    while True:
        verdict = examine(&state, &failures)
        if verdict == TOO_HARD:
            exact = False
            break
        if verdict == WORKS:
            accept(plans)
            share += share_of_orders(&state)
        else:
            repair_plan(&state, &failures, plans)
        if not next_plan(plans, pos, &fill):
            exact = not plans.full
            break
    budget.no_self_atari -= <double>state.work / <int>MAX_ORDERING_WORK
    if plans.found:
        return Measure(plans.size, share, exact)
    if exact:
        return Measure(0, 0, True)
    # The estimate: as many moves as were ruled out, ordered as raw.
    raw = measure_raw(pos, stone, budget)
    return raw if raw.moves == 0 else Measure(max(plans.size, raw.moves), raw.share, False)


cdef object count_no_self_atari(const Position* pos, Point stone, const PointList* fill):
    """`share_of_orders` times n!, in whole numbers."""
    cdef PlanState state
    cdef Failures failures
    cdef PointList moves = fill[0]
    cdef Cluster cluster
    open_plan_state(&state, pos, stone, &moves)
    cdef Verdict verdict = examine(&state, &failures)
    if verdict == TOO_HARD:
        raise GoevalError("the ways to capture the string are too tangled to list")
    if verdict == FAILS:
        return 0
    legal, finished, every = 1, 0, 1
    for cluster in state.by_cluster[:state.clusters]:
        finished = finished * cluster.orders.legal + legal * cluster.orders.finished * cluster.size
        legal *= cluster.orders.legal
        every *= factorial(cluster.size)
    return factorial(fill.count - 1) * finished // every
