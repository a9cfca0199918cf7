# Picks the line to show a player: the winner's moves against the most natural resistance.

cdef enum:
    LONGEST_LINE = DEEPEST + LONGEST_LADDER

cdef enum:
    LONGEST_ESCAPE = 12  # moves; an attack that fails has no natural end


cdef Point resistance(const CaptureSearch* search, const CaptureNode* node) noexcept nogil:
    """The likeliest defence, or the attack that was read most."""
    cdef bint defending = search.mover == search.defender
    cdef Point move = PASS if defending else NOWHERE
    cdef const CaptureEdge* edge
    cdef int index = node.edges, most = 0
    if defending and node.option_count:
        move = search.graph.options[node.options + node.option_count - 1].move
    while index != NO_INDEX:  # the likeliest was tried first, and so comes last
        edge = &search.graph.edges[index]
        if edge.move != PASS if defending else edge.work >= most:
            move, most = edge.move, edge.work
        index = edge.next
    return move


cdef Point next_move(CaptureSearch* search, Threats threats, bint caught) noexcept nogil:
    cdef const CaptureNode* node = locate_node(search)
    if node == NULL:
        return NOWHERE
    if search.pos.colour[search.target] == EMPTY:
        return search.target if node.edges != NO_INDEX or node.option_count else NOWHERE
    if not caught and (search.depth >= LONGEST_ESCAPE
                       or (node.edges == NO_INDEX and node.move <= PASS)):
        return NOWHERE
    if caught == (search.mover == search.defender):
        return resistance(search, node)
    return best_move(&search.graph, node, threats)


cdef int main_line(CaptureSearch* search, const Verdict* verdict, Point* line) noexcept nogil:
    """The main line of a finished search, beginning with the verdict's move if it has one. It ends
    with the capture, where a ko must be fought, or where the reading grows thin. The moves are
    played on the search's position and not taken back."""
    cdef Point move = verdict.move, target = search.target
    cdef bint lone, caught = (verdict.code == FAILS) == (search.mover == search.defender)
    cdef int count = 0
    while count < DEEPEST - 1:
        if search.mover != search.defender and ladder_attack(search.pos, target) != NOWHERE:
            return count + follow_ladder(search.pos, target, True, &line[count])
        if count or move == NOWHERE:
            move = next_move(search, verdict.threats, caught)
        if move == NOWHERE or legality(search.pos, search.mover, move) != LEGAL:
            break
        if move == PASS and count and (line[count - 1] == PASS or search.pos.ko != NOWHERE):
            break
        lone = search.pos.colour[target] == EMPTY or stones_of(search.pos, target) == 1
        advance(search, move)
        line[count] = move
        count += 1
        if search.pos.colour[target] == EMPTY and not lone:
            break
    return count
