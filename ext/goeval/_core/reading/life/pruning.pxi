# Guesses at liberties that are so alike that only one of them needs reading.

cdef enum:
    LONG_STRING = 4  # stones and liberties; around a smaller one, shape decides
    MOST_KINDS = 12

cdef struct Alike:
    # One point for each kind of interchangeable ones: always the same, so that lines transpose.
    int count
    unsigned kinds[MOST_KINDS]
    Point chosen[MOST_KINDS]


cdef inline unsigned strings_beside(const Survey* survey, const Position* pos,
                                    Point p) noexcept nogil:
    """A hash of them, with safe ones of a colour as one. 0 unless all are long, of both colours."""
    cdef unsigned hash = 0, safe = 0, colours = 0
    cdef Point head
    cdef int i
    for i in range(4):
        head = pos.head[neighbour(p, i)]
        if head == NOWHERE or not first_contact(pos, p, i):
            continue
        colours |= pos.colour[head]
        if survey.role[head] == WALL or survey.role[head] == SAFE_FRIEND:
            safe |= pos.colour[head]
        elif min(pos.stones[head], pos.liberties[head]) < LONG_STRING:
            return 0
        else:
            hash += mix(0x632BE5ABU * head)
    return (hash | 3) - safe if colours == 3 and hash else 0


cdef unsigned likeness(const Survey* survey, const Fight* fight, Point p) noexcept nogil:
    """The same number for liberties that are as good as interchangeable; else UNIQUE.

    X X X X    Whoever plays on one of these gains no liberty that it did not have.
    O . . X
    O O O O
    """
    cdef const Position* pos = &fight.pos
    cdef unsigned strings = 0
    cdef int i
    if count_beside(pos, p, EMPTY) < 3:
        strings = strings_beside(survey, pos, p)
    for i in range(4 if strings else 0):
        if (pos.colour[neighbour(p, i)] == EMPTY
                and strings_beside(survey, pos, neighbour(p, i)) != strings):
            return 0
    return strings


cdef inline bint set_aside(Alike* alike, unsigned kind, Point p) noexcept nogil:
    """False if there are too many kinds already."""
    cdef int i
    for i in range(alike.count):
        if alike.kinds[i] == kind:
            alike.chosen[i] = max(alike.chosen[i], p)
            return True
    if alike.count == MOST_KINDS:
        return False
    alike.kinds[alike.count], alike.chosen[alike.count] = kind, p
    alike.count += 1
    return True
