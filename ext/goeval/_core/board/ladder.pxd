# Ladders: every attacking move is atari, and three liberties are an escape.
#
# No table and no allocation. A ko counts for the defender, so a ladder that works needs none.
# Each function takes any stone of the string, and leaves the position as it found it.

cdef enum:
    LONGEST_LADDER = 500  # moves; it bounds the C stack too

# The attacker moves first. Returns the move that captures, or NOWHERE.
cdef Point ladder_attack(Position* pos, Point stone) noexcept nogil
# The string is in atari and its owner moves. Returns a way out (PASS if taking it would be a
# snapback or a ko), or NOWHERE.
cdef Point ladder_escape(Position* pos, Point stone) noexcept nogil
# Writes the moves of the chase to its end, whether capture or escape, and returns their number.
# `line` has room for LONGEST_LADDER points.
cdef int follow_ladder(Position* pos, Point stone, bint attacker_first, Point* line) noexcept nogil
