# The limits of one question: nodes, time, Ctrl-C, and a request to stop from another thread.

from libc.stdint cimport int64_t

cdef struct Clock:
    int64_t nodes      # counted so far
    int64_t max_nodes
    int64_t next_look  # the count at which the time and signals are looked at again
    double deadline, next_signal_check
    const int* stop    # a StopFlag's, or NULL
    bint out           # a limit was reached; searches unwind when they see it
    bint interrupted   # a Python exception is waiting for `finish`


cdef class StopFlag:
    cdef int raised


cdef double now() noexcept nogil
# `seconds` and `nodes` are checked here; each may be None. Keep `stop` alive while the clock runs.
cdef int start(Clock* clock, object seconds, object nodes, StopFlag stop) except -1
cdef bint look(Clock* clock) noexcept nogil


cdef inline bint tick(Clock* clock) noexcept nogil:
    """Counts a node, and says whether to give up."""
    clock.nodes += 1
    return clock.nodes >= clock.next_look and look(clock)


cdef inline int finish(const Clock* clock) except -1:
    """Raises what interrupted the search, if anything did."""
    return -1 if clock.interrupted else 0
