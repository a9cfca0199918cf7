"""How much territory each group commands, by the distance of each point from the stones."""

from goeval.go.position import CORNERS, EDGE, EMPTY, SIDES, Group, Position

_FAR = 5  # steps; beyond them a stone has no say
_RUNNING = 0.4  # the worth of a point to run to, against one that could be an eye


class Territory:
    """Shares out the empty points, each to the colour whose stones are clearly nearer."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._steps = {colour: self._distances(colour) for colour in (1, 2)}

    def _distances(self, colour: int) -> dict[int, int]:
        cells = self._position.colour
        front = [p for p in self._position.points if cells[p] == colour]
        steps = dict.fromkeys(front, 0)
        for step in range(1, _FAR):
            near = (p + side for p in front for side in SIDES)
            front = [p for p in dict.fromkeys(near) if cells[p] == EMPTY and p not in steps]
            steps.update(dict.fromkeys(front, step))
        return steps

    def _lead(self, p: int, colour: int) -> int:
        return self._steps[3 - colour].get(p, _FAR) - self._steps[colour].get(p, _FAR)

    def _worth(self, p: int, colour: int) -> float:
        cells = self._position.colour
        around = [cells[p + side] for side in SIDES]
        spoilers = sum(cells[p + corner] == 3 - colour for corner in CORNERS) + (EDGE in around)
        if spoilers > 1:
            return 0.0
        if EMPTY not in around:
            return 4.0 if spoilers == (EDGE in around) else 2.5  # an eye, or half way to one
        return 1.0 if self._lead(p, colour) > 1 else _RUNNING

    def of(self, group: Group) -> float:
        """The worth of the points that the group commands. A plain eye counts 4."""
        colour, cells = group[0].colour, self._position.colour
        front = {p for chain in group for p in chain.liberties if self._lead(p, colour) > 0}
        area = set(front)
        for _ in range(3):
            near = {p + side for p in front for side in SIDES} - area
            front = {p for p in near if cells[p] == EMPTY and self._lead(p, colour) > 0}
            area |= front
        return sum(self._worth(p, colour) for p in sorted(area))
