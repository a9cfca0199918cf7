# The goal of connecting two stones. Their owner defends, and the attacker cuts.
#
# They are connected once they are one string with five liberties, and cut if either is captured and
# cannot be retaken as a ko. While shared liberties link them it is for the attacker to show a cut,
# and it may not pass; at other times the defender may not. Either may wait out a ko ban.
# Repetition is a cut.

cdef enum:
    LEAST_REACH = 22  # in the open, a longer path is a cut...
    SPARE_REACH = 8   # ... unless it is within so much of the length at the start

cdef struct Contact:
    # The liberties that the two strings share.
    Point joining  # one that would make five liberties, or NOWHERE
    int ample      # how many would make more; two of them are miai


cdef Contact contact_between(const Position* pos, Point first, Point second) noexcept nogil:
    cdef Contact contact = Contact(NOWHERE, 0)
    cdef PointList liberties
    cdef Point p
    cdef int i, joined
    if stones_of(pos, first) > stones_of(pos, second):
        first, second = second, first
    start_with_liberties(&liberties, pos, first)
    for i in range(liberties.count):
        p = liberties.points[i]
        if touches(pos, p, pos.head[second]):
            joined = liberties_after(pos, pos.colour[first], p, ESCAPE_LIBERTIES + 1)
            contact.ample += joined > ESCAPE_LIBERTIES
            if joined >= ESCAPE_LIBERTIES and p != pos.ko:
                contact.joining = p
    return contact


cdef bint are_linked(const Position* pos, Point first, Point second) noexcept nogil:
    """By a chain of strings, each of which shares a liberty with the next."""
    cdef Colour own = pos.colour[first]
    cdef PointList reached
    cdef Point p, q
    cdef int i, done = 0
    clear_list(&reached)
    add_point(&reached, first)
    while done < reached.count and not has(&reached.members, second):
        p = reached.points[done]
        for i in range(4):
            q = neighbour(p, i)
            add_if(&reached, q, (pos.colour[q] == own)
                   | (pos.colour[q] == EMPTY) & (pos.colour[p] == own))
        done += 1
    return has(&reached.members, second)


cdef void find_anchored(const Fight* fight, PointSet* heads) noexcept nogil:
    cdef Point p
    cdef int i
    clear_set(heads)
    for i in range(fight.anchors.count):
        p = fight.anchors.at[i]
        if fight.pos.head[p] != NOWHERE and fight.flags[p] & (ANCHOR << fight.pos.colour[p]):
            put(heads, fight.pos.head[p])


cdef bint is_walled_off(const Fight* fight, const PointSet* anchored, Point first,
                        Point second) noexcept nogil:
    """Is there no way between them, however much of the region the defender fills and captures?"""
    cdef const Position* pos = &fight.pos
    cdef PointList reached
    cdef Point q
    cdef int i, done = 0
    clear_list(&reached)
    add_point(&reached, first)
    while done < reached.count and not has(&reached.members, second):
        for i in range(4):
            q = neighbour(reached.points[done], i)
            add_if(&reached, q, pos.colour[q] == fight.defender or (
                may_play(fight, fight.defender, q) and not has(anchored, pos.head[q])))
        done += 1
    return not has(&reached.members, second)


@cython.final
cdef class ConnectionReader(PatternReader):
    """Can `first` be cut from `second`?"""

    cdef Point first, second
    cdef int reach       # the longest path that is no cut
    cdef bint in_region  # every move of the region is tried, and nothing is guessed
    cdef const int8_t* capture_weights  # `shipped` keeps them
    cdef Paths paths
    cdef PathCandidates around

    def __cinit__(self, CoreBoard board not None, Point first, Point second, double megabytes,
                  bytes weights=None):
        self.set_up(board, first, shipped("connection") if weights is None else weights,
                    2 * CAPTURE_WEIGHTS)
        if self.fight.pos.colour[checked_point(&board.pos, second)] != self.fight.defender:
            raise GoevalError("only stones of one colour can be connected")
        cdef bytes capture_weights = shipped("capture")
        self.capture_weights = <const int8_t*><const char*>capture_weights
        self.first, self.second = first, second
        self.fight.terms.draw_winner = self.fight.attacker
        find_paths(&self.paths, &self.fight.pos, first, second, LONGEST_PATH - SPARE_REACH)
        cdef int length = 0 if self.paths.length == UNREACHED else self.paths.length
        self.reach = max(length + SPARE_REACH, LEAST_REACH)
        self.settings = MctsSettings(
            exploration=1.0, least_exploration=0.1, first_play_loss=0.15, tolerance=0.2,
            static_visits=0.5, policy_power=0.7, least_prior=0.0006)
        open_tree(&self.tree, megabytes * TREE_SHARE)
        open_table(&self.table, megabytes * (1 - TREE_SHARE))

    def begin(self, bint attacker_first, int threats, int passes=0, bint seki_lives=True):
        Reader.begin(self, attacker_first, threats, 0, False)

    def set_region(self, points):
        """Play is kept to these points from now on, and results are exact."""
        self.keep_to([(points, EITHER_PLAYS)])
        self.in_region = True

    cdef bint allows(self, Point p) noexcept:
        return not self.in_region or self.fight.flags[p] & EITHER_PLAYS

    cdef inline Point lost_stone(self) noexcept nogil:
        cdef const Fight* fight = &self.fight
        return (self.first if fight.pos.colour[self.first] != fight.defender
                else self.second if fight.pos.colour[self.second] != fight.defender else NOWHERE)

    cdef void end_test(self, Node* node) noexcept nogil:
        cdef Fight* fight = &self.fight
        cdef Position* pos = &fight.pos
        cdef bint is_joined = pos.head[self.first] == pos.head[self.second]
        if self.lost_stone() != NOWHERE:
            if self.lost_stone() != banned_point(fight) or fight.to_play != fight.defender:
                decide(node, fight.attacker, CAPTURED, True)
            return
        if is_joined and liberties_of(pos, self.first) >= ESCAPE_LIBERTIES:
            decide(node, fight.defender, CONNECTED, True)
        elif self.in_region:
            self.test_region(node, is_joined)
        elif fight.ply > self.root:  # the root must find a move
            self.guess_end(node, is_joined)
        if node.winner == EMPTY:
            find_paths(&self.paths, pos, self.first, self.second, self.reach)
            node.exact = self.in_region
            if self.paths.length == UNREACHED and not self.in_region:
                decide(node, fight.attacker, CUT, False)

    cdef void test_region(self, Node* node, bint is_joined) noexcept nogil:
        cdef Fight* fight = &self.fight
        cdef PointSet anchored
        find_anchored(fight, &anchored)
        if is_joined and has(&anchored, fight.pos.head[self.first]):
            decide(node, fight.defender, CONNECTED, True)
        elif is_walled_off(fight, &anchored, self.first, self.second) and not are_linked(
                &fight.pos, self.first, self.second):
            decide(node, fight.attacker, CUT, True)

    cdef void guess_end(self, Node* node, bint is_joined) noexcept nogil:
        cdef Fight* fight = &self.fight
        cdef Contact contact = (Contact(NOWHERE, 0) if is_joined
                                else contact_between(&fight.pos, self.first, self.second))
        cdef bint defending = fight.to_play == fight.defender
        node.move = contact.joining if defending else (
            ladder_attack(&fight.pos, self.first) or ladder_attack(&fight.pos, self.second))
        if node.move != NOWHERE:
            decide(node, fight.to_play, CONNECTED if defending else LADDER, False)
        elif not defending and contact.ample > 1:
            decide(node, fight.defender, CONNECTED, False)

    cdef void generate_moves(self, Node* node) noexcept nogil:
        cdef const Fight* fight = &self.fight
        cdef Point p
        cdef int i
        if self.lost_stone() != NOWHERE:
            add_move(self, node, self.lost_stone())
            return
        look_around(&self.around, &self.paths, fight, self.capture_weights)
        describe_connection(fight, &self.paths, &self.around, self.in_region, &self.found)
        if banned_point(fight) == NOWHERE and (fight.to_play == fight.defender) != are_linked(
                &fight.pos, self.first, self.second):
            self.found.count -= 1  # the pass
        self.score_moves(node)
        for i in range(fight.points.count if self.in_region else 0):
            p = fight.points.at[i]
            if (fight.pos.colour[p] == EMPTY and not self.around.found.place[p]
                    and not is_suicide(&fight.pos, fight.to_play, p)
                    and add_move(self, node, p) != NULL):
                node.moves[node.move_count - 1].cost = UNLISTED_COST
        self.weigh_moves(node)

    cdef bint is_won(self, PointSet* zone) noexcept nogil:
        cdef const Position* pos = &self.fight.pos
        cdef const Zones* zones = &self.zones
        cdef PointSet string, liberties, safe, room
        cdef int _i
        if zones.winner == self.fight.attacker:
            if (is_taken(zones, &self.fight, self.first, zone)
                    or is_taken(zones, &self.fight, self.second, zone)):
                return True
            safe = flood(zones.walls, zones.now[zones.winner])
            room = flood(just(self.first), minus(board_of(zones), safe))
            if has(&room, self.second):
                return False
            zone[0] = both(safe, dilate(room))
            zone[0] = both(zone[0], dilate(flood(just(self.second),
                                                 minus(board_of(zones), zone[0]))))
            tie(zone, safe, zones.walls)
            return True
        if self.lost_stone() or pos.head[self.first] != pos.head[self.second] or (
                liberties_of(pos, self.first) < ESCAPE_LIBERTIES):
            return False
        string, zone[0] = string_of(pos, self.first), either(just(self.first), just(self.second))
        liberties = both(dilate(string), zones.now[EMPTY])
        for _i in range(ESCAPE_LIBERTIES):
            put(zone, take(&liberties))
        zone[0] = either(zone[0], both(dilate(minus(zone[0], string)), string))
        tie(zone, string, NO_POINTS)
        return True

    cdef list features(self, const Node* node):
        return PatternReader.features(self, node) if self.lost_stone() == NOWHERE else []


def read_connection(ConnectionReader reader not None, bint cutting, seconds, nodes):
    """GNU Go's code, and the move."""
    cdef Verdict verdict
    start_reading(reader, cutting, SHALLOW_VISITS, seconds, nodes, None)
    with nogil:
        verdict = read_verdict(reader)
    reader.stop_clock()
    return verdict.code, verdict.move or PASS
