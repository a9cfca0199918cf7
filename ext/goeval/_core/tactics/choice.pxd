# Which move the search reads next.
#
# The two choices bring the node's effort and move up to date. They return NULL if the effort has
# reached `limit`, and otherwise change `limit` into the one for the chosen move.

from goeval._core.position cimport Point
from goeval._core.tactics.graph cimport CAUGHT, ESCAPED, Edge, Node
from goeval._core.tactics.trace cimport Trace, is_marked
from goeval._core.tactics.weights cimport NEVER_IDLE, TRIAL_WORK


cdef inline Edge* choose_attack(Node* node, Edge* edges, int* limit) noexcept nogil:
    """The easiest move, to be read until it looks clearly harder than the next."""
    cdef Edge* best = NULL
    cdef int i, effort, least = ESCAPED, second = ESCAPED
    for i in range(node.count):
        effort = edges[i].effort + edges[i].toll
        if effort < least:
            best, least, second = &edges[i], effort, least
        elif effort < second:
            second = effort
    node.effort = least
    if least >= limit[0]:
        return NULL
    node.move = best.move
    limit[0] = min(limit[0], second + second // 2 + 1) - best.toll
    return best


cdef inline Edge* choose_defence(Node* node, Edge* edges, int* limit) noexcept nogil:
    """The move that has resisted best for the work spent on it."""
    cdef Edge* best = NULL
    cdef Edge* hardest = NULL
    cdef int i
    cdef long long total = 0
    cdef float promise, most = 0
    for i in range(node.count):
        if edges[i].effort == CAUGHT:
            continue
        total += edges[i].effort
        promise = edges[i].effort / <float>(TRIAL_WORK + edges[i].work)
        if promise > most:
            best, most = &edges[i], promise
        if hardest == NULL or edges[i].effort > hardest.effort:
            hardest = &edges[i]
    if best == NULL:
        node.effort = CAUGHT
        return NULL
    node.move = hardest.move
    # Lesser defences count for less: their refutations will have much in common.
    total -= (total - hardest.effort) // 8
    node.effort = ESCAPED if hardest.effort == ESCAPED else min(total, ESCAPED - 1)
    if node.effort >= limit[0]:
        return NULL
    limit[0] = best.effort + limit[0] - node.effort
    return best


cdef inline void dismiss_idle(const Node* node, Edge* edges, const Trace* trace,
                              Point refuted) noexcept nogil:
    """If a defence played no part in its own refutation, that should refute other idle ones."""
    cdef int i
    if not is_marked(trace, refuted):
        for i in range(node.count):
            if edges[i].toll > NEVER_IDLE and not is_marked(trace, edges[i].move):
                edges[i].effort = CAUGHT
