"""Adds up the priors of each move's features."""

from libc.stdint cimport int8_t

from goeval._core.position cimport NOWHERE
from goeval._core.tactics.features cimport (
    FEATURES, NOTICED, Described, Description, describe_moves,
)
from goeval._core.tactics.weights cimport LONG_SHOT

cdef extern from "priors.h":
    int8_t PRIORS[2][FEATURES]  # the attacker's, then the defender's


cdef inline int weigh(const int8_t* priors, const Described* described) noexcept nogil:
    cdef int i, score = 0
    for i in range(NOTICED):
        score += priors[described.features[i]]
    return score


cdef int list_moves(const Scene* scene, Option* out, Point* escape) noexcept nogil:
    cdef const int8_t* priors = PRIORS[scene.defending]
    cdef Description found
    describe_moves(scene, &found)
    escape[0] = found.escape
    if found.escape != NOWHERE:
        return 0
    cdef int i, score, none_works = weigh(priors, &found.position)
    for i in range(found.count):
        score = weigh(priors, &found.of[i]) - none_works
        # Weights that add up to a very low score are too sure of themselves.
        out[i] = Option(found.moves[i], max(score, (score - 2 * LONG_SHOT) // 3))
    return found.count


def swap_priors(bytes priors not None):
    """Replaces the table and returns the old one. Only for fitting, while nothing is being read."""
    if len(priors) != sizeof(PRIORS):
        raise ValueError(f"the priors take {sizeof(PRIORS)} bytes")
    old = (<char*>PRIORS)[:sizeof(PRIORS)]
    memcpy(PRIORS, <char*>priors, sizeof(PRIORS))
    return old
