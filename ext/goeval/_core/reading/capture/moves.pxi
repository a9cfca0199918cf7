# Each side's moves, scored by the priors.
#
# A move's odds are 2 ** (score / SCORE_UNIT): how much likelier it is to be the move that works
# than that none does.

cdef enum:
    SCORE_UNIT = 8
    MOST_SCORE = 40 * SCORE_UNIT


# These two are each other's inverse, and straight between powers of two: a float's own bits, of
# which the fraction's first three count eighths.

cdef inline float odds_of(int score) noexcept nogil:
    cdef int32_t bits = (127 * SCORE_UNIT + min(max(score, -MOST_SCORE), MOST_SCORE)) << 20
    cdef float odds
    memcpy(&odds, &bits, 4)
    return odds


cdef inline int score_of(float odds) noexcept nogil:
    cdef int32_t bits
    memcpy(&bits, &odds, 4)
    return (bits >> 20) - 127 * SCORE_UNIT

cdef inline int add_priors(const int8_t* priors, const Described* described) noexcept nogil:
    cdef int i, score = 0
    for i in range(NOTICED):
        score += priors[described.features[i]]
    return score


cdef int list_options(const CaptureScene* scene, Option* out, Point* escape) noexcept nogil:
    """Returns how many it wrote, at most MOST_MOVES. If one makes five liberties, it is put in
    `escape` and none is written."""
    cdef const int8_t* priors = scene.weights + scene.defending * FEATURES
    cdef Description found
    describe_moves(scene, &found)
    escape[0] = found.escape
    if found.escape != NOWHERE:
        return 0
    cdef int i, score, none_works = add_priors(priors, &found.position)
    for i in range(found.count):
        score = add_priors(priors, &found.of[i]) - none_works
        # Weights that add up to a very low score are too sure of themselves.
        out[i] = Option(found.moves[i], max(score, (score - 2 * LONG_SHOT) // 3))
    return found.count
