"""`goeval games`: one module for each game."""

import sys

import typer

from goeval.cli.games import chaos, lottery, matrix, race, rps, tictactoe

app = typer.Typer(no_args_is_help=True)


@app.callback()
def _prepare() -> None:
    """Solve and play other games with the general game theory."""
    # Exact answers can run past Python's guard of 4,300 digits. The inputs are bounded instead.
    sys.set_int_max_str_digits(0)


for _command in (tictactoe.tictactoe, chaos.chaos, race.race, rps.rps, matrix.matrix):
    app.command()(_command)
# A lottery may begin with a minus sign, which must not be taken for an option.
app.command(context_settings={"ignore_unknown_options": True})(lottery.lottery)
