# What the network is shown of a position: cheap readings as planes, and what to pool over.
#
# The shipped weights were trained on exactly these values, so a change here needs new weights.

# "Own" is the player to move. The caller fills in the last four, which the stones do not tell.
INPUT_PLANES = (
    "board", "line", "own", "enemy", "own-area", "enemy-area", "own-pass-alive",
    "enemy-pass-alive", "own-entropy", "enemy-entropy", "stones", "liberties-1", "liberties-2",
    "liberties-3", "liberties", "ladder", "ladder-lost", "ladder-attack", "ladder-escape",
    "own-suicide", "own-leaves-1", "own-leaves-2", "own-leaves", "enemy-suicide", "enemy-leaves-1",
    "enemy-leaves-2", "enemy-leaves", "runs-into-ladder", "ko", "last-1", "last-2", "last-3",
)

cdef enum:
    IN_BOARD = 0
    IN_LINE = 1
    IN_STONE = 2  # these four are pairs: own, then enemy
    IN_AREA = 4
    IN_ALIVE = 6
    IN_ENTROPY = 8
    IN_SIZE = 10
    IN_FEW_LIBERTIES = 11
    IN_MANY_LIBERTIES = 14
    IN_LADDER = 15
    IN_LADDER_LOST = 16
    IN_LADDER_ATTACK = 17
    IN_LADDER_ESCAPE = 18
    IN_LEAVES = 19  # four for each side
    IN_RUNS_INTO_LADDER = 27
    IN_KO = 28
    WIDTH = 32

cdef enum:
    ONE = 32  # the byte that stands for 1.0
    AREA_REACH = 3  # steps; a stone's area ends there
    MOST_LEFT = 8  # liberties

INPUT_ONE = ONE

ctypedef uint8_t[WIDTH] Row


cdef inline uint8_t squash(double value) noexcept nogil:
    return <uint8_t>min(log1p(value) * ONE / 2 + 0.5, 2 * ONE)


cdef void describe_string(Position* pos, Point head, Colour mover, const PointSet* alive,
                          Budget* budget, Row* rows) noexcept nogil:
    cdef int i, side = pos.colour[head] != mover, liberties = pos.liberties[head]
    cdef Point move, p = head
    cdef Row row
    memset(row, 0, WIDTH)
    row[IN_STONE + side] = ONE
    row[IN_ALIVE + side] = ONE * has(alive, head)
    row[IN_ENTROPY + side] = squash(entropy_of(measure_raw(pos, head, budget)))
    row[IN_SIZE] = squash(pos.stones[head] - 1)
    row[IN_MANY_LIBERTIES] = squash(liberties - 1)
    if liberties <= 3:
        row[IN_FEW_LIBERTIES + liberties - 1] = ONE
    move = ladder_attack(pos, head) if liberties <= 2 else NOWHERE
    if move != NOWHERE:
        row[IN_LADDER] = ONE
        if side:
            rows[move][IN_LADDER_ATTACK] = ONE
        if liberties == 1:
            move = ladder_escape(pos, head)
            row[IN_LADDER_LOST] = ONE * (move == NOWHERE)
            if move > PASS and not side:
                rows[move][IN_LADDER_ESCAPE] = ONE
    while True:
        for i in range(WIDTH):
            rows[p][i] |= row[i]
        p = pos.next[p]
        if p == head:
            return


cdef void describe_move(Position* pos, Point p, Colour mover, uint8_t* row) noexcept nogil:
    cdef int side, left
    cdef Colour colour
    cdef Undo record
    for side in range(2):
        colour = other(mover) if side else mover
        left = 0 if is_suicide(pos, colour, p) else liberties_after(pos, colour, p, MOST_LEFT)
        if left <= 2:
            row[IN_LEAVES + 4 * side + left] = ONE
        row[IN_LEAVES + 4 * side + 3] = min(left, MOST_LEFT) * ONE // 4
        if left == 2 and not side:
            play(pos, colour, p, &record)
            row[IN_RUNS_INTO_LADDER] = ONE * (ladder_attack(pos, p) != NOWHERE)
            undo(pos, &record)


cdef void share_out(const Position* pos, Colour mover, const Row* rows,
                    uint8_t* owner) noexcept nogil:
    """Gives each empty point to the nearer colour, or to the only one that can safely play it."""
    cdef Point queue[MAX_AREA]
    cdef uint8_t steps[POINTS]
    cdef int i, taken = 0, count = 0
    cdef Point p, q
    cdef bint barred_own, barred_enemy
    for p in range(POINTS):
        owner[p] = pos.colour[p]
        steps[p] = 0
        if owner[p] == BLACK or owner[p] == WHITE:
            queue[count] = p
            count += 1
    while taken < count and steps[queue[taken]] < AREA_REACH:
        p = queue[taken]
        taken += 1
        for i in range(4):
            q = neighbour(p, i)
            if owner[q] == EMPTY:
                steps[q] = steps[p] + 1
                queue[count] = q
                count += 1
            if steps[q] == steps[p] + 1:
                owner[q] |= owner[p]  # both colours make EDGE, which is nobody
    for i in range(count):
        p = queue[i]
        if owner[p] == EDGE and steps[p] == 1:
            barred_own = rows[p][IN_LEAVES + 3] <= ONE // 4 and not would_capture(pos, mover, p)
            barred_enemy = (rows[p][IN_LEAVES + 7] <= ONE // 4
                            and not would_capture(pos, other(mover), p))
            if barred_own != barred_enemy:
                owner[p] = other(mover) if barred_own else mover


cdef void flood_area(const Position* pos, const uint8_t* owner, Point start, int number,
                     int16_t* areas) noexcept nogil:
    """Through the colour's own points, and across diagonals and bamboo joints."""
    cdef Point stack[MAX_AREA]
    cdef Point found[12]
    cdef int i, ahead, aside, near, count = 1
    cdef Colour colour = owner[start]
    cdef Point p
    stack[0] = start
    areas[start] = number
    while count:
        count -= 1
        p = stack[count]
        near = 0
        for i in range(4):
            found[near] = neighbour(p, i)
            near += 1
            ahead = neighbour(0, i)
            aside = 1 if i == 0 else -STRIDE if i == 1 else STRIDE if i == 2 else -1
            if pos.colour[p] != colour or pos.colour[p + ahead] != EMPTY:
                continue
            if pos.colour[p + aside] == EMPTY and pos.colour[p + ahead + aside] == colour:
                found[near] = p + ahead + aside
                near += 1
            if pos.colour[p + 2 * ahead] == colour and (
                    is_bamboo(pos, p, ahead, aside) or is_bamboo(pos, p, ahead, -aside)):
                found[near] = p + 2 * ahead
                near += 1
        for i in range(near):
            if owner[found[i]] == colour and areas[found[i]] < 0:
                areas[found[i]] = number
                stack[count] = found[i]
                count += 1


cdef inline bint is_bamboo(const Position* pos, Point p, int ahead, int aside) noexcept nogil:
    return (pos.colour[p + aside] == pos.colour[p] and pos.colour[p + aside + ahead] == EMPTY
            and pos.colour[p + aside + 2 * ahead] == pos.colour[p])


def write_inputs(CoreBoard board not None, planes, pools):
    """Fills `planes`, uint8 (rows, columns, INPUT_PLANES), and `pools`, int16 (rows, columns, 2).

    `pools` numbers each point's string and its area, from 0 and with -1 for none. An area is a
    loosely linked group with the empty points nearest to it.
    """
    cdef Position pos = board.pos
    cdef Colour mover = board.next_colour
    cdef Row rows[POINTS]
    cdef uint8_t owner[POINTS]
    cdef int16_t strings[POINTS]
    cdef int16_t areas[POINTS]
    cdef Budget budget = full_budget()
    cdef PointSet alive
    cdef int i, row, column, string_count = 0, area_count = 0
    cdef Point p
    cdef HeldArray held_planes = HeldArray(planes, pos.rows * pos.columns * WIDTH)
    cdef HeldArray held_pools = HeldArray(pools, pos.rows * pos.columns * 2 * sizeof(int16_t))
    cdef uint8_t* plane_out = <uint8_t*>held_planes.view.buf
    cdef int16_t* pool_out = <int16_t*>held_pools.view.buf
    with nogil:
        pos.ko = NOWHERE
        memset(rows, 0, sizeof(rows))
        memset(strings, -1, sizeof(strings))
        memset(areas, -1, sizeof(areas))
        find_pass_alive(&pos, &alive)
        for p in range(first_point(), end_point(&pos)):
            if pos.colour[p] == EMPTY:
                describe_move(&pos, p, mover, rows[p])
            elif pos.head[p] == p:
                strings[p] = string_count
                string_count += 1
                describe_string(&pos, p, mover, &alive, &budget, rows)
        share_out(&pos, mover, rows, owner)
        for row in range(pos.rows):
            for column in range(pos.columns):
                p = point_at(row, column)
                if owner[p] == BLACK or owner[p] == WHITE:
                    rows[p][IN_AREA + (owner[p] != mover)] = ONE
                    if areas[p] < 0:
                        flood_area(&pos, owner, p, area_count, areas)
                        area_count += 1
                rows[p][IN_BOARD] = ONE
                i = min(row, column, pos.rows - 1 - row, pos.columns - 1 - column)
                rows[p][IN_LINE] = max(4 - i, 0) * ONE // 4
                i = row * pos.columns + column
                memcpy(plane_out + i * WIDTH, rows[p], WIDTH)
                pool_out[2 * i], pool_out[2 * i + 1] = strings[pos.head[p]], areas[p]
