"""What an estimator answers, and how it is asked."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from goeval._core.board import CoreBoard
from goeval.errors import GoevalError
from goeval.rules import AREA, Rules

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Window = tuple[slice, slice]  # rows and columns


@dataclass(frozen=True, slots=True, eq=False)
class Estimate:
    """One look at a position. Moves are the player to move's, in reading order and pass last."""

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
    def estimate(
        self, boards: Sequence[CoreBoard], rules: Rules = AREA, komi: float = 0.0
    ) -> list[Estimate]:
        """One for each board. They are of one size, such as the positions of a game.

        A board's last moves and prisoners count. `komi` includes any handicap compensation.
        """
        ...


@runtime_checkable
class _SeesWindows(Protocol):
    def look_within(
        self, boards: Sequence[CoreBoard], window: Window
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]: ...


def chosen(estimator: Estimator | None, symmetries: int = 8) -> Estimator:
    """The caller's, or else the built-in network, averaged over so many views of the board."""
    if estimator is None:
        from goeval.estimate.network import Network  # NumPy is too slow for start-up

        return Network(symmetries)
    if not isinstance(estimator, Estimator):
        raise GoevalError(f"expected an estimator such as goeval.KataGo, not {estimator!r:.40}")
    return estimator


class _OnDemand:
    def estimate(
        self, boards: Sequence[CoreBoard], rules: Rules = AREA, komi: float = 0.0
    ) -> list[Estimate]:
        return chosen(None, symmetries=1).estimate(boards, rules, komi)


def look_within(
    estimator: Estimator, boards: Sequence[CoreBoard], window: Window
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The ownership and the policy, as (boards, points). They mean nothing outside the window.

    The built-in network looks at the window alone. Any other estimator gets the whole board.
    """
    import numpy as np

    if isinstance(estimator, _OnDemand):
        estimator = chosen(None, symmetries=1)
    if isinstance(estimator, _SeesWindows):
        return estimator.look_within(boards, window)
    found = estimator.estimate(boards)
    return np.array([e.ownership.ravel() for e in found]), np.array([e.policy[:-1] for e in found])


def if_needed(estimator: Estimator | None) -> Estimator:
    """For work that may need no look: the built-in network then loads at its first."""
    return _OnDemand() if estimator is None else chosen(estimator)


def open_estimator(model: str | None) -> AbstractContextManager[Estimator | None]:
    """For `--katago MODEL`. None stands for the built-in network."""
    if model is None:
        return nullcontext()
    from goeval.estimate.katago import KataGo

    return KataGo(model)
