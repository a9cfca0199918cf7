# Asks whether a string can be captured or saved, with each side in turn winning the kos.

CaptureResult = namedtuple("CaptureResult", "wins code move proved line nodes")

cdef enum:
    FIRST_VISITS = 30
    PLAIN_VISITS = 200     # the fewest for an answer, if a glance was enough
    PATIENT_VISITS = 3000  # and if it was not, within a tenth of the limit
    PROOF_NODES = 20000

# Doubt is the win probability of the side that seems to lose. MCTS overstates it several times.
cdef float CLEAR_DOUBT = 0.04          # little enough to stop at once
cdef float DOUBT_PER_DOUBLING = 0.005  # more is allowed as the visits grow
cdef float MOST_DOUBT = 0.25           # with more at the limit, the answer is unknown

cdef TreeNode UNREAD  # stands in for a root that there is no memory for
UNREAD.value = 0.5


cdef inline void set_threats(Fight* fight, int movers) noexcept nogil:
    """Goes back to the start."""
    cdef Colour mover = other(fight.to_play) if fight.ply & 1 else fight.to_play
    restart(fight, mover, Terms(movers if mover == fight.attacker else -movers, 0, fight.defender))


cdef inline float doubt_of(const TreeNode* root) noexcept nogil:
    if root.visits < FIRST_VISITS and not is_certain(root.value):
        return 0.5
    return min(root.value, 1 - root.value)


cdef Point likeliest_move(const Tree* tree, const TreeNode* node) noexcept nogil:
    """By the policy, if no move has been tried."""
    return tree.edges[node.first].point if node.count and not node.tried else best_move(tree, node)


cdef inline bint is_clear(const TreeNode* root, int least_visits) noexcept nogil:
    cdef float share = root.visits / <float>least_visits
    return is_certain(root.value) or (
        share >= 1 and doubt_of(root) <= CLEAR_DOUBT + DOUBT_PER_DOUBLING * log2(share))


cdef const TreeNode* read_with(CaptureReader reader, int threats, int visits,
                               Verdict* verdict) noexcept nogil:
    """Searches with so many threats for the mover, and notes the move and the doubt."""
    set_threats(&reader.fight, threats)
    cdef const TreeNode* root = run_mcts(reader, 0)
    if root != NULL and not is_clear(root, reader.least_visits):
        root = run_mcts(reader, visits)
    if root == NULL:
        reader.clock.out = True
        root = &UNREAD
    verdict.doubt = max(verdict.doubt, doubt_of(root))
    verdict.is_clear &= is_clear(root, reader.least_visits)
    verdict.move, verdict.threats = likeliest_move(&reader.tree, root), threats
    return root


cdef Verdict grade(CaptureReader reader, bint hopeful, int visits) noexcept nogil:
    """One reading is enough if a side wins with every ko against it, or no ko comes up."""
    cdef Verdict verdict = Verdict(FAILS, NOWHERE, 0, 0, True)
    cdef Point ko_move = NOWHERE
    cdef const TreeNode* root
    cdef int i, threats
    for i in range(2):
        threats = -MOST_THREATS if hopeful != i else MOST_THREATS
        root = read_with(reader, threats, visits, &verdict)
        if (root.value > 0.5) == (threats < 0) or not root.ko:
            verdict.code = WORKS if root.value > 0.5 else FAILS
            return verdict
        if threats > 0:
            ko_move = verdict.move
    verdict.code = GOOD_KO
    if read_with(reader, 0, visits, &verdict).value <= 0.5:
        verdict.code, verdict.move, verdict.threats = BAD_KO, ko_move, MOST_THREATS
    return verdict


cdef bint looks_good(CaptureReader reader) noexcept nogil:
    """For the side that starts, before any search."""
    cdef Node node
    set_threats(&reader.fight, 0)
    open_node(reader, &node)
    reader.generate_moves(&node)
    return node.value > 0


cdef Verdict read_verdict(CaptureReader reader, bint checks_glance) noexcept nogil:
    cdef Node node
    reader.careful = checks_glance
    set_threats(&reader.fight, 0)
    open_node(reader, &node)
    if node.winner != EMPTY:
        count_node(&reader.clock)
        return Verdict(WORKS if node.winner == reader.fight.to_play else FAILS, node.move, 0, 0,
                       True)
    reader.careful = False
    cdef Verdict later, verdict = glance_at(reader, &node)
    if verdict.is_clear and not checks_glance:
        return verdict
    reader.careful = True
    reader.least_visits = PLAIN_VISITS if verdict.is_clear else max(
        min(reader.clock.max_nodes // 10, <int>PATIENT_VISITS), <int>FIRST_VISITS)
    cdef int visits = FIRST_VISITS
    verdict = grade(reader, looks_good(reader), visits)
    while not verdict.is_clear and not reader.clock.out and visits < 1 << 29:
        visits += visits // 2
        later = grade(reader, verdict.code == WORKS or verdict.code == GOOD_KO, visits)
        # A round that the limit cut short may have had no time for its second reading.
        if not reader.clock.out or later.code == verdict.code or later.doubt < 0.5:
            verdict = later
    return verdict


cdef Verdict prefer_capture(CaptureReader reader, Verdict verdict,
                            bint checks_glance) noexcept nogil:
    """A string in atari is taken at its liberty, unless a roundabout move gets a better result."""
    cdef Point liberty = NOWHERE
    set_threats(&reader.fight, 0)  # back from the last line read
    if verdict.code == FAILS or liberties_of(&reader.fight.pos, reader.target) > 1:
        return verdict
    list_liberties(&reader.fight.pos, reader.target, &liberty, 1)
    if verdict.move == liberty:
        return verdict
    reader.any_first_move = False
    put(&reader.first_moves, liberty)
    cdef Verdict plain = read_verdict(reader, checks_glance)
    if plain.code == verdict.code and plain.doubt <= max(verdict.doubt, MOST_DOUBT):
        return plain  # and a proof must begin with it too
    reader.any_first_move = True
    return verdict


cdef Point prove_capture(CaptureReader reader) noexcept nogil:
    """The first move of a proof that the string is caught without a ko, or NOWHERE."""
    cdef Clock* clock = &reader.clock
    cdef int64_t limit = clock.max_nodes
    cdef bint attacking = reader.fight.to_play == reader.fight.attacker
    if clock.out:
        return NOWHERE
    set_threats(&reader.fight, -MOST_THREATS if attacking else MOST_THREATS)
    reader.careful = True
    clock.max_nodes = min(limit, PROOF_NODES + clock.nodes * 3 // 2)
    cdef uint32_t zone = search_zones(reader, reader.fight.attacker)
    if not (zone and attacking):
        return PASS if zone else NOWHERE
    return reader.zones.links[reader.zones.proved[zone].moves].point


def read_capture(CoreBoard board not None, Point stone, bint attacking, seconds, nodes,
                 StopFlag stop=None, bint explain=False, bytes weights=None):
    """Can the string be captured, or saved? With `explain` it checks a quick answer, tries for a
    proof, gives the line, and never guesses at a capture."""
    cdef CaptureReader reader = CaptureReader.__new__(CaptureReader, board, stone, weights)
    cdef Code caught = WORKS if attacking else FAILS
    cdef Verdict verdict
    cdef Point proof = NOWHERE
    if not attacking:
        restart(&reader.fight, reader.fight.defender, reader.fight.terms)
    start_clock(&reader.clock, seconds, nodes, stop)
    with nogil:
        verdict = read_verdict(reader, explain)
        if attacking:
            verdict = prefer_capture(reader, verdict, explain)
        if explain and verdict.code == caught:
            proof = prove_capture(reader)
    reader.stop_clock()

    wins = NO if verdict.code == FAILS else YES
    if proof != NOWHERE:
        verdict.move, verdict.threats = proof, -MOST_THREATS if attacking else MOST_THREATS
    elif verdict.doubt > MOST_DOUBT:
        wins = UNKNOWN
        if explain:
            verdict.code = FAILS if attacking else WORKS
    if verdict.code != FAILS and verdict.move == NOWHERE:
        verdict.move = PASS
    line = main_line(reader, &verdict) if explain else []
    return CaptureResult(
        wins, verdict.code, None if verdict.code == FAILS else verdict.move,
        proof != NOWHERE and not (board.allows_suicide or board.forbids_repeats), line,
        reader.nodes)
