"""Lotteries, and what they are worth."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any

from goeval.errors import GoevalError
from goeval.theory.numbers import (
    Number,
    NumberLike,
    brief,
    distribution,
    is_exact,
    number,
    to_float,
)
from goeval.theory.utility import Utility, linear_utility, utility_of


class Lottery(Mapping[Any, Number]):
    """Outcomes with their probabilities: `Lottery({100: "1/4", 0: "3/4"})`, or a list of pairs.

    An outcome is anything hashable. One that is itself a Lottery is multiplied out, so a compound
    lottery equals its reduced form. The result reads like a dict, without impossible outcomes.
    """

    __slots__ = ("_odds",)

    def __init__(
        self, outcomes: Mapping[Any, NumberLike] | Iterable[tuple[Hashable, NumberLike]]
    ) -> None:
        try:
            entries = outcomes.items() if isinstance(outcomes, Mapping) else outcomes
            pairs = [(outcome, p) for outcome, p in entries]
            hash(tuple(outcome for outcome, _ in pairs))
        except (TypeError, ValueError):
            raise GoevalError(
                f"a lottery pairs hashable outcomes with probabilities, unlike {brief(outcomes)}"
            ) from None
        self._odds: dict[Hashable, Number] = {}
        for (outcome, _), p in zip(pairs, distribution(p for _, p in pairs), strict=True):
            for prize, q in outcome.items() if isinstance(outcome, Lottery) else [(outcome, 1)]:
                if p:
                    self._odds[prize] = self._odds.get(prize, 0) + p * q

    def __getitem__(self, outcome: Hashable) -> Number:
        return self._odds[outcome]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._odds)

    def __len__(self) -> int:
        return len(self._odds)

    def __hash__(self) -> int:
        return hash(frozenset(self._odds.items()))

    def __repr__(self) -> str:
        return f"Lottery({self._odds!r})"

    def expected_utility(self, utility: Utility = linear_utility) -> Number:
        """The mean utility of the outcomes; by default, their expected value."""
        terms = [p * utility_of(utility, outcome) for outcome, p in self.items()]
        return sum(terms) if all(map(is_exact, terms)) else sum(map(to_float, terms))

    def certainty_equivalent(self, utility: Utility = linear_utility) -> Number:
        """The sure amount that is as good as the lottery, under a continuous, rising utility.

        It is a fraction where one can be found and verified, and otherwise a float.
        """
        if isinstance(utility, Mapping):
            raise GoevalError(
                "a certainty equivalent needs the utility of every amount: "
                "join the points with piecewise_utility"
            )
        amounts = sorted({number(x, "for a certainty equivalent, an outcome") for x in self})
        for less, more in pairwise(amounts):
            if utility_of(utility, less) >= utility_of(utility, more):
                raise GoevalError(
                    "a certainty equivalent needs a rising utility, but "
                    f"{brief(more)} is worth no more than {brief(less)}"
                )
        if len(amounts) == 1:
            return amounts[0]
        return _invert(utility, self.expected_utility(utility), amounts[0], amounts[-1])


def _invert(utility: Utility, target: Number, least: Number, most: Number) -> Number:
    low, high = to_float(least), to_float(most)
    while low < (middle := low / 2 + high / 2) < high:
        if utility_of(utility, middle) < target:
            low = middle
        else:
            high = middle
    if is_exact(target):
        # A secant is exact where the utility is straight; a simple fraction may be where it bends.
        near = Fraction(high)
        guesses: list[Number] = [near.limit_denominator(10**digits) for digits in (0, 3, 6)]
        step = (most - least) / Fraction(2**30)
        a, b = max(least, near - step), min(most, near + step)
        at_a, at_b = utility_of(utility, a), utility_of(utility, b)
        if at_a < at_b and is_exact(at_a) and is_exact(at_b):
            guesses.append(a + (b - a) * Fraction(target - at_a) / (at_b - at_a))
        for guess in guesses:
            if least <= guess <= most:
                worth = utility_of(utility, guess)
                if is_exact(worth) and worth == target:
                    return guess
    return high
