"""Tries every candidate defence in the main lines of a capture."""

from libc.string cimport memset

from goeval._core.position cimport EMPTY, NOWHERE, Point, Undo, undo
from goeval._core.tactics.candidates cimport (
    CONTACT, Candidates, find_candidates, needs_liberty_now,
)
from goeval._core.tactics.graph cimport CAUGHT, Node
from goeval._core.tactics.search cimport (
    advance, current_node, forbidden, is_legal, overrule, read, step_back,
)
from goeval._core.tactics.weights cimport AUDIT_LEAST_WORK
from goeval._core.tactics.zone cimport admit, next_empty


cdef bint glance(Inquiry* inquiry, const Zone* points) noexcept nogil:
    cdef Search* search = inquiry.search
    cdef Point p = next_empty(points, search.pos, NOWHERE)
    cdef Undo record
    cdef Node node
    while p != NOWHERE:
        if is_legal(search, p):
            advance(search, p, &record)
            node = read(search, inquiry.patience)
            undo(search.pos, &record)
            step_back(search, &record)
            if node.effort != CAUGHT:
                if not stopped(search):
                    overrule(search, p)
                return False
        p = next_empty(points, search.pos, p)
    return True


cdef void list_defences(const Search* search, Zone* points) noexcept nogil:
    cdef Candidates found
    cdef int i
    cdef bint urgent = needs_liberty_now(search.pos, search.target)
    memset(points, 0, sizeof(Zone))
    find_candidates(search.pos, search.target, &found)
    for i in range(found.count):
        if found.at[i].remoteness < CONTACT or not urgent:
            admit(points, found.at[i].point)


cdef bint audit_defences(Inquiry* inquiry, int least_work) noexcept nogil:
    cdef Search* search = inquiry.search
    cdef Zone points
    cdef Undo record
    cdef bint holds
    if read(search, inquiry.patience).effort != CAUGHT:
        return False
    if search.pos.colour[search.target] == EMPTY:
        return True
    list_defences(search, &points)
    inquiry.met_ban |= forbidden(search) != NOWHERE
    if exhausted(inquiry) or not glance(inquiry, &points):
        return False
    cdef Point p = next_empty(&points, search.pos, NOWHERE)
    while p != NOWHERE:
        if is_legal(search, p):
            advance(search, p, &record)
            holds = audit_attack(inquiry, least_work)
            undo(search.pos, &record)
            step_back(search, &record)
            if not holds:
                if not exhausted(inquiry):
                    overrule(search, p)
                return False
        p = next_empty(&points, search.pos, p)
    return True


cdef bint audit_attack(Inquiry* inquiry, int least_work) noexcept nogil:
    cdef Search* search = inquiry.search
    cdef Undo record
    cdef Node node
    cdef bint holds
    while True:
        node = read(search, inquiry.patience)
        if node.effort != CAUGHT:
            return False
        inquiry.met_ban |= node.needs_ko
        if node.work < least_work or node.audited == least_work:
            return True
        advance(search, node.move, &record)
        holds = audit_defences(inquiry, least_work)
        undo(search.pos, &record)
        step_back(search, &record)
        if holds:
            current_node(search).audited = least_work
        if holds or exhausted(inquiry):
            return holds
        overrule(search, node.move)


cdef bint audit(Inquiry* inquiry) noexcept nogil:
    cdef Search* search = inquiry.search
    cdef int least_work = read(search, 0).work
    while True:
        least_work = max(least_work // 4, AUDIT_LEAST_WORK)
        if not (audit_defences(inquiry, least_work) if search.mover == search.defender
                else audit_attack(inquiry, least_work)):
            return False
        inquiry.sampled = True
        if least_work == AUDIT_LEAST_WORK:
            return True
