"""No-self-atari entropy: every move must capture, or leave its string two liberties.

Most moves of a plan are safe in any order. The others fall into clusters that cannot affect one
another, so each cluster's orders are counted alone and the counts are interleaved. The very last
move captures the target and is always allowed, which can rescue one cluster but not two. A plan
that fails is mended where it fails: by extending the stones that are short of liberties, or by
capturing a string beside them.
"""

from libc.stdint cimport int64_t, uint16_t
from libc.stdlib cimport calloc, free

from goeval._core.fill cimport (
    PointSet, add_if, add_point, clear_fill, clear_set, fill_liberties, has, put,
)
from goeval._core.plans cimport CAPTURE, CONNECT, accept, extend, measured, next_plan, open_plans
from goeval._core.position cimport (
    EMPTY, MAX_AREA, POINTS, Undo, first_contact, liberties_of, neighbour, other, play,
    touches, undo,
)
from goeval._core.raw cimport measure_raw
from goeval._core.sacrifice cimport Verdicts, needs_sacrifice

from math import factorial

cdef enum:
    MAX_CLUSTER = 16
    MAX_AROUND = 8192
    MAX_WORK = 600000  # of one string, in moves tried and points looked at

cdef struct Orders:
    # Of the moves of one cluster.
    int64_t legal     # with every move allowed on its own merits
    int64_t finished  # ending on a liberty of the target, where anything is allowed

cdef struct Cluster:
    int size
    Orders orders

cdef struct Study:
    # One plan under examination. Its moves are known by their index in `fill`.
    Position pos  # played on, and restored
    Point target
    Colour attacker
    Fill* fill
    int work, clusters
    PointSet safe    # moves that are allowed whichever others came before
    PointSet doomed  # heads of the strings that the plan captures, the target apart
    Verdicts known
    uint16_t index[POINTS]
    # For each unsafe move, the empty points and defending stones beside the string it would make.
    uint16_t first_around[MAX_AREA + 1]
    uint16_t around[MAX_AROUND]
    uint16_t leader[MAX_AREA]  # union-find over moves
    Cluster by_cluster[MAX_AREA]

cdef struct Faults:
    # The groups of moves that fail and have the fewest remedies. A remedy is a point to play, or
    # the head of a string to capture.
    int hopeless, needy  # how many fail outright, and how many unless they get the last move
    Fill remedies[3]     # of the best hopeless one, and the two best needy ones

cdef enum Verdict:
    WORKS
    FAILS
    TOO_HARD


cdef inline bint stays_empty(const Study* study, Point p) noexcept nogil:
    return study.pos.colour[p] == EMPTY and not has(&study.fill.members, p)


cdef inline bint is_defender(const Study* study, Point p) noexcept nogil:
    return study.pos.colour[p] == other(study.attacker)


cdef inline bint is_unsafe(const Study* study, int move) noexcept nogil:
    return not has(&study.safe, study.fill.points[move])


# Which moves are safe

cdef inline int add_neighbours(const Study* study, Point p, Fill* around) noexcept nogil:
    """Returns how many of those added stay empty."""
    cdef int i, spare = 0
    cdef Point q
    for i in range(4):
        q = neighbour(p, i)
        spare += stays_empty(study, q) and not has(&around.members, q)
        add_if(around, q, study.pos.colour[q] == EMPTY or is_defender(study, q))
    return spare


cdef bint survey(const Study* study, Point p, Fill* around) noexcept nogil:
    """Lists p and its surroundings, unless it first finds two liberties that the plan leaves."""
    cdef bint playable = study.pos.colour[p] == EMPTY  # not under a stone yet to be captured
    cdef int i, spare
    cdef Point stone
    clear_fill(around)
    add_point(around, p)
    spare = add_neighbours(study, p, around)
    for i in range(4):
        stone = neighbour(p, i)
        if study.pos.colour[stone] == study.attacker and first_contact(&study.pos, p, i):
            while not (playable and spare >= 2):
                spare += add_neighbours(study, stone, around)
                stone = study.pos.next[stone]
                if stone == neighbour(p, i):
                    break
    return playable and spare >= 2


cdef bint find_safe(Study* study) noexcept nogil:
    """False if there is no room for the surroundings."""
    cdef Fill around
    cdef int move, i, spare, listed = 0
    cdef bint changed = True
    cdef Point p
    clear_set(&study.safe)
    for move in range(study.fill.count):
        p = study.fill.points[move]
        study.index[p] = move
        study.first_around[move] = listed
        if survey(study, p, &around):
            put(&study.safe, p)
        elif listed + around.count > MAX_AROUND:
            return False
        else:
            for i in range(1, around.count):
                study.around[listed] = around.points[i]
                listed += 1
        study.work += around.count
    study.first_around[study.fill.count] = listed

    while changed:  # a safe move is as good as a liberty: it is either empty or a way out
        changed = False
        for move in range(study.fill.count):
            p = study.fill.points[move]
            if is_unsafe(study, move) and study.pos.colour[p] == EMPTY:
                spare = 0
                for i in range(study.first_around[move], study.first_around[move + 1]):
                    spare += stays_empty(study, study.around[i]) or has(
                        &study.safe, study.around[i])
                if spare >= 2:
                    put(&study.safe, p)
                    changed = True
    return True


cdef void find_doomed(Study* study) noexcept nogil:
    cdef uint16_t filled[POINTS]
    cdef PointSet met
    cdef int move, i
    cdef Point p, head
    clear_set(&met)
    clear_set(&study.doomed)
    for move in range(study.fill.count):
        p = study.fill.points[move]
        for i in range(4):
            head = study.pos.head[neighbour(p, i)]
            if (study.pos.colour[p] == EMPTY and is_defender(study, head) and head != study.target
                    and first_contact(&study.pos, p, i)):
                filled[head] = filled[head] + 1 if has(&met, head) else 1
                put(&met, head)
                if filled[head] == liberties_of(&study.pos, head):
                    put(&study.doomed, head)


# Groups of moves

cdef inline int leader_of(Study* study, int move) noexcept nogil:
    while study.leader[move] != move:
        study.leader[move] = study.leader[study.leader[move]]
        move = study.leader[move]
    return move


cdef inline void unite(Study* study, int a, int b) noexcept nogil:
    a, b = leader_of(study, a), leader_of(study, b)
    study.leader[max(a, b)] = min(a, b)


cdef void link_neighbours(Study* study) noexcept nogil:
    """Groups each unsafe move with the moves that would join its string."""
    cdef int move, i
    for move in range(study.fill.count):
        study.leader[move] = move
    for move in range(study.fill.count):
        if is_unsafe(study, move):
            for i in range(study.first_around[move], study.first_around[move + 1]):
                if has(&study.fill.members, study.around[i]):
                    unite(study, move, study.index[study.around[i]])


cdef inline void link_captors(Study* study, int move, Point p) noexcept nogil:
    cdef int i
    if has(&study.doomed, study.pos.head[p]):
        for i in range(study.fill.count):
            if touches(&study.pos, study.fill.points[i], study.pos.head[p]):
                unite(study, move, i)


cdef void link_captures(Study* study) noexcept nogil:
    """Groups each unsafe move with the moves that capture a string under it or beside it."""
    cdef int move, i
    for move in range(study.fill.count):
        if is_unsafe(study, move):
            link_captors(study, move, study.fill.points[move])
            for i in range(study.first_around[move], study.first_around[move + 1]):
                link_captors(study, move, study.around[i])


cdef int list_group(Study* study, int leader, uint16_t* moves) noexcept nogil:
    cdef int move, count = 0
    for move in range(leader, study.fill.count):
        if leader_of(study, move) == leader:
            moves[count] = move
            count += 1
    return count


# Faults and their remedies

cdef void note_fault(Study* study, const uint16_t* moves, int count, bint hopeless,
                     Faults* faults) noexcept nogil:
    cdef Fill remedies
    cdef int k, i, slot
    cdef Point p, head
    clear_fill(&remedies)
    for k in range(count):
        if not is_unsafe(study, moves[k]):
            continue
        for i in range(study.first_around[moves[k]], study.first_around[moves[k] + 1]):
            p = study.around[i]
            head = study.pos.head[p]
            if study.pos.colour[p] == EMPTY or has(&study.doomed, head):
                add_if(&remedies, p, not has(&study.fill.members, p))
            elif head != study.target and not needs_sacrifice(&study.pos, head, &study.known):
                add_point(&remedies, head)
    if hopeless:
        faults.hopeless += 1
        if faults.hopeless == 1 or remedies.count < faults.remedies[0].count:
            faults.remedies[0] = remedies
    else:
        faults.needy += 1
        slot = faults.needy if faults.needy <= 2 else 1 + (
            faults.remedies[2].count > faults.remedies[1].count)
        if faults.needy <= 2 or remedies.count < faults.remedies[slot].count:
            faults.remedies[slot] = remedies


cdef inline bint is_faulty(const Faults* faults) noexcept nogil:
    return faults.hopeless > 0 or faults.needy > 1


cdef void apply_remedies(Study* study, const Fill* remedies, Plans* plans) noexcept nogil:
    cdef int i
    cdef Point p
    for i in range(remedies.count):
        p = remedies.points[i]
        study.work += 16 + (plans.count >> 3)
        if study.pos.colour[p] == EMPTY or has(&study.doomed, study.pos.head[p]):
            extend(plans, &study.pos, study.fill, CONNECT, p)
        else:
            extend(plans, &study.pos, study.fill, CAPTURE, p)


cdef void mend(Study* study, const Faults* faults, Plans* plans) noexcept nogil:
    if faults.hopeless and (faults.needy < 2 or faults.remedies[0].count
                            <= faults.remedies[1].count + faults.remedies[2].count):
        apply_remedies(study, &faults.remedies[0], plans)
    else:
        apply_remedies(study, &faults.remedies[1], plans)
        apply_remedies(study, &faults.remedies[2], plans)


cdef void check_final_string(
        Study* study, const uint16_t* moves, int count, Faults* faults) noexcept nogil:
    """Without a capture to help, a string that ends short of liberties fails in every order."""
    cdef Point p, liberty = 0
    cdef bint at_target = False
    cdef int k, i
    for k in range(count):
        if not is_unsafe(study, moves[k]) or is_defender(study, study.fill.points[moves[k]]):
            return
        at_target |= touches(&study.pos, study.fill.points[moves[k]], study.target)
        for i in range(study.first_around[moves[k]], study.first_around[moves[k] + 1]):
            p = study.around[i]
            if has(&study.doomed, study.pos.head[p]):
                return
            if stays_empty(study, p):
                if liberty and liberty != p:
                    return
                liberty = p
    note_fault(study, moves, count, not at_target or (not liberty and count > 1), faults)


# Counting

cdef Orders count_orders(
        Study* study, const uint16_t* moves, unsigned left, Orders* memo) noexcept nogil:
    """Of the moves whose bits are in `left`. The memo holds `legal` + 1, so that 0 is unknown."""
    cdef Orders rest, total = Orders(0, 0)
    cdef Undo record
    cdef unsigned after
    cdef int k = 0
    cdef Point p
    while left >> k:
        p = study.fill.points[moves[k]]
        after = left & ~(1U << k)
        k += 1
        if after == left:
            continue
        study.work += 1
        if after == 0:
            total = Orders(avoids_self_atari(&study.pos, study.attacker, p),
                           touches(&study.pos, p, study.target))
        elif has(&study.safe, p) or avoids_self_atari(&study.pos, study.attacker, p):
            if memo[after].legal:
                rest = Orders(memo[after].legal - 1, memo[after].finished)
            else:
                play(&study.pos, study.attacker, p, &record)
                rest = count_orders(study, moves, after, memo)
                undo(&study.pos, &record)
            total.legal += rest.legal
            total.finished += rest.finished
    memo[left] = Orders(total.legal + 1, total.finished)
    return total


cdef bint count_cluster(Study* study, const uint16_t* moves, int count,
                        Orders* orders) noexcept nogil:
    cdef Orders* memo
    if count == 1 and not is_unsafe(study, moves[0]):
        orders[0] = Orders(1, touches(&study.pos, study.fill.points[moves[0]], study.target))
        return True
    if count > MAX_CLUSTER or study.work > MAX_WORK:
        return False
    memo = <Orders*>calloc(1 << count, sizeof(Orders))
    if memo == NULL:
        return False
    orders[0] = count_orders(study, moves, (1U << count) - 1, memo)
    free(memo)
    return True


cdef Verdict examine(Study* study, Faults* faults) noexcept nogil:
    """Fills in the clusters of a plan that works, or the faults of one that fails."""
    cdef uint16_t moves[MAX_AREA]
    cdef Cluster* cluster
    cdef int move
    cdef bint counted = True
    if study.work > MAX_WORK or not find_safe(study):
        return TOO_HARD
    find_doomed(study)
    link_neighbours(study)
    faults.hopeless = faults.needy = 0
    for move in range(study.fill.count):
        if leader_of(study, move) == move and is_unsafe(study, move):
            check_final_string(study, moves, list_group(study, move, moves), faults)
    if is_faulty(faults):
        return FAILS

    link_captures(study)
    study.clusters = faults.needy = 0
    for move in range(study.fill.count):
        if leader_of(study, move) == move:
            cluster = &study.by_cluster[study.clusters]
            study.clusters += 1
            cluster.size = list_group(study, move, moves)
            if not count_cluster(study, moves, cluster.size, &cluster.orders):
                counted = False
            elif cluster.orders.legal == 0:
                note_fault(study, moves, cluster.size, cluster.orders.finished == 0, faults)
    return FAILS if is_faulty(faults) else WORKS if counted else TOO_HARD


cdef double share_of_orders(const Study* study) noexcept nogil:
    """A cluster of m moves has the last of all n in m cases out of n."""
    cdef double legal = 1, finished = 0, every
    cdef const Cluster* cluster
    cdef int i, k
    for i in range(study.clusters):
        cluster = &study.by_cluster[i]
        every = 1
        for k in range(2, cluster.size + 1):
            every *= k
        finished = (finished * cluster.orders.legal
                    + legal * cluster.orders.finished * cluster.size) / every
        legal *= cluster.orders.legal / every
    return finished / study.fill.count


cdef inline void open_study(Study* study, const Position* pos, Point stone,
                            Fill* fill) noexcept nogil:
    study.pos = pos[0]
    study.target = pos.head[stone]
    study.attacker = other(pos.colour[stone])
    study.fill = fill
    study.work = 0
    clear_set(&study.known.standing)
    clear_set(&study.known.fallen)


cdef Measure plan_no_self_atari(const Position* pos, Point stone, Plans* plans) noexcept nogil:
    cdef Study study
    cdef Faults faults
    cdef Fill fill
    cdef Verdict verdict
    cdef Measure raw
    cdef double share = 0
    cdef bint exact = True
    fill_liberties(&fill, pos, stone)
    open_plans(plans, stone, &fill)
    open_study(&study, pos, stone, &fill)
    if needs_sacrifice(pos, stone, &study.known):
        return measured(0, 0, True)
    while True:
        verdict = examine(&study, &faults)
        if verdict == TOO_HARD:
            exact = False
            break
        if verdict == WORKS:
            accept(plans)
            share += share_of_orders(&study)
        else:
            mend(&study, &faults, plans)
        if not next_plan(plans, pos, &fill):
            exact = not plans.full
            break
    if plans.found:
        return measured(plans.size, share, exact)
    if exact:
        return measured(0, 0, True)
    raw = measure_raw(pos, stone)  # the estimate: as many moves as were ruled out, ordered as raw
    return raw if raw.moves == 0 else measured(max(plans.size, raw.moves), raw.share, False)


cdef Measure measure_no_self_atari(const Position* pos, Point stone) noexcept nogil:
    cdef Plans plans
    return plan_no_self_atari(pos, stone, &plans)


cdef object count_no_self_atari(const Position* pos, Point stone, const Fill* fill):
    """`share_of_orders` times n!, in whole numbers."""
    cdef Study study
    cdef Faults faults
    cdef Fill moves = fill[0]
    cdef Cluster cluster
    open_study(&study, pos, stone, &moves)
    if examine(&study, &faults) != WORKS:
        raise MemoryError  # it worked before, so only the memo can have failed
    legal, finished, every = 1, 0, 1
    for cluster in study.by_cluster[:study.clusters]:
        finished = finished * cluster.orders.legal + legal * cluster.orders.finished * cluster.size
        legal *= cluster.orders.legal
        every *= factorial(cluster.size)
    return factorial(fill.count - 1) * finished // every
