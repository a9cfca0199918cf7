"""Scoring races: who is first to a number of points, with a lead."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from goeval.errors import GoevalError
from goeval.theory import Chance, End, GameGraph, backward_induction
from goeval.theory.numbers import Number, NumberLike, divide, is_exact, probability, whole_number

Score = tuple[int, int]

# The longest race has a million scores, which take about a gigabyte.
_LONGEST, _WIDEST = 1000, 100
_WON, _LOST = End(1, 0), End(0, 1)


@dataclass(frozen=True, slots=True)
class RaceFormula:
    """Player 0's chance of winning as a function of p, with q = 1 − p. It prints and evaluates.

    It is p^to · Σ wins[j]·q^j, for the races won by the time that only the lead matters, plus
    Σ paths·p^a·q^b · top/bottom for each score (a, b) still open then.
    """

    _to: int
    _wins: tuple[int, ...]
    _open: tuple[tuple[Score, int, tuple[int, ...], tuple[int, ...]], ...]

    def __str__(self) -> str:
        series = " + ".join(_term(paths, 0, j) for j, paths in enumerate(self._wins))
        terms = [_term(1, self._to, 0) + (f"({series})" if len(self._wins) > 1 else "")]
        for score, paths, top, bottom in self._open:
            degree = len(bottom) - 1
            terms.append(f"{_term(paths, *score)}·{_form(top, degree)}/{_form(bottom, degree)}")
        return " + ".join(terms)

    def __call__(self, p: NumberLike) -> Number:
        given = probability(p, "p")
        # In whole numbers, since reducing a fraction at each of a thousand terms is slow.
        x, whole = given.as_integer_ratio()
        y, series = whole - x, 0
        for j, paths in enumerate(reversed(self._wins)):
            series = series * y + paths * whole**j
        total: Number = Fraction(x**self._to * series, whole ** (self._to + len(self._wins) - 1))
        for (a, b), paths, top, bottom in self._open:
            above, below = (
                sum(c * x ** (len(bottom) - 1 - j) * y**j for j, c in enumerate(form))
                for form in (top, bottom)
            )
            total += divide(paths * x**a * y**b * above, whole ** (a + b) * below)
        return total if is_exact(given) else float(total)


class Race:
    """Player 0 wins each point with probability `p`; the first to `to`, leading by `by`, wins.

    A state is the score, and the payoff is 1 for the winner and 0 for the loser. Once only the
    lead matters, later scores fold back onto earlier ones, as 4–4 in tennis is 3–3: deuce.
    """

    def __init__(self, to: int, *, by: int = 1, p: NumberLike = "1/2") -> None:
        self.to = whole_number(to, "the score to reach", 1)
        self.by = whole_number(by, "the lead", 1)
        if self.to > _LONGEST or self.by > _WIDEST:
            raise GoevalError(f"a race can be to at most {_LONGEST}, by at most {_WIDEST}")
        self.p = probability(p, "p")
        self._point = Chance({"win": self.p, "lose": 1 - self.p})
        # After this many points, only the lead matters.
        self._opening = 2 * max(self.to, self.by) - self.by

    def start(self) -> Score:
        return 0, 0

    def node(self, score: Score) -> Chance[str] | End:
        a, b = score
        if abs(a - b) >= self.by and max(a, b) >= self.to:
            return _WON if a > b else _LOST
        return self._point

    def play(self, score: Score, move: str) -> Score:
        a, b = score
        a, b = (a + 1, b) if move == "win" else (a, b + 1)
        return (a - 1, b - 1) if a + b == self._opening + 2 else (a, b)

    @cached_property
    def graph(self) -> GameGraph[Score, str]:
        """Every score, as the solvers see it."""
        return GameGraph(self, limit=2 * _LONGEST**2)

    def paths(self) -> dict[Score, int]:
        """The number of ways to reach each score, up to where only the lead matters."""
        return dict(self._paths)

    @cached_property
    def _paths(self) -> dict[Score, int]:
        return self.graph.paths(depth=None if self.by == 1 else self._opening)

    def formula(self) -> RaceFormula:
        """Player 0's chance of winning for any p."""
        to = max(self.to, self.by)
        wins = tuple(self._paths[to, j] for j in range(to - self.by + 1))
        level = [s for s in self._paths if sum(s) == self._opening and self.node(s) is self._point]
        if not level:
            return RaceFormula(to, wins, ())
        # From such a score the chance is a ratio of polynomials in q/p with coefficients 0 and 1.
        # So solving it where q/p = 10 spells them out as the digits of a fraction.
        tail = backward_induction(Race(to, by=self.by, p=Fraction(1, 11)), level[0])
        still_open = []
        for score in level:
            ratio = tail.values(score)[0].as_integer_ratio()
            top, bottom = (tuple(map(int, reversed(str(part)))) for part in ratio)
            still_open.append((score, self._paths[score], top, bottom))
        return RaceFormula(to, wins, tuple(still_open))


_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _term(factor: int, p: int, q: int) -> str:
    powers = "".join(
        letter + (str(power).translate(_RAISED) if power > 1 else "")
        for letter, power in (("p", p), ("q", q))
        if power
    )
    return powers if factor == 1 and powers else f"{factor}{powers}"


def _form(coefficients: tuple[int, ...], degree: int) -> str:
    terms = [_term(c, degree - j, j) for j, c in enumerate(coefficients) if c]
    return terms[0] if len(terms) == 1 else f"({' + '.join(terms)})"
