# A fight that Python can walk through and ask about, whatever its goal.

Judgement = namedtuple("Judgement", "wins reason exact")
ProofResult = namedtuple("ProofResult", "wins move exact ko_free odds nodes")
MctsResult = namedtuple("MctsResult", "value move visits ko static_value edges")
Edge = namedtuple("Edge", "move value visits")
Example = namedtuple("Example", "search moves features")

THREATS, ENDLESS = MOST_THREATS, ENDLESS_THREATS


cdef inline object move_or_none(Point p):
    return None if p == NOWHERE else p


cdef class Reader(Search):
    """For one thread at a time. Points are the core's, and results are for the side to move."""

    cdef bytes weights
    cdef const int8_t* weight
    cdef readonly long long nodes  # read so far

    def __cinit__(self):
        if type(self) is Reader:
            raise TypeError("a Reader needs a goal: use one of its subclasses")
        self.pool = self.free_moves = <Move*>malloc(MOVE_POOL * sizeof(Move))
        if self.pool == NULL:
            raise MemoryError
        self.any_first_move = True

    def __dealloc__(self):
        clear_tree(&self.tree)
        clear_table(&self.table)
        free(self.zones.proved)
        free(self.zones.links)
        free(self.pool)

    cdef int set_up(self, CoreBoard board, Point target, bytes weights, int weight_count) except -1:
        """For a goal's constructor."""
        self.fight.pos = board.pos
        self.fight.defender = board.pos.colour[checked_point(&board.pos, target)]
        if self.fight.defender == EMPTY:
            raise GoevalError(f"there is no stone at {vertex_of(board, target)}")
        self.fight.attacker = other(self.fight.defender)
        if len(weights) != weight_count:
            raise GoevalError("the pattern weights do not fit this build")
        self.weights, self.weight = weights, <const int8_t*><const char*>weights
        restart(&self.fight, self.fight.attacker, Terms(0, 0, self.fight.defender))
        return 0

    cdef int keep_to(self, list region) except -1:
        """Starts afresh in a region: pairs of some points and their bits of `flags`."""
        self.begin(True, 0)
        memset(self.fight.flags, 0, POINTS)
        for points, bits in region:
            for p in points:
                self.fight.flags[checked_point(&self.fight.pos, p)] |= <int>bits
        mark_out(&self.fight)
        clear_tree(&self.tree)
        clear_table(&self.table)
        return 0

    cdef bint allows(self, Point p) noexcept:
        """May the side to move be made to play at this empty point?"""
        return True

    cdef list features(self, const Node* node):
        """After `generate_moves`: the weights that the position uses, and then each move."""
        return []

    cdef int set_root(self, first_moves) except -1:
        self.root, self.any_first_move = self.fight.ply, first_moves is None
        clear_set(&self.first_moves)
        for p in first_moves or ():
            put(&self.first_moves, PASS if p == PASS else checked_point(&self.fight.pos, p))
        return 0

    cdef int stop_clock(self) except -1:
        self.nodes += self.clock.nodes
        return raise_if_interrupted(&self.clock)

    def begin(self, bint attacker_first, int threats, int passes=0, bint seki_lives=True):
        """Goes back to the start. `threats` are the attacker's, or minus the defender's."""
        cdef Fight* fight = &self.fight
        restart(fight, fight.attacker if attacker_first else fight.defender,
                Terms(min(max(threats, -ENDLESS_THREATS), ENDLESS_THREATS), max(passes, 0),
                      fight.defender if seki_lives else fight.attacker))

    def push(self, Point p):
        """Plays for the side to move. A ko is retaken with a threat, even one it does not have."""
        cdef Fight* fight = &self.fight
        if fight.ply == MAX_PLY or p != PASS and (
                fight.pos.colour[checked_point(&fight.pos, p)] != EMPTY
                or is_suicide(&fight.pos, fight.to_play, p) or not self.allows(p)):
            raise GoevalError("that move cannot be played in this fight")
        push(fight, p)

    def pop(self):
        if self.fight.ply:
            pop(&self.fight)

    def judge(self):
        """What the end tests say, with no search."""
        cdef Node node
        self.root = -1
        open_node(self, &node)
        if node.winner == EMPTY or node.reason == TOO_LONG:
            return Judgement(UNKNOWN, REASON_NAMES[<int>node.reason], False)
        return Judgement(YES if node.winner == self.fight.to_play else NO,
                         REASON_NAMES[<int>node.reason], node.exact)

    def moves(self):
        """The moves that the searches would try here, likeliest first."""
        cdef Node node
        self.set_root(None)
        open_node(self, &node)
        if node.winner == EMPTY:
            self.generate_moves(&node)
        ranked = sorted([(node.moves[i].cost, node.moves[i].point) for i in range(node.move_count)])
        return [p for _, p in ranked]

    def prove(self, seconds, nodes, StopFlag stop=None, first_moves=None):
        """Proof-number search. `wins` is UNKNOWN if a limit came first."""
        cdef Result result
        self.set_root(first_moves)
        if not allocate_table(&self.table):
            raise MemoryError
        start_clock(&self.clock, seconds, nodes, stop)
        with nogil:
            result = prove_node(self, NEVER, NEVER)
        self.stop_clock()
        return ProofResult(
            YES if result.win == 0 else NO if result.lose == 0 else UNKNOWN,
            move_or_none(result.move), result.exact != 0,
            is_solved(&result) and result.need == ANY_THREATS,
            result.lose / max(result.win, 1e-30), result.nodes)

    def set_walls(self, stones):
        """For `prove_zone`, before any region is set: nothing captures the strings of these."""
        cdef Position* pos = &self.fight.pos
        cdef Point p
        for stone in stones:
            p = checked_point(pos, stone)
            if pos.head[p] != NOWHERE and not is_wall(pos, p):
                pos.liberties[pos.head[p]] += SAFE
                self.zones.walls = either(self.zones.walls, string_of(pos, p))

    def prove_zone(self, bint wins, seconds, nodes, StopFlag stop=None, first_moves=None):
        """The zone that proves that the side to move `wins`, or that it does not. 0 if none is
        found. A reader that has been asked this is good only for the same question again."""
        cdef Colour winner = self.fight.to_play if wins else other(self.fight.to_play)
        cdef uint32_t zone
        self.set_root(first_moves if wins else None)
        start_clock(&self.clock, seconds, nodes, stop)
        with nogil:
            zone = search_zones(self, winner)
        self.stop_clock()
        return zone

    def zone(self, uint32_t index):
        """Its points, and the moves from it, each with the zone that it leads to."""
        if not 0 < index < self.zones.count:
            raise IndexError(index)
        cdef uint32_t link = self.zones.proved[index].moves
        moves = {}
        while link:
            moves[self.zones.links[link].point] = self.zones.links[link].target
            link = self.zones.links[link].next
        return [p for p in range(POINTS) if has(&self.zones.proved[index].points, p)], moves

    def mcts(self, seconds, nodes, StopFlag stop=None, first_moves=None, int visits=1 << 30):
        """Searches until this position has so many visits, in this call and earlier ones."""
        cdef const TreeNode* root
        if self.fight.ply == MAX_PLY:
            raise GoevalError("the line is too long to read on from")
        self.set_root(first_moves)
        start_clock(&self.clock, seconds, nodes, stop)
        with nogil:
            root = run_mcts(self, visits)
        self.stop_clock()
        if root == NULL:
            raise MemoryError
        return self.describe_node(root)

    def unsolved_moves(self):
        """Those that proof-number search has yet to refute here, the most work first."""
        cdef Node node
        cdef int i
        self.set_root(None)
        open_node(self, &node)
        if node.winner == EMPTY and allocate_table(&self.table):
            self.generate_moves(&node)
        for i in range(node.move_count):
            find_key(self, &node.moves[i])
            look_ahead(self, &node, &node.moves[i])
        ranked = sorted([(-node.moves[i].result.win, node.moves[i].point)
                         for i in range(node.move_count) if node.moves[i].result.win > 0])
        return [p for _, p in ranked]

    def learn_from(self, Reader other not None):
        """Takes the proofs of another reader of the same fight. Neither may be searching."""
        if other is self:
            return
        if not allocate_table(&self.table):
            raise MemoryError
        with nogil:
            merge_table(&self.table, &other.table)

    def example(self):
        """For training: what MCTS has found here below its root, and the features. Or None."""
        cdef Node node
        cdef int index = find_node(
            &self.tree, with_threats(key_of(&self.fight), self.fight.terms.threats))
        self.root, self.any_first_move = -1, True
        open_node(self, &node)
        if node.winner != EMPTY or index == NO_NODE:
            return None
        self.generate_moves(&node)
        moves = [node.moves[i].point for i in range(node.move_count)]
        return Example(self.describe_node(&self.tree.nodes[index]), moves, self.features(&node))

    cdef object describe_node(self, const TreeNode* node):
        cdef const TreeEdge* edges = &self.tree.edges[node.first]
        return MctsResult(
            node.value, move_or_none(best_move(&self.tree, node)), node.visits, node.ko != 0,
            node.static_value,
            [Edge(edges[i].point, edges[i].value, edges[i].visits) for i in range(node.tried)])
