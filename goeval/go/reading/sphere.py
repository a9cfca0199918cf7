"""How far a group's fight extends: its room, the weak stones around it, and its ways out."""

import heapq
from dataclasses import dataclass

from goeval.go.reading.layout import EDGE, EMPTY, SIDES, Chain
from goeval.go.reading.surroundings import AGAINST, CLEAR, Surroundings

WIDEST = 4  # a stone at the rim of a region passes for safe, so in the open the rim must be far off

_STEP = 2  # the effort of moving one point in the clear; each width allows one such step more
_HOP = 3  # from a string to an enemy that it touches
_LARGEST_POCKET = 16
_LARGEST_NOOK = 3


@dataclass(frozen=True, slots=True)
class Sphere:
    area: frozenset[int]  # empty points where the group may play
    ring: frozenset[int]  # and those around, where it may only be blocked and lose liberties
    exits: frozenset[int]  # the points that lead to open space
    sealed: bool  # it has no ring, and its walls are sound


def find_sphere(view: Surroundings, width: int) -> Sphere:
    """At width 0 the tightest that makes sense; each step adds about a line of points."""
    layout = view.layout
    area, met = _spread(view, width)
    area |= _ladders(view, area)
    area |= _nooks(view, area)

    # A friend that touches the fight would pass for safe if it kept a liberty out of reach.
    friends = {chain for chain in met if chain.colour == view.colour}
    enemies = {chain for p in area for chain in layout.beside(p, view.enemy)}
    friends.update(chain for p in area for chain in layout.beside(p, view.colour))
    for enemy in enemies:
        if area.issuperset(enemy.liberties):
            friends.update(layout.enemies(enemy))
    ring = layout.rim(area)
    for friend in friends:
        if not view.is_haven(friend):
            ring.update(friend.liberties)
            enemies.update(layout.enemies(friend))
    ring -= area

    exits = {
        p
        for p in ring
        if layout.line(p) > 1 and view.pressure(p) < AGAINST and view.opens_out([p], area)
    }
    if exits:
        # A group that gets this far into the open has escaped, without running to the ring.
        exits.update(
            p
            for p in area - view.near
            if layout.line(p) > 2 and view.pressure(p) == CLEAR and view.opens_out([p], view.near)
        )
    sealed = not ring and all(view.is_sound(wall, area) for wall in enemies.difference(view.rivals))
    return Sphere(frozenset(area), frozenset(ring), frozenset(exits), sealed)


def _spread(view: Surroundings, width: int) -> tuple[set[int], set[Chain]]:
    """The points that the group can work towards, and the strings that it meets on the way."""
    layout, colour = view.layout, view.layout.colour
    limit = _STEP * (width + 1)
    area: set[int] = set()
    met = set(view.group)
    queue = [(0, p) for p in view.liberties] + [(limit - _STEP, p) for p in _pockets(view)]
    heapq.heapify(queue)

    def meet(chain: Chain, effort: int) -> None:
        if chain in met or chain in view.rivals:
            return
        if chain.colour == view.enemy:
            if effort > limit or not view.is_weak(chain, width):
                return
            onward = limit  # all of its liberties, so that it can be captured, but no further
        elif view.is_haven(chain):
            return
        else:
            onward = effort + 1
        met.add(chain)
        for p in chain.liberties if onward <= limit else ():
            heapq.heappush(queue, (onward, p))
        for enemy in layout.enemies(chain):
            meet(enemy, effort + _HOP)

    for chain in view.group:
        for enemy in layout.enemies(chain):
            meet(enemy, 0)
    while queue:
        effort, p = heapq.heappop(queue)
        if p in area:
            continue
        area.add(p)
        onward = effort + _STEP + max(view.pressure(p) - AGAINST + 1, 0)
        for q in (p + side for side in SIDES):
            if colour[q] == EMPTY:
                if onward <= limit:
                    heapq.heappush(queue, (onward, q))
            elif colour[q] != EDGE:
                meet(layout.chain(q), effort)
    return area, met


def _pockets(view: Surroundings) -> set[int]:
    """Clear points that the walls enclose with the group, however far they run."""
    pockets: set[int] = set()
    tried: set[int] = set()
    for start in sorted(view.liberties):
        if start in tried or view.pressure(start) >= AGAINST:
            continue
        part = [start]
        for p in part:
            if len(part) > _LARGEST_POCKET:
                break
            if view.pressure(p) == CLEAR or p in view.liberties:
                beyond = sorted(view.layout.rim([p]).difference(part))
                part += [q for q in beyond if view.pressure(q) < AGAINST]
        else:
            pockets.update(part)
        tried.update(part)
    return pockets


def _ladders(view: Surroundings, area: set[int]) -> set[int]:
    """The paths of ladders that start at the group and leave the area, with room to play them."""
    layout, paths = view.layout, set[int]()
    for enemy in {enemy for chain in view.group for enemy in layout.enemies(chain)}:
        if len(beyond := set(layout.ladder(enemy)) - area) > 1:
            paths |= beyond | layout.rim(beyond)
    return paths


def _nooks(view: Surroundings, area: set[int]) -> set[int]:
    """Small dead ends beside the area: it is cheaper to read them than to assume anything."""
    nooks: set[int] = set()
    for start in view.layout.rim(area):
        part = [start]
        for p in part:
            part += view.layout.rim([p]).difference(area, part)
            if len(part) > _LARGEST_NOOK:
                break
        else:
            nooks.update(part)
    return nooks
