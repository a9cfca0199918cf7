"""Game theory with no Go in it: turn-based games, chance, utility and matrix games.

Results are exact fractions when the input is exact. Start with `Game`.
"""

from goeval.theory.dot import to_dot
from goeval.theory.game import Chance, Choice, End, Game, UnsolvableGameError
from goeval.theory.graph import GameGraph
from goeval.theory.induction import Solution, backward_induction
from goeval.theory.lottery import Lottery
from goeval.theory.matrix import MatrixGame, MatrixSolution
from goeval.theory.matrix_csv import read_matrix
from goeval.theory.preferences import PreferenceCheck, check_preferences
from goeval.theory.search import SearchResult, alpha_beta, iterative_deepening, minimax
from goeval.theory.utility import (
    exponential_utility,
    linear_utility,
    log_utility,
    normalise,
    piecewise_utility,
    power_utility,
    utility_from_indifference,
)

__all__ = [
    "Chance",
    "Choice",
    "End",
    "Game",
    "GameGraph",
    "Lottery",
    "MatrixGame",
    "MatrixSolution",
    "PreferenceCheck",
    "SearchResult",
    "Solution",
    "UnsolvableGameError",
    "alpha_beta",
    "backward_induction",
    "check_preferences",
    "exponential_utility",
    "iterative_deepening",
    "linear_utility",
    "log_utility",
    "minimax",
    "normalise",
    "piecewise_utility",
    "power_utility",
    "read_matrix",
    "to_dot",
    "utility_from_indifference",
]
