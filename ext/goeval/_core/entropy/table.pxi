# The transposition table of alpha-beta. It starts small, so that a short search stays short.

cdef enum:
    # Bits of `bound`; both together mean exact.
    AT_LEAST = 1
    AT_MOST = 2
    FEWEST_ENTRIES = 1 << 8

cdef struct ScoreEntry:
    uint64_t key
    int64_t score
    uint16_t move
    int16_t depth
    uint8_t bound

cdef struct ScoreTable:
    ScoreEntry* entries  # in pairs: the first keeps the deeper result, the second the newer
    size_t mask          # the index of the last pair's first entry
    size_t limit         # of entries
    int64_t stored


cdef inline const ScoreEntry* probe(const ScoreTable* table, uint64_t key) noexcept nogil:
    cdef const ScoreEntry* pair = &table.entries[key & table.mask]
    return pair if pair[0].key == key else pair + 1 if pair[1].key == key else NULL


cdef inline void store_score(ScoreTable* table, ScoreEntry entry) noexcept nogil:
    cdef ScoreEntry* pair = &table.entries[entry.key & table.mask]
    if pair[0].key == entry.key:
        pair[0] = entry
    elif entry.depth >= pair[0].depth:
        pair[1] = pair[0]
        pair[0] = entry
    else:
        pair[1] = entry


cdef bint reserve(ScoreTable* table, int64_t wanted) noexcept nogil:
    """Makes room for about `wanted` entries, keeping the old ones. False without any memory."""
    cdef ScoreTable old = table[0]
    cdef size_t i, count = FEWEST_ENTRIES
    while count < table.limit and <int64_t>count < wanted:
        count *= 2
    if old.entries != NULL and count <= old.mask + 2:
        return True
    table.entries = <ScoreEntry*>calloc(count, sizeof(ScoreEntry))
    if table.entries == NULL:
        table.entries = old.entries
        return old.entries != NULL
    table.mask = count - 2
    if old.entries != NULL:
        for i in range(old.mask + 2):
            if old.entries[i].bound:
                store_score(table, old.entries[i])
        free(old.entries)
    return True
