# Benson's argument for an attacker who may not play self-atari. It proves most of the strings
# that cannot be taken without a sacrifice, and never a wrong one.

from goeval._core.fill cimport PointSet
from goeval._core.position cimport Point, Position

cdef struct Verdicts:
    # Heads of the strings judged so far in one position. Start with both sets clear.
    PointSet standing, fallen

cdef bint needs_sacrifice(const Position* pos, Point stone, Verdicts* known) noexcept nogil
