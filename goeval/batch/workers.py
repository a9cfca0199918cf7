"""Runs chunks in this process, in a pool or on Dask, and gives the outcomes back in order."""

import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from goeval.batch.corpus import Chunk
from goeval.batch.rows import Outcome, Settings, work
from goeval.errors import GoevalError

Task = TypeVar("Task")
Done = TypeVar("Done")
Outcomes = Generator[Outcome, None, None]

_CHUNKS_AHEAD = 4  # for each worker: enough to keep it busy behind a slow chunk
_CONNECT_SECONDS = 10
_MOST_ON_WINDOWS = 61  # workers: it cannot wait for more processes at once


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_locally(chunks: Iterator[Chunk], settings: Settings, jobs: int) -> Outcomes:
    return in_processes(partial(work, settings=settings), chunks, jobs, "; carry on with --resume")


def in_processes(
    do: Callable[[Task], Done], tasks: Iterator[Task], jobs: int, advice: str = ""
) -> Generator[Done, None, None]:
    """The `advice` ends the message for a worker that was killed."""
    first = list(islice(tasks, 2))
    if jobs == 1 or len(first) < 2:
        yield from map(do, chain(first, tasks))
        return
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    # Forking is unsafe once the progress bar has started its thread.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    try:
        futures = (pool.submit(do, task) for task in chain(first, tasks))
        yield from _in_order(futures, lambda: jobs)
    except BrokenProcessPool:
        raise GoevalError(f"a worker process was killed{advice}") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Ctrl-C is for the parent to handle, and a worker must not outlive a parent that is killed."""
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


@dataclass(frozen=True)
class _Task:
    """Unpickling it does the work. The scheduler only sees bytes, so it needs no goeval."""

    chunk: Chunk
    settings: Settings

    def __reduce__(self) -> tuple[Any, ...]:
        return work, (self.chunk, self.settings)


def run_on_dask(
    chunks: Iterator[Chunk], settings: Settings, address: str, say: Callable[[str], None]
) -> Outcomes:
    """Games travel with the tasks and rows with the results, so workers need no shared disk."""
    try:
        import distributed
    except ImportError:
        raise GoevalError(
            '--scheduler needs Dask: install goeval with its "cluster" extra'
        ) from None
    from concurrent.futures import CancelledError

    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise GoevalError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            if not client.nthreads():
                say(f"waiting for a worker to join {address}")
                client.wait_for_workers(1)
            tasks = (pickle.dumps(_Task(chunk, settings)) for chunk in chunks)
            futures = (client.submit(pickle.loads, task, pure=False) for task in tasks)
            yield from _in_order(futures, lambda: sum(client.nthreads().values()))
        except ImportError as error:
            raise GoevalError(
                f"a worker lacks {error.name or 'a module'}: install the same goeval on each, "
                "and carry on with --resume"
            ) from None
        except (CancelledError, distributed.KilledWorker, OSError, RuntimeError) as error:
            cause = " ".join(str(error).split())
            raise GoevalError(f"the cluster failed: {cause}; carry on with --resume") from None


def _in_order(futures: Iterable[Any], workers: Callable[[], int]) -> Iterator[Any]:
    """Only a few chunks are submitted ahead, so that memory does not grow with the corpus."""
    waiting: deque[Any] = deque()
    most = 0
    for count, future in enumerate(futures):
        if count % 100 == 0:  # a cluster can grow
            most = _CHUNKS_AHEAD * max(workers(), 1)
        waiting.append(future)
        while len(waiting) >= most:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
