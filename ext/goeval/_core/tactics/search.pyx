"""Follows each side's most promising move to a new position, and carries its chances back up."""

from libc.stdint cimport uint32_t

from goeval._core.clock cimport tick
from goeval._core.position cimport (
    EDGE, EMPTY, PASS, ZOBRIST, liberties_of, play, touches, would_capture,
)
from goeval._core.tactics.choice cimport add_edge, appraise, choose, rank_options
from goeval._core.tactics.features cimport ESCAPE_LIBERTIES
from goeval._core.tactics.graph cimport (
    CASES, NEITHER, NO_INDEX, Edge, Option, close_graph, make_room, open_graph, slot_for,
)
from goeval._core.tactics.ladder cimport ladder_attack
from goeval._core.tactics.moves cimport list_moves, odds_of, score_of
from goeval._core.tactics.weights cimport (
    HESITATION_TOLL, INHERITED, KO_THREATS, RETAKE_BONUS, SCEPTICISM,
)


cdef void open_search(Search* search, Position* pos, Point target, Colour mover,
                      Clock* clock) noexcept nogil:
    search.pos = pos
    search.clock = clock
    search.target = target
    search.defender = pos.colour[target]
    search.mover = mover
    search.full = search.depth = search.captures = search.retakes = 0
    open_graph(&search.graph)


cdef void close_search(Search* search) noexcept nogil:
    close_graph(&search.graph)


cdef void advance(Search* search, Point move) noexcept nogil:
    cdef Step* step = &search.line[search.depth]
    step.edge = NO_INDEX
    search.retakes += move == banned(search)
    play(search.pos, search.mover, move, &step.record)
    search.captures += step.record.captures > 0
    search.mover = other(search.mover)
    search.depth += 1
    search.line[search.depth].key = position_key(search)


cdef inline uint64_t position_key(const Search* search) noexcept nogil:
    return (search.pos.hash ^ ZOBRIST[EMPTY][search.mover] ^ ZOBRIST[EDGE][search.retakes]
            ^ 3 * ZOBRIST[EDGE][banned(search)])


cdef inline bint goes_nowhere(const Search* search) noexcept nogil:
    """Is the line too long, or back where it has been? Either way the string is not caught."""
    cdef int i
    if search.captures >= 2:
        for i in range(search.depth - 4, -1, -2):
            if search.line[i].key == search.line[search.depth].key:
                return True
    return search.depth >= DEEPEST


cdef inline bint settle(Node* node, bint mover_wins, Point move) noexcept nogil:
    node.untried = mover_wins
    node.move = move
    return True


cdef inline bint judge(const Search* search, Node* node) noexcept nogil:
    """Settles the position if that takes no search."""
    cdef Position* pos = search.pos
    cdef bint defending = search.mover == search.defender
    cdef Point atari
    if pos.colour[search.target] == EMPTY:  # a lone stone, unless its owner takes back
        return (not would_capture(pos, search.defender, search.target)
                and settle(node, not defending, NOWHERE))
    if liberties_of(pos, search.target) >= ESCAPE_LIBERTIES:
        return settle(node, defending, PASS if defending else NOWHERE)
    if defending or liberties_of(pos, search.target) > 2:
        return False
    atari = ladder_attack(pos, search.target)
    return atari != NOWHERE and settle(node, True, atari)


cdef inline void inherit(const Graph* graph, Node* node, const Edge* arrival) noexcept nogil:
    """A position reached by an unlikely move is better for the other side than it looks."""
    cdef float total = 0
    cdef int i
    for i in range(node.option_count):
        total += odds_of(graph.options[node.options + i].score)
    node.shift = -(SCEPTICISM * score_of(total) + INHERITED * arrival.promise) // 100


cdef inline void set_ko_aside(Search* search, Node* node) noexcept nogil:
    """Makes the banned retake an edge that has a chance only if the mover has threats."""
    cdef Option* options = &search.graph.options[node.options]
    cdef int i, edge
    cdef float odds
    for i in range(node.option_count):
        if options[i].move == banned(search):
            if search.retakes < KO_THREATS:
                odds = odds_of(options[i].score + node.shift + RETAKE_BONUS)
                edge = add_edge(&search.graph, node, options[i].move, 0)
                search.graph.edges[edge].needs = side_to_move(search)
                search.graph.edges[edge].chance[<int>side_to_move(search)] = min(
                    odds / (1 + odds), <float>0.9)
            node.option_count -= 1
            options[i] = options[node.option_count]
            return


cdef void expand(Search* search, Node* node, const Edge* arrival) noexcept nogil:
    cdef Graph* graph = &search.graph
    cdef Option* options = &graph.options[graph.option_count]
    cdef Scene scene = scene_of(search)
    node.edges, node.options, node.move = NO_INDEX, graph.option_count, NOWHERE
    node.option_count = node.shift = 0
    node.foremost = 0
    if judge(search, node):
        return
    cdef Point escape = NOWHERE
    if search.pos.colour[search.target] == EMPTY:
        options[0] = Option(search.target, 0)
        node.option_count = 1
    else:
        node.option_count = list_moves(&scene, options, &escape)
    if escape != NOWHERE:
        settle(node, True, escape)
        return
    graph.option_count += node.option_count
    if arrival != NULL and node.option_count:
        inherit(graph, node, arrival)
    if scene.banned != NOWHERE:
        set_ko_aside(search, node)
    rank_options(graph, node)


cdef int find_node(Search* search, const Edge* arrival) noexcept nogil:
    # Every cycle takes stones, so counting captures in the key keeps cycles out of the graph.
    cdef uint64_t key = search.line[search.depth].key ^ ZOBRIST[EMPTY][8 + search.captures]
    cdef Graph* graph = &search.graph
    cdef uint32_t* slot = slot_for(graph, key)
    cdef Node* node = &graph.nodes[graph.node_count]
    if slot[0] == 0:
        graph.node_count += 1
        slot[0] = graph.node_count
        node.key = key
        expand(search, node, arrival)
        appraise(graph, node)
    return slot[0] - 1


cdef Node* locate(Search* search) noexcept nogil:
    cdef Step* step = &search.line[search.depth]
    if not make_room(&search.graph):
        search.full = True
        return NULL
    step.key = position_key(search)
    step.node = find_node(search, NULL)
    return &search.graph.nodes[step.node]


cdef inline void carry_up(Graph* graph, Node* node, Edge* edge) noexcept nogil:
    cdef int i
    cdef float fails, works
    if edge.child != NO_INDEX:
        for i in range(CASES):
            fails = graph.nodes[edge.child].chance[i]
            works = (1 - fails) * edge.credit
            edge.chance[i] = works / (works + fails)
    if edge.needs != NEITHER:
        for i in range(CASES):
            edge.chance[i] *= i == edge.needs
    edge.work += edge.work < 1 << 30
    appraise(graph, node)


cdef inline bint hesitates(const Search* search) noexcept nogil:
    """Did the attack just played take neither a liberty nor a stone, though the defender passed?

    Such moves never run out, and would put off for ever the finding that it is seki.
    """
    cdef const Undo* record = &search.line[search.depth - 1].record
    return earlier_move(search, 2) == PASS and not (
        record.point == PASS or record.captures
        or touches(search.pos, record.point, search.pos.head[search.target]))


cdef inline int descend(Search* search, int depth, Threats threats) noexcept nogil:
    """Extends the line by a position, or to one that is settled. Returns the depth reached."""
    cdef Graph* graph = &search.graph
    cdef Step* line = search.line
    cdef Edge* edge
    cdef int i, chosen
    while True:
        chosen = choose(graph, &graph.nodes[line[depth].node], threats)
        if chosen == NO_INDEX or depth == DEEPEST:
            return depth
        edge = &graph.edges[chosen]
        if depth == search.depth or line[depth].edge != chosen:
            retreat(search, depth)
            advance(search, edge.move)
            line[depth].edge = chosen
        depth += 1
        if edge.child == NO_INDEX:
            break
        line[depth].node = edge.child
    if edge.work == 0 and search.mover == search.defender and hesitates(search):
        edge.credit *= odds_of(-HESITATION_TOLL)
    if goes_nowhere(search):
        for i in range(CASES):
            edge.chance[i] = search.mover != search.defender
    else:
        line[depth].node = edge.child = find_node(search, edge)
    return depth


cdef Node* deepen(Search* search, int base, Threats threats) noexcept nogil:
    cdef Graph* graph = &search.graph
    cdef Step* step
    cdef int depth
    tick(search.clock)
    if make_room(graph):
        for depth in range(descend(search, base, threats) - 1, base - 1, -1):
            step = &search.line[depth]
            carry_up(graph, &graph.nodes[step.node], &graph.edges[step.edge])
    else:
        search.full = True
    return &graph.nodes[search.line[base].node]


cdef void reconsider(Search* search, Point move) noexcept nogil:
    cdef Graph* graph = &search.graph
    advance(search, move)
    cdef bint located = locate(search) != NULL
    cdef int child = search.line[search.depth].node
    retreat(search, search.depth - 1)
    cdef Node* node = locate(search) if located else NULL
    if node == NULL:
        return
    cdef int index = node.edges
    while index != NO_INDEX and graph.edges[index].move != move:
        index = graph.edges[index].next
    if index == NO_INDEX:
        index = add_edge(graph, node, move, 0)
        if move == banned(search):
            graph.edges[index].needs = side_to_move(search)
    graph.edges[index].child, graph.edges[index].credit = child, 1
    if node.move != NOWHERE:  # a ladder: only a snapback on a lone stone can spoil one
        settle(node, False, NOWHERE)
    carry_up(graph, node, &graph.edges[index])
