# The local shapes of a position, each as a hash that turning or mirroring leaves alone.

cdef enum:
    # The shapes around a point. A fine one shows liberties, a plain one only labels.
    CORNERS = 0  # four, fine: a diagonal neighbour and the two points between
    CROSS = 4    # fine: the four neighbours
    SQUARE = 5   # plain: all eight
    SMALL_SHAPES = 6
    FINE_SQUARE = 6
    DIAMOND = 7  # plain: those and the one-point jumps
    HALVES = 8   # four, plain: two corners side by side
    SHAPES = 12

cdef struct Shapes:
    uint32_t fine[POINTS]    # a random number for what is on each point
    uint32_t plain[POINTS]
    uint8_t gain[POINTS][2]  # the liberties, up to 3, of an attacking and a defending stone there
    uint32_t around[POINTS][SHAPES]  # for the points of the area
    # By head, for the strings in and around the area.
    uint32_t liberty_hash[POINTS]  # what kinds of point its liberties are
    uint8_t weakest[POINTS]  # the liberties of its weakest enemy, up to 4


cdef inline uint32_t mix(uint32_t x) noexcept nogil:
    x = (x ^ (x >> 15)) * 0x9E3779B1U
    return x ^ (x >> 13)


cdef uint32_t RANDOM[256]
cdef int i
for i in range(256):
    RANDOM[i] = mix(mix(0x51ED270BU * (i + 1)) + 0x68E31DA4U)


cdef void open_shapes(Shapes* shapes, const Survey* survey) noexcept nogil:
    """Once per region."""
    cdef Point p
    memset(shapes, 0, sizeof(Shapes))
    for p in range(POINTS):
        shapes.fine[p] = shapes.plain[p] = RANDOM[survey.label[p]]


cdef inline int gain_at(const Position* pos, Colour colour, Point p, int area) noexcept nogil:
    cdef int i
    cdef bint involved = False
    cdef Point q
    for i in range(4):
        q = neighbour(p, i)
        if pos.colour[q] == colour:
            if pos.liberties[pos.head[q]] > 3:
                return 3
            involved = True
        elif pos.head[q] != NOWHERE and pos.liberties[pos.head[q]] == 1:
            involved = True
    return liberties_after(pos, colour, p, 3) if involved else area


cdef inline int shortage(Shapes* shapes, const Fight* fight, Point p) noexcept nogil:
    """1 if an attacking stone at p would be in atari, 2 if a defending one, 3 if either."""
    cdef int area = count_beside(&fight.pos, p, EMPTY), attacking = 3, defending = 3
    if area < 3:
        attacking = gain_at(&fight.pos, fight.attacker, p, area)
        defending = gain_at(&fight.pos, fight.defender, p, area)
    shapes.gain[p][0], shapes.gain[p][1] = attacking, defending
    return (attacking < 2) + 2 * (defending < 2)


cdef void look_closely(Shapes* shapes, const Survey* survey, const Fight* fight) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Point p, head
    cdef int i, label, detail
    for i in range(fight.points.count):
        p = fight.points.at[i]
        label, head = survey.label[p], pos.head[p]
        detail = 0
        if label < OUTSIDE:
            detail = shortage(shapes, fight, p)
        elif head != NOWHERE and label != WALLING:
            if survey.role[head] != SAFE_FRIEND:
                detail = min(pos.liberties[head], 3) + 4 * (
                    survey.racing and survey.role[head] == TARGET)
            shapes.liberty_hash[head] = 0
            shapes.weakest[head] = 4
        shapes.plain[p] = RANDOM[label]
        shapes.fine[p] = RANDOM[label + LABELS * detail]


cdef inline void hash_corners(const uint32_t* at, Point p, uint32_t centre,
                              uint32_t* out) noexcept nogil:
    """Clockwise."""
    out[0] = mix(centre + at[p - STRIDE] + at[p + 1] + 3 * at[p + 1 - STRIDE])
    out[1] = mix(centre + at[p + 1] + at[p + STRIDE] + 3 * at[p + 1 + STRIDE])
    out[2] = mix(centre + at[p + STRIDE] + at[p - 1] + 3 * at[p + STRIDE - 1])
    out[3] = mix(centre + at[p - 1] + at[p - STRIDE] + 3 * at[p - 1 - STRIDE])


cdef inline void hash_point(Shapes* shapes, Point p, uint32_t eye) noexcept nogil:
    cdef const uint32_t* fine = shapes.fine
    cdef const uint32_t* plain = shapes.plain
    cdef uint32_t* out = shapes.around[p]
    cdef uint32_t corners[4]
    cdef uint32_t centre = 7 * fine[p] + eye
    hash_corners(fine, p, centre, &out[CORNERS])
    hash_corners(plain, p, 11 * plain[p] + eye, corners)
    out[CROSS] = mix(centre + mix(fine[p - 1] + fine[p + 1])
                     + mix(fine[p - STRIDE] + fine[p + STRIDE]))
    out[SQUARE] = corners[0] + corners[1] + corners[2] + corners[3]
    out[FINE_SQUARE] = out[0] + out[1] + out[2] + out[3]
    out[HALVES] = corners[0] + corners[1] + plain[p + 1]
    out[HALVES + 1] = corners[1] + corners[2] + plain[p + STRIDE]
    out[HALVES + 2] = corners[2] + corners[3] + plain[p - 1]
    out[HALVES + 3] = corners[3] + corners[0] + plain[p - STRIDE]
    out[DIAMOND] = (mix(out[HALVES] + plain[p + 2])
                    + mix(out[HALVES + 1] + plain[p + 2 * STRIDE])
                    + mix(out[HALVES + 2] + plain[p - 2])
                    + mix(out[HALVES + 3] + plain[p - 2 * STRIDE]))


cdef inline void note_contacts(Shapes* shapes, const Survey* survey, const Fight* fight,
                               Point p) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Point head, own = pos.head[p]
    cdef int i, side
    for i in range(4):
        head = pos.head[neighbour(p, i)]
        side = pos.colour[head] == fight.defender
        if head == NOWHERE:
            continue
        if own != NOWHERE:
            if side and survey.role[head] != SAFE_FRIEND:
                shapes.weakest[own] = min(shapes.weakest[own], pos.liberties[head])
                shapes.weakest[head] = min(shapes.weakest[head], pos.liberties[own])
        elif pos.liberties[head] <= 4 and first_contact(pos, p, i):
            shapes.liberty_hash[head] += RANDOM[
                128 + (survey.label[p] * 4 + shapes.gain[p][side]) * 3
                + min(shapes.gain[p][1 - side], 2)]


cdef void find_shapes(Shapes* shapes, const Survey* survey, const Fight* fight) noexcept nogil:
    cdef Point p
    cdef int i
    look_closely(shapes, survey, fight)
    for i in range(survey.area.count):
        p = survey.area.at[i]
        hash_point(shapes, p, RANDOM[250 + survey.eye[p] + 3 * survey.racing])
        if survey.label[p] != OUTSIDE:
            note_contacts(shapes, survey, fight, p)
        else:
            shapes.gain[p][0] = shapes.gain[p][1] = 3
