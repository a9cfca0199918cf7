"""Storage for the search: two growing arrays and a hash index."""

from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memset

cdef enum:
    FIRST_NODES = 64
    FIRST_EDGES = 512
    MOST_NODES = 1 << 20  # about 170 MB with the edges
    MOST_EDGES = 1 << 23


cdef void open_graph(Graph* graph) noexcept nogil:
    memset(graph, 0, sizeof(Graph))


cdef void close_graph(Graph* graph) noexcept nogil:
    free(graph.nodes)
    free(graph.edges)
    free(graph.slots)


cdef inline uint32_t* slot_for(const Graph* graph, uint64_t key) noexcept nogil:
    cdef uint64_t mask = 2 * graph.node_room - 1, i = key & mask
    while graph.slots[i] and graph.nodes[graph.slots[i] - 1].key != key:
        i = (i + 1) & mask
    return &graph.slots[i]


cdef bint grow_nodes(Graph* graph) noexcept nogil:
    cdef int i, room = max(FIRST_NODES, 2 * graph.node_room)
    if room > MOST_NODES:
        return False
    cdef Node* nodes = <Node*>realloc(graph.nodes, room * sizeof(Node))
    if nodes == NULL:
        return False
    graph.nodes = nodes
    cdef uint32_t* slots = <uint32_t*>calloc(2 * room, sizeof(uint32_t))
    if slots == NULL:
        return False
    free(graph.slots)
    graph.slots = slots
    graph.node_room = room
    for i in range(graph.node_count):
        slot_for(graph, nodes[i].key)[0] = i + 1
    return True


cdef int node_for(Graph* graph, uint64_t key) noexcept nogil:
    if graph.node_room == 0 and not grow_nodes(graph):
        return -1
    cdef uint32_t* slot = slot_for(graph, key)
    if slot[0] == 0 and graph.node_count == graph.node_room:
        return node_for(graph, key) if grow_nodes(graph) else -1
    if slot[0] == 0:
        memset(&graph.nodes[graph.node_count], 0, sizeof(Node))
        graph.nodes[graph.node_count].key = key
        graph.node_count += 1
        slot[0] = graph.node_count
    return slot[0] - 1


cdef int add_edges(Graph* graph, int count) noexcept nogil:
    cdef int room = max(FIRST_EDGES, 2 * graph.edge_room)
    cdef Edge* edges
    if graph.edge_count + count > graph.edge_room:
        edges = <Edge*>realloc(graph.edges, room * sizeof(Edge)) if room <= MOST_EDGES else NULL
        if edges == NULL:
            return -1
        graph.edges = edges
        graph.edge_room = room
    graph.edge_count += count
    return graph.edge_count - count
