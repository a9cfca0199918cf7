"""What an estimator answers, and how it is asked."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from goeval._core.board import CoreBoard
from goeval.rules import AREA, Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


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


def winrate_of(lead: float, deviation: float) -> float:
    return (1 + math.erf(lead / max(deviation, 1.0) / math.sqrt(2))) / 2
