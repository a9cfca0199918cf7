"""Another GTP engine, run as a child process."""

import math
import os
import queue
import re
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import IO, TypeVar, cast

from goeval.errors import GoevalError
from goeval.gtp.inbox import Inbox

T = TypeVar("T")
_Reply = tuple[re.Match[str], queue.SimpleQueue[str]]  # its first line, and the rest as they come

_OPENING = re.compile(r"([=?])(\d*)(?:\s(.*))?", re.DOTALL)
_GRACE = 1.0  # seconds to obey `quit`
_PATIENCE = 5.0  # seconds from a banner to the first reply; a silent start may take any time
# Once the client has ended, seconds of silence: without using the processor, and in all.
_MOST_IDLE, _MOST_SILENT = 5.0, 600.0
_POLL = 0.05
_HARMLESS = "protocol_version"


class BackendError(GoevalError):
    """The engine could not start, or has ended. It will never reply again."""


class RefusalError(GoevalError):
    """With the engine's own text."""


class Backend:
    """Commands are numbered if the engine repeats numbers, so that a stray reply is known."""

    def __init__(self, command: str | Sequence[str], *, folder: str | None = None) -> None:
        self._title = command if isinstance(command, str) else shlex.join(command)
        self.inbox: Inbox | None = None  # the client's lines, if they can be watched
        self._replies, self._rest = queue.SimpleQueue[_Reply](), queue.SimpleQueue[str]()
        self._is_numbered: bool | None = None  # until its first reply
        self._sent = self._asked = 0  # the numbers of the last command, and of the client's last
        self._has_spoken = self._can_interrupt = False
        self._failure, self._lock = "", threading.Lock()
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
            self._input = cast(IO[bytes], self._process.stdin)
            self._listener = threading.Thread(target=self._listen, daemon=True)
            self._listener.start()
            self._write(f"0 {_HARMLESS}")

    def ask(self, *words: str) -> str:
        return "\n".join([self.begin(*words) or "", *self.rest()])

    def begin(self, *words: str, is_interruptible: bool = False) -> str | None:
        """The text after "= " in the reply, or None for a bare "=". Go on with `rest`.

        If it `is_interruptible`, the client's next line interrupts it, even before it opens.
        """
        if self._is_numbered is None:
            self._is_numbered = self._next(self._replies)[0][2] == "0"
        if not self._is_numbered and self._sent > self._asked:
            self._next(self._replies)  # the answer to an interruption
        while not self._replies.empty():
            self._replies.get()  # without numbers, a stray is known only by coming unasked
        self._send(" ".join(words))
        self._asked, self._can_interrupt = self._sent, is_interruptible
        opening, self._rest = self._reply()
        if opening[1] == "?":
            raise RefusalError("\n".join([opening[3] or "", *self.rest()]))
        return cast(str | None, opening[3])

    def rest(self) -> Iterator[str]:
        yield from iter(lambda: self._next(self._rest), "")
        with self._lock:
            self._can_interrupt = False

    def interrupt(self) -> None:
        """Input ends a stream or a cancellable search. Any other reply is finished first."""
        with self._lock:
            if self._can_interrupt:
                self._can_interrupt = False
                self._send(_HARMLESS)

    def close(self) -> None:
        """Asks the engine to quit, then ends whatever is left of it."""
        self._write("quit")
        self._end("has been closed")

    def _send(self, command: str) -> None:
        self._sent += 1
        self._write(f"{self._sent} {command}" if self._is_numbered else command)

    def _write(self, line: str) -> None:
        """An engine that has died is noticed when its reply is read."""
        if not self._failure:
            with suppress(OSError, ValueError):
                self._input.write(line.encode(errors="surrogateescape") + b"\n")
                self._input.flush()

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as output:
            rest = None  # between replies
            for line in (each.decode(errors="replace").rstrip("\r\n") for each in output):
                self._has_spoken = True
                if rest is not None:
                    rest.put(line)
                    rest = rest if line else None
                elif opening := _OPENING.fullmatch(line):
                    self._replies.put((opening, rest := queue.SimpleQueue[str]()))

    def _reply(self) -> _Reply:
        unnumbered = None
        while True:
            number = (reply := self._next(self._replies))[0][2]
            if number == str(self._asked) or not self._is_numbered:
                return reply
            if unnumbered and number == str(self._sent):  # so that was the reply after all
                return unnumbered
            # A stray, or our reply without its number? The answer to another command will tell.
            if not number:
                unnumbered = reply
                if self._sent == self._asked:
                    self._send(_HARMLESS)

    def _next(self, items: queue.SimpleQueue[T]) -> T:
        deadline, has_hung = math.inf, self._watch()
        while not self._failure:
            with suppress(queue.Empty):
                return items.get(timeout=_POLL)
            if self._has_spoken and self._is_numbered is None:
                deadline = min(deadline, time.monotonic() + _PATIENCE)
            if self.inbox is not None and self.inbox.has_more():
                self.interrupt()
            # It may have ended while a child of its own holds the pipe open.
            if (
                self._process.poll() is not None or not self._listener.is_alive()
            ) and items.empty():
                self._end()
            elif time.monotonic() > deadline:
                self._end("does not speak GTP")
            elif self.inbox is not None and self.inbox.has_ended and next(has_hung):
                self._end("has stopped answering")
        raise BackendError(f"the engine {self._title!r} {self._failure}")

    def _watch(self) -> Iterator[bool]:
        """Tells a hang from long thought. A script sends `quit` long before its last move comes."""
        import psutil

        end, used = time.monotonic() + _MOST_SILENT, -math.inf
        while True:
            before, used, due = used, 0.0, time.monotonic() + _MOST_IDLE
            with suppress(psutil.Error):
                engine = psutil.Process(self._process.pid)
                for process in [engine, *engine.children(recursive=True)]:
                    used += sum(process.cpu_times()[:2])
            while time.monotonic() < due:
                yield abs(used - before) < _MOST_IDLE / 200 or time.monotonic() > end

    def _end(self, failure: str = "") -> None:
        if self._failure:
            return
        self._failure, process = failure or "has died", self._process
        try:
            with suppress(OSError):
                self._input.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_GRACE)
        finally:
            with suppress(OSError):
                if sys.platform != "win32":
                    os.killpg(process.pid, signal.SIGKILL)
                else:
                    process.kill()
        status = process.wait()
        cause = f"signal {-status}" if status < 0 else f"exit status {status}"
        self._failure = failure or f"has died ({cause})"
