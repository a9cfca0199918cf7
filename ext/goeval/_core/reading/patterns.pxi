# Hunches: how promising a move looks, and who looks like winning. Each is a sum of weights for
# local shapes and liberty counts, in bits. Hunches order and limit the search; a result that is
# called proved owes them nothing.
#
# The traits of moves and positions that carry weights.
#
# Changing a trait here or in shapes.pyx means fitting the weights again:
# benchmarks/fit_patterns.py.

cdef enum:
    MOVE_TRAITS = 48
    POSITION_TRAITS = 1280
    HASH_BITS = 20
    PATTERN_WEIGHTS = (1 << HASH_BITS) + 64  # shared by hash; a slot's variants follow it
    STEPS_PER_BIT = 48

cdef struct Scene:
    # All that has been seen of the position.
    const Fight* fight
    const Survey* survey
    const Liberties* liberties
    const Shapes* shapes


cdef inline float move_bonus(float best_score) noexcept nogil:
    """What the mover's options add to a position. `best_score` pools those of all its moves."""
    return <float>0.6 * best_score


cdef inline float weigh(const int8_t* weights, const uint32_t* traits, int count) noexcept nogil:
    cdef int i, total = 0
    for i in range(count):
        total += weights[traits[i]]
    return total * (1 / <float>STEPS_PER_BIT)


cdef union FloatBits:
    float value
    int bits


cdef inline float exp2(float x) noexcept nogil:
    """Within 1%, quickly, and the same with every maths library, so node counts repeat."""
    cdef FloatBits power
    x = min(max(x, <float>-60), <float>60) + 127
    cdef float part = x - <int>x
    power.bits = <int>x << 23
    return power.value * (1 + part * (<float>0.66 + <float>0.34 * part))


cdef inline float log2(float x) noexcept nogil:
    cdef FloatBits number
    number.value = x
    cdef float part = (number.bits & 0x7FFFFF) / <float>0x800000
    return (number.bits >> 23) - 127 + part * (<float>1.345 - <float>0.345 * part)

cdef enum Family:
    # Of moves:
    PASSING
    NEXT_STRING
    NEXT_BREATH
    NEW_STRING
    OWN_EYE
    NEXT_EYE
    NEXT_SHAPE
    CORNER_EYE
    REPLY
    REPLY_SHAPE
    FOLLOW_UP
    WAY
    KIND
    KO_MOVE
    URGENCY
    # Of positions:
    EYE_POINT
    SPACE
    SPACE_SHAPE
    ALL_SPACE
    ALL_SHAPES
    STRING
    BREATH
    WAY_OUT
    WAY_POINT
    LEAD
    RACERS
    TERMS

cdef enum:
    MOST_SPACES = 8


cdef inline uint32_t slot(uint32_t hash) noexcept nogil:
    """Of four weights: for a move and for a position, with each side to move."""
    return hash >> (34 - HASH_BITS) << 2


cdef inline uint32_t trait(Family family, uint32_t a, uint32_t b) noexcept nogil:
    return slot((a * 0x85EBCA6BU + b * 0xC2B2AE35U + <int>family * 0x27D4EB2FU) * 0x9E3779B1U)


cdef inline int size_class(int stones) noexcept nogil:
    return 0 if stones == 1 else 1 if stones == 2 else 2 if stones < 6 else 3


cdef inline int string_kind(const Scene* scene, Point head) noexcept nogil:
    return ((scene.survey.racing * ROLES + scene.survey.role[head]) * 4
            + size_class(scene.fight.pos.stones[head]))


cdef inline bint is_safe_string(const Survey* survey, Point head) noexcept nogil:
    return (1 << survey.role[head]) & ((1 << WALL) | (1 << HAVEN) | (1 << TETHERED))


cdef inline int string_state(const Scene* scene, Point head) noexcept nogil:
    cdef const Survey* survey = scene.survey
    cdef int links = survey.links[head] if survey.role[head] >= LOOSE else 0
    if is_safe_string(survey, head):
        return -1 - survey.role[head]
    return (((string_kind(scene, head) * 7 + min(scene.fight.pos.liberties[head], 6)) * 3 + links)
            * 5 + scene.shapes.weakest[head])


cdef inline int setting_of(const Survey* survey, Point p) noexcept nogil:
    """What eye space is worth depends on whether it must make one eye or both."""
    if survey.racing:
        return 0
    if survey.regions[survey.region_of[p]].closed:
        return 1 + (survey.spaces.count > 1)
    return 3 if survey.eyes else 4 + (survey.spaces.count > 1)


cdef inline int prospects(const Survey* survey) noexcept nogil:
    """The group's chances in a nutshell."""
    cdef int way = 0 if survey.way_out < 3 else 1 if survey.way_out < FAR else 2
    return (((survey.racing * 3 + way) * 2 + (survey.eyes > 0)) * 4
            + (survey.real_count > 3) + (survey.real_count > 6) + (survey.real_count > 11))


cdef inline int offset(Point p, Point earlier) noexcept nogil:
    if earlier == PASS:
        return 0
    cdef int rows = min(abs(row_of(p) - row_of(earlier)), 3)
    cdef int columns = min(abs(column_of(p) - column_of(earlier)), 3)
    return 15 if p == earlier else 4 * min(rows, columns) + max(rows, columns)


cdef int describe_move(const Scene* scene, Point p, uint32_t* traits) noexcept nogil:
    """Each writes the indices of the weights that apply, and returns how many."""
    cdef const Fight* fight = scene.fight
    cdef const Survey* survey = scene.survey
    cdef const Position* pos = &fight.pos
    cdef const uint32_t* around = scene.shapes.around[p]
    cdef Colour colour = fight.to_play
    cdef bint defending = colour == fight.defender, vital = False
    cdef int i, count = SHAPES, stones = 1, joined = 0, eye_sides = 0, own = survey.look[p] % BEYOND
    cdef int ends, last = offset(p, earlier_move(fight, 1))
    cdef int spaces = min(survey.spaces.count, 3), outlook = prospects(survey)
    cdef Point q, head
    if p == PASS:
        traits[0] = trait(PASSING, outlook, banned_point(fight) != NOWHERE) + defending
        traits[1] = trait(PASSING, 99, min(survey.room.count, 20)) + defending
        return 2

    for i in range(SHAPES):
        traits[i] = slot(around[i])
    for i in range(4):
        q = diagonal(p, i)
        if survey.eye[q] == REAL:
            traits[count] = trait(CORNER_EYE, survey.eye_state[q], min(survey.space[q], 3))
            count += 1
        q = neighbour(p, i)
        head = pos.head[q]
        if survey.eye[q] == REAL:
            eye_sides += 1
            traits[count] = trait(NEXT_EYE, survey.eye_state[q],
                                  (own == REAL) * 3 + min((survey.space[q] - 1) // 2, 2))
            count += 1
        if survey.look[q] < BEYOND and own + survey.look[q] != OPEN:
            traits[count] = trait(NEXT_SHAPE, scene.shapes.around[q][SQUARE],
                                  own + 4 * survey.look[2 * q - p])
            count += 1
        elif head != NOWHERE and first_contact(pos, p, i):
            traits[count] = trait(NEXT_STRING, string_state(scene, head), 0)
            count += 1
            if pos.liberties[head] <= 4 and not is_safe_string(survey, head):
                traits[count] = trait(
                    NEXT_BREATH, scene.shapes.breath[head],
                    (string_kind(scene, head) * 4 + scene.shapes.gain[p][0]) * 4
                    + scene.shapes.gain[p][1])
                count += 1
            if pos.colour[q] == colour:
                joined += 1
                stones += pos.stones[head]
                vital |= survey.role[head] != FRIEND and survey.role[head] != LOOSE
    ends = scene.shapes.gain[p][defending]
    if ends == 3 and (defending or survey.racing or not vital):
        ends = liberties_after(pos, colour, p, 5)
    traits[count] = trait(
        NEW_STRING, ((ends * 5 + size_class(stones) + (stones > 3)) * 4 + joined) * 2 + vital,
        scene.shapes.gain[p][not defending] * 2 + survey.racing)
    traits[count + 1] = trait(
        OWN_EYE, ((own == FALSE) * 9 + (min(survey.space[p], 8) if own == REAL else 0)) * 5
        + eye_sides, spaces * 2 + (survey.eyes > 0))
    traits[count + 2] = trait(REPLY, last, own)
    traits[count + 3] = trait(FOLLOW_UP, offset(p, earlier_move(fight, 2)), last)
    traits[count + 4] = trait(WAY, survey.way_out * (FAR + 1) + survey.way[p],
                              (outlook % 8) * 2 + (survey.target != NOWHERE
                                                   and touches(pos, p, survey.target)))
    traits[count + 5] = trait(URGENCY, around[CROSS], outlook % 8)
    if p == banned_point(fight) or ko_taken_by(pos, colour, p):
        traits[count + 6] = trait(KO_MOVE, p == banned_point(fight), fight.terms.threats)
    else:
        traits[count + 6] = trait(KIND, scene.liberties.kind[p] * 4 + own, outlook)
    count += 7
    if last == 1 or last == 2 or last == 5:
        traits[count] = trait(REPLY_SHAPE, around[SQUARE], last)
        count += 1
    for i in range(count):
        traits[i] += defending
    return count


cdef int describe_race(const Scene* scene, uint32_t* traits) noexcept nogil:
    """The lead in liberties, how many are shared, and who has an eye to fill last."""
    cdef const Fight* fight = scene.fight
    cdef const Survey* survey = scene.survey
    cdef const Position* pos = &fight.pos
    cdef int i, j, sides
    cdef int[4] liberties = [0, 0, 0, 0]  # of neither, the target, the stake, and both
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
        liberties[sides] += 1
        target_eye |= sides == 1 and survey.regions[survey.region_of[p]].closed
        stake_eye |= sides == 2 and count_beside(pos, p, fight.attacker) + count_beside(
            pos, p, EDGE) == 4
    traits[0] = trait(LEAD, min(max(liberties[2] - liberties[1], -9), 9),
                      (min(liberties[3], 4) * 2 + stake_eye) * 2 + target_eye)
    traits[1] = trait(RACERS, min(liberties[1], 9) * 10 + min(liberties[2], 9),
                      min(liberties[3], 3))
    return 2


cdef inline uint32_t place_in_space(const Scene* scene, Point p) noexcept nogil:
    """A point of eye space by its neighbours; the sum over a space stands for its shape."""
    cdef const Survey* survey = scene.survey
    cdef int i, code = scene.fight.pos.colour[p] != EMPTY
    cdef Point q
    for i in range(4):
        q = neighbour(p, i)
        code += (2 * (survey.eye[q] == REAL) + 128 * (survey.look[q] == OFF_BOARD)
                 + 16 * ((survey.eye[q] != REAL) & (survey.look[q] != DEFENDING)))
    return mix(0x632BE5ABU * (code + 1))


cdef int describe_points(const Scene* scene, uint32_t* traits, uint32_t* spaces) noexcept nogil:
    cdef const Survey* survey = scene.survey
    cdef const uint32_t* around
    cdef int i, j, setting, count = 0
    cdef Point p
    for i in range(min(survey.room.count, POSITION_TRAITS // (SHAPES + 3))):
        p = survey.room.at[i]
        if survey.look[p] == BEYOND or survey.look[p] > DEFENDING and is_hostile(survey, p):
            continue
        setting = setting_of(survey, p)
        around = scene.shapes.around[p]
        for j in range(SHAPES):
            traits[count + j] = slot(around[j]) + 4 * setting * (j < SMALL_SHAPES)
        count += SHAPES
        if survey.eye[p] == REAL:
            traits[count] = trait(EYE_POINT, survey.eye_state[p],
                                  setting * 4 + min((survey.space[p] + 1) // 2, 3))
            spaces[min(survey.space_of[p], MOST_SPACES - 1)] += place_in_space(scene, p)
            count += 1
        if survey.way[p] <= survey.way_out < FAR:
            traits[count] = trait(WAY_POINT, around[CROSS], survey.way_out // 2)
            count += 1
    return count


cdef inline int describe_strings(const Scene* scene, const Points* heads,
                                 uint32_t* traits) noexcept nogil:
    cdef const Fight* fight = scene.fight
    cdef int i, ko, count = 0
    cdef Point head
    for i in range(min(heads.count, 12)):
        head = heads.at[i]
        traits[count] = trait(STRING, string_state(scene, head), 0)
        count += 1
        if fight.pos.liberties[head] <= 4 and not is_safe_string(scene.survey, head):
            ko = (fight.pos.stones[head] == 1 and fight.pos.liberties[head] <= 2) * (
                1 + (fight.terms.threats >= 0) + (fight.terms.threats > 0))
            traits[count] = trait(BREATH, scene.shapes.breath[head],
                                  string_kind(scene, head) * 4 + ko)
            count += 1
    return count


cdef int describe_position(const Scene* scene, uint32_t* traits) noexcept nogil:
    cdef const Fight* fight = scene.fight
    cdef const Survey* survey = scene.survey
    cdef uint32_t[MOST_SPACES] spaces = [0, 0, 0, 0, 0, 0, 0, 0]
    cdef uint32_t all_shapes = 0
    cdef int i, setting, outlook = prospects(survey)
    cdef int count = describe_points(scene, traits, spaces)
    cdef Point p
    for i in range(min(survey.spaces.count, MOST_SPACES)):
        p = survey.spaces.at[i]
        setting = setting_of(survey, p)
        traits[count] = trait(SPACE, setting * 16 + min(survey.space[p], 15),
                              min(survey.regions[survey.region_of[p]].intruders, 3))
        traits[count + 1] = trait(SPACE_SHAPE, spaces[i] if survey.space[p] < 10 else 0, setting)
        all_shapes += mix(spaces[i])
        count += 2
    traits[count] = trait(ALL_SPACE, min(survey.real_count, 24),
                          (outlook // 4) * 4 + min(survey.spaces.count, 3))
    traits[count + 1] = trait(ALL_SHAPES, all_shapes if survey.real_count < 9 else 0, outlook // 8)
    traits[count + 2] = trait(WAY_OUT, survey.way_out, outlook)
    traits[count + 3] = trait(
        TERMS, (fight.terms.threats * 2 + (banned_point(fight) != NOWHERE)) * 2
        + (fight.terms.holder == fight.defender), survey.racing)
    count += 4
    if survey.racing:
        count += describe_race(scene, &traits[count])
    count += describe_strings(scene, &survey.friends, &traits[count])
    count += describe_strings(scene, &survey.intruders, &traits[count])
    for i in range(count):
        traits[i] += 2 + (fight.to_play == fight.defender)
    return count
