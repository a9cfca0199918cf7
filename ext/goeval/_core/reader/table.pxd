# What the searches remember. The table starts small, so that an easy question stays cheap, and
# doubles up to its limit; after that the entries that took least work make way.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef enum:
    ANY_THREATS = -100  # as a `need`: the result owes nothing to ko
    NO_PLY = 255

cdef struct Result:
    # For the side to move. Unsolved, `win` and `lose` guess the work left to show each; solved,
    # one of them is 0. Alpha-beta keeps its lower and upper bounds in them, under other keys.
    float win, lose
    uint32_t work     # nodes spent here
    uint32_t line     # a hash of the line up to ply `newest`, if the result leans on it
    uint16_t move
    int8_t need       # it holds while the winner has at least so many threats (below 0: faces)
    int8_t threats    # the attacker's, when this was stored
    uint8_t oldest, newest  # the plies whose repetition it leans on; oldest is NO_PLY for none
    uint8_t sure      # solved with no guess
    uint8_t epoch     # see Table

cdef struct Entry:
    uint64_t key
    Result result

cdef struct Table:
    Entry* entries
    size_t size, used, limit
    # Each change of region or of how much is guessed starts an epoch. Older results are only
    # hints, except that sure ones hold from the epoch in which the region was set.
    int epoch, region_epoch

cdef enum:
    BUCKET = 4

cdef extern from *:
    """
    #if defined(__GNUC__)
    #define goeval_prefetch(address) __builtin_prefetch(address)
    #else
    #define goeval_prefetch(address) ((void)0)
    #endif
    """
    void goeval_prefetch(const void* address) nogil

cdef int open_table(Table* table, double megabytes) except -1
cdef void close_table(Table* table) noexcept nogil
# Replaces the entry with the same key and threats, if there is one.
cdef void store(Table* table, uint64_t key, const Result* result) noexcept nogil


cdef inline Entry* bucket(const Table* table, uint64_t key) noexcept nogil:
    return &table.entries[key & (table.size - BUCKET)]


cdef inline void prefetch(const Table* table, uint64_t key) noexcept nogil:
    goeval_prefetch(bucket(table, key))
    goeval_prefetch(bucket(table, key) + BUCKET - 1)


cdef inline bint is_solved(const Result* result) noexcept nogil:
    return result.win == 0 or result.lose == 0
