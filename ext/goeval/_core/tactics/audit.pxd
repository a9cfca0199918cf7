# A second look at a capture that the search believes in: tries the defences that it left out.
#
# Where a defence works, the search is told, and looks for another way to capture.

from libc.stdint cimport int64_t

from goeval._core.tactics.search cimport Search, stopped
from goeval._core.tactics.zone cimport Zone

cdef struct Inquiry:
    Search* search
    int64_t last_node
    int64_t patience   # a defence goes back to the search if this many nodes do not refute it
    bint met_ban       # the defender did, somewhere
    bint sampled       # the audit got through the very hardest lines, at least

# Of the search's current position, starting with the lines that were hardest to read. False if
# the capture was overturned or the nodes ran out.
cdef bint audit(Inquiry* inquiry) noexcept nogil
# With the defender to move: does the search refute a move at every point of `points`?
cdef bint glance(Inquiry* inquiry, const Zone* points) noexcept nogil


cdef inline bint exhausted(const Inquiry* inquiry) noexcept nogil:
    return stopped(inquiry.search) or inquiry.search.clock.nodes >= inquiry.last_node
