"""The traits of moves and positions that carry weights.

Changing a trait or the layout below means fitting the weights again: benchmarks/fit_patterns.py.
"""

from goeval._core.position cimport (
    EDGE, EMPTY, NOWHERE, PASS, STRIDE, Colour, Position, column_of, count_beside, diagonal,
    first_contact, liberties_after, neighbour, row_of, touches,
)
from goeval._core.reader.fight cimport banned_point, earlier_move, ko_taken_by, threats_of
from goeval._core.reader.race cimport KINDS
from goeval._core.reader.survey cimport (
    BEYOND, DEFENDING, FALSE, FAR, FRIEND, LOOKS, LOOSE, MAX_TRACKED, OFF_BOARD, REAL, ROLES,
    STAKE, TARGET, WALL, Region, is_hostile,
)

cdef enum:
    CORNER_SHAPES = 405   # LOOKS * LOOKS * (LOOKS + 1) / 2
    CROSS_SHAPES = 1035   # four looks in a ring, turned and mirrored
    EYE_STATES = 80
    SETTINGS = 6          # of a point of eye space: see `setting_of`

cdef enum:
    # Where each family of weights starts. Moves:
    CROSS = 0
    CORNER = CROSS + CROSS_SHAPES
    NEXT_STRING = CORNER + 3 * CORNER_SHAPES
    NEW_STRING = NEXT_STRING + 2 * ROLES * 6 * 4 * 3
    OWN_EYE = NEW_STRING + 6 * 5 * 4 * 2
    NEXT_EYE = OWN_EYE + 2 * 9 * 5 * 3
    CORNER_EYE = NEXT_EYE + 2 * 3 * EYE_STATES
    REPLY = CORNER_EYE + 2 * EYE_STATES
    WAY = REPLY + 2 * 16
    KIND = WAY + (FAR + 1) * (FAR + 1) * 2
    SPECIAL = KIND + KINDS * 2 * 4
    JUMP = SPECIAL + 16
    # Positions:
    EYE_POINT = JUMP + 4 * LOOKS
    EYE_CORNER = EYE_POINT + SETTINGS * 2 * EYE_STATES
    EYE_BORDER = EYE_CORNER + 3 * CORNER_SHAPES
    SPACE = EYE_BORDER + CROSS_SHAPES
    ALL_SPACE = SPACE + SETTINGS * 10 * 4
    STRING = ALL_SPACE + 2 * 3 * 4 * 14
    WAY_OUT = STRING + 2 * ROLES * 6 * 4 * 3
    LEAD = WAY_OUT + (FAR + 1) * 3
    LAST = LEAD + 15 * 4 * 3 + 4

cdef uint16_t CROSS_SHAPE[LOOKS * LOOKS * LOOKS * LOOKS]
cdef uint16_t CORNER_SHAPE[LOOKS * LOOKS * LOOKS]

assert <int>LAST <= <int>SHAPE_WEIGHTS
LAYOUT = LAST, SHAPE_WEIGHTS  # the weights in use for each side, and the distance between sides


cdef inline int ring(int a, int b, int c, int d) noexcept nogil:
    return ((a * LOOKS + b) * LOOKS + c) * LOOKS + d


cdef void number_shapes() noexcept nogil:
    """Gives shapes that are turns or mirror images of each other one number."""
    cdef int code, a, b, c, d, least, _turn, count = 0
    for code in range(LOOKS ** 4):
        a, b, c, d = code // LOOKS ** 3, code // LOOKS ** 2 % LOOKS, code // LOOKS % LOOKS, (
            code % LOOKS)
        least = code
        for _turn in range(4):
            a, b, c, d = b, c, d, a
            least = min(least, ring(a, b, c, d), ring(d, c, b, a))
        CROSS_SHAPE[code] = count if least == code else CROSS_SHAPE[least]
        count += least == code
    count = 0
    for a in range(LOOKS):
        for b in range(LOOKS):
            for c in range(a + 1):
                CORNER_SHAPE[ring(0, a, b, c)] = CORNER_SHAPE[ring(0, c, b, a)] = count
                count += 1


number_shapes()


cdef inline int cross_shape(const Survey* survey, Point p) noexcept nogil:
    return CROSS_SHAPE[ring(survey.look[p - STRIDE], survey.look[p + 1], survey.look[p + STRIDE],
                            survey.look[p - 1])]


cdef inline int corner_shape(const Survey* survey, Point p, int i) noexcept nogil:
    """A diagonal neighbour and the two points between."""
    return CORNER_SHAPE[ring(0, survey.look[p + (1 if i & 1 else -1)], survey.look[diagonal(p, i)],
                             survey.look[p + (-STRIDE if i < 2 else STRIDE)])]


cdef inline int size_class(int stones) noexcept nogil:
    return 0 if stones == 1 else 1 if stones == 2 else 2 if stones < 6 else 3


cdef inline int string_state(const Survey* survey, const Position* pos, Point head) noexcept nogil:
    cdef int role = survey.role[head]
    cdef int links = survey.links[head] if role >= LOOSE else 0
    if role == WALL:
        return (survey.racing * ROLES + role) * 6 * 4 * 3
    return (((survey.racing * ROLES + role) * 6 + min(pos.liberties[head], 6) - 1) * 4
            + size_class(pos.stones[head])) * 3 + links


cdef inline int eye_state(const Survey* survey, const Position* pos, Point p) noexcept nogil:
    """How near a point is to being an eye: sides still open, and corners to spare."""
    cdef int i, look, sides = 0, lost = 0, open_corners = 0
    for i in range(4):
        look = survey.look[neighbour(p, i)]
        sides += look != DEFENDING and look != OFF_BOARD
        look = survey.look[diagonal(p, i)]
        lost += is_hostile(survey, diagonal(p, i)) != 0 or look == OFF_BOARD
        open_corners += look != DEFENDING and look != OFF_BOARD and (
            survey.eye[diagonal(p, i)] != REAL and not is_hostile(survey, diagonal(p, i)))
    return (((pos.colour[p] != EMPTY) * 5 + sides) * 2 + (lost > 0)) * 4 + min(open_corners, 3)


cdef inline int eyes_in_hand(const Survey* survey) noexcept nogil:
    cdef int i, eyes = 0
    for i in range(min(survey.region_count, MAX_TRACKED)):
        eyes += survey.regions[i].closed and survey.regions[i].real > 0
    return min(eyes, 2)


cdef inline int setting_of(const Survey* survey, Point p, int eyes) noexcept nogil:
    """What eye space is worth depends on whether it must make one eye or both."""
    if survey.racing:
        return 0
    if survey.regions[survey.region_of[p]].closed:
        return 1 + (survey.spaces.count > 1)
    return 3 if eyes else 4 + (survey.spaces.count > 1)


cdef inline int offset(Point p, Point earlier) noexcept nogil:
    if earlier == PASS:
        return 0
    cdef int rows = min(abs(row_of(p) - row_of(earlier)), 3)
    cdef int columns = min(abs(column_of(p) - column_of(earlier)), 3)
    return 15 if p == earlier else 4 * min(rows, columns) + max(rows, columns)


cdef int describe_move(const Survey* survey, const Liberties* liberties, const Fight* fight,
                       Point p, uint16_t* traits) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Colour colour = fight.to_play
    cdef int base = SHAPE_WEIGHTS * (colour == fight.defender)
    cdef int i, count = 0, stones = 1, joined = 0, eye_sides = 0, own = survey.look[p] % BEYOND
    cdef int spaces = min(survey.spaces.count, 3), ends
    cdef bint vital = False
    cdef Point q, head
    if p == PASS:
        traits[0] = base + SPECIAL + 2 * survey.racing + (banned_point(fight) != NOWHERE)
        return 1

    for i in range(4):
        q = diagonal(p, i)
        traits[count] = CORNER + own * CORNER_SHAPES + corner_shape(survey, p, i)
        count += 1
        if survey.eye[q] == REAL:
            traits[count] = CORNER_EYE + (survey.space[q] > 2) * EYE_STATES + eye_state(
                survey, pos, q)
            count += 1
        q = neighbour(p, i)
        head = pos.head[q]
        if survey.eye[q] == REAL:
            eye_sides += 1
            traits[count] = NEXT_EYE + ((own == REAL) * 3 + min((survey.space[q] - 1) // 2, 2)
                                        ) * EYE_STATES + eye_state(survey, pos, q)
            count += 1
        if pos.colour[q] == EMPTY:
            traits[count] = JUMP + survey.look[q] * LOOKS + survey.look[2 * q - p]
            count += 1
        elif head != NOWHERE and first_contact(pos, p, i):
            traits[count] = NEXT_STRING + string_state(survey, pos, head)
            count += 1
            if pos.colour[q] == colour:
                joined += 1
                stones += pos.stones[head]
                vital |= survey.role[head] != FRIEND and survey.role[head] != LOOSE
    traits[count] = CROSS + cross_shape(survey, p)
    ends = 5 if vital and colour == fight.attacker and not survey.racing else (
        liberties_after(pos, colour, p, 5))
    traits[count + 1] = NEW_STRING + (
        (ends * 5 + size_class(stones) + (stones > 3)) * 4 + min(joined, 3)) * 2 + vital
    traits[count + 2] = OWN_EYE + (
        ((own == FALSE) * 9 + (min(survey.space[p], 8) if own == REAL else 0)) * 5 + eye_sides
    ) * 3 + max(spaces - 1, 0)
    traits[count + 3] = REPLY + offset(p, earlier_move(fight, 1))
    traits[count + 4] = REPLY + 16 + offset(p, earlier_move(fight, 2))
    traits[count + 5] = WAY + (survey.way_out * (FAR + 1) + survey.way[p]) * 2 + (
        survey.target != NOWHERE and touches(pos, p, survey.target))
    if p == banned_point(fight) or ko_taken_by(pos, colour, p):
        traits[count + 6] = SPECIAL + 4 + (p == banned_point(fight))
    else:
        traits[count + 6] = KIND + (liberties.kind[p] * 2 + survey.racing) * 4 + spaces
    count += 7
    for i in range(count):
        traits[i] += base
    traits[count] = FITTED_WEIGHTS + POINTS * (colour == fight.defender) + p
    return count + 1


cdef int describe_race(const Survey* survey, const Fight* fight) noexcept nogil:
    """The lead in liberties, how many are shared, and who has an eye to fill last."""
    cdef const Position* pos = &fight.pos
    cdef int i, j, lead = 0, shared = 0, sides
    cdef bint target_eye = False, stake_eye = False
    cdef Point p, q
    for i in range(survey.room.count):
        p = survey.room.at[i]
        if pos.colour[p] != EMPTY:
            continue
        sides = 0
        for j in range(4):
            q = neighbour(p, j)
            if pos.head[q] != NOWHERE:
                sides |= (survey.role[pos.head[q]] == TARGET) + 2 * (
                    survey.role[pos.head[q]] == STAKE)
        shared += sides == 3
        lead += (sides == 2) - (sides == 1)
        target_eye |= sides == 1 and survey.regions[survey.region_of[p]].closed
        stake_eye |= sides == 2 and count_beside(pos, p, fight.attacker) + count_beside(
            pos, p, EDGE) == 4
    return ((min(max(lead, -7), 7) + 7) * 4 + min(shared, 3)) * 3 + 1 + stake_eye - target_eye


cdef int describe_position(const Survey* survey, const Liberties* liberties, const Fight* fight,
                           uint16_t* traits) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef const Region* region
    cdef int i, j, setting, count = 4, eyes = eyes_in_hand(survey)
    cdef Point p
    traits[0] = ALL_SPACE + ((survey.racing * 3 + eyes) * 4 + min(survey.spaces.count, 3)) * 14 + (
        survey.real_count if survey.real_count < 9 else min(5 + survey.real_count // 2, 13))
    traits[1] = WAY_OUT + survey.way_out * 3 + (2 if survey.racing else min(eyes, 1))
    traits[2] = LEAD + describe_race(survey, fight) if survey.racing else LAST - 4
    traits[3] = LAST - 3 + (threats_of(fight, fight.attacker) >= 0) + (
        threats_of(fight, fight.attacker) > 0)
    for i in range(min(survey.spaces.count, 8)):
        p = survey.spaces.at[i]
        region = &survey.regions[survey.region_of[p]]
        traits[count] = SPACE + (
            setting_of(survey, p, eyes) * 10 + min(survey.space[p], 10) - 1
        ) * 4 + min(region.intruders, 3)
        count += 1
    for i in range(min(survey.friends.count, 12)):
        traits[count] = STRING + string_state(survey, pos, survey.friends.at[i])
        count += 1
    for i in range(min(survey.intruders.count, 12)):
        traits[count] = STRING + string_state(survey, pos, survey.intruders.at[i])
        count += 1
    for i in range(survey.room.count):
        p = survey.room.at[i]
        if count + 5 > POSITION_TRAITS:
            break
        if survey.eye[p] == REAL:
            setting = setting_of(survey, p, eyes)
            traits[count] = EYE_POINT + (setting * 2 + (survey.space[p] > 2)
                                         ) * EYE_STATES + eye_state(survey, pos, p)
            for j in range(4):
                traits[count + 1 + j] = EYE_CORNER + corner_shape(survey, p, j) + CORNER_SHAPES * (
                    0 if setting < 3 else 1 if setting == 3 else 2)
            count += 5
        elif pos.colour[p] == EMPTY and survey.look[p] != BEYOND:
            traits[count] = EYE_BORDER + cross_shape(survey, p)
            count += 1
    if fight.to_play == fight.defender:
        for i in range(count):
            traits[i] += SHAPE_WEIGHTS
    return count
