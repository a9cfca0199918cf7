# The goal of capturing one string. Five liberties are an escape, as in GNU Go.
#
# A lone stone is not yet caught if its owner can take back at once, by ko or snapback. Play is not
# kept to a region: `candidates` walks outwards from the string, and a proof uses relevance zones.

cdef float IDLE_LOSS = 0.7  # in bits, for each idle attack after the first

cdef enum Code:
    # For the side to move, numbered as in GNU Go.
    FAILS = 0
    WORKS = 1
    GOOD_KO = 2  # the opponent must find the first ko threat
    BAD_KO = 3

cdef struct Verdict:
    Code code
    Point move     # the one that works, or the best try
    int threats    # the mover's in the reading that shows it; the opponent's if negative
    float doubt    # the most in any reading that it rests on
    bint is_clear  # more visits are unlikely to change it


cdef int idle_attacks(const Fight* fight, Point target) noexcept nogil:
    """Since the last that took a liberty or a stone. To tend a weak string is not idle.

    Such moves never run out, and would put off for ever the finding that the attack fails.
    """
    cdef const Undo* move
    cdef int ply, idle = 0
    for ply in range(fight.ply - 1 - (fight.to_play == fight.attacker), -1, -2):
        move = &fight.path[ply].move
        if move.point != PASS and (
                move.captures or touches(&fight.pos, move.point, fight.pos.head[target])):
            break
        idle += not (move.merges and move.liberties <= 2)
    return idle


cdef bint is_taken(const Zones* zones, const Fight* fight, Point stone,
                   PointSet* zone) noexcept nogil:
    """Is it captured, and not alone with its owner to move, who might take back?"""
    cdef PointSet near = both(dilate(just(stone)), zones.now[EMPTY])
    zone[0] = just(stone)
    if fight.to_play == fight.attacker or fight.pos.colour[stone] != EMPTY:
        return fight.pos.colour[stone] != fight.defender
    near = minus(near, zone[0])
    put(zone, first_of(near))
    return first_of(near) != NOWHERE


@cython.final
cdef class CaptureReader(PatternReader):
    """Can the string at `stone` be captured?"""

    cdef Point target

    def __cinit__(self, CoreBoard board not None, Point stone, bytes weights=None):
        self.set_up(board, stone, shipped("capture") if weights is None else weights,
                    2 * CAPTURE_WEIGHTS)
        self.target = stone
        self.settings = MctsSettings(
            exploration=1.2, least_exploration=0.02, first_play_loss=0.15, tolerance=0.2,
            static_visits=0.5, policy_power=0.6, least_prior=0.0006)
        open_tree(&self.tree, 128)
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
        # A lone stone may spoil a ladder by setting up a snapback or a ko, which takes reading.
        if node.move != NOWHERE and (stones_of(pos, self.target) > 1
                                     or liberties_of(pos, self.target) == 1):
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
        if self.fight.pos.colour[self.target] == EMPTY:
            add_move(self, node, self.target)
            return
        self.score_moves(node)
        self.weigh_moves(node)
        node.value += max(idle_attacks(&self.fight, self.target) - 1, 0) * (
            IDLE_LOSS if self.fight.to_play == self.fight.defender else -IDLE_LOSS)

    cdef list features(self, const Node* node):
        if self.fight.pos.colour[self.target] == EMPTY:
            return []
        return PatternReader.features(self, node)

    cdef bint is_won(self, PointSet* zone) noexcept nogil:
        return is_taken(&self.zones, &self.fight, self.target, zone)

    cdef float guess(self, Node* node) noexcept nogil:
        if self.fight.to_play == self.fight.attacker:
            return PatternReader.guess(self, node)
        # The defender has few moves in a zone, and they need no order.
        return HUGE if liberties_of(&self.fight.pos, self.target) >= ESCAPE_LIBERTIES else 1
