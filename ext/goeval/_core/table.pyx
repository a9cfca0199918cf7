"""Sizes the transposition table. It starts small, so that a short search stays short."""

from libc.stdlib cimport calloc, free

cdef enum:
    FEWEST_ENTRIES = 1 << 8
    MOST_ENTRIES = 1 << 21  # 48 MB


cdef bint reserve(Table* table, int64_t wanted) noexcept nogil:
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
