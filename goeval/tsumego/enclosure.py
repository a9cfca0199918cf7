"""A problem's region when its outer stones are taken to shut the inner ones in."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from goeval._core.entropy import Evaluator
from goeval.go.position import Chain, Group, Position, stones_of
from goeval.reading.escape import escape_chances
from goeval.reading.fight import Fight
from goeval.reading.region import Region, Regions

_OUTER, _FREE = 0.3, 0.5  # chances to escape: a string in between may be inner or outer
_FAR = 5  # steps
_BRIDGE = 4  # the longest way round to an outer friend that is worth reading


class Enclosure(Fight):
    """The outer stones are safe, and the inner ones cannot run out between them.

    Each side has its area, where both may play, and a ring where it is only blocked.
    """

    def __init__(
        self,
        position: Position,
        group: Group,
        rival: Group,
        outer: frozenset[Chain],
        table_mb: float,
        evaluator: Evaluator | None = None,
    ) -> None:
        super().__init__(position, group, rival, table_mb=table_mb, evaluator=evaluator)
        self.outer = outer
        self._areas: dict[int, set[int]] = {}

    @cached_property
    def is_walled_in(self) -> bool:
        """Then nothing need be assumed beyond what any reading does."""
        return self.regions_of_width(0).sealed

    @cached_property
    def regions(self) -> Regions:
        if self.is_walled_in:
            return self.regions_of_width(0)
        return Regions({colour: self._shut_in(colour) for colour in self.colours})

    def _shut_in(self, defender: int) -> Region:
        targets, rivals = self.sides(defender)
        own = self._area(targets, rivals)
        other = self._area(rivals, targets) if rivals else set()
        both = own | other
        attacker, defending = both | self.position.rim(own), both | self.position.rim(other)
        kept = self._kept_liberties(both, attacker | defending)
        return Region(frozenset(attacker - kept), frozenset(defending - kept))

    def _steps(self, chains: Iterable[Chain]) -> dict[int, int]:
        steps: dict[int, int] = {}
        front = set(stones_of(chains))
        for step in range(1, _FAR):
            front = self.position.rim(front).difference(steps)
            steps.update(dict.fromkeys(front, step))
        return steps

    def _area(self, side: Sequence[Chain], rivals: Sequence[Chain]) -> set[int]:
        colour = side[0].colour
        if colour not in self._areas:
            self._areas[colour] = self._spread(side, rivals)
        return self._areas[colour]

    def _spread(self, side: Sequence[Chain], rivals: Sequence[Chain]) -> set[int]:
        position, colour = self.position, side[0].colour
        to_outer = self._steps(self.outer)
        to_friend = self._steps(chain for chain in self.outer if chain.colour == colour)
        area: set[int] = set()
        met, queue = {*side, *rivals}, list(side)
        for chain in queue:
            area.update(chain.liberties)
            for p, step in ({} if chain in self.outer else self._steps([chain])).items():
                is_inner = step <= to_outer.get(p, _FAR)
                is_bridge = step + to_friend.get(p, _FAR) <= _BRIDGE
                is_jump = step == 2 and not (rivals and position.line(p) > 2)
                if is_inner or (chain.colour == colour and (is_bridge or is_jump)):
                    area.add(p)
            beside = [c for p in area for each in (1, 2) for c in position.beside(p, each)]
            for other in dict.fromkeys([*position.enemies(chain), *beside]):
                if other not in met and self._is_involved(other, area):
                    met.add(other)
                    queue.append(other)
        return area

    def _is_involved(self, chain: Chain, area: set[int]) -> bool:
        """An outer string is, only if the fight itself takes nearly all of its liberties."""
        if self.position.is_pass_alive(chain):
            return False
        beyond = len(set(chain.liberties) - area)
        is_short = len(chain.liberties) <= 2 or (len(chain.liberties) == 3 and beyond <= 1)
        return chain not in self.outer or is_short

    def _kept_liberties(self, area: set[int], played: set[int]) -> set[int]:
        """A liberty for each sound outer string that nobody may fill, which makes it safe."""
        to_fight, kept = self._steps([*self.group, *self.rival]), set[int]()
        for chain in self.outer:
            if played.issuperset(chain.liberties) and not self._is_involved(chain, area):
                liberty = max(chain.liberties, key=lambda p: (p not in area, to_fight.get(p, _FAR)))
                if liberty not in area:
                    kept.add(liberty)
        return kept


def enclosure(
    position: Position, group: Group, rival: Group, safe: Iterable[Chain], table_mb: float
) -> Enclosure | None:
    """`safe` strings are outer wherever they are. None if the stones face the open board."""
    escape = escape_chances(position)
    if max(escape[chain] for chain in group + rival) >= _FREE:
        return None
    outer = {
        chain
        for one in position.groups()
        if max(map(escape.__getitem__, one)) >= _OUTER or position.is_pass_alive(*one)
        for chain in one
    }
    return Enclosure(
        position, group, rival, frozenset({*outer, *safe} - {*group, *rival}), table_mb
    )


def assumes_no_escape(fight: Fight) -> bool:
    return isinstance(fight, Enclosure) and not fight.is_walled_in
