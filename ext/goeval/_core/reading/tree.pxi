# The positions that MCTS has reached, each kept once however many lines lead to it.

cdef enum:
    NO_NODE = -1
    MOST_EDGES = 255    # of one node
    EDGES_PER_NODE = 5  # on average
    FEWEST_NODES = 256

cdef struct TreeEdge:
    float value     # the win probability of the side that plays it
    uint32_t visits
    int32_t child   # once tried
    uint16_t point
    uint16_t prior  # in 65,535ths

cdef struct TreeNode:
    uint64_t key
    float value         # the win probability of the side to move; 0 and 1 mean solved
    float static_value  # before any search
    uint32_t visits
    int32_t first       # of its edges, which are in the order of their priors
    int32_t next        # in its slot
    uint8_t count, tried
    uint8_t complete    # every move has an edge
    uint8_t ko          # a ko ban has stopped the side to move, here or further on

cdef struct Tree:
    TreeNode* nodes
    TreeEdge* edges
    int32_t* slots
    int node_count, edge_count, slot_count
    int capacity, limit  # in nodes


cdef inline int find_node(const Tree* tree, uint64_t key) noexcept nogil:
    cdef int i = tree.slots[key & (tree.slot_count - 1)] if tree.node_count else NO_NODE
    while i != NO_NODE and tree.nodes[i].key != key:
        i = tree.nodes[i].next
    return i


cdef void open_tree(Tree* tree, double megabytes) noexcept nogil:
    """It starts small: a large block, though mostly untouched, would scatter the heap."""
    cdef size_t each = sizeof(TreeNode) + EDGES_PER_NODE * sizeof(TreeEdge) + 2 * sizeof(int32_t)
    tree.limit = <int>min(max(megabytes * 2 ** 20 / each, 4 * FEWEST_NODES), 1e7)


cdef void clear_tree(Tree* tree) noexcept nogil:
    free(tree.nodes)
    free(tree.edges)
    free(tree.slots)
    tree.nodes, tree.edges, tree.slots = NULL, NULL, NULL
    tree.node_count = tree.edge_count = tree.slot_count = tree.capacity = 0


cdef inline bint has_capacity(const Tree* tree) noexcept nogil:
    """For one more visit: a new node, and more edges for an old one."""
    return (tree.node_count < tree.capacity
            and tree.edge_count + 2 * MOST_EDGES <= EDGES_PER_NODE * tree.capacity)


cdef inline bint resize(void** array, size_t size) noexcept nogil:
    cdef void* moved = realloc(array[0], size)
    if moved != NULL:
        array[0] = moved
    return moved != NULL


cdef bint make_capacity(Tree* tree) noexcept nogil:
    """Moves the nodes, and at the limit renumbers them. False if there is no memory."""
    cdef size_t capacity = min(max(4 * tree.capacity, FEWEST_NODES), tree.limit)
    if tree.capacity == tree.limit:
        return prune_tree(tree)
    if not (resize(<void**>&tree.nodes, capacity * sizeof(TreeNode))
            and resize(<void**>&tree.edges, capacity * EDGES_PER_NODE * sizeof(TreeEdge))
            and resize(<void**>&tree.slots, 2 * capacity * sizeof(int32_t))):
        return False
    tree.capacity = capacity
    return has_capacity(tree) or make_capacity(tree)


cdef inline void link_node(Tree* tree, int i) noexcept nogil:
    cdef int32_t* slot = &tree.slots[tree.nodes[i].key & (tree.slot_count - 1)]
    tree.nodes[i].next = slot[0]
    slot[0] = i


cdef void link_all(Tree* tree) noexcept nogil:
    cdef int i
    memset(tree.slots, 0xFF, tree.slot_count * sizeof(int32_t))
    for i in range(tree.node_count):
        link_node(tree, i)


cdef int add_node(Tree* tree, uint64_t key) noexcept nogil:
    cdef int i = tree.node_count
    if i == tree.slot_count:
        tree.slot_count = max(2 * tree.slot_count, FEWEST_NODES)
        link_all(tree)
    tree.node_count += 1
    memset(&tree.nodes[i], 0, sizeof(TreeNode))
    tree.nodes[i].key = key
    link_node(tree, i)
    return i


cdef int edges_above(const Tree* tree, uint32_t visits) noexcept nogil:
    """What the nodes with more visits would take up, counting each as a few edges at least."""
    cdef int i, total = 0
    for i in range(tree.node_count):
        if tree.nodes[i].visits > visits:
            total += max(tree.nodes[i].count, EDGES_PER_NODE)
    return total


cdef bint prune_tree(Tree* tree) noexcept nogil:
    """Forgets the least visited nodes. False if there is no memory to do it in."""
    cdef uint32_t visits = 2
    cdef int i, count = tree.node_count
    cdef TreeNode* node
    while edges_above(tree, visits) > EDGES_PER_NODE * tree.capacity // 4:
        visits += visits // 2
    cdef TreeEdge* kept = <TreeEdge*>malloc((edges_above(tree, visits) + 1) * sizeof(TreeEdge))
    if kept == NULL:
        return False
    tree.node_count = tree.edge_count = 0
    for i in range(count):
        if tree.nodes[i].visits > visits:
            node = &tree.nodes[tree.node_count]
            node[0] = tree.nodes[i]
            memcpy(&kept[tree.edge_count], &tree.edges[node.first], node.count * sizeof(TreeEdge))
            node.first = tree.edge_count
            tree.node_count += 1
            tree.edge_count += node.count
    for i in range(tree.edge_count):
        tree.edges[i] = kept[i]
        tree.edges[i].child = NO_NODE
    free(kept)
    link_all(tree)
    return True
