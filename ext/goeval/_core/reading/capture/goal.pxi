# The goal of capturing one string. Five liberties are an escape, as in GNU Go.
#
# A lone stone is not yet caught if its owner can take back at once, by ko or snapback. Play is not
# kept to a region: `candidates` walks outwards from the string, and a proof uses relevance zones.

cdef enum:
    STEPS_PER_CAPTURE_BIT = 8  # of the weights
    LONG_SHOT = 72             # scores count for a third once they are this far below 0

cdef float RETAKE_BONUS = 4           # in bits, for a side that has a ko threat
cdef float CAPTURE_VALUE_SLOPE = 0.9  # the share of the summed odds that is believed


cdef inline int add_up(const int8_t* weights, const FeatureRow* row) noexcept nogil:
    cdef int i, score = 0
    for i in range(CAPTURE_FEATURES):
        score += weights[row.features[i]]
    return score


@cython.final
cdef class CaptureReader(Reader):
    """Can the string at `stone` be captured?"""

    cdef Point target
    cdef CaptureMoves found  # by the last end test

    def __cinit__(self, CoreBoard board not None, Point stone, bytes weights=None):
        self.set_up(board, stone, shipped("capture") if weights is None else weights,
                    2 * CAPTURE_WEIGHTS)
        self.target = stone
        self.settings = MctsSettings(
            exploration=1.2, least_exploration=0.02, first_play_loss=0.15, tolerance=0.2,
            static_visits=0.5, policy_power=0.6, least_prior=0.0006)
        open_tree(&self.tree, 128, starts_small=True)
        open_table(&self.table, 32)

    cdef void end_test(self, Node* node) noexcept nogil:
        cdef Fight* fight = &self.fight
        cdef Position* pos = &fight.pos
        cdef bint defending = fight.to_play == fight.defender
        if pos.colour[self.target] != fight.defender:
            # A captured string keeps its ring of stones.
            if not (defending and pos.colour[self.target] == EMPTY
                    and pos.next[self.target] == self.target
                    and would_capture(pos, fight.defender, self.target)):
                decide(node, fight.attacker, CAPTURED, True)
            return
        if liberties_of(pos, self.target) >= ESCAPE_LIBERTIES:
            node.move = PASS if defending else NOWHERE
            decide(node, fight.defender, ESCAPED, False)
            return
        if not defending and liberties_of(pos, self.target) <= 2 and not is_restricted(self):
            node.move = ladder_attack(pos, self.target)
        if node.move != NOWHERE and not self.zones.in_use:
            decide(node, fight.attacker, LADDER, False)
            return
        cdef CaptureState state = CaptureState(pos, self.target, defending, earlier_move(fight, 1),
                                               earlier_move(fight, 2), banned_point(fight),
                                               is_restricted(self))
        describe_moves(&state, &self.found)
        node.exact = False  # only likely moves are listed
        if self.found.escape != NOWHERE:
            node.move = self.found.escape
            decide(node, fight.defender, ESCAPED, False)

    cdef void generate_moves(self, Node* node) noexcept nogil:
        cdef bint defending = self.fight.to_play == self.fight.defender
        if self.fight.pos.colour[self.target] == EMPTY:
            add_move(self, node, self.target)
        elif defending and self.zones.in_use:
            node.any_reply = node.exact = True
            add_move(self, node, PASS)
        else:
            self.score_moves(node, self.weight + defending * CAPTURE_WEIGHTS)

    cdef void score_moves(self, Node* node, const int8_t* weights) noexcept nogil:
        """A score is the odds that this is the move that works, against no move working."""
        cdef int i, score, none_works = add_up(weights, &self.found.position)
        cdef Move* move
        for i in range(self.found.count):
            move = add_move(self, node, self.found.moves[i])
            if move != NULL:
                score = add_up(weights, &self.found.of[i]) - none_works
                # Weights that add up to a very low score are too sure of themselves.
                score = max(score, (score - 2 * LONG_SHOT) // 3)
                move.cost = -score / <float>STEPS_PER_CAPTURE_BIT
                if move.point == banned_point(&self.fight):
                    move.cost -= RETAKE_BONUS
                if move.point == node.move:  # a ladder, which a proof plays out
                    move.cost = -40
        cdef float maximum = soft_maximum(node)
        node.value = CAPTURE_VALUE_SLOPE * maximum
        normalise_costs(node, maximum)

    cdef list features(self, const Node* node):
        cdef int first = (self.fight.to_play == self.fight.defender) * CAPTURE_WEIGHTS
        cdef int i
        if self.fight.pos.colour[self.target] == EMPTY:
            return []
        rows = {self.found.moves[i]: self.found.of[i].features for i in range(self.found.count)}
        rows[NOWHERE] = self.found.position.features
        wanted = [NOWHERE] + [node.moves[i].point for i in range(node.move_count)]
        return [[first + feature for feature in rows[p] if feature] for p in wanted]

    cdef void start_zone(self, PointSet* zone) noexcept nogil:
        put(zone, self.target)
        if self.fight.pos.colour[self.target] == EMPTY and (
                self.fight.pos.next[self.target] == self.target):
            surround(zone, &self.fight.pos, self.target)
