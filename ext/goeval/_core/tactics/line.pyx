"""Picks the line to show a player: the winner's moves against the most natural resistance."""

from goeval._core.position cimport (
    EMPTY, LEGAL, NOWHERE, PASS, Undo, legality, stones_of,
)
from goeval._core.tactics.graph cimport CAUGHT, Edge, Node
from goeval._core.tactics.ladder cimport follow_ladder, ladder_attack
from goeval._core.tactics.search cimport advance, read

cdef enum:
    LONGEST_ESCAPE = 12  # moves; an attack that fails has no natural end


cdef Point resistance(const Search* search, const Node* node) noexcept nogil:
    """The likeliest defence, or the attack that was read most."""
    cdef const Edge* best = NULL
    cdef const Edge* edge
    cdef int i
    for i in range(node.count):
        edge = &search.graph.edges[node.edges + i]
        if search.mover != search.defender:
            if edge.work > (0 if best == NULL else best.work):
                best = edge
        elif edge.move != PASS and edge.work and (best == NULL or edge.toll < best.toll):
            best = edge
    if best == NULL:
        return PASS if search.mover == search.defender else NOWHERE
    return best.move


cdef Point next_move(Search* search) noexcept nogil:
    cdef Node node = read(search, 0)
    cdef bint defending = search.mover == search.defender
    if search.pos.colour[search.target] == EMPTY:
        return search.target if node.count else NOWHERE
    if node.effort == CAUGHT:
        return resistance(search, &node) if defending else node.move
    if search.depth >= LONGEST_ESCAPE or node.count == 0:
        return NOWHERE
    return node.move if defending else resistance(search, &node)


cdef int main_line(Search* search, Point first, Point* line) noexcept nogil:
    cdef Point move, target = search.target
    cdef Undo record
    cdef int count = 0
    cdef bint lone
    while count < DEEPEST - 1:
        if search.mover != search.defender and ladder_attack(search.pos, target) != NOWHERE:
            return count + follow_ladder(search.pos, target, True, &line[count])
        move = first if count == 0 and first != NOWHERE else next_move(search)
        if move == NOWHERE or legality(search.pos, search.mover, move) != LEGAL:
            break
        if move == PASS and count and (line[count - 1] == PASS or search.pos.ko != NOWHERE):
            break
        lone = search.pos.colour[target] == EMPTY or stones_of(search.pos, target) == 1
        advance(search, move, &record)
        line[count] = move
        count += 1
        if search.pos.colour[target] == EMPTY and not lone:
            break
    return count
