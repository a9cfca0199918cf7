"""A matrix game as a linear program, solved in floating point by HiGHS."""

from collections.abc import Sequence
from dataclasses import dataclass

from goeval.theory.game import UnsolvableGameError
from goeval.theory.numbers import Number


@dataclass(frozen=True, slots=True)
class Vertex:
    """Optimal strategies, and the square part of the matrix that determines them."""

    row: tuple[float, ...]
    column: tuple[float, ...]
    tight_rows: list[int]
    basic_columns: list[int]


def solve_in_floats(payoffs: Sequence[Sequence[Number]]) -> Vertex:
    """Maximises Σy subject to A·y ≤ 1 and y ≥ 0, with the payoffs A moved into [1, 2].

    Scaled to sum to one, y is the column player's strategy and the dual is the row player's,
    so one program gives both.
    """
    import highspy
    import numpy as np

    try:
        matrix = np.array(payoffs, dtype=float) / 2  # so that max − min cannot overflow
    except OverflowError:
        raise UnsolvableGameError("a payoff is too large for floating point") from None
    matrix -= matrix.min()
    matrix = matrix / (matrix.max() or 1) + 1
    rows, columns = matrix.shape

    program = highspy.HighsLp()
    program.num_row_, program.num_col_ = rows, columns
    program.col_cost_ = np.full(columns, -1.0)
    program.col_lower_, program.col_upper_ = [0.0] * columns, [highspy.kHighsInf] * columns
    program.row_lower_, program.row_upper_ = [-highspy.kHighsInf] * rows, [1.0] * rows
    program.a_matrix_.start_ = list(range(0, matrix.size + 1, rows))
    program.a_matrix_.index_ = list(range(rows)) * columns
    program.a_matrix_.value_ = matrix.T.ravel().tolist()

    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("presolve", "off")  # finds nothing in a dense matrix
    solver.setOptionValue("primal_feasibility_tolerance", 1e-10)
    solver.setOptionValue("dual_feasibility_tolerance", 1e-10)
    solver.passModel(program)
    solver.run()
    status = solver.getModelStatus()
    if status != highspy.HighsModelStatus.kOptimal:
        raise UnsolvableGameError(
            f"the linear program failed: {solver.modelStatusToString(status)}"
        )

    answer, basis, basic = solver.getSolution(), solver.getBasis(), highspy.HighsBasisStatus.kBasic
    return Vertex(
        _mix([-x for x in answer.row_dual]),
        _mix(answer.col_value),
        [i for i, kind in enumerate(basis.row_status) if kind != basic],
        [j for j, kind in enumerate(basis.col_status) if kind == basic],
    )


def _mix(weights: Sequence[float]) -> tuple[float, ...]:
    kept = [weight if weight > 1e-14 else 0.0 for weight in weights]
    total = sum(kept)
    return tuple(weight / total for weight in kept)
