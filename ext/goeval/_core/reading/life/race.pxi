# Counts a fight instead of playing it, where every liberty is of a plain kind.

cdef enum:  # the kind of an empty point; those of one kind but the first are interchangeable
    UNIQUE
    OUTSIDE_TARGET
    OUTSIDE_RIVAL
    SHARED
    KINDS

cdef struct Liberties:
    PointSet strings[KINDS]  # the target and the rival, by the kind of their outside liberties
    PointSet points[KINDS]   # of each kind but the first

cdef struct Side:
    int outside
    Eye eye       # what the string alone encloses; its size is 0 if nothing
    int rest      # all of its liberties but those in the eye
    int own_rest  # and of those, the ones that the other side of the race does not touch
    bint plain    # the rest are outside or shared, and no stone beside it can be captured


cdef inline int kind_of(const Liberties* liberties, Point p) noexcept nogil:
    cdef int kind
    for kind in range(OUTSIDE_TARGET, KINDS):
        if has(&liberties.points[kind], p):
            return kind
    return UNIQUE


cdef inline PointSet hemmed_in(const Survey* survey, PointSet points,
                               PointSet stones) noexcept nogil:
    """Those of the points that touch only each other and these stones."""
    return minus(points, dilate(minus(survey.board, either(points, stones))))


cdef void sort_liberties(Liberties* liberties, const Survey* survey,
                         const Fight* fight) noexcept nogil:
    """ O O O O    Filling outside liberties is all the same to the attacker, and of no use to the
        X . . O    owner. At a shared one, neither string gains a new one.
        X X X O
    """
    cdef PointSet target = string_of(&fight.pos, survey.target), walls, backed
    cdef PointSet rival = string_of(&fight.pos, survey.rival)
    cdef PointSet shared = both(survey.empty, both(dilate(target), dilate(rival)))
    cdef int kind
    liberties.strings[OUTSIDE_TARGET], liberties.strings[OUTSIDE_RIVAL] = target, rival
    liberties.points[SHARED] = hemmed_in(survey, shared, either(target, rival))
    for kind in range(OUTSIDE_TARGET, SHARED):
        walls = survey.safe[fight.attacker if kind == OUTSIDE_TARGET else fight.defender]
        backed = both(survey.empty, both(dilate(liberties.strings[kind]), dilate(walls)))
        liberties.points[kind] = minus(
            hemmed_in(survey, backed, either(liberties.strings[kind], walls)), shared)


cdef void find_side(Side* side, const Liberties* liberties, const Survey* survey,
                    int kind) noexcept nogil:
    """For the target (OUTSIDE_TARGET) or the rival (OUTSIDE_RIVAL), which must be one string."""
    cdef PointSet string = liberties.strings[kind], space = minus(survey.board, string)
    cdef PointSet opponent = liberties.strings[OUTSIDE_TARGET + OUTSIDE_RIVAL - kind]
    cdef PointSet fence = either(opponent, either(survey.safe[BLACK], survey.safe[WHITE]))
    cdef PointSet around = minus(both(dilate(string), space), fence)
    cdef PointSet barred = either(fence, survey.closed), eye = flood(around, minus(space, barred))
    cdef Point p
    eye = minus(eye, flood(dilate(barred), eye))
    if size_of(eye) > MAX_EYE:
        eye = NO_POINTS
    around = minus(around, eye)
    side.plain = covers(either(liberties.points[kind], liberties.points[SHARED]), around)
    side.outside = size_of(liberties.points[kind])
    side.rest = size_of(both(around, survey.empty))
    side.own_rest = size_of(minus(both(around, survey.empty), dilate(opponent)))
    side.eye.owner, side.eye.size = survey.target if kind == OUTSIDE_TARGET else survey.rival, 0
    while p := take(&eye):
        side.eye.points[side.eye.size] = p
        side.eye.size += 1


cdef int regular_worth(EyeCache* cache, Position* pos, const Side* side) noexcept nogil:
    """The worth of the side's eye if the formula fits it, else UNCLEAR.

    It fits an eye that reading shows to be a settled dead shape of the usual kind: filled but for
    one point, captured, and so on down through every smaller size.
    """
    cdef Colour owner = pos.colour[side.eye.owner]
    cdef int i, size = side.eye.size
    cdef int worth = size if size < 3 else size * (size - 3) // 2 + 3
    for i in range(size):
        if pos.colour[side.eye.points[i]] == owner:
            return UNCLEAR
        worth -= pos.colour[side.eye.points[i]] != EMPTY
    if size > 1 and not (
            is_worth_at_most(cache, pos, &side.eye, side.rest, owner, side.rest + worth)
            and is_worth_more(cache, pos, &side.eye, side.rest, other(owner),
                              side.rest + worth - 1)):
        return UNCLEAR
    # O x .    Shared liberties are filled last, so the eye must keep its worth down to the last.
    # O x x    This one does not: its empty point is no liberty of the owner.
    if size > 1 and side.rest > max(side.own_rest, 1) and not is_worth_more(
            cache, pos, &side.eye, 1, other(owner), worth):
        return UNCLEAR
    return worth


cdef inline int eye_rank(int size) noexcept nogil:
    """Small eyes are all alike; each big eye beats the size below it."""
    return size if size > 3 else size > 0


cpdef int race_lead(int liberties, int eye_size, int other_liberties, int other_eye_size,
                    int shared) noexcept nogil:
    """The race formula. A side captures with a lead of 0 on its turn, or 1 on the other's.

    Each side's liberties are its outside ones and the worth of its eye.
    """
    if eye_rank(eye_size) > eye_rank(other_eye_size):
        return liberties - other_liberties + shared
    # With no eye, filling the last shared liberty but one puts both in atari.
    return liberties - other_liberties - shared + (other_eye_size == 0 and shared > 0)


cdef inline bint lives(EyeCache* cache, Position* pos, const Side* side, int outside,
                       Colour to_play) noexcept nogil:
    return side.eye.size > 1 and is_worth_more(cache, pos, &side.eye, outside, to_play, KILLABLE)


cdef inline bint falls_within(EyeCache* cache, Fight* fight, const Side* side,
                              int liberties) noexcept nogil:
    """Is the side captured before an opponent with so many liberties of its own would be?"""
    cdef bint starts = fight.to_play == fight.pos.colour[side.eye.owner]
    return side.plain and liberties - starts >= side.rest and is_worth_at_most(
        cache, &fight.pos, &side.eye, side.rest, fight.to_play, min(liberties - starts, KILLABLE))


cdef Colour count_eye_alone(EyeCache* cache, Fight* fight, const Side* target) noexcept nogil:
    """With no race on, only the target's eye matters, or how long it holds out."""
    cdef int passes = fight.terms.passes
    if not target.plain or passes >= KILLABLE:
        return EMPTY
    if falls_within(cache, fight, target, passes or KILLABLE + 1):
        return fight.attacker
    if is_worth_more(cache, &fight.pos, &target.eye, target.rest, fight.to_play,
                     passes - (fight.to_play == fight.defender) if passes else KILLABLE):
        return fight.defender
    return EMPTY


cdef int least_liberties(EyeCache* cache, Position* pos, const Side* side,
                         int worth) noexcept nogil:
    """What the side can count on even if every shared liberty is filled."""
    cdef int shared = side.rest - side.own_rest
    if worth != UNCLEAR:
        return side.own_rest + worth
    if lives(cache, pos, side, 0, other(pos.colour[side.eye.owner])):
        return KILLABLE + 1
    return pos.liberties[side.eye.owner] - shared


cdef bint could_return(const Survey* survey, const Fight* fight) noexcept nogil:
    """Could a side play again where it lost a string, and so outlast its last one?"""
    cdef int i
    for i in range(fight.targets.count):
        if in_area(survey, fight.targets.at[i]):
            return True
    for i in range(fight.rivals.count if survey.racing else 0):
        if survey.label[fight.rivals.at[i]] != RACING:
            return True
    return False


cdef Colour count_out(EyeCache* cache, const Liberties* liberties, const Survey* survey,
                      Fight* fight) noexcept nogil:
    """Who wins the fight, or EMPTY if counting cannot tell."""
    cdef Position* pos = &fight.pos
    cdef Side target, rival
    cdef int target_eye, rival_eye, lead, shared = size_of(liberties.points[SHARED])
    if survey.target == NOWHERE or pos.liberties[survey.target] == 1:
        return EMPTY
    if could_return(survey, fight):
        return EMPTY
    if not survey.racing:
        if survey.area.count > size_of(liberties.points[OUTSIDE_TARGET]) + MAX_EYE:
            return EMPTY
        find_side(&target, liberties, survey, OUTSIDE_TARGET)
        return count_eye_alone(cache, fight, &target)
    if survey.rival == NOWHERE or pos.liberties[survey.rival] == 1:
        return EMPTY

    find_side(&target, liberties, survey, OUTSIDE_TARGET)
    target_eye = regular_worth(cache, pos, &target)
    if target_eye == UNCLEAR and lives(cache, pos, &target, target.rest, fight.to_play):
        return fight.defender
    find_side(&rival, liberties, survey, OUTSIDE_RIVAL)
    if not (target.plain or rival.plain):
        return EMPTY
    rival_eye = regular_worth(cache, pos, &rival)
    if target.plain and rival.plain and target_eye != UNCLEAR and rival_eye != UNCLEAR:
        if fight.terms.draw_winner == fight.attacker:
            # A dead shape gets its second eye only by winning the race.
            lead = race_lead(target.outside + target_eye, target.eye.size,
                             rival.outside + rival_eye, rival.eye.size, shared)
            return EMPTY if lead + (fight.to_play == fight.defender) > 0 else fight.attacker
        lead = race_lead(rival.outside + rival_eye, rival.eye.size,
                         target.outside + target_eye, target.eye.size, shared)
        return fight.attacker if lead + (fight.to_play == fight.attacker) > 0 else fight.defender
    if falls_within(cache, fight, &target, least_liberties(cache, pos, &rival, rival_eye)):
        return fight.attacker
    if falls_within(cache, fight, &rival, least_liberties(cache, pos, &target, target_eye)):
        return fight.defender
    return EMPTY
