# A number for every string, written to arrays: for each position of a stack, or of a line.
#
# Along a line, a raw map is the last one with a few strings measured again: those whose liberties
# the move changed, those beside a region that it changed and that captures could close, and those
# whose eyes have any of these as a wall.

cdef enum:
    # The maps that follow those of the variants.
    COLOUR = NO_SELF_ATARI + 1
    LIBERTIES
    PASS_ALIVE
    LADDER

MAPS = ("entropy", "entropy-no-self-atari", "colour", "liberties", "pass-alive", "ladder")

cdef struct Dependant:
    Point head
    uint64_t walls

cdef struct Map:
    int kind
    Budget budget
    double* values
    char* exact
    int dependants  # the strings whose raw entropy rests on other strings
    Dependant by_dependant[MAX_AREA]


cdef inline void paint(const Position* pos, Point head, Map* out, double value,
                       bint exact) noexcept nogil:
    """A string's ring survives its capture, so this also wipes one that has just been taken."""
    cdef Point p = head
    while True:
        out.values[row_of(p) * pos.columns + column_of(p)] = value
        out.exact[row_of(p) * pos.columns + column_of(p)] = exact
        p = pos.next[p]
        if p == head:
            return


cdef void write_string(Position* pos, Point head, Map* out) noexcept nogil:
    cdef Plans plans
    if out.kind >= COLOUR:
        paint(pos, head, out, (
            pos.colour[head] if out.kind == COLOUR else pos.liberties[head] if out.kind == LIBERTIES
            else is_pass_alive(pos, head) if out.kind == PASS_ALIVE
            else ladder_attack(pos, head) != NOWHERE), True)
        return
    cdef Measure result = plan(pos, head, out.kind, &plans, &out.budget)
    paint(pos, head, out, entropy_of(result), result.exact)
    if plans.walls:
        out.by_dependant[out.dependants] = Dependant(head, plans.walls)
        out.dependants += 1


cdef void write_map(Position* pos, Map* out) noexcept nogil:
    cdef int i
    cdef Point p
    for i in range(pos.rows * pos.columns):
        out.values[i] = NAN
    memset(out.exact, True, pos.rows * pos.columns)
    out.dependants, out.budget = 0, full_budget()
    for p in range(first_point(), end_point(pos)):
        if pos.head[p] == p:
            write_string(pos, p, out)


cdef void add_walls(const Position* pos, Colour defender, Point inside,
                    PointList* stale) noexcept nogil:
    """Of the region at `inside`, unless it has an empty point that is no defender's liberty."""
    cdef PointList region
    cdef int i, done = 0, before = stale.count
    cdef Point q
    clear_list(&region)
    add_point(&region, inside)
    while done < region.count:
        inside = region.points[done]
        done += 1
        if pos.colour[inside] == EMPTY and count_beside(pos, inside, defender) == 0:
            shrink(stale, before)
            return
        for i in range(4):
            q = neighbour(inside, i)
            add_if(&region, q, (pos.colour[q] == EMPTY) | (pos.colour[q] == other(defender)))
            add_if(stale, pos.head[q], pos.colour[q] == defender)


cdef inline void add_neighbours(const Position* pos, Point p, PointList* stale) noexcept nogil:
    cdef int i
    for i in range(4):
        add_if(stale, pos.head[neighbour(p, i)], pos.head[neighbour(p, i)] != NOWHERE)


cdef void update_map(Position* pos, const Undo* move, Map* out) noexcept nogil:
    """Turns the raw map from before a move, not a suicide, into the map after it."""
    cdef uint64_t changed[3]  # walls, by colour
    cdef Colour enemy = other(move.colour)
    cdef Dependant dependant
    cdef PointList stale
    cdef Point p
    cdef int i, kept = 0
    changed[move.colour] = changed[enemy] = 0
    clear_list(&stale)

    add_point(&stale, pos.head[move.point])
    add_neighbours(pos, move.point, &stale)
    for i in range(move.merges):
        changed[move.colour] |= wall_bit(move.merged[i])
    for i in range(move.captures):
        p = move.captured[i]
        changed[enemy] |= wall_bit(p)
        paint(pos, p, out, NAN, True)
        while True:
            add_neighbours(pos, p, &stale)
            p = pos.next[p]
            if p == move.captured[i]:
                break

    add_walls(pos, enemy, move.point, &stale)
    for i in range(4):
        p = neighbour(move.point, i)
        if pos.colour[p] == EMPTY or pos.colour[p] == enemy:
            add_walls(pos, move.colour, p, &stale)

    for i in range(stale.count):
        changed[pos.colour[stale.points[i]]] |= wall_bit(stale.points[i])
    for i in range(out.dependants):
        dependant = out.by_dependant[i]
        if pos.head[dependant.head] != dependant.head or has(&stale.members, dependant.head):
            continue
        if dependant.walls & changed[pos.colour[dependant.head]]:
            add_point(&stale, dependant.head)
        else:
            out.by_dependant[kept] = dependant
            kept += 1
    out.dependants, out.budget = kept, full_budget()
    for i in range(stale.count):
        write_string(pos, stale.points[i], out)


cdef tuple open_maps(Map* out, int kind, Py_ssize_t positions, const Position* pos):
    """New arrays of the values and of which are exact, each (positions, rows, columns)."""
    from numpy import empty

    values = empty((positions, pos.rows, pos.columns))
    exact = empty(values.shape, bool)
    cdef HeldArray held_values = HeldArray(values, values.nbytes)
    cdef HeldArray held_exact = HeldArray(exact, exact.nbytes)
    out.kind, out.values = kind, <double*>held_values.view.buf
    out.exact = <char*>held_exact.view.buf
    return values, exact


def line_maps(CoreBoard board not None, bytes steps not None, int kind):
    """Starting from `board`. `kind` is an index into MAPS."""
    cdef Position pos = board.pos
    cdef Replay replay
    cdef Undo move
    cdef Clock clock
    cdef Map out
    cdef Py_ssize_t area = pos.rows * pos.columns
    maps = open_maps(&out, kind, open_replay(&replay, &pos, steps) + 1, &pos)
    start_clock(&clock, None, None, None)
    with nogil:
        if at_setup(&replay):
            apply_setup(&replay, &pos)
        write_map(&pos, &out)
        while replay.step < replay.end and not check_limits(&clock):
            out.values = <double*>memcpy(out.values + area, out.values, area * sizeof(double))
            out.exact = <char*>memcpy(out.exact + area, out.exact, area)
            if pos.head[move_point(&replay)] != NOWHERE:
                raise GoevalError("the line has a move on an occupied point")
            play(&pos, move_colour(&replay), move_point(&replay), &move)
            replay.step += 1
            if at_setup(&replay) or move.prisoners < 0 or kind != RAW:
                apply_setup(&replay, &pos)
                write_map(&pos, &out)
            elif move.point != PASS:
                update_map(&pos, &move, &out)
    raise_if_interrupted(&clock)
    return maps


def stack_maps(CoreBoard empty not None, bytes cells not None, int kind, Py_ssize_t first,
               StopFlag stop):
    """From a colour for each point. An error counts the positions from `first`."""
    cdef Position pos = empty.pos
    cdef Py_ssize_t i = 0, area = pos.rows * pos.columns, positions = len(cells) // area
    cdef const char* colours = cells
    cdef Point captured = NOWHERE
    cdef Clock clock
    cdef Map out
    maps = open_maps(&out, kind, positions, &pos)
    start_clock(&clock, None, None, stop)
    with nogil:
        for i in range(positions):
            captured = read_cells(&pos, colours + i * area)
            if captured != NOWHERE or check_limits(&clock):
                break
            write_map(&pos, &out)
            out.values, out.exact = out.values + area, out.exact + area
    raise_if_interrupted(&clock)
    if captured != NOWHERE:
        raise GoevalError(
            f"board {first + i}: the string at {vertex_of(empty, captured)} has no liberties")
    return maps
