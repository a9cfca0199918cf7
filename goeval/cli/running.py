"""A command's work on many records: on every core, in order, and on past those that fail."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from copy import copy
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Generic, TypedDict, TypeVar

import typer

from goeval.batch.workers import in_processes, usable_cores
from goeval.cli import options
from goeval.cli.inputs import Loaded, checked_format
from goeval.cli.streams import Progress, progress_bar, say, silence
from goeval.errors import GoevalError
from goeval.estimate.context import open_estimator
from goeval.estimate.estimator import Estimator
from goeval.records.messages import naming_errors
from goeval.records.record import Record, warnings_of

Done = TypeVar("Done")
Report = str | dict[str, Any]  # text, or JSON

_MOST_COUNTED = 1_000  # records are read ahead for the bar; the rest of an archive is streamed


class Worker(TypedDict):
    """What the work on one record may use."""

    estimator: Estimator | None
    threads: int
    progress: Progress | None


@dataclass(kw_only=True)
class OnRecords(Generic[Done]):
    """A subclass adds its own options as fields."""

    files: list[str] = options.argument(
        "FILE...", "Records, folders, zip or tar archives, or - for standard input."
    )
    jobs: int | None = options.JOBS
    as_json: bool = options.JSON

    def work(self, record: Record, worker: Worker) -> Done:
        """Perhaps in another process, so its result must pickle."""
        raise NotImplementedError

    def report(self) -> None:
        """Shows or writes what `each` gives."""
        raise NotImplementedError

    def run(self) -> None:
        """The exit status is 2 if any record has failed."""
        self.failure: Exception | None = None
        self.must_finish, self._gap = False, ""
        self.report()
        if self.failure:
            raise self.failure

    def writes(self, output: Path | None, *suffixes: str) -> str:
        self.must_finish |= output is not None
        return checked_format(output, self.files, *suffixes)

    def each(self, stage: str, records: Iterable[Loaded]) -> Iterator[Done]:
        """The `work` on each. A record that fails gets one line instead."""
        first = list(islice(records := iter(records), _MOST_COUNTED))
        total = len(first) if len(first) < _MOST_COUNTED else None
        cores = self.jobs or usable_cores()
        with self._estimator() as estimator, progress_bar() as progress:
            # KataGo or a plugin is one object, which processes cannot share.
            jobs = max(min(cores, len(first)), 1) if estimator is None else 1
            told = progress if jobs == 1 else None
            worker = Worker(estimator=estimator, threads=cores // jobs, progress=told)
            attempt = partial(copy(self)._attempt, worker)  # another thread will pickle it
            with closing(in_processes(attempt, chain(first, records), jobs)) as outcomes:
                for done, (lines, results) in enumerate(outcomes, 1):
                    progress(stage, done, total)
                    say(*lines)
                    if not results:
                        self.failure = self.failure or typer.Exit(2)
                    yield from results

    def show(self, report: Report) -> None:
        """If there is a file to finish, a failure to print is only raised after that."""
        try:
            print(self._gap + report if isinstance(report, str) else json.dumps(report), flush=True)
        except OSError as error:
            if not self.must_finish:
                raise
            self.failure = error
            silence(sys.stdout.fileno())
        self._gap = "\n"

    def _estimator(self) -> AbstractContextManager[Estimator | None]:
        return nullcontext()

    def _attempt(self, worker: Worker, record: Loaded) -> tuple[list[str], list[Done]]:
        """The warnings and the result, or else only the cause of its failure."""
        try:
            if isinstance(record, GoevalError):
                raise record
            with naming_errors(record._name):
                found = self.work(record, worker)
        except GoevalError as error:
            return [str(error)], []
        return warnings_of(record), [found]


@dataclass(kw_only=True)
class Estimating(OnRecords[Done]):
    katago: str | None = options.KATAGO
    estimator: str | None = options.ESTIMATOR

    def _estimator(self) -> AbstractContextManager[Estimator | None]:
        return open_estimator(self.katago, self.estimator)
