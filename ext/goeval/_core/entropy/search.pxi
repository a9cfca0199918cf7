# The depth-limited search about one string: its owner plays to raise its entropy, and the opponent
# to lower it. Nothing is pruned on a guess.

cdef enum:
    RECENT_LEAVES = 16384
    MOST_ENTRIES = 1 << 21  # 48 MB

cdef struct Recent:
    uint64_t key
    double value


@cython.final
cdef class Game(AlphaBeta):
    cdef Position pos
    cdef const Scope* scope
    cdef Colour defender, to_play
    cdef Leaf evaluator
    cdef Clock own_clock
    cdef int empty           # points on the board now
    cdef bint confined[3]    # by colour: some empty point was once not among its candidates
    cdef PointList region    # the candidates at the root, and the eye space
    cdef PointSet denied[3]  # by colour: those of the region that were once empty but no candidate
    cdef Undo path[MAX_DEPTH]
    cdef uint16_t killers[MAX_DEPTH]
    cdef int64_t history[3][POINTS]
    cdef Recent recent[RECENT_LEAVES]

    cdef inline void play(self, Point move, int ply) noexcept nogil:
        play(&self.pos, self.to_play, move, &self.path[ply])
        self.empty += self.path[ply].prisoners - (move != PASS)
        self.to_play = other(self.to_play)

    cdef inline void undo(self, int ply) noexcept nogil:
        self.to_play = other(self.to_play)
        self.empty -= self.path[ply].prisoners - (self.path[ply].point != PASS)
        undo(&self.pos, &self.path[ply])

    cdef inline uint64_t key(self) noexcept nogil:
        cdef Point ban = self.pos.ko if self.pos.ko_colour == self.to_play else NOWHERE
        return self.pos.hash ^ ZOBRIST[EDGE][self.to_play] ^ ZOBRIST[EMPTY][ban]

    cdef inline Score for_mover(self, Score defenders) noexcept nogil:
        return defenders if self.to_play == self.defender else -defenders

    cdef inline uint64_t leaf_key(self) noexcept nogil:
        """The evaluators that see life are the entropies, which depend on the stones alone."""
        return self.pos.hash if self.evaluator.sees_life else self.key()

    cdef inline Score leaf(self, int depth, int ply) noexcept nogil:
        cdef Point target = self.scope.target
        if self.pos.colour[target] != self.defender:
            return self.for_mover(ply - WIN)
        if depth:
            return NO_SCORE
        cdef uint64_t key = self.leaf_key()
        cdef Recent* recent = &self.recent[key % RECENT_LEAVES]
        if recent.key != key:
            recent.key = key
            if not self.evaluator.sees_life and is_pass_alive(&self.pos, target):
                recent.value = INFINITY
            else:
                recent.value = evaluate(&self.evaluator, &self.pos, target, self.to_play)
                if isnan(recent.value):
                    self.failed = self.clock.out = True
                elif self.evaluator.slow or key % 16 == 0:  # in a tangle, any leaf can be slow
                    check_limits(self.clock)
        return self.for_mover(WIN - ply if recent.value == INFINITY else to_score(recent.value))

    cdef inline bint is_alive(self) noexcept nogil:
        """The last iteration has often had this position as a leaf."""
        cdef uint64_t key = self.leaf_key()
        if self.recent[key % RECENT_LEAVES].key == key:
            return self.recent[key % RECENT_LEAVES].value == INFINITY
        return is_pass_alive(&self.pos, self.scope.target)

    cdef inline void try_moves(self, Frame* frame, Point hint) noexcept nogil:
        if hint == NOWHERE and self.is_alive():
            frame.best = self.for_mover(WIN - frame.ply)
        elif frame.alpha >= WIN - frame.ply - 1:  # no move can win sooner than at once
            frame.best = WIN - frame.ply - 1
        elif hint == NOWHERE or not try_move(self, frame, hint, 1):
            self.try_candidates(frame, hint)
        if frame.best_move != NOWHERE and frame.best >= frame.beta:
            self.killers[frame.ply] = frame.best_move
            self.history[self.to_play][frame.best_move] += frame.depth * frame.depth

    cdef inline bint try_if_legal(self, Frame* frame, Point move) noexcept nogil:
        return legality(&self.pos, self.to_play, move) == LEGAL and try_move(self, frame, move, 1)

    cdef void try_candidates(self, Frame* frame, Point tried) noexcept nogil:
        """The killer move first, then by the history heuristic, and a pass last."""
        cdef const int64_t* history = self.history[self.to_play]
        cdef int64_t rank[MAX_AREA]
        cdef PointList moves
        cdef int i, best, count = 0
        cdef Point move, killer = self.killers[frame.ply]
        if killer == tried or not is_plain_candidate(self.scope, &self.pos, killer):
            killer = NOWHERE
        elif self.try_if_legal(frame, killer):
            return  # which saves listing the rest
        list_candidates(self.scope, &self.pos, &moves)
        self.note_confinement(&moves)
        for i in range(moves.count):
            move = moves.points[count] = moves.points[i]
            rank[count] = (1LL << 62 if move == self.killers[frame.ply]
                           else history[move] << 10) - i
            count += (move != tried) & (move != killer)
        while count:
            best = 0
            for i in range(1, count):
                best = i if rank[i] > rank[best] else best
            move = moves.points[best]
            count -= 1
            moves.points[best], rank[best] = moves.points[count], rank[count]
            if self.try_if_legal(frame, move):
                return
        if tried != PASS:
            try_move(self, frame, PASS, 1)

    cdef inline void note_confinement(self, const PointList* moves) noexcept nogil:
        cdef int i
        cdef Point p
        self.confined[self.to_play] |= moves.count < self.empty
        for i in range(self.region.count):
            p = self.region.points[i]
            if (self.pos.colour[p] == EMPTY) & (not has(&moves.members, p)):
                put(&self.denied[self.to_play], p)


def run_search(Candidates candidates not None, Evaluator evaluator not None, depth, to_play,
               seconds, nodes, StopFlag stop=None):
    """(outcome, value, line, nodes, depth reached, the region if a loser was confined to one)."""
    cdef Game game = Game()
    cdef Point p
    if not isinstance(depth, Integral) or not 0 <= depth <= MAX_DEPTH:
        raise GoevalError(f"the depth must be from 0 to {MAX_DEPTH} plies, not {depth!r:.40}")
    cdef int most_plies = depth
    game.pos, game.scope, game.evaluator = candidates.board.pos, &candidates.scope, evaluator.leaf
    game.defender = game.pos.colour[game.scope.target]
    game.to_play = other(game.defender) if to_play is None else colour_of(to_play)
    game.clock, game.table.limit = &game.own_clock, MOST_ENTRIES
    for p in range(first_point(), end_point(&game.pos)):
        game.empty += game.pos.colour[p] == EMPTY
    list_candidates(game.scope, &game.pos, &game.region)
    for p in candidates.scope.points.points[:candidates.scope.points.count]:
        add_point(&game.region, p)

    start_clock(game.clock, seconds, nodes, stop)
    with nogil:
        deepen(game, most_plies, 1, SLOWEST_WIN, INT64_MAX)
    raise_if_interrupted(game.clock)
    if game.failed:
        evaluator.fail()

    cdef Score score = game.for_mover(game.score)
    moves = tuple([vertex_of(candidates.board, p) for p in game.line.moves[:game.line.length]])
    if -SLOWEST_WIN < score < SLOWEST_WIN:
        return "open", to_value(score), moves, game.clock.nodes, game.plies, None
    cdef Colour loser = other(game.defender) if score > 0 else game.defender
    region = None
    if game.confined[loser]:
        region = tuple([
            vertex_of(candidates.board, p) for p in range(first_point(), end_point(&game.pos))
            if has(&game.region.members, p) and not has(&game.denied[loser], p)])
    outcome = "uncapturable" if score > 0 else "captured"
    return outcome, None, moves, game.clock.nodes, game.plies, region
