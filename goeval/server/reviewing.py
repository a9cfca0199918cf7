"""A review on a thread of its own, so that it outlasts a reload of the page."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from goeval.batch.workers import usable_cores
from goeval.drawing.pages import render_part
from goeval.errors import GoevalError
from goeval.estimate.estimator import Estimator
from goeval.records.record import Record
from goeval.review.game import Review, review_game
from goeval.review.page import moment_data
from goeval.review.text import cards, story


class _StoppedError(Exception):
    pass


class Reviewing:
    def __init__(
        self,
        record: Record,
        nodes: list[int],
        estimator: Estimator | None,
        keep: Callable[[Review], None],
    ) -> None:
        """`nodes` has the number of the starting position's node, and then of each move's."""
        if not record.moves:
            raise GoevalError("there are no moves to review")
        self._progress = {"stage": "starting", "done": 0, "total": 1}
        self._is_stopped, self._keep = False, keep
        self._result = Future[dict[str, Any]]()
        self._thread = threading.Thread(target=self._run, args=[record, nodes, estimator])
        self._thread.start()

    def view(self) -> dict[str, Any]:
        return self._result.result() if self._result.done() else {"progress": self._progress}

    def stop(self) -> None:
        self._is_stopped = True
        self._thread.join()

    def _report(self, stage: str, done: int, total: int) -> None:
        if self._is_stopped:
            raise _StoppedError
        self._progress = {"stage": stage, "done": done, "total": total}

    def _run(self, record: Record, nodes: list[int], estimator: Estimator | None) -> None:
        try:
            threads = usable_cores()
            review = review_game(
                record, estimator=estimator, threads=threads, progress=self._report
            )
            self._keep(review)
            self._result.set_result(
                {
                    "nodes": nodes,
                    "lead": review.lead,
                    "moments": [*map(moment_data, cards(review))],
                    "html": render_part(
                        "server/parts.html", "review", review, cards(review), [*story(review)]
                    ),
                }
            )
        except _StoppedError:
            self._result.set_result({})
        except GoevalError as error:
            self._result.set_result({"failure": str(error)})
        except Exception as error:
            self._result.set_exception(error)
