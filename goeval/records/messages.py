"""Warnings and errors about a file, kept few and short whatever the file holds."""

from collections.abc import Iterator
from contextlib import contextmanager

from goeval.errors import GoevalError
from goeval.records.limits import MAX_WARNINGS

CUT_OFF = "the record is cut off before its end; read as far as it goes"


class Warnings:
    def __init__(self) -> None:
        self._first: list[str] = []
        self._more = 0

    def add(self, warning: str) -> None:
        if len(self._first) < MAX_WARNINGS:
            self._first.append(warning)
        else:
            self._more += 1

    def listed(self) -> tuple[str, ...]:
        return (*self._first, *([f"and {self._more:,} more warnings"] if self._more else []))


@contextmanager
def naming_errors(name: str) -> Iterator[None]:
    """Puts a file's name before the message of any GoevalError raised inside, once."""
    try:
        yield
    except GoevalError as error:
        raise GoevalError(f"{name}: {str(error).removeprefix(f'{name}: ')}") from None


def printable(text: str) -> str:
    """On one line, and without control characters, which a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def excerpt(value: bytes) -> str:
    text = printable(value[:128].decode(errors="replace"))
    return text if len(text) <= 30 else f"{text[:30]}..."


def quoted(name: str, value: bytes) -> str:
    """A property as a message shows it."""
    return f"{name}[{excerpt(value)}]"
