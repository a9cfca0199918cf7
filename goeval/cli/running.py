"""A command's work on many records: on every core, in order, and on past those that fail."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

import typer

from goeval.batch.workers import in_processes, usable_cores
from goeval.cli.inputs import Loaded, warnings_of
from goeval.cli.streams import Progress, progress_bar, say, silence
from goeval.errors import GoevalError
from goeval.estimate.choosing import open_estimator
from goeval.estimate.estimator import Estimator
from goeval.records.messages import naming_errors
from goeval.records.record import Record

Done = TypeVar("Done")
Report = str | dict[str, Any]  # text, or JSON

_MOST_COUNTED = 1_000  # records are read ahead for the bar; the rest of an archive is streamed


class Worker(NamedTuple):
    """What the work on one record may use."""

    estimator: Estimator | None
    threads: int
    progress: Progress | None


class Run:
    def __init__(self, jobs: int, estimator: Estimator | None, must_finish: bool) -> None:
        self._jobs, self._estimator, self._must_finish = jobs, estimator, must_finish
        self._gap = ""
        self.failure: Exception | None = None

    def each(
        self, stage: str, work: Callable[[Record, Worker], Done], records: Iterable[Loaded]
    ) -> Iterator[Done]:
        """`work` and its result must pickle. A record that fails gets one line instead."""
        first = list(islice(records := iter(records), _MOST_COUNTED))
        total = len(first) if len(first) < _MOST_COUNTED else None
        # KataGo or a plugin is one object, which processes cannot share.
        jobs = max(min(self._jobs, len(first)), 1) if self._estimator is None else 1
        with progress_bar() as progress:
            worker = Worker(self._estimator, self._jobs // jobs, progress if jobs == 1 else None)
            outcomes = in_processes(partial(_attempt, work, worker), chain(first, records), jobs)
            with closing(outcomes):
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
            if not self._must_finish:
                raise
            self.failure = error
            silence(sys.stdout.fileno())
        self._gap = "\n"


@contextmanager
def running(
    jobs: int | None, katago: str | None, plugin: str | None, *, must_finish: bool = False
) -> Iterator[Run]:
    """The exit status is 2 if any record has failed."""
    with open_estimator(katago, plugin) as estimator:
        yield (run := Run(jobs or usable_cores(), estimator, must_finish))
    if run.failure:
        raise run.failure


def _attempt(
    work: Callable[[Record, Worker], Done], worker: Worker, record: Loaded
) -> tuple[list[str], list[Done]]:
    """The warnings and the result, or else only the cause of its failure."""
    try:
        if isinstance(record, GoevalError):
            raise record
        with naming_errors(record._name):
            found = work(record, worker)
    except GoevalError as error:
        return [str(error)], []
    return warnings_of(record), [found]
