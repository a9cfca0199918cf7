# Best-first search for the capture of one string. It tries likely moves only.

from libc.stdint cimport int64_t, uint16_t, uint64_t

from goeval._core.clock cimport Clock
from goeval._core.position cimport (
    NOWHERE, POINTS, Colour, Point, Position, Undo, is_suicide, other,
)
from goeval._core.tactics.features cimport Scene
from goeval._core.tactics.graph cimport Graph, Node
from goeval._core.tactics.trace cimport Trace
from goeval._core.tactics.weights cimport KO_THREATS

cdef enum:
    DEEPEST = 200  # moves, not counting a final ladder; it bounds the C stack too

cdef struct Search:
    Position* pos
    Clock* clock
    Graph graph
    Point target
    Colour defender, mover
    Colour ko_master               # the side with ko threats, or EMPTY
    bint full                      # the graph ran out of room
    int64_t last_node              # of the current call to `read`
    # The line being read.
    int depth
    int captures                   # moves that took stones
    int retakes                    # ko threats spent
    int doubt                      # how unlikely the defender's moves have been, in all
    uint64_t path[DEEPEST]
    Point moves[DEEPEST + 2]       # the one that led to each depth
    Trace overlooked               # defences that overruled the search
    # Moves that worked lately: by depth, and the attacker's by the move that they answered.
    uint16_t killers[DEEPEST]
    uint16_t replies[POINTS]

cdef void open_search(Search* search, Position* pos, Point target, Colour mover,
                      Clock* clock) noexcept nogil
cdef void close_search(Search* search) noexcept nogil
# Reads the current position until the string is CAUGHT, the effort is too great, or `nodes` are
# spent. It may be called again, from any position, and goes on from what it knows.
cdef Node read(Search* search, int64_t nodes) noexcept nogil
# The current position must have been read.
cdef Node* current_node(Search* search) noexcept nogil
# From now on `master` has ko threats. Only once in a search.
cdef void grant_threats(Search* search, Colour master) noexcept nogil
# The current position was thought CAUGHT, but `move` is open again: a defence that the search
# must read, or an attack after which it has been overruled.
cdef void overrule(Search* search, Point move) noexcept nogil

# Plays for the side to move. To take the move back, undo it on the board and call `step_back`.
cdef void advance(Search* search, Point move, Undo* record) noexcept nogil


cdef inline void step_back(Search* search, const Undo* record) noexcept nogil:
    search.depth -= 1
    search.mover = other(search.mover)
    search.captures -= record.captures > 0
    search.retakes -= record.point == record.ko and search.mover == record.ko_colour


cdef inline bint stopped(const Search* search) noexcept nogil:
    return search.clock.out or search.full


cdef inline Point forbidden(const Search* search) noexcept nogil:
    """The ko that the side to move may not retake, or NOWHERE."""
    cdef bint has_threat = search.mover == search.ko_master and search.retakes < KO_THREATS
    return NOWHERE if has_threat or search.mover != search.pos.ko_colour else search.pos.ko


cdef inline bint is_legal(const Search* search, Point empty) noexcept nogil:
    return empty != forbidden(search) and not is_suicide(search.pos, search.mover, empty)


cdef inline Scene scene_of(const Search* search) noexcept nogil:
    return Scene(search.pos, search.target, search.mover == search.defender,
                 search.moves[search.depth], search.moves[max(search.depth - 1, 0)])
