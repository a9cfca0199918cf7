# Depth-limited alpha-beta about one string, which returns exactly what plain minimax would.
#
# Nothing is pruned on a guess, and a table entry is trusted only at the depth that made it, unless
# it records a forced win.

cdef enum:
    MAX_DEPTH = 100
    RECENT_LEAVES = 4096

# A score is for the side to play. It is the bits of the leaf's double, which keep its order and
# leave room above every finite number for wins, the quicker the higher.
ctypedef int64_t Score

cdef extern from *:
    """
    #define GOEVAL_WIN (INT64_MAX - 1)
    #define GOEVAL_SLOWEST_WIN (GOEVAL_WIN - 1000)
    """
    const Score WIN "GOEVAL_WIN"
    const Score SLOWEST_WIN "GOEVAL_SLOWEST_WIN"

cdef struct Line:
    int length
    uint16_t moves[MAX_DEPTH]

cdef struct Recent:
    uint64_t key
    double value

cdef struct Search:
    Position pos
    const Scope* scope
    Colour defender
    Leaf leaf
    Clock clock
    Table table
    bint failed      # the evaluator did
    int empty        # points on the board now
    bint confined[3]  # by colour: some empty point was once not among its candidates
    PointList region       # the candidates at the root, and the eye space
    PointSet denied[3]  # by colour: those of the region that were once empty but no candidate
    int64_t stored
    uint16_t killers[MAX_DEPTH]
    int64_t history[3][POINTS]
    Recent recent[RECENT_LEAVES]
    Line lines[MAX_DEPTH + 1]  # by ply: the best play from there

cdef struct Node:
    Colour colour
    int depth, ply
    Score alpha, beta, best
    Point best_move


cdef inline Score to_score(double value) noexcept nogil:
    cdef Score bits
    memcpy(&bits, &value, sizeof(bits))
    return bits if bits >= 0 else -(bits & INT64_MAX)


cdef inline double to_value(Score score) noexcept nogil:
    cdef Score bits = score if score >= 0 else -score
    cdef double value
    memcpy(&value, &bits, sizeof(bits))
    return value if score >= 0 else -value


cdef inline Score shifted(Score score, int plies) noexcept nogil:
    """The table counts a win from its own node, and the search from the root."""
    if score >= SLOWEST_WIN:
        return score + plies
    return score - plies if score <= -SLOWEST_WIN else score


cdef inline uint64_t key_of(const Position* pos, Colour colour) noexcept nogil:
    cdef Point ban = pos.ko if pos.ko_colour == colour else NOWHERE
    return pos.hash ^ ZOBRIST[EDGE][colour] ^ ZOBRIST[EMPTY][ban]


cdef inline uint64_t leaf_key(const Search* search, Colour colour) noexcept nogil:
    """The evaluators that see life are the entropies, which depend on the stones alone."""
    return search.pos.hash if search.leaf.sees_life else key_of(&search.pos, colour)


cdef inline double leaf_value(Search* search, Colour colour) noexcept nogil:
    cdef uint64_t key = leaf_key(search, colour)
    cdef Recent* recent = &search.recent[key % RECENT_LEAVES]
    if recent.key != key:
        recent.key = key
        if not search.leaf.sees_life and is_pass_alive(&search.pos, search.scope.target):
            recent.value = INFINITY
        else:
            recent.value = evaluate(&search.leaf, &search.pos, search.scope.target, colour)
            if isnan(recent.value):
                search.failed = search.clock.out = True
            elif search.leaf.slow or key % 16 == 0:  # in a tangle, any leaf can be slow
                check_limits(&search.clock)
    return recent.value


cdef inline bint is_alive(const Search* search, Colour colour) noexcept nogil:
    """The last iteration has often had this position as a leaf."""
    cdef uint64_t key = leaf_key(search, colour)
    if search.recent[key % RECENT_LEAVES].key == key:
        return search.recent[key % RECENT_LEAVES].value == INFINITY
    return is_pass_alive(&search.pos, search.scope.target)


cdef inline bint settles(const Entry* entry, const Node* node) noexcept nogil:
    cdef Score score = shifted(entry.score, -node.ply)
    if entry.bound & AT_LEAST and score >= node.beta:
        return entry.depth == node.depth or entry.score >= WIN - node.depth
    if entry.bound & AT_MOST and score <= node.alpha:
        return entry.depth == node.depth or entry.score <= node.depth - WIN
    return False


cdef inline void extend_line(Search* search, int ply, Point move) noexcept nogil:
    cdef Line* line = &search.lines[ply]
    line.moves[0] = move
    line.length = search.lines[ply + 1].length + 1
    memcpy(&line.moves[1], search.lines[ply + 1].moves, (line.length - 1) * sizeof(uint16_t))


cdef bint try_move(Search* search, Node* node, Point move) noexcept nogil:
    """Says whether the node is finished."""
    cdef Colour enemy = other(node.colour)
    cdef int depth = node.depth - 1, ply = node.ply + 1
    cdef bint full_window = node.best_move == NOWHERE or depth == 0
    cdef int gained
    cdef Score score = 0
    cdef Undo record
    play(&search.pos, node.colour, move, &record)
    gained = record.prisoners - (move != PASS)
    search.empty += gained
    if not full_window:  # a later move is probably worse, and showing only that is cheaper
        score = -alpha_beta(search, enemy, depth, ply, -node.alpha - 1, -node.alpha)
        full_window = node.alpha < score < node.beta and not search.clock.out
    if full_window:
        score = -alpha_beta(search, enemy, depth, ply, -node.beta, -node.alpha)
    search.empty -= gained
    undo(&search.pos, &record)
    if search.clock.out:
        return True
    if score > node.best:
        node.best, node.best_move = score, move
    if score >= node.beta:
        search.killers[node.ply] = move
        search.history[node.colour][move] += node.depth * node.depth
        return True
    if score > node.alpha:
        node.alpha = score
        extend_line(search, node.ply, move)
    return False


cdef inline void note_confinement(Search* search, Colour colour,
                                  const PointList* moves) noexcept nogil:
    cdef int i
    cdef Point p
    search.confined[colour] |= moves.count < search.empty
    for i in range(search.region.count):
        p = search.region.points[i]
        if (search.pos.colour[p] == EMPTY) & (not has(&moves.members, p)):
            put(&search.denied[colour], p)


cdef void try_candidates(Search* search, Node* node, Point tried) noexcept nogil:
    """The last move to refute a sibling first, then by past success, and a pass last."""
    cdef const int64_t* history = search.history[node.colour]
    cdef int64_t rank[MAX_AREA]
    cdef PointList moves
    cdef int i, best, count = 0
    cdef Point move, killer = search.killers[node.ply]
    if killer != tried and is_plain_candidate(search.scope, &search.pos, killer):
        if legality(&search.pos, node.colour, killer) == LEGAL and try_move(search, node, killer):
            return  # which saves listing the rest
    else:
        killer = NOWHERE
    list_candidates(search.scope, &search.pos, &moves)
    note_confinement(search, node.colour, &moves)
    for i in range(moves.count):
        move = moves.points[count] = moves.points[i]
        rank[count] = (1LL << 62 if move == search.killers[node.ply] else history[move] << 10) - i
        count += (move != tried) & (move != killer)
    while count:
        best = 0
        for i in range(1, count):
            best = i if rank[i] > rank[best] else best
        move = moves.points[best]
        count -= 1
        moves.points[best], rank[best] = moves.points[count], rank[count]
        if legality(&search.pos, node.colour, move) == LEGAL and try_move(search, node, move):
            return
    if tried != PASS:
        try_move(search, node, PASS)


cdef Score alpha_beta(
        Search* search, Colour colour, int depth, int ply, Score alpha, Score beta) noexcept nogil:
    cdef Node node = Node(colour, depth, ply, alpha, beta, -INT64_MAX, NOWHERE)
    cdef int side = 1 if colour == search.defender else -1
    cdef const Entry* entry
    cdef Point hint = NOWHERE
    cdef uint64_t key
    cdef double value

    # The end of a line
    search.lines[ply].length = 0
    if count_node(&search.clock) and ply:
        return 0
    if search.pos.colour[search.scope.target] != search.defender:
        return side * (ply - WIN)
    if depth == 0:
        value = leaf_value(search, colour)
        return side * (WIN - ply if value == INFINITY else to_score(value))

    # What is known already. The principal variation is always searched, to keep its line whole.
    key = key_of(&search.pos, colour)
    entry = probe(&search.table, key)
    if entry != NULL:
        if alpha + 1 == beta and settles(entry, &node):
            return shifted(entry.score, -ply)
        hint = entry.move
    elif is_alive(search, colour):
        return side * (WIN - ply)
    if alpha >= WIN - ply - 1:  # no move can win sooner than at once
        return WIN - ply - 1

    # The moves
    if hint == NOWHERE or not try_move(search, &node, hint):
        try_candidates(search, &node, hint)
    if search.clock.out:
        return 0
    search.stored += 1
    store(&search.table, Entry(key, shifted(node.best, ply), node.best_move, depth,
                               AT_LEAST * (node.best > alpha) | AT_MOST * (node.best < beta)))
    return node.best


@cython.final
cdef class Searcher:
    """Holds one search's memory, which is too large for a thread's stack."""

    cdef Search search

    def __dealloc__(self):
        release(&self.search.table)


def run_search(Candidates candidates not None, Evaluator evaluator not None, depth, to_play,
               seconds, nodes, StopFlag stop=None):
    """(outcome, value, line, nodes, depth reached, the region if a loser was confined to one)."""
    cdef Searcher owner = Searcher()
    cdef Search* search = &owner.search
    cdef Score score = 0, found
    cdef Line line
    cdef int most, plies, reached = 0
    cdef Colour colour, loser
    cdef Point p
    if not isinstance(depth, Integral) or not 0 <= depth <= MAX_DEPTH:
        raise GoevalError(f"the depth must be from 0 to {MAX_DEPTH} plies, not {depth!r:.40}")
    most = depth
    search.pos, search.scope, search.leaf = candidates.board.pos, &candidates.scope, evaluator.leaf
    search.defender = search.pos.colour[search.scope.target]
    colour = other(search.defender) if to_play is None else colour_of(to_play)
    for p in range(first_point(), end_point(&search.pos)):
        search.empty += search.pos.colour[p] == EMPTY
    list_candidates(search.scope, &search.pos, &search.region)
    for p in candidates.scope.points.points[:candidates.scope.points.count]:
        add_point(&search.region, p)
    line.length = 0
    start_clock(&search.clock, seconds, nodes, stop)

    with nogil:
        for plies in range(most + 1):
            if not reserve(&search.table, 4 * search.stored):
                raise MemoryError
            found = alpha_beta(search, colour, plies, 0, -INT64_MAX, INT64_MAX)
            if plies == 0 or not search.clock.out:
                score = found if colour == search.defender else -found
                line, reached = search.lines[0], plies
            if search.clock.out or not -SLOWEST_WIN < score < SLOWEST_WIN:
                break
    raise_if_interrupted(&search.clock)
    if search.failed:
        evaluator.fail()

    moves = tuple([vertex_of(candidates.board, p) for p in line.moves[:line.length]])
    if -SLOWEST_WIN < score < SLOWEST_WIN:
        return "open", to_value(score), moves, search.clock.nodes, reached, None
    outcome = "uncapturable" if score > 0 else "captured"
    loser = other(search.defender) if score > 0 else search.defender
    region = None
    if search.confined[loser]:
        region = tuple([
            vertex_of(candidates.board, p) for p in range(first_point(), end_point(&search.pos))
            if has(&search.region.members, p) and not has(&search.denied[loser], p)])
    return outcome, None, moves, search.clock.nodes, reached, region
