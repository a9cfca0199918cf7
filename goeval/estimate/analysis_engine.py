"""A `katago analysis` process: JSON lines each way, and no waiting for ever."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any, NoReturn

from goeval.errors import GoevalError


class AnalysisEngine:
    """Threads may share it. Once it has crashed or hung, every question gets the same error."""

    def __init__(
        self, program: str, model: Path, configuration: Mapping[str, object], timeout: float
    ) -> None:
        folder = tempfile.TemporaryDirectory(prefix="goeval-")
        settings = Path(folder.name, "analysis.cfg")
        settings.write_text("".join(f"{key} = {value}\n" for key, value in configuration.items()))
        try:
            self._process = process = subprocess.Popen(
                [program, "analysis", "-config", settings, "-model", model],
                cwd=folder.name,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,  # so that a wrapper script's children can be ended too
            )
        except OSError as error:
            folder.cleanup()
            raise GoevalError(f"cannot start {program}: {error.strerror}") from None
        self._timeout, self._asked, self._lock = timeout, 0, threading.Lock()
        self._failure = "KataGo has been closed"
        self._queries = SimpleQueue[bytes]()
        self._replies = SimpleQueue[bytes]()
        self._log = deque[bytes](maxlen=5)
        self._end = weakref.finalize(self, _end, process, self._queries, folder)
        _start(_write, process.stdin, iter(self._queries.get, b""))
        _start(_read, process.stdout, self._replies.put)
        self._logger = _start(_read, process.stderr, self._log.append)
        try:
            self.ask([{"action": "query_version"}])
        except BaseException:
            self.close()
            raise

    def ask(self, queries: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
        """The replies, in the order of the queries."""
        with self._lock:
            if not self._end.alive:
                raise GoevalError(self._failure)
            ids = [str(self._asked + number) for number in range(len(queries))]
            self._asked += len(ids)
            for name, query in zip(ids, queries, strict=True):
                self._queries.put(json.dumps(query | {"id": name}).encode() + b"\n")
            waiting, replies = set(ids), {}
            while waiting:
                reply = self._next_reply()
                name = str(reply.get("id"))
                if "error" in reply and (name in waiting or "id" not in reply):
                    raise GoevalError(f"KataGo refuses the position: {reply['error']!s:.200}")
                if name in waiting and "warning" not in reply:
                    waiting.remove(name)
                    replies[name] = reply
            return [replies[name] for name in ids]

    def close(self) -> None:
        self._end()

    def _next_reply(self) -> dict[str, Any]:
        try:
            line = self._replies.get(timeout=self._timeout)
        except Empty:
            self._fail(f"KataGo did not answer in {self._timeout:g} seconds")
        if not line:
            self._end()
            self._logger.join(1)
            said = [text for line in list(self._log) if (text := line.strip())] or [b"no message"]
            self._fail(f"KataGo stopped: {said[-1].decode(errors='replace'):.300}")
        with suppress(ValueError):
            if isinstance(reply := json.loads(line), dict):
                return reply
        self._fail(f"KataGo's reply is not JSON: {line.decode(errors='replace').strip()!r:.100}")

    def _fail(self, cause: str) -> NoReturn:
        self._failure = cause
        self._end()
        raise GoevalError(cause) from None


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


def _end(
    process: subprocess.Popen[bytes],
    queries: SimpleQueue[bytes],
    folder: tempfile.TemporaryDirectory[str],
) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    queries.put(b"")
    folder.cleanup()
