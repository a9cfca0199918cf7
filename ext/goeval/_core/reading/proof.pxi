# Depth-first proof-number search: always read on where the least work is thought to be left.
#
# Repetition is a win for the defender, but only on the line that repeats. So a result carries the
# plies that it leans on, and is valid only under the same line until it is passed up beyond them.

cdef float NEVER = 1e30
cdef float HUGE = 1e20  # unsolved numbers stay below this

# The first numbers of a move, in bits: an unlikely move is slow to win with, and quick to refute.
cdef float WIN_SLOPE = 0.8
cdef float LOSE_SLOPE = 0.45
cdef float TRUST = 0.3        # in the hunch about the position, up to SURE_ENOUGH
cdef float SURE_ENOUGH = 8
cdef float OVERLAP = 0.5
cdef float PERSISTENCE = 1.5  # stay with a move until it looks this much harder than the next


cdef inline Result solved(bint wins, bint sure) noexcept nogil:
    return Result(win=0 if wins else NEVER, lose=NEVER if wins else 0, work=0, line=0,
                  move=NOWHERE, need=ANY_THREATS, threats=0, oldest=NO_PLY, newest=0, sure=sure,
                  epoch=0)


cdef const Result* recall(const Search* search, uint64_t key, int threats,
                          int ahead) noexcept nogil:
    """What the table holds that is valid here for a position `ahead` plies on (0 or 1), or NULL."""
    cdef const Entry* entries = bucket(&search.table, key)
    cdef const Result* found = NULL
    cdef const Result* result
    cdef int i, ply = search.fight.ply + ahead
    cdef bint attacking = (search.fight.to_play == search.fight.attacker) != ahead
    for i in range(BUCKET):
        result = &entries[i].result
        if entries[i].key != key or result.epoch < (
                search.table.region_epoch if result.sure else search.table.epoch):
            continue
        if not is_solved(result):
            if result.threats == threats:
                found = result
        elif result.oldest == NO_PLY:
            if (threats if (result.win == 0) == attacking else -threats) >= result.need:
                return result
        elif (result.threats == threats and result.newest < ply
              and search.nodes[result.newest].line == result.line):
            return result
    return found


cdef inline float sampled_lean(const Search* search, const Move* move) noexcept nogil:
    """In bits: how well sampling thought of a move, by the odds and how far it read."""
    cdef int[3] levels = [move.terms.threats, -MOST_THREATS, MOST_THREATS]
    cdef int threats, index
    cdef const Fork* fork
    for threats in levels:
        index = find_fork(&search.tree, fork_key(move.key, threats))
        if index != NO_FORK:
            fork = &search.tree.forks[index]
            return (1 - 2 * fork.chance) * (1 + log2(fork.visits) / 2)
    return 0


cdef inline void locate(const Search* search, Move* move) noexcept nogil:
    move.terms = terms_after(&search.fight, move.point)
    move.key = key_after(&search.fight, move.point, move.terms)
    prefetch(&search.table, move.key)


cdef void look_ahead(const Search* search, const Node* node, Move* move) noexcept nogil:
    """Gives a move its result: a repetition, what the table knows, or a guess from hunches."""
    cdef const Fight* fight = &search.fight
    cdef const Result* known
    cdef int ply
    cdef float lean
    for ply in range(fight.ply - 1 if search.on_line[move.key % 1024] else -1, -1, -2):
        if search.nodes[ply].key == move.key and search.nodes[ply].threats == move.terms.threats:
            move.result = solved(fight.to_play != fight.terms.holder, True)
            move.result.oldest = move.result.newest = ply
            return
    known = recall(search, move.key, move.terms.threats, 1)
    if known != NULL:
        move.result = known[0]
        return
    lean = TRUST * min(max(node.hunch, -SURE_ENOUGH), SURE_ENOUGH)
    if search.tree.fork_count:
        lean += sampled_lean(search, move)
    move.result = solved(False, False)
    move.result.lose = exp2(WIN_SLOPE * move.cost - lean)
    move.result.win = exp2(lean - LOSE_SLOPE * move.cost)


cdef inline int need_before(const Fight* fight, const Move* move, bint wins) noexcept nogil:
    """The threats that the winner needs here, from those it needs after the move."""
    cdef int need = move.result.need
    if move.point == banned_point(fight):
        return max(need + 1, 1) if wins else need if need == ANY_THREATS else min(need - 1, 0)
    if move.terms.threats != fight.terms.threats and not wins:
        return ANY_THREATS  # bent four has cancelled them all
    return need


cdef Result conclude(const Search* search, const Node* node, const Move* best) noexcept nogil:
    """The result of a solved node: won by `best`, or lost by every move if that is NULL."""
    cdef Result result = solved(best != NULL, best != NULL or node.sure)
    cdef const Move* move
    cdef int i, ply = search.fight.ply
    cdef uint32_t hardest = 0
    if best == NULL and node.ko_barred:
        result.need = 0
    for i in range(node.move_count):
        move = &node.moves[i]
        if best != NULL and move != best:
            continue
        result.sure &= move.result.sure
        result.need = max(result.need, need_before(&search.fight, move, best != NULL))
        if move.result.oldest < ply:
            result.oldest = min(result.oldest, move.result.oldest)
            result.newest = max(result.newest, min(move.result.newest, ply - 1))
        if move.result.work >= hardest:
            result.move, hardest = move.point, move.result.work
    result.line = search.nodes[result.newest].line
    return result


cdef inline bint is_cleaner(const Result* a, const Result* b) noexcept nogil:
    """Of two wins, prefer the one that leans on less, and then the one that is easier to see."""
    if a.oldest != b.oldest:
        return a.oldest > b.oldest
    if a.need != b.need:
        return a.need < b.need
    return a.sure > b.sure if a.sure != b.sure else a.work < b.work


cdef Result read_moves(Search* search, Node* node, float max_win, float max_lose) noexcept nogil:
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
            if best == NULL or move.result.lose < best.result.lose or (
                    move.result.lose == 0 and is_cleaner(&move.result, &best.result)):
                second = NEVER if best == NULL else best.result.lose
                best = move
            else:
                second = min(second, move.result.lose)
        if best == NULL or best.result.lose == 0:
            return conclude(search, node, best)
        # Lines transpose so much that a plain sum would count most of the work many times.
        result.lose = min(hardest + OVERLAP * (total - hardest), HUGE)
        result.win = best.result.lose
        result.move = best.point
        if result.win >= max_win or result.lose >= max_lose or search.clock.out:
            return result
        descend(search, best.point)
        best.result = visit(search, max_lose - result.lose + best.result.win,
                            min(max_win, second * PERSISTENCE))
        ascend(search)


cdef Result visit(Search* search, float max_win, float max_lose) noexcept nogil:
    """Reads until the position is solved or one of its numbers reaches its limit."""
    cdef const Fight* fight = &search.fight
    cdef long long start = search.clock.nodes
    cdef const Result* known
    cdef Result result
    cdef int i
    count_node(&search.clock)
    cdef Node* node = judge(search)
    known = recall(search, node.key, node.threats, 0)
    cdef long long work = 0 if known == NULL else known.work
    if node.winner != EMPTY:
        result = solved(node.winner == fight.to_play, node.sure)
        if node.reason == TOO_LONG and fight.ply:
            result.oldest, result.newest = 0, fight.ply - 1
            result.line = search.nodes[fight.ply - 1].line
    else:
        list_moves(search, node)
        for i in range(node.move_count):
            locate(search, &node.moves[i])
        for i in range(node.move_count):
            look_ahead(search, node, &node.moves[i])
        result = read_moves(search, node, max_win, max_lose)
    result.work = min(work + search.clock.nodes - start, 0xFFFFFFFFLL)
    result.threats = node.threats
    if fight.ply > search.root or search.first_moves[NOWHERE]:
        store(&search.table, node.key, &result)
    for i in range(node.move_count if result.win == 0 else 0):
        if node.moves[i].point == result.move:
            learn(search, node, &node.moves[i], result.work)
    return result


cdef Result prove(Search* search) noexcept nogil:
    """Reads the fight from where it stands until it is solved or the clock is out."""
    return visit(search, NEVER, NEVER)
