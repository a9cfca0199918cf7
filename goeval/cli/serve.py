"""`goeval serve`."""

import math
import time
from contextlib import suppress

from goeval.cli import options
from goeval.cli.inputs import source_of
from goeval.cli.options import argument, flag, option
from goeval.cli.streams import say
from goeval.estimate.context import open_estimator
from goeval.records.loading import games_under
from goeval.records.record import warnings_of
from goeval.server.book import Book
from goeval.server.running import Server, open_browser

_SECONDS_TO_CONFIRM = 10


def command(
    file: str | None = argument("[FILE]", "A record to open, or - for standard input.", None),
    game: int | None = options.GAME,
    port: int = option("N", "By default, any that is free.", default=0, show_default=False),
    no_browser: bool = flag("--no-browser", "Only print the address."),
    katago: str | None = options.KATAGO,
    estimator: str | None = options.ESTIMATOR,
) -> None:
    """Open a board in your browser, to point at groups and try moves."""
    book = None if file is None else Book.read(games_under(source_of(file)), game)
    with (
        open_estimator(katago, estimator) as opened,
        Server(book, port, opened) as server,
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
        if server._routes.book.is_saved or time.monotonic() - asked < _SECONDS_TO_CONFIRM:
            return
        asked = time.monotonic()
        say(
            "your work on the board is not saved. End all the same? Press Ctrl-C again within "
            f"{_SECONDS_TO_CONFIRM} seconds, or Save on the page"
        )
