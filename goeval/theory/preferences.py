"""Whether any utility explains a set of stated preferences."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from goeval.errors import GoevalError, expect
from goeval.theory.lottery import Lottery
from goeval.theory.numbers import Number, brief, is_exact, tied
from goeval.theory.simplex import solve_exactly

Pair = tuple[Hashable, Hashable]


@dataclass(frozen=True, slots=True)
class PreferenceCheck:
    """A utility that explains the preferences, or the ones that rule every utility out."""

    utility: dict[Hashable, Fraction] | None
    """One of the utilities that fit, from 0 to 1, or None if none does."""
    conflict: tuple[int, ...]
    """Indices of strict preferences that cannot all hold, given the indifferences."""


def check_preferences(
    prefers: Iterable[Pair], *, indifferent: Iterable[Pair] = ()
) -> PreferenceCheck:
    """Looks for a utility whose expectation agrees with every statement, in exact arithmetic.

    `prefers` holds pairs (better, worse), each a Lottery or a sure outcome. Nothing else is
    assumed: to say that more money is better, add a pair such as (100, 0).
    """
    for pairs in prefers, indifferent:
        expect(pairs, Iterable, "preferences are a list of pairs")
    strict, equal = [_difference(p) for p in prefers], [_difference(p) for p in indifferent]
    outcomes = list(dict.fromkeys(x for difference in strict + equal for x in difference))
    if not strict:
        return PreferenceCheck(dict.fromkeys(outcomes, Fraction(0)), ())

    # Utilities that respect the indifferences form a linear space: cut it down one at a time.
    basis = [{x: Fraction(x is y) for x in outcomes} for y in outcomes]
    for difference in equal:
        if pivot := next((u for u in basis if _gain(difference, u)), None):
            basis.remove(pivot)
            for u in basis:
                share = _gain(difference, u) / _gain(difference, pivot)
                u.update({x: u[x] - share * pivot[x] for x in outcomes})
    # With minus their sum, mixtures of these point in every direction of the space.
    basis.append({x: -sum((u[x] for u in basis), Fraction(0)) for x in outcomes})

    # A zero-sum game: one side mixes utilities, the other picks the preference they fit worst.
    margin, mixture, objections = solve_exactly([[_gain(d, u) for d in strict] for u in basis])
    if margin <= 0:
        return PreferenceCheck(None, tuple(i for i, weight in enumerate(objections) if weight))
    found = {
        x: sum((weight * u[x] for weight, u in zip(mixture, basis, strict=True)), Fraction(0))
        for x in outcomes
    }
    low, high = min(found.values()), max(found.values())
    return PreferenceCheck({x: (u - low) / (high - low) for x, u in found.items()}, ())


def _gain(difference: dict[Hashable, Fraction], utility: dict[Hashable, Fraction]) -> Fraction:
    return sum((p * utility[x] for x, p in difference.items()), Fraction(0))


def _difference(pair: Pair) -> dict[Hashable, Fraction]:
    """How much likelier each outcome is in the first lottery than in the second."""
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise GoevalError(f"a preference is a pair of lotteries or outcomes, not {brief(pair)}")
    difference: dict[Hashable, Fraction] = {}
    for sign, side in zip((1, -1), pair, strict=True):
        odds = {x: _intended(p) for x, p in Lottery([(side, 1)]).items()}
        total = sum(odds.values())
        for x, p in odds.items():
            difference[x] = difference.get(x, Fraction(0)) + sign * p / total
    return difference


def _intended(p: Number) -> Fraction:
    """The simple fraction that a float stands for, lest rounding hide a contradiction."""
    if is_exact(p):
        return Fraction(p)
    simple = Fraction(p).limit_denominator(10**6)
    return simple if tied(simple, p) else Fraction(str(p))
