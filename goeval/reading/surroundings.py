"""The board as one group sees it: which enemies are walls, which friends are safe, what is open.

These are a player's rules of thumb. They choose what a result assumes, which it then names.
"""

from collections.abc import Collection
from functools import cache, partial
from weakref import proxy

from goeval._core.truth import NO, YES
from goeval.estimate.chances import Chances
from goeval.go.position import CORNERS, EDGE, EMPTY, SIDES, Chain, Position, liberties_of

# How hard the walls press on a point.
CLEAR, NEAR, AGAINST, GAP = range(4)

_WALL_SPACE = 3  # points behind a string that make it a wall
_SPARE_LIBERTIES = 2  # that an eye or an approach move may make up for
_OPEN_SPACE = 9  # clear points that make a safe friend, or a way out


class Surroundings:
    """`rivals` are the strings that the group is racing, which are neither walls nor weak."""

    def __init__(
        self,
        position: Position,
        group: Collection[Chain],
        rivals: Collection[Chain] = (),
        chances: Chances | None = None,
    ) -> None:
        self.position, self.group, self.rivals = position, group, rivals
        self._chances = chances
        self.colour = next(iter(group)).colour
        self.enemy = 3 - self.colour
        self.liberties = liberties_of(group)
        self.near = self.liberties | position.rim(self.liberties)
        self._without_space: set[int] = set()
        own = proxy(self)  # a cycle would keep the position until a full collection
        self.pressure = cache(partial(Surroundings._pressure, own))
        self._is_enclosed = cache(partial(Surroundings._lacks_space, own))
        self._runs_free = cache(partial(Surroundings._has_way_out, own))

    def _outside_liberties(self, enemy: Chain) -> int:
        return sum(p not in self.liberties for p in enemy.liberties)

    def _has_space(self, enemy: Chain, contested: Collection[int] | None) -> bool:
        """Space is what touches no stone of the group's colour, or lies beyond `contested`."""
        position, colour = self.position, self.position.colour
        if contested is None and enemy.stones[0] in self._without_space:
            return False
        seen, queue, space = set(enemy.stones), list(enemy.stones), 0
        for p in queue:
            if space >= _WALL_SPACE or p in position.pass_alive:
                return True
            for q in (p + side for side in SIDES):
                if q in seen or q in self.liberties or colour[q] not in (EMPTY, self.enemy):
                    continue
                seen.add(q)
                if colour[q] == self.enemy:
                    queue.append(q)
                    continue
                is_space = self.colour not in (colour[q + side] for side in SIDES) or (
                    contested is not None and q not in contested
                )
                space += is_space
                if is_space or contested is None:
                    queue.append(q)
        if contested is None and space < _WALL_SPACE:
            self._without_space |= seen  # the walk may have crossed the board, so it is kept
        return space >= _WALL_SPACE

    def _lacks_space(self, enemy: Chain) -> bool:
        return self._outside_liberties(enemy) < 4 and not self._has_space(enemy, self.near)

    def is_weak(self, enemy: Chain, width: int) -> bool:
        """Might the group capture this string, or gain by threatening to?"""
        if self.position.is_pass_alive(enemy):
            return False
        return (
            len(enemy.liberties) <= 2
            or (width > 0 and self._outside_liberties(enemy) <= 1)
            or self._is_enclosed(enemy)
            or (width > 2 and self._could_be_outraced(enemy))
            or self.position.is_catchable(enemy) is YES
        )

    def _could_be_outraced(self, enemy: Chain) -> bool:
        """It has no space of its own, and hardly more liberties than the group."""
        is_short = len(enemy.liberties) <= len(self.liberties) + _SPARE_LIBERTIES
        return is_short and not self._has_space(enemy, None)

    def is_sound(self, wall: Chain, area: set[int]) -> bool:
        """Has a string beside the area so much behind it that nobody would doubt it?"""
        if self.position.is_pass_alive(wall) or area.issuperset(wall.liberties):
            return True
        return (
            len(set(wall.liberties) - area) > 1
            and not self.is_weak(wall, 1)
            and self.position.is_catchable(wall) is NO
            and self._has_space(wall, None)
        )

    def _is_wall(self, p: int) -> bool:
        if self.position.colour[p] != self.enemy:
            return False
        chain = self.position.chain(p)
        return len(chain.liberties) > 1 and not (chain in self.rivals or self._is_enclosed(chain))

    def _pressure(self, p: int) -> int:
        """
        O a O     a is a GAP, each b is AGAINST a wall, and each c is NEAR: diagonal to a wall,
        b c b     or on the edge under one.
        c . c
        """
        colour = self.position.colour
        if walls := sum(self._is_wall(p + side) for side in SIDES):
            return AGAINST if walls == 1 else GAP
        above = (2 * s for s in SIDES if (colour[p - s], colour[p + s]) == (EDGE, EMPTY))
        return NEAR if any(self._is_wall(p + step) for step in (*CORNERS, *above)) else CLEAR

    def opens_out(self, start: Collection[int], closed: Collection[int]) -> bool:
        """Is there open space or a living friend within a few steps, avoiding `closed` points?"""
        position, colour = self.position, self.position.colour
        seen, front, space = set(start), list(start), 0.0
        for _ in range(4):
            reached = []
            for p in front:
                for q in (p + side for side in SIDES):
                    if q in seen or q in closed or colour[q] == EDGE:
                        continue
                    seen.add(q)
                    if colour[q] == self.colour:
                        if q in position.pass_alive:
                            return True
                        if position.chain(q) not in self.group:
                            front.append(q)
                    elif not self._is_wall(q) and self.pressure(q) < AGAINST:
                        space += 1 if self.pressure(q) == CLEAR else 0.5
                        reached.append(q)
                if space >= _OPEN_SPACE:
                    return True
            front = reached
        return False

    def is_safe_friend(self, friend: Chain, width: int) -> bool:
        """Would joining this string settle the group?"""
        if friend in self.group:
            return False
        if self.position.is_pass_alive(friend):
            return True
        chances = self._chances if width else None
        return self._runs_free(friend) and (chances is None or chances.is_safe(friend))

    def _has_way_out(self, friend: Chain) -> bool:
        is_open = len(friend.liberties) > 2 and self.opens_out(friend.stones, self.near)
        return is_open and self.position.is_catchable(friend) is not YES
