"""Reads until the risk of a wrong verdict is small enough, and turns the chances into a code."""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from goeval._core.clock cimport Clock
from goeval._core.position cimport NOWHERE, PASS, Colour, other
from goeval._core.tactics.choice cimport best_move
from goeval._core.tactics.graph cimport ATTACKER, DEFENDER, NEITHER, Node
from goeval._core.tactics.proof cimport prove_capture
from goeval._core.tactics.search cimport (
    close_search, deepen, locate, open_search, retreat, side_to_move, stopped,
)
from goeval._core.tactics.weights cimport (
    LAST_RISK, LEAST_RISK, PROOF_NODES, PROOF_RISK, QUICK_NODES, QUICK_RISK,
)

cdef struct Opinion:
    Code code
    Threats shown_by   # the case whose best move gets that code
    Threats doubtful   # the case that is likeliest to change it
    float risk         # of that
    bint caught        # in that case


cdef inline float doubt(const Node* root, Threats threats) noexcept nogil:
    return min(root.chance[<int>threats], 1 - root.chance[<int>threats])


cdef inline Opinion opinion_of(const Node* root, Threats mover, float bar) noexcept nogil:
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


cdef Verdict verdict_of(const Search* search, const Node* root) noexcept nogil:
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


cdef Verdict read(Search* search, float risk, bint quick) noexcept nogil:
    cdef Threats mover = side_to_move(search)
    cdef const Node* root = locate(search)
    cdef Opinion opinion
    search.clock.nodes = max(search.clock.nodes, 1)
    while root != NULL and not stopped(search):
        opinion = opinion_of(root, mover, 0.5)
        if opinion.risk <= bearable_risk(search.clock.nodes, risk, quick):
            break
        root = deepen(search, 0, opinion.doubtful)
    retreat(search, 0)
    return verdict_of(search, root)


cdef Verdict read_until(Search* search, float risk) noexcept nogil:
    return read(search, risk, False)


cdef Verdict decide(Search* search) noexcept nogil:
    return read(search, LEAST_RISK * 1e-5, True)


cdef Verdict decide_with_care(Search* search) noexcept nogil:
    cdef bint attacking = side_to_move(search) == ATTACKER
    cdef Verdict verdict = read_until(search, PROOF_RISK * 1e-5)
    cdef int64_t nodes = search.clock.nodes
    cdef Point move
    if verdict.code == (WORKS if attacking else FAILS) and not stopped(search):
        move = prove_capture(search, nodes + PROOF_NODES + nodes // 2)
        if move != NOWHERE:
            return Verdict(verdict.code, move if attacking else NOWHERE, DEFENDER, True, True)
    return read_until(search, LEAST_RISK * 1e-5)


cdef Verdict ask(Position* pos, Point stone, Colour mover, int nodes) noexcept nogil:
    cdef Clock clock = Clock(0, nodes, nodes, INFINITY, INFINITY, NULL, False, False)
    cdef Search search
    open_search(&search, pos, stone, mover, &clock)
    cdef Verdict verdict = decide(&search)
    close_search(&search)
    return verdict


cdef Verdict can_capture(Position* pos, Point stone, int nodes) noexcept nogil:
    return ask(pos, stone, other(pos.colour[stone]), nodes)


cdef Verdict can_save(Position* pos, Point stone, int nodes) noexcept nogil:
    return ask(pos, stone, pos.colour[stone], nodes)
