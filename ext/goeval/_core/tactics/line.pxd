from goeval._core.position cimport Point
from goeval._core.tactics.capture cimport Verdict
from goeval._core.tactics.ladder cimport LONGEST_LADDER
from goeval._core.tactics.search cimport DEEPEST, Search

cdef enum:
    LONGEST_LINE = DEEPEST + LONGEST_LADDER

# The main line of a finished search, beginning with the verdict's move if it has one. It ends with
# the capture, where a ko must be fought, or where the reading grows thin. The moves are played on
# the search's position and not taken back.
cdef int main_line(Search* search, const Verdict* verdict, Point* line) noexcept nogil
