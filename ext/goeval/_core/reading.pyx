"""Reads fights: captures, life and death, and races. Start at reading/fight.pxi."""

from libc.math cimport INFINITY, fabs, isnan, log, sqrtf
from libc.stdint cimport int8_t, int32_t
from libc.stdlib cimport abs, calloc, free, malloc, realloc
from libc.string cimport memcpy

from goeval._core.board cimport *
from goeval._core.entropy cimport Evaluator, Leaf, evaluate, raw_entropy

from collections import namedtuple

from goeval._core.truth import NO, UNKNOWN, YES
from goeval._core.weights import shipped
from goeval.errors import GoevalError

include "reading/fight.pxi"
include "reading/survey.pxi"
include "reading/reach.pxi"
include "reading/life.pxi"
include "reading/eyes.pxi"
include "reading/race.pxi"
include "reading/shapes.pxi"
include "reading/patterns.pxi"
include "reading/pruning.pxi"
include "reading/table.pxi"
include "reading/tree.pxi"
include "reading/node.pxi"
include "reading/mcts.pxi"
include "reading/proof.pxi"
include "reading/alphabeta.pxi"
include "reading/reader.pxi"
include "reading/capture/weights.pxi"
include "reading/capture/candidates.pxi"
include "reading/capture/shape.pxi"
include "reading/capture/features.pxi"
include "reading/capture/graph.pxi"
include "reading/capture/moves.pxi"
include "reading/capture/choice.pxi"
include "reading/capture/search.pxi"
include "reading/capture/zone.pxi"
include "reading/capture/proof.pxi"
include "reading/capture/capture.pxi"
include "reading/capture/line.pxi"
include "reading/capture/question.pxi"
