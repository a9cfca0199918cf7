# The positions that a search has met, and the moves between them.
#
# It starts empty and doubles as it fills, so an easy question pays for a few kilobytes.
# Growing moves the arrays: hold indices across calls, never pointers.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from goeval._core.tactics.trace cimport Trace

cdef enum:
    # The effort of a position is a guess at the work left before the capture is certain.
    CAUGHT = 0
    ESCAPED = 1 << 22

cdef struct Edge:
    int32_t effort     # of the position after the move, when last seen
    int32_t work       # nodes spent below the move
    uint16_t move
    uint16_t toll      # of an attack, added to its effort; of a defence, how unlikely it is

cdef struct Node:
    uint64_t key
    Trace trace        # of the captures found below
    int32_t effort
    int32_t work       # nodes spent below it
    int32_t audited    # the least work of the lines below that were audited, or 0
    int32_t edges      # index of the first
    uint16_t move      # the mover's best so far
    uint16_t count     # of edges
    uint8_t expanded
    uint8_t needs_ko     # the outcome may change if the loser has ko threats

cdef struct Graph:
    Node* nodes
    Edge* edges
    uint32_t* slots    # open addressing; a node's index plus one
    int node_count, node_room, edge_count, edge_room

cdef void open_graph(Graph* graph) noexcept nogil
cdef void close_graph(Graph* graph) noexcept nogil
# These return an index, or -1 when the graph is as large as it may get.
cdef int node_for(Graph* graph, uint64_t key) noexcept nogil  # made if new
cdef int add_edges(Graph* graph, int count) noexcept nogil
