# Iterative-deepening alpha-beta (principal variation search).
#
# Unless the game is selective, it returns exactly what plain minimax would: a table entry is
# trusted only at the depth that made it, or if it records a forced win.
#
# Two modules include this file, so that its calls are inlined: entropy/search.pxi plays for one
# string, and reading/life/estimate.pxi plays a fight. Each defines `Game(AlphaBeta)`, with:
#
#     leaf(depth, ply)         the score if the line ends here, else NO_SCORE
#     key()                    of the position, for the table
#     try_moves(frame, hint)   calls `try_move` until it says to stop, or else sets `frame.best`
#     play(move, ply), undo(ply)

cdef enum:
    MAX_DEPTH = 100  # plies

# A score is for the side to play. It is the bits of the leaf's double, which keep its order and
# leave room above every finite number for wins, the quicker the higher.
ctypedef int64_t Score

cdef extern from *:
    """
    #define GOEVAL_WIN (INT64_MAX - 1)
    #define GOEVAL_SLOWEST_WIN (GOEVAL_WIN - 1000)
    #define GOEVAL_NO_SCORE INT64_MIN
    """
    const Score WIN "GOEVAL_WIN"
    const Score SLOWEST_WIN "GOEVAL_SLOWEST_WIN"
    const Score NO_SCORE "GOEVAL_NO_SCORE"

cdef struct Line:
    int length
    uint16_t moves[MAX_DEPTH]

cdef struct Frame:
    # A node of the line being read.
    int depth, ply
    Score alpha, beta, best
    Point best_move


cdef class AlphaBeta:
    cdef Clock* clock
    cdef ScoreTable table
    cdef bint selective  # moves cost unequal depths, so a deeper result stands for a shallower one
    cdef bint failed     # the evaluator did
    cdef Line lines[MAX_DEPTH + 1]  # by ply: the best play from there
    # The result of the last iteration that was completed.
    cdef Score score
    cdef Line line
    cdef int plies

    def __dealloc__(self):
        free(self.table.entries)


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


cdef inline bint cuts_off(Game game, const ScoreEntry* entry, const Frame* frame) noexcept nogil:
    cdef Score score = shifted(entry.score, -frame.ply)
    cdef bint deep_enough = entry.depth == frame.depth or (
        game.selective and entry.depth > frame.depth)
    if entry.bound & AT_LEAST and score >= frame.beta:
        return deep_enough or entry.score >= WIN - frame.depth
    if entry.bound & AT_MOST and score <= frame.alpha:
        return deep_enough or entry.score <= frame.depth - WIN
    return False


cdef inline void extend_line(Game game, int ply, Point move) noexcept nogil:
    cdef Line* line = &game.lines[ply]
    line.moves[0] = move
    line.length = game.lines[ply + 1].length + 1
    memcpy(&line.moves[1], game.lines[ply + 1].moves, (line.length - 1) * sizeof(uint16_t))


cdef inline bint try_move(Game game, Frame* frame, Point move, int cost) noexcept nogil:
    """Spends `cost` of the depth on a move, and says whether the node is finished."""
    cdef int depth = frame.depth - cost, ply = frame.ply + 1
    cdef bint full_window = frame.best_move == NOWHERE or depth <= 0
    cdef Score score = 0
    game.play(move, frame.ply)
    if not full_window:  # a later move is probably worse, and showing only that is cheaper
        score = -alpha_beta(game, depth, ply, -frame.alpha - 1, -frame.alpha)
        full_window = frame.alpha < score < frame.beta and not game.clock.out
    if full_window:
        score = -alpha_beta(game, depth, ply, -frame.beta, -frame.alpha)
    game.undo(frame.ply)
    if game.clock.out:
        return True
    if score > frame.best or frame.best_move == NOWHERE:
        frame.best, frame.best_move = score, move
        if score > frame.alpha or frame.ply == 0:
            frame.alpha = max(frame.alpha, score)
            extend_line(game, frame.ply, move)
    return score >= frame.beta


cdef Score alpha_beta(Game game, int depth, int ply, Score alpha, Score beta) noexcept nogil:
    game.lines[ply].length = 0
    if count_node(game.clock) and ply:
        return 0
    cdef Frame frame = Frame(depth, ply, alpha, beta, game.leaf(depth, ply), NOWHERE)
    if frame.best != NO_SCORE:
        return frame.best

    # The principal variation is always searched, to keep its line whole.
    cdef uint64_t key = game.key()
    cdef const ScoreEntry* entry = probe(&game.table, key)
    if entry != NULL and alpha + 1 == beta and cuts_off(game, entry, &frame):
        return shifted(entry.score, -ply)

    game.try_moves(&frame, NOWHERE if entry == NULL else entry.move)
    if frame.best_move != NOWHERE and not game.clock.out:
        game.table.stored += 1
        store_score(&game.table, ScoreEntry(
            key, shifted(frame.best, ply), frame.best_move, depth,
            AT_LEAST * (frame.best > alpha) | AT_MOST * (frame.best < beta)))
    return 0 if frame.best == NO_SCORE else frame.best


cdef int deepen(Game game, int most_plies, int step, Score decisive, Score window) except -1 nogil:
    """By `step` at a time, until the score reaches `decisive` either way or the clock is out.
    Scores beyond `window` are all alike."""
    cdef Score score
    cdef int plies
    for plies in range(most_plies + 1):
        if not reserve(&game.table, 4 * game.table.stored):
            raise MemoryError
        score = alpha_beta(game, plies * step, 0, -window, window)
        if plies == 0 or not game.clock.out:
            game.score, game.line, game.plies = score, game.lines[0], plies
        if game.clock.out or not -decisive < score < decisive:
            break
    return 0
