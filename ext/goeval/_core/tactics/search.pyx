"""A proof-number search that keeps only the attacker's number, called effort.

The attacker's effort is that of the easiest move; the defender's moves add up. A capture is found
when the effort falls to nothing, and given up when it passes GIVE_UP.
"""

from libc.string cimport memcpy, memset

from goeval._core.clock cimport tick
from goeval._core.position cimport (
    EDGE, EMPTY, PASS, ZOBRIST, liberties_of, play, undo, would_capture,
)
from goeval._core.tactics.choice cimport choose_attack, choose_defence, dismiss_idle
from goeval._core.tactics.features cimport ESCAPE_LIBERTIES, MOST_MOVES
from goeval._core.tactics.graph cimport (
    CAUGHT, ESCAPED, Edge, add_edges, close_graph, node_for, open_graph,
)
from goeval._core.tactics.ladder cimport ladder_attack, trace_ladder
from goeval._core.tactics.moves cimport Hints, list_moves
from goeval._core.tactics.trace cimport Trace, absorb, mark, mark_attack
from goeval._core.tactics.weights cimport GIVE_UP, OVERLOOKED_LAG, WAITING_TOLL


cdef void open_search(Search* search, Position* pos, Point target, Colour mover,
                      Clock* clock) noexcept nogil:
    memset(search, 0, sizeof(Search))
    search.pos = pos
    search.clock = clock
    search.target = target
    search.defender = pos.colour[target]
    search.mover = mover
    open_graph(&search.graph)


cdef void close_search(Search* search) noexcept nogil:
    close_graph(&search.graph)


cdef void grant_threats(Search* search, Colour master) noexcept nogil:
    cdef int i, won = ESCAPED if master == search.defender else CAUGHT
    cdef Node* node
    search.ko_master = master
    for i in range(search.graph.node_count):
        node = &search.graph.nodes[i]
        if node.needs_ko and node.effort != won:
            node.expanded = False


cdef void advance(Search* search, Point move, Undo* record) noexcept nogil:
    search.retakes += move == search.pos.ko and search.mover == search.pos.ko_colour
    play(search.pos, search.mover, move, record)
    search.captures += record.captures > 0
    search.mover = other(search.mover)
    search.depth += 1
    search.moves[search.depth] = move


cdef inline uint64_t position_key(const Search* search) noexcept nogil:
    cdef const Position* pos = search.pos
    cdef uint64_t key = pos.hash ^ ZOBRIST[EMPTY][search.mover] ^ ZOBRIST[EDGE][search.retakes]
    if pos.ko != NOWHERE and pos.ko_colour == search.mover:
        key ^= 3 * ZOBRIST[EDGE][pos.ko]
    return key


cdef inline bint repeats(Search* search, uint64_t key) noexcept nogil:
    cdef int i
    search.path[search.depth] = key
    if search.captures >= 2:
        for i in range(search.depth - 4, -1, -2):
            if search.path[i] == key:
                return True
    return False


cdef inline int find_node(Search* search, uint64_t key) noexcept nogil:
    # Every cycle takes stones, so counting captures in the key keeps cycles out of the graph.
    return node_for(&search.graph, key ^ ZOBRIST[EMPTY][8 + search.captures])


cdef inline bint settle(Node* node, int effort, Point move) noexcept nogil:
    node.effort = effort
    node.move = move
    return True


cdef Node* current_node(Search* search) noexcept nogil:
    return &search.graph.nodes[find_node(search, position_key(search))]


cdef void overrule(Search* search, Point move) noexcept nogil:
    cdef Node* node = current_node(search)
    cdef Graph* graph = &search.graph
    cdef int i = 0, moved
    node.audited = 0
    if search.mover == search.defender:
        mark(&search.overlooked, move)
    elif node.count == 0:  # a ladder: only a snapback on a lone stone can spoil one
        settle(node, ESCAPED, NOWHERE)
        return
    while i < node.count and graph.edges[node.edges + i].move != move:
        i += 1
    if i == node.count:
        moved = add_edges(graph, node.count + 1)
        if moved < 0:
            search.full = True
            return
        memcpy(&graph.edges[moved], &graph.edges[node.edges], node.count * sizeof(Edge))
        graph.edges[moved + i] = Edge(1, 0, move, OVERLOOKED_LAG)
        node.edges = moved
        node.count += 1
    if search.mover == search.defender:
        graph.edges[node.edges + i].toll = min(graph.edges[node.edges + i].toll, OVERLOOKED_LAG)
    graph.edges[node.edges + i].effort = 1
    settle(node, 1, move)


cdef bint judge(const Search* search, Node* node) noexcept nogil:
    """Settles the position if that takes no search."""
    cdef Position* pos = search.pos
    cdef bint defending = search.mover == search.defender
    if pos.colour[search.target] == EMPTY:  # a lone stone, unless its owner takes back
        return (not would_capture(pos, search.defender, search.target)
                and settle(node, CAUGHT, NOWHERE))
    if liberties_of(pos, search.target) >= ESCAPE_LIBERTIES:
        return settle(node, ESCAPED, PASS if defending else NOWHERE)
    if not defending and ladder_attack(pos, search.target) != NOWHERE:
        return settle(node, CAUGHT, trace_ladder(pos, search.target, &node.trace))
    return False


cdef bint expand(Search* search, Node* node) noexcept nogil:
    """Lists the moves. False if there is no room for them."""
    cdef Edge moves[MOST_MOVES]
    cdef Scene scene = scene_of(search)
    cdef Hints hints = Hints(search.replies[scene.last], search.killers[search.depth], search.doubt,
                             &search.overlooked)
    cdef int i, count = 1
    memset(&node.trace, 0, sizeof(Trace))
    node.count = node.needs_ko = node.audited = 0
    settle(node, 1, NOWHERE)
    if judge(search, node):
        node.expanded = True
        return True
    if search.pos.colour[search.target] == EMPTY:
        moves[0] = Edge(1, 0, search.target, 0)
    else:
        count = list_moves(&scene, &hints, moves)
    node.edges = add_edges(&search.graph, count)
    if node.edges < 0:
        return False
    for i in range(count):
        if moves[i].move == forbidden(search):
            node.needs_ko = True
            if scene.defending:
                continue
            moves[i].move = PASS  # waiting lifts the ban
            moves[i].toll += WAITING_TOLL
        search.graph.edges[node.edges + node.count] = moves[i]
        node.count += 1
    node.expanded = True
    return True


cdef inline Node try_move(Search* search, Edge edge, int limit) noexcept nogil:
    cdef bint defending = search.mover == search.defender
    cdef int doubt = search.doubt
    cdef Undo record
    if defending:
        search.doubt += edge.toll
    advance(search, edge.move, &record)
    cdef Node child = explore(search, limit)
    if child.effort == CAUGHT and not defending and edge.move != PASS:
        mark_attack(&child.trace, search.pos, edge.move, search.target)
    undo(search.pos, &record)
    step_back(search, &record)
    search.doubt = doubt
    return child


cdef inline void learn(Search* search, Node* node, Point move, const Node* child,
                       int limit) noexcept nogil:
    cdef bint defending = search.mover == search.defender, caught = child.effort == CAUGHT
    node.needs_ko |= child.needs_ko
    if caught:
        absorb(&node.trace, &child.trace)
        mark(&node.trace, move)
    if caught and defending:
        dismiss_idle(node, &search.graph.edges[node.edges], &child.trace, move)
    elif caught or (defending and child.effort >= limit):
        search.killers[search.depth] = move
        if caught:
            search.replies[search.moves[search.depth]] = move
        if caught or child.effort == ESCAPED:
            settle(node, child.effort, move)
            node.needs_ko = child.needs_ko


cdef inline Node unread(int effort) noexcept nogil:
    cdef Node node
    memset(&node, 0, sizeof(Node))
    node.effort = effort
    return node


cdef Node explore(Search* search, int limit) noexcept nogil:
    cdef uint64_t key = position_key(search)
    cdef Graph* graph = &search.graph
    cdef Node* node
    cdef Edge* edge
    cdef Node child
    cdef int index, chosen, share
    cdef int64_t before
    tick(search.clock)
    if search.depth >= DEEPEST or repeats(search, key):
        return unread(ESCAPED)
    index = find_node(search, key)
    if index < 0 or not (graph.nodes[index].expanded or expand(search, &graph.nodes[index])):
        search.full = True
        return unread(1)

    node = &graph.nodes[index]
    while node.effort != CAUGHT and node.effort != ESCAPED:
        share = limit
        if search.mover == search.defender:
            edge = choose_defence(node, &graph.edges[node.edges], &share)
        else:
            edge = choose_attack(node, &graph.edges[node.edges], &share)
        before = search.clock.nodes
        if edge == NULL or stopped(search) or before >= search.last_node:
            break
        chosen = edge - graph.edges
        child = try_move(search, edge[0], share)
        node, edge = &graph.nodes[index], &graph.edges[chosen]
        edge.effort = child.effort
        edge.work = min(edge.work + search.clock.nodes - before, 1 << 30)
        node.work = min(node.work + search.clock.nodes - before, 1 << 30)
        learn(search, node, edge.move, &child, share)
    return node[0]


cdef Node read(Search* search, int64_t nodes) noexcept nogil:
    search.last_node = search.clock.nodes + nodes
    return explore(search, GIVE_UP)
