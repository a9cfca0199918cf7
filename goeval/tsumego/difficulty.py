"""How hard a problem is: what the search had to do, and how unnatural the key move is."""

import math

from goeval.reading.result import Result

_FEWEST_NODES = 200
_HARDEST = 10.0


def difficulty(result: Result, nodes: int) -> float | None:
    """From 1 to 10. None if there is no move to find."""
    if result.can_wait:
        return None
    place = [*result.main.question.natural_moves(), result.best_move].index(result.best_move)
    doubt = None if result.is_exact else result.most_doubt
    return _grade(nodes, place, doubt, is_ko=bool(result.main.grade.ko))


def unread_difficulty(place: int, nodes: int) -> float:
    """Of a move that only the engine speaks for, at this place in its policy."""
    return _grade(nodes, place, 0, is_ko=False)


def _grade(nodes: int, place: int, doubt: float | None, *, is_ko: bool) -> float:
    effort = 0.55 * math.log(max(nodes / _FEWEST_NODES, 1))
    unread = 0.0 if doubt is None else 2.5 + 2.5 * math.sqrt(doubt)
    surprise = 0.5 * math.log1p(place) + 0.7 * is_ko
    return round(min(1 + effort + unread + surprise, _HARDEST), 1)
