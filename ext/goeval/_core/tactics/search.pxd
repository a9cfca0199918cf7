# Best-first search for the capture of one string, guided by the chance that each move works.

from libc.stdint cimport uint64_t

from goeval._core.clock cimport Clock
from goeval._core.position cimport NOWHERE, Colour, Point, Position, Undo, other, undo
from goeval._core.tactics.features cimport Scene
from goeval._core.tactics.graph cimport ATTACKER, DEFENDER, Graph, Node, Threats

cdef enum:
    DEEPEST = 200  # moves, not counting a final ladder

cdef struct Step:
    # A position in the line on the board, and the move played from it.
    uint64_t key
    int node, edge
    Undo record

cdef struct Search:
    Position* pos
    Clock* clock
    Graph graph
    Point target
    Colour defender, mover
    bint full                 # the graph ran out of room
    int depth                 # moves played
    int captures              # of these, how many took stones
    int retakes               # and how many needed a ko threat
    Step line[DEEPEST + 1]

cdef void open_search(Search* search, Position* pos, Point target, Colour mover,
                      Clock* clock) noexcept nogil
cdef void close_search(Search* search) noexcept nogil
# Plays for the side to move, at a depth below DEEPEST.
cdef void advance(Search* search, Point move) noexcept nogil
# The node of the position on the board, made if need be. NULL if there is no room.
cdef Node* locate(Search* search) noexcept nogil
# Reads one more position below the located one at depth `base`, and returns the latter's node.
# The line stays on the board, since the next is likely to begin the same way: `retreat` when done.
cdef Node* deepen(Search* search, int base, Threats threats) noexcept nogil
# Tells the position on the board what is now known of `move`, which it may never have listed.
cdef void reconsider(Search* search, Point move) noexcept nogil


cdef inline void step_back(Search* search) noexcept nogil:
    """For a move that has been undone on the board."""
    search.depth -= 1
    cdef const Undo* record = &search.line[search.depth].record
    search.mover = other(search.mover)
    search.captures -= record.captures > 0
    search.retakes -= record.point == record.ko and search.mover == record.ko_colour


cdef inline void retreat(Search* search, int depth) noexcept nogil:
    while search.depth > depth:
        undo(search.pos, &search.line[search.depth - 1].record)
        step_back(search)


cdef inline bint stopped(const Search* search) noexcept nogil:
    return search.clock.out or search.full


cdef inline Threats side_to_move(const Search* search) noexcept nogil:
    return DEFENDER if search.mover == search.defender else ATTACKER


cdef inline Point banned(const Search* search) noexcept nogil:
    """The ko that the side to move needs a threat to retake, or NOWHERE."""
    return search.pos.ko if search.mover == search.pos.ko_colour else NOWHERE


cdef inline Point earlier_move(const Search* search, int ago) noexcept nogil:
    return search.line[search.depth - ago].record.point if search.depth >= ago else NOWHERE


cdef inline Scene scene_of(const Search* search) noexcept nogil:
    return Scene(search.pos, search.target, search.mover == search.defender,
                 earlier_move(search, 1), earlier_move(search, 2), banned(search))
