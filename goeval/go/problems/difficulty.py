"""How hard a problem is: what the search had to do, and how unnatural the key move is."""

import math

from goeval.go.reading.result import Result

_FEWEST_NODES = 200
_HARDEST = 10.0


def difficulty(result: Result, nodes: int) -> float | None:
    """From 1 to 10. None if there is no move to find."""
    if result.can_wait:
        return None
    place = [*result.shown.question.natural_moves(), result.best_move].index(result.best_move)
    effort = 0.55 * math.log(max(nodes / _FEWEST_NODES, 1))
    unread = 0.0 if result.is_exact else 2.5 + 2.5 * math.sqrt(result.most_doubt)
    surprise = 0.5 * math.log1p(place) + 0.7 * bool(result.shown.grade.ko)
    return round(min(1 + effort + unread + surprise, _HARDEST), 1)
