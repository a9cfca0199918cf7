# Whose each point is likely to be at the end of the game. An estimate, never a proof.

from goeval._core.position cimport POINTS, Colour, Point, Position

cdef struct Ownership:
    float entropy[POINTS]  # raw, by head
    float life[POINTS]     # by head: the chance that the string stays on the board
    float black[POINTS]    # from -1, surely White's, to 1, surely Black's

# Returns the sum of `black`: Black's lead by area. Leaves the position as it found it.
cdef float estimate(Position* pos, Colour to_play, Ownership* owners) noexcept nogil
