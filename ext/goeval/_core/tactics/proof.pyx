"""Proves a capture: replies inside the relevance zone are refuted, the rest cannot matter."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memset

from goeval._core.position cimport (
    EMPTY, NOWHERE, PASS, Point, Position, Undo, liberties_of, stones_of, would_capture,
)
from goeval._core.tactics.audit cimport exhausted, glance
from goeval._core.tactics.graph cimport CAUGHT, Graph, Node, close_graph, node_for, open_graph
from goeval._core.tactics.search cimport (
    DEEPEST, Search, advance, forbidden, is_legal, overrule, read, step_back,
)
from goeval._core.tactics.zone cimport (
    ZONE_ROWS, Zone, admit, next_empty, surround, undo_in_zone,
)

cdef struct Proof:
    Inquiry* inquiry
    Graph proved       # the positions done so far, with the attacker to move...
    Zone* zones        # ... and their zones, by node
    int zone_room


cdef bint recall(Proof* proof, uint64_t key, Zone* zone) noexcept nogil:
    cdef int index = node_for(&proof.proved, key)
    if index < 0 or not proof.proved.nodes[index].expanded:
        return False
    zone[0] = proof.zones[index]
    return True


cdef void remember(Proof* proof, uint64_t key, const Zone* zone) noexcept nogil:
    cdef int index = node_for(&proof.proved, key)
    cdef Zone* zones
    if index >= proof.zone_room:
        zones = <Zone*>realloc(proof.zones, proof.proved.node_room * sizeof(Zone))
        if zones == NULL:
            return
        proof.zones, proof.zone_room = zones, proof.proved.node_room
    if index >= 0:
        proof.zones[index] = zone[0]
        proof.proved.nodes[index].expanded = True


cdef bint attack_holds(Proof* proof, Zone* zone) noexcept nogil:
    cdef Search* search = proof.inquiry.search
    cdef Position* pos = search.pos
    cdef bint holds, lone = stones_of(pos, search.target) == 1
    cdef Undo record
    cdef Node node
    while True:
        memset(zone, 0, sizeof(Zone))
        node = read(search, proof.inquiry.patience)
        if node.effort != CAUGHT:
            return False
        if node.count and recall(proof, node.key, zone):
            return True
        advance(search, node.move, &record)
        admit(zone, search.target)
        holds = (pos.colour[search.target] == EMPTY and not lone) or defences_fail(proof, zone)
        undo_in_zone(zone, pos, &record, True)
        step_back(search, &record)
        if holds and node.count:
            remember(proof, node.key, zone)
        if holds or exhausted(proof.inquiry):
            return holds
        overrule(search, node.move)


cdef bint refute(Proof* proof, Point move, Zone* zone, Zone* untried) noexcept nogil:
    """Answers one defence, adding to `zone` and striking from `untried`."""
    cdef Search* search = proof.inquiry.search
    cdef Zone part
    cdef Undo record
    cdef int row
    if move != PASS and not is_legal(search, move):
        proof.inquiry.met_ban |= move == forbidden(search)
        surround(zone, search.pos, move)
        return True
    advance(search, move, &record)
    cdef bint holds = attack_holds(proof, &part)
    cdef bint idle = not undo_in_zone(&part, search.pos, &record, False)
    step_back(search, &record)
    if not holds and not exhausted(proof.inquiry):
        overrule(search, move)
    for row in range(ZONE_ROWS):
        zone.rows[row] |= part.rows[row]
        if idle:  # as good as a pass, and so is every other move outside that zone
            untried.rows[row] &= part.rows[row]
    return holds


cdef bint defences_fail(Proof* proof, Zone* zone) noexcept nogil:
    cdef Search* search = proof.inquiry.search
    cdef Position* pos = search.pos
    cdef Zone untried
    memset(zone, 0, sizeof(Zone))
    memset(&untried, 0xFF, sizeof(Zone))
    if search.depth >= DEEPEST - 2:  # a very long ladder stands, unproved
        proof.inquiry.last_node = 0
    if exhausted(proof.inquiry) or read(search, proof.inquiry.patience).effort != CAUGHT:
        return False
    if pos.colour[search.target] == EMPTY:  # a lone stone, which only taking back at once can save
        surround(zone, pos, search.target)
        return (not would_capture(pos, search.defender, search.target)
                or refute(proof, search.target, zone, &untried))
    if not refute(proof, PASS, zone, &untried):
        return False
    if liberties_of(pos, search.target) > 1 and not glance(proof.inquiry, &untried):
        return False
    cdef Point p = next_empty(&untried, pos, NOWHERE)
    while p != NOWHERE:
        if not refute(proof, p, zone, &untried):
            return False
        p = next_empty(&untried, pos, p)
    return True


cdef bint prove_capture(Inquiry* inquiry) noexcept nogil:
    cdef Proof proof
    cdef Zone zone
    cdef bint holds
    proof.inquiry, proof.zones, proof.zone_room = inquiry, NULL, 0
    open_graph(&proof.proved)
    if inquiry.search.mover == inquiry.search.defender:
        holds = defences_fail(&proof, &zone)
    else:
        holds = attack_holds(&proof, &zone)
    close_graph(&proof.proved)
    free(proof.zones)
    return holds
