"""A problem's region when its outer stones are taken to shut the inner ones in."""

from functools import cached_property

from goeval.go.position import Group, liberties_of
from goeval.reading.escape import openness
from goeval.reading.fight import Fight
from goeval.reading.region import Region, Regions

WIDTH = 2  # of a problem's region in the open; a wider one is read much more slowly
_OUTSIDE = 0.6  # the chance to escape from a point that lies beyond the outer stones


class Enclosure(Fight):
    """The region of an open fight, less its ways out and all that lies outside."""

    @cached_property
    def regions(self) -> Regions:
        position, chances = self.position, openness(self.position)
        wide = (r.attacker & r.defender for r in self.regions_of_width(WIDTH).values())
        area = frozenset(p for points in wide for p in points if chances[p] < _OUTSIDE)
        area |= liberties_of(self.group + self.rival)

        def against(side: Group) -> frozenset[int]:
            """Around the area a side may only be blocked, and in a race only near its stones."""
            return area | position.rim(area if side and not self.rival else liberties_of(side))

        sides = {colour: self.own_first(colour) for colour in self.colours}
        return Regions({c: Region(against(a), against(b)) for c, (a, b) in sides.items()})
