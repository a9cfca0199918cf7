"""How often an estimate like this one is right. docs/figures.md has the calibration."""

from goeval.reading.certainty import Assumed
from goeval.reading.result import Result

# However clear a search, its region may be wrong, and so may its count of threats. A win has a
# move to show, while a loss may have overlooked one.
_SUREST_WIN, _SUREST_LOSS, _SUREST_KO = 0.99, 0.93, 0.9


def confidence(result: Result) -> float:
    """From 0.5 for a guess to 1 for a proof."""
    if result.certainty != "estimated":
        return 1.0
    surest = _SUREST_WIN if result.grade else _SUREST_LOSS
    if Assumed.KO_THREATS in result.assumptions or any(part.grade.ko for part in result.parts):
        surest = _SUREST_KO
    return round(0.5 + (surest - 0.5) * max(1 - 2 * result.max_error_rate, 0), 2)
