# Where a plan to capture without self-atari fails, and how to repair it: by extending the stones
# that are short of liberties, or by capturing a string beside them.

cdef struct Failures:
    # The groups of moves that fail and have the fewest remedies. A remedy is a point to play, or
    # the head of a string to capture.
    int hopeless, needy  # how many fail outright, and how many unless they get the last move
    PointList remedies[3]     # of the best hopeless one, and the two best needy ones


cdef inline bint has_failed(const Failures* failures) noexcept nogil:
    return failures.hopeless > 0 or failures.needy > 1


cdef void note_failure(PlanState* state, const uint16_t* moves, int count, bint hopeless,
                       Failures* failures) noexcept nogil:
    cdef PointList remedies
    cdef int k, i, slot
    cdef Point p, head
    clear_list(&remedies)
    for k in range(count):
        if not is_unsafe(state, moves[k]):
            continue
        for i in range(state.first_around[moves[k]], state.first_around[moves[k] + 1]):
            p = state.around[i]
            head = state.pos.head[p]
            if state.pos.colour[p] == EMPTY or has(&state.doomed, head):
                add_if(&remedies, p, not has(&state.fill.members, p))
            elif head != state.target and not needs_sacrifice(&state.pos, head, &state.known):
                add_point(&remedies, head)
    if hopeless:
        failures.hopeless += 1
        if failures.hopeless == 1 or remedies.count < failures.remedies[0].count:
            failures.remedies[0] = remedies
    else:
        failures.needy += 1
        slot = failures.needy if failures.needy <= 2 else 1 + (
            failures.remedies[2].count > failures.remedies[1].count)
        if failures.needy <= 2 or remedies.count < failures.remedies[slot].count:
            failures.remedies[slot] = remedies


cdef void apply_remedies(PlanState* state, const PointList* remedies, Plans* plans) noexcept nogil:
    cdef int i
    cdef Point p
    for i in range(remedies.count):
        p = remedies.points[i]
        state.work += 16 + (plans.count >> 3)
        if state.pos.colour[p] == EMPTY or has(&state.doomed, state.pos.head[p]):
            extend(plans, &state.pos, state.fill, CONNECT, p)
        else:
            extend(plans, &state.pos, state.fill, CAPTURE, p)


cdef void repair_plan(PlanState* state, const Failures* failures, Plans* plans) noexcept nogil:
    """Queues every extension of the plan that could cure its most nearly incurable failure."""
    if failures.hopeless and (failures.needy < 2 or failures.remedies[0].count
                              <= failures.remedies[1].count + failures.remedies[2].count):
        apply_remedies(state, &failures.remedies[0], plans)
    else:
        apply_remedies(state, &failures.remedies[1], plans)
        apply_remedies(state, &failures.remedies[2], plans)


cdef void check_final_string(
        PlanState* state, const uint16_t* moves, int count, Failures* failures) noexcept nogil:
    """Without a capture to help, a string that ends short of liberties fails in every order."""
    cdef Point p, liberty = 0
    cdef bint at_target = False
    cdef int k, i
    for k in range(count):
        if not is_unsafe(state, moves[k]) or is_defender(state, state.fill.points[moves[k]]):
            return
        at_target |= touches(&state.pos, state.fill.points[moves[k]], state.target)
        for i in range(state.first_around[moves[k]], state.first_around[moves[k] + 1]):
            p = state.around[i]
            if has(&state.doomed, state.pos.head[p]):
                return
            if stays_empty(state, p):
                if liberty and liberty != p:
                    return
                liberty = p
    note_failure(state, moves, count, not at_target or (not liberty and count > 1), failures)
