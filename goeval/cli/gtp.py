"""`goeval gtp`. Clients wait for its start, and Typer's would double the wait."""

import argparse
import signal
import sys
from typing import NoReturn

from goeval.errors import GoevalError
from goeval.estimate.context import open_estimator
from goeval.go.budget import DEFAULT_TABLE_MB
from goeval.gtp.engine import Engine


def command() -> None:
    """Speak the Go Text Protocol on standard input and output, for Sabaki, GoGui or a script."""
    serve([])


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise GoevalError(message)


def serve(arguments: list[str]) -> None:
    parser = _Parser("goeval gtp", description=command.__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--engine", dest="backend", metavar="COMMAND", help="run this GTP engine behind goeval")
    add("--time", type=float, metavar="S", help="seconds for a question or move: 1, unless --nodes")
    add("--nodes", type=int, metavar="N", help="nodes for a question or move, to be repeatable")
    add(
        "--table",
        dest="table_mb",
        type=int,
        default=DEFAULT_TABLE_MB,
        metavar="MB",
        help="memory for positions already read: %(default)s",
    )
    add("--threads", type=int, default=1, metavar="N", help="cores that a search may use: 1")
    add("--report-version", metavar="TEXT", help="the reply to version; Lizzie wants 0.15 or more")
    add("--katago", metavar="MODEL", help="play and count with KataGo and this network")
    add("--estimator", metavar="NAME", help="play and count with a plugin, or module:name")
    add("--rank", metavar="RANK", help="play like a person of this rank, from 30k to 9d")
    add("--seed", type=int, metavar="N", help="with --rank, play the same way each time")
    add("--resign", action="store_true", help="give up a lost game")
    add("--overrule", action="store_true", help="replace a move of --engine that loses a fight")
    given = vars(parser.parse_args(arguments))
    # Clients often kill their engine. Leaving by an exception ends the backend too.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    with open_estimator(given.pop("katago"), given.pop("estimator")) as estimator:
        Engine(estimator=estimator, **given).serve()
