"""Another GTP engine, run as a child process."""

import os
import queue
import re
import shlex
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress

from goeval.errors import GoevalError
from goeval.gtp.inbox import Inbox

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
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._failure = ""
        self.inbox: Inbox | None = None  # the client's lines, if they can be watched
        self._is_numbered: bool | None = None  # until its first reply
        self._sent = 0
        self._awaited: deque[str] = deque()  # the numbers of commands not yet answered
        self._held: deque[str] = deque()  # lines that were read too soon
        self._can_interrupt = False
        self._lock = threading.Lock()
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
        return "\n".join([self.begin(command) or "", *self.rest()])

    def begin(self, command: str, *, is_interruptible: bool = False) -> str | None:
        """The text after "= " in the reply, or None for a bare "=". Go on with `rest`.

        If it `is_interruptible`, the client's next line interrupts it, even before it opens.
        """
        if self._is_numbered is None:
            self._write(f"0 {_HARMLESS}")
            self._is_numbered = self._next_opening()[2] == "0"
            self._skip_rest()
        while self._awaited:  # the answer to an interruption
            self._opening()
            self._skip_rest()
        if not self._is_numbered:
            self._drop_stray_replies()
        self._send(command)
        self._can_interrupt = is_interruptible
        opening = self._opening()
        if opening[1] == "?":
            raise RefusalError("\n".join([opening[3] or "", *self.rest()]))
        text: str | None = opening[3]
        return text

    def rest(self) -> Iterator[str]:
        yield from iter(self._line, "")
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
        self._awaited.append(number := str(self._sent) if self._is_numbered else "")
        self._write(f"{number} {command}".lstrip())

    def _write(self, line: str) -> None:
        """An engine that has died is noticed when its reply is read."""
        process = self._process
        if process is not None and process.stdin is not None:
            with suppress(OSError, ValueError):
                process.stdin.write(line.encode(errors="surrogateescape") + b"\n")
                process.stdin.flush()

    def _opening(self) -> re.Match[str]:
        """The first line of the reply to the oldest command that has none yet."""
        number = self._awaited.popleft()
        unnumbered: list[str] = []
        while True:
            opening = self._next_opening()
            if opening[2] == number or not self._is_numbered:
                return opening
            if opening[2] in self._awaited and unnumbered:  # so that was the reply after all
                self._held.extendleft(reversed([*unnumbered, "", opening[0]]))
                return self._next_opening()
            if opening[2]:
                self._skip_rest()
                continue
            # A stray, or our reply without its number? The answer to another command will tell.
            if not self._awaited:
                self._send(_HARMLESS)
            unnumbered = [opening[0], *iter(self._line, "")]

    def _next_opening(self) -> re.Match[str]:
        deadline = None
        while not (opening := _OPENING.fullmatch(self._line(deadline))):
            if deadline is None and self._is_numbered is None:
                deadline = time.monotonic() + _PATIENCE
        return opening

    def _skip_rest(self) -> None:
        while self._line():
            pass

    def _drop_stray_replies(self) -> None:
        """Without numbers, a stray is known only by coming while nothing is asked."""
        while not self._lines.empty():
            if _OPENING.fullmatch(self._line()):
                self._skip_rest()

    def _listen(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout is not None
        with process.stdout as output:
            for line in output:
                self._lines.put(line.decode(errors="replace").rstrip("\r\n"))
        self._lines.put(None)

    def _line(self, deadline: float | None = None) -> str:
        if self._held:
            return self._held.popleft()
        watch = None
        while (process := self._process) is not None:
            if deadline is not None and time.monotonic() > deadline:
                self._end("does not speak GTP")
                break
            try:
                line = self._lines.get(timeout=_POLL)
            except queue.Empty:
                if self.inbox is not None and self.inbox.has_more():
                    self.interrupt()
                if self.inbox is not None and self.inbox.has_ended:
                    watch = watch or _Watch(process.pid)
                    if watch.has_hung():
                        self._end("has stopped answering")
                if process.poll() is None or self._process is None:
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
                if sys.platform != "win32":
                    os.killpg(process.pid, signal.SIGKILL)
                else:
                    process.kill()
        status = process.wait()
        cause = f"signal {-status}" if status < 0 else f"exit status {status}"
        self._failure = failure or f"has died ({cause})"


class _Watch:
    """Tells a hang from long thought. A script sends `quit` long before its last move is chosen."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._began = self._looked = time.monotonic()
        self._used: float | None = None

    def has_hung(self) -> bool:
        now = time.monotonic()
        if now - self._looked < _MOST_IDLE / (5 if self._used is None else 1):
            return False
        before, self._used, self._looked = self._used, self._processor_seconds(), now
        is_idle = before is not None and abs(self._used - before) < _MOST_IDLE / 200
        return is_idle or now - self._began > _MOST_SILENT

    def _processor_seconds(self) -> float:
        import psutil

        total = 0.0
        with suppress(psutil.Error):
            engine = psutil.Process(self._pid)
            for process in [engine, *engine.children(recursive=True)]:
                total += sum(process.cpu_times()[:2])
        return total
