"""Runs readings side by side. The core's searches and the network release the GIL."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from numbers import Integral
from typing import TYPE_CHECKING, TypeVar

from goeval._core.board import StopFlag
from goeval.errors import GoevalError

if TYPE_CHECKING:
    from concurrent.futures import Future

Task = TypeVar("Task")
Done = TypeVar("Done")

MOST_THREADS = 256
_AHEAD = 4  # tasks for each thread, so that a long one does not hold up the others


def validate_threads(threads: int) -> None:
    if not (isinstance(threads, (int, Integral)) and 1 <= threads <= MOST_THREADS):
        raise GoevalError(
            f"the threads must be a whole number from 1 to {MOST_THREADS}, not {threads!r:.40}"
        )


def in_order(
    futures: Iterable["Future[Done]"], workers: Callable[[], int], ahead: int = _AHEAD
) -> Generator[Done, None, None]:
    """Only a few tasks are started ahead, so that memory does not grow with their number."""
    started: deque[Future[Done]] = deque()
    for count, future in enumerate(futures):
        if count % 100 == 0:  # a cluster can grow
            most = ahead * max(workers(), 1)
        started.append(future)
        while len(started) > most:
            yield started.popleft().result()
    while started:
        yield started.popleft().result()


def in_threads(
    work: Callable[[Task], Done],
    tasks: Iterable[Task],
    threads: int,
    stop: StopFlag,
    ahead: int = _AHEAD,
) -> Generator[Done, None, None]:
    """The results in order. Ctrl-C or an error sets `stop`, to end the readings under way."""
    if threads == 1:
        yield from map(work, tasks)
        return
    from concurrent.futures import ThreadPoolExecutor  # it is slow to import

    pool = ThreadPoolExecutor(threads)
    try:
        yield from in_order((pool.submit(work, task) for task in tasks), lambda: threads, ahead)
    except BaseException:
        stop.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
