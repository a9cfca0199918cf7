# Depth-limited alpha-beta with entropy at the leaves: the estimate when proof is out of reach.
#
# Depth is spent faster on unlikely moves, so the natural lines are read furthest.

cdef enum:
    WON = 1000       # the score of a fight read to its end
    LONG_WAIT = 100  # start with this patience to have liberties counted instead of odds

cdef struct Estimate:
    float score  # for the side to move: odds in bits, or the target's effective liberties
    Point move
    int depth    # of the last search that was completed
    bint failed  # the evaluator did


cdef uint64_t OWN_KEYS = 0xA1FABE7AULL << 32  # keeps these entries apart from proof numbers
cdef float AMPLE = 40       # the leaf score of a string that needs no more
cdef float REPEATED = 60    # for who wins by lasting; short of WON because the line matters
cdef float PLY = 1
cdef int MAX_DEPTH = 120

cdef struct AlphaBeta:
    Search* search
    const Leaf* leaf
    bint counting, failed
    Point move


cdef double safety(AlphaBeta* reading, const Points* stones, int colour) noexcept nogil:
    """The leaf score of the safest string on these points."""
    cdef const Fight* fight = &reading.search.fight
    cdef const Position* pos = &fight.pos
    cdef double score, best = -INFINITY
    cdef Point head, last = NOWHERE
    cdef int i
    for i in range(stones.count):
        head = pos.head[stones.at[i]]
        if pos.colour[head] != colour or head == last:
            continue
        last = head
        score = raw_entropy(pos, head) if reading.leaf == NULL else evaluate(
            reading.leaf, pos, head, fight.to_play)
        if isnan(score):
            reading.failed = reading.search.clock.out = True
            return 0
        best = max(best, score)
    if reading.leaf != NULL and reading.leaf.slow:
        check_limits(&reading.search.clock)
    return max(min(best, 10 * AMPLE), -10 * AMPLE)


cdef int nearest_eyeless(double entropy) noexcept nogil:
    """The liberties of the eyeless string whose entropy, n ln n - ln n!, is nearest."""
    cdef int n = 1
    cdef double here = 0, above, log_factorial = 0
    while n < LONG_WAIT:
        log_factorial += log(n + 1)
        above = (n + 1) * log(n + 1) - log_factorial
        if fabs(entropy - here) <= fabs(entropy - above):
            break
        n, here = n + 1, above
    return n


cdef float leaf_score(AlphaBeta* reading, Node* node) noexcept nogil:
    """For the defender."""
    cdef const Fight* fight = &reading.search.fight
    cdef bint defending = fight.to_play == fight.defender
    cdef double lead = safety(reading, &fight.targets, fight.defender)
    if reading.counting:
        return LONG_WAIT - fight.terms.patience + defending + nearest_eyeless(lead)
    if reading.search.survey.racing:
        lead -= safety(reading, &fight.stake, fight.attacker)
    if reading.leaf != NULL:
        return min(max(lead, -WON / 2.0), WON / 2.0)
    list_moves(reading.search, node)
    # Entropy knows liberties and finished eyes; the hunch adds the eyes that could be made.
    return ((node.hunch if defending else -node.hunch)
            + (0.3 if reading.search.survey.racing else 0.1) * min(max(lead, -AMPLE), AMPLE))


cdef const Result* recall_bounds(const Search* search, const Node* node) noexcept nogil:
    cdef const Entry* entries = bucket(&search.table, node.key ^ OWN_KEYS)
    cdef int i
    for i in range(BUCKET):
        if (entries[i].key == node.key ^ OWN_KEYS and entries[i].result.threats == node.threats
                and entries[i].result.epoch == search.table.epoch):
            return &entries[i].result
    return NULL


cdef inline Move* take_next(Node* node, int done, Point first) noexcept nogil:
    cdef Move* moves = node.moves
    cdef int i, best = done
    for i in range(done + 1, node.move_count):
        if moves[best].point != first and (
                moves[i].point == first or moves[i].cost < moves[best].cost):
            best = i
    moves[done], moves[best] = moves[best], moves[done]
    return &moves[done]


cdef float negamax(AlphaBeta* reading, float depth, float alpha, float beta) noexcept nogil:
    cdef Search* search = reading.search
    cdef const Fight* fight = &search.fight
    cdef Node* node = &search.nodes[fight.ply]
    cdef bint at_root = fight.ply == search.root
    cdef float sign = 1 if fight.to_play == fight.defender else -1
    cdef Point first = NOWHERE
    cdef const Result* known
    count_node(&search.clock)

    # What is known already.
    if not at_root and repeats(search):
        return (1 if fight.to_play == fight.terms.holder else -1) * (
            LONG_WAIT if reading.counting else REPEATED)
    known = recall(search, node.key, node.threats, 0)
    if known != NULL and is_solved(known) and not (at_root or reading.counting):
        return WON if known.win == 0 else -WON
    known = recall_bounds(search, node)
    if known != NULL:
        first = known.move
        if not at_root and known.work >= 16 * depth and (known.win >= beta or known.lose <= alpha
                                                         or known.win == known.lose):
            return known.win if known.win >= beta else known.lose

    # The end of the fight, or of the depth. A target in atari is no place to stop.
    judge(search)
    if node.winner == fight.attacker and reading.counting:
        return sign * (LONG_WAIT - fight.terms.patience + 1)
    if node.winner != EMPTY:
        return WON if node.winner == fight.to_play else -WON
    if depth <= 0 and (depth < -4 * PLY or search.survey.target == NOWHERE
                       or fight.pos.liberties[search.survey.target] > 1):
        return sign * leaf_score(reading, node)

    cdef Result result = Result(win=-WON, lose=WON, work=<int>(16 * max(depth, 0)), line=0,
                                move=NOWHERE, need=0, threats=node.threats, oldest=NO_PLY,
                                newest=0, sure=False, epoch=0)
    cdef float score, spent, best = -WON
    cdef Move* move
    cdef int i
    list_moves(search, node)
    for i in range(node.move_count):
        move = take_next(node, i, first)
        descend(search, move.point)
        spent = PLY + (0 if move.point == first else move.cost / 2)
        score = -negamax(reading, depth - spent, -beta, -max(alpha, best))
        ascend(search)
        if search.clock.out:
            return 0
        if score > best or i == 0:
            best, result.move = score, move.point
            if best >= beta:
                break
    if best > alpha:
        result.win = best
    if best < beta:
        result.lose = best
    store(&search.table, node.key ^ OWN_KEYS, &result)
    if at_root:
        reading.move = result.move
    return best


cdef Estimate estimate(Search* search, const Leaf* leaf) noexcept nogil:
    """Deepens until the fight is decided or the clock is out. With no `leaf`, the reader's own is
    used."""
    cdef AlphaBeta reading = AlphaBeta(search, leaf, search.fight.terms.patience > 0, False,
                                       NOWHERE)
    cdef Estimate found = Estimate(0, NOWHERE, 0, False)
    cdef Node* node = judge(search)
    cdef float score
    if node.winner == EMPTY:
        found.score = leaf_score(&reading, node) * (
            1 if search.fight.to_play == search.fight.defender else -1)
    while found.depth < MAX_DEPTH and fabs(found.score) < WON and not search.clock.out:
        score = negamax(&reading, found.depth + 1, -WON, WON)
        if not search.clock.out:
            found = Estimate(score, reading.move, found.depth + 1, False)
    found.failed = reading.failed
    return found
