# A position as both searches see it: judged, or opened into moves with their hunches.

cdef enum:
    MOVE_POOL = 12000  # for all the nodes of a line together
    HABITS = 8192
    HABITS_PER_MOVE = 4

cdef enum Reason:
    UNDECIDED
    CAPTURED        # the target or the stake
    CONNECTED       # to a safe string
    TWO_EYES
    OUTLASTED       # the defender passed as often as it had to
    COUNTED
    NO_EYE_SPACE
    ESCAPED
    LADDER          # catches the target or the stake
    TOO_LONG

cdef struct Style:
    bint shortcuts  # merge liberties, count races, and know when there is no room for two eyes
    bint guessing   # also trust tethers, big eyes, escapes and ladders, and prune
    int reach       # if above 0, read only so far from the stones

cdef struct Move:
    uint64_t key    # these three only in a proof: where the move leads,
    Terms terms
    Result result   # and the result there, for the opponent
    float cost      # minus the log of the chance that this is the move, in bits
    uint16_t point
    uint16_t habits[HABITS_PER_MOVE]

cdef struct Node:
    uint64_t key
    uint32_t line   # a hash of the line that led here
    int threats
    Colour winner   # if judged, else EMPTY
    Reason reason
    bint sure       # no guess went into that, or into the list of moves
    bint ko_barred  # the mover would retake a ko but has no threat
    Move* moves
    int move_count
    float hunch     # the odds that the mover wins, in bits; from `list_moves`

cdef struct Search:
    Fight fight
    Style style
    Survey survey
    Liberties liberties
    Shapes shapes
    Scene scene
    EyeCache eyes
    Table table
    Tree tree
    Clock clock
    const int8_t* weights
    float habits[HABITS]      # more weights, learnt in this fight, which repeats its own shapes
    bint has_habits
    uint8_t on_line[1024]     # how many nodes of the line have keys that end so
    uint8_t first_moves[928]  # the moves allowed at ply `root`
    int root
    Node nodes[MAX_PLY + 1]
    Move pool[MOVE_POOL]


cdef inline bint repeats(const Search* search) noexcept nogil:
    cdef const Node* node = &search.nodes[search.fight.ply]
    cdef int ply
    for ply in range(search.fight.ply - 2 if search.on_line[node.key % 1024] else -1, -1, -2):
        if search.nodes[ply].key == node.key and search.nodes[ply].threats == node.threats:
            return True
    return False

cdef enum:
    MOST_SETS = 12
    EYE_NODES_PER_NODE = 16  # about as costly, so that a node limit bounds the time

cdef float LEARNING_RATE = 0.08
cdef float SMOOTHING = 0.1       # the move that won is seldom the only one that would have


cdef inline Node* decide(Node* node, Colour winner, Reason reason, bint sure) noexcept nogil:
    node.winner, node.reason, node.sure = winner, reason, sure
    return node


cdef Node* judge(Search* search) noexcept nogil:
    """These work on search.nodes[search.fight.ply]. `judge` comes first."""
    cdef Fight* fight = &search.fight
    cdef Survey* survey = &search.survey
    cdef Node* node = &search.nodes[fight.ply]
    cdef Node* parent = node - 1
    cdef Style style = search.style
    cdef Belief belief
    cdef Colour winner
    node.moves = parent.moves + parent.move_count if fight.ply else search.pool
    node.move_count = 0

    find_roles(survey, fight)
    if survey.target_count == 0:
        return decide(node, fight.attacker, CAPTURED, True)
    if fight.stake.count and not survey.stake_left:
        return decide(node, fight.defender, CAPTURED, True)
    if survey.connected:
        return decide(node, fight.defender, CONNECTED, True)
    if fight.terms.patience < 0:
        return decide(node, fight.defender, OUTLASTED, True)
    if style.guessing and fight.ply > search.root and not fight.terms.patience and wins_by_ladder(
            survey, fight):
        return decide(node, fight.to_play, LADDER, False)

    find_ways_out(survey, fight)
    if style.reach:
        trim_room(survey, fight, style.reach)
    find_room(survey, fight)
    belief = has_two_eyes(survey, style.guessing)
    if belief != UNPROVEN:
        return decide(node, fight.defender, TWO_EYES, belief == CERTAIN)
    if (style.guessing and fight.ply > search.root
            and has_escaped(survey, fight, fight.defender, TARGET)):
        return decide(node, fight.defender, ESCAPED, False)

    sort_liberties(&search.liberties, survey, fight)
    find_eye_space(survey, fight, style.guessing)
    if style.shortcuts and fight.ply > search.root:  # the root must find a move
        belief = UNPROVEN if fight.terms.patience else lacks_eye_space(survey, fight)
        if belief == CERTAIN:
            return decide(node, fight.attacker, NO_EYE_SPACE, True)
        winner = count_out(&search.eyes, &search.liberties, survey, fight)
        search.clock.nodes += search.eyes.effort // EYE_NODES_PER_NODE
        search.eyes.effort %= EYE_NODES_PER_NODE
        if winner == fight.attacker or winner == fight.terms.holder:
            return decide(node, winner, COUNTED, True)
        if belief == LIKELY and style.guessing:
            return decide(node, fight.attacker, NO_EYE_SPACE, False)

    if fight.ply == MAX_PLY or node.moves + survey.room.count >= search.pool + MOVE_POOL - 1:
        return decide(node, fight.terms.holder, TOO_LONG, False)
    return decide(node, EMPTY, UNDECIDED, not survey.trimmed)


cdef inline void add_move(Search* search, Node* node, Point p) noexcept nogil:
    cdef Move* move = &node.moves[node.move_count]
    cdef uint32_t traits[MOVE_TRAITS]
    cdef uint32_t where = mix(0x2F0B4C47U * (4 * p + search.fight.to_play))
    if search.fight.ply == search.root and not search.first_moves[p]:
        return
    node.move_count += 1
    move.point = p
    move.cost = -weigh(search.weights, traits, describe_move(&search.scene, p, traits))
    move.habits[0] = where % HABITS
    move.habits[1] = mix(where + earlier_move(&search.fight, 1)) % HABITS
    move.habits[2] = (where + search.shapes.around[p][CROSS]) % HABITS
    move.habits[3] = (where + search.shapes.around[p][FINE_SQUARE]) % HABITS


cdef inline float pool_scores(const Node* node) noexcept nogil:
    """A soft maximum. Costs are minus the scores until `rank_moves` is done."""
    cdef float least = 1e9, total = 0
    cdef int i
    for i in range(node.move_count):
        least = min(least, node.moves[i].cost)
    for i in range(node.move_count):
        total += exp2(least - node.moves[i].cost)
    return log2(total) - least if node.move_count else -60


cdef void rank_moves(Search* search, Node* node) noexcept nogil:
    """Sizes up the position, and turns the scores of its moves into costs."""
    cdef uint32_t traits[POSITION_TRAITS]
    cdef float pooled = pool_scores(node)
    cdef int i, j
    node.hunch = move_bonus(pooled) + weigh(
        search.weights, traits, describe_position(&search.scene, traits))
    if search.has_habits:
        for i in range(node.move_count):
            for j in range(HABITS_PER_MOVE):
                node.moves[i].cost -= search.habits[node.moves[i].habits[j]]
        pooled = pool_scores(node)
    for i in range(node.move_count):
        node.moves[i].cost += pooled

cdef struct Alike:
    # One point for each set of interchangeable ones: always the same, so that lines transpose.
    int count
    unsigned kinds[MOST_SETS]
    Point chosen[MOST_SETS]


cdef inline bint set_aside(Alike* alike, unsigned kind, Point p) noexcept nogil:
    cdef int i
    for i in range(alike.count):
        if alike.kinds[i] == kind:
            alike.chosen[i] = max(alike.chosen[i], p)
            return True
    if alike.count == MOST_SETS:
        return False
    alike.kinds[alike.count], alike.chosen[alike.count] = kind, p
    alike.count += 1
    return True


cdef void list_moves(Search* search, Node* node) noexcept nogil:
    cdef const Fight* fight = &search.fight
    cdef const Survey* survey = &search.survey
    cdef Colour colour = fight.to_play
    cdef Point p, idle, ban = banned_point(fight)
    cdef Alike alike
    cdef unsigned kind, own = OUTSIDE_STAKE if colour == fight.attacker else OUTSIDE_TARGET
    cdef int i
    cdef bint merging = search.style.shortcuts and (
        fight.ply > search.root or search.first_moves[NOWHERE])
    cdef bint guessing = (search.style.shortcuts and search.style.guessing
                          and fight.ply > search.root and not fight.terms.patience)
    node.ko_barred = False
    alike.count = 0
    find_shapes(&search.shapes, survey, fight)
    for i in range(survey.room.count):
        p = survey.room.at[i]
        if (fight.pos.colour[p] != EMPTY or not may_play(fight, colour, p)
                or colour == fight.defender and survey.look[p] == BEYOND
                or is_suicide(&fight.pos, colour, p)
                or would_capture(&fight.pos, colour, p) and captures_safe_string(fight, p)):
            continue
        if p == ban and threats_of(fight, colour) <= 0:
            node.ko_barred = True
            continue
        kind = search.liberties.kind[p] if merging else UNIQUE
        if kind == UNIQUE and guessing:
            idle = NOWHERE
            if search.style.reach and not survey.racing:
                idle = idle_beside(survey, fight, p)
            if idle == NOWHERE:
                kind = likeness(survey, fight, p)
            else:
                kind = KINDS + idle if colour == fight.attacker and idle != PASS else own
            node.sure &= kind == UNIQUE
        if kind == UNIQUE or kind != own and not set_aside(&alike, kind, p):
            add_move(search, node, p)
    for i in range(alike.count):
        add_move(search, node, alike.chosen[i])
    if colour == fight.terms.holder or ban != NOWHERE or (
            colour == fight.attacker and can_make_bent_four(fight)):
        add_move(search, node, PASS)
    rank_moves(search, node)


cdef void descend(Search* search, Point p) noexcept nogil:
    cdef Node* node = &search.nodes[search.fight.ply]
    cdef Node* child = node + 1
    search.on_line[node.key % 1024] += 1
    push(&search.fight, p)
    child.key = key_of(&search.fight)
    child.threats = search.fight.terms.threats
    child.line = <uint32_t>((node.line * 0x9E3779B97F4A7C15ULL + child.key + child.threats) >> 16)


cdef void ascend(Search* search) noexcept nogil:
    pop(&search.fight)
    search.on_line[search.nodes[search.fight.ply].key % 1024] -= 1


cdef void learn(Search* search, const Node* node, const Move* best, uint32_t work) noexcept nogil:
    """Makes a habit of a move that won after so much work."""
    cdef float importance = log2(1 + work) / 4  # what was hard to read teaches most
    cdef float due, step
    cdef int i, j
    search.has_habits = True
    for i in range(node.move_count):
        due = (&node.moves[i] == best) * (1 - SMOOTHING) + SMOOTHING / node.move_count
        step = LEARNING_RATE * importance * importance * (due - exp2(-node.moves[i].cost))
        for j in range(HABITS_PER_MOVE):
            search.habits[node.moves[i].habits[j]] += step
