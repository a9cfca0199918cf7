"""Turns the priors of moves into efforts, and drops the least likely."""

from libc.stdint cimport int8_t

from goeval._core.position cimport PASS
from goeval._core.tactics.features cimport FEATURES, MOST_MOVES, NOTICED, Described, describe_moves
from goeval._core.tactics.graph cimport ESCAPED
from goeval._core.tactics.trace cimport is_marked
from goeval._core.tactics.weights cimport (
    A_BASE, A_CAP, A_FLOOR, A_KILLER, A_LAG_CAP, A_MOST, A_REPLY, A_SLOPE, A_STEP, A_TOLL,
    A_TOLL_SLOPE, D_BASE, D_CAP, D_DECAY, D_KILLER, D_MIN, D_MOST, D_REPLY, D_SLOPE, OVERLOOKED,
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
        return score + D_REPLY * (move.move == hints.reply) + D_KILLER * (move.move == hints.killer)
    return score + A_REPLY * (move.move == hints.reply) + A_KILLER * (move.move == hints.killer)


cdef int list_moves(const Scene* scene, const Hints* hints, Edge* out) noexcept nogil:
    cdef Described moves[MOST_MOVES]
    cdef int scores[MOST_MOVES]
    cdef int i, lag, effort, toll, best = -10000, kept = 0, count = describe_moves(scene, moves)
    # Idle forcing moves would double the work each, so a line may hold only a few.
    cdef int width = max(D_MIN, D_MOST - hints.doubt * D_DECAY // 8)
    for i in range(count):
        scores[i] = score_of(&moves[i], scene.defending, hints)
        best = max(best, scores[i])
    for i in range(count):
        lag = best - scores[i]
        if scene.defending:
            if is_marked(hints.overlooked, moves[i].move):
                lag = min(lag, OVERLOOKED)
            if lag > width and moves[i].move != PASS:
                continue
            effort = min(doubled(D_BASE + scores[i] * D_SLOPE // 16), D_CAP)
            if moves[i].escapes:
                effort = ESCAPED
            toll = lag
        else:
            if lag > A_MOST or scores[i] < -A_FLOOR:
                continue
            lag = min(lag, A_LAG_CAP)
            effort = min(doubled(A_BASE - scores[i] * A_SLOPE // 16), A_CAP)
            toll = A_STEP + doubled(A_TOLL + lag * A_TOLL_SLOPE // 16) - doubled(A_TOLL)
        out[kept] = Edge(effort, 0, moves[i].move, toll)
        kept += 1
    return kept
