# One plan to capture without self-atari: which of its moves are safe, and which affect each other.

from libc.stdint cimport int64_t, uint16_t

from goeval._core.fill cimport Fill, PointSet, has
from goeval._core.position cimport EMPTY, MAX_AREA, POINTS, Colour, Point, Position, other
from goeval._core.sacrifice cimport Verdicts

cdef enum:
    MAX_AROUND = 8192

cdef struct Orders:
    # Of the moves of one cluster.
    int64_t legal     # with every move allowed on its own merits
    int64_t finished  # ending on a liberty of the target, where anything is allowed

cdef struct Cluster:
    int size
    Orders orders

cdef struct Study:
    # One plan under examination. Its moves are known by their index in `fill`.
    Position pos  # played on, and restored
    Point target
    Colour attacker
    Fill* fill
    int work, most_work, clusters
    PointSet safe    # moves that are allowed whichever others came before
    PointSet doomed  # heads of the strings that the plan captures, the target apart
    Verdicts known
    uint16_t index[POINTS]
    # For each unsafe move, the empty points and defending stones beside the string it would make.
    uint16_t first_around[MAX_AREA + 1]
    uint16_t around[MAX_AROUND]
    uint16_t leader[MAX_AREA]  # union-find over moves
    Cluster by_cluster[MAX_AREA]

cdef bint find_safe(Study* study) noexcept nogil
cdef void find_doomed(Study* study) noexcept nogil
cdef void link_neighbours(Study* study) noexcept nogil
cdef void link_captures(Study* study) noexcept nogil
cdef int list_group(Study* study, int leader, uint16_t* moves) noexcept nogil


cdef inline bint stays_empty(const Study* study, Point p) noexcept nogil:
    return study.pos.colour[p] == EMPTY and not has(&study.fill.members, p)


cdef inline bint is_defender(const Study* study, Point p) noexcept nogil:
    return study.pos.colour[p] == other(study.attacker)


cdef inline bint is_unsafe(const Study* study, int move) noexcept nogil:
    return not has(&study.safe, study.fill.points[move])


cdef inline int leader_of(Study* study, int move) noexcept nogil:
    while study.leader[move] != move:
        study.leader[move] = study.leader[study.leader[move]]
        move = study.leader[move]
    return move
