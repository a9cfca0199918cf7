"""Another GTP engine, run as a child process."""

import os
import queue
import re
import shlex
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from goeval.errors import GoevalError

_OPENING = re.compile(r"([=?])\d*(?:\s(.*))?", re.DOTALL)
_GRACE = 1.0  # seconds to obey `quit`
_PATIENCE = 5.0  # seconds from a banner to the first reply; a silent start may take any time
_POLL = 0.25


class BackendError(GoevalError):
    """The engine could not start, or has ended. It will never reply again."""


class Backend:
    """A refusal is raised as GoevalError with the engine's own text."""

    def __init__(self, command: str | Sequence[str], *, folder: str | None = None) -> None:
        self._title = command if isinstance(command, str) else shlex.join(command)
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._failure = ""
        self._has_replied = False
        self._process: subprocess.Popen[bytes] | None = None
        try:
            # Windows splits a command line itself, and its paths are full of backslashes.
            split = isinstance(command, str) and os.name == "posix"
            words = shlex.split(self._title) if split else command
            if not words:
                raise ValueError("the command is empty")
            # In a process group of its own, so that a wrapper script's children end with it.
            self._process = subprocess.Popen(
                words, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, process_group=0
            )
        except (OSError, ValueError) as error:
            self._failure = f"cannot start: {getattr(error, 'strerror', None) or error}"
        else:
            threading.Thread(target=self._listen, args=[self._process], daemon=True).start()

    def ask(self, command: str) -> str:
        self.send(command)
        return self.reply()

    def send(self, command: str) -> None:
        """An engine that has died is noticed when its reply is read."""
        process = self._process
        if process is not None and process.stdin is not None:
            with suppress(OSError, ValueError):
                process.stdin.write(command.encode(errors="surrogateescape") + b"\n")
                process.stdin.flush()

    def reply(self) -> str:
        return "\n".join([self.opening(), *self.rest()])

    def opening(self) -> str:
        """The text on the first line of the next reply. Go on with `rest`."""
        deadline = None
        while not (match := _OPENING.fullmatch(self._line(deadline))):
            if deadline is None and not self._has_replied:
                deadline = time.monotonic() + _PATIENCE
        self._has_replied = True
        text = match[2] or ""
        if match[1] == "?":
            raise GoevalError("\n".join([text, *self.rest()]))
        return text

    def rest(self) -> Iterator[str]:
        while line := self._line():
            yield line

    def close(self) -> None:
        """Asks the engine to quit, then ends whatever is left of it."""
        self.send("quit")
        self._end("has been closed")

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout is not None
        with process.stdout as output:
            for line in output:
                self._lines.put(line.decode(errors="replace").rstrip("\r\n"))
        self._lines.put(None)

    def _line(self, deadline: float | None = None) -> str:
        while (process := self._process) is not None:
            if deadline is not None and time.monotonic() > deadline:
                self._end("does not speak GTP")
                break
            try:
                line = self._lines.get(timeout=_POLL)
            except queue.Empty:
                if process.poll() is None:
                    continue
                line = None  # it has ended, but a child of its own holds the pipe open
            if line is not None:
                return line
            self._end()
        raise BackendError(f"the engine {self._title!r} {self._failure}")

    def _end(self, failure: str = "") -> None:
        process, self._process = self._process, None
        if process is None:
            return
        assert process.stdin is not None
        try:
            with suppress(OSError):
                process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_GRACE)
        finally:
            with suppress(OSError):
                if os.name == "posix":
                    os.killpg(process.pid, signal.SIGKILL)
                else:
                    process.kill()
        status = process.wait()
        cause = f"signal {-status}" if status < 0 else f"exit status {status}"
        self._failure = failure or f"has died ({cause})"
