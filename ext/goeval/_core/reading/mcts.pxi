# Best-first sampling: follows the lines that both sides would choose, and weighs who wins.
#
# A proof must refute every move, which in the open is out of reach. Sampling gives each move as
# many lines as its prior and its results deserve (the PUCT rule), and ends each at a hunch.

cdef enum:
    FIRST_BRANCHES = 4

# A spread is the root of chance × (1 − chance): how much an estimate may yet move.
cdef float CURIOSITY = 0.8         # about less tried moves, in spreads
cdef float LEAST_CURIOSITY = 0.4   # in chance, however sure the position looks
cdef float UNTRIED_LAG = 0.15      # spreads by which a new move is expected to be worse
cdef float TOLERANCE = 0.2         # a move that is worse by so many spreads counts half
cdef float HUNCH_VISITS = 0.5      # what the first sight of a position counts for
cdef float PRIOR_SLOPE = 0.7       # below 1, since the tesuji is often an unlikely move
cdef float LEAST_PRIOR = 0.0006
cdef float STRIDE_SHARE = 0.05     # of a move's visits, read together to save walking there again
cdef float HOPELESS = 0.1          # with a lower chance, the best try is the hardest to refute
cdef float NEARLY_NONE = 1e-4      # the least chance of a position that is not settled


cdef inline float unsettled(float chance) noexcept nogil:
    return min(max(chance, NEARLY_NONE), 1 - NEARLY_NONE)


cdef inline float spread_of(float chance) noexcept nogil:
    return sqrtf(chance * (1 - chance))


cdef int meet(Search* search, uint64_t key) noexcept nogil:
    """Adds the position that the fight stands at."""
    cdef Node* node = judge(search)
    cdef int index = add_fork(&search.tree, key)
    cdef Fork* fork = &search.tree.forks[index]
    fork.visits = 1
    if node.winner != EMPTY:
        fork.chance = fork.hunch = node.winner == search.fight.to_play
    else:
        branch_out(search, fork, node)
        fork.chance = fork.hunch = unsettled(1 / (1 + exp2(-node.hunch)))
    return index


cdef void branch_out(Search* search, Fork* fork, Node* node) noexcept nogil:
    """Lists the likeliest moves; once those have been tried, more."""
    cdef Tree* tree = &search.tree
    cdef Branch* branches = &tree.branches[tree.branch_count]
    cdef Move* best
    cdef int i, j, left, most = min(max(FIRST_BRANCHES, 3 * fork.count), MOST_BRANCHES)
    cdef float prior
    if node.winner != EMPTY:  # the line has grown too long
        fork.complete = True
        return
    list_moves(search, node)
    left = node.move_count
    for i in range(fork.count):
        branches[i] = tree.branches[fork.first + i]
        for j in range(left):
            if node.moves[j].point == branches[i].point:
                left -= 1
                node.moves[j] = node.moves[left]
                break
    while left and fork.count < most:
        best = node.moves
        for j in range(1, left):
            if node.moves[j].cost < best.cost:
                best = &node.moves[j]
        prior = min(exp2(-PRIOR_SLOPE * best.cost) + LEAST_PRIOR, 1)
        branches[fork.count] = Branch(0, 0, NO_FORK, best.point, <int>(65535 * prior))
        fork.count += 1
        left -= 1
        best[0] = node.moves[left]
    fork.first = tree.branch_count
    tree.branch_count += fork.count
    fork.complete = left == 0 or fork.count == MOST_BRANCHES
    fork.ko |= node.ko_barred


cdef inline Branch* choose(const Tree* tree, Fork* fork) noexcept nogil:
    """NULL if there is no move."""
    cdef Branch* branches = &tree.branches[fork.first]
    cdef Branch* best = NULL
    cdef float spread = spread_of(fork.chance)
    cdef float urge = (CURIOSITY * spread + LEAST_CURIOSITY) * sqrtf(fork.visits) / 65535
    cdef float score, most = -1e9
    cdef int i
    for i in range(fork.tried):
        score = branches[i].chance + urge * branches[i].prior / (1 + branches[i].visits)
        if score > most and branches[i].chance > 0:
            best, most = &branches[i], score
    if fork.tried < fork.count and (
            fork.chance - UNTRIED_LAG * spread + urge * branches[fork.tried].prior > most):
        fork.tried += 1
        return &branches[fork.tried - 1]
    return best


cdef inline void weigh_up(const Tree* tree, Fork* fork) noexcept nogil:
    """A mean of the moves' chances, in which those that look worse than most count little."""
    cdef const Branch* branches = &tree.branches[fork.first]
    cdef float weight, lag, top = 0, total = 0, weights = 0
    cdef int i
    for i in range(fork.tried):
        top = max(top, branches[i].chance)
        if branches[i].chance > 0:
            total += branches[i].visits * branches[i].chance
            weights += branches[i].visits
    if top == 1 or top == 0 and fork.complete and fork.tried == fork.count:
        fork.chance = top
        return
    if top == 0:
        fork.chance = unsettled(fork.hunch / (1 + fork.tried))
        return
    cdef float mean = unsettled(total / weights), scale = 1 / (TOLERANCE * spread_of(mean))
    total, weights = HUNCH_VISITS * fork.hunch, HUNCH_VISITS
    for i in range(fork.tried):
        if branches[i].chance > 0:
            lag = max(mean - branches[i].chance, 0) * scale
            weight = branches[i].visits / (1 + lag * lag)
            total += weight * branches[i].chance
            weights += weight
    fork.chance = unsettled(total / weights)


cdef void try_branch(Search* search, Fork* fork, Branch* branch, int lines) noexcept nogil:
    cdef Tree* tree = &search.tree
    cdef const Fight* fight = &search.fight
    cdef Node* node = &search.nodes[fight.ply]
    cdef uint64_t key
    cdef Fork* child
    node.moves, node.move_count = search.pool, 0
    descend(search, branch.point)
    branch.visits += lines
    if repeats(search) or fight.ply == MAX_PLY:
        count_node(&search.clock)
        # It is not settled, since other lines that come here need not be so.
        branch.chance = unsettled(fight.to_play != fight.terms.holder)
    else:
        key = fork_key(node[1].key, node[1].threats)
        if branch.fork == NO_FORK:
            branch.fork = find_fork(tree, key)
        if branch.fork == NO_FORK:
            branch.fork = meet(search, key)
        child = &tree.forks[branch.fork]
        if child.visits < branch.visits and not is_settled(child.chance):
            follow(search, child, min(<int>(branch.visits - child.visits), lines))
        else:
            count_node(&search.clock)
        if fight.ply == search.root + 1:  # it may be well known from an earlier question
            branch.visits = max(branch.visits, child.visits)
        branch.chance = 1 - child.chance
        fork.ko |= child.ko
    ascend(search)


cdef void follow(Search* search, Fork* fork, int lines) noexcept nogil:
    """Reads so many lines from the fork at which the fight stands. Each ends at a position that is
    new, or better known than the way to it."""
    cdef Tree* tree = &search.tree
    cdef Branch* branch
    cdef int share
    while lines > 0 and not is_settled(fork.chance) and not search.clock.out and has_room(tree):
        if fork.tried == fork.count and not fork.complete:
            branch_out(search, fork, judge(search))
        branch = choose(tree, fork)
        if branch == NULL:
            share = 1
            count_node(&search.clock)
        else:
            share = min(lines, 1 + <int>(branch.visits * STRIDE_SHARE))
            try_branch(search, fork, branch, share)
        lines -= share
        fork.visits += share
        weigh_up(tree, fork)


cdef Fork* root_fork(Search* search) noexcept nogil:
    """The fork of the position at ply `root`, for the moves allowed there. NULL without memory."""
    # The root has moves of its own and no short cuts, so it is not the fork that lines lead to.
    cdef Tree* tree = &search.tree
    cdef uint64_t key = ~fork_key(search.nodes[search.root].key, search.fight.terms.threats)
    cdef int p, index
    for p in range(0 if search.first_moves[NOWHERE] else POINTS):
        key += search.first_moves[p] * ZOBRIST[EMPTY][p]
    if not has_room(tree) and not thin_out(tree):
        return NULL
    index = find_fork(tree, key)
    return &tree.forks[meet(search, key) if index == NO_FORK else index]


cdef const Fork* sample(Search* search, int lines) noexcept nogil:
    """Reads on from where the fight stands until so many lines have been read from there, or it is
    settled, or the clock is out. Returns NULL if there is no memory."""
    cdef Fork* root = root_fork(search)
    while (root != NULL and <int>root.visits <= lines and not is_settled(root.chance)
           and not search.clock.out):
        follow(search, root, lines + 1 - root.visits)
        root = root_fork(search)
    return root


cdef const Branch* best_branch(const Tree* tree, const Fork* fork) noexcept nogil:
    """The move to play there, or NULL if none has been tried."""
    cdef const Branch* branches = &tree.branches[fork.first]
    cdef const Branch* best = NULL
    cdef float score, most = -1e9
    cdef int i
    for i in range(fork.tried):
        if fork.chance < HOPELESS:
            score = branches[i].visits
        else:  # what it can be relied on for
            score = branches[i].chance
            score -= 2 * spread_of(score) / sqrtf(branches[i].visits)
        if score > most:
            best, most = &branches[i], score
    return best
