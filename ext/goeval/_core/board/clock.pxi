# Limits on a search, looked at every few hundred nodes.

cdef extern from "Python.h":
    int PyErr_CheckSignals()

cdef extern from *:
    """
    #include <time.h>
    static double goeval_now(void) {
        struct timespec t;
    #ifdef CLOCK_MONOTONIC
        clock_gettime(CLOCK_MONOTONIC, &t);
    #else
        timespec_get(&t, TIME_UTC);
    #endif
        return t.tv_sec + 1e-9 * t.tv_nsec;
    }
    """
    double now "goeval_now"() noexcept nogil

cdef enum:
    NODES_PER_LOOK = 256

cdef double SECONDS_PER_SIGNAL_CHECK = 0.02  # each takes the GIL, which other threads may hold


cdef class StopFlag:
    """Lets one thread end the searches of another, which then return what they have."""

    def set(self):
        self.raised = True

    def is_set(self):
        return self.raised != 0


cpdef validate_limits(seconds, nodes):
    """Each may be None."""
    if seconds is not None and not (isinstance(seconds, (float, Real)) and seconds > 0):
        raise GoevalError(f"the time limit must be a number above 0, not {seconds!r:.40}")
    if nodes is not None and not (isinstance(nodes, (int, Integral)) and nodes > 0):
        raise GoevalError(f"the node limit must be a whole number above 0, not {nodes!r:.40}")


cdef int start_clock(Clock* clock, object seconds, object nodes, StopFlag stop) except -1:
    validate_limits(seconds, nodes)
    clock.nodes = 0
    clock.max_nodes = INT64_MAX if nodes is None else min(nodes, INT64_MAX)
    clock.next_look = min(clock.max_nodes, NODES_PER_LOOK)
    clock.deadline = INFINITY if seconds is None else now() + <double>min(seconds, 1e18)
    clock.next_signal_check = now() + SECONDS_PER_SIGNAL_CHECK
    clock.stop = NULL if stop is None else &stop.raised
    clock.out = clock.interrupted = False
    return 0


cdef bint check_limits(Clock* clock) noexcept nogil:
    cdef double time = now()
    if time >= clock.next_signal_check and not clock.interrupted:
        clock.next_signal_check = time + SECONDS_PER_SIGNAL_CHECK
        with gil:
            clock.interrupted = PyErr_CheckSignals() != 0
    clock.out = (clock.interrupted or clock.nodes >= clock.max_nodes or time >= clock.deadline
                 or (clock.stop != NULL and clock.stop[0] != 0))
    clock.next_look = 0 if clock.out else min(clock.max_nodes, clock.nodes + NODES_PER_LOOK)
    return clock.out
