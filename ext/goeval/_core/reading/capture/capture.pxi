# Can one string be caught? This file and ladder.pxd are what other readers need.
#
# Five liberties are an escape. Each function takes any stone of the string and leaves the
# position as it found it. The answers are estimates: only likely moves are tried.

cdef enum Code:
    # For the side to move, numbered as in GNU Go.
    FAILS = 0
    WORKS = 1
    GOOD_KO = 2  # the opponent must find the first ko threat
    BAD_KO = 3

cdef struct Verdict:
    Code code
    Point move       # NOWHERE if it fails; PASS if a defender needs no move
    Threats threats  # who has ko threats in the reading that shows it
    bint finished    # False if a limit left it in doubt; the string then counts as escaping
    bint proved      # the capture is certain and needs no ko; only from `decide_with_care`

cdef struct Opinion:
    Code code
    Threats shown_by   # the case whose best move gets that code
    Threats doubtful   # the case that is likeliest to change it
    float risk         # of that
    bint caught        # in that case


cdef inline float doubt(const CaptureNode* root, Threats threats) noexcept nogil:
    return min(root.chance[<int>threats], 1 - root.chance[<int>threats])


cdef inline Opinion opinion_of(const CaptureNode* root, Threats mover, float bar) noexcept nogil:
    """The mover wins where its chance is above `bar`. A win against ko threats settles the rest."""
    cdef Threats opponent = ATTACKER if mover == DEFENDER else DEFENDER
    cdef bint wins = root.chance[<int>NEITHER] > bar
    cdef Threats loser = opponent if wins else mover
    cdef Opinion opinion = Opinion(WORKS if wins else FAILS, loser, loser, 0, False)
    if (root.chance[<int>loser] > bar) != wins:
        opinion.code, opinion.shown_by = (GOOD_KO, NEITHER) if wins else (BAD_KO, mover)
        if doubt(root, NEITHER) > doubt(root, loser):
            opinion.doubtful = NEITHER
    opinion.risk = doubt(root, opinion.doubtful)
    opinion.caught = (root.chance[<int>opinion.doubtful] > bar) == (mover == ATTACKER)
    return opinion


cdef inline float bearable_risk(float nodes, float risk, bint quick) noexcept nogil:
    """Reading less than QUICK_NODES would save next to nothing. A question that needs many more is
    a hard one, where the chances are less to be trusted."""
    cdef float share = QUICK_NODES / nodes
    if share > 1:
        return 0
    return max(risk, quick * QUICK_RISK * <float>1e-5 * share * share * share)


cdef Verdict verdict_of(const CaptureSearch* search, const CaptureNode* root) noexcept nogil:
    """Where a limit has left a capture in doubt, the string counts as escaping."""
    cdef Threats mover = side_to_move(search)
    cdef float bearable = 0.5
    if root == NULL:
        return (Verdict(WORKS, PASS, NEITHER, False, False) if mover == DEFENDER
                else Verdict(FAILS, NOWHERE, NEITHER, False, False))
    if stopped(search):
        bearable = min(search.clock.nodes * 1e-3, LAST_RISK * 1e-5)
    cdef Opinion opinion = opinion_of(root, mover, bearable if mover == DEFENDER else 1 - bearable)
    cdef Point move = best_move(&search.graph, root, opinion.shown_by)
    cdef bint finished = opinion.caught or (
        opinion.risk <= bearable / 4 and opinion.code == opinion_of(root, mover, 0.5).code)
    return Verdict(opinion.code, NOWHERE if opinion.code == FAILS else move, opinion.shown_by,
                   finished, False)


cdef Verdict read(CaptureSearch* search, float risk, bint quick) noexcept nogil:
    cdef Threats mover = side_to_move(search)
    cdef const CaptureNode* root = locate_node(search)
    cdef Opinion opinion
    search.clock.nodes = max(search.clock.nodes, 1)
    while root != NULL and not stopped(search):
        opinion = opinion_of(root, mover, 0.5)
        if opinion.risk <= bearable_risk(search.clock.nodes, risk, quick):
            break
        root = deepen(search, 0, opinion.doubtful)
    retreat(search, 0)
    return verdict_of(search, root)


cdef Verdict read_until(CaptureSearch* search, float risk) noexcept nogil:
    """Reads on until the chance that the verdict is wrong is below `risk`."""
    return read(search, risk, False)


cdef Verdict decide_quickly(CaptureSearch* search) noexcept nogil:
    """The same for an open search, under its own clock. An easy question is answered at a small
    risk."""
    return read(search, LEAST_RISK * 1e-5, True)


cdef Verdict decide_with_care(CaptureSearch* search) noexcept nogil:
    """Takes no such risk, and tries to prove a capture against every legal defence."""
    cdef bint attacking = side_to_move(search) == ATTACKER
    cdef Verdict verdict = read_until(search, PROOF_RISK * 1e-5)
    cdef int64_t nodes = search.clock.nodes
    cdef Point move
    if verdict.code == (WORKS if attacking else FAILS) and not stopped(search):
        move = prove_capture(search, nodes + PROOF_NODES + nodes // 2)
        if move != NOWHERE:
            return Verdict(verdict.code, move if attacking else NOWHERE, DEFENDER, True, True)
    return read_until(search, LEAST_RISK * 1e-5)
