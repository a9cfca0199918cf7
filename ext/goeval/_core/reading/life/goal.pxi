# The goal of life and death, and of races: can the attacker capture all of the targets?
#
# The defender wins by two eyes, by joining a target to a safe string, by capturing the attacker's
# side of a race, or by a draw. The side that a draw suits may always pass; the other only to wait
# out a ko ban, or while it can make bent four in the corner.
#
# `survey` looks at a position, `endings`, `race` and `eyes` decide it where they can, and `shapes`
# and `features` give the policy and the value. `finishing` has what a proof by zones needs besides.

EyeCount = namedtuple("EyeCount", "inside eye_size eye exact")

cdef enum:
    HISTORY_SIZE = 8192
    EYE_NODES_PER_NODE = 16  # about as costly, so that a node limit bounds the time

cdef float HISTORY_RATE = 0.08
cdef float HISTORY_SMOOTHING = 0.1  # the move that won is seldom the only one that would have
cdef double TREE_SHARE = 0.25       # of the memory; the table has the rest


cdef int list_side(Points* points, const Fight* fight, stones, Colour colour) except -1:
    for p in sorted(set(stones)):
        if fight.pos.colour[checked_point(&fight.pos, p)] != colour:
            raise GoevalError("the stones of one side of a fight must have one colour")
        append(points, p)
    return 0


@cython.final
cdef class LifeReader(Reader):
    """Can the attacker capture `targets` without losing `rivals`?"""

    cdef bint shortcuts   # merge liberties, count races, and know when two eyes cannot be made
    cdef bint heuristics  # also trust miai links and escapes, and merge more liberties
    cdef int reach        # if above 0, read only so far from the stones
    cdef Survey survey
    cdef Liberties liberties
    cdef Shapes shapes
    cdef View view
    cdef EyeCache eyes
    cdef float history[HISTORY_SIZE]  # added to the policy, since a fight repeats its own shapes
    cdef bint has_history

    def __cinit__(self, CoreBoard board not None, targets, rivals, double megabytes,
                  bytes weights=None):
        self.set_up(board, min(targets), shipped("life") if weights is None else weights,
                    LIFE_WEIGHTS)
        list_side(&self.fight.targets, &self.fight, targets, self.fight.defender)
        list_side(&self.fight.rivals, &self.fight, rivals, self.fight.attacker)
        self.fight.bent_four_rule = self.fight.rivals.count == 0  # a race leaves no time to wait
        self.settings = MctsSettings(
            exploration=0.8, least_exploration=0.4, first_play_loss=0.15, tolerance=0.2,
            static_visits=0.5, policy_power=0.7, least_prior=0.0006)
        open_tree(&self.tree, megabytes * TREE_SHARE)
        open_table(&self.table, megabytes * (1 - TREE_SHARE))
        self.eyes.assumption, self.shortcuts = 1, True
        self.eyes.slots = <EyeBounds*>calloc(CACHE_SIZE, sizeof(EyeBounds))
        if self.eyes.slots == NULL:
            raise MemoryError
        self.view = View(&self.fight, &self.survey, &self.liberties, &self.shapes)
        self.set_region((), (), ())

    def __dealloc__(self):
        free(self.eyes.slots)

    def set_region(self, attacker_points, defender_points, exits):
        """Where each side may play, and the defender's ways into open space."""
        self.keep_to([(attacker_points, MAY_PLAY << self.fight.attacker),
                      (defender_points, MAY_PLAY << self.fight.defender), (exits, EXIT)])
        open_survey(&self.survey, &self.fight)
        open_shapes(&self.shapes, &self.survey)

    def set_pruning(self, bint shortcuts, bint heuristics, int reach=0):
        """What has been read is kept, and each result says whether it was a guess."""
        self.shortcuts, self.heuristics, self.reach = shortcuts, heuristics, reach

    cdef bint allows(self, Point p) noexcept:
        return self.fight.flags[p] & EITHER_PLAYS and not captures_safe_string(&self.fight, p)

    cdef void end_test(self, Node* node) noexcept nogil:
        cdef Fight* fight = &self.fight
        cdef Survey* survey = &self.survey
        cdef bint below_root = fight.ply > self.root  # the root must find a move

        find_roles(survey, fight)
        if survey.target_count == 0:
            decide(node, fight.attacker, CAPTURED, True)
        elif fight.rivals.count and not survey.rivals_left:
            decide(node, fight.defender, CAPTURED, True)
        elif survey.connected:
            decide(node, fight.defender, CONNECTED, True)
        elif fight.terms.passes < 0:
            decide(node, fight.defender, OUTLASTED, True)
        if node.winner != EMPTY:
            return

        find_ways_out(survey, fight)
        if self.reach:
            trim_area(survey, fight, self.reach)
        find_area(survey, fight)
        if has_two_eyes(survey):
            decide(node, fight.defender, TWO_EYES, True)
        elif self.heuristics and below_root and has_escaped(survey, fight):
            decide(node, fight.defender, ESCAPED, False)
        else:
            node.exact = not survey.trimmed
            sort_liberties(&self.liberties, survey, fight)
            find_eye_space(survey, fight, self.heuristics)
            if self.shortcuts and below_root:
                self.count_fight(node)

    cdef void count_fight(self, Node* node) noexcept nogil:
        cdef Fight* fight = &self.fight
        cdef Certainty eyeless = (UNPROVEN if fight.terms.passes
                                  else lacks_eye_space(&self.survey, fight))
        if eyeless == CERTAIN:
            decide(node, fight.attacker, NO_EYE_SPACE, True)
            return
        cdef Colour winner = count_out(&self.eyes, &self.liberties, &self.survey, fight)
        self.clock.nodes += self.eyes.effort // EYE_NODES_PER_NODE
        self.eyes.effort %= EYE_NODES_PER_NODE
        if winner == fight.attacker or winner == fight.terms.draw_winner:
            decide(node, winner, COUNTED, True)
        elif eyeless == LIKELY and self.heuristics:
            decide(node, fight.attacker, NO_EYE_SPACE, False)

    cdef void generate_moves(self, Node* node) noexcept nogil:
        cdef const Fight* fight = &self.fight
        cdef const Survey* survey = &self.survey
        cdef Colour colour = fight.to_play
        cdef Point p
        cdef Alike alike
        cdef unsigned kind, own = OUTSIDE_RIVAL if colour == fight.attacker else OUTSIDE_TARGET
        cdef int i
        cdef bint merging = self.shortcuts and not is_restricted(self)
        cdef bint pruning = (self.shortcuts and self.heuristics and fight.ply > self.root
                             and not fight.terms.passes)
        alike.count = 0
        find_shapes(&self.shapes, survey, fight)
        for i in range(survey.area.count):
            p = survey.area.at[i]
            if (fight.pos.colour[p] != EMPTY or not may_play(fight, colour, p)
                    or colour == fight.defender and survey.label[p] == OUTSIDE
                    or is_suicide(&fight.pos, colour, p)
                    or would_capture(&fight.pos, colour, p) and captures_safe_string(fight, p)
                    or is_ko_barred(fight, node, p)):
                continue
            kind = kind_of(&self.liberties, p) if merging else UNIQUE
            if kind == UNIQUE and pruning:
                kind = likeness(survey, fight, p)
                node.exact &= kind == UNIQUE
            if kind == UNIQUE or kind != own and not set_aside(&alike, kind, p):
                self.score_move(node, p)
        for i in range(alike.count):
            self.score_move(node, alike.chosen[i])
        if colour == fight.terms.draw_winner or banned_point(fight) != NOWHERE or (
                colour == fight.attacker and can_make_bent_four(fight)):
            self.score_move(node, PASS)
        self.score_position(node)

    cdef inline void score_move(self, Node* node, Point p) noexcept nogil:
        cdef Move* move = add_move(self, node, p)
        cdef uint32_t features[MOVE_FEATURES]
        cdef uint32_t where = mix(0x2F0B4C47U * (4 * p + self.fight.to_play))
        if move == NULL:
            return
        move.cost = -weigh(self.weight, features, describe_move(&self.view, p, features))
        move.history[0] = where % HISTORY_SIZE
        move.history[1] = mix(where + earlier_move(&self.fight, 1)) % HISTORY_SIZE
        move.history[2] = (where + self.shapes.around[p][CROSS]) % HISTORY_SIZE
        move.history[3] = (where + self.shapes.around[p][FINE_SQUARE]) % HISTORY_SIZE

    cdef void score_position(self, Node* node) noexcept nogil:
        cdef uint32_t features[POSITION_FEATURES]
        cdef float maximum = soft_maximum(node)
        cdef int i, j
        node.value = MOVE_BONUS * maximum + weigh(
            self.weight, features, describe_position(&self.view, features))
        if self.has_history:
            for i in range(node.move_count):
                for j in range(HISTORY_KEYS):
                    node.moves[i].cost -= self.history[node.moves[i].history[j]]
            maximum = soft_maximum(node)
        normalise_costs(node, maximum)

    cdef bint is_won(self, PointSet* zone) noexcept nogil:
        """Life is proved for the first target alone, which must never be captured on the way."""
        cdef Point target = self.fight.targets.at[0]
        if self.zones.winner == self.fight.attacker:
            return is_dead(&self.zones, zone)
        return self.fight.pos.colour[target] == self.fight.defender and is_alive(
            &self.zones, &self.fight.pos, target, zone)

    cdef float guess(self, Node* node) noexcept nogil:
        cdef Fight* fight = &self.fight
        cdef Survey* survey = &self.survey
        cdef bint kills = self.zones.winner == fight.attacker
        cdef float work
        find_roles(survey, fight)
        if kills and (survey.connected or fight.rivals.count and not survey.rivals_left):
            return HUGE
        if not kills and fight.pos.colour[fight.targets.at[0]] != fight.defender:
            return HUGE
        find_ways_out(survey, fight)
        find_area(survey, fight)
        if kills and has_two_eyes(survey):
            return HUGE
        sort_liberties(&self.liberties, survey, fight)
        find_eye_space(survey, fight, self.heuristics)
        self.generate_moves(node)
        work = work_for(node.value if fight.to_play == self.zones.winner else -node.value)
        return work * exp2(LEAK_SLOPE * add_blocks(self, node)) if kills else work

    cdef void reward(self, const Node* node, const Move* best, uint32_t nodes) noexcept nogil:
        """The history heuristic. What was hard to read teaches most."""
        cdef float importance = log2(1 + nodes) / 4
        cdef float due, step
        cdef int i, j
        self.has_history = True
        for i in range(node.move_count):
            due = ((&node.moves[i] == best) * (1 - HISTORY_SMOOTHING)
                   + HISTORY_SMOOTHING / node.move_count)
            step = HISTORY_RATE * importance * importance * (due - exp2(-node.moves[i].cost))
            for j in range(HISTORY_KEYS):
                self.history[node.moves[i].history[j]] += step

    cdef list features(self, const Node* node):
        cdef uint32_t row[POSITION_FEATURES]
        cdef int i
        rows = [[feature for feature in row[:describe_position(&self.view, row)]]]
        for i in range(node.move_count):
            rows.append([f for f in row[:describe_move(&self.view, node.moves[i].point, row)]])
        return rows

    def count_eye(self):
        """The target's eye, or None if it is not one string or the eye is unclear."""
        cdef Position* pos = &self.fight.pos
        cdef Side side
        find_roles(&self.survey, &self.fight)
        if self.survey.target == NOWHERE or self.survey.connected:
            return None
        sort_liberties(&self.liberties, &self.survey, &self.fight)
        find_side(&side, &self.liberties, &self.survey, OUTSIDE_TARGET)
        cdef int worth = read_eye(&self.eyes, pos, &side.eye, side.rest, self.fight.attacker)
        if worth == UNCLEAR:
            return None
        return EyeCount(pos.liberties[self.survey.target] - side.rest, side.eye.size,
                        INFINITY if worth == ALIVE else <object>(worth - side.rest),
                        side.plain and regular_worth(&self.eyes, pos, &side) != UNCLEAR)
