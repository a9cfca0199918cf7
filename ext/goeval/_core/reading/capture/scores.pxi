# A policy and a value from one table of weights for each side. The weights give each move's own
# odds of working, against no move working.

cdef enum:
    STEPS_PER_CAPTURE_BIT = 8  # of the weights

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
    cdef int shallow_visits, patient_visits  # see `is_clear`

    cdef void score_moves(self, Node* node) noexcept nogil:
        """Adds the moves in `found`, each with minus its odds as its cost."""
        cdef const int8_t* weights = self.weight + CAPTURE_WEIGHTS * (
            self.fight.to_play == self.fight.defender)
        cdef int i, none_works = add_up(weights, &self.found.position)
        cdef Move* move
        for i in range(self.found.count):
            move = add_move(self, node, self.found.moves[i])
            if move != NULL:
                move.cost = (none_works - add_up(weights, &self.found.of[i])) / <float>(
                    STEPS_PER_CAPTURE_BIT)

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
