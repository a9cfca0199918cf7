"""Threads for the looks and readings, which release the GIL."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import TypeVar

from goeval._core.board import StopFlag
from goeval.go.budget import Budget
from goeval.go.threads import in_threads

Task = TypeVar("Task")
Done = TypeVar("Done")
Progress = Callable[[str, int, int], None]  # the stage, its tasks done, and their number

TABLE_MB = 16


class Workers:
    """With a `limit`, all the readings together stay within it."""

    def __init__(
        self,
        threads: int = 1,
        effort: float = 1,
        progress: Progress | None = None,
        limit: Budget | None = None,
    ) -> None:
        self._threads, self._effort, self._progress = threads, effort, progress
        self._stop, self._limit = StopFlag(), limit

    def budget(self, nodes: int) -> Budget:
        """In nodes, so that a review repeats whatever the machine and its load."""
        nodes = max(int(nodes * self._effort), 1)
        if self._limit:
            return self._limit.at_most(nodes)
        return Budget(nodes=nodes, stop=self._stop, table_mb=TABLE_MB)

    def run(self, stage: str, work: Callable[[Task], Done], tasks: Sequence[Task]) -> list[Done]:
        """The results in order. Ctrl-C or an error ends the readings that are under way."""
        results: list[Done] = []
        with closing(in_threads(work, tasks, self._threads, self._stop)) as each:
            for result in each:
                results.append(result)
                if self._progress:
                    self._progress(stage, len(results), len(tasks))
        return results
