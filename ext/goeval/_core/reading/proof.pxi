# Depth-first proof-number search (df-pn): always read on where the least work seems to be left.
#
# Repetition is a draw, but only on the line that repeats. So a result carries the plies that it
# leans on, and is valid only under the same line until it is passed up beyond them.

cdef float NEVER = 1e30
cdef float HUGE = 1e20  # unsolved numbers stay below this

# The first numbers of a move, in bits: an unlikely move is slow to win with, and quick to refute.
cdef float WIN_SLOPE = 0.8
cdef float LOSE_SLOPE = 0.45
cdef float VALUE_SLOPE = 0.3
cdef float LARGEST_VALUE = 8
cdef float OVERLAP = 0.5      # lines transpose so much that a plain sum would count work many times
cdef float PERSISTENCE = 1.5  # stay with a move until it looks this much harder than the next


cdef inline Result solved(bint wins, bint exact) noexcept nogil:
    return Result(win=0 if wins else NEVER, lose=NEVER if wins else 0, nodes=0,
                  basis=Basis(line=0), move=NOWHERE, need=ANY_THREATS, threats=0, oldest=NO_PLY,
                  newest=0, exact=exact)


cdef const Result* recall(Search search, uint64_t key, int threats, int ahead) noexcept nogil:
    """What the table holds that is valid here for a position `ahead` plies on (0 or 1), or NULL."""
    cdef const Entry* entries = bucket(&search.table, key)
    cdef const Result* found = NULL
    cdef const Result* result
    cdef int i, ply = search.fight.ply + ahead
    cdef bint attacking = (search.fight.to_play == search.fight.attacker) != ahead
    for i in range(BUCKET):
        result = &entries[i].result
        if entries[i].key != key:
            continue
        if not is_solved(result):
            if result.threats == threats:
                found = result
        elif result.oldest == NO_PLY:
            if (threats if (result.win == 0) == attacking else -threats) >= result.need:
                return result
        elif (result.threats == threats and result.newest < ply
              and search.fight.path[result.newest].line == result.basis.line):
            return result
    return found


cdef inline float mcts_opinion(const Tree* tree, const Move* move) noexcept nogil:
    """In bits: how well MCTS thought of a move, by its value and its visits."""
    cdef int[3] levels = [move.terms.threats, -MOST_THREATS, MOST_THREATS]
    cdef int threats, index
    for threats in levels:
        index = find_node(tree, with_threats(move.key, threats))
        if index != NO_NODE:
            return (1 - 2 * tree.nodes[index].value) * (1 + log2(tree.nodes[index].visits) / 2)
    return 0


cdef inline void find_key(Search search, Move* move) noexcept nogil:
    move.terms = terms_after(&search.fight, move.point)
    move.key = key_after(&search.fight, move.point, move.terms)
    prefetch(&search.table, move.key)


cdef Result repetition(const Fight* fight, int ply, Point p) noexcept nogil:
    """Of the position at `ply`, by the move p. It also leans on a threat that decides it."""
    cdef Colour winner = fight.terms.draw_winner
    cdef int turn, newest = ply
    if has_endless_threats(fight) and has_threats(fight, winner):
        for turn in range(ply, fight.ply + 1):
            if fight.path[turn].retakes if turn < fight.ply else p == banned_point(fight):
                winner, newest = other(winner), turn + 1
                break
    cdef Result result = solved(fight.to_play != winner, True)
    result.oldest, result.newest = ply, newest
    return result


cdef void look_ahead(Search search, const Node* node, Move* move) noexcept nogil:
    """Gives a move its result: a repetition, what the table knows, or first numbers."""
    cdef const Fight* fight = &search.fight
    cdef int ply = repeated_ply(fight, move.key, move.terms.threats, fight.ply + 1)
    if ply >= 0:
        move.result = repetition(fight, ply, move.point)
        return
    cdef const Result* known = recall(search, move.key, move.terms.threats, 1)
    if known != NULL:
        move.result = known[0]
        return
    cdef float bias = VALUE_SLOPE * min(max(node.value, -LARGEST_VALUE), LARGEST_VALUE)
    if search.tree.node_count:
        bias += mcts_opinion(&search.tree, move)
    move.result = solved(False, False)
    move.result.lose = exp2(WIN_SLOPE * move.cost - bias)
    move.result.win = exp2(bias - LOSE_SLOPE * move.cost)


cdef inline int need_before(const Fight* fight, const Move* move, bint wins) noexcept nogil:
    """The threats that the winner needs here, from those it needs after the move."""
    cdef int need = move.result.need
    if move.point == banned_point(fight):
        if wins and has_endless_threats(fight):
            return ENDLESS_THREATS  # they were not counted
        return max(need + 1, 1) if wins else need if need == ANY_THREATS else min(need - 1, 0)
    if move.terms.threats != fight.terms.threats and not wins:
        return ANY_THREATS  # bent four has cancelled them all
    return need


cdef Result conclude(const Fight* fight, const Node* node, const Move* best) noexcept nogil:
    """The result of a solved node: won by `best`, or lost by every move if that is NULL."""
    cdef Result result = solved(best != NULL, best != NULL or node.exact)
    cdef const Move* move
    cdef int i
    cdef uint32_t hardest = 0
    if best == NULL and node.ko_barred:
        result.need = 0
    for i in range(node.move_count):
        move = &node.moves[i]
        if best != NULL and move != best:
            continue
        result.exact &= move.result.exact
        result.need = max(result.need, need_before(fight, move, best != NULL))
        if move.result.oldest < fight.ply:
            result.oldest = min(result.oldest, move.result.oldest)
            result.newest = max(result.newest, min(move.result.newest, fight.ply - 1))
        if move.result.nodes >= hardest:
            result.move, hardest = move.point, move.result.nodes
    result.basis.line = fight.path[result.newest].line
    return result


cdef Result prove_moves(Search search, Node* node, float max_win, float max_lose) noexcept nogil:
    cdef Result result = solved(False, False)
    cdef Move* best
    cdef Move* move
    cdef float second, hardest, total
    cdef int i
    while True:
        best = NULL
        second = NEVER
        hardest = total = 0
        for i in range(node.move_count):
            move = &node.moves[i]
            if move.result.win == 0:
                continue
            total += move.result.win
            hardest = max(hardest, move.result.win)
            if best == NULL or move.result.lose < best.result.lose:
                second = NEVER if best == NULL else best.result.lose
                best = move
            else:
                second = min(second, move.result.lose)
        if best == NULL or best.result.lose == 0:
            return conclude(&search.fight, node, best)
        result.lose = min(hardest + OVERLAP * (total - hardest), HUGE)
        result.win = best.result.lose
        result.move = best.point
        if result.win >= max_win or result.lose >= max_lose or search.clock.out:
            return result
        push(&search.fight, best.point)
        search.free_moves = node.moves + node.move_count
        best.result = prove_node(search, max_lose - result.lose + best.result.win,
                                 min(max_win, second * PERSISTENCE))
        search.free_moves = node.moves
        pop(&search.fight)


cdef Result prove_node(Search search, float max_win, float max_lose) noexcept nogil:
    """Reads until the position is solved or one of its numbers reaches its limit."""
    cdef const Fight* fight = &search.fight
    cdef int64_t start = search.clock.nodes
    cdef Result result
    cdef Node node
    cdef int i
    count_node(&search.clock)
    open_node(search, &node)
    cdef const Result* known = recall(search, key_of(fight), fight.terms.threats, 0)
    cdef int64_t nodes = 0 if known == NULL else known.nodes
    if node.winner != EMPTY:
        result = solved(node.winner == fight.to_play, node.exact)
        result.move = node.move
        if node.reason == TOO_LONG and fight.ply:
            result.oldest, result.newest = 0, fight.ply - 1
            result.basis.line = fight.path[fight.ply - 1].line
    else:
        search.generate_moves(&node)
        for i in range(node.move_count):
            find_key(search, &node.moves[i])
        for i in range(node.move_count):
            look_ahead(search, &node, &node.moves[i])
        result = prove_moves(search, &node, max_win, max_lose)
    result.nodes = min(nodes + search.clock.nodes - start, 0xFFFFFFFFLL)
    result.threats = fight.terms.threats
    for i in range(node.move_count if result.win == 0 else 0):
        if node.moves[i].point == result.move:
            search.reward(&node, &node.moves[i], result.nodes)
    if not is_restricted(search):
        store(&search.table, key_of(fight), &result)
    return result
