"""The standard streams, which may be closed, full, cut off or short of characters."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from goeval.errors import GoevalError


class _ClosedInput(io.RawIOBase):
    name = "<stdin>"

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> int:
        raise GoevalError("standard input is closed")


def prepare() -> None:
    """Python gives None for a closed stream, and raises on a character that a stream lacks."""
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_ClosedInput()), "utf-8")
    if sys.stdout is None:  # opened for reading, so that a result is not lost in silence
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", encoding="utf-8")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", encoding="utf-8")
    # Windows would give redirected output a code page, which holds few players' names.
    is_ours_to_choose = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if is_ours_to_choose else stream.encoding
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def say(line: str) -> None:
    """A warning, an error or a notice. That nobody is listening is no reason to stop work."""
    try:
        print(f"goeval: {line}", file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr.fileno())


@contextmanager
def printing(*, must_finish: bool) -> Iterator[Callable[[str], None]]:
    """Yields a way to print results as they come.

    If the block `must_finish`, to write a file, a failure to print is only raised after it.
    """
    failures = []

    def show(text: str) -> None:
        try:
            print(text, flush=True)
        except OSError as error:
            if not must_finish:
                raise
            failures.append(error)
            silence(sys.stdout.fileno())

    yield show
    if failures:
        raise failures[0]


def silence(descriptor: int) -> None:
    """For a stream that has failed, which Python would flush again on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    """In a terminal, something to call with a stage, its tasks done, and their number."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total
        )
