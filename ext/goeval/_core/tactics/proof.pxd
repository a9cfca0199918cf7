# Checks a capture that the search believes in against every legal defence.

from goeval._core.tactics.audit cimport Inquiry

# Of the search's current position. True if the string is certainly caught; if the defender met a
# ko ban on the way, that holds only for the search's ko threats. Like the audit, it tells the
# search of any defence that works.
cdef bint prove_capture(Inquiry* inquiry) noexcept nogil
