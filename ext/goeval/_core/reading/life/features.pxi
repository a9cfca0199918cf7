# The features behind the policy and the value of life and death. Each score is a sum of weights for
# local shapes and liberty counts, in bits. They guide the search; a proof owes them nothing.
#
# After changing a feature here or in shapes.pxi, make the weights again: see training/patterns.

cdef enum:
    MOVE_FEATURES = 48
    POSITION_FEATURES = 1280
    HASH_BITS = 20
    LIFE_WEIGHTS = (1 << HASH_BITS) + 64  # shared by hash; a slot's variants follow it
    STEPS_PER_BIT = 48

cdef struct View:
    # All that has been seen of the position.
    const Fight* fight
    const Survey* survey
    const Liberties* liberties
    const Shapes* shapes


cdef float MOVE_BONUS = 0.6  # the share of the soft maximum of its moves that a position gains


cdef inline float weigh(const int8_t* weights, const uint32_t* features, int count) noexcept nogil:
    cdef int i, total = 0
    for i in range(count):
        total += weights[features[i]]
    return total * (1 / <float>STEPS_PER_BIT)


cdef enum FeatureKind:
    # Of moves:
    PASSING
    NEXT_STRING
    NEXT_LIBERTY_KINDS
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
    LIBERTY_KINDS
    WAY_OUT
    WAY_POINT
    LEAD
    RACERS
    TERMS

cdef enum:
    MOST_SPACES = 8


cdef inline uint32_t weight_index(uint32_t hash) noexcept nogil:
    """Of four weights: for a move and for a position, with each side to move."""
    return hash >> (34 - HASH_BITS) << 2


cdef inline uint32_t feature(FeatureKind kind, uint32_t a, uint32_t b) noexcept nogil:
    return weight_index((a * 0x85EBCA6BU + b * 0xC2B2AE35U + <int>kind * 0x27D4EB2FU) * 0x9E3779B1U)


cdef inline int size_class(int stones) noexcept nogil:
    return 0 if stones == 1 else 1 if stones == 2 else 2 if stones < 6 else 3


cdef inline int string_kind(const View* view, Point head) noexcept nogil:
    return ((view.survey.racing * ROLES + view.survey.role[head]) * 4
            + size_class(view.fight.pos.stones[head]))


cdef inline bint is_safe_string(const Survey* survey, Point head) noexcept nogil:
    return (1 << survey.role[head]) & ((1 << WALL) | (1 << SAFE_FRIEND) | (1 << LINKED))


cdef inline int string_state(const View* view, Point head) noexcept nogil:
    cdef const Survey* survey = view.survey
    cdef int links = survey.links[head] if survey.role[head] >= LOOSE else 0
    if is_safe_string(survey, head):
        return -1 - survey.role[head]
    return (((string_kind(view, head) * 7 + min(view.fight.pos.liberties[head], 6)) * 3 + links)
            * 5 + view.shapes.weakest[head])


cdef inline int setting_of(const Survey* survey, Point p) noexcept nogil:
    """What eye space is worth depends on whether it must make one eye or both."""
    if survey.racing:
        return 0
    if survey.regions[survey.region_of[p]].closed:
        return 1 + (survey.spaces.count > 1)
    return 3 if survey.eyes else 4 + (survey.spaces.count > 1)


cdef inline int summarise(const Survey* survey) noexcept nogil:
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


cdef int describe_move(const View* view, Point p, uint32_t* features) noexcept nogil:
    """Writes the indices of the weights that apply, and returns how many."""
    cdef const Fight* fight = view.fight
    cdef const Survey* survey = view.survey
    cdef const Position* pos = &fight.pos
    cdef const uint32_t* around = view.shapes.around[p]
    cdef Colour colour = fight.to_play
    cdef bint defending = colour == fight.defender, vital = False
    cdef int i, count = SHAPES, stones = 1, joined = 0, eye_sides = 0
    cdef int own = survey.label[p] % OUTSIDE
    cdef int ends, last = offset(p, earlier_move(fight, 1))
    cdef int spaces = min(survey.spaces.count, 3), summary = summarise(survey)
    cdef Point q, head
    if p == PASS:
        features[0] = feature(PASSING, summary, banned_point(fight) != NOWHERE) + defending
        features[1] = feature(PASSING, 99, min(survey.area.count, 20)) + defending
        return 2

    for i in range(SHAPES):
        features[i] = weight_index(around[i])
    for i in range(4):
        q = diagonal(p, i)
        if survey.eye[q] == REAL:
            features[count] = feature(CORNER_EYE, survey.eye_state[q], min(survey.space[q], 3))
            count += 1
        q = neighbour(p, i)
        head = pos.head[q]
        if survey.eye[q] == REAL:
            eye_sides += 1
            features[count] = feature(NEXT_EYE, survey.eye_state[q],
                                      (own == REAL) * 3 + min((survey.space[q] - 1) // 2, 2))
            count += 1
        if survey.label[q] < OUTSIDE and own + survey.label[q] != OPEN:
            features[count] = feature(NEXT_SHAPE, view.shapes.around[q][SQUARE],
                                      own + 4 * survey.label[2 * q - p])
            count += 1
        elif head != NOWHERE and first_contact(pos, p, i):
            features[count] = feature(NEXT_STRING, string_state(view, head), 0)
            count += 1
            if pos.liberties[head] <= 4 and not is_safe_string(survey, head):
                features[count] = feature(
                    NEXT_LIBERTY_KINDS, view.shapes.liberty_hash[head],
                    (string_kind(view, head) * 4 + view.shapes.gain[p][0]) * 4
                    + view.shapes.gain[p][1])
                count += 1
            if pos.colour[q] == colour:
                joined += 1
                stones += pos.stones[head]
                vital |= survey.role[head] != FRIEND and survey.role[head] != LOOSE
    ends = view.shapes.gain[p][defending]
    if ends == 3 and (defending or survey.racing or not vital):
        ends = liberties_after(pos, colour, p, 5)
    features[count] = feature(
        NEW_STRING, ((ends * 5 + size_class(stones) + (stones > 3)) * 4 + joined) * 2 + vital,
        view.shapes.gain[p][not defending] * 2 + survey.racing)
    features[count + 1] = feature(
        OWN_EYE, ((own == FALSE) * 9 + (min(survey.space[p], 8) if own == REAL else 0)) * 5
        + eye_sides, spaces * 2 + (survey.eyes > 0))
    features[count + 2] = feature(REPLY, last, own)
    features[count + 3] = feature(FOLLOW_UP, offset(p, earlier_move(fight, 2)), last)
    features[count + 4] = feature(WAY, survey.way_out * (FAR + 1) + survey.exit_distance[p],
                                  (summary % 8) * 2 + (survey.target != NOWHERE
                                                       and touches(pos, p, survey.target)))
    features[count + 5] = feature(URGENCY, around[CROSS], summary % 8)
    if p == banned_point(fight) or ko_taken_by(pos, colour, p):
        features[count + 6] = feature(KO_MOVE, p == banned_point(fight), known_threats(fight))
    else:
        features[count + 6] = feature(KIND, kind_of(view.liberties, p) * 4 + own, summary)
    count += 7
    if last == 1 or last == 2 or last == 5:
        features[count] = feature(REPLY_SHAPE, around[SQUARE], last)
        count += 1
    for i in range(count):
        features[i] += defending
    return count


cdef int describe_race(const View* view, uint32_t* features) noexcept nogil:
    """The lead in liberties, how many are shared, and who has an eye to fill last."""
    cdef const Fight* fight = view.fight
    cdef const Survey* survey = view.survey
    cdef const Position* pos = &fight.pos
    cdef int i, j, sides
    cdef int[4] liberties = [0, 0, 0, 0]  # of neither, the target, the rival, and both
    cdef bint target_eye = False, rival_eye = False
    cdef Point p, q
    for i in range(survey.area.count):
        p = survey.area.at[i]
        if pos.colour[p] != EMPTY:
            continue
        sides = 0
        for j in range(4):
            q = neighbour(p, j)
            if pos.head[q] != NOWHERE:
                sides |= (survey.role[pos.head[q]] == TARGET) + 2 * (
                    survey.role[pos.head[q]] == RIVAL)
        liberties[sides] += 1
        target_eye |= sides == 1 and survey.regions[survey.region_of[p]].closed
        rival_eye |= sides == 2 and count_beside(pos, p, fight.attacker) + count_beside(
            pos, p, EDGE) == 4
    features[0] = feature(LEAD, min(max(liberties[2] - liberties[1], -9), 9),
                          (min(liberties[3], 4) * 2 + rival_eye) * 2 + target_eye)
    features[1] = feature(RACERS, min(liberties[1], 9) * 10 + min(liberties[2], 9),
                          min(liberties[3], 3))
    return 2


cdef inline uint32_t place_in_space(const View* view, Point p) noexcept nogil:
    """A point of eye space by its neighbours; the sum over a space stands for its shape."""
    cdef const Survey* survey = view.survey
    cdef int i, code = view.fight.pos.colour[p] != EMPTY
    cdef Point q
    for i in range(4):
        q = neighbour(p, i)
        code += (2 * (survey.eye[q] == REAL) + 128 * (survey.label[q] == OFF_BOARD)
                 + 16 * ((survey.eye[q] != REAL) & (survey.label[q] != DEFENDING)))
    return mix(0x632BE5ABU * (code + 1))


cdef int describe_points(const View* view, uint32_t* features, uint32_t* spaces) noexcept nogil:
    cdef const Survey* survey = view.survey
    cdef const uint32_t* around
    cdef int i, j, setting, count = 0
    cdef Point p
    for i in range(min(survey.area.count, POSITION_FEATURES // (SHAPES + 3))):
        p = survey.area.at[i]
        if survey.label[p] == OUTSIDE or survey.label[p] > DEFENDING and is_hostile(survey, p):
            continue
        setting = setting_of(survey, p)
        around = view.shapes.around[p]
        for j in range(SHAPES):
            features[count + j] = weight_index(around[j]) + 4 * setting * (j < SMALL_SHAPES)
        count += SHAPES
        if survey.eye[p] == REAL:
            features[count] = feature(EYE_POINT, survey.eye_state[p],
                                      setting * 4 + min((survey.space[p] + 1) // 2, 3))
            spaces[min(survey.space_of[p], MOST_SPACES - 1)] += place_in_space(view, p)
            count += 1
        if survey.exit_distance[p] <= survey.way_out < FAR:
            features[count] = feature(WAY_POINT, around[CROSS], survey.way_out // 2)
            count += 1
    return count


cdef inline int describe_strings(const View* view, const Points* heads,
                                 uint32_t* features) noexcept nogil:
    cdef const Fight* fight = view.fight
    cdef int i, ko, count = 0
    cdef Point head
    for i in range(min(heads.count, 12)):
        head = heads.at[i]
        features[count] = feature(STRING, string_state(view, head), 0)
        count += 1
        if fight.pos.liberties[head] <= 4 and not is_safe_string(view.survey, head):
            ko = (fight.pos.stones[head] == 1 and fight.pos.liberties[head] <= 2) * (
                1 + (fight.terms.threats >= 0) + (fight.terms.threats > 0))
            features[count] = feature(LIBERTY_KINDS, view.shapes.liberty_hash[head],
                                      string_kind(view, head) * 4 + ko)
            count += 1
    return count


cdef int describe_position(const View* view, uint32_t* features) noexcept nogil:
    cdef const Fight* fight = view.fight
    cdef const Survey* survey = view.survey
    cdef uint32_t[MOST_SPACES] spaces = [0, 0, 0, 0, 0, 0, 0, 0]
    cdef uint32_t all_shapes = 0
    cdef int i, setting, summary = summarise(survey)
    cdef int count = describe_points(view, features, spaces)
    cdef Point p
    for i in range(min(survey.spaces.count, MOST_SPACES)):
        p = survey.spaces.at[i]
        setting = setting_of(survey, p)
        features[count] = feature(SPACE, setting * 16 + min(survey.space[p], 15),
                                  min(survey.regions[survey.region_of[p]].intruders, 3))
        features[count + 1] = feature(SPACE_SHAPE, spaces[i] * (survey.space[p] < 10), setting)
        all_shapes += mix(spaces[i])
        count += 2
    features[count] = feature(ALL_SPACE, min(survey.real_count, 24),
                              (summary // 4) * 4 + min(survey.spaces.count, 3))
    features[count + 1] = feature(ALL_SHAPES, all_shapes * (survey.real_count < 9), summary // 8)
    features[count + 2] = feature(WAY_OUT, survey.way_out, summary)
    features[count + 3] = feature(
        TERMS, (known_threats(fight) * 2 + (banned_point(fight) != NOWHERE)) * 2
        + (fight.terms.draw_winner == fight.defender), survey.racing)
    count += 4
    if survey.racing:
        count += describe_race(view, &features[count])
    count += describe_strings(view, &survey.friends, &features[count])
    count += describe_strings(view, &survey.intruders, &features[count])
    for i in range(count):
        features[i] += 2 + (fight.to_play == fight.defender)
    return count
