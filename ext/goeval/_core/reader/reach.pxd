# How far a group can get. Both run between `find_roles` and `find_room`.

from goeval._core.reader.fight cimport Fight
from goeval._core.reader.survey cimport Survey

cdef void find_ways_out(Survey* survey, const Fight* fight) noexcept nogil
# Closes the points that take more than `reach` effort to get to. A guess.
cdef void trim_room(Survey* survey, const Fight* fight, int reach) noexcept nogil
