# The arithmetic of one node: its chances from those of its moves, and which move to read next.

cdef inline void rank_options(const Graph* graph, CaptureNode* node) noexcept nogil:
    """Puts the best option last, and brings the options' chances up to date."""
    cdef Option* options = &graph.options[node.options]
    cdef int i, best, last = node.option_count - 1, top = -(1 << 30)
    cdef float total = 0, odds
    node.untried = node.foremost = 0
    if last < 0:
        return
    for i in range(last + 1):
        total += odds_of(options[i].score + node.shift)
        top = max(top, 256 * options[i].score + 255 - i)
    best = 255 - (top & 255)
    options[best], options[last] = options[last], options[best]
    odds = odds_of(options[last].score + node.shift)
    node.untried = total / (1 + total)
    node.foremost = odds / (1 + odds)


cdef inline int add_edge(Graph* graph, CaptureNode* node, Point move, int promise) noexcept nogil:
    cdef CaptureEdge* edge = &graph.edges[graph.edge_count]
    cdef int i
    for i in range(CASES):
        edge.chance[i] = 0
    edge.child, edge.next, edge.work, edge.move = NO_INDEX, node.edges, 0, move
    edge.promise, edge.needs = min(max(promise, -127), 127), NEITHER
    edge.credit = odds_of(max(min(promise, 0) * SUSPICION // 100, -MOST_SUSPICION))
    node.edges = graph.edge_count
    graph.edge_count += 1
    return node.edges


cdef inline int take_option(Graph* graph, CaptureNode* node) noexcept nogil:
    """Turns the best option into an edge."""
    node.option_count -= 1
    cdef Option option = graph.options[node.options + node.option_count]
    cdef int edge = add_edge(graph, node, option.move, option.score + node.shift)
    rank_options(graph, node)
    return edge


cdef inline void appraise(const Graph* graph, CaptureNode* node) noexcept nogil:
    """Between the best move's chance and what it would be if the moves were independent."""
    cdef float best[CASES]
    cdef float all_fail[CASES]
    cdef float spread
    cdef const CaptureEdge* edge
    cdef int i, index = node.edges
    for i in range(CASES):
        best[i], all_fail[i] = node.untried, 1 - node.untried
    while index != NO_INDEX:
        edge = &graph.edges[index]
        for i in range(CASES):
            best[i] = max(best[i], edge.chance[i])
            all_fail[i] *= 1 - edge.chance[i]
        index = edge.next
    for i in range(CASES):
        spread = (LOSER_SPREAD + (WINNER_SPREAD - LOSER_SPREAD) * best[i]) * <float>0.01
        node.chance[i] = best[i] + spread * (1 - all_fail[i] - best[i])


cdef inline int choose_edge(Graph* graph, CaptureNode* node, Threats threats) noexcept nogil:
    """The edge with the best chance for the work spent on it; NO_INDEX if all is settled."""
    cdef bint winning = node.chance[<int>threats] > 0.5
    cdef float patience = WINNER_PATIENCE if winning else LOSER_PATIENCE
    cdef float curiosity = (WINNER_CURIOSITY if winning else LOSER_CURIOSITY) * <float>0.01
    cdef float odds, promise, tried = 0, most = node.foremost * curiosity
    cdef int best = NO_INDEX, index = node.edges
    cdef const CaptureEdge* edge
    if node.chance[<int>threats] >= 1:
        return NO_INDEX
    while index != NO_INDEX:
        edge = &graph.edges[index]
        promise = edge.chance[<int>threats] * patience / (patience + edge.work)
        if promise > most:
            best, most = index, promise
        tried = max(tried, edge.chance[<int>threats])
        index = edge.next
    if best != NO_INDEX or node.option_count == 0:
        return best
    if node.edges != NO_INDEX and tried < 0.5 < node.untried:
        # The priors that misjudged the favourite have likely misjudged the whole position.
        odds = node.untried / (<float>1.0001 - node.untried)
        node.shift -= DISAPPOINTMENT * score_of(odds) // 100
    return take_option(graph, node)


cdef inline Point best_move(const Graph* graph, const CaptureNode* node,
                            Threats threats) noexcept nogil:
    """The likeliest to work, among those tried if any has a chance. NOWHERE if there is none."""
    cdef int index = node.edges
    cdef Point move = node.move
    cdef float most = node.foremost / 2
    if node.option_count:
        move = graph.options[node.options + node.option_count - 1].move
    while index != NO_INDEX:
        if graph.edges[index].chance[<int>threats] >= most:
            move, most = graph.edges[index].move, graph.edges[index].chance[<int>threats]
        index = graph.edges[index].next
    return move
