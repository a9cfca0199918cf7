from libc.stdint cimport uint64_t

from goeval._core.reader.node cimport Search
from goeval._core.reader.table cimport Result

# Reads the fight from where it stands until it is solved or the clock is out.
cdef Result prove(Search* search) noexcept nogil
# What the table holds that is valid here for a position `ahead` plies on (0 or 1), or NULL.
cdef const Result* recall(const Search* search, uint64_t key, int threats,
                          int ahead) noexcept nogil
