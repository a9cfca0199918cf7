# The positions that sampling has reached, each kept once however many lines lead to it.

cdef enum:
    NO_FORK = -1
    MOST_BRANCHES = 255  # of one fork

cdef struct Branch:
    # A move. Chances are those of the side that plays it.
    float chance
    uint32_t visits
    int32_t fork     # where it leads, once tried
    uint16_t point
    uint16_t prior   # in 65,535ths

cdef struct Fork:
    # A position. Chances are those of the side to move; 0 and 1 mean that it is settled.
    uint64_t key
    float chance
    float hunch      # the chance at first sight
    uint32_t visits
    int32_t first    # of its branches, which are in the order of their priors
    int32_t next     # in its slot
    uint8_t count, tried
    uint8_t complete  # every move has a branch
    uint8_t ko        # a ko ban has stopped the side to move, here or further on

cdef struct Tree:
    Fork* forks
    Branch* branches
    int32_t* slots
    int fork_count, branch_count, slot_count
    int most_forks, most_branches


cdef inline uint64_t fork_key(uint64_t key, int threats) noexcept nogil:
    return key + threats * 0x2545F4914F6CDD1DULL


cdef inline int find_fork(const Tree* tree, uint64_t key) noexcept nogil:
    cdef int i = tree.slots[key & (tree.slot_count - 1)] if tree.fork_count else NO_FORK
    while i != NO_FORK and tree.forks[i].key != key:
        i = tree.forks[i].next
    return i


cdef inline bint is_settled(float chance) noexcept nogil:
    return chance == 0 or chance == 1

cdef enum:
    FIRST_SLOTS = 1024
    BRANCHES_PER_FORK = 5


cdef void open_tree(Tree* tree, double megabytes) noexcept nogil:
    """It allocates on first use."""
    cdef size_t each = sizeof(Fork) + BRANCHES_PER_FORK * sizeof(Branch) + 2 * sizeof(int32_t)
    memset(tree, 0, sizeof(Tree))
    tree.most_forks = <int>min(max(megabytes * 2 ** 20 / each, FIRST_SLOTS), 1e7)
    tree.most_branches = BRANCHES_PER_FORK * tree.most_forks


cdef void clear_tree(Tree* tree) noexcept nogil:
    free(tree.forks)
    free(tree.branches)
    free(tree.slots)
    tree.forks, tree.branches, tree.slots = NULL, NULL, NULL
    tree.fork_count = tree.branch_count = tree.slot_count = 0


cdef bint has_room(Tree* tree) noexcept nogil:
    """False if there is no memory for one more line: a new fork, and more moves for an old one."""
    if tree.forks == NULL:
        tree.forks = <Fork*>malloc(tree.most_forks * sizeof(Fork))
        tree.branches = <Branch*>malloc(tree.most_branches * sizeof(Branch))
        tree.slots = <int32_t*>malloc(2 * tree.most_forks * sizeof(int32_t))
        if tree.forks == NULL or tree.branches == NULL or tree.slots == NULL:
            clear_tree(tree)
            return False
    return (tree.fork_count < tree.most_forks
            and tree.branch_count + 2 * MOST_BRANCHES <= tree.most_branches)


cdef inline void link(Tree* tree, int i) noexcept nogil:
    cdef int32_t* slot = &tree.slots[tree.forks[i].key & (tree.slot_count - 1)]
    tree.forks[i].next = slot[0]
    slot[0] = i


cdef void link_all(Tree* tree) noexcept nogil:
    cdef int i
    memset(tree.slots, 0xFF, tree.slot_count * sizeof(int32_t))
    for i in range(tree.fork_count):
        link(tree, i)


cdef int add_fork(Tree* tree, uint64_t key) noexcept nogil:
    cdef int i = tree.fork_count
    if i == tree.slot_count:
        tree.slot_count = max(2 * tree.slot_count, FIRST_SLOTS)
        link_all(tree)
    tree.fork_count += 1
    memset(&tree.forks[i], 0, sizeof(Fork))
    tree.forks[i].key = key
    link(tree, i)
    return i


cdef int branches_above(const Tree* tree, uint32_t visits) noexcept nogil:
    """What the forks with more visits would take up, counting each as a few branches at least."""
    cdef int i, total = 0
    for i in range(tree.fork_count):
        if tree.forks[i].visits > visits:
            total += max(tree.forks[i].count, BRANCHES_PER_FORK)
    return total


cdef bint thin_out(Tree* tree) noexcept nogil:
    """Forgets the least visited forks and renumbers the rest. False if that makes no room."""
    cdef uint32_t visits = 2
    cdef int i, count = tree.fork_count
    cdef Fork* fork
    if tree.forks == NULL:
        return False
    while branches_above(tree, visits) > tree.most_branches // 4:
        visits += visits // 2
    cdef Branch* kept = <Branch*>malloc((branches_above(tree, visits) + 1) * sizeof(Branch))
    if kept == NULL:
        return False
    tree.fork_count = tree.branch_count = 0
    for i in range(count):
        if tree.forks[i].visits > visits:
            fork = &tree.forks[tree.fork_count]
            fork[0] = tree.forks[i]
            memcpy(&kept[tree.branch_count], &tree.branches[fork.first],
                   fork.count * sizeof(Branch))
            fork.first = tree.branch_count
            tree.fork_count += 1
            tree.branch_count += fork.count
    for i in range(tree.branch_count):
        tree.branches[i] = kept[i]
        tree.branches[i].fork = NO_FORK
    free(kept)
    link_all(tree)
    return True
