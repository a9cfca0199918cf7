"""Von Neumann–Morgenstern utilities: what each outcome is worth to someone."""

import math
from bisect import bisect_left
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from goeval.errors import GoevalError, expect
from goeval.theory.numbers import (
    Number,
    NumberLike,
    brief,
    divide,
    is_exact,
    number,
    probability,
    to_float,
)

Outcome = TypeVar("Outcome", bound=Hashable)
Utility = Callable[[Any], NumberLike] | Mapping[Any, NumberLike]

_LARGEST_POWER = 100


def utility_of(utility: Utility, outcome: object) -> Number:
    """Applies a function or looks in a table, and checks the answer."""
    if isinstance(utility, Mapping):
        if outcome not in utility:
            raise GoevalError(f"the utility has no value for the outcome {brief(outcome)}")
        return number(utility[outcome], "a utility")
    if not callable(utility):
        raise GoevalError(f"a utility is a function or a dict, not {brief(utility)}")
    return number(utility(outcome), "a utility")


def linear_utility(amount: NumberLike) -> Number:
    """u(x) = x: indifferent to risk."""
    return number(amount, "without a utility, an outcome")


def log_utility(amount: NumberLike) -> float:
    """u(x) = ln x, for x > 0: Bernoulli's risk-averse utility of wealth."""
    x = number(amount, "an amount")
    if x <= 0:
        raise GoevalError(f"log utility needs amounts above 0, not {brief(x)}")
    return math.log(x.numerator) - math.log(x.denominator) if is_exact(x) else math.log(x)


def power_utility(exponent: NumberLike) -> Callable[[NumberLike], Number]:
    """u(x) = x ** exponent, for x ≥ 0: risk-averse below 1 and risk-seeking above."""
    power = number(exponent, "the exponent")
    if not 0 < power <= _LARGEST_POWER:
        raise GoevalError(
            f"the exponent must be above 0 and at most {_LARGEST_POWER}, not {brief(power)}"
        )

    def utility(amount: NumberLike) -> Number:
        x = number(amount, "an amount")
        if x < 0:
            raise GoevalError(f"power utility needs amounts of 0 or more, not {brief(x)}")
        if is_exact(x) and is_exact(power):
            degree = power.denominator
            top, bottom = _root(x.numerator, degree), _root(x.denominator, degree)
            if top is not None and bottom is not None:
                return Fraction(top, bottom) ** power.numerator
        try:
            return math.pow(x, power)
        except OverflowError:
            raise GoevalError(f"the utility of {brief(x)} is too large for a float") from None

    return utility


def _root(whole: int, degree: int) -> int | None:
    """The root if it is a whole number, by Newton's method."""
    if whole < 2:
        return whole
    if degree >= whole.bit_length():
        return None
    root = 1 << -(-whole.bit_length() // degree)
    while (better := ((degree - 1) * root + whole // root ** (degree - 1)) // degree) < root:
        root = better
    return root if root**degree == whole else None


def exponential_utility(aversion: NumberLike) -> Callable[[NumberLike], Number]:
    """u(x) = −exp(−aversion · x) / aversion: risk-averse above 0 and risk-seeking below."""
    a = to_float(number(aversion, "the risk aversion"))
    if not a:
        return linear_utility

    def utility(amount: NumberLike) -> float:
        x = number(amount, "an amount")
        if abs(exponent := a * to_float(x)) > 600:
            raise GoevalError(
                f"a risk aversion of {a:g} is too strong for the amount {brief(x)}: "
                "their product must be within ±600"
            )
        return -math.exp(-exponent) / a

    return utility


def piecewise_utility(points: Mapping[Any, NumberLike]) -> Callable[[NumberLike], Number]:
    """Straight lines between the points {amount: utility}."""
    expect(points, Mapping, "the points are {amount: utility}")
    table = {number(x, "an amount"): number(u, "a utility") for x, u in points.items()}
    if len(table) < 2:
        raise GoevalError("a piecewise utility needs at least two different amounts")
    amounts = sorted(table)

    def utility(amount: NumberLike) -> Number:
        x = number(amount, "an amount")
        if not amounts[0] <= x <= amounts[-1]:
            raise GoevalError(
                f"the utility is given from {brief(amounts[0])} to {brief(amounts[-1])}, "
                f"but is needed at {brief(x)}"
            )
        above = bisect_left(amounts, x, lo=1)
        low, high = amounts[above - 1], amounts[above]
        return table[low] + (table[high] - table[low]) * divide(x - low, high - low)

    return utility


def utility_from_indifference(
    probabilities: Mapping[Outcome, NumberLike], *, worst: Outcome, best: Outcome
) -> dict[Outcome, Number]:
    """The utility of someone who would as soon have each outcome for sure as a gamble.

    The gamble gives `best` with that outcome's probability, and otherwise `worst`.
    """
    expect(probabilities, Mapping, "the probabilities are {outcome: probability}")
    for outcome in worst, best:
        expect(outcome, Hashable, "an outcome is hashable")
    if worst == best:
        raise GoevalError("the worst and the best outcome must differ")
    utility: dict[Outcome, Number] = {worst: 0}
    utility |= {
        x: probability(p, f"the probability for {brief(x)}") for x, p in probabilities.items()
    }
    if utility[worst] != 0 or utility.setdefault(best, 1) != 1:
        raise GoevalError("the probability for the worst outcome must be 0, and for the best 1")
    return utility


def normalise(utility: Utility, *, worst: object, best: object) -> Callable[[Any], Number]:
    """The affine rescaling that makes `worst` worth 0 and `best` 1. It changes no choice."""
    low, high = utility_of(utility, worst), utility_of(utility, best)
    if high <= low:
        raise GoevalError(f"the utility must rate {brief(best)} above {brief(worst)}")
    return lambda outcome: divide(utility_of(utility, outcome) - low, high - low)
