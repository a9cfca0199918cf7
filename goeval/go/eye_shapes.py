"""The eyes that a player sees on the board, with no reading."""

from collections.abc import Collection
from typing import NamedTuple

from goeval.go.position import CORNERS, EDGE, SIDES, Group, Position, flood, liberties_of

_LARGEST = 8
# By how many neighbours each point has. The straight and the bent shapes are told apart below.
_NAMES = {
    (1, 1, 2): "three",
    (1, 1, 2, 2): "four",
    (2, 2, 2, 2): "square four",
    (1, 1, 1, 3): "pyramid four",
    (1, 2, 2, 2, 3): "bulky five",
    (1, 1, 1, 1, 4): "crossed five",
    (1, 1, 2, 2, 2, 4): "rabbity six",
}
LIVING_FOURS = ("straight four", "bent four")


class Eye(NamedTuple):
    """A space that one colour's stones shut in, with any enemy stones inside it."""

    points: tuple[int, ...]
    is_false: bool

    @property
    def dead_shape(self) -> str | None:
        """Its name, if a move on the vital point leaves it one eye."""
        name = shape_name(self.points)
        return None if self.is_false or name in LIVING_FOURS else name

    @property
    def centre(self) -> int:
        """The point with the most neighbours in the space. In a dead shape it is the vital one."""
        return max(self.points, key=_neighbours(self.points).__getitem__)


def eyes_of(position: Position, group: Group) -> list[Eye]:
    """The spaces that its liberties lie in, from the top left."""
    found, walls = list[Eye](), {EDGE, *(chain.colour for chain in group)}
    colour = position.colour
    for start in sorted(liberties_of(group)):
        is_new = all(start not in eye.points for eye in found)
        if is_new and (space := flood([start], lambda p: colour[p] not in walls, _LARGEST)):
            found.append(Eye(tuple(sorted(space)), _is_false(position, space, group[0].colour)))
    return found


def _is_false(position: Position, points: list[int], colour: int) -> bool:
    """Has every point too many of its corners in enemy hands, with its walls cut there?

    X . X    On the edge one corner is too many, and elsewhere two.
    X X O
    """

    def is_spoilt(p: int) -> bool:
        corners = [position.colour[p + corner] for corner in CORNERS if p + corner not in points]
        is_cut = len(set(position.beside(p, colour))) > 1
        return is_cut and corners.count(3 - colour) + (EDGE in corners) >= 2

    return all(map(is_spoilt, points))


def is_bent_four(position: Position, points: Collection[int], attacker: int) -> bool:
    """Three stones round the corner point, which the attacker can extend at leisure."""
    inside = [p for p in points if position.colour[p] == attacker]
    corners = [p for p in inside if sum(position.colour[p + side] == EDGE for side in SIDES) == 2]
    is_bent = bool(corners) and _neighbours(inside)[corners[0]] == 2
    return len(points) == 5 and len(inside) == 3 and is_bent


def shape_name(points: Collection[int]) -> str | None:
    name = _NAMES.get(tuple(sorted(_neighbours(points).values())))
    if name not in ("three", "four"):
        return name
    is_bent = any(p + corner in points for p in points for corner in CORNERS)
    return f"{'bent' if is_bent else 'straight'} {name}"


def _neighbours(points: Collection[int]) -> dict[int, int]:
    return {p: sum(p + side in points for side in SIDES) for p in points}
