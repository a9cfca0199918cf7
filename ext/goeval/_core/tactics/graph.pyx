"""Storage for the search: three growing arrays and a hash index."""

from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memset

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


cdef bint grow(Graph* graph) noexcept nogil:
    cdef int i, room = max(FIRST_NODES, 2 * graph.node_room)
    if not (room <= MOST_NODES
            and resize(<void**>&graph.nodes, room * sizeof(Node))
            and resize(<void**>&graph.edges, room * EDGES_PER_NODE * sizeof(Edge))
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
