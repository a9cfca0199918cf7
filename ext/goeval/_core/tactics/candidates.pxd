# The points that may matter to a string's capture, for either side.

from libc.stdint cimport uint8_t

from goeval._core.position cimport POINTS, Point, Position

cdef enum:
    MOST_CANDIDATES = 60

cdef struct Candidates:
    int count
    Point points[MOST_CANDIDATES]      # the target's liberties come first
    int remoteness[MOST_CANDIDATES]    # 0 for a liberty; ten more is about half as likely to work
    uint8_t place[POINTS]              # index in `points` plus one

cdef void find_candidates(const Position* pos, Point target, Candidates* found) noexcept nogil
