# Asks whether a capture or a cut works, with each side in turn winning the kos.

CaptureResult = namedtuple("CaptureResult", "wins code move proved line nodes")

cdef enum:
    FIRST_VISITS = 12
    SHALLOW_VISITS = 41    # the most for an easy question
    PLAIN_VISITS = 400     # the same, when there is to be a line to show
    PATIENT_VISITS = 3000  # the fewest for any other, within a tenth of the limit
    PROOF_NODES = 20000

# Doubt is the win probability of the side that seems to lose. MCTS overstates it several times.
cdef float SHALLOW_DOUBT = 0.08        # little enough at the end of the shallow search
cdef float CLEAR_DOUBT = 0.04          # and after the patient one
cdef float DOUBT_PER_DOUBLING = 0.005  # more is allowed as the visits grow
cdef float MOST_DOUBT = 0.25           # with more at the limit, the answer is unknown

# A few dozen visits go further when they keep to the likeliest lines.
cdef MctsSettings SHALLOW_SEARCH = MctsSettings(
    exploration=0.5, least_exploration=0.02, first_play_loss=0.06, tolerance=0.14,
    static_visits=0.2, policy_power=0.8, least_prior=0.0006)

cdef TreeNode UNREAD  # stands in for a root that there is no memory for
UNREAD.value = 0.5


cdef inline void set_threats(Fight* fight, int movers) noexcept nogil:
    """Goes back to the start."""
    cdef Colour mover = other(fight.to_play) if fight.ply & 1 else fight.to_play
    restart(fight, mover,
            Terms(movers if mover == fight.attacker else -movers, 0, fight.terms.draw_winner))


cdef inline float doubt_of(const TreeNode* root) noexcept nogil:
    if root.visits < FIRST_VISITS and not is_certain(root.value):
        return 0.5
    return min(root.value, 1 - root.value)


cdef Point likeliest_move(const Tree* tree, const TreeNode* node) noexcept nogil:
    """By the policy, if no move has been tried."""
    return tree.edges[node.first].point if node.count and not node.tried else best_move(tree, node)


cdef inline bint is_clear(PatternReader reader, const TreeNode* root) noexcept nogil:
    """A shallow search settles most questions. The rest may hide a tesuji, and get a long one."""
    cdef float share = root.visits / <float>reader.shallow_visits
    if is_certain(root.value) or 0.25 <= share <= 1:
        return doubt_of(root) <= SHALLOW_DOUBT * share * share
    share = root.visits / <float>reader.patient_visits
    return share >= 1 and doubt_of(root) <= CLEAR_DOUBT + DOUBT_PER_DOUBLING * log2(share)


cdef const TreeNode* read_with(PatternReader reader, int threats, int visits,
                               Verdict* verdict) noexcept nogil:
    """Searches with so many threats for the mover, and notes the move and the doubt."""
    set_threats(&reader.fight, threats)
    cdef const TreeNode* root = run_mcts(reader, 0)
    if root != NULL and not is_clear(reader, root):
        root = run_mcts(reader, visits)
    if root == NULL:
        reader.clock.out = True
        root = &UNREAD
    verdict.doubt = max(verdict.doubt, doubt_of(root))
    verdict.is_clear &= is_clear(reader, root)
    verdict.move, verdict.threats = likeliest_move(&reader.tree, root), threats
    return root


cdef Verdict grade(PatternReader reader, bint hopeful, int visits) noexcept nogil:
    """One reading is enough if a side wins with every ko against it, or no ko comes up."""
    cdef Verdict ko, verdict = Verdict(FAILS, NOWHERE, 0, 0, True)
    cdef Point ko_move = NOWHERE
    cdef const TreeNode* root
    cdef int i, threats
    for i in range(2):
        threats = -MOST_THREATS if hopeful != i else MOST_THREATS
        root = read_with(reader, threats, visits, &verdict)
        if (root.value > 0.5) == (threats < 0) or not root.ko:
            verdict.code = WORKS if root.value > 0.5 else FAILS
            # A win in doubt with every ko lost, but clear without threats, owes much to ko.
            if root.ko and 0.5 < root.value < 1 - MOST_DOUBT and visits > PLAIN_VISITS:
                ko = Verdict(GOOD_KO, NOWHERE, 0, verdict.doubt, verdict.is_clear)
                if read_with(reader, 0, visits, &ko).value > 1 - CLEAR_DOUBT:
                    return ko
            return verdict
        if threats > 0:
            ko_move = verdict.move
    verdict.code = GOOD_KO
    if read_with(reader, 0, visits, &verdict).value <= 0.5:
        verdict.code, verdict.move, verdict.threats = BAD_KO, ko_move, MOST_THREATS
    return verdict


cdef int start_reading(PatternReader reader, bint attacking, int shallow_visits, seconds, nodes,
                       StopFlag stop) except -1:
    cdef Fight* fight = &reader.fight
    restart(fight, fight.attacker if attacking else fight.defender, fight.terms)
    start_clock(&reader.clock, seconds, nodes, stop)
    reader.shallow_visits = shallow_visits
    reader.patient_visits = min(reader.clock.max_nodes // 10 + 1, <int>PATIENT_VISITS)
    return 0


cdef Verdict read_verdict(PatternReader reader) noexcept nogil:
    cdef Node node
    set_threats(&reader.fight, 0)
    open_node(reader, &node)
    if node.winner != EMPTY:
        count_node(&reader.clock)
        return Verdict(WORKS if node.winner == reader.fight.to_play else FAILS, node.move, 0, 0,
                       True)
    reader.generate_moves(&node)
    cdef int visits = FIRST_VISITS
    cdef MctsSettings patient = reader.settings
    reader.settings = SHALLOW_SEARCH
    cdef Verdict later, verdict = grade(reader, node.value > 0, visits)
    while not verdict.is_clear and not reader.clock.out and visits < 1 << 29:
        visits += visits // 2
        if visits > SHALLOW_VISITS:
            reader.settings = patient
        later = grade(reader, verdict.code == WORKS or verdict.code == GOOD_KO, visits)
        # A round that the limit cut short may have had no time for its second reading.
        if not reader.clock.out or later.code == verdict.code or later.doubt < 0.5:
            verdict = later
    reader.settings = patient
    return verdict


cdef Verdict prefer_capture(CaptureReader reader, Verdict verdict) noexcept nogil:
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
    cdef Verdict plain = read_verdict(reader)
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
    clock.max_nodes = min(limit, PROOF_NODES + clock.nodes * 3 // 2)
    cdef uint32_t zone = search_zones(reader, reader.fight.attacker)
    if not (zone and attacking):
        return PASS if zone else NOWHERE
    return reader.zones.links[reader.zones.proved[zone].moves].point


def read_capture(CoreBoard board not None, Point stone, bint attacking, seconds, nodes,
                 StopFlag stop=None, bint explain=False, bytes weights=None):
    """Can the string be captured, or saved? With `explain` it reads longer, tries for a
    proof, gives the line, and never guesses at a capture."""
    cdef CaptureReader reader = CaptureReader.__new__(CaptureReader, board, stone, weights)
    cdef Code caught = WORKS if attacking else FAILS
    cdef Verdict verdict
    cdef Point proof = NOWHERE
    start_reading(reader, attacking, PLAIN_VISITS if explain else SHALLOW_VISITS, seconds, nodes,
                  stop)
    with nogil:
        verdict = read_verdict(reader)
        if attacking:
            verdict = prefer_capture(reader, verdict)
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
