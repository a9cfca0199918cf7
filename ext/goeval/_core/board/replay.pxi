# Plays a whole line of a record in one call.


# For code that writes steps: point = ORIGIN + row * ROW_STEP + column, top row first.
ORIGIN = MARGIN * STRIDE + MARGIN
ROW_STEP = STRIDE
PASS_POINT = PASS
CLEAR_POINT = 0
ADD_STONE = {"b": BLACK << KIND_SHIFT, "w": WHITE << KIND_SHIFT}
PLAY_STONE = {"b": (MOVE + BLACK) << KIND_SHIFT, "w": (MOVE + WHITE) << KIND_SHIFT}


cdef Py_ssize_t open_replay(Replay* replay, const Position* pos, bytes steps) except -1:
    cdef Py_ssize_t i, moves = 0
    cdef int kind, p
    cdef bint is_move
    replay.step = <const uint16_t*><const char*>steps
    replay.end = replay.step + len(steps) // 2
    for i in range(len(steps) // 2):
        kind, p = replay.step[i] >> KIND_SHIFT, replay.step[i] & POINT_MASK
        is_move = kind == MOVE + BLACK or kind == MOVE + WHITE
        moves += is_move
        if not (is_move and p == PASS) and (
                p >= POINTS or pos.colour[p] == EDGE or not (is_move or kind <= WHITE)):
            raise GoevalError(f"step {i} of the line does not fit the board")
    return moves


cdef int apply_setup(Replay* replay, Position* pos) noexcept nogil:
    cdef Point p
    cdef int removed = 0
    while at_setup(replay):
        pos.colour[replay.step[0] & POINT_MASK] = replay.step[0] >> KIND_SHIFT
        replay.step += 1
    if rebuild(pos) != NOWHERE:
        for p in range(first_point(), end_point(pos)):
            if pos.head[p] != NOWHERE and liberties_of(pos, p) == 0:
                pos.colour[p] = EMPTY
                removed += 1
        rebuild(pos)
    return removed


def replay_line(CoreBoard board not None, bytes steps not None, Py_ssize_t moves):
    """Plays up to `moves` moves as recorded, and returns the (move number, cause) of odd ones.

    The causes are "ko" and "suicide", which are played, and "occupied", which ends the replay.
    "setup" means that the setup after the move left stones without liberties, which came off.
    """
    cdef Replay replay
    cdef Py_ssize_t number
    cdef Colour colour
    cdef Point p
    cdef bint retakes
    odd = []
    moves = min(moves, open_replay(&replay, &board.pos, steps))
    for number in range(moves + 1):
        if number:
            colour, p = move_colour(&replay), move_point(&replay)
            if board.pos.head[p] != NOWHERE:
                return odd + [(number, "occupied")]
            retakes = p == board.pos.ko and colour == board.pos.ko_colour
            board.push(colour, p)
            replay.step += 1
            if retakes or board.history[board.turns - 1].move.prisoners < 0:
                odd.append((number, "ko" if retakes else "suicide"))
        if at_setup(&replay):
            board.turns = 0  # setup cannot be undone
            if apply_setup(&replay, &board.pos):
                odd.append((number, "setup"))
    return odd
