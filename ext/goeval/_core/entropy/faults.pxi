# Where a plan to capture without self-atari fails.
#
# Mends a plan where it fails: by extending the stones that are short of liberties, or by
# capturing a string beside them.

cdef struct Faults:
    # The groups of moves that fail and have the fewest remedies. A remedy is a point to play, or
    # the head of a string to capture.
    int hopeless, needy  # how many fail outright, and how many unless they get the last move
    PointList remedies[3]     # of the best hopeless one, and the two best needy ones


cdef inline bint is_faulty(const Faults* faults) noexcept nogil:
    return faults.hopeless > 0 or faults.needy > 1


cdef void note_fault(Study* study, const uint16_t* moves, int count, bint hopeless,
                     Faults* faults) noexcept nogil:
    cdef PointList remedies
    cdef int k, i, slot
    cdef Point p, head
    clear_list(&remedies)
    for k in range(count):
        if not is_unsafe(study, moves[k]):
            continue
        for i in range(study.first_around[moves[k]], study.first_around[moves[k] + 1]):
            p = study.around[i]
            head = study.pos.head[p]
            if study.pos.colour[p] == EMPTY or has(&study.doomed, head):
                add_if(&remedies, p, not has(&study.fill.members, p))
            elif head != study.target and not needs_sacrifice(&study.pos, head, &study.known):
                add_point(&remedies, head)
    if hopeless:
        faults.hopeless += 1
        if faults.hopeless == 1 or remedies.count < faults.remedies[0].count:
            faults.remedies[0] = remedies
    else:
        faults.needy += 1
        slot = faults.needy if faults.needy <= 2 else 1 + (
            faults.remedies[2].count > faults.remedies[1].count)
        if faults.needy <= 2 or remedies.count < faults.remedies[slot].count:
            faults.remedies[slot] = remedies


cdef void apply_remedies(Study* study, const PointList* remedies, Plans* plans) noexcept nogil:
    cdef int i
    cdef Point p
    for i in range(remedies.count):
        p = remedies.points[i]
        study.work += 16 + (plans.count >> 3)
        if study.pos.colour[p] == EMPTY or has(&study.doomed, study.pos.head[p]):
            extend(plans, &study.pos, study.fill, CONNECT, p)
        else:
            extend(plans, &study.pos, study.fill, CAPTURE, p)


cdef void mend(Study* study, const Faults* faults, Plans* plans) noexcept nogil:
    """Queues every extension of the plan that could cure its most nearly incurable fault."""
    if faults.hopeless and (faults.needy < 2 or faults.remedies[0].count
                            <= faults.remedies[1].count + faults.remedies[2].count):
        apply_remedies(study, &faults.remedies[0], plans)
    else:
        apply_remedies(study, &faults.remedies[1], plans)
        apply_remedies(study, &faults.remedies[2], plans)


cdef void check_final_string(
        Study* study, const uint16_t* moves, int count, Faults* faults) noexcept nogil:
    """Without a capture to help, a string that ends short of liberties fails in every order."""
    cdef Point p, liberty = 0
    cdef bint at_target = False
    cdef int k, i
    for k in range(count):
        if not is_unsafe(study, moves[k]) or is_defender(study, study.fill.points[moves[k]]):
            return
        at_target |= touches(&study.pos, study.fill.points[moves[k]], study.target)
        for i in range(study.first_around[moves[k]], study.first_around[moves[k] + 1]):
            p = study.around[i]
            if has(&study.doomed, study.pos.head[p]):
                return
            if stays_empty(study, p):
                if liberty and liberty != p:
                    return
                liberty = p
    note_fault(study, moves, count, not at_target or (not liberty and count > 1), faults)
