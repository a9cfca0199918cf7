# Where the two sides may play in a search about one string.

cdef enum:
    LARGEST_EYE_SPACE = 12
    LONGEST_RACE = 6  # liberties of a neighbour that is still worth attacking
    SHORT_OF_LIBERTIES = 2

cdef struct Scope:
    # Settled at the root, so that within a search the candidates depend on the position alone.
    Point target
    bint is_region  # only `points` may be played; otherwise they are the eye space
    PointList points


cdef inline bint is_plain_candidate(
        const Scope* scope, const Position* pos, Point p) noexcept nogil:
    """Quick, and true only of candidates, though not of them all."""
    return pos.colour[p] == EMPTY and (has(&scope.points.members, p) or (
        not scope.is_region and touches(pos, p, pos.head[scope.target])))


cdef void find_eye_space(const Position* pos, Point target, PointList* space) noexcept nogil:
    """The small regions beside the target, attacking stones included, for they may be taken."""
    cdef PointList liberties, region
    cdef Colour colour
    cdef int k, i, done
    start_with_liberties(&liberties, pos, target)
    for k in range(liberties.count):
        clear_list(&region)
        add_point(&region, liberties.points[k])
        done = 0
        while done < region.count <= LARGEST_EYE_SPACE:
            for i in range(4):
                colour = pos.colour[neighbour(region.points[done], i)]
                add_if(&region, neighbour(region.points[done], i),
                       colour != EDGE and colour != pos.colour[target])
            done += 1
        if region.count <= LARGEST_EYE_SPACE:
            for i in range(region.count):
                add_point(space, region.points[i])


cdef inline void add_if_weak(
        const Position* pos, Point p, int most, PointSet* seen, PointList* out) noexcept nogil:
    """The liberties of the string at p, if there is one and it has `most` or fewer."""
    cdef Point head = pos.head[p]
    if (not has(seen, head)) & (pos.liberties[head] <= most):
        put(seen, head)
        add_liberties(out, pos, head)


cdef void list_candidates(const Scope* scope, const Position* pos, PointList* out) noexcept nogil:
    """The empty points to consider, likeliest first. Some may be illegal; a pass is not listed."""
    cdef Point stone = scope.target
    cdef int k, i, liberties = liberties_of(pos, stone)
    cdef PointSet seen
    clear_list(out)
    if not scope.is_region:
        add_liberties(out, pos, stone)
        clear_set(&seen)
        put(&seen, NOWHERE)
        put(&seen, pos.head[stone])
        while True:
            for i in range(4):
                add_if_weak(pos, neighbour(stone, i), min(liberties + 1, LONGEST_RACE), &seen, out)
            stone = pos.next[stone]
            if stone == scope.target:
                break
        for k in range(liberties):
            for i in range(4):
                stone = neighbour(out.points[k], i)
                add_if(out, stone, pos.colour[stone] == EMPTY)
                add_if_weak(pos, stone, SHORT_OF_LIBERTIES, &seen, out)
    for k in range(scope.points.count):
        add_if(out, scope.points.points[k], pos.colour[scope.points.points[k]] == EMPTY)


cdef class Candidates:
    """The moves of a search about the string at `point`, as it stands on `board` now."""

    cdef Scope scope
    cdef CoreBoard board

    def __cinit__(self, CoreBoard board not None, point, region=None):
        cdef Point p
        self.board = CoreBoard.copy(board)
        self.scope.target = stone_of(self.board, point)
        self.scope.is_region = region is not None
        clear_list(&self.scope.points)
        if region is None:
            find_eye_space(&self.board.pos, self.scope.target, &self.scope.points)
            return
        if isinstance(region, str) or not hasattr(region, "__iter__"):
            raise GoevalError(f"a region is a collection of points, not {region!r:.40}")
        for p in sorted([point_of(self.board, each) for each in region]):
            add_if(&self.scope.points, p, p != PASS)

    def moves(self, CoreBoard board not None):
        """The legal candidates of the side to play on a later board, then "PASS"."""
        cdef Position pos = board.pos
        cdef PointList fill
        if board.size != self.board.size or (
                pos.colour[self.scope.target] != self.board.pos.colour[self.scope.target]):
            raise GoevalError("the target is not on this board")
        list_candidates(&self.scope, &pos, &fill)
        return [vertex_of(board, p) for p in sorted([q for q in fill.points[:fill.count]])
                if legality(&pos, board.next_colour, p) == LEGAL] + ["PASS"]
