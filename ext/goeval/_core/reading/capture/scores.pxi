# A policy and a value from one table of weights for each side. The weights give each move's own
# odds of working, against no move working.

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


@cython.internal
cdef class PatternReader(Reader):
    """What the goals of capturing and connecting share."""

    cdef CaptureMoves found  # for the position on the board

    cdef void score_moves(self, Node* node) noexcept nogil:
        """Adds those in `found`, and leaves each cost as minus the move's odds."""
        cdef const int8_t* weights = self.weight + CAPTURE_WEIGHTS * (
            self.fight.to_play == self.fight.defender)
        cdef int i, score, none_works = add_up(weights, &self.found.position)
        cdef Move* move
        for i in range(self.found.count):
            move = add_move(self, node, self.found.moves[i])
            if move != NULL:
                score = add_up(weights, &self.found.of[i]) - none_works
                # Weights that add up to a very low score are too sure of themselves.
                score = max(score, (score - 2 * LONG_SHOT) // 3)
                move.cost = -score / <float>STEPS_PER_CAPTURE_BIT

    cdef void weigh_moves(self, Node* node) noexcept nogil:
        """Turns those odds into the policy and the value."""
        cdef int i
        for i in range(node.move_count):
            node.moves[i].cost -= RETAKE_BONUS * (node.moves[i].point == banned_point(&self.fight))
            if node.moves[i].point == node.move:
                node.moves[i].cost = -40
        cdef float maximum = soft_maximum(node)
        node.value = CAPTURE_VALUE_SLOPE * maximum
        normalise_costs(node, maximum)

    cdef list features(self, const Node* node):
        cdef int first = (self.fight.to_play == self.fight.defender) * CAPTURE_WEIGHTS
        cdef int i
        rows = {NOWHERE: self.found.position.features}
        rows |= {self.found.moves[i]: self.found.of[i].features for i in range(self.found.count)}
        wanted = [NOWHERE] + [node.moves[i].point for i in range(node.move_count)]
        return [[first + feature for feature in rows.get(p, ()) if feature] for p in wanted]
