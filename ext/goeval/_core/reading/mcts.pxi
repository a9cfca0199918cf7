# Monte Carlo tree search, with PUCT selection and the goal's value in place of playouts.
#
# A proof must refute every move, which in the open is out of reach. MCTS gives each move as many
# visits as its prior and its results deserve, and returns a win probability.

cdef enum:
    FIRST_EDGES = 4

cdef float BATCH_SHARE = 0.05  # of an edge's visits, made together to save walking there again
cdef float HOPELESS = 0.1      # with a lower value, the best try is the hardest to refute
cdef float NEARLY_NONE = 1e-4  # the least value of a position that is not solved


cdef inline bint is_certain(float value) noexcept nogil:
    return value == 0 or value == 1


cdef inline float uncertain(float value) noexcept nogil:
    return min(max(value, NEARLY_NONE), 1 - NEARLY_NONE)


cdef inline float spread_of(float value) noexcept nogil:
    return sqrtf(value * (1 - value))


cdef int expand(Search search, uint64_t key) noexcept nogil:
    """Adds the position on the board to the tree."""
    cdef Node seen
    cdef int index = add_node(&search.tree, key)
    cdef TreeNode* node = &search.tree.nodes[index]
    open_node(search, &seen)
    node.visits = 1
    if seen.winner != EMPTY:
        node.value = node.static_value = seen.winner == search.fight.to_play
    else:
        add_edges(search, node, &seen)
        node.value = node.static_value = uncertain(1 / (1 + exp2(-seen.value)))
    return index


cdef void add_edges(Search search, TreeNode* node, Node* seen) noexcept nogil:
    """For the likeliest moves; once those have been tried, for more."""
    cdef Tree* tree = &search.tree
    cdef TreeEdge* edges = &tree.edges[tree.edge_count]
    cdef Move* moves = seen.moves
    cdef Move* best
    cdef int i, j, left, most = min(max(FIRST_EDGES, 3 * node.count), MOST_EDGES)
    cdef float prior
    if seen.winner != EMPTY:  # the line has grown too long
        node.complete = True
        return
    search.generate_moves(seen)
    left = seen.move_count
    for i in range(node.count):
        edges[i] = tree.edges[node.first + i]
        for j in range(left):
            if moves[j].point == edges[i].point:
                left -= 1
                moves[j] = moves[left]
                break
    while left and node.count < most:
        best = moves
        for j in range(1, left):
            if moves[j].cost < best.cost:
                best = &moves[j]
        prior = exp2(-search.settings.policy_power * best.cost) + search.settings.least_prior
        edges[node.count] = TreeEdge(0, 0, NO_NODE, best.point, <int>(65535 * min(prior, 1)))
        node.count += 1
        left -= 1
        best[0] = moves[left]
    node.first = tree.edge_count
    tree.edge_count += node.count
    node.complete = left == 0 or node.count == MOST_EDGES
    node.ko |= seen.ko_barred


cdef inline TreeEdge* select_edge(Search search, TreeNode* node) noexcept nogil:
    """NULL if there is no move."""
    cdef const MctsSettings* settings = &search.settings
    cdef TreeEdge* edges = &search.tree.edges[node.first]
    cdef TreeEdge* best = NULL
    cdef float spread = spread_of(node.value)
    cdef float bonus = ((settings.exploration * spread + settings.least_exploration)
                        * sqrtf(node.visits) / 65535)
    cdef float score, most = -1e9
    cdef int i
    for i in range(node.tried):
        score = edges[i].value + bonus * edges[i].prior / (1 + edges[i].visits)
        if score > most and edges[i].value > 0:
            best, most = &edges[i], score
    score = node.value - settings.first_play_loss * spread
    if node.tried < node.count and score + bonus * edges[node.tried].prior > most:
        node.tried += 1
        return &edges[node.tried - 1]
    return best


cdef inline void back_up(Search search, TreeNode* node) noexcept nogil:
    """A mean of the edges' values, in which those that look worse than most count little."""
    cdef const TreeEdge* edges = &search.tree.edges[node.first]
    cdef float weight, lag, top = 0, total = 0, weights = 0
    cdef int i
    for i in range(node.tried):
        top = max(top, edges[i].value)
        if edges[i].value > 0:
            total += edges[i].visits * edges[i].value
            weights += edges[i].visits
    if top == 1 or top == 0 and node.complete and node.tried == node.count:
        node.value = top
        return
    if top == 0:
        node.value = uncertain(node.static_value / (1 + node.tried))
        return
    cdef float mean = uncertain(total / weights)
    cdef float scale = 1 / (search.settings.tolerance * spread_of(mean))
    weights = search.settings.static_visits
    total = weights * node.static_value
    for i in range(node.tried):
        if edges[i].value > 0:
            lag = max(mean - edges[i].value, 0) * scale
            weight = edges[i].visits / (1 + lag * lag)
            total += weight * edges[i].value
            weights += weight
    node.value = uncertain(total / weights)


cdef void visit_edge(Search search, TreeNode* node, TreeEdge* edge, int visits) noexcept nogil:
    cdef Tree* tree = &search.tree
    cdef Fight* fight = &search.fight
    cdef uint64_t key
    cdef TreeNode* child
    push(fight, edge.point)
    edge.visits += visits
    if repeats(fight) or fight.ply == MAX_PLY:
        count_node(&search.clock)
        # It is not solved, since other lines that come here need not be so.
        edge.value = uncertain(fight.to_play != fight.terms.draw_winner)
    else:
        key = with_threats(key_of(fight), fight.terms.threats)
        if edge.child == NO_NODE:
            edge.child = find_node(tree, key)
        if edge.child == NO_NODE:
            edge.child = expand(search, key)
        child = &tree.nodes[edge.child]
        if child.visits < edge.visits and not is_certain(child.value):
            visit_node(search, child, min(<int>(edge.visits - child.visits), visits))
        else:
            count_node(&search.clock)
        if fight.ply == search.root + 1:  # it may be well known from an earlier question
            edge.visits = max(edge.visits, child.visits)
        edge.value = 1 - child.value
        node.ko |= child.ko
    pop(fight)


cdef void visit_node(Search search, TreeNode* node, int visits) noexcept nogil:
    """Each visit ends at a position that is new, or better known than the way to it."""
    cdef TreeEdge* edge
    cdef Node seen
    cdef int batch
    while (visits > 0 and not is_certain(node.value) and not search.clock.out
           and has_capacity(&search.tree)):
        if node.tried == node.count and not node.complete:
            open_node(search, &seen)
            add_edges(search, node, &seen)
        edge = select_edge(search, node)
        if edge == NULL:
            batch = 1
            count_node(&search.clock)
        else:
            batch = min(visits, 1 + <int>(edge.visits * BATCH_SHARE))
            visit_edge(search, node, edge, batch)
        visits -= batch
        node.visits += batch
        back_up(search, node)


cdef TreeNode* root_node(Search search) noexcept nogil:
    """NULL without memory."""
    # The root has moves of its own and no short cuts, so it is not the node that lines lead to.
    cdef Tree* tree = &search.tree
    cdef uint64_t key = ~with_threats(key_of(&search.fight), search.fight.terms.threats)
    cdef int p, index
    for p in range(0 if search.any_first_move else POINTS):
        key += ZOBRIST[EMPTY][p] * (p == NOWHERE or has(&search.first_moves, p))
    if not has_capacity(tree) and not make_capacity(tree):
        return NULL
    index = find_node(tree, key)
    return &tree.nodes[expand(search, key) if index == NO_NODE else index]


cdef const TreeNode* run_mcts(Search search, int visits) noexcept nogil:
    """Until the root has so many visits, or is solved, or the clock is out. NULL without memory."""
    cdef TreeNode* root = root_node(search)
    while (root != NULL and <int>root.visits <= visits and not is_certain(root.value)
           and not search.clock.out):
        visit_node(search, root, visits + 1 - root.visits)
        root = root_node(search)
    return root


cdef Point best_move(const Tree* tree, const TreeNode* node) noexcept nogil:
    """NOWHERE if none has been tried."""
    cdef const TreeEdge* edges = &tree.edges[node.first]
    cdef Point best = NOWHERE
    cdef float score, most = -1e9
    cdef int i
    for i in range(node.tried):
        if node.value < HOPELESS:
            score = edges[i].visits
        else:  # a lower confidence bound
            score = edges[i].value
            score -= 2 * spread_of(score) / sqrtf(edges[i].visits)
        if score > most:
            best, most = edges[i].point, score
    return best
