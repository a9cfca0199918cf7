"""The evaluations that searches of one game share."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence

from goeval._core.board import CoreBoard, recent_moves, stone_hash
from goeval.drawing.grid import Window
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimate

_SIZE = 4096  # of about 3 kB each
_HISTORY = 5  # moves, the most that an estimator is shown


class Cache:
    """It only saves time: no result depends on what it holds. Threads may share it."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._found: OrderedDict[Hashable, Estimate] = OrderedDict()

    def estimate(self, boards: Sequence[CoreBoard], window: Window | None = None) -> list[Estimate]:
        """As `Context.sample`. Do not change the arrays."""
        keys = [_key(board, window) for board in boards]
        found = {key: known for key in keys if (known := self._found.get(key))}
        if new := {key: board for key, board in zip(keys, boards, strict=True) if key not in found}:
            estimates = dict(zip(new, self.context.sample([*new.values()], window), strict=True))
            found |= estimates
            self._found.update(estimates)
            while len(self._found) > _SIZE:
                self._found.popitem(last=False)
        return [found[key] for key in keys]


def _key(board: CoreBoard, window: Window | None) -> Hashable:
    stones, taken = (stone_hash(board), board.size), board.captures
    turn = board.to_play, board.ko, *recent_moves(board, _HISTORY)
    return stones, turn, taken["b"], taken["w"], window
