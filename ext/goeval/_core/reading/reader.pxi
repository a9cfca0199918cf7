# A fight that Python can set up, walk through and ask about.


Judgement = namedtuple("Judgement", "wins reason exact")
ProofResult = namedtuple("ProofResult", "wins move exact ko_free odds nodes")
MctsResult = namedtuple("MctsResult", "value move visits ko static_value edges")
Edge = namedtuple("Edge", "move value visits")
AlphaBetaResult = namedtuple("AlphaBetaResult", "score move decided")
EyeCount = namedtuple("EyeCount", "inside eye_size eye exact")

COUNTING = LONG_WAIT
THREATS = MOST_THREATS
REASON_NAMES = (None, "captured", "connected", "two eyes", "outlasted", "counted", "no eye space",
                "escaped", "ladder", "too long")

cdef double TREE_SHARE = 0.25  # of the memory; the table of proofs has the rest


cdef int fill(Points* points, const Fight* fight, stones, Colour colour) except -1:
    points.count = 0
    for p in sorted(set(stones)):
        if fight.pos.colour[checked_point(&fight.pos, p)] != colour:
            raise GoevalError("the stones of one side of a fight must have one colour")
        append(points, p)
    return 0


cdef class Reader:
    """Can the attacker capture `targets` without losing `rivals`? For one thread at a time.

    Points are the core's. A finding is for the side to move.
    """

    cdef Search* search
    cdef bytes weights
    cdef int sampled_reach
    cdef readonly long long nodes  # read so far

    def __cinit__(self, CoreBoard board not None, targets, rivals, double megabytes,
                  bytes weights=None):
        cdef Search* search = <Search*>malloc(sizeof(Search))
        if search == NULL:
            raise MemoryError
        self.search = search
        search.table.entries = NULL
        open_tree(&search.tree, megabytes * TREE_SHARE)
        search.eyes.assumption = 1
        search.eyes.repetitions = search.eyes.effort = 0
        search.eyes.slots = <EyeBounds*>calloc(CACHE_SIZE, sizeof(EyeBounds))
        if search.eyes.slots == NULL:
            raise MemoryError
        open_table(&search.table, megabytes * (1 - TREE_SHARE))
        weights = shipped("life") if weights is None else weights
        if len(weights) != PATTERN_WEIGHTS:
            raise GoevalError("the pattern weights do not fit this build")
        self.weights = weights
        search.weights = <const signed char*><const char*>weights
        search.scene = Scene(&search.fight, &search.survey, &search.liberties, &search.shapes)
        search.has_habits = False
        memset(search.habits, 0, sizeof(search.habits))
        memset(search.on_line, 0, sizeof(search.on_line))

        cdef Fight* fight = &search.fight
        fight.pos = board.pos
        fight.ply = 0
        fight.defender = fight.pos.colour[checked_point(&fight.pos, min(targets))]
        if fight.defender == EMPTY:
            raise GoevalError("the target of a fight must be a stone")
        fight.attacker = other(fight.defender)
        fill(&fight.targets, fight, targets, fight.defender)
        fill(&fight.stake, fight, rivals, fight.attacker)
        self.set_region((), (), ())

    def __dealloc__(self):
        if self.search != NULL:
            close_table(&self.search.table)
            clear_tree(&self.search.tree)
            free(self.search.eyes.slots)
            free(self.search)

    cdef void next_epoch(self) noexcept:
        if self.search.table.epoch == 255:
            memset(self.search.table.entries, 0,
                   self.search.table.size * sizeof(self.search.table.entries[0]))
            self.search.table.used = self.search.table.epoch = self.search.table.region_epoch = 0
        self.search.table.epoch += 1

    def set_region(self, attacker_points, defender_points, exits):
        """Where each side may play, and the defender's ways into open space."""
        cdef Fight* fight = &self.search.fight
        while fight.ply:
            ascend(self.search)
        memset(fight.zone, 0, POINTS)
        for points, bit in ((attacker_points, MAY_PLAY << fight.attacker),
                            (defender_points, MAY_PLAY << fight.defender),
                            (exits, EXIT << fight.defender)):
            for p in points:
                fight.zone[checked_point(&fight.pos, p)] |= <int>bit
        mark_out(fight)
        open_survey(&self.search.survey, fight)
        open_shapes(&self.search.shapes, &self.search.survey)
        clear_tree(&self.search.tree)
        self.set_pruning(True, False)
        self.search.table.region_epoch = self.search.table.epoch
        self.begin(True, 0)

    def set_pruning(self, bint shortcuts, bint heuristics, int reach=0):
        self.search.style = Style(shortcuts, heuristics, reach)
        self.next_epoch()
        # What was sampled outlasts a spell of proving, which takes hints from it.
        if heuristics and reach != self.sampled_reach:
            self.sampled_reach = reach
            clear_tree(&self.search.tree)

    def begin(self, bint attacker_first, int threats, int passes=0, bint seki_lives=True):
        """Goes back to the start. `threats` are the attacker's, or minus the defender's."""
        cdef Search* search = self.search
        while search.fight.ply:
            ascend(search)
        search.fight.to_play = search.fight.attacker if attacker_first else search.fight.defender
        search.fight.terms = Terms(min(max(threats, -MOST_THREATS), MOST_THREATS),
                                   max(passes, 0),
                                   search.fight.defender if seki_lives else search.fight.attacker)
        search.nodes[0].key = key_of(&search.fight)
        search.nodes[0].threats = search.fight.terms.threats
        search.nodes[0].line = <unsigned>search.nodes[0].key + search.fight.terms.threats

    def push(self, Point p):
        """Plays for the side to move. A ko is retaken with a threat, even one it does not have."""
        cdef Fight* fight = &self.search.fight
        if fight.ply == MAX_PLY or p != PASS and (
                fight.pos.colour[checked_point(&fight.pos, p)] != EMPTY
                or not fight.zone[p] & ((MAY_PLAY << BLACK) | (MAY_PLAY << WHITE))
                or is_suicide(&fight.pos, fight.to_play, p) or captures_safe_string(fight, p)):
            raise GoevalError("that move cannot be played in this fight")
        self.search.nodes[fight.ply].moves = self.search.pool
        self.search.nodes[fight.ply].move_count = 0
        descend(self.search, p)

    def pop(self):
        if self.search.fight.ply:
            ascend(self.search)

    cdef int allow(self, first_moves) except -1:
        self.search.root = self.search.fight.ply
        memset(self.search.first_moves, first_moves is None, POINTS)
        for p in first_moves or ():
            p = p if p == PASS else checked_point(&self.search.fight.pos, p)
            self.search.first_moves[p] = True
        return 0

    def judge(self):
        """What the end tests say, with no search."""
        self.search.root = -1
        cdef Node* node = judge(self.search)
        if node.winner == EMPTY:
            return Judgement(UNKNOWN, None, False)
        if node.reason == TOO_LONG:
            return Judgement(UNKNOWN, "too long", False)
        return Judgement(YES if node.winner == self.search.fight.to_play else NO,
                         REASON_NAMES[<int>node.reason], node.sure)

    def moves(self):
        """The moves that the search would try here, likeliest first."""
        self.allow(None)
        cdef Node* node = judge(self.search)
        if node.winner != EMPTY:
            return []
        list_moves(self.search, node)
        ranked = sorted([(node.moves[i].cost, node.moves[i].point) for i in range(node.move_count)])
        return [p for _, p in ranked]

    def prove(self, seconds, nodes, StopFlag stop=None, first_moves=None):
        """Proof-number search. `wins` is UNKNOWN if a limit came first."""
        cdef Result result
        self.allow(first_moves)
        start_clock(&self.search.clock, seconds, nodes, stop)
        with nogil:
            result = prove(self.search)
        self.nodes += self.search.clock.nodes
        raise_if_interrupted(&self.search.clock)
        return ProofResult(
            YES if result.win == 0 else NO if result.lose == 0 else UNKNOWN,
            None if result.move == NOWHERE else result.move, result.sure != 0,
            result.need == ANY_THREATS, result.lose / max(result.win, 1e-30), result.work)

    def mcts(self, seconds, nodes, StopFlag stop=None, first_moves=None, int visits=1 << 30):
        """Searches until this position has so many visits, in this call and earlier ones."""
        cdef const Fork* root
        cdef int i
        if self.search.fight.ply == MAX_PLY:
            raise GoevalError("the line is too long to read on from")
        self.allow(first_moves)
        start_clock(&self.search.clock, seconds, nodes, stop)
        with nogil:
            root = sample(self.search, visits)
        self.nodes += self.search.clock.nodes
        raise_if_interrupted(&self.search.clock)
        if root == NULL:
            raise MemoryError
        cdef const Branch* tried = &self.search.tree.branches[root.first]
        cdef const Branch* best = best_branch(&self.search.tree, root)
        return MctsResult(
            root.chance, None if best == NULL else best.point, root.visits, root.ko != 0,
            root.hunch,
            [Edge(tried[i].point, tried[i].chance, tried[i].visits) for i in range(root.tried)])

    def alpha_beta(self, seconds, nodes, StopFlag stop=None, Evaluator evaluator=None):
        """If `passes` is COUNTING, the score is the effective liberties."""
        cdef const Leaf* leaf = NULL if evaluator is None else &evaluator.leaf
        cdef Estimate found
        self.allow(None)
        start_clock(&self.search.clock, seconds, nodes, stop)
        with nogil:
            found = estimate(self.search, leaf)
        self.nodes += self.search.clock.nodes
        raise_if_interrupted(&self.search.clock)
        if found.failed:
            evaluator.fail()
        return AlphaBetaResult(found.score, None if found.move == NOWHERE else found.move,
                               fabs(found.score) >= WON)

    def count_eye(self):
        """The target's eye, or None if it is not one string or the eye is unclear."""
        cdef Search* search = self.search
        cdef Position* pos = &search.fight.pos
        cdef Side side
        find_roles(&search.survey, &search.fight)
        if search.survey.target == NOWHERE or search.survey.connected:
            return None
        find_room(&search.survey, &search.fight)
        sort_liberties(&search.liberties, &search.survey, &search.fight)
        find_side(&side, &search.liberties, &search.survey, &search.fight, OUTSIDE_TARGET)
        cdef int worth = read_eye(&search.eyes, pos, &side.eye, side.rest, search.fight.attacker)
        if worth == UNCLEAR:
            return None
        return EyeCount(pos.liberties[search.survey.target] - side.rest, side.eye.size,
                        INFINITY if worth == ALIVE else <object>(worth - side.rest),
                        side.plain and regular_worth(&search.eyes, pos, &side) != UNCLEAR)
