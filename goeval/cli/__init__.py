"""The command line: arguments and printing only. A module has a `command` or a `Command`."""

import errno
import sys
from importlib import import_module

import goeval
from goeval.cli import streams

# Each has a module. Only the one asked for is imported, so that start-up stays quick.
COMMANDS = ["analyse", "score", "review", "study", "serve", "solve", "check", "problems"]
COMMANDS += ["verify", "batch", "gtp", "games"]
_OUTPUT_FAILURES = (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def _dispatch(arguments: list[str]) -> None:
    if arguments == ["--version"]:  # importing Typer would double the wait
        print(f"goeval {goeval.__version__}")
    elif arguments[:1] == ["gtp"]:
        import_module("goeval.cli.gtp").serve(arguments[1:])
    else:
        arguments = ["analyse", *arguments[1:]] if arguments[:1] == ["analyze"] else arguments
        named = [name for name in COMMANDS if [name] == arguments[:1]] or COMMANDS
        import_module("goeval.cli.root").run(arguments, named)
    sys.exit(0)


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
