# What a stone would do to the strings beside it, found without playing it.
#
# What lies beside a move cannot be predicted, so this counts with arithmetic where a branch would
# be plainer. Liberties may come out too few after a capture, or beside strings not involved.

cdef struct NewLiberties:
    # Of a stone just played.
    int liberties    # 0 exactly when it is a suicide
    uint64_t points  # those of them that are candidates, by place
    bint exact

cdef struct Shape:
    NewLiberties own, rival  # the mover's stone, and the opponent's on the same point
    int taken                # stones, up to 3
    int atari                # 1 on a stone, 2 on more, 3 for a double atari
    int weakest_friend       # liberties, up to 4; 0 if the stone stands alone
    int friends              # about how many stones it joins, up to 3


cdef inline NewLiberties new_liberties(uint64_t points, int beyond, int outsider,
                                       int captures) noexcept nogil:
    """`beyond` counts other empty neighbours; `outsider` is the liberties of a string joined that
    is not involved."""
    return NewLiberties(max(popcount(points) + beyond, outsider - 1) + captures, points,
                        (outsider | captures) == 0)


cdef inline Shape shape_of(const Position* pos, const Candidates* found, Colour colour,
                           Point p) noexcept nogil:
    cdef uint64_t points, own = 0, rival = 0, others = ~found.liberties[found.place[p]]
    cdef int i, liberties, stones, is_empty, is_friend, is_enemy, is_outsider, takes, threatens
    cdef int beyond = 0, own_outsider = 0, rival_outsider = 0, captures = 0, rival_captures = 0
    cdef int taken = 0, friends = 0, weakest = 4, atari = 0
    cdef Point q, head, victim = NOWHERE
    for i in range(4):
        q = neighbour(p, i)
        head = pos.head[q]
        liberties, stones = pos.liberties[head], pos.stones[head]
        is_empty, is_outsider = pos.colour[q] == EMPTY, found.place[q] == 0
        is_friend, is_enemy = pos.colour[q] == colour, pos.colour[q] == other(colour)
        points = found.liberties[found.place[q]]
        own |= points & -<uint64_t>(is_empty | is_friend)
        rival |= points & -<uint64_t>(is_empty | is_enemy)
        beyond += is_empty & is_outsider
        own_outsider = max(own_outsider, liberties & -(is_friend & is_outsider))
        rival_outsider = max(rival_outsider, liberties & -(is_enemy & is_outsider))
        takes, threatens = is_enemy & (liberties == 1), is_enemy & (liberties == 2)
        captures += takes
        taken += stones & -takes
        rival_captures += is_friend & (liberties == 1)
        friends += stones & -is_friend
        weakest = min(weakest, liberties + 4 * (1 - is_friend))
        atari |= -threatens & (1 + (stones > 1) | 3 * ((victim != NOWHERE) & (victim != head)))
        victim = head if threatens else victim
    cdef Shape shape
    shape.own = new_liberties(own & others, beyond, own_outsider, captures)
    shape.rival = new_liberties(rival & others, beyond, rival_outsider, rival_captures)
    shape.taken, shape.friends, shape.atari = min(taken, 3), min(friends, 3), atari
    shape.weakest_friend = weakest if friends else 0
    return shape
