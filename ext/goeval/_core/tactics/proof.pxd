# Checks a capture that the search believes in against every legal defence.

from libc.stdint cimport int64_t

from goeval._core.position cimport Point
from goeval._core.tactics.search cimport Search

# Of the search's first position, stopping when the clock has counted to `last_node`. Returns the
# attacker's move (PASS if the defender starts) if the string is certainly caught, without a ko,
# and otherwise NOWHERE. The search is told of any defence that works.
cdef Point prove_capture(Search* search, int64_t last_node) noexcept nogil
