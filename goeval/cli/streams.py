"""The standard streams, which may be closed, full, cut off or short of characters."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from goeval.errors import GoevalError

Progress = Callable[[str, int, int | None], None]  # a stage, its tasks done, and their number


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


def say(*lines: str) -> None:
    """A warning, an error or a notice. That nobody is listening is no reason to stop work."""
    try:
        for line in lines:
            print(f"goeval: {line}", file=sys.stderr, flush=True)
    except OSError:
        silence(sys.stderr.fileno())


def silence(descriptor: int) -> None:
    """For a stream that has failed, which Python would flush again on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


@contextmanager
def progress_bar(is_wanted: bool = True) -> Iterator[Progress]:
    """It is drawn only in a terminal."""
    if not (is_wanted and sys.stderr.isatty()):
        yield lambda stage, done, total: None
        return
    from rich import console, progress

    # Results that go to the same terminal are printed above the bar. Any others are left alone.
    screen, is_shared = console.Console(stderr=True, soft_wrap=True), sys.stdout.isatty()
    with progress.Progress(console=screen, transient=True, redirect_stdout=is_shared) as bar:
        task = bar.add_task("", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total
        )
