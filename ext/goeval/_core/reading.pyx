# cython: binding=False
"""Reads fights: captures, connections, life and death, and races. Start at reading/fight.pxi."""

cimport cython
from libc.math cimport INFINITY, fabs, isnan, sqrtf
from libc.stdint cimport INT64_MAX, int8_t, int32_t
from libc.stdlib cimport abs, calloc, free, malloc, realloc

from goeval._core.board cimport *
from goeval._core.entropy cimport Evaluator, Leaf, evaluate, raw_entropy

from collections import namedtuple

from goeval._core.truth import NO, UNKNOWN, YES
from goeval._core.weights import shipped
from goeval.errors import GoevalError

# The rules of a fight, and the searches that serve every goal
include "reading/bits.pxi"
include "reading/fight.pxi"
include "reading/region.pxi"
include "reading/tree.pxi"
include "reading/table.pxi"
include "reading/sets.pxi"
include "reading/zones/table.pxi"
include "reading/search.pxi"
include "reading/mcts.pxi"
include "reading/proof.pxi"
include "reading/zones/zone.pxi"
include "reading/zones/search.pxi"
include "reading/reader.pxi"

# Life and death, and races
include "reading/life/survey.pxi"
include "reading/life/reach.pxi"
include "reading/life/endings.pxi"
include "reading/life/eyes.pxi"
include "reading/life/race.pxi"
include "reading/life/shapes.pxi"
include "reading/life/features.pxi"
include "reading/life/pruning.pxi"
include "reading/life/finishing.pxi"
include "reading/life/goal.pxi"
include "entropy/table.pxi"
include "entropy/alphabeta.pxi"
include "reading/life/estimate.pxi"

# Capturing a string
include "reading/capture/candidates.pxi"
include "reading/capture/shape.pxi"
include "reading/capture/features.pxi"
include "reading/capture/scores.pxi"
include "reading/capture/goal.pxi"
include "reading/capture/verdict.pxi"
include "reading/capture/line.pxi"

# Connecting and cutting
include "reading/connection/paths.pxi"
include "reading/connection/candidates.pxi"
include "reading/connection/features.pxi"
include "reading/connection/goal.pxi"

# For training, by goal: how many weights there are, their steps in a bit, and what the position's
# score and the soft maximum of the moves' scores each add to the value.
MODELS = {
    "life": (LIFE_WEIGHTS, STEPS_PER_BIT, 1.0, MOVE_BONUS),
    "capture": (2 * CAPTURE_WEIGHTS, STEPS_PER_CAPTURE_BIT, -CAPTURE_VALUE_SLOPE,
                CAPTURE_VALUE_SLOPE),
}
MODELS["connection"] = MODELS["capture"]
