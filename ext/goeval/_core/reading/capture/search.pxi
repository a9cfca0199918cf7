# Best-first search for the capture of one string, guided by the chance that each move works.

cdef enum:
    DEEPEST = 200  # moves, not counting a final ladder

cdef struct CaptureStep:
    # A position in the line on the board, and the move played from it.
    uint64_t key
    int node, edge
    Undo record

cdef struct CaptureSearch:
    Position* pos
    Clock* clock
    const int8_t* weights
    Graph graph
    Point target
    Colour defender, mover
    bint full                 # the graph ran out of room
    int depth                 # moves played
    int captures              # of these, how many took stones
    int retakes               # and how many needed a ko threat
    CaptureStep line[DEEPEST + 1]


cdef inline void step_back(CaptureSearch* search) noexcept nogil:
    """For a move that has been undone on the board."""
    search.depth -= 1
    cdef const Undo* record = &search.line[search.depth].record
    search.mover = other(search.mover)
    search.captures -= record.captures > 0
    search.retakes -= record.point == record.ko and search.mover == record.ko_colour


cdef inline void retreat(CaptureSearch* search, int depth) noexcept nogil:
    while search.depth > depth:
        undo(search.pos, &search.line[search.depth - 1].record)
        step_back(search)


cdef inline bint stopped(const CaptureSearch* search) noexcept nogil:
    return search.clock.out or search.full


cdef inline Threats side_to_move(const CaptureSearch* search) noexcept nogil:
    return DEFENDER if search.mover == search.defender else ATTACKER


cdef inline Point banned(const CaptureSearch* search) noexcept nogil:
    """The ko that the side to move needs a threat to retake, or NOWHERE."""
    return search.pos.ko if search.mover == search.pos.ko_colour else NOWHERE


cdef inline Point move_ago(const CaptureSearch* search, int ago) noexcept nogil:
    return search.line[search.depth - ago].record.point if search.depth >= ago else NOWHERE


cdef inline CaptureScene scene_of(const CaptureSearch* search) noexcept nogil:
    return CaptureScene(search.pos, search.weights, search.target, search.mover == search.defender,
                        move_ago(search, 1), move_ago(search, 2), banned(search))


cdef void open_search(CaptureSearch* search, Position* pos, Point target, Colour mover,
                      Clock* clock) noexcept nogil:
    search.pos = pos
    search.clock = clock
    search.target = target
    search.defender = pos.colour[target]
    search.mover = mover
    search.full = search.depth = search.captures = search.retakes = 0
    open_graph(&search.graph)


cdef void close_search(CaptureSearch* search) noexcept nogil:
    close_graph(&search.graph)


cdef void advance(CaptureSearch* search, Point move) noexcept nogil:
    """Plays for the side to move, at a depth below DEEPEST."""
    cdef CaptureStep* step = &search.line[search.depth]
    step.edge = NO_INDEX
    search.retakes += move == banned(search)
    play(search.pos, search.mover, move, &step.record)
    search.captures += step.record.captures > 0
    search.mover = other(search.mover)
    search.depth += 1
    search.line[search.depth].key = position_key(search)


cdef inline uint64_t position_key(const CaptureSearch* search) noexcept nogil:
    return (search.pos.hash ^ ZOBRIST[EMPTY][search.mover] ^ ZOBRIST[EDGE][search.retakes]
            ^ 3 * ZOBRIST[EDGE][banned(search)])


cdef inline bint goes_nowhere(const CaptureSearch* search) noexcept nogil:
    """Is the line too long, or back where it has been? Either way the string is not caught."""
    cdef int i
    if search.captures >= 2:
        for i in range(search.depth - 4, -1, -2):
            if search.line[i].key == search.line[search.depth].key:
                return True
    return search.depth >= DEEPEST


cdef inline bint settle(CaptureNode* node, bint mover_wins, Point move) noexcept nogil:
    node.untried = mover_wins
    node.move = move
    return True


cdef inline bint judge_capture(const CaptureSearch* search, CaptureNode* node) noexcept nogil:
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


cdef inline void inherit(const Graph* graph, CaptureNode* node,
                         const CaptureEdge* arrival) noexcept nogil:
    """A position reached by an unlikely move is better for the other side than it looks."""
    cdef float total = 0
    cdef int i
    for i in range(node.option_count):
        total += odds_of(graph.options[node.options + i].score)
    node.shift = -(SCEPTICISM * score_of(total) + INHERITED * arrival.promise) // 100


cdef inline void set_ko_aside(CaptureSearch* search, CaptureNode* node) noexcept nogil:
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


cdef void expand(CaptureSearch* search, CaptureNode* node,
                 const CaptureEdge* arrival) noexcept nogil:
    cdef Graph* graph = &search.graph
    cdef Option* options = &graph.options[graph.option_count]
    cdef CaptureScene scene = scene_of(search)
    node.edges, node.options, node.move = NO_INDEX, graph.option_count, NOWHERE
    node.option_count = node.shift = 0
    node.foremost = 0
    if judge_capture(search, node):
        return
    cdef Point escape = NOWHERE
    if search.pos.colour[search.target] == EMPTY:
        options[0] = Option(search.target, 0)
        node.option_count = 1
    else:
        node.option_count = list_options(&scene, options, &escape)
    if escape != NOWHERE:
        settle(node, True, escape)
        return
    graph.option_count += node.option_count
    if arrival != NULL and node.option_count:
        inherit(graph, node, arrival)
    if scene.banned != NOWHERE:
        set_ko_aside(search, node)
    rank_options(graph, node)


cdef int find_node(CaptureSearch* search, const CaptureEdge* arrival) noexcept nogil:
    # Every cycle takes stones, so counting captures in the key keeps cycles out of the graph.
    cdef uint64_t key = search.line[search.depth].key ^ ZOBRIST[EMPTY][8 + search.captures]
    cdef Graph* graph = &search.graph
    cdef uint32_t* slot = slot_for(graph, key)
    cdef CaptureNode* node = &graph.nodes[graph.node_count]
    if slot[0] == 0:
        graph.node_count += 1
        slot[0] = graph.node_count
        node.key = key
        expand(search, node, arrival)
        appraise(graph, node)
    return slot[0] - 1


cdef CaptureNode* locate_node(CaptureSearch* search) noexcept nogil:
    """The node of the position on the board, made if need be. NULL if there is no room."""
    cdef CaptureStep* step = &search.line[search.depth]
    if not make_room(&search.graph):
        search.full = True
        return NULL
    step.key = position_key(search)
    step.node = find_node(search, NULL)
    return &search.graph.nodes[step.node]


cdef inline void carry_up(Graph* graph, CaptureNode* node, CaptureEdge* edge) noexcept nogil:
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


cdef inline bint hesitates(const CaptureSearch* search) noexcept nogil:
    """Did the attack just played take neither a liberty nor a stone, though the defender passed?

    Such moves never run out, and would put off for ever the finding that it is seki.
    """
    cdef const Undo* record = &search.line[search.depth - 1].record
    return move_ago(search, 2) == PASS and not (
        record.point == PASS or record.captures
        or touches(search.pos, record.point, search.pos.head[search.target]))


cdef inline int extend_line(CaptureSearch* search, int depth, Threats threats) noexcept nogil:
    """Extends the line by a position, or to one that is settled. Returns the depth reached."""
    cdef Graph* graph = &search.graph
    cdef CaptureStep* line = search.line
    cdef CaptureEdge* edge
    cdef int i, chosen
    while True:
        chosen = choose_edge(graph, &graph.nodes[line[depth].node], threats)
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


cdef CaptureNode* deepen(CaptureSearch* search, int base, Threats threats) noexcept nogil:
    """Reads one more position below the located one at depth `base`, and returns the latter's node.
    The line stays on the board, since the next is likely to begin the same way: `retreat` when
    done."""
    cdef Graph* graph = &search.graph
    cdef CaptureStep* step
    cdef int depth
    count_node(search.clock)
    if make_room(graph):
        for depth in range(extend_line(search, base, threats) - 1, base - 1, -1):
            step = &search.line[depth]
            carry_up(graph, &graph.nodes[step.node], &graph.edges[step.edge])
    else:
        search.full = True
    return &graph.nodes[search.line[base].node]


cdef void reconsider(CaptureSearch* search, Point move) noexcept nogil:
    """Tells the position on the board what is now known of `move`, which it may never have
    listed."""
    cdef Graph* graph = &search.graph
    advance(search, move)
    cdef bint located = locate_node(search) != NULL
    cdef int child = search.line[search.depth].node
    retreat(search, search.depth - 1)
    cdef CaptureNode* node = locate_node(search) if located else NULL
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
