# Feature planes for a stack of positions, which any number of threads can work on together.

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

cdef enum:
    # Positions that a thread takes at a time: enough that it seldom needs the GIL.
    BATCH = 32
    SLOW_BATCH = 4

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


cdef void write_planes(Position* pos, const Layout* layout, float* out) noexcept nogil:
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


cdef inline Point load(Position* pos, const uint8_t* cells) noexcept nogil:
    """Returns a stone without liberties, or NOWHERE."""
    cdef int row, column
    for row in range(pos.rows):
        for column in range(pos.columns):
            pos.colour[point_at(row, column)] = cells[row * pos.columns + column] % 3
    return rebuild(pos)


def line_cells(CoreBoard board not None, bytes steps not None):
    """The positions of a line that starts from `board`, as `cells` gives each."""
    cdef Position pos = board.pos
    cdef Replay replay
    cdef Undo move
    cdef Py_ssize_t i, positions = open_replay(&replay, &pos, steps) + 1
    cdef bytearray cells = bytearray(positions * pos.rows * pos.columns)
    cdef char* out = cells
    cdef int row
    apply_setup(&replay, &pos)
    for i in range(positions):
        if i:
            replay_move(&replay, &pos, &move)
        for row in range(pos.rows):
            memcpy(out, &pos.colour[point_at(row, 0)], pos.columns)
            out += pos.columns
    return cells


cdef class PlaneJob:
    """From `cells`, a byte a point, to `out`, float32 (positions, planes, rows, columns)."""

    cdef CoreBoard board
    cdef Layout layout
    cdef HeldArray cells, out
    cdef StopFlag stop
    # Changed only under the GIL.
    cdef Py_ssize_t positions, taken, first_illegal
    cdef Point breathless

    def __cinit__(self, size, positions, cells, planes, out):
        columns, rows = size
        self.board = CoreBoard(columns, rows)
        self.positions = self.first_illegal = positions
        for name in planes:
            if name not in PLANES or self.layout.wanted[<int>PLANES.index(name)]:
                raise GoevalError(f"{name!r:.40} is repeated or is not one of the planes "
                                  f"{', '.join(PLANES)}")
            self.layout.planes[self.layout.count] = PLANES.index(name)
            self.layout.wanted[self.layout.planes[self.layout.count]] = True
            self.layout.count += 1
        self.cells = HeldArray(cells, positions * rows * columns)
        self.out = HeldArray(out, positions * self.layout.count * rows * columns * sizeof(float))
        self.stop = StopFlag()

    def work(self):
        """Takes positions in order until none are left, one is illegal, or `cancel` is called."""
        cdef Position pos = self.board.pos
        cdef Py_ssize_t i = 0, first, last, area = pos.rows * pos.columns
        cdef Point breathless = NOWHERE
        cdef int batch = SLOW_BATCH if self.layout.wanted[<int>ENTROPY_NO_SELF_ATARI] else BATCH
        cdef Clock clock
        start_clock(&clock, None, None, self.stop)
        while self.taken < self.first_illegal and not check_limits(&clock):
            first = self.taken
            last = self.taken = min(first + batch, self.positions)
            with nogil:
                for i in range(first, last):
                    breathless = load(&pos, <const uint8_t*>self.cells.view.buf + i * area)
                    if breathless != NOWHERE or check_limits(&clock):
                        break
                    write_planes(&pos, &self.layout,
                                 <float*>self.out.view.buf + i * self.layout.count * area)
            if breathless != NOWHERE and i < self.first_illegal:
                self.first_illegal, self.breathless = i, breathless
        raise_if_interrupted(&clock)

    def cancel(self):
        self.stop.set()

    def check(self):
        """Once all threads are done, refuses the first position that was illegal."""
        if self.first_illegal < self.positions:
            raise GoevalError(f"board {self.first_illegal}: the string at "
                              f"{vertex_of(self.board, self.breathless)} has no liberties")
