"""The time and nodes that a question may spend, shared among its searches."""

import math
from numbers import Integral, Real
from time import monotonic
from typing import Self

from goeval._core.board import StopFlag
from goeval.errors import GoevalError

DEFAULT_SECONDS = 1.0
DEFAULT_TABLE_MB = 64
_HUGE = 10**18  # of seconds or nodes: any more is the same, and may not fit a float


class Budget:
    """With neither limit given, one second. With nodes alone, results repeat exactly."""

    def __init__(
        self,
        time: float | None = None,
        nodes: int | None = None,
        stop: StopFlag | None = None,
        table_mb: float = DEFAULT_TABLE_MB,
    ) -> None:
        for name, limit, kind in (
            ("time limit", time, Real),
            ("node limit", nodes, Integral),
            ("table size", table_mb, Real),
        ):
            if limit is not None and not (isinstance(limit, kind) and min(limit, _HUGE) > 0):
                what = "a whole number" if kind is Integral else "a number"
                raise GoevalError(f"the {name} must be {what} above 0, not {limit!r:.40}")
        if time is None:
            time = DEFAULT_SECONDS if nodes is None else math.inf
        self._deadline = monotonic() + min(time, _HUGE)
        self._nodes = math.inf if nodes is None else min(nodes, _HUGE)
        self._parent: Budget | None = None
        self.stop, self.table_mb = stop, table_mb
        self.spent = 0

    def part(self, share: float = 1.0, nodes: float = math.inf) -> Self:
        """A share of what is left, and at most so many nodes. It spends from this budget too."""
        part = object.__new__(type(self))
        now = monotonic()
        part._deadline = now + (self._deadline - now) * share
        part._nodes = min((self._nodes - self.spent) * share, nodes)
        part._parent, part.stop, part.table_mb, part.spent = self, self.stop, self.table_mb, 0
        return part

    def spend(self, nodes: int) -> None:
        self.spent += nodes
        if self._parent is not None:
            self._parent.spend(nodes)

    def limits(self) -> tuple[float, int | None, StopFlag | None]:
        """For the core, which always reads at least one node."""
        nodes = None if self._nodes == math.inf else max(int(self._nodes - self.spent), 1)
        return max(self._deadline - monotonic(), 1e-9), nodes, self.stop

    @property
    def is_spent(self) -> bool:
        return (
            self.spent >= self._nodes
            or monotonic() >= self._deadline
            or (self.stop is not None and self.stop.is_set())
        )
