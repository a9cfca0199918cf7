"""Turns the priors of moves into efforts, and drops the least likely."""

from libc.stdint cimport int8_t

from goeval._core.position cimport PASS
from goeval._core.tactics.features cimport FEATURES, MOST_MOVES, NOTICED, Described, describe_moves
from goeval._core.tactics.graph cimport ESCAPED
from goeval._core.tactics.trace cimport is_marked
from goeval._core.tactics.weights cimport (
    ATTACK_KILLER, ATTACK_MOST_EFFORT, ATTACK_POWER, ATTACK_REPLY, ATTACK_SLOPE, ATTACK_WIDTH,
    DEFENCE_KILLER, DEFENCE_LEAST_WIDTH, DEFENCE_MOST_EFFORT, DEFENCE_POWER, DEFENCE_SLOPE,
    DEFENCE_WIDTH, OVERLOOKED_LAG, TOLL_MOST_LAG, TOLL_POWER, TOLL_SLOPE,
)

cdef extern from "priors.h":
    # The attacker's, then the defender's. A move's weights add up to its score; it is the move
    # that works 2 ** (score / 10) times as often as no move does.
    const int8_t PRIORS[2][FEATURES]


cdef inline int doubled(int tenths) noexcept nogil:
    """About 2 ** (tenths / 10)."""
    tenths = min(max(tenths, 0), 140)
    return ((10 + tenths % 10) << (tenths // 10)) // 10


cdef inline int score_of(const Described* move, bint defending, const Hints* hints) noexcept nogil:
    cdef int i, score = 0
    for i in range(NOTICED):
        score += PRIORS[defending][move.features[i]]
    if defending:
        return score + DEFENCE_KILLER * (move.move == hints.killer)
    return (score + ATTACK_REPLY * (move.move == hints.reply)
            + ATTACK_KILLER * (move.move == hints.killer))


cdef inline bint add_attack(Point move, int score, int lag, Edge* out) noexcept nogil:
    cdef int effort = doubled(ATTACK_POWER - score * ATTACK_SLOPE // 16)
    cdef int toll = doubled(TOLL_POWER + min(lag, TOLL_MOST_LAG) * TOLL_SLOPE // 16)
    out[0] = Edge(min(effort, ATTACK_MOST_EFFORT), 0, move, 1 + toll - doubled(TOLL_POWER))
    return max(lag, -score) <= ATTACK_WIDTH


cdef inline bint add_defence(Point move, int score, int lag, const Hints* hints,
                             Edge* out) noexcept nogil:
    cdef int effort = doubled(DEFENCE_POWER + score * DEFENCE_SLOPE // 16)
    if is_marked(hints.overlooked, move):
        lag = min(lag, OVERLOOKED_LAG)
    out[0] = Edge(min(effort, DEFENCE_MOST_EFFORT), 0, move, lag)
    # Each idle forcing move would double the work, so a line may hold only a few.
    return move == PASS or lag <= max(DEFENCE_LEAST_WIDTH, DEFENCE_WIDTH - hints.doubt // 2)


cdef int list_moves(const Scene* scene, const Hints* hints, Edge* out) noexcept nogil:
    cdef Described moves[MOST_MOVES]
    cdef int scores[MOST_MOVES]
    cdef int i, best = -10000, kept = 0, count = describe_moves(scene, moves)
    if count == 1 and moves[0].escapes:
        out[0] = Edge(ESCAPED, 0, moves[0].move, 0)
        return 1
    for i in range(count):
        scores[i] = score_of(&moves[i], scene.defending, hints)
        best = max(best, scores[i])
    for i in range(count):
        if scene.defending:
            kept += add_defence(moves[i].move, scores[i], best - scores[i], hints, &out[kept])
        else:
            kept += add_attack(moves[i].move, scores[i], best - scores[i], &out[kept])
    return kept
