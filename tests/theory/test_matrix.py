import random
from fractions import Fraction

import nashpy
import numpy as np
import pytest

from goeval import GoevalError
from goeval.theory import MatrixGame


def assert_optimal(payoffs):
    """Checks the definition, exactly: both strategies guarantee the value."""
    game = MatrixGame(payoffs)
    solution, table = game.solve(), np.array(payoffs, dtype=object)
    assert solution.exact
    assert sum(solution.row) == sum(solution.column) == 1
    assert min(solution.row + solution.column) >= 0
    assert min(solution.row @ table) == solution.value == max(table @ solution.column)
    assert game.exploitability(row=solution.row, column=solution.column) == 0
    return solution


@pytest.mark.parametrize(
    "entries",
    [
        range(-50, 50),
        [0, 1],  # degenerate: ties, and repeated rows and columns
        [-1, 0, 0, 0, 1],
        [7],
        [Fraction(a, b) for a in range(-5, 6) for b in range(1, 8)],
        [10**30 + k for k in range(5)],  # floats cannot tell these apart
        [-(10**18), -2, 0, 1, 3, Fraction(1, 10**18), 10**25],
        [-1, 2, 10**400],
    ],
)
def test_zero_exploitability_on_random_matrices(entries):
    rng = random.Random(0)
    for _ in range(30):
        rows, columns = rng.randint(1, 3 if 10**400 in entries else 7), rng.randint(1, 7)
        assert_optimal([rng.choices(entries, k=columns) for _ in range(rows)])


@pytest.mark.parametrize("entries", [range(-50, 50), [0, 1], [10**30 + k for k in range(5)]])
def test_a_larger_game_is_exact_even_where_floats_mislead(entries):
    rng = random.Random(1)
    for _ in range(5):
        assert_optimal([rng.choices(entries, k=16) for _ in range(15)])


@pytest.mark.parametrize("shape", [(2, 2), (3, 8), (9, 4), (50, 50), (51, 50)])
def test_agrees_with_nashpy(shape):
    payoffs = np.random.default_rng(3).integers(-999, 999, shape)
    row, column = nashpy.Game(payoffs).linear_program()
    solution = MatrixGame(payoffs).solve()
    assert solution.exact == (payoffs.size <= 2500)
    assert solution.value == pytest.approx(row @ payoffs @ column)
    assert solution.row == pytest.approx(row, abs=1e-7)
    assert solution.column == pytest.approx(column, abs=1e-7)


@pytest.mark.parametrize("scale", [1e-200, 1.0, 1e200])
def test_floats_give_floats_at_any_scale(scale):
    rng = np.random.default_rng(4)
    for payoffs in rng.normal(size=(30, 20)), rng.integers(0, 2, (60, 60)), np.zeros((2, 3)):
        game = MatrixGame(payoffs * scale)
        solution = game.solve()
        assert not solution.exact
        assert game.exploitability(row=solution.row, column=solution.column) < 1e-9 * scale


def test_a_textbook_game():
    game = MatrixGame([[2, -3], [-3, 4]], rows=["one", "two"], columns=["I", "II"])
    solution = game.solve()
    assert (solution.value, solution.row) == (Fraction(-1, 12), (Fraction(7, 12), Fraction(5, 12)))
    assert game.payoff(["1/2", "1/2"], "II") == Fraction(1, 2)
    assert game.best_responses(row=["1/2", "1/2"]) == ("I",)
    assert game.best_responses(column="II") == ("two",)
    assert game.best_responses(column=[7 / 12, 5 / 12]) == ("one", "two")
    assert game.exploitability(row=["1/2", "1/2"]) == Fraction(5, 12)
    assert game.exploitability(column="I") == Fraction(25, 12)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: MatrixGame([[1, 2], [3]]), "ragged: row 2 has 1"),
        (lambda: MatrixGame([]), "empty"),
        (lambda: MatrixGame([1, 2]), "row 1 of the payoff table must be a list"),
        (lambda: MatrixGame([[1, np.inf]]), "row 1 must be a finite number"),
        (lambda: MatrixGame([[1]], rows=["a", "b"]), "2 names for 1 rows"),
        (lambda: MatrixGame([[1, 2]], columns=["a", "a"]), "2 columns are named 'a'"),
        (lambda: MatrixGame([[1, 2]]).payoff([1], [1]), "needs 2 probabilities"),
        (lambda: MatrixGame([[1, 2]]).payoff([1], [1, 1]), "sum to 2"),
        (lambda: MatrixGame([[1]]).payoff("top", [1]), "no row is named 'top'"),
        (lambda: MatrixGame([[1]]).best_responses(), "either row or column"),
        (lambda: MatrixGame([[1]]).exploitability(), "give a strategy"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(GoevalError, match=message):
        make()
