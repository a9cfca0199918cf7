"""The time and nodes that a question may spend, shared among its searches."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from numbers import Real
from time import monotonic
from typing import Self, TypeVar

from goeval._core.board import StopFlag, validate_limits
from goeval.errors import GoevalError
from goeval.go.threads import in_threads, validate_threads

DEFAULT_SECONDS = 1.0
DEFAULT_TABLE_MB = 64
# The shares of what is left that a step takes: a first try, one of two, and a question's main one.
SOME, HALF, MOST = 0.3, 0.5, 0.9
_HUGE = 10**18  # of seconds or nodes: any more is the same, and may not fit a float

T = TypeVar("T")
Done = TypeVar("Done")


class Budget:
    """With neither limit given, one second. With nodes alone, results repeat exactly."""

    def __init__(
        self,
        time: float | None = None,
        nodes: int | None = None,
        stop: StopFlag | None = None,
        table_mb: float = DEFAULT_TABLE_MB,
        threads: int = 1,
    ) -> None:
        validate_limits(time, nodes)
        validate_threads(threads)
        if not (isinstance(table_mb, (int, Real)) and min(table_mb, _HUGE) > 0):
            raise GoevalError(f"the table size must be a number above 0, not {table_mb!r:.40}")
        self.time, self.nodes = DEFAULT_SECONDS if time is None and nodes is None else time, nodes
        self._deadline = monotonic() + (math.inf if self.time is None else min(self.time, _HUGE))
        self._nodes = math.inf if nodes is None else min(nodes, _HUGE)
        self._wholes: tuple[Budget, ...] = ()  # those that it is a part of
        self.stop, self.table_mb, self.threads = stop, table_mb, threads
        self.spent = 0

    def anew(self, time: float | None = None) -> "Budget":
        """The limits that this one was made with, from now on. A `time` replaces that limit."""
        return Budget(time or self.time, self.nodes, self.stop, self.table_mb, self.threads)

    def at_most(self, nodes: float) -> Self:
        """All that is left, up to so many nodes."""
        return self.part(1, nodes)

    def part(self, share: float, nodes: float = math.inf) -> Self:
        """A share of what is left, and at most so many nodes. It spends from this budget too."""
        part, now = copy(self), monotonic()
        part._deadline = now + (self._deadline - now) * share
        part._nodes = min(self._nodes_left * share, nodes)
        part._wholes, part.spent = (self, *self._wholes), 0
        return part

    def shares(self, items: Sequence[T], nodes: float = math.inf) -> Iterator[tuple[T, Self]]:
        """Each item with an equal part of what is left, for as long as anything is."""
        for done, item in enumerate(items):
            if self.is_spent:
                return
            yield item, self.part(1 / (len(items) - done), nodes)

    def each(self, work: Callable[[T, Self], Done], items: Sequence[T]) -> list[Done]:
        """`work` on each item, with equal parts of what is left, on as many threads as allowed.

        The items must not share a fight. No part depends on what another spends, so that results
        by nodes repeat, whichever thread is quicker.
        """
        count = max(len(items), 1)
        threads, most = min(self.threads, count), self._nodes_left / count
        stop = self.stop or StopFlag()

        def work_on(numbered: tuple[int, T]) -> tuple[Done, int]:
            part = self.part(1 / math.ceil((count - numbered[0]) / threads))
            part._nodes, part._wholes, part.stop = most, (), stop
            part.threads = self.threads // threads
            return work(numbered[1], part), part.spent

        results = list(in_threads(work_on, enumerate(items), threads, stop))
        self.spend(sum(spent for _, spent in results))
        return [done for done, _ in results]

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stops the clock, for work that is no reading, such as loading a network."""
        start = monotonic()
        yield
        for budget in (self, *self._wholes):
            budget._deadline += monotonic() - start

    def spend(self, nodes: int) -> None:
        for budget in (self, *self._wholes):
            budget.spent += nodes

    def limits(self) -> tuple[float, int | None, StopFlag | None]:
        """For the core, which always reads at least one node."""
        left = self._nodes_left
        nodes = None if left == math.inf else max(int(left), 1)
        return max(self._deadline - monotonic(), 1e-9), nodes, self.stop

    @property
    def _nodes_left(self) -> float:
        """Other parts of the same budget may have spent some since this one was made."""
        return min(budget._nodes - budget.spent for budget in (self, *self._wholes))

    @property
    def is_spent(self) -> bool:
        return (
            self._nodes_left <= 0
            or monotonic() >= self._deadline
            or (self.stop is not None and self.stop.is_set())
        )
