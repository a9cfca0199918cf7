# Feature planes for a stack of positions.

cdef enum Plane:
    IS_BLACK
    IS_WHITE
    LIBERTIES
    ENTROPY
    ENTROPY_NO_SELF_ATARI
    PASS_ALIVE
    ESTIMATED
    LADDER
    OWNERSHIP  # left at 0, for the caller to fill in
    PLANE_COUNT

PLANES = (
    "black", "white", "liberties", "entropy", "entropy-no-self-atari", "pass-alive", "estimated",
    "ladder", "ownership",
)

cdef struct Layout:
    int count
    int planes[PLANE_COUNT]    # in the order asked for
    bint wanted[PLANE_COUNT]


cdef void describe(Position* pos, Point head, const Layout* layout, const PointSet* alive,
                   Budget* budgets, float* features) noexcept nogil:
    cdef Measure result
    cdef int variant
    features[<int>IS_BLACK] = pos.colour[head] == BLACK
    features[<int>IS_WHITE] = pos.colour[head] == WHITE
    features[<int>LIBERTIES] = pos.liberties[head]
    features[<int>PASS_ALIVE] = layout.wanted[<int>PASS_ALIVE] and has(alive, head)
    features[<int>LADDER] = layout.wanted[<int>LADDER] and ladder_attack(pos, head) != NOWHERE
    features[<int>ESTIMATED] = features[<int>OWNERSHIP] = 0
    for variant in range(RAW, NO_SELF_ATARI + 1):
        if layout.wanted[<int>ENTROPY + variant]:
            result = measure(pos, head, variant, &budgets[variant])
            features[<int>ENTROPY + variant] = entropy_of(result)
            if not result.exact:
                features[<int>ESTIMATED] = 1


cdef void describe_position(Position* pos, const Layout* layout, float* out) noexcept nogil:
    cdef float by_head[POINTS][PLANE_COUNT]
    cdef Budget budgets[2]  # by variant, so that a plane does not depend on the others
    cdef PointSet alive
    cdef int i, row, column
    cdef Point p
    budgets[0] = budgets[1] = full_budget()
    if layout.wanted[<int>PASS_ALIVE]:
        find_pass_alive(pos, &alive)
    for i in range(<int>PLANE_COUNT):
        by_head[NOWHERE][i] = 0
    for p in range(first_point(), end_point(pos)):
        if pos.head[p] == p:
            describe(pos, p, layout, &alive, budgets, by_head[p])
    for i in range(layout.count):
        for row in range(pos.rows):
            for column in range(pos.columns):
                out[column] = by_head[pos.head[point_at(row, column)]][layout.planes[i]]
            out += pos.columns


def line_cells(CoreBoard board not None, bytes steps not None):
    """The positions of a line that starts from `board`, as `cells` gives each."""
    cdef Position pos = board.pos
    cdef Replay replay
    cdef Undo move
    cdef Py_ssize_t i, positions = open_replay(&replay, &pos, steps) + 1
    cdef bytearray cells = bytearray(positions * pos.rows * pos.columns)
    apply_setup(&replay, &pos)
    for i in range(positions):
        if i:
            replay_move(&replay, &pos, &move)
        write_cells(&pos, <char*>cells + i * pos.rows * pos.columns)
    return cells


def write_planes(CoreBoard empty not None, bytes cells not None, planes, out, Py_ssize_t first,
                 StopFlag stop):
    """Fills `out`, float32 (positions, planes, rows, columns), from a colour for each point.

    `planes` are distinct indices into PLANES. An error counts the positions from `first`.
    """
    cdef Position pos = empty.pos
    cdef Py_ssize_t i = 0, area = pos.rows * pos.columns, positions = len(cells) // area
    cdef const char* colours = cells
    cdef Point captured = NOWHERE
    cdef Layout layout
    cdef Clock clock
    memset(&layout, 0, sizeof(layout))
    for plane in planes:
        layout.planes[layout.count], layout.wanted[<int>plane] = plane, True
        layout.count += 1
    cdef HeldArray held = HeldArray(out, positions * layout.count * area * sizeof(float))
    start_clock(&clock, None, None, stop)
    with nogil:
        for i in range(positions):
            captured = read_cells(&pos, colours + i * area)
            if captured != NOWHERE or check_limits(&clock):
                break
            describe_position(&pos, &layout, <float*>held.view.buf + i * layout.count * area)
    raise_if_interrupted(&clock)
    if captured != NOWHERE:
        raise GoevalError(
            f"board {first + i}: the string at {vertex_of(empty, captured)} has no liberties")
