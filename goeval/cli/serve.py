"""`goeval serve`."""

from contextlib import suppress
from typing import Annotated

import typer

from goeval.cli.options import (
    EstimatorOption,
    GameOption,
    KatagoOption,
    open_record,
    print_warnings,
)
from goeval.cli.streams import say
from goeval.estimate.estimator import open_estimator
from goeval.server import running

app = typer.Typer()


@app.command()
def serve(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A record to open, or - for standard input."),
    ] = None,
    game: GameOption = None,
    port: Annotated[
        int, typer.Option(metavar="N", help="By default, any that is free.", show_default=False)
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    katago: KatagoOption = None,
    plugin: EstimatorOption = None,
) -> None:
    """Open a board in your browser, to point at groups and try moves."""
    record = None if file is None else open_record(file, game)
    with (
        open_estimator(katago, plugin) as estimator,
        running.serve(record, port=port, browser=False, estimator=estimator) as server,
        suppress(KeyboardInterrupt),
    ):
        print(server.url, flush=True)
        if record:
            print_warnings(record)
        say("serving this machine only; Ctrl-C ends it")
        if not no_browser:
            running.open_browser(server.url)
        server.wait()
