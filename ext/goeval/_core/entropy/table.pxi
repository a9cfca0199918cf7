# The transposition table of the depth-limited search.

cdef enum:
    # Bits of Entry.bound; both together mean exact.
    AT_LEAST = 1
    AT_MOST = 2

cdef struct Entry:
    uint64_t key
    int64_t score
    uint16_t move
    uint8_t depth, bound

cdef struct Table:
    Entry* entries  # in pairs: the first keeps the deeper result, the second the newer
    size_t mask     # the index of the last pair's first entry


cdef inline const Entry* probe(const Table* table, uint64_t key) noexcept nogil:
    cdef const Entry* pair = &table.entries[key & table.mask]
    return pair if pair[0].key == key else pair + 1 if pair[1].key == key else NULL


cdef inline void store(Table* table, Entry entry) noexcept nogil:
    cdef Entry* pair = &table.entries[entry.key & table.mask]
    if pair[0].key == entry.key:
        pair[0] = entry
    elif entry.depth >= pair[0].depth:
        pair[1] = pair[0]
        pair[0] = entry
    else:
        pair[1] = entry

cdef enum:
    FEWEST_ENTRIES = 1 << 8
    MOST_ENTRIES = 1 << 21  # 48 MB


cdef bint reserve(Table* table, int64_t wanted) noexcept nogil:
    """Makes room for about `wanted` entries, keeping the old ones. False if there is no table at
    all."""
    cdef Table old = table[0]
    cdef size_t i, count = FEWEST_ENTRIES
    while count < MOST_ENTRIES and <int64_t>count < wanted:
        count *= 2
    if old.entries != NULL and count <= old.mask + 2:
        return True
    table.entries = <Entry*>calloc(count, sizeof(Entry))
    if table.entries == NULL:
        table.entries = old.entries
        return old.entries != NULL
    table.mask = count - 2
    if old.entries != NULL:
        for i in range(old.mask + 2):
            if old.entries[i].bound:
                store(table, old.entries[i])
        free(old.entries)
    return True


cdef void release(Table* table) noexcept nogil:
    free(table.entries)
    table.entries = NULL
