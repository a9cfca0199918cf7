"""A user's own estimator, held to the protocol, so that a slip gets a message that names it."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from goeval._core.board import CoreBoard
from goeval.errors import GoevalError
from goeval.estimate.estimator import Estimate
from goeval.rules import AREA, Rules

_WANTED = "estimate(boards, rules, komi), which returns a goeval.Estimate for each board"


@dataclass(frozen=True, slots=True)
class Checked:
    estimator: Any

    def __post_init__(self) -> None:
        try:
            inspect.signature(self.estimator.estimate).bind([], AREA, 0.0)
        except (AttributeError, TypeError):
            raise GoevalError(
                f"expected an estimator such as goeval.KataGo, not {self.estimator!r:.40}: "
                f"a goeval.Estimator is an object with the method {_WANTED}"
            ) from None

    def estimate(
        self, boards: Sequence[CoreBoard], rules: Rules = AREA, komi: float = 0.0
    ) -> list[Estimate]:
        found = self.estimator.estimate([board.copy() for board in boards], rules, komi)
        is_list = isinstance(found, Sequence) and len(found) == len(boards)
        if not (is_list and all(isinstance(each, Estimate) for each in found)):
            raise GoevalError(f"the estimator returned {found!r:.40}: it needs {_WANTED}")
        return [*map(_checked, found, boards)]


def _checked(found: Estimate, board: CoreBoard) -> Estimate:
    columns, rows = board.size
    area = columns * rows

    def field(name: str, *shape: int, least: float = -np.inf, most: float = np.inf) -> Any:
        try:
            values = np.array(getattr(found, name), np.float64)
        except (TypeError, ValueError):
            raise GoevalError(f"the estimator's {name} must be numbers") from None
        if values.shape != shape:
            raise GoevalError(f"the estimator's {name} has the shape {values.shape}, not {shape}")
        if not np.isfinite(values).all():
            raise GoevalError(f"the estimator's {name} is not finite")
        if values.min() < least - 1e-3 or values.max() > most + 1e-3:
            raise GoevalError(f"the estimator's {name} must be from {least:g} to {most:g}")
        return values.astype(np.float32) if shape else float(values)

    policy = field("policy", area + 1, least=0)
    return Estimate(
        field("ownership", rows, columns, least=-1, most=1),
        policy / max(policy.sum(), 1e-30),
        field("lead"),
        field("deviation", least=0),
        field("winrate", least=0, most=1),
        None if found.cost is None else field("cost", area + 1),
        None if found.human is None else field("human", 4, area, least=0),
    )
