"""A matrix game as a linear program: maximise Σy subject to A·y ≤ 1 and y ≥ 0.

With the payoffs A shifted above 0, y is the column player's strategy and the dual is the row
player's, once each is scaled to sum to one.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import lcm
from operator import mul

from goeval.theory.game import UnsolvableGameError
from goeval.theory.numbers import Number

Matrix = Sequence[Sequence[int | Fraction]]
Exact = tuple[Fraction, tuple[Fraction, ...], tuple[Fraction, ...]]

_FEW_PAYOFFS = 200  # are solved exactly sooner than HiGHS starts


def solve_in_floats(payoffs: Sequence[Sequence[Number]]) -> list[tuple[float, ...]]:
    """An optimal strategy for the row and the column player, by HiGHS."""
    import highspy
    import numpy as np

    try:
        matrix = np.array(payoffs, dtype=float) / 2  # so that max − min cannot overflow
    except OverflowError:
        raise UnsolvableGameError("a payoff is too large for floating point") from None
    matrix -= matrix.min()
    matrix = matrix / (matrix.max() or 1) + 1
    places = np.arange(columns := matrix.shape[1], dtype=np.int32)

    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("presolve", "off")  # finds nothing in a dense matrix
    solver.setOptionValue("primal_feasibility_tolerance", 1e-10)
    solver.setOptionValue("dual_feasibility_tolerance", 1e-10)
    solver.addVars(columns, np.zeros(columns), np.full(columns, np.inf))
    solver.changeColsCost(columns, places, -np.ones(columns))
    for row in matrix:
        solver.addRow(-np.inf, 1, columns, places, row)
    solver.run()
    if (status := solver.getModelStatus()) != highspy.HighsModelStatus.kOptimal:
        raise UnsolvableGameError(f"the linear program failed: {status.name}")
    answer = solver.getSolution()
    mixes = -np.array(answer.row_dual), np.array(answer.col_value)
    kept = [np.where(mix > 1e-14, mix, 0) for mix in mixes]
    return [tuple((mix / mix.sum()).tolist()) for mix in kept]


def solve_exactly(payoffs: Matrix) -> Exact:
    """The value and both strategies. HiGHS says which rows and columns are likely to matter."""
    rows, columns = range(len(payoffs)), range(len(payoffs[0]))
    if len(rows) * len(columns) > _FEW_PAYOFFS:
        with suppress(UnsolvableGameError):  # without the hint it only takes longer
            used = ([i for i, p in enumerate(mix) if p] for mix in solve_in_floats(payoffs))
            return _solve_with(payoffs, *used)
    return _solve_with(payoffs, rows, columns)


def bits_needed(payoffs: Matrix) -> int:
    """About how long the integers of an exact solution can get."""
    lengths = sorted(max(row).bit_length() for row in _constraints(payoffs))
    return sum(lengths[-len(payoffs[0]) :])


def _constraints(payoffs: Matrix) -> list[list[int]]:
    """Each row of A and its right-hand side, multiplied up to whole numbers."""
    shift = 1 - min(map(min, payoffs)) // 1
    scales = [lcm(*[x.denominator for x in row]) for row in payoffs]
    return [
        [x.numerator * (scale // x.denominator) + shift * scale for x in row] + [scale]
        for row, scale in zip(payoffs, scales, strict=True)
    ]


def _solve_with(payoffs: Matrix, rows: Sequence[int], columns: Sequence[int]) -> Exact:
    """Solves the game on these choices alone, and proves that no other reply does better."""
    part = [[payoffs[i][j] for j in columns] for i in rows]
    row, column = _simplex(_constraints(part))
    total = sum(row)
    floor = min(
        sum(map(mul, row, reply)) for reply in zip(*(payoffs[i] for i in rows), strict=True)
    )
    ceiling = max(sum(map(mul, column, (reply[j] for j in columns))) for reply in payoffs)
    if floor != ceiling or sum(column) != total or min(row + column) < 0:
        raise UnsolvableGameError("the exact solution failed its check")

    def mix(used: Sequence[int], weights: list[int], count: int) -> tuple[Fraction, ...]:
        weight = dict(zip(used, weights, strict=True))
        return tuple(Fraction(weight.get(i, 0), total) for i in range(count))

    return (
        Fraction(floor, total),
        mix(rows, row, len(payoffs)),
        mix(columns, column, len(payoffs[0])),
    )


def _simplex(constraints: list[list[int]]) -> tuple[list[int], list[int]]:
    """The weights of the rows and of the columns. Variables are the columns, then the slacks."""
    rows, columns = len(constraints), len(constraints[0]) - 1
    cells = [*map(list, constraints), [-1] * columns + [0]]
    free, basic = list(range(columns)), list(range(columns, columns + rows))
    divisor, stalled = 1, False
    while gains := [j for j in range(columns) if cells[-1][j] < 0]:
        # The steepest column is quickest, but only Bland's rule cannot cycle at a standstill.
        j = min(gains, key=(free if stalled else cells[-1]).__getitem__)
        step, _, i = min(
            (Fraction(row[-1], row[j]), basic[i], i)
            for i, row in enumerate(cells[:-1])
            if row[j] > 0
        )
        # Bareiss's step: every division is exact, so no fraction is ever reduced.
        pivot = cells[i][j]
        for row in cells[:i] + cells[i + 1 :]:
            factor = row[j]
            row[:] = [
                (x * pivot - factor * y) // divisor for x, y in zip(row, cells[i], strict=True)
            ]
            row[j] = -factor
        cells[i][j], divisor, stalled = divisor, pivot, not step
        basic[i], free[j] = free[j], basic[i]
    primal = {variable: cells[i][-1] for i, variable in enumerate(basic)}
    dual = {variable - columns: cells[-1][j] for j, variable in enumerate(free)}
    weights = [dual.get(i, 0) * row[-1] for i, row in enumerate(constraints)]
    return weights, [primal.get(j, 0) for j in range(columns)]
