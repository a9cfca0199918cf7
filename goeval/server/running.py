"""Starts the server on a thread of its own, and ends it."""

import errno
import secrets
import socket
import threading
import time
import webbrowser
from contextlib import AbstractContextManager

from goeval.errors import GoevalError, expect
from goeval.estimate.context import chosen
from goeval.estimate.estimator import Estimator
from goeval.files import cause_of
from goeval.records.record import Record
from goeval.server.book import Book
from goeval.server.study import Study

_HEADERS = [
    ("Cache-Control", "no-store"),
    ("Content-Security-Policy", "frame-ancestors 'none'"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
]


class Server(AbstractContextManager["Server"]):
    """`goeval.serve` makes these. It answers at `url` until it is closed, as by a `with` block."""

    def __init__(self, book: Book | None, port: int, estimator: Estimator | None) -> None:
        import uvicorn  # it and Starlette load only for a server

        from goeval.server.guard import ADDRESS, guarded
        from goeval.server.routes import Routes

        if type(port) is not int or not 0 <= port < 2**16:
            raise GoevalError(f"a port is a number from 0 to 65535, not {port!r:.40}")
        chosen(estimator)  # a wrong one is refused now, and the first click need not load it
        self._socket = _listen(ADDRESS, port)
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(18)
        self.url = f"http://{ADDRESS}:{port}/?token={token}"
        self._routes = Routes(book or Book.of(Study.blank(19, 6.5)), estimator)
        settings = uvicorn.Config(
            guarded(self._routes.app, port, token),
            headers=_HEADERS,
            log_config=None,  # logging is the caller's
            workers=1,  # or it would read WEB_CONCURRENCY
            lifespan="off",
            ws="none",
            proxy_headers=False,
        )
        self._server = uvicorn.Server(settings)
        self._thread = threading.Thread(target=self._server.run, args=[[self._socket]], daemon=True)
        self._thread.start()

    def wait(self) -> None:
        """Until Ctrl-C, or until another thread closes it."""
        while self._thread.is_alive():
            time.sleep(0.2)  # a join that Ctrl-C interrupts takes the thread for ended

    def close(self) -> None:
        """Ends its readings, and frees the port."""
        self._server.should_exit = True
        self._routes.close()
        self._thread.join(1)
        for connection in list(self._server.server_state.connections):  # such as a stalled upload
            connection.loop.call_soon_threadsafe(connection.transport.abort)
        self._thread.join()
        self._socket.close()

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Server {self.url}>"


def serve(
    record: Record | None = None,
    *,
    port: int = 0,
    browser: bool = True,
    estimator: Estimator | None = None,
) -> Server:
    """Starts a board to ask questions on, for this machine alone, and returns at once.

    Without a `record` the board is empty. Port 0 is any that is free.
    """
    expect(record, Record | None, "expected a Record")
    expect(browser, bool, "browser is True or False")
    server = Server(Book.of(Study(record)) if record else None, port, estimator)
    if browser:
        open_browser(server.url)
    return server


def open_browser(url: str) -> None:
    """On a thread, since some browsers return only when they are closed."""
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise GoevalError(f"port {port} is in use: choose another, or leave it out") from None
        raise GoevalError(f"cannot listen on port {port}: {cause_of(error)}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or each reply waits 40 ms
    return listener
