# The capture reader as Python sees it.


CaptureResult = namedtuple("CaptureResult", "wins code move proved line nodes")


def read_capture(CoreBoard board not None, Point stone, bint attacking, seconds, nodes,
                 StopFlag stop=None, bint explain=False, bytes weights=None):
    """Can the string be captured, or saved? Lines and proofs need `explain`."""
    if board.pos.head[checked_point(&board.pos, stone)] == NOWHERE:
        raise GoevalError(f"there is no stone at {vertex_of(board, stone)}")
    weights = shipped("capture") if weights is None else weights
    if len(weights) != 2 * FEATURES:
        raise GoevalError("the pattern weights do not fit this build")
    cdef Position pos = board.pos
    cdef Colour mover = other(pos.colour[stone]) if attacking else pos.colour[stone]
    cdef Point line[LONGEST_LINE]
    cdef Clock clock
    cdef CaptureSearch search
    cdef Verdict found
    cdef int length = 0
    cdef long long spent
    search.weights = <const int8_t*><const char*>weights
    start_clock(&clock, seconds, nodes, stop)
    with nogil:
        open_search(&search, &pos, stone, mover, &clock)
        found = decide_with_care(&search) if explain else decide_quickly(&search)
        spent = clock.nodes
        if explain and not clock.interrupted:
            length = main_line(&search, &found, line)
        close_search(&search)
    raise_if_interrupted(&clock)
    # The proof assumes simple ko and no suicide.
    proved = found.proved and not board.allows_suicide and not board.forbids_repeats
    move = None if found.move == NOWHERE else found.move
    wins = UNKNOWN if not found.finished else NO if found.code == FAILS else YES
    return CaptureResult(wins, found.code, move, proved, [p for p in line[:length]], spent)
