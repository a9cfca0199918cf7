# The work on either side of the network. In NumPy it takes some fifty calls, and holds the GIL.
#
# A view lists the board's points as the network is shown them: turned, and perhaps only a window.


cdef class Views:
    # One for each board of a batch, from int16 indices of the shape (boards, rows, columns).
    cdef HeldArray indices
    cdef tuple shape
    cdef int boards, points, area

    def __cinit__(self, indices, int area):
        self.indices, self.shape = HeldArray(indices, 2 * indices.size), indices.shape
        self.boards, self.points, self.area = len(indices), indices[0].size, area
        assert all(0 <= self.index(0, i) < area for i in range(indices.size))

    cdef inline int index(self, int board, int point) noexcept:
        return (<int16_t*>self.indices.view.buf)[board * self.points + point]

    def gather(self, planes, pools):
        """The network's inputs, from those that `write_inputs` made for each board."""
        from numpy import zeros

        cdef HeldArray held_planes = HeldArray(planes, self.boards * self.area * WIDTH)
        cdef HeldArray held_pools = HeldArray(pools, self.boards * self.area * 4)
        cdef int board, point, source, i, width = 0
        cdef int16_t columns[2][POINTS]
        cdef int16_t* pool = <int16_t*>held_pools.view.buf
        for board in range(self.boards):
            width = max(width, self.number_pools(board, pool, columns))
        width += 1  # an empty pool, as in training's batches, so that other boards change nothing
        seen = zeros((*self.shape, WIDTH), "float32")
        members = zeros((self.boards, self.points, width), "float32")
        cdef HeldArray held_seen = HeldArray(seen, seen.nbytes)
        cdef HeldArray held_members = HeldArray(members, members.nbytes)
        cdef float* row = <float*>held_seen.view.buf
        cdef float* member = <float*>held_members.view.buf
        for board in range(self.boards):
            self.number_pools(board, pool, columns)
            for point in range(self.points):
                source = board * self.area + self.index(board, point)
                for i in range(WIDTH):
                    row[i] = (<Row*>held_planes.view.buf)[source][i]
                for i in range(2):
                    if pool[2 * source + i] >= 0:
                        member[columns[i][pool[2 * source + i]]] = 1
                row, member = row + WIDTH, member + width
        return seen, members

    cdef int number_pools(self, int board, int16_t* pools, int16_t[2][POINTS] columns) noexcept:
        """Gives a column to each string and area in view, and counts them."""
        cdef int point, kind, pool, count = 0
        memset(columns, -1, 2 * POINTS * sizeof(int16_t))
        for point in range(self.points):
            for kind in range(2):
                pool = pools[2 * (board * self.area + self.index(board, point)) + kind]
                if pool >= 0 and columns[kind][pool] < 0:
                    columns[kind][pool] = count
                    count += 1
        return count

    def scatter(self, output, float unseen):
        """In reading order. The last axis has each point shown, and perhaps the pass."""
        from numpy import full

        cdef int row, point, passes = output.shape[output.ndim - 1] - self.points
        cdef int rows = output.size // (self.points + passes)
        placed = full((*output.shape[:output.ndim - 1], self.area + passes), unseen, "float32")
        cdef HeldArray held_output = HeldArray(output, 4 * output.size)
        cdef HeldArray held_placed = HeldArray(placed, placed.nbytes)
        cdef float* values = <float*>held_output.view.buf
        cdef float* whole = <float*>held_placed.view.buf
        for row in range(rows):
            for point in range(self.points):
                whole[self.index(row * self.boards // rows, point)] = values[point]
            memcpy(whole + self.area, values + self.points, passes * sizeof(float))
            values, whole = values + self.points + passes, whole + self.area + passes
        return placed


def normalise_policy(planes, policy):
    """In place, from log chances to the chances of the legal moves. A pass may come last."""
    cdef int i, area = planes.size // WIDTH, moves = len(policy)
    cdef HeldArray held_planes = HeldArray(planes, area * WIDTH)
    cdef HeldArray held_policy = HeldArray(policy, 4 * moves)
    cdef float* chances = <float*>held_policy.view.buf
    cdef uint8_t* row
    cdef double total = 1e-30
    for i in range(moves):
        row = (<Row*>held_planes.view.buf)[min(i, area - 1)]
        if i >= area:
            chances[i] = exp(chances[i]) + 1e-12
        elif row[IN_STONE] or row[IN_STONE + 1] or row[IN_LEAVES] or row[IN_KO]:
            chances[i] = 0
        else:
            chances[i] = exp(chances[i])
        total += chances[i]
    for i in range(moves):
        chances[i] /= total


def normalise_ownership(planes, owners, int sign):
    """In place, from the mover's log-odds to Black's ownership. Returns the stones' variance."""
    cdef int i, area = len(owners)
    cdef HeldArray held_planes = HeldArray(planes, area * WIDTH)
    cdef HeldArray held_owners = HeldArray(owners, 4 * area)
    cdef Row* rows = <Row*>held_planes.view.buf
    cdef float* values = <float*>held_owners.view.buf
    cdef double variance = 0
    for i in range(area):
        values[i] = 2 / (1 + exp(-sign * values[i])) - 1
        if rows[i][IN_STONE] or rows[i][IN_STONE + 1]:
            variance += 1 - values[i] * values[i]
    return variance
