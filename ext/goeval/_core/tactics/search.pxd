# Best-first search for the capture of one string.

from libc.stdint cimport uint64_t

from goeval._core.clock cimport Clock
from goeval._core.position cimport Colour, Point, Position, Undo
from goeval._core.tactics.graph cimport Graph, Node

cdef enum:
    DEEPEST = 100  # moves, not counting a final ladder; it bounds the C stack too

cdef struct Search:
    Position* pos
    Clock* clock
    Graph graph
    Point target
    Colour defender, mover
    Colour ko_master         # the side with ko threats, or EMPTY
    int retakes              # how many it has spent
    int captures, depth      # moves that took stones, and all moves, since the start
    bint full                # the graph ran out of room
    uint64_t path[DEEPEST]

cdef void open_search(Search* search, Position* pos, Point target, Colour mover,
                      Clock* clock) noexcept nogil
cdef void close_search(Search* search) noexcept nogil
# Reads the current position until the string is CAUGHT, the effort reaches `limit`, or the
# clock runs out. It may be called again, from any position, and goes on from what it knows.
cdef Node read(Search* search, int limit) noexcept nogil
# From now on `master` has ko threats. Only once in a search, and at its starting position.
cdef void grant_threats(Search* search, Colour master) noexcept nogil
# Plays for the side to move. `retreat` takes it back.
cdef void advance(Search* search, Point move, Undo* record) noexcept nogil
cdef void retreat(Search* search, const Undo* record) noexcept nogil
