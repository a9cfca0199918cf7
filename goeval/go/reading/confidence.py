"""How often an estimate like this one is right. docs/figures.md has the calibration."""

import math

from goeval.go.reading.certainty import Assumed
from goeval.go.reading.result import Result

_SLOPE = 0.5  # a search is about twice as sure as it should be, in log-odds
# However clear a search, its region or its pruning may be wrong, and so may its count of threats.
_SUREST, _SUREST_KO = 0.985, 0.88
_LEAST_DOUBT = 1e-6


def confidence(result: Result) -> float:
    """From 0.5 for a guess to 1 for a proof."""
    if result.certainty != "estimated":
        return 1.0
    doubt = min(max(result.most_doubt, _LEAST_DOUBT), 0.5)
    lead = math.tanh(_SLOPE * math.log((1 - doubt) / doubt) / 2)
    is_ko = Assumed.KO_THREATS in result.assumptions or any(p.grade.ko for p in result.parts)
    return round(0.5 + lead * ((_SUREST_KO if is_ko else _SUREST) - 0.5), 2)
