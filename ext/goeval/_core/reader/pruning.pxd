# Guesses at moves that need no reading.

from goeval._core.position cimport Point
from goeval._core.reader.fight cimport Fight
from goeval._core.reader.survey cimport Survey

# If p does nothing for eyes, cuts or ways out: the string whose liberty it is, or PASS.
cdef Point idle_beside(const Survey* survey, const Fight* fight, Point p) noexcept nogil
# The same number for liberties that are as good as interchangeable; 0 if p is not of that kind.
cdef unsigned likeness(const Survey* survey, const Fight* fight, Point p) noexcept nogil
