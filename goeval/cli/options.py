"""How a command declares an option, as the default of a field, and those that commands share."""

from typing import Any

import typer


def option(metavar: str, help: str, *names: str, default: object = None, **more: Any) -> Any:
    """With a default of `...` it must be given."""
    return typer.Option(default, *names, metavar=metavar, help=help, **more)


def flag(name: str, help: str) -> Any:
    return typer.Option(False, name, help=help)


def argument(metavar: str, help: str, default: object = ...) -> Any:
    return typer.Argument(default, metavar=metavar, help=help)


GAME = option("K", "Which game of a collection, from 1.")
VARIATION = option("K", "Which line, in file order from 1; else the game's own.")
MOVE = option("N", "The position after move N; 0 is the start.")
TO_PLAY = option("b|w", "Who moves first.")
TIME = option("S", "Seconds to read for: 1, unless --nodes is given.")
NODES = option("N", "Positions to read. Alone, it makes results repeat.")
KATAGO = option("MODEL", "Estimate with KataGo and this network.")
ESTIMATOR = option("NAME", "Estimate with a plugin, or module:name.")
COLOUR = option("b|w", "Only this side.", "--colour", "--color")
PLAYER = option("NAME", "Only this player's moves.")
RANK = option("10k", "The player's; else it is estimated.")
EFFORT = option("X", "Read X times as much, from 0.1 to 1000.", default=1)
JSON = flag("--json", "Print JSON, for scripts.")
JOBS = option("N", "Processes; else one for each core.", min=1, max=1024)
OUTPUT = "--output", "-o"
