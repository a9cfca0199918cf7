"""`goeval games matrix`."""

import sys
from typing import Literal

from typer import Argument, Option

from goeval.cli.games.common import encode, print_json, print_table, show
from goeval.cli.options import JSON
from goeval.theory import read_matrix
from goeval.theory.matrix import EXACT_PAYOFFS
from goeval.theory.matrix_csv import Labels


def matrix(
    file: str = Argument(help="A CSV file of the row player's payoffs, or - for standard input."),
    decimal: Literal[".", ","] | None = Option(None, help="The decimal mark, if it is in doubt."),
    labels: Labels | None = Option(None, help="What has names in the file, if that is in doubt."),
    as_json: bool = JSON,
) -> None:
    """Solve a zero-sum game from its payoff table."""
    game = read_matrix(sys.stdin.buffer if file == "-" else file, decimal=decimal, labels=labels)
    solution = game.solve()
    if as_json:
        print_json(
            value=encode(solution.value),
            row=[encode(p) for p in solution.row],
            column=[encode(p) for p in solution.column],
            exact=solution.exact,
            row_names=game.rows,
            column_names=game.columns,
        )
        return
    size = f"{len(game.rows)}×{len(game.columns)}"
    print(f"Value of the {size} game to the row player: {show(solution.value)}")
    if not solution.exact:
        gap = game.exploitability(row=solution.row, column=solution.column)
        print(
            f"These are floats, within {gap:.1g} of optimal. Exact answers need at most "
            f"{EXACT_PAYOFFS:,} payoffs, of moderate length."
        )
    for side, names, mix in (
        ("Row", game.rows, solution.row),
        ("Column", game.columns, solution.column),
    ):
        print()
        # Control characters are shown, not sent to the terminal.
        shown = [name if name.isprintable() else repr(name) for name in names]
        print_table(("Probability", side), *zip(map(show, mix), shown, strict=True))
