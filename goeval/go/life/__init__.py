"""Every guess at whether stones live that is made without reading.

Such guesses choose what is read, and which walls a result assumes. None is part of a proof.
"""

from functools import cached_property

from goeval.go.life.escape import escape_chances
from goeval.go.life.surroundings import AGAINST, CLEAR, Surroundings
from goeval.go.life.territory import Territory
from goeval.go.position import Chain, Group, Position, liberties_of, stones_of

__all__ = ["AGAINST", "CLEAR", "Life", "Surroundings"]

# Points of territory. A plain eye counts 4.
_AMPLE, _SHUT_IN, _CRAMPED = 11.0, 7.0, 5.0


class Life:
    """For the groups of one position. `Surroundings` judges the stones around one group."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._points: dict[Group, float] = {}

    def is_safe(self, group: Group) -> bool:
        """So plainly alive that it needs no reading?"""
        return self._position.is_pass_alive(*group) or self._territory_of(group) >= _AMPLE

    def is_light(self, group: Group) -> bool:
        """Has it so much space that only a clear reading should call it unsettled?"""
        is_loose = len(stones_of(group)) < len(liberties_of(group))
        return is_loose or self._territory_of(group) >= _CRAMPED

    def is_shut_in(self, group: Group) -> bool:
        """Might it have to capture a neighbour in order to live?"""
        return not self._position.is_pass_alive(*group) and self._territory_of(group) < _SHUT_IN

    @cached_property
    def escape_chances(self) -> dict[Chain, float]:
        return escape_chances(self._position)

    @cached_property
    def _territory(self) -> Territory:
        return Territory(self._position)

    def _territory_of(self, group: Group) -> float:
        if group not in self._points:
            self._points[group] = self._territory.of(group)
        return self._points[group]
