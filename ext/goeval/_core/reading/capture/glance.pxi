# A glance at a capture: a few dozen positions of best-first minimax on the chance that a move
# works.
#
# The weights give each move's own odds of working, so a move needs no visit to be counted, and one
# tree serves whoever has the ko threats. That settles an easy question in a quarter of the
# positions that MCTS takes. The others are left to MCTS, which is right more often.

cdef enum:
    LEAST_GLANCE = 40  # positions, unless it is read out sooner
    LONGEST_GLANCE = 64
    CASES = 4          # of who has ko threats: by colour, or EMPTY for neither; the last is spare

cdef enum:
    # Shares in per cent. Scores are the weights' steps.
    SHRINKAGE = 20         # of a new position's score, which is dropped
    PARENT_SHARE = 20      # of a move's score, which counts against the reply
    PRIOR_SHARE = 30       # of a negative score, which stays with a move once it is tried
    MOST_PRIOR_LOSS = 60   # as a score
    FAVOURITE_SHARE = 90   # of the untried moves' score, which goes when the best one fails
    IDLE_ATTACK_LOSS = 48  # the score that an attack loses if it takes no liberty after a pass
    KO_BONUS = 16          # the score that a retake gains

cdef float GLANCE_DOUBT = 0.01  # allowed at first; it falls fast as the glance goes on

cdef struct Option:
    uint16_t move
    int16_t score

cdef struct GlanceEdge:
    GlanceNode* child
    GlanceEdge* next  # the move tried before it
    float value[CASES]
    Colour needs      # for a ko retake, whose threats allow it; otherwise EMPTY
    float credit      # up to 1; multiplies the odds that the child gives
    int visits
    Option option

cdef struct GlanceNode:
    float value[CASES]          # the chance that the side to move gets its way
    float untried               # that one of the options works
    float best_untried          # that the best of them does
    int shift                   # added to each option's score
    int option_count
    GlanceEdge* edges           # the latest
    Option options[MOST_MOVES]  # the moves not yet tried; the best comes last

cdef struct Glance:
    int node_count, edge_count
    uint64_t keys[LONGEST_GLANCE + 1]
    GlanceNode nodes[LONGEST_GLANCE + 1]
    GlanceEdge edges[2 * LONGEST_GLANCE + 2]
    GlanceEdge* line[LONGEST_GLANCE + 1]  # by ply: the moves on the board


cdef inline float odds_of(int score) noexcept nogil:
    """About 2 ** (score / 8): the score goes into a float's exponent and next three bits."""
    return FloatBits(bits=(127 * 8 + min(max(score, -320), 320)) << 20).value


cdef inline int score_of(float odds) noexcept nogil:
    return (FloatBits(value=odds).bits >> 20) - 127 * 8


cdef inline float summed_odds(const GlanceNode* node) noexcept nogil:
    cdef float total = 0
    cdef int i
    for i in range(node.option_count):
        total += odds_of(node.options[i].score + node.shift)
    return total


cdef inline void rank_options(GlanceNode* node) noexcept nogil:
    cdef int i, best = 0, last = node.option_count - 1
    cdef float odds = summed_odds(node)
    node.untried = node.best_untried = odds / (1 + odds)
    if last > 0:
        for i in range(1, last + 1):
            best = i if node.options[i].score > node.options[best].score else best
        node.options[best], node.options[last] = node.options[last], node.options[best]
        odds = odds_of(node.options[last].score + node.shift)
        node.best_untried = odds / (1 + odds)


cdef inline GlanceEdge* add_glance_edge(Glance* glance, GlanceNode* node,
                                        Option option) noexcept nogil:
    cdef GlanceEdge* edge = &glance.edges[glance.edge_count]
    memset(edge, 0, sizeof(GlanceEdge))
    edge.next, edge.option = node.edges, option
    edge.credit = odds_of(max(min(option.score, 0) * PRIOR_SHARE // 100, -MOST_PRIOR_LOSS))
    glance.edge_count += 1
    node.edges = edge
    return edge


cdef inline void back_up_glance(GlanceNode* node) noexcept nogil:
    """Between the best move's chance and what it would be if the moves were independent."""
    cdef float best[CASES]
    cdef float all_fail[CASES]
    cdef const GlanceEdge* edge = node.edges
    cdef int i
    for i in range(CASES):
        best[i], all_fail[i] = node.untried, 1 - node.untried
    while edge != NULL:
        for i in range(CASES):
            best[i] = max(best[i], edge.value[i])
            all_fail[i] *= 1 - edge.value[i]
        edge = edge.next
    for i in range(CASES):
        node.value[i] = best[i] + (<float>0.15 + <float>0.25 * best[i]) * (
            1 - all_fail[i] - best[i])


cdef void list_options(CaptureReader reader, Glance* glance, GlanceNode* node, Node* seen,
                       const GlanceEdge* arrival) noexcept nogil:
    cdef Fight* fight = &reader.fight
    cdef int i, threats = fight.terms.threats
    cdef GlanceEdge* retake
    cdef float odds
    fight.terms.threats = 1 if fight.to_play == fight.attacker else -1  # so that a retake is listed
    reader.score_moves(seen)
    fight.terms.threats = threats
    node.option_count = seen.move_count
    for i in range(seen.move_count):
        node.options[i] = Option(seen.moves[i].point,
                                 <int>(-seen.moves[i].cost * <int>STEPS_PER_CAPTURE_BIT))
    if arrival != NULL and seen.move_count:  # an unlikely move leaves the other side better off
        node.shift = -(SHRINKAGE * score_of(summed_odds(node))
                       + PARENT_SHARE * min(max(arrival.option.score, -127), 127)) // 100
    for i in range(seen.move_count if banned_point(fight) else 0):
        if node.options[i].move == banned_point(fight):
            odds = odds_of(node.options[i].score + node.shift + KO_BONUS)
            retake = add_glance_edge(glance, node, Option(node.options[i].move, 0))
            retake.needs = fight.to_play
            retake.value[fight.to_play] = min(odds / (1 + odds), <float>0.9)
            node.option_count -= 1
            node.options[i] = node.options[node.option_count]
            break
    rank_options(node)


cdef inline uint64_t glance_key(const Fight* fight) noexcept nogil:
    return key_of(fight) + fight.ply  # so that there are no cycles


cdef GlanceNode* add_glance_node(CaptureReader reader, Glance* glance, Node* seen,
                                 const GlanceEdge* arrival) noexcept nogil:
    cdef GlanceNode* node = &glance.nodes[glance.node_count]
    node.edges, node.option_count, node.shift, node.best_untried = NULL, 0, 0, 0
    glance.keys[glance.node_count] = glance_key(&reader.fight)
    glance.node_count += 1
    if seen.winner == EMPTY:
        list_options(reader, glance, node, seen, arrival)
    else:
        node.untried = seen.winner == reader.fight.to_play
    back_up_glance(node)
    return node


cdef GlanceNode* glance_node(CaptureReader reader, Glance* glance,
                             const GlanceEdge* arrival) noexcept nogil:
    """For the position on the board."""
    cdef Node seen
    cdef int i
    for i in range(glance.node_count):
        if glance.keys[i] == glance_key(&reader.fight):
            return &glance.nodes[i]
    open_node(reader, &seen)
    return add_glance_node(reader, glance, &seen, arrival)


cdef inline GlanceEdge* select_option(Glance* glance, GlanceNode* node, int case) noexcept nogil:
    """The move with the best chance for the visits spent on it; NULL if the node is solved."""
    cdef bint winning = node.value[case] > 0.5
    cdef float patience = 150 if winning else 20  # visits after which a move's claim has halved
    cdef float claim, tried = 0, most = node.best_untried * (<float>0.8 if winning else <float>1.6)
    cdef GlanceEdge* best = NULL
    cdef GlanceEdge* edge = node.edges
    if node.value[case] >= 1:
        return NULL
    while edge != NULL:
        claim = edge.value[case] * patience / (patience + edge.visits)
        if claim > most:
            best, most = edge, claim
        tried, edge = max(tried, edge.value[case]), edge.next
    if best != NULL or node.option_count == 0:
        return best
    if node.edges != NULL and tried < 0.5 < node.untried:
        # The weights that misjudged the favourite have likely misjudged the whole position.
        claim = node.untried / (<float>1.0001 - node.untried)
        node.shift -= FAVOURITE_SHARE * score_of(claim) // 100
    node.option_count -= 1
    node.options[node.option_count].score += node.shift
    rank_options(node)
    return add_glance_edge(glance, node, node.options[node.option_count])


cdef inline bint is_idle_attack(const Fight* fight, Point target) noexcept nogil:
    """Such attacks never run out, and would put off for ever the finding that it is seki."""
    cdef const Undo* move = &fight.path[fight.ply - 1].move
    return (fight.to_play == fight.defender and fight.ply > 1 and earlier_move(fight, 2) == PASS
            and move.point != PASS and not move.captures
            and not touches(&fight.pos, move.point, fight.pos.head[target]))


cdef void glance_deeper(CaptureReader reader, Glance* glance, GlanceNode* node, int ply,
                        int case) noexcept nogil:
    """Reads one more position. The line stays on the board, since the next is likely the same."""
    cdef Fight* fight = &reader.fight
    cdef GlanceEdge* edge = select_option(glance, node, case)
    cdef float works
    cdef int i
    if edge == NULL:
        return
    if fight.ply == ply or glance.line[ply] != edge:
        while fight.ply > ply:
            pop(fight)
        push(fight, edge.option.move)
        glance.line[ply] = edge
    if edge.child == NULL:
        edge.credit *= odds_of(-IDLE_ATTACK_LOSS * is_idle_attack(fight, reader.target))
        edge.child = glance_node(reader, glance, edge)
    else:
        glance_deeper(reader, glance, edge.child, ply + 1, case)
    for i in range(CASES):
        works = (1 - edge.child.value[i]) * edge.credit
        edge.value[i] = works / (works + edge.child.value[i]) * (edge.needs in (EMPTY, i))
    edge.visits += 1
    back_up_glance(node)


cdef inline float glance_doubt(const GlanceNode* root, int case) noexcept nogil:
    return min(root.value[case], 1 - root.value[case])


cdef Verdict glance_at(CaptureReader reader, Node* seen) noexcept nogil:
    """Of the position that `seen` has just been opened for."""
    cdef Colour mover = reader.fight.to_play
    cdef Glance glance
    cdef Code code = FAILS
    cdef int count, doubtful, shown_by = EMPTY  # cases
    cdef bint wins
    cdef float share
    glance.node_count = glance.edge_count = 0
    cdef GlanceNode* root = add_glance_node(reader, &glance, seen, NULL)
    for count in range(1, LONGEST_GLANCE + 1):
        if count_node(&reader.clock) or count == LONGEST_GLANCE:
            return Verdict(FAILS, NOWHERE, 0, 0.5, False)
        # A result that stands when the loser has the threats owes nothing to ko.
        wins = root.value[EMPTY] > 0.5
        code = WORKS if wins else FAILS
        doubtful = shown_by = other(mover) if wins else mover
        if (root.value[doubtful] > 0.5) != wins:
            code = GOOD_KO if wins else BAD_KO
            shown_by = EMPTY if wins else mover
            if glance_doubt(root, EMPTY) > glance_doubt(root, doubtful):
                doubtful = EMPTY
        share = LEAST_GLANCE / <float>count
        if glance_doubt(root, doubtful) <= (share <= 1) * GLANCE_DOUBT * share * share * share:
            break
        glance_deeper(reader, &glance, root, 0, doubtful)
    return Verdict(code, glance_move(root, shown_by), 0, 0, True)


cdef Point glance_move(const GlanceNode* root, int case) noexcept nogil:
    """The likeliest to work, among those tried if any has a chance."""
    cdef const GlanceEdge* edge = root.edges
    cdef Point move = root.options[root.option_count - 1].move if root.option_count else PASS
    cdef float most = root.best_untried / 2
    while edge != NULL:
        if edge.value[case] >= most:
            move, most = edge.option.move, edge.value[case]
        edge = edge.next
    return move
