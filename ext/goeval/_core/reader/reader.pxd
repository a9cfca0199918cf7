from goeval._core.reader.node cimport Search


cdef class Reader:
    cdef Search* search
    cdef bytes weights
    cdef int sampled_reach
    cdef readonly long long nodes  # read so far

    cdef void next_epoch(self) noexcept
    cdef int allow(self, first_moves) except -1
