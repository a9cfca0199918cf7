"""A proof-number search that keeps only the attacker's number, called effort."""

from goeval._core.clock cimport tick
from goeval._core.position cimport (
    EDGE, EMPTY, NOWHERE, PASS, ZOBRIST, liberties_of, other, play, undo, would_capture,
)
from goeval._core.tactics.graph cimport (
    CAUGHT, ESCAPED, Edge, add_edges, close_graph, node_for, open_graph,
)
from goeval._core.tactics.ladder cimport ladder_attack
from goeval._core.tactics.moves cimport MOST_MOVES, list_attacks, list_defences
from goeval._core.tactics.weights cimport A_PASS, D_SHARE, D_STICK, ESCAPE_LIBERTIES, RETAKES, SLACK


cdef void open_search(Search* search, Position* pos, Point target, Colour mover,
                      Clock* clock) noexcept nogil:
    search.pos = pos
    search.clock = clock
    search.target = target
    search.defender = pos.colour[target]
    search.mover = mover
    search.ko_master = EMPTY
    search.retakes = search.captures = search.depth = 0
    search.full = False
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


cdef void retreat(Search* search, const Undo* record) noexcept nogil:
    undo(search.pos, record)
    search.depth -= 1
    search.mover = other(search.mover)
    search.captures -= record.captures > 0
    search.retakes -= record.point == search.pos.ko and search.mover == search.pos.ko_colour


cdef inline Point forbidden(const Search* search) noexcept nogil:
    if search.mover != search.pos.ko_colour or (search.mover == search.ko_master
                                                and search.retakes < RETAKES):
        return NOWHERE
    return search.pos.ko


cdef inline bint settle(Node* node, int effort, Point move) noexcept nogil:
    node.effort = effort
    node.move = move
    return True


cdef bint judge(Search* search, Node* node) noexcept nogil:
    """Settles the position if that takes no search."""
    cdef Position* pos = search.pos
    cdef Point move
    if pos.colour[search.target] == EMPTY:
        # A lone stone was taken, and the defender may take back.
        if not would_capture(pos, search.defender, search.target):
            return settle(node, CAUGHT, NOWHERE)
        return False
    if liberties_of(pos, search.target) >= ESCAPE_LIBERTIES:
        return settle(node, ESCAPED, PASS if search.mover == search.defender else NOWHERE)
    if search.mover != search.defender and liberties_of(pos, search.target) <= 2:
        move = ladder_attack(pos, search.target)
        if move != NOWHERE:
            return settle(node, CAUGHT, move)
    return False


cdef bint expand(Search* search, Node* node) noexcept nogil:
    """Lists the moves. False if there is no room for them."""
    cdef Edge moves[MOST_MOVES]
    cdef Point ban = forbidden(search)
    cdef int i, count
    node.count = 0
    node.move = NOWHERE
    node.banned = node.needs_ko = False
    if judge(search, node):
        node.expanded = True
        return True
    if search.pos.colour[search.target] == EMPTY:
        moves[0] = Edge(1, 0, search.target, 0)
        count = 1
    elif search.mover == search.defender:
        count = list_defences(search.pos, search.target, moves)
    else:
        count = list_attacks(search.pos, search.target, moves)
    node.edges = add_edges(&search.graph, count)
    if node.edges < 0:
        return False
    for i in range(count):
        if moves[i].move == ban:
            node.banned = node.needs_ko = True
            if search.mover == search.defender:
                continue
            moves[i].move = PASS  # waiting lifts the ban
            moves[i].toll += A_PASS
        search.graph.edges[node.edges + node.count] = moves[i]
        node.count += 1
    node.effort = 1
    node.expanded = True
    return True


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
    limit[0] = min(limit[0], second + second * SLACK // 8 + 1) - best.toll
    return best


cdef inline Edge* choose_defence(Node* node, Edge* edges, int* limit) noexcept nogil:
    """The move that has resisted best for the work spent on it."""
    cdef Edge* best = NULL
    cdef Edge* hardest = NULL
    cdef int i, total = 0
    cdef float promise, most = 0
    for i in range(node.count):
        if edges[i].effort == CAUGHT:
            continue
        total += edges[i].effort
        promise = edges[i].effort / <float>(D_STICK * 16 + edges[i].work)
        if promise > most:
            best, most = &edges[i], promise
        if hardest == NULL or edges[i].effort > hardest.effort:
            hardest = &edges[i]
    if best == NULL:
        node.effort = CAUGHT
        return NULL
    node.move = hardest.move
    node.effort = hardest.effort + (total - hardest.effort) * D_SHARE // 16
    node.effort = ESCAPED if hardest.effort == ESCAPED else min(node.effort, ESCAPED - 1)
    if node.effort >= limit[0]:
        return NULL
    limit[0] = best.effort + limit[0] - node.effort
    return best


cdef inline bint repeats(Search* search, uint64_t key) noexcept nogil:
    cdef int i
    search.path[search.depth] = key
    if search.captures >= 2:
        for i in range(search.depth - 4, -1, -2):
            if search.path[i] == key:
                return True
    return False


cdef Node read(Search* search, int limit) noexcept nogil:
    cdef Position* pos = search.pos
    cdef bint defending = search.mover == search.defender
    cdef uint64_t key = pos.hash ^ ZOBRIST[EMPTY][search.mover] ^ ZOBRIST[EDGE][search.retakes]
    cdef Node child = Node(0, ESCAPED, 0, NOWHERE, 0, True, False, False)
    cdef Node* node
    cdef Edge* edge
    cdef Undo record
    cdef int index, chosen, share
    cdef long long before
    if pos.ko != NOWHERE and pos.ko_colour == search.mover:
        key ^= ZOBRIST[EDGE][pos.ko]
    tick(search.clock)
    if search.depth >= DEEPEST or repeats(search, key):
        return child
    # Every cycle takes stones, so counting captures in the key keeps cycles out of the graph.
    index = node_for(&search.graph, key ^ ZOBRIST[EMPTY][8 + search.captures])
    if index < 0 or not (search.graph.nodes[index].expanded
                         or expand(search, &search.graph.nodes[index])):
        search.full = True
        child.effort = 1
        return child

    node = &search.graph.nodes[index]
    while node.effort != CAUGHT and node.effort != ESCAPED:
        share = limit
        if defending:
            edge = choose_defence(node, &search.graph.edges[node.edges], &share)
        else:
            edge = choose_attack(node, &search.graph.edges[node.edges], &share)
        if edge == NULL or search.clock.out or search.full:
            break
        chosen = edge - search.graph.edges
        before = search.clock.nodes
        advance(search, edge.move, &record)
        child = read(search, share)
        retreat(search, &record)
        node = &search.graph.nodes[index]
        edge = &search.graph.edges[chosen]
        edge.effort = child.effort
        edge.work += search.clock.nodes - before
        node.needs_ko |= child.needs_ko
        if child.effort == (ESCAPED if defending else CAUGHT):
            settle(node, child.effort, edge.move)
            node.needs_ko = child.needs_ko
    return node[0]
