"""The estimator's search of a fight: who comes to own the stones at stake?"""

from collections.abc import Sequence

import numpy as np

from goeval._core import board as core
from goeval.estimate.estimator import Estimator
from goeval.estimate.local_search import LocalSearch
from goeval.go.board import letter
from goeval.go.position import Group, Position, stones_of

_NEAR, _FADING = 3, 0.4  # past so many steps from the stones, a move's prior fades with each
_SEEN = 5  # steps
_PASS_PRIOR = 0.02  # in seki, every move loses


class OwnershipSearch(LocalSearch):
    """With `mover` to play. Each of the `sides` counts the same."""

    nodes_a_point = 1

    def __init__(
        self, position: Position, sides: Sequence[Group], mover: int, estimator: Estimator
    ) -> None:
        board = position.board.copy()
        board.to_play = letter(mover)
        self._stones = {s[0].colour: np.searchsorted(position.points, stones_of(s)) for s in sides}
        worth = np.zeros(len(position.points), np.float32)
        for stones in self._stones.values():
            worth[stones] = 1 / len(stones) / len(sides)
        cells = np.array(np.divmod(np.arange(len(worth)), board.size[0])).T
        steps = np.abs(cells[:, None] - cells[worth > 0]).sum(2).min(1)
        seen = (steps <= _SEEN).reshape(board.size[::-1])
        focus = _FADING ** np.maximum(steps - _NEAR, 0.0)
        super().__init__(board, estimator, seen, worth, focus, _PASS_PRIOR)

    def chance(self, colour: int, move: int | None = None) -> float | None:
        """That the mover gets its way with this colour's stones, by this move or by the best."""
        if not (self.visited() if move is None else move in self.visited()):
            return None
        return (1 + float(self.ownership(move)[self._stones[colour]].mean())) / 2

    @property
    def move(self) -> int:
        return core.point_of(self.board, self.tree.ranking()[0].move)
