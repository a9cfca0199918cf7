"""Zero-sum games in which two players choose at the same moment."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from goeval.errors import GoevalError, expect
from goeval.theory.numbers import Number, NumberLike, brief, distribution, is_exact, number
from goeval.theory.simplex import Matrix, bits_needed, solve_exactly, solve_in_floats

# Exact answers take seconds at this many payoffs (50×50), or with integers this long.
EXACT_PAYOFFS = 2_500
_EXACT_BITS = 10_000

Strategy = Iterable[NumberLike] | str


@dataclass(frozen=True, slots=True)
class MatrixSolution:
    """What the row player can be sure of on average, and an optimal strategy for each player."""

    value: Number
    row: tuple[Number, ...]
    column: tuple[Number, ...]
    exact: bool
    """True for verified fractions, False for floats."""


class MatrixGame:
    """The column player pays the row player `payoffs[row][column]`.

    `rows` and `columns` name the choices, by default "1", "2" and so on. A strategy is a
    probability for each choice, or the name of one.
    """

    def __init__(
        self,
        payoffs: Iterable[Iterable[NumberLike]],
        *,
        rows: Iterable[str] | None = None,
        columns: Iterable[str] | None = None,
    ) -> None:
        self.payoffs = tuple(
            _numbers(row, i) for i, row in enumerate(_listed(payoffs, "the payoff table"), 1)
        )
        if not any(self.payoffs):
            raise GoevalError("the payoff table is empty")
        width = len(self.payoffs[0])
        for i, row in enumerate(self.payoffs, 1):
            if len(row) != width:
                raise GoevalError(
                    f"the table is ragged: row {i} has {len(row)} payoffs and row 1 has {width}"
                )
        for names in rows, columns:
            expect(names, Iterable | None, "rows and columns are lists of names")
        self.rows = _names(rows, len(self.payoffs), "rows")
        self.columns = _names(columns, width, "columns")

    def __repr__(self) -> str:
        return f"MatrixGame({self.payoffs!r}, rows={self.rows!r}, columns={self.columns!r})"

    def solve(self) -> MatrixSolution:
        """Solves the game by linear programming.

        The answer is exact if there are at most 2,500 payoffs, none is a float, and it needs no
        more than about 3,000 digits. Otherwise it is in floats, good to about 1e-9 of the range of
        the payoffs.
        """
        return self._solution

    @cached_property
    def _solution(self) -> MatrixSolution:
        small = len(self.rows) * len(self.columns) <= EXACT_PAYOFFS
        if small and all(is_exact(x) for row in self.payoffs for x in row):
            payoffs = cast(Matrix, self.payoffs)
            if bits_needed(payoffs) <= _EXACT_BITS:
                return MatrixSolution(*solve_exactly(payoffs), exact=True)
        row, column = solve_in_floats(self.payoffs)
        return MatrixSolution(float(self.payoff(row, column)), row, column, exact=False)

    def payoff(self, row: Strategy, column: Strategy) -> Number:
        """What the row player expects to win when the two strategies meet."""
        return _mean(_mix(row, self.rows, "row"), self._against_column(column))

    def best_responses(
        self, *, row: Strategy | None = None, column: Strategy | None = None
    ) -> tuple[str, ...]:
        """Given one player's strategy, the names of all the other's best choices."""
        if row is not None and column is None:
            names, worth = self.columns, [-x for x in self._against_row(row)]
        elif column is not None and row is None:
            names, worth = self.rows, self._against_column(column)
        else:
            raise GoevalError("give the strategy to respond to as either row or column")
        enough = max(worth)
        if not all(map(is_exact, worth)):  # rounding must not break a tie
            enough -= 1e-12 * max(abs(float(x)) for payoffs in self.payoffs for x in payoffs)
        return tuple(name for name, x in zip(names, worth, strict=True) if x >= enough)

    def exploitability(
        self, *, row: Strategy | None = None, column: Strategy | None = None
    ) -> Number:
        """How much worse than the value a strategy does against a best response; 0 if optimal.

        Given both strategies, it is the sum of the two.
        """
        if row is None and column is None:
            raise GoevalError("give a strategy as row, as column, or both")
        floor = self.solve().value if row is None else min(self._against_row(row))
        ceiling = self.solve().value if column is None else max(self._against_column(column))
        return max(ceiling - floor, floor - ceiling)  # only rounding puts the floor higher

    def _against_row(self, row: Strategy) -> list[Number]:
        mix = _mix(row, self.rows, "row")
        return [_mean(mix, column) for column in zip(*self.payoffs, strict=True)]

    def _against_column(self, column: Strategy) -> list[Number]:
        mix = _mix(column, self.columns, "column")
        return [_mean(mix, row) for row in self.payoffs]


def _mean(mix: Sequence[Number], payoffs: Sequence[Number]) -> Number:
    return sum(p * x for p, x in zip(mix, payoffs, strict=True) if p)


def _listed(things: object, what: str) -> list[object]:
    if hasattr(things, "tolist"):  # NumPy makes plain numbers faster than `number` does
        things = things.tolist()
    if not isinstance(things, str | bytes | dict | set):
        with suppress(TypeError):
            return list(cast(Iterable[object], things))
    raise GoevalError(f"{what} must be a list, not {brief(things)}")


def _numbers(row: object, i: int) -> tuple[Number, ...]:
    what = f"each payoff in row {i}"
    return tuple([number(x, what) for x in _listed(row, f"row {i} of the payoff table")])


def _names(given: Iterable[str] | None, count: int, what: str) -> tuple[str, ...]:
    names = tuple(map(str, range(1, count + 1) if given is None else given))
    if len(names) != count:
        raise GoevalError(f"there are {len(names)} names for {count} {what}")
    for name, times in Counter(names).most_common(1):
        if times > 1:
            raise GoevalError(f"{times} {what} are named {brief(name)}")
    return names


def _mix(strategy: Strategy, names: tuple[str, ...], side: str) -> tuple[Number, ...]:
    if isinstance(strategy, str):
        if strategy not in names:
            raise GoevalError(f"no {side} is named {brief(strategy)}; they are {brief(names)}")
        return tuple(int(name == strategy) for name in names)
    weights = _listed(strategy, f"the {side} strategy")
    if len(weights) != len(names):
        raise GoevalError(
            f"the {side} strategy needs {len(names)} probabilities, not {len(weights)}"
        )
    return distribution(weights)
