# The ends of life and death that a survey shows, with no search.

cdef enum Certainty:
    UNPROVEN
    LIKELY   # a guess, which the result must show
    CERTAIN  # given the walls


cdef bint has_two_eyes(const Survey* survey) noexcept nogil:
    """Benson's test on the area."""
    cdef uint64_t alive = ~0ULL, safe_friends = 0, once, twice
    cdef const Region* region
    cdef int i
    if survey.friends.count >= MAX_TRACKED or survey.region_count >= MAX_TRACKED:
        return False
    for i in range(survey.friends.count):
        if survey.role[survey.friends.at[i]] == SAFE_FRIEND:
            safe_friends |= 1ULL << i
    while True:
        once = twice = 0
        for i in range(survey.region_count):
            region = &survey.regions[i]
            if region.closed and not region.border & ~alive:
                twice |= once & region.vital
                once |= region.vital
        if not twice << (64 - survey.target_count):
            return False
        if twice | safe_friends == alive:
            return True
        alive = twice | safe_friends


cdef bint could_gain_by_sacrifice(const Survey* survey, const Fight* fight) noexcept nogil:
    """Could an eye yet be made under the defender's own stones?"""
    cdef Point p
    cdef int i, _j
    for i in range(survey.friends.count):
        p = survey.friends.at[i]
        if p != survey.target:
            for _j in range(fight.pos.stones[p]):
                if eye_at(survey, fight, p) == REAL:
                    return True
                p = fight.pos.next[p]
    return False


cdef bint could_be_seki(const Survey* survey) noexcept nogil:
    """Is there a stretch of four points out of the walls' reach? Seki needs as many."""
    cdef Point p, q
    cdef int i, j, k, joined
    for i in range(survey.area.count):
        p = survey.area.at[i]
        if survey.eye[p] == OPEN:
            continue
        joined = 0
        for j in range(4):
            q = neighbour(p, j)
            if survey.eye[q] != OPEN:
                for k in range(4):
                    joined += survey.eye[neighbour(q, k)] != OPEN
        if joined >= 3:
            return True
    return False


cdef Certainty lacks_eye_space(const Survey* survey, const Fight* fight) noexcept nogil:
    """Two eyes need two points that could be real eyes and are not side by side."""
    cdef int i, inner = 0
    if survey.racing or survey.way_out < FAR:
        return UNPROVEN
    if survey.spaces.count > 1 or survey.real_count > 2:
        return UNPROVEN
    if fight.terms.draw_winner == fight.defender and could_be_seki(survey):
        for i in range(survey.intruders.count):
            if survey.role[survey.intruders.at[i]] != LINKED:
                inner += fight.pos.stones[survey.intruders.at[i]]
        return UNPROVEN if inner else LIKELY
    if (survey.has_linked or survey.trimmed or survey.has_way_out or fight.encircles
            or could_gain_by_sacrifice(survey, fight)):
        return LIKELY
    return CERTAIN


cdef bint has_escaped(const Survey* survey, const Fight* fight) noexcept nogil:
    """Has a target more liberties in open space than can be blocked? A guess."""
    cdef const Position* pos = &fight.pos
    cdef Point p, q
    cdef int i, j, free = fight.to_play == fight.defender
    for i in range(fight.exits.count):
        p = fight.exits.at[i]
        if is_exit(fight, p):
            for j in range(4):
                q = neighbour(p, j)
                if (pos.colour[q] == fight.defender and survey.role[pos.head[q]] == TARGET
                        and pos.liberties[pos.head[q]] > 2):
                    free += 1
                    break
    return free >= 2
