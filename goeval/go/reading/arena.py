"""What is fought over, and where: the stones of a fight and its regions, narrow to wide."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from goeval.go.reading.layout import EDGE, SIDES, Chain, Layout, stones_of
from goeval.go.reading.sphere import Sphere, find_sphere
from goeval.go.reading.surroundings import Surroundings

_LARGEST_NAKADE = 6
_LARGEST_EYE_SPACE = 20
_SMALLEST_LIFE = 8  # points: six stones and two eyes in the corner


@dataclass(frozen=True, slots=True)
class Region:
    """The empty points where each side may play in an attack on one group."""

    attacker: frozenset[int]
    defender: frozenset[int]
    exits: frozenset[int] = frozenset()  # the defender's
    closed: bool = True  # walls are all around
    sealed: bool = True  # and they are sound, so that a result here is worth calling proved


class Arena:
    """A group, with the rival that it is racing if there is one.

    `group` and `rival` are the strings to be captured: a side loses when all of its are gone.
    With `points` the play is kept to those, and to the liberties of the two.
    """

    def __init__(
        self,
        layout: Layout,
        group: Sequence[Chain],
        rival: Sequence[Chain] = (),
        points: Collection[int] | None = None,
    ) -> None:
        self.layout, self.group, self.rival = layout, group, rival
        self.is_confined = points is not None
        self._given = None
        if points is not None:
            liberties = [p for chain in (*group, *rival) for p in chain.liberties]
            given = frozenset(p for p in (*points, *liberties) if not layout.colour[p])
            self._given = Region(given, given)
        insiders = [colour for colour in (1, 2) if rival and self._is_inside(colour)]
        self.inside = insiders[0] if len(insiders) == 1 else None  # a colour
        self._surroundings: dict[int, Surroundings] = {}
        self._spheres: dict[tuple[int, int], Sphere] = {}

    def sides(self, defender: int) -> tuple[Sequence[Chain], Sequence[Chain]]:
        """The targets of an attack on this colour, and the attacker's stake if that can fall."""
        if self.inside:
            return self.rival if self.group[0].colour == self.inside else self.group, ()
        own, other = self._own_first(defender)
        is_alive = any(map(self.layout.is_pass_alive, other))
        return own, () if is_alive else other

    def _own_first(self, colour: int) -> tuple[Sequence[Chain], Sequence[Chain]]:
        return (
            (self.group, self.rival) if self.group[0].colour == colour else (self.rival, self.group)
        )

    def _is_inside(self, colour: int) -> bool:
        """Does this side of a race lie within the other's eye space?

        O O O O .    Then being captured settles nothing: it wins if the other gets no two eyes.
        . X X O O
        """
        own, other = self._own_first(colour)
        if not other or sum(len(chain.stones) for chain in own) > _LARGEST_NAKADE:
            return False
        layout = self.layout
        around = {c for c in layout.group(other[0]) if len(c.liberties) > 2}.union(other)
        around -= {c for c in around.difference(other) if layout.is_catchable(c)}
        space = stones_of(own)
        for p in space:
            for q in (p + side for side in SIDES):
                if layout.colour[q] == 3 - colour:
                    if layout.chain(q) in around:
                        continue
                    if not layout.is_catchable(layout.chain(q)):
                        return False
                if layout.colour[q] != EDGE and q not in space:
                    space.append(q)
            if len(space) > _LARGEST_EYE_SPACE:
                return False
        # With room for these to live, and eyes for the other elsewhere, both might.
        elsewhere = {p for chain in around for p in chain.liberties}.difference(space)
        eyes = [p for p in elsewhere if not any(layout.beside(p, colour))]
        return len(space) < _SMALLEST_LIFE or len(eyes) < 2

    def _sphere(self, colour: int, width: int) -> Sphere:
        if colour not in self._surroundings:
            self._surroundings[colour] = Surroundings(self.layout, *self.sides(colour))
        if (colour, width) not in self._spheres:
            self._spheres[colour, width] = find_sphere(self._surroundings[colour], width)
        return self._spheres[colour, width]

    def region(self, defender: int, width: int) -> Region:
        if any(map(self.layout.is_pass_alive, self.sides(defender)[0])):
            return Region(frozenset(), frozenset())
        if self._given is not None:
            return self._given
        own = self._sphere(3 - self.inside if self.inside else defender, width)
        if not self.sides(defender)[1]:
            return Region(own.area | own.ring, own.area, own.exits, not own.ring, own.sealed)
        rival = self._sphere(3 - defender, width)
        both = own.area | rival.area
        # The rival's exits stay closed, so that a liberty there counts as its escape.
        return Region(
            both | own.ring,
            both | (rival.ring - rival.exits),
            own.exits - rival.area,
            not own.ring and not rival.ring,
            own.sealed and rival.sealed,
        )

    def walls(self, region: Region) -> list[Chain]:
        """The strings around a region that it makes safe, though they are not pass-alive."""
        layout, walls = self.layout, list[Chain]()
        queue = [*self.group, *self.rival]
        for p in sorted(region.attacker | region.defender):
            queue += [*layout.beside(p, 1), *layout.beside(p, 2)]
        met: set[Chain] = set()
        for chain in queue:
            if chain in met or layout.is_pass_alive(chain):
                continue
            met.add(chain)
            if (region.attacker & region.defender).issuperset(chain.liberties):
                queue += layout.enemies(chain)
            else:
                walls.append(chain)
        return walls


def around(layout: Layout, stone: int, points: Collection[int] | None = None) -> Arena:
    """The life and death of the group with this stone. It may give up any part of itself."""
    return Arena(layout, layout.group(layout.chain(stone)), (), points)


def between(layout: Layout, stone: int, rival: int, points: Collection[int] | None = None) -> Arena:
    """The race between two strings."""
    return Arena(layout, [layout.chain(stone)], [layout.chain(rival)], points)
