"""The reader's transposition table."""

from libc.stdlib cimport calloc, free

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
