"""`goeval gtp`."""

import signal
import sys
from typing import Annotated

import typer

from goeval.gtp.engine import DEFAULT_TABLE_MB, Engine

app = typer.Typer()


@app.command()
def gtp(
    engine: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="Run this GTP engine behind goeval's commands."),
    ] = None,
    time: Annotated[
        float | None,
        typer.Option(metavar="S", help="Seconds for a question or a move: 1, unless --nodes."),
    ] = None,
    nodes: Annotated[
        int | None,
        typer.Option(metavar="N", help="Nodes for a question or a move, for repeatable answers."),
    ] = None,
    table: Annotated[
        int, typer.Option(metavar="MB", help="Memory for positions already read.")
    ] = DEFAULT_TABLE_MB,
) -> None:
    """Speak the Go Text Protocol on standard input and output, for Sabaki, GoGui or a script."""
    # Clients often kill their engine. Leaving by an exception ends the backend too.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    Engine(backend=engine, time=time, nodes=nodes, table_mb=table).serve()
