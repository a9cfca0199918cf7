"""The queue of plans to capture a string, each stored as one step from an earlier plan."""

from goeval._core.fill cimport add_liberties, add_point, clear_fill, shrink
from goeval._core.position cimport EMPTY, ZOBRIST


cdef void tabulate_eyeless() noexcept nogil:
    cdef double log_factorial = 0
    cdef int n
    for n in range(1, MAX_AREA + 1):
        log_factorial += log(n)
        EYELESS[n] = n * log(n) - log_factorial


tabulate_eyeless()


cdef inline void apply(const Position* pos, Fill* fill, int how, Point p) noexcept nogil:
    if how == CAPTURE:
        add_liberties(fill, pos, p)
    else:
        add_point(fill, p)


cdef inline void append(Plans* plans, uint64_t key, int size, int how, Point p) noexcept nogil:
    cdef Plan* plan = &plans.plans[plans.count]
    plan.key, plan.parent, plan.point, plan.size = key, plans.current, p, size
    plan.extension, plan.works = how, False
    plans.count += 1


cdef void open_plans(Plans* plans, Point target, const Fill* liberties) noexcept nogil:
    plans.count = plans.current = 0
    plans.found = plans.full = False
    plans.size = liberties.count
    append(plans, 0, liberties.count, CAPTURE, target)


cdef void extend(
        Plans* plans, const Position* pos, Fill* fill, Extension how, Point p) noexcept nogil:
    cdef uint64_t key = plans.plans[plans.current].key
    cdef int i, size, before = fill.count
    if plans.found:
        return
    apply(pos, fill, how, p)
    size = fill.count
    for i in range(before, size):
        key ^= ZOBRIST[EMPTY][fill.points[i]]
    shrink(fill, before)
    for i in range(plans.count):
        if plans.plans[i].key == key:
            return
    if plans.count == MAX_PLANS:
        plans.full = True
    else:
        append(plans, key, size, how, p)


cdef bint next_plan(Plans* plans, const Position* pos, Fill* fill) noexcept nogil:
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


cdef void moves_of(const Plans* plans, int index, const Position* pos, Fill* fill) noexcept nogil:
    """The target's liberties come first."""
    clear_fill(fill)
    add_liberties(fill, pos, plans.plans[0].point)
    while index:
        apply(pos, fill, plans.plans[index].extension, plans.plans[index].point)
        index = plans.plans[index].parent
