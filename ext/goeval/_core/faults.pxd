# Where a plan to capture without self-atari fails.

from libc.stdint cimport uint16_t

from goeval._core.fill cimport Fill
from goeval._core.plans cimport Plans
from goeval._core.study cimport Study

cdef struct Faults:
    # The groups of moves that fail and have the fewest remedies. A remedy is a point to play, or
    # the head of a string to capture.
    int hopeless, needy  # how many fail outright, and how many unless they get the last move
    Fill remedies[3]     # of the best hopeless one, and the two best needy ones

cdef void note_fault(
    Study* study, const uint16_t* moves, int count, bint hopeless, Faults* faults) noexcept nogil
cdef void check_final_string(
    Study* study, const uint16_t* moves, int count, Faults* faults) noexcept nogil
# Queues every extension of the plan that could cure its most nearly incurable fault.
cdef void mend(Study* study, const Faults* faults, Plans* plans) noexcept nogil


cdef inline bint is_faulty(const Faults* faults) noexcept nogil:
    return faults.hopeless > 0 or faults.needy > 1
