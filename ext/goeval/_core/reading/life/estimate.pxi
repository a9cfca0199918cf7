# A fight as a game for alpha-beta, with entropy or a plugin at the leaves.
#
# Depth is spent faster on unlikely moves, so the natural lines are read furthest.

AlphaBetaResult = namedtuple("AlphaBetaResult", "score move decided")

cdef enum:
    WON = 1000       # the score of a fight read to its end
    REPEATED = 60    # of a draw; short of WON because it holds only on this line
    AMPLE = 40       # the entropy of a string that needs no more
    PLY = 16         # the depth that the likeliest move costs


cdef inline Move* take_next(Node* node, int done, Point first) noexcept nogil:
    """Selection sort, a move at a time."""
    cdef Move* moves = node.moves
    cdef int i, best = done
    for i in range(done + 1, node.move_count):
        if moves[best].point != first and (
                moves[i].point == first or moves[i].cost < moves[best].cost):
            best = i
    moves[done], moves[best] = moves[best], moves[done]
    return &moves[done]


@cython.final
cdef class Game(AlphaBeta):
    cdef LifeReader reader
    cdef const Leaf* evaluator  # or NULL for entropy and the reader's own value

    cdef void play(self, Point move, int ply) noexcept nogil:
        push(&self.reader.fight, move)

    cdef void undo(self, int ply) noexcept nogil:
        pop(&self.reader.fight)

    cdef uint64_t key(self) noexcept nogil:
        return with_threats(key_of(&self.reader.fight), self.reader.fight.terms.threats)

    cdef Score leaf(self, int depth, int ply) noexcept nogil:
        """Only what is known without a survey of the position; `try_moves` does the rest."""
        cdef const Fight* fight = &self.reader.fight
        cdef const Result* proved
        if ply and repeats(fight):
            return to_score(REPEATED if fight.to_play == fight.terms.draw_winner else -REPEATED)
        if ply:
            proved = recall(self.reader, key_of(fight), fight.terms.threats, 0)
            if proved != NULL and is_solved(proved):
                return to_score(WON if proved.win == 0 else -WON)
        return NO_SCORE

    cdef void try_moves(self, Frame* frame, Point hint) noexcept nogil:
        cdef const Fight* fight = &self.reader.fight
        cdef int i, sign = 1 if fight.to_play == fight.defender else -1
        cdef Node node
        cdef Move* move
        open_node(self.reader, &node)
        cdef Point target = self.reader.survey.target
        cdef bint in_atari = target != NOWHERE and fight.pos.liberties[target] == 1
        if node.winner != EMPTY:
            frame.best = to_score(WON if node.winner == fight.to_play else -WON)
        elif frame.ply == MAX_DEPTH or frame.depth <= (-4 * PLY if in_atari and frame.ply else 0):
            frame.best = to_score(sign * self.defenders_score(&node))
        else:
            frame.best = to_score(-WON)
            self.reader.generate_moves(&node)
            self.reader.free_moves += node.move_count
            for i in range(node.move_count):
                move = take_next(&node, i, hint)
                if try_move(self, frame, move.point,
                            PLY + (0 if move.point == hint else <int>(move.cost * PLY / 2))):
                    break
            self.reader.free_moves = node.moves

    cdef double defenders_score(self, Node* node) noexcept nogil:
        cdef const Fight* fight = &self.reader.fight
        cdef bint defending = fight.to_play == fight.defender, racing = self.reader.survey.racing
        cdef double lead = self.safety(&fight.targets, fight.defender)
        if racing:
            lead -= self.safety(&fight.rivals, fight.attacker)
        if self.evaluator != NULL:
            return min(max(lead, -WON / 2.0), WON / 2.0)
        self.reader.generate_moves(node)
        # Entropy knows liberties and finished eyes; the value adds the eyes that could be made.
        return ((node.value if defending else -node.value)
                + (0.3 if racing else 0.1) * min(max(lead, -<double>AMPLE), <double>AMPLE))

    cdef double safety(self, const Points* stones, Colour colour) noexcept nogil:
        """The leaf score of the safest string on these points."""
        cdef const Position* pos = &self.reader.fight.pos
        cdef double score, best = -INFINITY
        cdef Point head, last = NOWHERE
        cdef int i
        for i in range(stones.count):
            head = pos.head[stones.at[i]]
            if pos.colour[head] != colour or head == last:
                continue
            last = head
            score = raw_entropy(pos, head) if self.evaluator == NULL else evaluate(
                self.evaluator, pos, head, self.reader.fight.to_play)
            if isnan(score):
                self.failed = self.clock.out = True
                return 0
            best = max(best, score)
        if self.evaluator != NULL and self.evaluator.slow:
            check_limits(self.clock)
        return max(min(best, 10.0 * AMPLE), -10.0 * AMPLE)


def estimate_fight(LifeReader reader not None, seconds, nodes, StopFlag stop, Evaluator evaluator):
    cdef Game game = Game()
    game.reader, game.clock, game.selective = reader, &reader.clock, True
    game.evaluator = NULL if evaluator is None else &evaluator.leaf
    game.table.limit = reader.table.limit // 2
    reader.set_root(None)
    if not allocate_table(&reader.table):
        raise MemoryError
    start_clock(game.clock, seconds, nodes, stop)
    with nogil:
        deepen(game, MAX_DEPTH, PLY, to_score(WON), to_score(WON))
    reader.stop_clock()
    if game.failed:
        evaluator.fail()
    cdef double score = to_value(game.score)
    return AlphaBetaResult(score, game.line.moves[0] if game.line.length else None,
                           fabs(score) >= WON)
