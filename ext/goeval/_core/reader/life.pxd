# Life and death at a glance, from a survey.

from goeval._core.position cimport Colour
from goeval._core.reader.fight cimport Fight
from goeval._core.reader.survey cimport Survey

cdef enum Belief:
    NO
    LIKELY   # a guess, which the result must show
    CERTAIN  # given the walls

cdef Belief has_two_eyes(const Survey* survey, bint guessing) noexcept nogil
cdef Belief lacks_eye_space(const Survey* survey, const Fight* fight) noexcept nogil
cdef bint has_escaped(const Survey* survey, const Fight* fight, Colour colour,
                      int role) noexcept nogil
cdef bint wins_by_ladder(const Survey* survey, Fight* fight) noexcept nogil
