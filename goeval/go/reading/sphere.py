"""How far a group's fight extends: its room, the weak stones around it, and its ways out."""

import heapq
from collections.abc import Collection
from dataclasses import dataclass

from goeval.go.reading.layout import CORNERS, EDGE, EMPTY, SIDES, Chain, Layout

WIDEST = 2
P = {
    "step": 2,
    "budget": 2,
    "grow": 2,
    "pocket": 16,
    "haven": 9,
    "exit": 9,
    "wallroom": 3,
    "friend": 1,
    "weak": 2,
    "dead": 3,
    "hop": 3,
    "catch": 1,
    "own": 4,
    "w3": 9,
    "w4": 0,
    "race": 0,
    "hcatch": 1,
    "target": 0,
    "wcatch": 0,
}


@dataclass(frozen=True, slots=True)
class Sphere:
    area: frozenset[int]  # empty points where the group may play
    ring: frozenset[int]  # and those around, where it may only be blocked and lose liberties
    exits: frozenset[int]  # the points of the ring that lead to open space
    sealed: bool  # it has no ring, and no wall that a wider sphere would doubt


class Surroundings:
    """The board as one group sees it. `rivals` are the strings that it is racing."""

    def __init__(
        self, layout: Layout, group: Collection[Chain], rivals: Collection[Chain] = ()
    ) -> None:
        self._layout, self._group, self._rivals = layout, group, rivals
        self._colour = next(iter(group)).colour
        self._enemy = 3 - self._colour
        self._liberties = {p for chain in group for p in chain.liberties}
        self._near = self._liberties | layout.rim(self._liberties)
        self._enclosed: dict[Chain, bool] = {}
        self._havens: dict[Chain, bool] = {}
        self._pressures: dict[int, int] = {}

    def _is_enclosed(self, chain: Chain) -> bool:
        """Has this enemy string next to no room of its own behind it?"""
        if chain not in self._enclosed:
            layout, colour = self._layout, self._layout.colour
            seen, room = set(chain.stones), 0
            queue = list(chain.stones)
            for p in queue:
                if room >= P["wallroom"]:
                    break
                for q in (p + side for side in SIDES):
                    if q in seen or colour[q] == EDGE or colour[q] == self._colour:
                        continue
                    seen.add(q)
                    if colour[q] == self._enemy:
                        queue.append(q)
                    elif q not in self._liberties:
                        touched = any(colour[q + side] == self._colour for side in SIDES)
                        if not (touched and q in self._near):
                            room += 1
                            queue.append(q)
            self._enclosed[chain] = (
                len(set(chain.liberties) - self._liberties) < P["own"]
                and room < P["wallroom"]
                and chain.stones[0] not in layout.pass_alive
            )
        return self._enclosed[chain]

    def _is_weak(self, chain: Chain, width: int) -> bool:
        if chain.stones[0] in self._layout.pass_alive:
            return False
        liberties = len(chain.liberties)
        if liberties <= 2 or self._is_enclosed(chain):
            return True
        if P["catch"] and self._layout.is_catchable(chain):
            return True
        outside = sum(p not in self._liberties for p in chain.liberties)
        if width and P["w3"] and outside <= 1 and outside < liberties and liberties <= P["w3"]:
            return True
        if (
            width > 1
            and P["w4"]
            and outside <= 2
            and outside < liberties <= P["w4"]
            and len(self._layout.group(chain)) == 1
        ):
            return True
        return width > 1 and liberties <= P["race"] and not self._has_own_room(chain, 1)

    def _has_own_room(self, chain: Chain, enough: int) -> bool:
        """Can this enemy string reach `enough` points that touch no stone of the group's colour?"""
        colour = self._layout.colour
        seen, queue = set(chain.stones), list(chain.stones)
        for p in queue:
            for q in (p + side for side in SIDES):
                if q not in seen and colour[q] in (EMPTY, self._enemy):
                    seen.add(q)
                    if colour[q] == EMPTY and self._colour not in (colour[q + s] for s in SIDES):
                        enough -= 1
                    if enough == 0 or q in self._layout.pass_alive:
                        return True
                    if q not in self._liberties:
                        queue.append(q)
        return False

    def _is_sound(self, wall: Chain, area: set[int]) -> bool:
        """Has a wall so much behind it that nobody would doubt it?"""
        if wall.stones[0] in self._layout.pass_alive or area.issuperset(wall.liberties):
            return True
        return (
            len(set(wall.liberties) - area) > 1
            and not self._is_weak(wall, WIDEST)
            and self._has_own_room(wall, 3)
        )

    def _is_wall(self, stone: int) -> bool:
        if self._layout.colour[stone] != self._enemy:
            return False
        chain = self._layout.chain(stone)
        return (
            chain not in self._rivals
            and (not self._layout.is_catchable(chain) if P["wcatch"] else len(chain.liberties) > 1)
            and not self._is_enclosed(chain)
        )

    def _pressure(self, p: int) -> int:
        """0 in the clear, 1 under a wall's shoulder, 2 against a wall, 3 in a gap of one."""
        if p not in self._pressures:
            colour = self._layout.colour
            walls = sum(self._is_wall(p + side) for side in SIDES)
            shaded = not walls and (
                any(self._is_wall(p + corner) for corner in CORNERS)
                or any(
                    colour[p - side] == EDGE
                    and colour[p + side] == EMPTY
                    and self._is_wall(p + 2 * side)
                    for side in SIDES
                )
            )
            self._pressures[p] = min(walls + 1, 3) if walls else int(shaded)
        return self._pressures[p]

    def _room(self, start: Collection[int], closed: Collection[int], enough: int) -> bool:
        """Are there `enough` clear points within a few steps, not counting `closed` ones?"""
        layout, colour = self._layout, self._layout.colour
        seen, front, room = set(start), list(start), 0.0
        for _ in range(4):
            reached = []
            for p in front:
                for q in (p + side for side in SIDES):
                    if q in seen or q in closed or colour[q] == EDGE:
                        continue
                    seen.add(q)
                    if colour[q] == self._colour:
                        if q in layout.pass_alive:
                            return True
                        if layout.chain(q) not in self._group:
                            front.append(q)
                    elif not self._is_wall(q) and (pressure := self._pressure(q)) < 2:
                        room += 1 - pressure / 2
                        reached.append(q)
                if room >= enough:
                    return True
            front = reached
        return False

    def _is_haven(self, chain: Chain) -> bool:
        """Would joining this friend settle the group?"""
        if chain not in self._havens:
            self._havens[chain] = chain not in self._group and (
                chain.stones[0] in self._layout.pass_alive
                or (
                    len(chain.liberties) > 2
                    and not (P["hcatch"] and self._layout.is_catchable(chain))
                    and self._room(chain.stones, self._near, P["haven"])
                )
            )
        return self._havens[chain]

    def _pocket(self) -> set[int]:
        """Clear points that the walls enclose with the group, however far they run."""
        colour, pocket = self._layout.colour, set[int]()
        tried: set[int] = set()
        for start in sorted(self._liberties):
            if start in tried or self._pressure(start) > 1:
                continue
            part = [start]
            for p in part:
                if len(part) > P["pocket"]:
                    break
                if self._pressure(p) == 0 or p in self._liberties:
                    part += [
                        q
                        for q in (p + side for side in SIDES)
                        if colour[q] == EMPTY and q not in part and self._pressure(q) < 2
                    ]
            else:
                pocket.update(part)
            tried.update(part)
        return pocket

    def _spread(self, width: int) -> tuple[set[int], set[Chain]]:
        """The points that the group can work towards, and the friends that share its fate."""
        layout, colour = self._layout, self._layout.colour
        budget = P["budget"] + P["grow"] * width
        area: set[int] = set()
        met = set(self._group)
        queue = [(0, p) for p in self._liberties] + [(budget - 2, p) for p in self._pocket()]
        heapq.heapify(queue)

        def meet(chain: Chain, cost: int) -> None:
            if chain in met or chain in self._rivals:
                return
            if chain.colour == self._enemy:
                if not self._is_weak(chain, width) or cost > budget:
                    return
                # All of its liberties, so that it can be captured; little beyond them.
                onward = max(cost + 2, budget - (len(chain.liberties) < 3))
                onward = min(onward, budget)
            elif self._is_haven(chain):
                return
            else:
                onward = cost + P["friend"]
            met.add(chain)
            if onward <= budget:
                for p in chain.liberties:
                    heapq.heappush(queue, (onward, p))
            for enemy in layout.enemies(chain):
                meet(enemy, cost + P["hop"])

        for chain in self._group:
            for enemy in layout.enemies(chain):
                meet(enemy, 0)
        while queue:
            cost, p = heapq.heappop(queue)
            if p in area:
                continue
            area.add(p)
            onward = cost + P["step"] + max(self._pressure(p) - 1, 0)
            for q in (p + side for side in SIDES):
                if colour[q] == EMPTY:
                    if onward <= budget:
                        heapq.heappush(queue, (onward, q))
                elif colour[q] != EDGE:
                    meet(layout.chain(q), cost)
        return area, {chain for chain in met if chain.colour == self._colour}

    def _dead_ends(self, area: set[int]) -> set[int]:
        """Small nooks beside the area: it is cheaper to read them than to assume anything."""
        layout, nooks = self._layout, set[int]()
        for start in layout.rim(area):
            part = [start]
            for p in part:
                part += [q for q in layout.rim([p]) if q not in area and q not in part]
                if len(part) > P["dead"]:
                    break
            else:
                if not any(
                    chain.stones[0] in layout.pass_alive and len(chain.liberties) <= len(part) + 2
                    for p in part
                    for chain in layout.beside(p, self._enemy)
                ):
                    nooks.update(part)
        return nooks

    def sphere(self, width: int) -> Sphere:
        """At width 0 the tightest that makes sense; each step adds about a line of points."""
        layout = self._layout
        area, friends = self._spread(width)
        area |= self._dead_ends(area)
        ring = layout.rim(area)
        # Any other friend that touches the fight would pass for safe, if it kept a liberty.
        for p in area:
            friends.update(layout.beside(p, self._colour))
        for chain in layout.chains():
            if chain.colour == self._enemy and area.issuperset(chain.liberties):
                friends.update(layout.enemies(chain))
        for friend in friends:
            if not self._is_haven(friend):
                ring.update(friend.liberties)
        ring -= area
        exits = {
            p
            for p in ring
            if layout.line(p) > 1 and self._pressure(p) < 2 and self._room([p], area, P["exit"])
        }
        sealed = not ring and all(
            self._is_sound(wall, area)
            for wall in {c for p in area for c in layout.beside(p, self._enemy)}.union(
                *(layout.enemies(friend) for friend in friends if not self._is_haven(friend))
            ).difference(self._rivals)
        )
        return Sphere(frozenset(area), frozenset(ring), frozenset(exits), sealed)
