# The limits of one question: nodes, time, Ctrl-C, and a request to stop from another thread.

cdef struct Clock:
    int64_t nodes      # counted so far
    int64_t max_nodes
    int64_t next_look  # the count at which the time and signals are looked at again
    double deadline, next_signal_check
    const int* stop    # a StopFlag's, or NULL
    bint out           # a limit was reached; searches unwind when they see it
    bint interrupted   # a Python exception is waiting for `raise_if_interrupted`


cdef class StopFlag:
    cdef int raised


# `seconds` and `nodes` are checked here; each may be None. Keep `stop` alive while the clock runs.
cdef int start_clock(Clock* clock, object seconds, object nodes, StopFlag stop) except -1
cdef bint check_limits(Clock* clock) noexcept nogil


cdef inline bint count_node(Clock* clock) noexcept nogil:
    """Counts a node, and says whether to give up."""
    clock.nodes += 1
    return clock.nodes >= clock.next_look and check_limits(clock)


cdef inline int raise_if_interrupted(const Clock* clock) except -1:
    """Raises what interrupted the search, if anything did."""
    return -1 if clock.interrupted else 0
