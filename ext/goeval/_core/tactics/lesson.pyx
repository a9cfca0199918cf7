"""What a search learnt, for benchmarks/tactics_priors.py to fit the priors to."""

from libc.math cimport sqrt
from libc.string cimport memset

from goeval._core.board cimport CoreBoard, stone_of
from goeval._core.clock cimport Clock, finish, start
from goeval._core.position cimport EMPTY, NOWHERE, POINTS, Point, Position, other
from goeval._core.tactics.capture cimport Verdict, read_until
from goeval._core.tactics.choice cimport best_move
from goeval._core.tactics.features cimport (
    FEATURES, MOST_MOVES, NOTICED, Described, Description, Scene, describe_moves,
)
from goeval._core.tactics.graph cimport ATTACKER, DEFENDER, NO_INDEX, Edge, Node, Option, Threats
from goeval._core.tactics.moves cimport SCORE_UNIT, odds_of
from goeval._core.tactics.search cimport (
    Search, advance, close_search, open_search, retreat, scene_of,
)

cdef enum:
    FULL_WORK = 20  # a position that was read for fewer nodes is less often a lesson
    LONG_READING = 500  # beyond this, one question must not drown the others

FEATURE_COUNT = FEATURES
FEATURES_PER_MOVE = NOTICED
SCORE_PER_DOUBLING = SCORE_UNIT


cdef void share_out(const Search* search, const Node* node, Threats threats,
                    float* shares) noexcept:
    """Adds half of the node's chance to its moves: first the best, then what that leaves."""
    cdef Point best = best_move(&search.graph, node, threats)
    cdef const Option* options = &search.graph.options[node.options]
    cdef const Edge* edge
    cdef float left = node.chance[<int>threats] / 2, others = node.untried + 1e-9, odds = 1e-30
    cdef int i, index = node.edges
    while index != NO_INDEX:
        edge = &search.graph.edges[index]
        if edge.move == best:
            shares[best] += edge.chance[<int>threats] / 2
            left = max(left - edge.chance[<int>threats] / 2, 0)
        else:
            others += edge.chance[<int>threats]
        index = edge.next
    index = node.edges
    while index != NO_INDEX:
        edge = &search.graph.edges[index]
        if edge.move != best:
            shares[edge.move] += left * edge.chance[<int>threats] / others
        index = edge.next
    for i in range(node.option_count):
        odds += odds_of(options[i].score)
    for i in range(node.option_count):
        shares[options[i].move] += left * node.untried / others * odds_of(options[i].score) / odds


cdef tuple lesson_of(const Search* search, const Node* node):
    cdef Scene scene = scene_of(search)
    cdef Description found
    cdef float shares[POINTS]
    cdef float chances[MOST_MOVES + 1]
    cdef int i
    describe_moves(&scene, &found)
    memset(shares, 0, sizeof(shares))
    # A ko counts as half a win, so that the priors never take one for a settled position.
    share_out(search, node, ATTACKER, shares)
    share_out(search, node, DEFENDER, shares)
    chances[0] = 1
    for i in range(found.count):
        chances[i + 1] = shares[found.moves[i]]
        chances[0] -= chances[i + 1]
    rows = ((<char*>&found.position)[:sizeof(Described)]
            + (<char*>found.of)[:found.count * sizeof(Described)])
    return scene.defending, rows, (<char*>chances)[:(found.count + 1) * sizeof(float)]


cdef int gather(Search* search, int index, int work, double share, set seen,
                list lessons) except -1:
    cdef const Node* node = &search.graph.nodes[index]
    cdef const Edge* edge
    if node.edges == NO_INDEX or index in seen:
        return 0
    seen.add(index)
    if (search.pos.colour[search.target] != EMPTY and node.move == NOWHERE
            and (node.key >> 40) % 1000 < 1000 * share * min(work + 1, FULL_WORK) / FULL_WORK):
        lessons.append(lesson_of(search, node))
    index = node.edges
    while index != NO_INDEX:
        edge = &search.graph.edges[index]
        if edge.child != NO_INDEX:
            advance(search, edge.move)
            gather(search, edge.child, edge.work, share, seen, lessons)
            retreat(search, search.depth - 1)
        index = edge.next
    return 0


def lessons(CoreBoard board not None, point, bint attacking, nodes, double risk):
    """Reads until the risk of a wrong verdict is below `risk`.

    Returns the code, or None if it stays unclear, and some of the positions met. Each is
    (defending, a row of 16-bit features for each choice, each choice's chance as a float). The
    first choice is that no move works.
    """
    cdef Point stone = stone_of(board, point)
    cdef Position pos = board.pos
    cdef Clock clock
    cdef Search search
    cdef Verdict verdict
    cdef list found = []
    start(&clock, None, nodes, None)
    open_search(&search, &pos, stone, other(pos.colour[stone]) if attacking else pos.colour[stone],
                &clock)
    try:
        verdict = read_until(&search, risk)
        finish(&clock)
        if not search.full:
            share = min(1.0, sqrt(<double>LONG_READING / (1 + clock.nodes)))
            gather(&search, 0, clock.nodes, share, set(), found)
    finally:
        close_search(&search)
    return verdict.code if verdict.finished else None, found
