"""A review on a thread of its own, so that it outlasts a reload of the page."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from goeval.batch.workers import usable_cores
from goeval.drawing.pages import render_part
from goeval.errors import GoevalError
from goeval.estimate.estimator import Estimator
from goeval.records.tree import Node
from goeval.review.game import review_game
from goeval.review.page import moment_data
from goeval.review.text import cards, story
from goeval.server.study import Study


class Reviewing:
    """Of the game that a node is in."""

    def __init__(self, study: Study, node: Node, estimator: Estimator | None) -> None:
        record, nodes = study.game(node)
        if not record.moves:
            raise GoevalError("there are no moves to review")
        self._progress, self._is_stopped = {"stage": "starting", "done": 0, "total": 1}, False
        numbers = [*map(study.number, nodes)]

        def run() -> dict[str, Any]:
            try:
                review = review_game(
                    record, estimator=estimator, threads=usable_cores(), progress=self._report
                )
            except GoevalError as error:
                return {"failure": str(error)}
            study.keep(nodes[-1], review)
            shown = cards(review)
            html = render_part("server/parts.html", "review", review, shown, [*story(review)])
            moments = [*map(moment_data, shown)]
            return {"nodes": numbers, "lead": review.lead, "moments": moments, "html": html}

        self._thread = ThreadPoolExecutor(1)
        self._result = self._thread.submit(run)

    def view(self) -> dict[str, Any]:
        return self._result.result() if self._result.done() else {"progress": self._progress}

    def stop(self) -> None:
        self._is_stopped = True
        self._thread.shutdown()

    def _report(self, stage: str, done: int, total: int) -> None:
        if self._is_stopped:
            raise GoevalError("the review was stopped")
        self._progress = {"stage": stage, "done": done, "total": total}
