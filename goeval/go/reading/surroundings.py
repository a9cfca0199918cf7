"""The board as one group sees it: which enemies are walls, which friends are safe, what is open.

These are a player's rules of thumb. They choose what a result assumes, which it then names.
"""

from collections.abc import Collection

from goeval.go.reading.layout import CORNERS, EDGE, EMPTY, SIDES, Chain, Layout

# How hard the walls press on a point.
CLEAR, SHADED, AGAINST, GAP = range(4)

_ELBOW_ROOM = 3  # points behind a string that make it a wall
_SPARE_LIBERTIES = 2  # that an eye or an approach move may make up for
_OPEN_SPACE = 9  # clear points that make a safe friend, or a way out


class Surroundings:
    """`rivals` are the strings that the group is racing, which are neither walls nor weak."""

    def __init__(
        self, layout: Layout, group: Collection[Chain], rivals: Collection[Chain] = ()
    ) -> None:
        self.layout, self.group, self.rivals = layout, group, rivals
        self.colour = next(iter(group)).colour
        self.enemy = 3 - self.colour
        self.liberties = {p for chain in group for p in chain.liberties}
        self.near = self.liberties | layout.rim(self.liberties)
        self._enclosed: dict[Chain, bool] = {}
        self._havens: dict[Chain, bool] = {}
        self._pressures: dict[int, int] = {}

    def _outside_liberties(self, enemy: Chain) -> int:
        return sum(p not in self.liberties for p in enemy.liberties)

    def _has_elbow_room(self, enemy: Chain, contested: Collection[int] | None) -> bool:
        """Room is what touches no stone of the group's colour, or lies beyond `contested`."""
        layout, colour = self.layout, self.layout.colour
        seen, queue, room = set(enemy.stones), list(enemy.stones), 0
        for p in queue:
            if room >= _ELBOW_ROOM or p in layout.pass_alive:
                return True
            for q in (p + side for side in SIDES):
                if q in seen or q in self.liberties or colour[q] not in (EMPTY, self.enemy):
                    continue
                seen.add(q)
                if colour[q] == self.enemy:
                    queue.append(q)
                    continue
                is_room = self.colour not in (colour[q + side] for side in SIDES) or (
                    contested is not None and q not in contested
                )
                room += is_room
                if is_room or contested is None:
                    queue.append(q)
        return room >= _ELBOW_ROOM

    def _is_enclosed(self, enemy: Chain) -> bool:
        if enemy not in self._enclosed:
            self._enclosed[enemy] = self._outside_liberties(enemy) < 4 and not self._has_elbow_room(
                enemy, self.near
            )
        return self._enclosed[enemy]

    def is_weak(self, enemy: Chain, width: int) -> bool:
        """Might the group capture this string, or gain by threatening to?"""
        if self.layout.is_pass_alive(enemy):
            return False
        return (
            len(enemy.liberties) <= 2
            or (width > 0 and self._outside_liberties(enemy) <= 1)
            or self._is_enclosed(enemy)
            or (width > 2 and self._could_be_outraced(enemy))
            or self.layout.is_catchable(enemy)
        )

    def _could_be_outraced(self, enemy: Chain) -> bool:
        """It has no room of its own, and hardly more liberties than the group."""
        is_short = len(enemy.liberties) <= len(self.liberties) + _SPARE_LIBERTIES
        return is_short and not self._has_elbow_room(enemy, None)

    def is_sound(self, wall: Chain, area: set[int]) -> bool:
        """Has a string beside the area so much behind it that nobody would doubt it?"""
        if self.layout.is_pass_alive(wall) or area.issuperset(wall.liberties):
            return True
        return (
            len(set(wall.liberties) - area) > 1
            and not self.is_weak(wall, 1)
            and self._has_elbow_room(wall, None)
        )

    def _is_wall(self, p: int) -> bool:
        if self.layout.colour[p] != self.enemy:
            return False
        chain = self.layout.chain(p)
        return len(chain.liberties) > 1 and not (chain in self.rivals or self._is_enclosed(chain))

    def pressure(self, p: int) -> int:
        """
        O a O     a is a GAP, each b is AGAINST a wall, and each c is SHADED: diagonal to a wall,
        b c b     or on the edge under one.
        c . c
        """
        if p not in self._pressures:
            colour = self.layout.colour
            if walls := sum(self._is_wall(p + side) for side in SIDES):
                self._pressures[p] = AGAINST if walls == 1 else GAP
            elif any(self._is_wall(p + corner) for corner in CORNERS) or any(
                (colour[p - side], colour[p + side]) == (EDGE, EMPTY)
                and self._is_wall(p + 2 * side)
                for side in SIDES
            ):
                self._pressures[p] = SHADED
            else:
                self._pressures[p] = CLEAR
        return self._pressures[p]

    def opens_out(self, start: Collection[int], closed: Collection[int]) -> bool:
        """Is there open space or a living friend within a few steps, avoiding `closed` points?"""
        layout, colour = self.layout, self.layout.colour
        seen, front, room = set(start), list(start), 0.0
        for _ in range(4):
            reached = []
            for p in front:
                for q in (p + side for side in SIDES):
                    if q in seen or q in closed or colour[q] == EDGE:
                        continue
                    seen.add(q)
                    if colour[q] == self.colour:
                        if q in layout.pass_alive:
                            return True
                        if layout.chain(q) not in self.group:
                            front.append(q)
                    elif not self._is_wall(q) and self.pressure(q) < AGAINST:
                        room += 1 if self.pressure(q) == CLEAR else 0.5
                        reached.append(q)
                if room >= _OPEN_SPACE:
                    return True
            front = reached
        return False

    def is_haven(self, friend: Chain) -> bool:
        """Would joining this string settle the group?"""
        if friend not in self._havens:
            self._havens[friend] = friend not in self.group and (
                self.layout.is_pass_alive(friend)
                or (
                    len(friend.liberties) > 2
                    and self.opens_out(friend.stones, self.near)
                    and not self.layout.is_catchable(friend)
                )
            )
        return self._havens[friend]
