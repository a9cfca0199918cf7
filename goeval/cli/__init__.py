"""The command line: arguments and printing only. Each command is a module with a Typer `app`."""

import os
import sys
from importlib import import_module
from typing import Any

import goeval

__all__ = ["main"]

# Command name to module. Only the one asked for is imported, so that start-up stays quick.
_COMMANDS: dict[str, str] = {
    "analyse": "analyse",
    "analyze": "analyse",
    "review": "review",
    "solve": "solve",
    "verify": "verify",
    "batch": "batch",
    "gtp": "gtp",
    "games": "games",
}


def _dispatch(arguments: list[str]) -> None:
    if arguments[:1] == ["gtp"]:
        import_module("goeval.cli.gtp_options").serve(arguments[1:])
        sys.exit(0)

    import typer

    from goeval.cli.root import root

    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(root)
    named = _COMMANDS.get(arguments[0]) if arguments else None
    for module in [named] if named else dict.fromkeys(_COMMANDS.values()):
        app.add_typer(import_module(f"goeval.cli.{module}").app)
    try:
        sys.exit(app(args=arguments, prog_name="goeval", standalone_mode=False) or 0)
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


def main(arguments: list[str] | None = None) -> None:
    """Runs the command line and exits: 0 on success, 2 on bad input."""
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        _dispatch(arguments)
    except goeval.GoevalError as error:
        print(f"goeval: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        # Python flushes stdout on exit, which would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
