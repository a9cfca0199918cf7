# What the searches work on: a fight, their memory, and the goal.
#
# A goal is a subclass of Reader that overrides `end_test` and `generate_moves`. MCTS and
# proof-number search know nothing else about it. For a proof by zones it also overrides
# `is_won`, and may override `guess`. capture/goal.pxi is a short example.

cdef enum:
    MOVE_POOL = 12000 + MAX_AREA  # for all the nodes of a line together
    HISTORY_KEYS = 4

cdef float EASY_ODDS = 8  # in bits, at which a proof by zones is expected to be over at once

cdef enum Reason:
    UNDECIDED
    CAPTURED   # the target, or its rival in a race
    CONNECTED  # to a safe string
    TWO_EYES
    OUTLASTED  # the defender passed as often as it had to
    COUNTED
    NO_EYE_SPACE
    ESCAPED
    LADDER
    CUT
    TOO_LONG

REASON_NAMES = (None, "captured", "connected", "two eyes", "outlasted", "counted", "no eye space",
                "escaped", "ladder", "cut", "too long")

cdef struct Move:
    uint16_t point
    float cost  # the policy: minus the log of the chance that this is the move, in bits
    uint16_t history[HISTORY_KEYS]  # for a goal that uses the history heuristic
    # In proof-number search: where the move leads, and the result there, for the opponent.
    uint64_t key
    Terms terms
    Result result

cdef struct Node:
    # What the goal makes of the position on the board.
    Colour winner   # EMPTY unless an end test has decided it
    Reason reason
    Point move      # the move that wins, if the end test names one
    bint exact      # no heuristic went into the end test, or into the list of moves
    bint ko_barred  # the mover would retake a ko but has no threat
    Move* moves
    int move_count
    float value     # the odds that the mover wins, in bits

cdef struct MctsSettings:
    # A spread is the root of value × (1 − value): how much a value may yet move.
    float exploration        # PUCT's constant, in spreads
    float least_exploration  # added to it, however sure the position looks
    float first_play_loss    # spreads by which an untried move is expected to be worse
    float tolerance          # a move that is worse than the mean by so many spreads counts half
    float static_visits      # what the value before any search counts for
    float policy_power       # below 1, since the tesuji is often an unlikely move
    float least_prior


cdef class Search:
    cdef Fight fight
    cdef Clock clock
    cdef Tree tree
    cdef Table table
    cdef Zones zones
    cdef MctsSettings settings
    cdef int root                      # the ply at which the search started
    cdef bint any_first_move
    cdef PointSet first_moves          # otherwise, those allowed at the root
    cdef Move* pool
    cdef Move* free_moves              # the rest of the pool, past those of the line's nodes

    cdef void end_test(self, Node* node) noexcept nogil:
        """Calls `decide` if the fight is over."""

    cdef void generate_moves(self, Node* node) noexcept nogil:
        """Straight after `end_test`: calls `add_move`, and sets the costs and the node's value."""

    cdef void reward(self, const Node* node, const Move* best, uint32_t nodes) noexcept nogil:
        """Hears that a move was proved to win, after so many nodes."""

    cdef bint is_won(self, PointSet* zone) noexcept nogil:
        """For a proof by zones: has its winner won? If so, sets the points that show it."""

    cdef float guess(self, Node* node) noexcept nogil:
        """For a proof by zones: lists likely moves, and returns the work that seems to be left."""
        cdef bint is_winners = self.fight.to_play == self.zones.winner
        self.end_test(node)
        if node.winner == EMPTY:
            self.generate_moves(node)
            return work_for(node.value if is_winners else -node.value)
        if is_winners and node.move != NOWHERE:
            add_move(self, node, node.move)
        return 1 if node.winner == self.zones.winner else HUGE


cdef inline void decide(Node* node, Colour winner, Reason reason, bint exact) noexcept nogil:
    node.winner, node.reason, node.exact = winner, reason, exact


cdef inline float work_for(float odds) noexcept nogil:
    """A guess at the size of a proof, from the winner's odds."""
    return 1 + exp2((EASY_ODDS - odds) / 2)


cdef inline void clear_node(Search search, Node* node) noexcept nogil:
    node[0] = Node(winner=EMPTY, reason=UNDECIDED, move=NOWHERE, exact=True, ko_barred=False,
                   moves=search.free_moves, move_count=0, value=0)


cdef inline bint is_too_long(Search search) noexcept nogil:
    return (search.fight.ply == MAX_PLY
            or search.free_moves + MAX_AREA >= search.pool + MOVE_POOL - 1)


cdef inline void open_node(Search search, Node* node) noexcept nogil:
    """Runs the end tests on the position on the board."""
    clear_node(search, node)
    search.end_test(node)
    if node.winner == EMPTY and is_too_long(search):
        decide(node, search.fight.terms.draw_winner, TOO_LONG, False)


cdef inline bint is_restricted(Search search) noexcept nogil:
    return search.fight.ply == search.root and not search.any_first_move


cdef inline bint is_ko_barred(const Fight* fight, Node* node, Point p) noexcept nogil:
    if p == banned_point(fight) and not has_threats(fight, fight.to_play):
        node.ko_barred = True
        return True
    return False


cdef inline Move* add_move(Search search, Node* node, Point p) noexcept nogil:
    """NULL if the ko rule or the caller of the search forbids it."""
    if is_ko_barred(&search.fight, node, p) or (
            is_restricted(search) and not has(&search.first_moves, p)):
        return NULL
    cdef Move* move = &node.moves[node.move_count]
    node.move_count += 1
    move.point, move.cost = p, 0
    return move


cdef inline float soft_maximum(const Node* node) noexcept nogil:
    """Of the moves' scores, while their costs are still minus those."""
    cdef float least = 1e9, total = 0
    cdef int i
    for i in range(node.move_count):
        least = min(least, node.moves[i].cost)
    for i in range(node.move_count):
        total += exp2(least - node.moves[i].cost)
    return log2(total) - least if node.move_count else -60


cdef inline void normalise_costs(Node* node, float maximum) noexcept nogil:
    cdef int i
    for i in range(node.move_count):
        node.moves[i].cost += maximum
