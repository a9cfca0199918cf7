# Counts a fight instead of playing it, where every liberty is of a plain kind.

cdef enum:  # the kind of an empty point; those of one kind but the first are interchangeable
    UNIQUE
    OUTSIDE_TARGET
    OUTSIDE_RIVAL
    SHARED
    KINDS

cdef struct Liberties:
    uint8_t kind[POINTS]  # for the empty points of the area
    int count[KINDS]

cdef struct Side:
    int outside
    Eye eye       # what the string alone encloses; its size is 0 if nothing
    int rest      # all of its liberties but those in the eye
    int own_rest  # and of those, the ones that the other side of the race does not touch
    bint plain    # the rest are outside or shared, and no stone beside it can be captured


cdef inline bint is_safe(const Survey* survey, const Position* pos, Point stone) noexcept nogil:
    return survey.role[pos.head[stone]] == WALL or survey.role[pos.head[stone]] == SAFE_FRIEND


cdef bint is_backed(const Survey* survey, const Position* pos, Point p, Point head) noexcept nogil:
    """Is p a liberty of this string that the opponent can fill from a safe string?"""
    cdef int i
    for i in range(4):
        if (pos.colour[neighbour(p, i)] == other(pos.colour[head])
                and is_safe(survey, pos, neighbour(p, i))):
            return touches(pos, p, head)
    return False


cdef bint is_outside(const Survey* survey, const Position* pos, Point p, Point head) noexcept nogil:
    """ O O O O    Filling these is all the same to the attacker, and of no use to the owner.
        X . . O
        X X X O
    """
    cdef Point q
    cdef int i
    for i in range(4):
        q = neighbour(p, i)
        if pos.colour[q] == EMPTY:
            if not is_backed(survey, pos, q, head):
                return False
        elif pos.colour[q] != EDGE and pos.head[q] != head and not (
                pos.colour[q] != pos.colour[head] and is_safe(survey, pos, q)):
            return False
    return is_backed(survey, pos, p, head)


cdef bint is_shared(const Position* pos, Point p, Point target, Point rival) noexcept nogil:
    """A liberty of both strings, at which neither gains a new one."""
    cdef Point q
    cdef int i
    for i in range(4):
        q = neighbour(p, i)
        if pos.colour[q] == EMPTY:
            if not (touches(pos, q, target) and touches(pos, q, rival)):
                return False
        elif pos.colour[q] != EDGE and pos.head[q] != target and pos.head[q] != rival:
            return False
    return True


cdef void sort_liberties(Liberties* liberties, const Survey* survey,
                         const Fight* fight) noexcept nogil:
    cdef const Position* pos = &fight.pos
    cdef Point p
    cdef int i, kind
    cdef bint of_target, of_rival
    for kind in range(KINDS):
        liberties.count[kind] = 0
    for i in range(survey.area.count):
        p = survey.area.at[i]
        kind = UNIQUE
        if pos.colour[p] == EMPTY:
            of_target = survey.target != NOWHERE and touches(pos, p, survey.target)
            of_rival = survey.rival != NOWHERE and touches(pos, p, survey.rival)
            if of_target and of_rival:
                kind = SHARED if is_shared(pos, p, survey.target, survey.rival) else UNIQUE
            elif of_target and is_outside(survey, pos, p, survey.target):
                kind = OUTSIDE_TARGET
            elif of_rival and is_outside(survey, pos, p, survey.rival):
                kind = OUTSIDE_RIVAL
        liberties.kind[p] = kind
        liberties.count[kind] += 1


cdef bint gather_eye(Eye* eye, const Survey* survey, const Fight* fight,
                     Point start) noexcept nogil:
    """Adds the space around `start`, if the owner alone encloses it and the eye stays small."""
    cdef const Position* pos = &fight.pos
    cdef Point p = start
    cdef int i, done = eye.size
    if eye.size == MAX_EYE:
        return False
    eye.points[eye.size] = start
    eye.size += 1
    while done < eye.size:
        for i in range(4):
            p = neighbour(eye.points[done], i)
            if pos.colour[p] == EDGE or pos.head[p] == eye.owner or in_eye(eye, p):
                continue
            if (eye.size == MAX_EYE or not may_play(fight, fight.attacker, p)
                    or not may_play(fight, fight.defender, p)
                    or pos.colour[p] != EMPTY and (
                        is_safe(survey, pos, p) or pos.head[p] == survey.target
                        or pos.head[p] == survey.rival)):
                return False
            eye.points[eye.size] = p
            eye.size += 1
        done += 1
    return True


cdef inline bint in_eye(const Eye* eye, Point p) noexcept nogil:
    cdef int i
    for i in range(eye.size):
        if eye.points[i] == p:
            return True
    return False


cdef void find_side(Side* side, const Liberties* liberties, const Survey* survey,
                    const Fight* fight, int kind) noexcept nogil:
    """For the target (OUTSIDE_TARGET) or the rival (OUTSIDE_RIVAL), which must be one string."""
    cdef const Position* pos = &fight.pos
    cdef Point p, owner = survey.target if kind == OUTSIDE_TARGET else survey.rival
    cdef Point opponent = survey.rival if kind == OUTSIDE_TARGET else survey.target
    cdef int i, size
    cdef bint empty
    side.outside = side.own_rest = liberties.count[kind]
    side.rest = side.outside + liberties.count[SHARED]
    side.plain = True
    side.eye.owner = owner
    side.eye.size = 0
    for i in range(survey.area.count):
        p = survey.area.at[i]
        empty = pos.colour[p] == EMPTY
        if (liberties.kind[p] != UNIQUE or not touches(pos, p, owner) or in_eye(&side.eye, p)
                or not empty and (pos.head[p] == owner or pos.head[p] == opponent)):
            continue
        size = side.eye.size
        if may_play(fight, pos.colour[owner], p) and gather_eye(&side.eye, survey, fight, p):
            continue
        side.eye.size = size
        side.plain = False
        side.rest += empty
        side.own_rest += empty and not (opponent != NOWHERE and touches(pos, p, opponent))
    for i in range(survey.friends.count if kind == OUTSIDE_RIVAL else 0):
        # The defender's stones are not in the area, so those beside the rival are found here.
        p = survey.friends.at[i]
        if p == opponent or survey.role[p] == SAFE_FRIEND or in_eye(&side.eye, p):
            continue
        size = side.eye.size
        if not gather_eye(&side.eye, survey, fight, p) or not borders(&side.eye, pos, size):
            side.eye.size = size
            side.plain &= not meets(pos, p, owner)


cdef bint borders(const Eye* eye, const Position* pos, int start) noexcept nogil:
    cdef int i
    for i in range(start, eye.size):
        if touches(pos, eye.points[i], eye.owner):
            return True
    return False


cdef bint meets(const Position* pos, Point stone, Point head) noexcept nogil:
    cdef int _i
    for _i in range(pos.stones[pos.head[stone]]):
        if touches(pos, stone, head):
            return True
        stone = pos.next[stone]
    return False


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
    cdef int target_eye, rival_eye, lead
    if survey.target == NOWHERE or pos.liberties[survey.target] == 1:
        return EMPTY
    if could_return(survey, fight):
        return EMPTY
    if not survey.racing:
        if survey.area.count > liberties.count[OUTSIDE_TARGET] + MAX_EYE:
            return EMPTY
        find_side(&target, liberties, survey, fight, OUTSIDE_TARGET)
        return count_eye_alone(cache, fight, &target)
    if survey.rival == NOWHERE or pos.liberties[survey.rival] == 1:
        return EMPTY

    find_side(&target, liberties, survey, fight, OUTSIDE_TARGET)
    target_eye = regular_worth(cache, pos, &target)
    if target_eye == UNCLEAR and lives(cache, pos, &target, target.rest, fight.to_play):
        return fight.defender
    find_side(&rival, liberties, survey, fight, OUTSIDE_RIVAL)
    if not (target.plain or rival.plain):
        return EMPTY
    rival_eye = regular_worth(cache, pos, &rival)
    if target.plain and rival.plain and target_eye != UNCLEAR and rival_eye != UNCLEAR:
        if fight.terms.draw_winner == fight.attacker:
            # A dead shape gets its second eye only by winning the race.
            lead = race_lead(target.outside + target_eye, target.eye.size,
                             rival.outside + rival_eye, rival.eye.size, liberties.count[SHARED])
            return EMPTY if lead + (fight.to_play == fight.defender) > 0 else fight.attacker
        lead = race_lead(rival.outside + rival_eye, rival.eye.size,
                         target.outside + target_eye, target.eye.size, liberties.count[SHARED])
        return fight.attacker if lead + (fight.to_play == fight.attacker) > 0 else fight.defender
    if falls_within(cache, fight, &target, least_liberties(cache, pos, &rival, rival_eye)):
        return fight.attacker
    if falls_within(cache, fight, &rival, least_liberties(cache, pos, &target, target_eye)):
        return fight.defender
    return EMPTY
