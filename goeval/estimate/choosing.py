"""Which estimator to use: the built-in network, KataGo, or a user's own."""

from contextlib import AbstractContextManager, nullcontext

from goeval.errors import GoevalError
from goeval.estimate.estimator import Estimator
from goeval.plugins import load_plugin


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
