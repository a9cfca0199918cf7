"""The Typer program around the commands."""

import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, Any

import typer

import goeval
from goeval.cli import wildcards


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


def run(arguments: list[str], modules: Iterable[str]) -> None:
    if sys.platform == "win32":
        arguments = wildcards.expand(arguments)
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_root)
    for module in modules:
        app.add_typer(import_module(f"goeval.cli.{module}").app)
    program = typer.main.get_command(app)
    _hide_flag_types(program)
    try:
        sys.exit(program(args=arguments, prog_name="goeval", standalone_mode=False) or 0)
    except typer.Abort:
        sys.exit(1)
    except Exception as error:
        # Typer does not export its class of usage errors, and would print each as a box.
        usage_error: Any = typer.BadParameter.__base__
        if not isinstance(error, usage_error):
            raise
        if type(error).__name__ == "NoArgsIsHelpError":
            error.show()
            sys.exit(2)
        cause = " ".join(error.format_message().split()).rstrip(".")
        command = error.ctx.command_path if error.ctx else "goeval"
        raise goeval.GoevalError(f"{cause} (see {command} --help)") from None


def _hide_flag_types(command: Any) -> None:
    """Typer's help shows `--json <bool>`, as if a flag took a value."""
    for parameter in command.get_params(command.context_class(command)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for inner in getattr(command, "commands", {}).values():
        _hide_flag_types(inner)
