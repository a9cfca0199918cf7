"""The command line: arguments and printing only. Each command is a module with a Typer `app`."""

import errno
import sys
from importlib import import_module
from typing import Any

import goeval
from goeval.cli import streams

__all__ = ["main"]

# Command name to module. Only the one asked for is imported, so that start-up stays quick.
COMMANDS: dict[str, str] = {
    "analyse": "analyse",
    "analyze": "analyse",
    "score": "score",
    "review": "review",
    "study": "study",
    "serve": "serve",
    "solve": "solve",
    "check": "check",
    "problems": "problems",
    "verify": "verify",
    "batch": "batch",
    "gtp": "gtp",
    "games": "games",
}
_OUTPUT_FAILURES = (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def _dispatch(arguments: list[str]) -> None:
    if arguments[:1] == ["gtp"]:
        import_module("goeval.cli.gtp_options").serve(arguments[1:])
        sys.exit(0)

    import typer

    from goeval.cli import wildcards
    from goeval.cli.root import root

    if sys.platform == "win32":
        arguments = wildcards.expand(arguments)
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(root)
    named = COMMANDS.get(arguments[0]) if arguments else None
    every = [] if arguments == ["--version"] else dict.fromkeys(COMMANDS.values())
    for module in [named] if named else every:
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


def main(arguments: list[str] | None = None) -> None:
    """Runs the command line and exits: 0 on success, 2 on bad input."""
    streams.prepare()
    try:
        try:
            _dispatch(sys.argv[1:] if arguments is None else arguments)
        finally:
            sys.stdout.flush()  # on exit it would be too late to report
    except goeval.GoevalError as error:
        streams.say(str(error))
        sys.exit(2)
    except OSError as error:
        # A failure on a named file has become a GoevalError by now.
        if error.errno not in _OUTPUT_FAILURES:
            raise
        from goeval.files import cause_of

        streams.silence(sys.stdout.fileno())
        if error.errno == errno.EPIPE:
            sys.exit(1)
        streams.say(f"standard output: cannot write: {cause_of(error)}")
        sys.exit(2)
