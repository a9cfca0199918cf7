"""Picks the line to show a player: the winner's moves against the most natural resistance."""

from goeval._core.position cimport EMPTY, LEGAL, NOWHERE, PASS, legality, stones_of
from goeval._core.tactics.capture cimport FAILS
from goeval._core.tactics.choice cimport best_move
from goeval._core.tactics.graph cimport NO_INDEX, Edge, Node, Threats
from goeval._core.tactics.ladder cimport follow_ladder, ladder_attack
from goeval._core.tactics.search cimport advance, locate

cdef enum:
    LONGEST_ESCAPE = 12  # moves; an attack that fails has no natural end


cdef Point resistance(const Search* search, const Node* node) noexcept nogil:
    """The likeliest defence, or the attack that was read most."""
    cdef bint defending = search.mover == search.defender
    cdef Point move = PASS if defending else NOWHERE
    cdef const Edge* edge
    cdef int index = node.edges, most = 0
    if defending and node.option_count:
        move = search.graph.options[node.options + node.option_count - 1].move
    while index != NO_INDEX:  # the likeliest was tried first, and so comes last
        edge = &search.graph.edges[index]
        if edge.move != PASS if defending else edge.work >= most:
            move, most = edge.move, edge.work
        index = edge.next
    return move


cdef Point next_move(Search* search, Threats threats, bint caught) noexcept nogil:
    cdef const Node* node = locate(search)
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


cdef int main_line(Search* search, const Verdict* verdict, Point* line) noexcept nogil:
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
