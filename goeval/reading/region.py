"""How far a group's fight extends: its eye space, the weak stones around it, and its ways out."""

import heapq
from dataclasses import dataclass

from goeval.go.position import EDGE, EMPTY, SIDES, Chain, Group, Position, flood
from goeval.reading.surroundings import AGAINST, Surroundings

WIDEST = 4  # a stone at the rim of a region passes for safe, so in the open it starts far off

_STEP = 2  # the cost of moving one point in the clear; each width allows one such step more
_HOP = 3  # the cost from a string to an enemy that it touches
_DEAD_END = 3  # points at most


@dataclass(frozen=True, slots=True)
class Region:
    """The empty points where each side may play in an attack on one group."""

    attacker: frozenset[int]
    defender: frozenset[int]
    exits: frozenset[int] = frozenset()  # the defender's ways into open space
    closed: bool = True  # walls are all around
    sealed: bool = True  # and they are sound, so that a result here is worth calling proved


Regions = dict[int, Region]  # a fight's, by the colour that defends


def race_region(own: Region, rival: Region) -> Region:
    """For an attack on one side of a race, from the regions of the two alone."""
    both = own.defender | rival.defender
    # The rival's exits stay closed, so that a liberty there counts as its escape.
    return Region(
        both | own.attacker,
        both | (rival.attacker - rival.exits),
        own.exits - rival.defender,
        own.closed and rival.closed,
        own.sealed and rival.sealed,
    )


def walls_of(position: Position, at_stake: Group, region: Region) -> list[Chain]:
    """The strings that keep a liberty outside the region, though they are not pass-alive."""
    queue, walls = list(at_stake), list[Chain]()
    for p in sorted(region.attacker | region.defender):
        queue += [*position.beside(p, 1), *position.beside(p, 2)]
    met: set[Chain] = set()
    for chain in queue:
        if chain in met or position.is_pass_alive(chain):
            continue
        met.add(chain)
        if (region.attacker & region.defender).issuperset(chain.liberties):
            queue += position.enemies(chain)
        else:
            walls.append(chain)
    return walls


def region_around(view: Surroundings, width: int) -> Region:
    """At width 0 the tightest that makes sense; each step adds about a line of points.

    Both sides may play in the area. In the ring around it only the attacker may, to block.
    """
    position = view.position
    area, met = _spread(view, width)
    # It is cheaper to read the small dead ends beside the area than to assume anything.
    for start in position.rim(area):
        area.update(flood([start], lambda p: not (position.colour[p] or p in area), _DEAD_END))

    # A friend that touches the fight would pass for safe if it kept a liberty out of reach.
    friends = {chain for chain in met if chain.colour == view.colour}
    enemies = {chain for p in area for chain in position.beside(p, view.enemy)}
    friends.update(chain for p in area for chain in position.beside(p, view.colour))
    for enemy in enemies:
        if area.issuperset(enemy.liberties):
            friends.update(position.enemies(enemy))
    ring = position.rim(area)
    for friend in friends:
        if not view.is_safe_friend(friend, width):
            ring.update(friend.liberties)
            enemies.update(position.enemies(friend))
    ring -= area

    exits = {
        p
        for p in ring
        if position.line(p) > 1 and view.pressure(p) < AGAINST and view.opens_out([p], area)
    }
    sealed = not ring and all(view.is_sound(wall, area) for wall in enemies.difference(view.rivals))
    return Region(frozenset(area | ring), frozenset(area), frozenset(exits), not ring, sealed)


def _spread(view: Surroundings, width: int) -> tuple[set[int], set[Chain]]:
    """The points that the group can work towards, and the strings that it meets on the way."""
    position, colour = view.position, view.position.colour
    limit = _STEP * (width + 1)
    area: set[int] = set()
    met = set(view.group)
    queue = [(0, p) for p in view.liberties]
    heapq.heapify(queue)

    def meet(first: Chain, first_cost: int) -> None:
        stack = [(first, first_cost)]
        while stack:
            chain, cost = stack.pop()
            if chain in met or chain in view.rivals:
                continue
            if is_enemy := chain.colour == view.enemy:
                if cost > limit or not view.is_weak(chain, width):
                    continue
            elif view.is_safe_friend(chain, width):
                continue
            met.add(chain)
            # All of an enemy's liberties, so that it can be captured, but no further.
            onward = limit if is_enemy else cost + 1
            for p in chain.liberties if onward <= limit else ():
                heapq.heappush(queue, (onward, p))
            stack += [(enemy, cost + _HOP) for enemy in position.enemies(chain)][::-1]

    for chain in view.group:
        for enemy in position.enemies(chain):
            meet(enemy, 0)
    while queue:
        cost, p = heapq.heappop(queue)
        if p in area:
            continue
        area.add(p)
        onward = cost + _STEP + max(view.pressure(p) - AGAINST + 1, 0)
        for q in (p + side for side in SIDES):
            if colour[q] == EMPTY:
                if onward <= limit:
                    heapq.heappush(queue, (onward, q))
            elif colour[q] != EDGE:
                meet(position.chain(q), cost)
    return area, met
