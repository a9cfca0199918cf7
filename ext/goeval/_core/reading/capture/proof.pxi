# Checks a capture that the search believes in against every legal defence.

cdef struct Proof:
    CaptureSearch* search
    int64_t last_node
    Graph proved       # the positions done so far, with the attacker to move...
    Zone* zones        # ... and their zones, by node
    int zone_room


cdef inline bint exhausted(const Proof* proof) noexcept nogil:
    return stopped(proof.search) or proof.search.clock.nodes >= proof.last_node


cdef bint recall_zone(const Proof* proof, uint64_t key, Zone* zone) noexcept nogil:
    cdef int slot = slot_for(&proof.proved, key)[0] if proof.proved.node_count else 0
    if slot:
        zone[0] = proof.zones[slot - 1]
    return slot != 0


cdef void remember(Proof* proof, uint64_t key, const Zone* zone) noexcept nogil:
    cdef Graph* proved = &proof.proved
    cdef Zone* zones
    if not make_room(proved):
        return
    if proof.zone_room < proved.node_room:
        zones = <Zone*>realloc(proof.zones, proved.node_room * sizeof(Zone))
        if zones == NULL:
            return
        proof.zones, proof.zone_room = zones, proved.node_room
    proof.zones[proved.node_count] = zone[0]
    proved.nodes[proved.node_count].key = key
    proved.node_count += 1
    slot_for(proved, key)[0] = proved.node_count


cdef const CaptureNode* read_attack(Proof* proof) noexcept nogil:
    """The node of the position on the board, or NULL unless the string seems caught."""
    cdef CaptureSearch* search = proof.search
    cdef int depth = search.depth
    cdef int64_t last_node = search.clock.nodes + PROOF_PATIENCE
    cdef const CaptureNode* node = locate_node(search)
    count_node(search.clock)
    if node == NULL:
        return NULL
    while (PROOF_RISK * 1e-5 < node.chance[<int>DEFENDER] < 1 - PROOF_RISK * 1e-5
           and search.clock.nodes < last_node and not stopped(search)):
        node = deepen(search, depth, DEFENDER)
    retreat(search, depth)
    return node if node.chance[<int>DEFENDER] > 0.5 else NULL


cdef Point attack_holds(Proof* proof, Zone* zone) noexcept nogil:
    """The move that captures, or NOWHERE."""
    cdef CaptureSearch* search = proof.search
    cdef Position* pos = search.pos
    cdef bint holds, lone = stones_of(pos, search.target) == 1
    cdef const CaptureNode* node
    cdef uint64_t key
    cdef Point move
    while True:
        memset(zone, 0, sizeof(Zone))
        node = read_attack(proof)
        if node == NULL:
            return NOWHERE
        key, move = node.key, best_move(&search.graph, node, DEFENDER)
        if recall_zone(proof, key, zone):
            return move
        advance(search, move)
        admit(zone, search.target)
        holds = (pos.colour[search.target] == EMPTY and not lone) or defences_fail(proof, zone)
        undo_in_zone(zone, pos, &search.line[search.depth - 1].record, True)
        step_back(search)
        if holds:
            remember(proof, key, zone)
            return move
        if exhausted(proof):
            return NOWHERE
        reconsider(search, move)


cdef bint refute(Proof* proof, Point move, Zone* zone, Zone* untried) noexcept nogil:
    """Answers one defence, adding to `zone` and striking from `untried`."""
    cdef CaptureSearch* search = proof.search
    cdef Zone part
    cdef int row
    if move != PASS and is_suicide(search.pos, search.mover, move):
        surround(zone, search.pos, move)
        return True
    if move == banned(search) and search.retakes == KO_THREATS:  # one more threat might save it
        proof.last_node = 0
        return False
    advance(search, move)
    cdef bint holds = attack_holds(proof, &part) != NOWHERE
    cdef bint idle = not undo_in_zone(&part, search.pos, &search.line[search.depth - 1].record,
                                      False)
    step_back(search)
    if not holds and not exhausted(proof):
        reconsider(search, move)
    for row in range(ZONE_ROWS):
        zone.rows[row] |= part.rows[row]
        if idle:  # as good as a pass, and so is every other move outside that zone
            untried.rows[row] &= part.rows[row]
    return holds


cdef bint defences_fail(Proof* proof, Zone* zone) noexcept nogil:
    cdef CaptureSearch* search = proof.search
    cdef Position* pos = search.pos
    cdef Zone untried
    memset(zone, 0, sizeof(Zone))
    memset(&untried, 0xFF, sizeof(Zone))
    if search.depth >= DEEPEST - 2:  # a very long ladder stands, unproved
        proof.last_node = 0
    if exhausted(proof):
        return False
    if pos.colour[search.target] == EMPTY:  # a lone stone, which only taking back at once can save
        surround(zone, pos, search.target)
        return (not would_capture(pos, search.defender, search.target)
                or refute(proof, search.target, zone, &untried))
    if not refute(proof, PASS, zone, &untried):
        return False
    cdef Point p = next_empty(&untried, pos, NOWHERE)
    while p != NOWHERE:
        if not refute(proof, p, zone, &untried):
            return False
        p = next_empty(&untried, pos, p)
    return True


cdef Point prove_capture(CaptureSearch* search, int64_t last_node) noexcept nogil:
    """Of the search's first position, stopping when the clock has counted to `last_node`. Returns
    the attacker's move (PASS if the defender starts) if the string is certainly caught, without a
    ko, and otherwise NOWHERE. The search is told of any defence that works."""
    cdef Proof proof
    cdef Zone zone
    cdef Point move
    proof.search, proof.last_node, proof.zones, proof.zone_room = search, last_node, NULL, 0
    open_graph(&proof.proved)
    if search.mover == search.defender:
        move = PASS if defences_fail(&proof, &zone) else NOWHERE
    else:
        move = attack_holds(&proof, &zone)
    close_graph(&proof.proved)
    free(proof.zones)
    return move
