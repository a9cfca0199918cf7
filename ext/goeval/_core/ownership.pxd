# Whose each point is likely to be at the end of the game. An estimate, never a proof.

from goeval._core.position cimport POINTS, Colour, Point, Position

cdef struct Ownership:
    float entropy[POINTS]  # raw, by head
    float life[POINTS]     # by head: the chance that the string stays on the board
    float prisoners        # Black's expected lead in captures still to come

# Returns Black's expected lead by area. Leaves the position as it found it.
cdef float estimate(Position* pos, Colour to_play, Ownership* owners) noexcept nogil
