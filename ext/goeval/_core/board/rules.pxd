# Playing and taking back moves: strings and their liberties are kept up to date throughout.


cdef inline void clear_position(Position* pos, int columns, int rows) noexcept nogil:
    cdef int row
    memset(pos, 0, sizeof(Position))
    memset(pos.colour, EDGE, POINTS)
    pos.columns = columns
    pos.rows = rows
    for row in range(rows):
        memset(&pos.colour[point_at(row, 0)], EMPTY, columns)


cdef inline void trace_string(Position* pos, Point head, uint16_t* counted_for) noexcept nogil:
    cdef Point p = head, q
    cdef int i
    pos.head[head] = pos.next[head] = head
    pos.stones[head] = pos.liberties[head] = 0
    while True:  # the ring is its own queue
        pos.stones[head] += 1
        pos.hash ^= ZOBRIST[pos.colour[p]][p]
        for i in range(4):
            q = neighbour(p, i)
            if pos.colour[q] == EMPTY and counted_for[q] != head:
                counted_for[q] = head
                pos.liberties[head] += 1
            elif pos.colour[q] == pos.colour[head] and pos.head[q] == NOWHERE:
                pos.head[q] = head
                pos.next[q] = pos.next[p]
                pos.next[p] = q
        p = pos.next[p]
        if p == head:
            return


cdef inline Point rebuild(Position* pos) noexcept nogil:
    """After writing to `colour` directly: finds the strings again, lifts any ko ban, and returns a
    stone without liberties, or NOWHERE. `play` needs a position that has none."""
    cdef uint16_t counted_for[POINTS]
    cdef Point p, captured = NOWHERE
    memset(counted_for, 0, sizeof(counted_for))
    memset(pos.head, 0, sizeof(pos.head))
    pos.hash = 0
    pos.ko = NOWHERE
    for p in range(first_point(), end_point(pos)):
        if (pos.colour[p] == BLACK or pos.colour[p] == WHITE) and pos.head[p] == NOWHERE:
            trace_string(pos, p, counted_for)
            if pos.liberties[p] == 0 and captured == NOWHERE:
                captured = p
    return captured


cdef inline Point read_cells(Position* pos, const char* cells) noexcept nogil:
    """As `rebuild`, from a colour for each point, top row first."""
    cdef int i
    for i in range(pos.rows):
        memcpy(&pos.colour[point_at(i, 0)], cells + i * pos.columns, pos.columns)
    return rebuild(pos)


# What lies beside a move cannot be predicted, so the next few functions count with arithmetic
# where a branch would be plainer.

cdef inline void distinct_heads(const Position* pos, Point p, Point* heads) noexcept nogil:
    """Of the four neighbours' strings, with NOWHERE for a repeat. NOWHERE's colour is EDGE."""
    cdef Point up = pos.head[p - STRIDE], left = pos.head[p - 1]
    cdef Point right = pos.head[p + 1], down = pos.head[p + STRIDE]
    heads[0] = up
    heads[1] = left * (left != up)
    heads[2] = right * ((right != up) & (right != left))
    heads[3] = down * ((down != up) & (down != left) & (down != right))


cdef inline void change_liberties(Position* pos, Point p, Colour colour, int by) noexcept nogil:
    """For each string of `colour` beside p."""
    cdef int i
    cdef Point heads[4]
    distinct_heads(pos, p, heads)
    for i in range(4):
        pos.liberties[heads[i]] += by * (pos.colour[heads[i]] == colour)


cdef inline void add_to_string(Position* pos, Point stone, Point head) noexcept nogil:
    """Gives a stone, and the liberties that it alone brings, to the string at `head`."""
    cdef int i, gained = 0
    for i in range(4):
        gained += (pos.colour[neighbour(stone, i)] == EMPTY) & (
            not touches(pos, neighbour(stone, i), head))
    pos.liberties[head] += gained
    pos.head[stone] = head


cdef inline void splice(Position* pos, Point a, Point b) noexcept nogil:
    """Joins two rings. Doing it again parts them."""
    pos.next[a], pos.next[b] = pos.next[b], pos.next[a]


cdef inline void join_strings(Position* pos, Point p, Undo* record) noexcept nogil:
    cdef Point head, joined, stone
    cdef int i
    for i in range(1, record.merges):  # the largest string keeps its head
        if pos.stones[record.merged[i]] > pos.stones[record.merged[0]]:
            record.merged[0], record.merged[i] = record.merged[i], record.merged[0]
    head = record.merged[0]
    record.liberties = pos.liberties[head]
    pos.liberties[head] -= 1
    pos.stones[head] += 1
    add_to_string(pos, p, head)
    splice(pos, head, p)
    for i in range(1, record.merges):
        stone = joined = record.merged[i]
        while True:
            add_to_string(pos, stone, head)
            stone = pos.next[stone]
            if stone == joined:
                break
        pos.stones[head] += pos.stones[joined]
        splice(pos, head, joined)


cdef inline void part_strings(Position* pos, const Undo* record) noexcept nogil:
    cdef Point head = record.merged[0], joined, stone
    cdef int i
    for i in range(record.merges - 1, 0, -1):
        stone = joined = record.merged[i]
        splice(pos, head, joined)
        pos.stones[head] -= pos.stones[joined]
        while True:
            pos.head[stone] = joined
            stone = pos.next[stone]
            if stone == joined:
                break
    splice(pos, head, record.point)
    pos.stones[head] -= 1
    pos.liberties[head] = record.liberties


cdef inline void remove_string(Position* pos, Point head) noexcept nogil:
    cdef Colour colour = pos.colour[head]
    cdef Point stone = head
    while True:
        pos.colour[stone] = EMPTY
        pos.head[stone] = NOWHERE
        pos.hash ^= ZOBRIST[colour][stone]
        change_liberties(pos, stone, other(colour), 1)
        stone = pos.next[stone]
        if stone == head:
            return


cdef inline void restore_string(Position* pos, Point head, Colour colour) noexcept nogil:
    cdef Point stone = head
    pos.liberties[head] = 0
    while True:
        pos.colour[stone] = colour
        pos.head[stone] = head
        change_liberties(pos, stone, other(colour), -1)
        stone = pos.next[stone]
        if stone == head:
            return


cdef inline void play(Position* pos, Colour colour, Point p, Undo* record) noexcept nogil:
    """Unchecked: p is PASS or empty. A ko is retaken and a suicide is carried out."""
    cdef int i, merges = 0, captures = 0, free
    cdef Point heads[4]
    cdef bint is_enemy
    record.hash = pos.hash
    record.point = p
    record.colour = colour
    record.ko = pos.ko
    record.ko_colour = pos.ko_colour
    record.prisoners = record.merges = record.captures = 0
    record.buried_next = pos.next[p]
    record.buried_stones = pos.stones[p]
    record.buried_liberties = pos.liberties[p]
    pos.ko = NOWHERE
    if p == PASS:
        return

    free = count_beside(pos, p, EMPTY)
    distinct_heads(pos, p, heads)
    for i in range(4):
        is_enemy = pos.colour[heads[i]] == other(colour)
        record.merged[merges] = record.captured[captures] = heads[i]
        merges += pos.colour[heads[i]] == colour
        captures += is_enemy & (pos.liberties[heads[i]] == 1)
        pos.liberties[heads[i]] -= is_enemy

    record.merges = merges
    pos.colour[p] = colour
    pos.hash ^= ZOBRIST[colour][p]
    pos.next[p] = p
    if merges:
        join_strings(pos, p, record)
    else:
        pos.head[p] = p
        pos.stones[p] = 1
        pos.liberties[p] = free

    if captures:
        record.captures = captures
        for i in range(captures):
            record.prisoners += pos.stones[record.captured[i]]
            remove_string(pos, record.captured[i])
        if record.prisoners == 1 and merges == 0 and free == 0:
            pos.ko = record.captured[0]
            pos.ko_colour = other(colour)
    elif liberties_of(pos, p) == 0:
        record.captures = 1
        record.captured[0] = pos.head[p]
        record.prisoners = -stones_of(pos, p)
        remove_string(pos, pos.head[p])


cdef inline void undo(Position* pos, const Undo* record) noexcept nogil:
    cdef Point p = record.point
    cdef Colour enemy = other(record.colour)
    cdef int i
    pos.hash = record.hash
    pos.ko = record.ko
    pos.ko_colour = record.ko_colour
    if p == PASS:
        return
    for i in range(record.captures):
        restore_string(pos, record.captured[i], enemy if record.prisoners > 0 else record.colour)
    if record.merges:
        part_strings(pos, record)
    pos.colour[p] = EMPTY
    pos.head[p] = NOWHERE
    pos.next[p] = record.buried_next
    pos.stones[p] = record.buried_stones
    pos.liberties[p] = record.buried_liberties
    change_liberties(pos, p, enemy, 1)


cdef inline uint64_t hash_after(const Position* pos, Colour colour, Point p) noexcept nogil:
    """The hash that playing at p would give, unless that is suicide."""
    cdef uint64_t result = pos.hash
    cdef Point q, stone
    cdef int i
    if p == PASS:
        return result
    for i in range(4):
        stone = q = neighbour(p, i)
        if (pos.colour[q] == other(colour) and liberties_of(pos, q) == 1
                and first_contact(pos, p, i)):
            while True:
                result ^= ZOBRIST[other(colour)][stone]
                stone = pos.next[stone]
                if stone == q:
                    break
    return result ^ ZOBRIST[colour][p]


cdef inline int add_new(Point* points, int count, Point p) noexcept nogil:
    cdef int i
    for i in range(count):
        if points[i] == p:
            return count
    points[count] = p
    return count + 1


cdef inline int list_liberties(const Position* pos, Point stone, Point* out,
                               int most) noexcept nogil:
    cdef int i, count = 0
    most = min(most, liberties_of(pos, stone))
    while count < most:
        for i in range(4):
            if pos.colour[neighbour(stone, i)] == EMPTY:
                count = add_new(out, count, neighbour(stone, i))
                if count == most:
                    break
        stone = pos.next[stone]
    return count


cdef inline int liberties_after(const Position* pos, Colour colour, Point p,
                                int most) noexcept nogil:
    """Of a stone played at the empty point p, counted up to `most`, which is at most 16."""
    cdef Point found[24]
    cdef Point q, stone
    cdef int i, j, count = 1
    found[0] = p  # listed so that it is never counted
    for i in range(4):
        q = neighbour(p, i)
        if pos.colour[q] == EMPTY:
            found[count] = q
            count += 1
        elif pos.colour[q] == colour and liberties_of(pos, q) > most:
            return most
    for i in range(4):
        stone = q = neighbour(p, i)
        if pos.head[q] == NOWHERE or not first_contact(pos, p, i):
            continue
        if (pos.colour[q] == colour) == (liberties_of(pos, q) == 1):
            continue  # a friend with nothing to bring, or an enemy that stays
        while count <= most:
            if pos.colour[q] == colour:
                for j in range(4):
                    if pos.colour[neighbour(stone, j)] == EMPTY:
                        count = add_new(found, count, neighbour(stone, j))
            elif would_adjoin(pos, colour, stone, p):
                found[count] = stone
                count += 1
            stone = pos.next[stone]
            if stone == q:
                break
    return min(count - 1, most)
