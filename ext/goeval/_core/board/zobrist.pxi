# The random keys from which positions are hashed.


cdef void seed_keys() noexcept nogil:
    # SplitMix64 from a fixed seed, so that hashes and node counts repeat from run to run.
    cdef uint64_t state = 0, key
    cdef int colour, p
    for colour in range(4):
        for p in range(POINTS):
            state += 0x9E3779B97F4A7C15ULL
            key = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9ULL
            key = (key ^ (key >> 27)) * 0x94D049BB133111EBULL
            ZOBRIST[colour][p] = key ^ (key >> 31)


seed_keys()
