"""A `katago analysis` process: JSON lines each way, and no waiting for ever."""

import json
import logging
import os
import re
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, NoReturn

from goeval.errors import GoevalError

_NOTICE = re.compile(r"^WARNING.*|Performing autotuning")


class AnalysisEngine:
    """Threads may share it. Once it has crashed or hung, every question gets the same error."""

    def __init__(
        self, program: str, model: Path, configuration: Mapping[str, object], timeout: float
    ) -> None:
        # No file of settings, and an end with its input: so nothing is left if we are killed.
        settings = ",".join(f"{key}={value}" for key, value in configuration.items())
        options = ["-config", os.devnull, "-override-config", settings, "-quit-without-waiting"]
        try:
            process = subprocess.Popen(
                [program, "analysis", "-model", model, *options],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,  # so that a wrapper script's children can be ended too
            )
        except OSError as error:
            raise GoevalError(f"cannot start {program}: {error.strerror}") from None
        self._timeout, self._asked, self._lock = timeout, 0, threading.Lock()
        self._failure = "KataGo has been closed"
        self._queries = SimpleQueue[bytes]()
        self._replies = SimpleQueue[bytes]()
        self._log = log = deque[tuple[float, str]](maxlen=1)  # its last words, and when
        self._owner, self._warned = os.getpid(), set[str]()
        self.close = weakref.finalize(self, _end, process, self._queries, self._owner)
        _start(_write, process.stdin, iter(self._queries.get, b""))
        _start(_read, process.stdout, self._replies.put)
        self._logger = _start(_read, process.stderr, lambda line: _hear(line, log))
        try:
            self.ask([{"action": "query_version"}])
        except BaseException:
            self.close()
            raise

    def ask(self, queries: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
        """The replies, in the order of the queries."""
        if os.getpid() != self._owner:
            raise GoevalError("this KataGo belongs to the parent process: start one after the fork")
        with self._lock:
            if not self.close.alive:
                raise GoevalError(self._failure)
            ids = [str(self._asked + number) for number in range(len(queries))]
            self._asked += len(ids)
            waiting, replies = dict(zip(ids, queries, strict=True)), {}
            for name, query in waiting.items():
                self._queries.put(json.dumps(query | {"id": name}).encode() + b"\n")
            while waiting:
                reply = self._next_reply()
                name = str(reply.get("id"))
                if "error" in reply and (name in waiting or "id" not in reply):
                    raise GoevalError(_refusal(waiting.get(name, {}), reply))
                if "warning" in reply:
                    if (warning := _cause(reply, "warning")) not in self._warned:
                        self._warned.add(warning)
                        _pass_on(f"WARNING: {warning}")
                elif waiting.pop(name, None):
                    replies[name] = reply
            return [replies[name] for name in ids]

    def _next_reply(self) -> dict[str, Any]:
        line, patience = None, self._timeout
        while line is None:
            try:
                line = self._replies.get(timeout=patience)
            except Empty:
                # At its first start a GPU build tunes itself for minutes, and logs as it goes.
                is_starting = self._asked == 1 and self._log
                patience = self._log[-1][0] + self._timeout - time.monotonic() if is_starting else 0
                if patience <= 0:
                    self._fail(f"KataGo did not answer in {self._timeout:g} seconds")
        if not line:
            self.close()
            self._logger.join(1)
            self._fail(f"KataGo stopped: {self._log[-1][1] if self._log else 'no message':.300}")
        with suppress(ValueError):
            if isinstance(reply := json.loads(line), dict):
                return reply
        self._fail(f"KataGo's reply is not JSON: {line.decode(errors='replace').strip()!r:.100}")

    def _fail(self, cause: str) -> NoReturn:
        self._failure = cause
        self.close()
        raise GoevalError(cause) from None


def _cause(reply: dict[str, Any], kind: str) -> str:
    return f"{reply[kind]!s:.200}" + (f" ({reply['field']!s:.40})" if "field" in reply else "")


def _refusal(query: dict[str, Any], reply: dict[str, Any]) -> str:
    board = " on a {boardXSize}x{boardYSize} board".format(**query) if "boardXSize" in query else ""
    return f"KataGo refuses the position{board}: {_cause(reply, 'error')}"


def _hear(line: bytes, log: deque[tuple[float, str]]) -> None:
    if text := line.decode(errors="replace").strip():
        log.append((time.monotonic(), text))
        if notice := _NOTICE.search(text):
            _pass_on(notice[0])


def _pass_on(notice: str) -> None:
    logging.getLogger("goeval").warning("KataGo: %s", notice)


def _start(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _write(pipe: IO[bytes], lines: Iterable[bytes]) -> None:
    with suppress(OSError), pipe:
        for line in lines:
            pipe.write(line)
            pipe.flush()


def _read(pipe: IO[bytes], take: Callable[[bytes], None]) -> None:
    with pipe:
        for line in pipe:
            take(line)
    take(b"")


def _end(process: subprocess.Popen[bytes], queries: SimpleQueue[bytes], owner: int) -> None:
    if os.getpid() != owner:  # a forked child is leaving
        return
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    queries.put(b"")
