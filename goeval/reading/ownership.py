"""The engine's search of a fight: who comes to own the stones at stake?"""

from collections.abc import Sequence

import numpy as np

from goeval._core import board as core
from goeval.estimate.cache import Cache
from goeval.estimate.context import Context
from goeval.estimate.search import Focus, Search, window_around
from goeval.go.board import letter
from goeval.go.position import Group, Position, stones_of

_NEAR, _FADING = 3, 0.4  # past so many steps from the stones, a move's prior fades with each
_SEEN = 4  # steps
_PASS_PRIOR = 0.02  # in seki, every move loses
_TRUST = 1.5  # the power of its odds, beside the reader's
_MOVERS_BONUS = 1.8  # odds: both searches overlook some of the mover's chances
_SUREST = 1e-3


class OwnershipSearch(Search):
    """With `mover` to play. Each of the `sides` counts the same."""

    def __init__(
        self, position: Position, sides: Sequence[Group], mover: int, context: Context
    ) -> None:
        board = position.board.copy()
        board.to_play = letter(mover)
        self._stones = {s[0].colour: np.searchsorted(position.points, stones_of(s)) for s in sides}
        worth = np.zeros(len(position.points), np.float32)
        for stones in self._stones.values():
            worth[stones] = 1 / len(stones) / len(sides)
        cells = np.array(np.divmod(np.arange(len(worth)), board.size[0])).T
        steps = np.abs(cells[:, None] - cells[worth > 0]).sum(2).min(1)
        window = window_around((steps <= _SEEN).reshape(board.size[::-1]))
        moves = (_FADING ** np.maximum(steps - _NEAR, 0.0)).astype(np.float32)
        focus = Focus(window, worth, moves, pass_prior=_PASS_PRIOR)
        super().__init__(board, Cache(context), focus)

    def chance(self, colour: int) -> float:
        """That the mover gets its way with this colour's stones."""
        owned = float(self.ownership().ravel()[self._stones[colour]].mean())
        owned *= 1 if self.board.to_play == "b" else -1
        odds: float = (_MOVERS_BONUS * (1 + owned + _SUREST) / (1 - owned + _SUREST)) ** _TRUST
        return odds / (1 + odds)

    @property
    def move(self) -> int:
        return core.point_of(self.board, self.candidates()[0].move)
