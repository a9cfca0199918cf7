"""The estimator's chances for a position's stones, and the one set of thresholds on them."""

from collections.abc import Iterable
from typing import Literal

from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimate
from goeval.go.board import letter
from goeval.go.position import Chain, Position, stones_of

Fate = Literal["alive", "dead", "unsettled", "seki"]

LIKELY = 0.65  # to survive whoever starts is "alive", and to be lost whoever starts is "dead"
SAFE = 0.8  # to survive an attack: a reading may lean on such stones
SURE = 0.92  # either way: only a proof changes the status


def fate_of(*chances: float) -> Fate:
    """From the chances to survive, with each side in turn moving first."""
    if min(chances) >= LIKELY:
        return "alive"
    return "dead" if max(chances) <= 1 - LIKELY else "unsettled"


class Chances:
    """Each side's turn is evaluated when it is first asked about. `mover` is a core colour."""

    def __init__(self, position: Position, context: Context, symmetries: int = 1) -> None:
        self.position, self.context, self._symmetries = position, context, symmetries
        self._estimates: dict[int, Estimate] = {}
        self._owners: dict[int, dict[int, float]] = {}

    def estimate(self, mover: int) -> Estimate:
        if mover not in self._estimates:
            board = self.position.board.copy()
            board.to_play = letter(mover)
            (self._estimates[mover],) = self.context.estimate([board], self._symmetries)
        return self._estimates[mover]

    def survival(self, chains: Iterable[Chain], mover: int) -> float:
        """The mean chance that their stones stay their owner's."""
        if mover not in self._owners:
            owners = self.estimate(mover).ownership.ravel().tolist()
            self._owners[mover] = dict(zip(self.position.points, owners, strict=True))
        stones, black = stones_of(chains), self._owners[mover]
        sign = 1 if self.position.colour[stones[0]] == 1 else -1
        return (1 + sign * sum(black[p] for p in stones) / len(stones)) / 2

    def fate(self, *chains: Chain) -> Fate:
        return fate_of(self.survival(chains, 1), self.survival(chains, 2))

    def is_safe(self, *chains: Chain) -> bool:
        return self.survival(chains, 3 - chains[0].colour) >= SAFE

    def is_sure(self, *chains: Chain) -> bool:
        """That they live, or that they die, whoever starts."""
        chances = self.survival(chains, 1), self.survival(chains, 2)
        return min(chances) >= SURE or max(chances) <= 1 - SURE
