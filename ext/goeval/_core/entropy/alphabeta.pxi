# Alpha-beta. Unless the game is selective, it returns exactly what plain minimax would: a table
# entry is trusted only at the depth that made it, or if it records a forced win.


cdef class Game:
    def __dealloc__(self):
        free(self.table.entries)

    cdef Score leaf(self, int depth, int ply) noexcept nogil:
        return 0

    cdef uint64_t key(self) noexcept nogil:
        return 0

    cdef void try_moves(self, Frame* frame, Point hint) noexcept nogil:
        pass

    cdef void play(self, Point move, int ply) noexcept nogil:
        pass

    cdef void undo(self, int ply) noexcept nogil:
        pass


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


cdef bint try_move(Game game, Frame* frame, Point move, int cost) noexcept nogil:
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
        store(&game.table, ScoreEntry(
            key, shifted(frame.best, ply), frame.best_move, depth,
            AT_LEAST * (frame.best > alpha) | AT_MOST * (frame.best < beta)))
    return 0 if frame.best == NO_SCORE else frame.best


cdef int deepen(Game game, int most_plies, int step, Score decisive, Score window) except -1 nogil:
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
