"""The user's KataGo as an estimator."""

import math
import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np

from goeval._core.board import CoreBoard, cells, recent_moves
from goeval.errors import GoevalError, expect
from goeval.estimate.analysis_engine import AnalysisEngine
from goeval.estimate.estimator import Estimate
from goeval.rules import AREA, Rules

HISTORY = 5  # moves; KataGo's networks look no further back
_RULES = (("chinese", "stone-scoring"), ("japanese", "ancient-territory"))
_MOST_KOMI = 150


class KataGo(AbstractContextManager["KataGo"]):
    """KataGo's analysis engine with the network in the file `model`, until it is closed.

    The program is `$GOEVAL_KATAGO`, or else `katago` on the PATH. It searches each position for so
    many `visits`, and is ended if it says nothing for `timeout` seconds. `settings` are added to
    the configuration that goeval writes.
    """

    def __init__(
        self,
        model: str | os.PathLike[str],
        *,
        visits: int = 1,
        timeout: float = 120.0,
        settings: Mapping[str, object] | None = None,
    ) -> None:
        if not isinstance(model, str | os.PathLike) or not os.path.isfile(model):
            raise GoevalError(f"{model!s:.200}: there is no such KataGo model")
        expect(settings, Mapping | None, "settings are a mapping of names to values")
        if not (isinstance(visits, int | Integral) and visits > 0):
            raise GoevalError(f"visits must be a whole number above 0, not {visits!r:.40}")
        if not (isinstance(timeout, float | Real) and 0 < float(timeout) < 1e6):
            raise GoevalError(f"the timeout must be a number of seconds, not {timeout!r:.40}")
        threads = min(os.cpu_count() or 1, 8)
        configuration = {
            "numAnalysisThreads": threads,
            "numSearchThreads": 1,
            "numEigenThreadsPerModel": threads,
            "nnMaxBatchSize": threads,
            "nnCacheSizePowerOfTwo": 14,
            "nnRandomize": "false",  # or each look would take a random symmetry
            **(settings or {}),
            "reportAnalysisWinratesAs": "BLACK",
        }
        self._visits = int(visits)
        # A link is not followed, since KataGo tells a model's format by its name.
        self._engine = AnalysisEngine(_program(), Path(model).absolute(), configuration, timeout)

    def estimate(
        self, boards: Sequence[CoreBoard], rules: Rules = AREA, komi: float = 0.0
    ) -> list[Estimate]:
        """For each board: `ownership`, `policy`, and Black's `lead` and `winrate`."""
        expect(boards, Sequence, "expected a list of boards")
        for board in boards:
            expect(board, CoreBoard, "expected a Board")
        if not math.isfinite(komi):
            raise GoevalError(f"komi must be a finite number, not {komi}")
        queries = [_query(board, rules, komi) for board in boards]
        replies = self._engine.ask([query | {"maxVisits": self._visits} for query, _ in queries])
        return [
            _estimate(reply, board, spare)
            for reply, board, (_, spare) in zip(replies, boards, queries, strict=True)
        ]

    def close(self) -> None:
        """Ends the process."""
        self._engine.close()

    def __exit__(self, *exception: object) -> None:
        self.close()


def _program() -> str:
    named = os.environ.get("GOEVAL_KATAGO")
    if found := shutil.which(named or "katago"):
        return os.path.abspath(found)
    if named:
        raise GoevalError(f"GOEVAL_KATAGO is {named!r:.200}, which is not a program")
    raise GoevalError("cannot find KataGo: put katago on the PATH, or name it in GOEVAL_KATAGO")


def _query(board: CoreBoard, rules: Rules, komi: float) -> tuple[dict[str, Any], float]:
    """Also the part of the komi that KataGo does not accept."""
    columns, rows = board.size
    start = board.copy()
    moves: list[tuple[str, str]] = []
    for colour, vertex in reversed(recent_moves(board, HISTORY)):
        if start[vertex] != colour:  # a suicide
            break
        start.undo()
        moves.insert(0, (colour, vertex))
    if rules.counts_territory:
        komi += start.captures["w"] - start.captures["b"]
    most = min(_MOST_KOMI, columns * rows // 2)  # beyond that its score means little
    accepted = max(min(round(2 * komi) / 2, most), -most)
    return {
        "boardXSize": columns,
        "boardYSize": rows,
        "initialStones": [
            (" bw"[cell], f"({i % columns},{i // columns})")
            for i, cell in enumerate(cells(start))
            if cell
        ],
        "initialPlayer": moves[0][0] if moves else board.to_play,
        "moves": moves,
        "rules": _RULES[rules.counts_territory][rules.has_group_tax],
        "whiteHandicapBonus": "0",
        "komi": accepted,
        "includeOwnership": True,
        "includePolicy": True,
    }, komi - accepted


def _estimate(reply: dict[str, Any], board: CoreBoard, spare_komi: float) -> Estimate:
    columns, rows = board.size
    try:
        root = reply["rootInfo"]
        found = Estimate(
            np.array(reply["ownership"], np.float32).reshape(rows, columns),
            np.array(reply["policy"], np.float32).reshape(rows * columns + 1).clip(min=0),
            float(root["scoreLead"]) - spare_komi,
            float(root["scoreStdev"]),
            float(root["winrate"]),
        )
    except (KeyError, TypeError, ValueError):
        raise GoevalError(f"KataGo's reply is not an analysis: {reply!s:.100}") from None
    numbers = found.ownership, found.policy, [found.lead, found.deviation, found.winrate]
    if not all(np.isfinite(each).all() for each in numbers):
        raise GoevalError("KataGo's reply holds NaN: its model or its GPU may be at fault")
    return found
