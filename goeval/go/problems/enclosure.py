"""The two frames of a problem: open but close to the stones, or shut in by the outer ones."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from goeval.go.reading.arena import Arena, Region
from goeval.go.reading.layout import Chain, Layout, stones_of

_FAR = 5  # steps
_WIDTH = 2  # of a region in the open; a wider one is read much more slowly
_BRIDGE = 4  # the longest way round to an outer friend that is worth reading


class Skirmish(Arena):
    """A fight in the open that stays close to the stones, as a problem's does."""

    def region(self, defender: int, width: int) -> Region:
        return super().region(defender, min(width, _WIDTH))


class Enclosure(Arena):
    """The outer stones are safe, and the inner ones cannot run out between them.

    Each side has its area, where both may play, and a ring where it is only blocked.
    """

    def __init__(
        self,
        layout: Layout,
        group: Sequence[Chain],
        rival: Sequence[Chain],
        outer: frozenset[Chain],
    ) -> None:
        super().__init__(layout, group, rival)
        self._outer = outer
        self._areas: dict[int, set[int]] = {}
        self._regions: dict[int, Region] = {}

    @cached_property
    def is_walled_in(self) -> bool:
        """Then nothing need be assumed beyond what any reading does."""
        colours = [side[0].colour for side in (self.group, self.rival) if side]
        return all(Arena.region(self, colour, 0).sealed for colour in colours)

    def region(self, defender: int, width: int) -> Region:
        if self.is_walled_in:
            return super().region(defender, 0)
        if defender not in self._regions:
            self._regions[defender] = self._frame(defender)
        return self._regions[defender]

    def _frame(self, defender: int) -> Region:
        targets, stake = self.sides(defender)
        own = self._area(targets, stake)
        other = self._area(stake, targets) if stake else set()
        both = own | other
        attacker, defending = both | self.layout.rim(own), both | self.layout.rim(other)
        breath = self._breathing_holes(both, attacker | defending)
        return Region(frozenset(attacker - breath), frozenset(defending - breath))

    def _steps(self, chains: Iterable[Chain]) -> dict[int, int]:
        steps: dict[int, int] = {}
        front = set(stones_of(chains))
        for step in range(1, _FAR):
            front = self.layout.rim(front).difference(steps)
            steps.update(dict.fromkeys(front, step))
        return steps

    def _area(self, side: Sequence[Chain], rivals: Sequence[Chain]) -> set[int]:
        colour = side[0].colour
        if colour not in self._areas:
            self._areas[colour] = self._spread(side, rivals)
        return self._areas[colour]

    def _spread(self, side: Sequence[Chain], rivals: Sequence[Chain]) -> set[int]:
        layout, colour = self.layout, side[0].colour
        to_outer = self._steps(self._outer)
        to_friend = self._steps(chain for chain in self._outer if chain.colour == colour)
        area: set[int] = set()
        met, queue = {*side, *rivals}, list(side)
        for chain in queue:
            area.update(chain.liberties)
            for p, step in ({} if chain in self._outer else self._steps([chain])).items():
                is_indoors = step <= to_outer.get(p, _FAR)
                is_bridge = step + to_friend.get(p, _FAR) <= _BRIDGE
                is_jump = step == 2 and not (rivals and layout.line(p) > 2)
                if is_indoors or (chain.colour == colour and (is_bridge or is_jump)):
                    area.add(p)
            beside = [c for p in area for each in (1, 2) for c in layout.beside(p, each)]
            for other in dict.fromkeys([*layout.enemies(chain), *beside]):
                if other not in met and self._is_involved(other, area):
                    met.add(other)
                    queue.append(other)
        return area

    def _is_involved(self, chain: Chain, area: set[int]) -> bool:
        """An outer string is, only if the fight itself takes nearly all of its breath."""
        if chain.stones[0] in self.layout.pass_alive:
            return False
        beyond = len(set(chain.liberties) - area)
        is_short = len(chain.liberties) <= 2 or (len(chain.liberties) == 3 and beyond <= 1)
        return chain not in self._outer or is_short

    def _breathing_holes(self, area: set[int], played: set[int]) -> set[int]:
        """A liberty for each sound outer string that nobody may fill, which makes it safe."""
        to_fight, holes = self._steps([*self.group, *self.rival]), set[int]()
        for chain in self._outer:
            if played.issuperset(chain.liberties) and not self._is_involved(chain, area):
                hole = max(chain.liberties, key=lambda p: (p not in area, to_fight.get(p, _FAR)))
                if hole not in area:
                    holes.add(hole)
        return holes
