# The transposition table. It starts small, so that an easy question stays cheap, and doubles up to
# its limit; after that the entries that took the fewest nodes make way.

cdef enum:
    ANY_THREATS = -100  # as a `need`: the result owes nothing to ko
    NO_PLY = 255
    BUCKET = 4          # entries
    FIRST_SIZE = 1024

cdef union Basis:
    uint32_t line  # if the result leans on a repetition: a hash of the line up to ply `newest`
    uint32_t zone  # in a proof by zones: the index of its zone

cdef struct Result:
    # For the side to move.
    float win, lose  # the proof and disproof numbers; once it is solved, one of them is 0
    uint32_t nodes   # spent here
    Basis basis
    uint16_t move
    int8_t need      # it holds while the winner has at least so many threats (below 0: faces)
    int8_t threats   # the attacker's, when this was stored
    uint8_t oldest, newest  # the plies whose repetition it leans on; oldest is NO_PLY for none
    uint8_t exact    # solved with no heuristic

cdef struct Entry:
    uint64_t key
    Result result

cdef struct Table:
    Entry* entries
    size_t size, used, limit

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


cdef void open_table(Table* table, double megabytes) noexcept nogil:
    table.limit = FIRST_SIZE
    # While it doubles, the old half is still held.
    while 3 * table.limit * sizeof(Entry) <= min(megabytes, 1e6) * 2 ** 20:
        table.limit *= 2


cdef bint allocate_table(Table* table) noexcept nogil:
    """Before the first use. False if there is no memory."""
    if table.entries == NULL:
        table.entries, table.size = <Entry*>calloc(FIRST_SIZE, sizeof(Entry)), FIRST_SIZE
    return table.entries != NULL


cdef void clear_table(Table* table) noexcept nogil:
    free(table.entries)
    table.entries, table.used = NULL, 0


cdef void grow_table(Table* table) noexcept nogil:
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


cdef inline uint64_t priority(const Entry* entry) noexcept nogil:
    if entry.key == 0:
        return 0
    return (1 + <uint64_t>entry.result.nodes) * (4 if is_solved(&entry.result) else 1)


cdef void store(Table* table, uint64_t key, const Result* result) noexcept nogil:
    """Replaces the entry with the same key and threats, if there is one."""
    if 3 * table.used > table.size and table.size < table.limit:
        grow_table(table)
    cdef Entry* entries = bucket(table, key)
    cdef Entry* place = entries
    cdef int i
    for i in range(BUCKET):
        if entries[i].key == key and entries[i].result.threats == result.threats:
            place = &entries[i]
            break
        if priority(&entries[i]) < priority(place):
            place = &entries[i]
    table.used += place.key == 0
    place.key = key
    place.result = result[0]


cdef bint knows_as_much(const Table* table, const Entry* entry) noexcept nogil:
    cdef const Entry* own = bucket(table, entry.key)
    cdef int i
    for i in range(BUCKET):
        if own[i].key == entry.key and own[i].result.threats == entry.result.threats:
            return is_solved(&own[i].result) or (
                not is_solved(&entry.result) and own[i].result.nodes >= entry.result.nodes)
    return False


cdef void merge_table(Table* table, const Table* other) noexcept nogil:
    """Takes what a search of the same fight has found."""
    cdef const Entry* entry
    cdef size_t i
    for i in range(other.size if other.entries != NULL else 0):
        entry = &other.entries[i]
        if entry.key and not knows_as_much(table, entry):
            store(table, entry.key, &entry.result)
