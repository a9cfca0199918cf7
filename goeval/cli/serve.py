"""`goeval serve`."""

import math
import time
from contextlib import suppress
from typing import Annotated

import typer

from goeval.cli import options
from goeval.cli.inputs import source_of, warnings_of
from goeval.cli.streams import say
from goeval.estimate.choosing import open_estimator
from goeval.records.loading import games_under
from goeval.server.book import Book
from goeval.server.running import Server, open_browser

app = typer.Typer()

_SECONDS_TO_CONFIRM = 10


@app.command()
def serve(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A record to open, or - for standard input."),
    ] = None,
    game: options.GameOption = None,
    port: Annotated[
        int, typer.Option(metavar="N", help="By default, any that is free.", show_default=False)
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    katago: options.KatagoOption = None,
    plugin: options.EstimatorOption = None,
) -> None:
    """Open a board in your browser, to point at groups and try moves."""
    book = None if file is None else Book.read(games_under(source_of(file)), game)
    with (
        open_estimator(katago, plugin) as estimator,
        Server(book, port, estimator) as server,
        suppress(KeyboardInterrupt),
    ):
        print(server.url, flush=True)
        if book:
            say(*warnings_of(book.study.record))
        say("serving this machine only; Ctrl-C ends it")
        if not no_browser:
            open_browser(server.url)
        _wait(server)


def _wait(server: Server) -> None:
    asked = -math.inf
    while True:
        with suppress(KeyboardInterrupt):
            server.wait()
        if server._is_saved or time.monotonic() - asked < _SECONDS_TO_CONFIRM:
            return
        asked = time.monotonic()
        say(
            "your work on the board is not saved. End all the same? Press Ctrl-C again within "
            f"{_SECONDS_TO_CONFIRM} seconds, or Save on the page"
        )
