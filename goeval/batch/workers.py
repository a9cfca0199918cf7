"""Runs tasks in this process, in a pool or on Dask, and gives the outcomes back in order."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TypeVar

from goeval.errors import GoevalError
from goeval.go.threads import in_order
from goeval.plugins import load_extra

Task = TypeVar("Task")
Done = TypeVar("Done")

_CONNECT_SECONDS = 10
_MOST_ON_WINDOWS = 61  # workers: it cannot wait for more processes at once


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
    watched, held = multiprocessing.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start, (watched,))
    try:
        futures = (pool.submit(do, task) for task in chain(first, tasks))
        yield from in_order(futures, lambda: jobs)
        pool.shutdown()
    except BrokenProcessPool:
        raise GoevalError(f"a worker process was killed{advice}") from None
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)


def _start(watched: Any) -> None:
    """Ctrl-C is for the parent to handle. A worker ends when that gives up, or is killed."""

    def end_with_parent() -> None:
        with suppress(OSError):
            watched.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


class _Task(tuple[Any, Any]):
    """A function and its task. Unpickling it does the work, so the scheduler needs no goeval."""

    def __reduce__(self) -> tuple[Any, ...]:
        return self[0], self[1:]


def on_dask(
    do: Callable[[Task], Done], tasks: Iterator[Task], address: str, say: Callable[[str], None]
) -> Generator[Done, None, None]:
    """Games travel with the tasks and rows with the results, so workers need no shared disk."""
    distributed = load_extra("distributed", "cluster", "--scheduler needs Dask")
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
            pickles = (pickle.dumps(_Task((do, task))) for task in tasks)
            futures = (client.submit(pickle.loads, each, pure=False) for each in pickles)
            yield from in_order(futures, lambda: sum(client.nthreads().values()))
        except ImportError as error:
            raise GoevalError(
                f"a worker lacks {error.name or 'a module'}: install the same goeval on each, "
                "and carry on with --resume"
            ) from None
        except (CancelledError, distributed.KilledWorker, OSError, RuntimeError) as error:
            cause = " ".join(str(error).split())
            raise GoevalError(f"the cluster failed: {cause}; carry on with --resume") from None
