# Benson's algorithm: strike out strings with fewer than two eyes whose walls all still stand.

cdef struct Group:
    # Strings, the eyes of each, and the strings that wall each eye, as ranges like `Regions`.
    int strings, examined
    PointSet listed, fallen
    uint16_t heads[MAX_PARTS]
    uint16_t first_eye[MAX_PARTS]
    uint16_t first_wall[MAX_CONTACTS + 1]
    uint16_t walls[4 * MAX_CONTACTS]  # a region is an eye of four strings at most


cdef inline void clear_group(Group* group) noexcept nogil:
    group.strings = group.examined = group.first_eye[0] = group.first_wall[0] = 0
    clear_set(&group.listed)
    clear_set(&group.fallen)


cdef inline void enlist(Group* group, Point head) noexcept nogil:
    if not has(&group.listed, head):
        put(&group.listed, head)
        group.heads[group.strings] = head
        group.strings += 1


cdef void note_eyes(Group* group, const Regions* eyes) noexcept nogil:
    """For the next string to examine. One with fewer than two needs no further study."""
    cdef int r, i, eye = group.first_eye[group.examined]
    cdef int wall = group.first_wall[eye]
    if eyes.count < 2:
        put(&group.fallen, group.heads[group.examined])
    else:
        for r in range(eyes.count):
            for i in range(eyes.first_border[r], eyes.first_border[r + 1]):
                enlist(group, eyes.borders[i])
                group.walls[wall] = eyes.borders[i]
                wall += 1
            eye += 1
            group.first_wall[eye] = wall
    group.examined += 1
    group.first_eye[group.examined] = eye


cdef inline void find_eyes(const Position* pos, Point stone, Regions* eyes) noexcept nogil:
    """Finds none for a string in atari, as only two would matter."""
    cdef PointList liberties
    eyes.count = 0
    if liberties_of(pos, stone) > 1:
        start_with_liberties(&liberties, pos, stone)
        find_closed(pos, pos.colour[stone], &liberties, eyes)


cdef inline int sound_eyes(const Group* group, int string) noexcept nogil:
    cdef int eye, wall, count = 0
    for eye in range(group.first_eye[string], group.first_eye[string + 1]):
        for wall in range(group.first_wall[eye], group.first_wall[eye + 1]):
            if has(&group.fallen, group.walls[wall]):
                break
        else:
            count += 1
    return count


cdef void settle(const Position* pos, Group* group, PointSet* alive) noexcept nogil:
    cdef Regions eyes
    cdef int i
    cdef bint changed = True
    while group.examined < group.strings:
        find_eyes(pos, group.heads[group.examined], &eyes)
        note_eyes(group, &eyes)
    while changed:
        changed = False
        for i in range(group.strings - 1, -1, -1):
            if not has(&group.fallen, group.heads[i]) and sound_eyes(group, i) < 2:
                put(&group.fallen, group.heads[i])
                changed = True
    for i in range(group.strings):
        if not has(&group.fallen, group.heads[i]):
            put(alive, group.heads[i])


cdef bint prove_alive(const Position* pos, Point stone, const Regions* eyes, PointSet* alive,
                      uint64_t* walls) noexcept nogil:
    cdef Group group
    cdef int r, own_eyes = 0
    if eyes.count < 2:
        return False
    for r in range(eyes.count):
        own_eyes += border_count(eyes, r) == 1
    if own_eyes >= 2:
        put(alive, pos.head[stone])
        return True
    clear_group(&group)
    enlist(&group, pos.head[stone])
    note_eyes(&group, eyes)
    settle(pos, &group, alive)
    for r in range(group.strings):
        walls[0] |= wall_bit(group.heads[r])
    return has(alive, pos.head[stone])


cdef bint is_pass_alive(const Position* pos, Point stone) noexcept nogil:
    cdef Regions eyes
    cdef PointSet alive
    cdef uint64_t walls = 0
    find_eyes(pos, stone, &eyes)
    clear_set(&alive)
    return prove_alive(pos, stone, &eyes, &alive, &walls)


cdef void find_pass_alive(const Position* pos, PointSet* alive) noexcept nogil:
    cdef Group group
    cdef Point p
    cdef int colour
    clear_set(alive)
    for colour in range(1, 3):
        clear_group(&group)
        for p in range(first_point(), end_point(pos)):
            if pos.head[p] == p and pos.colour[p] == colour:
                enlist(&group, p)
        settle(pos, &group, alive)


def pass_alive(CoreBoard board not None):
    """The pass-alive stones, in reading order."""
    cdef Position pos = board.pos
    cdef PointSet alive
    find_pass_alive(&pos, &alive)
    return [p for p in range(first_point(), end_point(&pos))
            if pos.head[p] != NOWHERE and has(&alive, pos.head[p])]
