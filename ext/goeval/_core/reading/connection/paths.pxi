# The shortest ways from one string to another, through empty points, friends and weak enemies.
#
# A point's slack is how much longer than the shortest the best path through it is.

cdef enum:
    # What each kind of point adds to a path. A friendly stone adds nothing.
    PLAIN_POINT = 4
    LINK = 1            # a tiger's mouth, or two shared liberties
    SELF_ATARI = 7
    DEAD_STRING = 2     # an enemy in atari with no way out
    LADDERED_STRING = 5
    TIGHT = 3           # a point with no more slack lies on a shortest path, or on one of its links
    MOST_SLACK = 12
    LONGEST_PATH = 220
    UNREACHED = 255

cdef struct Distances:
    # From one of the two strings. A string's entries are at its head.
    uint8_t to[POINTS]        # with the point's own cost
    uint16_t origin[POINTS]   # the last friendly string on the way

cdef struct Paths:
    Position* pos
    Colour connector
    int length                # of the shortest, or UNREACHED
    Distances ends[2]
    uint8_t cost[POINTS]      # 0 until it is needed
    uint16_t met_at[POINTS]   # by head: a liberty that the string shares with a friend
    Points near               # the points and heads with little slack, in order along the way

cdef struct Queue:
    # For Dijkstra's algorithm: a list of points for each distance.
    int count
    uint16_t first[UNREACHED + 1]
    uint16_t point[2 * MAX_AREA + 1]
    uint16_t next[2 * MAX_AREA + 1]


cdef inline Point place_of(const Position* pos, Point p) noexcept nogil:
    return p if pos.colour[p] == EMPTY else pos.head[p]


cdef inline int cost_of_point(const Position* pos, Colour connector, Point p) noexcept nogil:
    if count_beside(pos, p, EMPTY) > 1:
        return PLAIN_POINT
    if liberties_after(pos, other(connector), p, 2) < 2 and not would_capture(
            pos, other(connector), p):
        return LINK
    return PLAIN_POINT if liberties_after(pos, connector, p, 2) > 1 else SELF_ATARI


cdef inline int cost_of_enemy(Position* pos, Point head) noexcept nogil:
    """About the moves that it takes to capture."""
    cdef int liberties = pos.liberties[head]
    if liberties == 1:
        return DEAD_STRING if ladder_escape(pos, head) == NOWHERE else PLAIN_POINT
    if liberties == 2 and ladder_attack(pos, head) != NOWHERE:
        return LADDERED_STRING
    return PLAIN_POINT * liberties + 1 if liberties < ESCAPE_LIBERTIES else UNREACHED


cdef inline int slack_of(const Paths* paths, Point p) noexcept nogil:
    return paths.ends[0].to[p] + paths.ends[1].to[p] - paths.cost[p] - paths.length


cdef inline bint is_dead_end(const Paths* paths, Point p) noexcept nogil:
    """Does the path through it come back to the string that it left?"""
    return paths.ends[0].origin[p] == paths.ends[1].origin[p] and paths.length > 0


cdef inline void arrive(Paths* paths, Queue* queue, int end, Point p, int distance,
                        Point origin) noexcept nogil:
    cdef Distances* distances = &paths.ends[end]
    if distance >= distances.to[p] or end and (
            paths.ends[0].to[p] + distance - paths.cost[p] > paths.length + MOST_SLACK):
        return
    distances.to[p], distances.origin[p] = distance, origin
    queue.count += 1
    queue.point[queue.count], queue.next[queue.count] = p, queue.first[distance]
    queue.first[distance] = queue.count


cdef inline void follow_links(Paths* paths, Queue* queue, int end, Point head,
                              Point liberty) noexcept nogil:
    cdef const Position* pos = paths.pos
    cdef Point friend
    cdef int i
    for i in range(4):
        friend = pos.head[neighbour(liberty, i)]
        if pos.colour[friend] != paths.connector or friend == head:
            continue
        if paths.met_at[friend] not in (NOWHERE, liberty) and touches(
                pos, paths.met_at[friend], head):
            arrive(paths, queue, end, friend, paths.ends[end].to[head] + LINK, head)
        paths.met_at[friend] = liberty


cdef inline void step_from(Paths* paths, Queue* queue, int end, Point start) noexcept nogil:
    cdef Position* pos = paths.pos
    cdef const Distances* distances = &paths.ends[end]
    cdef bint is_friend = pos.colour[start] == paths.connector
    cdef Point p = start, q, origin = start if is_friend else distances.origin[start]
    cdef int i, distance = distances.to[start]
    while True:
        for i in range(4):
            q = place_of(pos, neighbour(p, i))
            if is_friend and pos.colour[q] == EMPTY:
                follow_links(paths, queue, end, start, q)
            if distances.to[q] <= distance or end and paths.ends[0].to[q] == UNREACHED:
                continue
            if paths.cost[q] == 0 and pos.colour[q] != paths.connector:
                paths.cost[q] = (cost_of_point(pos, paths.connector, q) if pos.colour[q] == EMPTY
                                 else cost_of_enemy(pos, q))
            arrive(paths, queue, end, q, distance + paths.cost[q], origin)
        if pos.colour[start] == EMPTY or pos.next[p] == start:
            return
        p = pos.next[p]


cdef void spread(Paths* paths, int end, Point start, Point goal, int longest) noexcept nogil:
    """From the first end it finds the length, and from the second it lists what is near."""
    cdef Distances* distances = &paths.ends[end]
    cdef Queue queue
    cdef Point p
    cdef int distance = 0
    memset(queue.first, 0, sizeof(queue.first))
    queue.count = 0
    distances.to[NOWHERE] = 0  # so that the edge is never entered
    arrive(paths, &queue, end, start, 0, NOWHERE)
    while distance <= longest:
        if queue.first[distance] == 0:
            distance += 1
            continue
        p = queue.point[queue.first[distance]]
        queue.first[distance] = queue.next[queue.first[distance]]
        if distances.to[p] < distance:
            continue
        if end and not is_dead_end(paths, p):
            append(&paths.near, p)
        if p != goal:
            step_from(paths, &queue, end, p)
        elif not end:
            paths.length = distance
            longest = distance + MOST_SLACK if distance else 0


cdef void find_paths(Paths* paths, Position* pos, Point first, Point second,
                     int longest) noexcept nogil:
    """Between two stones of one colour. With none as short as `longest`, nothing is near."""
    paths.pos, paths.connector, paths.length = pos, pos.colour[first], UNREACHED
    paths.near.count = 0
    memset(paths.ends[0].to, UNREACHED, POINTS)
    memset(paths.ends[1].to, UNREACHED, POINTS)
    memset(paths.cost, 0, POINTS)
    memset(paths.met_at, 0, sizeof(paths.met_at))
    spread(paths, 0, pos.head[first], pos.head[second], longest)
    if paths.length != UNREACHED:
        spread(paths, 1, pos.head[second], pos.head[first], paths.length + MOST_SLACK)
