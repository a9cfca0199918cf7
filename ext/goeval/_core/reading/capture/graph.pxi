# The positions that a search has met, and the moves between them.
#
# It starts small and doubles as it fills, so an easy question pays for a few kilobytes.
# Growing moves the arrays: hold indices across `make_room`, never pointers.

cdef enum Threats:
    # Who has ko threats. One graph holds the chances for all three cases.
    NEITHER
    ATTACKER
    DEFENDER

cdef enum:
    CASES = 4  # of Threats, and one spare so that a loop over them is one vector instruction
    NO_INDEX = -1

cdef struct Option:
    # A move not yet tried.
    uint16_t move
    int16_t score

cdef struct CaptureEdge:
    # A move that has been.
    float chance[CASES]  # that it works, when last seen
    int32_t child        # or NO_INDEX
    int32_t next         # the move tried before it, or NO_INDEX
    int32_t work         # nodes spent below it
    uint16_t move
    float credit         # up to 1; multiplies the odds that the position after it gives
    int8_t promise       # its score as an option
    uint8_t needs        # a ko retake: whose threats allow it. Otherwise NEITHER

cdef struct CaptureNode:
    uint64_t key
    float chance[CASES]  # that the side to move gets its way
    float untried        # that one of the options works
    float foremost       # that the best of them does
    int32_t edges        # the latest, or NO_INDEX
    int32_t options      # index of the first; the best comes last
    int16_t shift        # added to each option's score
    uint16_t move        # what wins, in a position settled without search; else NOWHERE
    uint8_t option_count

cdef struct Graph:
    CaptureNode* nodes
    CaptureEdge* edges
    Option* options
    uint32_t* slots      # open addressing; a node's index plus one
    int node_count, node_room, edge_count, edge_room, option_count, option_room

cdef enum:
    SPARE_EDGES = 2
    SPARE_OPTIONS = 64


cdef inline bint make_room(Graph* graph) noexcept nogil:
    """For one more node with its options, and two edges. False if the graph may grow no more."""
    return (graph.node_count < graph.node_room
            and graph.edge_count + SPARE_EDGES <= graph.edge_room
            and graph.option_count + SPARE_OPTIONS <= graph.option_room) or grow_graph(graph)


cdef inline uint32_t* slot_for(const Graph* graph, uint64_t key) noexcept nogil:
    cdef uint64_t mask = 2 * graph.node_room - 1, i = key & mask
    while graph.slots[i] and graph.nodes[graph.slots[i] - 1].key != key:
        i = (i + 1) & mask
    return &graph.slots[i]

cdef enum:
    FIRST_NODES = 256
    MOST_NODES = 1 << 20  # about 190 MB in all
    EDGES_PER_NODE = 2
    OPTIONS_PER_NODE = 16


cdef void open_graph(Graph* graph) noexcept nogil:
    memset(graph, 0, sizeof(Graph))


cdef void close_graph(Graph* graph) noexcept nogil:
    free(graph.nodes)
    free(graph.edges)
    free(graph.options)
    free(graph.slots)


cdef inline bint resize(void** array, size_t size) noexcept nogil:
    cdef void* moved = realloc(array[0], size)
    if moved != NULL:
        array[0] = moved
    return moved != NULL


cdef bint grow_graph(Graph* graph) noexcept nogil:
    cdef int i, room = max(FIRST_NODES, 2 * graph.node_room)
    if not (room <= MOST_NODES
            and resize(<void**>&graph.nodes, room * sizeof(CaptureNode))
            and resize(<void**>&graph.edges, room * EDGES_PER_NODE * sizeof(CaptureEdge))
            and resize(<void**>&graph.options, room * OPTIONS_PER_NODE * sizeof(Option))):
        return False
    cdef uint32_t* slots = <uint32_t*>calloc(2 * room, sizeof(uint32_t))
    if slots == NULL:
        return False
    free(graph.slots)
    graph.slots = slots
    graph.node_room = room
    graph.edge_room = room * EDGES_PER_NODE
    graph.option_room = room * OPTIONS_PER_NODE
    for i in range(graph.node_count):
        slot_for(graph, graph.nodes[i].key)[0] = i + 1
    return True
