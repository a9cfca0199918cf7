"""What an estimator answers, and how it is asked."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from goeval._core.board import CoreBoard
from goeval.errors import GoevalError
from goeval.plugins import load_plugin
from goeval.rules import AREA, Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Window(NamedTuple):
    """A rectangle of the board."""

    rows: range
    columns: range

    @classmethod
    def around(cls, mask: NDArray[np.bool_]) -> Window:
        """The least that holds these points of a (rows, columns) array. With none, all of it."""
        rows, columns = (mask if mask.any() else ~mask).nonzero()
        return cls(range(rows.min(), rows.max() + 1), range(columns.min(), columns.max() + 1))

    @property
    def area(self) -> int:
        return len(self.rows) * len(self.columns)


@dataclass(frozen=True, slots=True, eq=False)
class Estimate:
    """One evaluation of a position. Moves are the side to play's, in reading order, pass last."""

    ownership: NDArray[np.float32]  # (rows, columns), from 1 for Black to -1 for White
    policy: NDArray[np.float32]  # each move's chance to be the best; 0 if it is illegal
    lead: float  # Black's, in points, after komi
    deviation: float  # the standard deviation of the final score
    winrate: float  # Black's
    cost: NDArray[np.float32] | None = None  # the points that each move is expected to lose
    # (bands, points): each point's chance to be a person's move, with no pass. The bands of rank
    # are 13 kyu and weaker, 12 to 6 kyu, 5 kyu to 1 dan, and stronger.
    human: NDArray[np.float32] | None = None


@runtime_checkable
class Estimator(Protocol):
    """What `estimator=` takes: the built-in network, `KataGo`, or any object with this method."""

    def estimate(
        self, boards: Sequence[CoreBoard], rules: Rules = AREA, komi: float = 0.0
    ) -> list[Estimate]:
        """One for each board. They are of one size, such as the positions of a game.

        A board's last moves and prisoners count. `komi` includes any handicap compensation.
        """
        ...


def winrate_of(lead: float, deviation: float) -> float:
    return (1 + math.erf(lead / max(deviation, 1.0) / math.sqrt(2))) / 2


def chosen(estimator: Estimator | None, symmetries: int = 8) -> Estimator:
    """The caller's, or else the built-in network, averaged over so many views of the board."""
    from goeval.estimate.checking import Checked  # NumPy is too slow for start-up
    from goeval.estimate.network import Network

    if estimator is None:
        return Network(symmetries)
    return estimator if isinstance(estimator, Network | Checked) else Checked(estimator)


def open_estimator(
    model: str | None, plugin: str | None = None
) -> AbstractContextManager[Estimator | None]:
    """For `--katago MODEL` and `--estimator NAME`. None stands for the built-in network."""
    if plugin is not None:
        if model is not None:
            raise GoevalError("--katago and --estimator each name an estimator: give one")
        found = load_plugin("estimator", plugin)
        if isinstance(found, type) or (callable(found) and not hasattr(found, "estimate")):
            try:
                found = found()
            except Exception as error:
                raise GoevalError(f"the estimator {plugin!r} failed to start: {error!r}") from error
        chosen(found)  # refuses what is no estimator
        return found if isinstance(found, AbstractContextManager) else nullcontext(found)
    if model is None:
        return nullcontext()
    from goeval.estimate.katago import KataGo

    return KataGo(model)
