"""The command line: arguments and printing only. Each command is a module with a Typer `app`."""

import os
import sys
from importlib import import_module
from typing import Annotated

import typer

import goeval

__all__ = ["main"]

# Command name to module. Only the one asked for is imported, so that start-up stays quick.
_COMMANDS: dict[str, str] = {
    "analyse": "analyse",
    "analyze": "analyse",
    "batch": "batch",
    "gtp": "gtp",
    "games": "games",
}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"goeval {goeval.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """How hard is this string to capture, who wins this race, does this group live, and why?"""


def main(arguments: list[str] | None = None) -> None:
    """Runs the command line and exits: 0 on success, 2 on bad input."""
    arguments = sys.argv[1:] if arguments is None else arguments
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_root)
    named = _COMMANDS.get(arguments[0]) if arguments else None
    for module in [named] if named else dict.fromkeys(_COMMANDS.values()):
        app.add_typer(import_module(f"goeval.cli.{module}").app)
    try:
        app(args=arguments, prog_name="goeval")
    except goeval.GoevalError as error:
        print(f"goeval: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        # Python flushes stdout on exit, which would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
