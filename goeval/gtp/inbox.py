"""A client's lines, read ahead, so that a wait for the backend can notice them."""

import queue
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress

from goeval.gtp.protocol import parse

_MOST_AHEAD = 100_000  # lines


class Inbox:
    def __init__(self, lines: Iterable[str]) -> None:
        self.has_ended = False  # `quit` or the end of input has come, though perhaps not its turn
        self._waiting: queue.Queue[str | Exception | None] = queue.Queue(_MOST_AHEAD)
        threading.Thread(target=self._read, args=[lines], daemon=True).start()

    def __iter__(self) -> Iterator[str]:
        while (line := self._next()) is not None:
            if isinstance(line, Exception):
                raise line
            yield line

    def _next(self) -> str | Exception | None:
        """In short waits, since a signal that comes just before a wait does not end it."""
        while True:
            with suppress(queue.Empty):
                return self._waiting.get(timeout=0.2)

    def has_more(self) -> bool:
        return self.has_ended or not self._waiting.empty()

    def _read(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                self._waiting.put(line)
                if (request := parse(line)) and request[1] == "quit":
                    break
        except Exception as error:
            self._waiting.put(error)
        self.has_ended = True
        self._waiting.put(None)
