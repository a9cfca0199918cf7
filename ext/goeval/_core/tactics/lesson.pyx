"""What a search learnt, for benchmarks/tactics_priors.py to fit the priors to."""

from goeval._core.board cimport CoreBoard, stone_of
from goeval._core.clock cimport Clock, finish, start
from goeval._core.position cimport EMPTY, Point, Position, Undo, other, undo
from goeval._core.tactics.audit cimport Inquiry, audit, exhausted
from goeval._core.tactics.features cimport (
    FEATURES, MOST_MOVES, NOTICED, Described, Scene, describe_moves,
)
from goeval._core.tactics.graph cimport CAUGHT, ESCAPED, Edge, Node
from goeval._core.tactics.search cimport (
    Search, advance, close_search, open_search, read, scene_of, step_back,
)

cdef enum:
    ENOUGH_WORK = 12  # a string not caught in this many nodes counts as escaping

FEATURE_COUNT = FEATURES
FEATURES_PER_MOVE = NOTICED


cdef tuple lesson_of(const Search* search, Point worked):
    cdef Scene scene = scene_of(search)
    cdef Described moves[MOST_MOVES]
    cdef int i, count = describe_moves(&scene, moves)
    points = [moves[i].move for i in range(count)]
    features = [(<char*>moves[i].features)[:sizeof(moves[i].features)] for i in range(count)]
    if count == 0 or moves[0].escapes:
        return None
    return not scene.defending, b"".join(features), points.index(worked) if worked in points else -1


cdef int gather(Search* search, int work, int one_in, set seen, list lessons) except -1:
    cdef Node node = read(search, 0)
    cdef Edge edge
    cdef Undo record
    cdef int i
    if node.count == 0 or node.key in seen or search.pos.colour[search.target] == EMPTY:
        return 0
    seen.add(node.key)
    if node.key % one_in == 0 and (node.effort in (CAUGHT, ESCAPED) or work >= ENOUGH_WORK):
        wins = (node.effort == CAUGHT) != (search.mover == search.defender)
        if lesson := lesson_of(search, node.move if wins else -1):
            lessons.append(lesson)
    for i in range(node.count):
        edge = search.graph.edges[node.edges + i]
        if edge.work > 0:
            advance(search, edge.move, &record)
            gather(search, edge.work, one_in, seen, lessons)
            undo(search.pos, &record)
            step_back(search, &record)
    return 0


def lessons(CoreBoard board not None, point, bint attacking, nodes, int about):
    """Searches, and returns whether the string was caught and `about` of the positions met.

    Each is (attacking, the 16-bit features of every move, the index of the move that worked or -1).
    """
    cdef Point stone = stone_of(board, point)
    cdef Position pos = board.pos
    cdef Clock clock
    cdef Search search
    cdef Inquiry inquiry
    cdef list found = []
    start(&clock, None, nodes, None)
    open_search(&search, &pos, stone, other(pos.colour[stone]) if attacking else pos.colour[stone],
                &clock)
    try:
        inquiry = Inquiry(&search, nodes, nodes // 10, False, False)
        while (caught := read(&search, nodes).effort == CAUGHT) and not exhausted(&inquiry):
            if audit(&inquiry):
                break
        finish(&clock)
        one_in = 1 + search.graph.node_count // 4 // max(about, 1)
        gather(&search, clock.nodes, one_in, set(), found)
    finally:
        close_search(&search)
    return caught, found
