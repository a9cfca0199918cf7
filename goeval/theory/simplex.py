"""The exact solution of a matrix game, recovered from the floating-point one and verified."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import lcm

from goeval.theory.game import UnsolvableGameError
from goeval.theory.highs import solve_in_floats

Matrix = Sequence[Sequence[int | Fraction]]
Mix = tuple[Fraction, ...]


def solve_exactly(payoffs: Matrix) -> tuple[Fraction, Mix, Mix]:
    """The value and an optimal strategy for the row and the column player.

    HiGHS says which rows and columns matter, and their equations are solved again in integers.
    Where rounding misled it, the simplex method carries on in integers until it is right.
    """
    tableau = _Tableau(payoffs)
    with suppress(UnsolvableGameError):  # without the hint it only takes longer
        vertex = solve_in_floats(payoffs)
        tableau.move_to(vertex.tight_rows, vertex.basic_columns)
    if not tableau.feasible():
        tableau = _Tableau(payoffs)
    tableau.optimise()
    value, row, column = tableau.solution()

    # The proof: each strategy guarantees the value against every reply.
    floor = min(_dot(row, against) for against in zip(*payoffs, strict=True))
    ceiling = max(_dot(column, against) for against in payoffs)
    if not (floor == value == ceiling and sum(row) == sum(column) == 1 and min(row + column) >= 0):
        raise AssertionError("the exact solution failed its check")
    return value, row, column


def bits_needed(payoffs: Matrix) -> int:
    """About how long the integers of an exact solution can get."""
    lengths = sorted(max(row).bit_length() for row in _Tableau(payoffs).cells[:-1])
    return sum(lengths[-len(payoffs[0]) :])


def _dot(mix: Mix, payoffs: Sequence[int | Fraction]) -> Fraction:
    return sum((p * x for p, x in zip(mix, payoffs, strict=True) if p), Fraction(0))


class _Tableau:
    """Maximise Σy subject to (payoffs + shift)·y ≤ 1, in integers over a common `divisor`.

    The last column holds the right-hand sides and the last row the objective. Variables are
    numbered columns first, then each row's slack.
    """

    def __init__(self, payoffs: Matrix) -> None:
        self.rows, self.columns = len(payoffs), len(payoffs[0])
        self.shift = 1 - min(map(min, payoffs)) // 1
        self.scales = [lcm(*(x.denominator for x in row)) for row in payoffs]
        self.cells = [
            [int((x + self.shift) * scale) for x in row] + [scale]
            for row, scale in zip(payoffs, self.scales, strict=True)
        ]
        self.cells.append([-1] * self.columns + [0])
        self.divisor = 1
        self.free = list(range(self.columns))
        self.basic = list(range(self.columns, self.columns + self.rows))

    def move_to(self, rows: list[int], columns: list[int]) -> None:
        unused = list(rows)
        for j in columns:
            if (i := next((i for i in unused if self.cells[i][j]), None)) is not None:
                unused.remove(i)
                self._pivot(i, j)

    def feasible(self) -> bool:
        return all(row[-1] >= 0 for row in self.cells[:-1])

    def optimise(self) -> None:
        stalled = False
        while gains := [j for j in range(self.columns) if self.cells[-1][j] < 0]:
            # The steepest column is quickest, but only Bland's rule cannot cycle at a standstill.
            j = min(gains, key=(self.free if stalled else self.cells[-1]).__getitem__)
            step, _, i = min(
                (Fraction(row[-1], row[j]), self.basic[i], i)
                for i, row in enumerate(self.cells[:-1])
                if row[j] > 0
            )
            stalled = not step
            self._pivot(i, j)

    def solution(self) -> tuple[Fraction, Mix, Mix]:
        total = self.cells[-1][-1]
        primal = {variable: self.cells[i][-1] for i, variable in enumerate(self.basic)}
        dual = {variable: self.cells[-1][j] for j, variable in enumerate(self.free)}
        row = (dual.get(self.columns + i, 0) * scale for i, scale in enumerate(self.scales))
        return (
            Fraction(self.divisor, total) - self.shift,
            tuple(Fraction(weight, total) for weight in row),
            tuple(Fraction(primal.get(j, 0), total) for j in range(self.columns)),
        )

    def _pivot(self, i: int, j: int) -> None:
        """Bareiss's step: every division is exact, so no fraction is ever reduced."""
        pivot_row, divisor = self.cells[i], self.divisor
        pivot = pivot_row[j]
        for k, row in enumerate(self.cells):
            if k != i:
                factor = row[j]
                row[:] = [
                    (x * pivot - factor * y) // divisor for x, y in zip(row, pivot_row, strict=True)
                ]
                row[j] = -factor
        pivot_row[j], self.divisor = divisor, abs(pivot)
        if pivot < 0:
            self.cells = [[-x for x in row] for row in self.cells]
        self.basic[i], self.free[j] = self.free[j], self.basic[i]
