# What the searches remember. The table starts small, so that an easy question stays cheap, and
# doubles up to its limit; after that the entries that took least work make way.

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


cdef inline Entry* bucket(const Table* table, uint64_t key) noexcept nogil:
    return &table.entries[key & (table.size - BUCKET)]


cdef inline void prefetch(const Table* table, uint64_t key) noexcept nogil:
    goeval_prefetch(bucket(table, key))
    goeval_prefetch(bucket(table, key) + BUCKET - 1)


cdef inline bint is_solved(const Result* result) noexcept nogil:
    return result.win == 0 or result.lose == 0

cdef enum:
    FIRST_SIZE = 1024


cdef int open_table(Table* table, double megabytes) except -1:
    table.size = table.limit = FIRST_SIZE
    # While it doubles, the old half is still held.
    while 3 * table.limit * sizeof(Entry) <= min(megabytes, 1e6) * 2 ** 20:
        table.limit *= 2
    table.used = table.epoch = table.region_epoch = 0
    table.entries = <Entry*>calloc(table.size, sizeof(Entry))
    if table.entries == NULL:
        raise MemoryError
    return 0


cdef void close_table(Table* table) noexcept nogil:
    free(table.entries)
    table.entries = NULL


cdef void grow(Table* table) noexcept nogil:
    cdef Entry* old = table.entries
    cdef Entry* place
    cdef size_t i, size = table.size
    cdef Entry* entries = <Entry*>calloc(2 * size, sizeof(Entry))
    if entries == NULL:
        table.limit = size
        return
    table.entries = entries
    table.size = 2 * size
    for i in range(size):
        if old[i].key:
            place = bucket(table, old[i].key)  # an old bucket splits in two, so there is room
            while place.key:
                place += 1
            place[0] = old[i]
    free(old)


cdef inline uint64_t worth(const Table* table, const Entry* entry) noexcept nogil:
    if entry.key == 0:
        return 0
    if entry.result.epoch != table.epoch and not entry.result.sure:
        return 1 + entry.result.work // 8
    return (1 + <uint64_t>entry.result.work) * (4 if is_solved(&entry.result) else 1)


cdef void store(Table* table, uint64_t key, const Result* result) noexcept nogil:
    """Replaces the entry with the same key and threats, if there is one."""
    if 3 * table.used > table.size and table.size < table.limit:
        grow(table)
    cdef Entry* entries = bucket(table, key)
    cdef Entry* place = entries
    cdef int i
    for i in range(BUCKET):
        if entries[i].key == key and entries[i].result.threats == result.threats:
            place = &entries[i]
            break
        if worth(table, &entries[i]) < worth(table, place):
            place = &entries[i]
    table.used += place.key == 0
    place.key = key
    place.result = result[0]
    place.result.epoch = table.epoch
