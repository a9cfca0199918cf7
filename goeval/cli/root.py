"""The Typer program around the commands."""

import glob
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Any

import typer

import goeval
from goeval.cli.options import flag


def _root(version: bool = flag("--version", "Show the version.")) -> None:
    """How hard is this string to capture, who wins this race, does this group live, and why?"""
    if version:
        print(f"goeval {goeval.__version__}")
        raise typer.Exit


def run(arguments: list[str], modules: Iterable[str]) -> None:
    if sys.platform == "win32":
        arguments = [word for argument in arguments for word in expanded(argument)]
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    # Typer makes a `Command` of the arguments. A plain function has done its work.
    app.callback(result_callback=lambda command, version: command and command.run())(_root)
    for name in modules:
        module = import_module(f"goeval.cli.{name}")
        if name == "games":
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(getattr(module, "Command", None) or module.command)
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


def expanded(argument: str) -> list[str]:
    """Windows' shells leave `*.sgf` to the program. Brackets, common in file names, are plain."""
    is_pattern = not argument.startswith("-") and ("*" in argument or "?" in argument)
    pattern = os.path.expanduser(argument).replace("[", "[[]")
    return (is_pattern and sorted(glob.glob(pattern, recursive=True))) or [argument]


def _hide_flag_types(command: Any) -> None:
    """Typer's help shows `--json <bool>`, as if a flag took a value."""
    for parameter in command.get_params(command.context_class(command)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for inner in getattr(command, "commands", {}).values():
        _hide_flag_types(inner)
