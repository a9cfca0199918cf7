"""The whole-board evaluation, in three steps.

1. Each empty point is measured from the nearest stone of each colour.
2. Strings joined by points nearer to their own colour form a group. Its chance of life grows with
   its room for eyes, with the entropy of its best string, and with weaker groups beside it.
3. A point goes to the nearer colour if both groups live, and else to the survivor.
"""

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from goeval._core.board cimport CoreBoard
from goeval._core.position cimport (
    BLACK, EDGE, EMPTY, MAX_AREA, NOWHERE, STRIDE, WHITE, column_of, count_beside, diagonal,
    end_point, first_point, neighbour, other, row_of,
)
from goeval._core.raw cimport raw_entropy
from goeval._core.tactics.ladder cimport ladder_attack, ladder_escape

cdef enum:
    UNREACHED = 255
    FAR = 7  # a stone has no say in points this far away

# A group's vigour is in points of eye space. Between these two, its life is in doubt.
cdef float DOOMED = 1.5, SAFE = 8

cdef float PULL[FAR + 1]  # of a stone, by distance
PULL[:] = [0, 81, 27, 9, 3, 1, 0.3, 0]

cdef struct Distances:
    # From one colour's stones, through empty points.
    int count
    uint8_t steps[POINTS]
    uint16_t order[MAX_AREA]  # the stones, then the points reached, nearest first
    float life[POINTS]        # of the safest of the nearest strings

cdef struct Group:
    float room, entropy, size
    float vigour  # on its own
    float prey    # the room it gains by taking weaker neighbours

cdef struct Survey:
    Distances distances[2]    # by colour - BLACK
    int groups
    Group by_number[MAX_AREA + 1]  # from 1
    uint16_t group[POINTS]


cdef inline float ramp(float value, float low, float high) noexcept nogil:
    cdef float t = min(<float>1, max(<float>0, (value - low) / (high - low)))
    return t * t * (3 - 2 * t)


cdef void measure_distances(const Position* pos, Colour colour, Distances* out) noexcept nogil:
    cdef Point p, q
    cdef int i, done = 0, count = 0
    memset(out.steps, UNREACHED, end_point(pos) + STRIDE)
    for p in range(first_point(), end_point(pos)):
        if pos.colour[p] == colour:
            out.steps[p], out.order[count] = 0, p
            count += 1
    while done < count:
        p = out.order[done]
        done += 1
        for i in range(4):
            q = neighbour(p, i)
            if pos.colour[q] == EMPTY and out.steps[q] == UNREACHED:
                out.steps[q], out.order[count] = min(out.steps[p] + 1, FAR), q
                count += 1
    out.count = count


cdef inline int lead_at(const Survey* survey, Colour colour, Point p) noexcept nogil:
    """How many steps nearer to the point this colour is."""
    return (survey.distances[other(colour) - BLACK].steps[p]
            - survey.distances[colour - BLACK].steps[p])


cdef inline float room_at(
        const Position* pos, const Survey* survey, Colour colour, Point p) noexcept nogil:
    """What an empty point on its own side adds to a group's room for eyes."""
    cdef int i, spoilers = count_beside(pos, p, EDGE) > 0
    for i in range(4):
        spoilers += pos.colour[diagonal(p, i)] == other(colour)
    if count_beside(pos, p, EMPTY) == 0:
        return 2.2 if spoilers < 2 else 0.1  # an eye, real or false
    if spoilers >= 2:
        return 0.15
    return 0.35 if lead_at(survey, colour, p) == 1 else 1


cdef void gather_group(
        const Position* pos, const Ownership* owners, Survey* survey, Point stone) noexcept nogil:
    cdef uint16_t waiting[MAX_AREA]
    cdef Colour colour = pos.colour[stone], enemy = other(colour)
    cdef int i, count = 1
    cdef Point p, q
    survey.groups += 1
    cdef Group* group = &survey.by_number[survey.groups]
    group.room = group.entropy = group.size = group.prey = 0
    waiting[0], survey.group[stone] = stone, survey.groups
    while count:
        count -= 1
        p = waiting[count]
        group.size += 1
        if pos.colour[p] == EMPTY:
            group.room += room_at(pos, survey, colour, p)
        else:
            group.entropy = max(group.entropy, owners.entropy[pos.head[p]])
        for i in range(8):
            q = neighbour(p, i) if i < 4 else diagonal(p, i - 4)
            if survey.group[q] or pos.colour[q] == EDGE or pos.colour[q] == enemy:
                continue
            if i < 4 and (pos.colour[q] == colour and pos.colour[p] == colour
                          or lead_at(survey, colour, q) > 0) or (
                i >= 4 and is_diagonal_link(pos, colour, p, q)
            ):
                waiting[count], survey.group[q] = q, survey.groups
                count += 1
    group.vigour = vigour_of(group.room, group.entropy)


cdef inline bint is_diagonal_link(
        const Position* pos, Colour colour, Point p, Point q) noexcept nogil:
    cdef int across = column_of(q) - column_of(p)
    return (pos.colour[p] == colour and pos.colour[q] == colour
            and pos.colour[p + across] == EMPTY and pos.colour[q - across] == EMPTY)


cdef inline float vigour_of(float room, float entropy) noexcept nogil:
    return room + (INFINITY if entropy == INFINITY else 0.6 * min(entropy, <float>8))


cdef void find_prey(const Position* pos, Survey* survey) noexcept nogil:
    """Of two weak groups side by side, the weaker is the other's eye space."""
    cdef Point p, q
    cdef int i
    cdef Group* own
    cdef Group* beside
    for p in range(first_point(), end_point(pos)):
        if pos.head[p] == NOWHERE:
            continue
        own = &survey.by_number[survey.group[p]]
        if own.vigour >= SAFE:
            continue
        for i in range(8):
            q = neighbour(p, i) if i < 4 else diagonal(p, i - 4)
            if pos.colour[q] == other(pos.colour[p]):
                beside = &survey.by_number[survey.group[q]]
                own.prey = max(own.prey, (
                    ramp(own.vigour - beside.vigour, -0.5, 1.5) * min(beside.size + 1, <float>6)
                    * (1 - ramp(beside.vigour, DOOMED, SAFE))))


cdef float tactical_life(Position* pos, Colour to_play, Point head, float entropy) noexcept nogil:
    """The chance that a string is not simply caught, whatever becomes of its group."""
    cdef bint moves_first = pos.colour[head] == to_play
    if pos.liberties[head] == 1:
        if not moves_first:
            return 0.12
        return 0.08 if ladder_escape(pos, head) == NOWHERE else 0.6
    if pos.liberties[head] == 2 and entropy < INFINITY and ladder_attack(pos, head) != NOWHERE:
        return 0.7 if moves_first else 0.2
    return 0.85 + 0.15 * ramp(entropy, 0, 2.3)


cdef void spread_life(
        const Position* pos, const Ownership* owners, Distances* distances) noexcept nogil:
    cdef int i, j
    cdef Point p, q
    cdef float life
    for i in range(distances.count):
        p = distances.order[i]
        life = 1 if distances.steps[p] == FAR else owners.life[pos.head[p]]
        if 0 < distances.steps[p] < FAR:
            for j in range(4):
                q = neighbour(p, j)
                if distances.steps[q] < distances.steps[p]:
                    life = max(life, distances.life[q])
        distances.life[p] = life


cdef inline float share_of(const Position* pos, const Survey* survey, Point p) noexcept nogil:
    """Black's share of an empty point."""
    cdef const Distances* black = &survey.distances[0]
    cdef const Distances* white = &survey.distances[1]
    if black.steps[p] == UNREACHED and white.steps[p] == UNREACHED:
        return 0
    if white.steps[p] == UNREACHED and white.count:
        return 2 * black.life[p] - 1
    if black.steps[p] == UNREACHED and black.count:
        return 1 - 2 * white.life[p]
    cdef float b = black.life[p] if black.count else 1, w = white.life[p] if white.count else 1
    cdef float ours = PULL[min(black.steps[p], FAR)], theirs = PULL[min(white.steps[p], FAR)]
    # The edge is a wall for free, so less pull is needed to hold a point near it.
    cdef int row = min(row_of(p), pos.rows - 1 - row_of(p), 3)
    cdef int column = min(column_of(p), pos.columns - 1 - column_of(p), 3)
    cdef float openness = 2 + 2 * row * column
    return b * w * (ours - theirs) / (ours + theirs + openness) + b - w


cdef float estimate(Position* pos, Colour to_play, Ownership* owners) noexcept nogil:
    cdef Survey survey
    cdef const Group* group
    cdef Point p
    cdef float lead = 0
    measure_distances(pos, BLACK, &survey.distances[0])
    measure_distances(pos, WHITE, &survey.distances[1])
    for p in range(first_point(), end_point(pos)):
        if pos.head[p] == p:
            owners.entropy[p] = raw_entropy(pos, p)

    survey.groups = 0
    memset(survey.group, 0, (end_point(pos) + 2 * STRIDE) * sizeof(uint16_t))
    for p in range(first_point(), end_point(pos)):
        if pos.head[p] == p and not survey.group[p]:
            gather_group(pos, owners, &survey, p)
    find_prey(pos, &survey)
    owners.life[NOWHERE] = 0
    for p in range(first_point(), end_point(pos)):
        if pos.head[p] == p:
            group = &survey.by_number[survey.group[p]]
            owners.life[p] = (ramp(group.vigour + group.prey, DOOMED, SAFE)
                              * tactical_life(pos, to_play, p, owners.entropy[p]))

    spread_life(pos, owners, &survey.distances[0])
    spread_life(pos, owners, &survey.distances[1])
    for p in range(first_point(), end_point(pos)):
        if pos.colour[p] == EDGE:
            continue
        if pos.colour[p] == EMPTY:
            owners.black[p] = share_of(pos, &survey, p)
        else:
            owners.black[p] = (2 * owners.life[pos.head[p]] - 1) * (3 - 2 * pos.colour[p])
        lead += owners.black[p]
    return lead


def lives(CoreBoard board not None):
    """Each stone's chance of staying on the board."""
    cdef Position pos = board.pos
    cdef Ownership owners
    estimate(&pos, board.next_colour, &owners)
    return {p: owners.life[pos.head[p]]
            for p in range(first_point(), end_point(&pos)) if pos.head[p] != NOWHERE}


def area_lead(CoreBoard board not None):
    """Black's lead in stones, and in empty points that reach only one colour. This is exact."""
    cdef Distances black, white
    measure_distances(&board.pos, BLACK, &black)
    measure_distances(&board.pos, WHITE, &white)
    return black.count - white.count  # a point that both reach cancels
