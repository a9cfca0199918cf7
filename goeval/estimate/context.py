"""What every estimate of a game depends on, besides the board."""

from collections.abc import Sequence
from dataclasses import dataclass

from goeval._core.board import CoreBoard
from goeval.estimate.choosing import chosen
from goeval.estimate.estimator import Estimate, Estimator, Window
from goeval.rules import AREA, Rules, Terms


@dataclass(frozen=True, slots=True)
class Context:
    """With no estimator, the built-in network, which loads at the first evaluation."""

    estimator: Estimator | None = None
    rules: Rules = AREA
    komi: float = 0.0  # with any handicap compensation

    def __post_init__(self) -> None:
        if self.estimator is not None:
            chosen(self.estimator)  # refuses what is no estimator

    @classmethod
    def of(cls, terms: Terms, estimator: Estimator | None = None) -> "Context":
        return cls(estimator, terms.rules, terms.whole_komi)

    def estimate(self, boards: Sequence[CoreBoard], symmetries: int = 1) -> list[Estimate]:
        """One for each board. The built-in network averages over so many symmetries."""
        return chosen(self.estimator, symmetries).estimate(boards, self.rules, self.komi)

    def sample(self, boards: Sequence[CoreBoard], window: Window | None = None) -> list[Estimate]:
        """For a search: as `Network.sample`. Any other estimator gets the whole board."""
        from goeval.estimate.network import Network  # NumPy is too slow for start-up

        if isinstance(estimator := chosen(self.estimator), Network):
            return estimator.sample(boards, self.rules, self.komi, window)
        return estimator.estimate(boards, self.rules, self.komi)
