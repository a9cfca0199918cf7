"""What every estimate of a game depends on, besides the board: the estimator, rules and komi."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from goeval._core.board import CoreBoard
from goeval.drawing.grid import Window
from goeval.errors import GoevalError
from goeval.estimate.estimator import Estimate, Estimator
from goeval.plugins import load_plugin
from goeval.rules import AREA, Rules, Terms


@dataclass(frozen=True, slots=True)
class Context:
    """With no estimator, the built-in network, which loads at the first evaluation."""

    estimator: Estimator | None = None
    rules: Rules = AREA
    komi: float = 0.0  # with any handicap compensation

    def __post_init__(self) -> None:
        if self.estimator is not None:
            object.__setattr__(self, "estimator", chosen(self.estimator))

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
