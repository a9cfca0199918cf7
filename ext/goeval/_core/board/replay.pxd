# A line of a game record, as 16-bit steps: (kind << KIND_SHIFT) | point.
#
# Kinds EMPTY, BLACK and WHITE set up a point; MOVE + BLACK and MOVE + WHITE play there, or pass.
# The position "after move n" includes the setup that follows it, up to the next move.

cdef enum:
    KIND_SHIFT = 10
    POINT_MASK = 1023
    MOVE = 4

cdef struct Replay:
    const uint16_t* step
    const uint16_t* end

# Checks that the steps are well formed for the board, and returns how many are moves.
# Keep `steps` alive while the replay runs.
cdef Py_ssize_t open_replay(Replay* replay, const Position* pos, bytes steps) except -1
# Applies the setup steps that come next, and counts the stones that come off for want of liberties.
cdef int apply_setup(Replay* replay, Position* pos) noexcept nogil


cdef inline bint at_setup(const Replay* replay) noexcept nogil:
    return replay.step < replay.end and replay.step[0] >> KIND_SHIFT < MOVE


cdef inline int move_colour(const Replay* replay) noexcept nogil:
    return (replay.step[0] >> KIND_SHIFT) - MOVE


cdef inline int move_point(const Replay* replay) noexcept nogil:
    return replay.step[0] & POINT_MASK
