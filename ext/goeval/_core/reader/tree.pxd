# The positions that sampling has reached, each kept once however many lines lead to it.

from libc.stdint cimport int32_t, uint8_t, uint16_t, uint32_t, uint64_t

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

cdef void open_tree(Tree* tree, double megabytes) noexcept nogil  # it allocates on first use
cdef void clear_tree(Tree* tree) noexcept nogil
# False if there is no memory for one more line: a new fork, and more moves for an old one.
cdef bint has_room(Tree* tree) noexcept nogil
# Forgets the least visited forks and renumbers the rest. False if that makes no room.
cdef bint thin_out(Tree* tree) noexcept nogil
cdef int add_fork(Tree* tree, uint64_t key) noexcept nogil


cdef inline uint64_t fork_key(uint64_t key, int threats) noexcept nogil:
    return key + threats * 0x2545F4914F6CDD1DULL


cdef inline int find_fork(const Tree* tree, uint64_t key) noexcept nogil:
    cdef int i = tree.slots[key & (tree.slot_count - 1)] if tree.fork_count else NO_FORK
    while i != NO_FORK and tree.forks[i].key != key:
        i = tree.forks[i].next
    return i


cdef inline bint is_settled(float chance) noexcept nogil:
    return chance == 0 or chance == 1
