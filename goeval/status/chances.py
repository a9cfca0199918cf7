"""Every guess at whether stones live that is made without reading.

Such guesses choose what is read, and which walls a result assumes. None is part of a proof.
"""

from functools import cached_property

from goeval.estimate.estimator import Estimate, Estimator, chosen
from goeval.go.board import opponent
from goeval.go.position import EMPTY, SIDES, Chain, Group, Position, liberties_of, stones_of
from goeval.reading.escape import escape_chances
from goeval.rules import AREA, Rules

_SURE, _LIKELY = 0.92, 0.75  # chances to survive
_CONTESTED = 0.25  # the chance to own a point, below which it is the opponent's
_SHORT = 3  # liberties; with so few, tactics decide, and an estimator may miss them
_AMPLE = 10  # points of space; with fewer, a vital point may decide


class Life:
    """The estimator's view of a position's groups. `Surroundings` judges the stones around one."""

    def __init__(
        self,
        position: Position,
        estimator: Estimator | None = None,
        rules: Rules = AREA,
        komi: float = 0.0,
    ) -> None:
        self._position, self._estimator, self._terms = position, estimator, (rules, komi)

    @cached_property
    def estimates(self) -> list[Estimate]:
        """As the position stands, and after a pass."""
        board = self._position.board
        passed = board.copy()
        passed.to_play = opponent(board.to_play)
        return chosen(self._estimator, symmetries=1).estimate([board, passed], *self._terms)

    def is_safe(self, group: Group) -> bool:
        """So plainly alive that it needs no reading?"""
        if self._position.is_pass_alive(*group):
            return True
        return self.survival(group, 3 - group[0].colour) >= _LIKELY and not self.is_shut_in(group)

    def is_settled(self, group: Group, alive: bool) -> bool:
        """Is there next to no doubt that it is so, whoever moves first?"""
        chances = [self.survival(group, mover) for mover in (1, 2)]
        return min(chances) >= _SURE if alive else max(chances) <= 1 - _SURE

    def is_light(self, group: Group) -> bool:
        """Is it so well off that only a clear reading should call it unsettled?"""
        is_loose = len(stones_of(group)) < len(liberties_of(group))
        return is_loose or self.survival(group, 3 - group[0].colour) >= _LIKELY

    def is_shut_in(self, group: Group) -> bool:
        """Might it have to capture a neighbour in order to live?"""
        if self._position.is_pass_alive(*group):
            return False
        return len(liberties_of(group)) <= _SHORT or self._space(group) < _AMPLE

    @cached_property
    def escape_chances(self) -> dict[Chain, float]:
        return escape_chances(self._position)

    @cached_property
    def _black_chances(self) -> dict[int, dict[int, float]]:
        """To own each point, by the colour that moves first."""
        first = 1 if self._position.board.to_play == "b" else 2
        return {
            mover: dict(
                zip(
                    self._position.points, ((found.ownership + 1) / 2).ravel().tolist(), strict=True
                )
            )
            for mover, found in zip((first, 3 - first), self.estimates, strict=True)
        }

    def _chance(self, p: int, colour: int, mover: int) -> float:
        chance = self._black_chances[mover][p]
        return chance if colour == 1 else 1 - chance

    def survival(self, group: Group, mover: int) -> float:
        """The stones' mean chance to stay their owner's, with `mover` to play."""
        stones = stones_of(group)
        return sum(self._chance(p, group[0].colour, mover) for p in stones) / len(stones)

    def _space(self, group: Group) -> int:
        """The empty points that it and its friends can use under attack, counted until ample."""
        colour, cells = group[0].colour, self._position.colour
        found = stones_of(group)
        seen, empty = set(found), 0
        for p in found:
            for q in (p + side for side in SIDES):
                if q not in seen and cells[q] in (EMPTY, colour):
                    seen.add(q)
                    if self._chance(q, colour, 3 - colour) >= _CONTESTED:
                        found.append(q)
                        empty += cells[q] == EMPTY
            if empty >= _AMPLE:
                break
        return empty
