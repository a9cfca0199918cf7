# The line to show a player: the winner's moves against the most natural resistance.

cdef enum:
    LONGEST_ESCAPE = 12  # moves; an attack that fails has no natural end


cdef Point resistance(const Tree* tree, const TreeNode* node, bint defending) noexcept nogil:
    """The likeliest defence, or the attack that was read most."""
    cdef int i
    for i in range(node.count if defending else 0):
        if tree.edges[node.first + i].point != PASS:
            return tree.edges[node.first + i].point
    return PASS if defending else best_move(tree, node)


cdef Point next_move(CaptureReader reader, bint caught) noexcept nogil:
    cdef const Fight* fight = &reader.fight
    cdef Tree* tree = &reader.tree
    cdef bint defending = fight.to_play == fight.defender
    cdef uint64_t key = with_threats(key_of(fight), fight.terms.threats)
    cdef uint32_t zone
    cdef Point move
    cdef Node node
    if not caught and fight.ply >= LONGEST_ESCAPE:
        return NOWHERE
    open_node(reader, &node)
    if node.winner != EMPTY:
        return NOWHERE if node.move == PASS and fight.ply else node.move
    if fight.pos.colour[reader.target] == EMPTY:
        return reader.target
    if caught and not defending and reader.zones.count:
        see_position(&reader.zones, &fight.pos)
        zone = find_zone(&reader.zones, fight)
        move = reader.zones.links[reader.zones.proved[zone].moves].point if zone else NOWHERE
        if move > PASS:
            return move
    if not has_capacity(tree) and not make_capacity(tree):
        return NOWHERE
    cdef int index = find_node(tree, key)
    if not caught and fight.ply > 1 and (index == NO_NODE or tree.nodes[index].tried == 0):
        return NOWHERE
    if index == NO_NODE:
        index = expand(reader, key)
    if caught == defending:
        return resistance(tree, &tree.nodes[index], defending)
    return likeliest_move(tree, &tree.nodes[index])


cdef list main_line(CaptureReader reader, const Verdict* verdict):
    """It ends with the capture, where a ko must be fought, or where the reading grows thin."""
    cdef Fight* fight = &reader.fight
    cdef Point ladder[LONGEST_LADDER]
    cdef bint caught = (verdict.code == FAILS) == (fight.to_play == fight.defender)
    cdef Point move = NOWHERE if verdict.code == FAILS and caught else verdict.move
    cdef Point atari
    cdef int length
    cdef list line = []
    reader.any_first_move = True
    set_threats(fight, verdict.threats)
    while fight.ply < MAX_PLY - 1 and not repeats(fight):
        if fight.to_play == fight.attacker and fight.pos.colour[reader.target] == fight.defender:
            atari = ladder_attack(&fight.pos, reader.target)
            if atari != NOWHERE and (line or move == atari):
                length = follow_ladder(&fight.pos, reader.target, True, ladder)
                return line + [p for p in ladder[:length]]
        if line or move == NOWHERE:
            move = next_move(reader, caught)
        if move == NOWHERE or legality(&fight.pos, fight.to_play, move) != LEGAL or (
                move == PASS and line and (line[len(line) - 1] == PASS or fight.pos.ko != NOWHERE)):
            break
        push(fight, move)
        line.append(move)
    return line
