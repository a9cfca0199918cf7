"""What a problem might be about. A book leaves that unsaid, and takes the outer stones as safe."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from goeval.go.reading.layout import EMPTY, SIDES, Chain, stones_of
from goeval.go.status import Group, Groups

_OUTDOORS = 15  # how much of the open board makes a group one of the outer ones
_LINK = 2  # empty points between two strings that are as good as joined
_PREMIUM = 1.25  # a problem is about the big thing: a ko for all beats a sure small part
_MOST_AIMS = 20
_BREAKOUT = 0.5  # how plausible it is that a problem turns on inner stones running out


@dataclass(frozen=True, slots=True)
class Aim:
    """The life of `group`, or its race with `rival`. `worth` is its size times its plausibility.

    If the `outer` strings are given, they are taken as safe, and as shutting the fight in.
    """

    group: Group
    rival: Group
    worth: float
    outer: frozenset[Chain] | None = None


def aims(groups: Groups) -> list[Aim]:
    """The likeliest first."""
    found: dict[tuple[frozenset[Chain], frozenset[Chain], bool], Aim] = {}
    for aim in sorted(_Scene(groups).aims(), key=lambda aim: -aim.worth):
        found.setdefault((frozenset(aim.group), frozenset(aim.rival), aim.outer is None), aim)
    return list(found.values())[:_MOST_AIMS]


def marked_aim(groups: Groups, stones: Iterable[int]) -> Aim:
    """The marked strings of one colour, or the race between those of both."""
    chains = _largest_first({groups.layout.chain(stone) for stone in stones})
    black, white = (tuple(c for c in chains if c.colour == colour) for colour in (1, 2))
    return Aim(black or white, white if black else (), size_of(chains))


def size_of(chains: Group) -> float:
    """Stones and the room about them, since a few loose stones may hold a whole corner."""
    return len(stones_of(chains)) + len({p for c in chains for p in c.liberties}) / 3


class _Scene:
    def __init__(self, groups: Groups) -> None:
        self._groups, self._layout = groups, groups.layout
        self._views = self._share_out_the_board()
        enough = min(_OUTDOORS, max(self._views.values(), default=0) / 2)
        self._outer = {
            chain
            for group in groups.all()
            if self._views[group] > enough or groups.is_pass_alive(group)
            for chain in group
        }
        self._spread_outer()

    def _spread_outer(self) -> None:
        """Strings with a clear way to an outer friend are outer too: B, but not C.

        . A . B . O . .
        . . . . O C O .
        """
        layout = self._layout
        queue = sorted(self._outer, key=hash)
        for chain in queue:
            front = set(chain.stones)
            for _ in range(_LINK):
                front = {
                    p
                    for p in layout.rim(front)
                    if layout.line(p) > 1 and not any(layout.beside(p, 3 - chain.colour))
                }
                friends = {friend for p in front for friend in layout.beside(p, chain.colour)}
                friends = {c for f in friends for c in self._groups.at(f.stones[0])} - self._outer
                self._outer |= friends
                queue += friends

    def _share_out_the_board(self) -> Counter[Group]:
        """The open points that each group has nearer than any enemy. Distant ones count more."""
        layout, views = self._layout, Counter[Group]()
        front = {p: {self._groups.at(p)} for p in layout.points if layout.colour[p]}
        seen = set(front)
        lowest = 3 if min(layout.board.size) > 9 else 1
        steps = 0
        while front:
            steps += 1
            reached: dict[int, set[Group]] = {}
            for p, nearest in front.items():
                for q in (p + side for side in SIDES):
                    if layout.colour[q] == EMPTY and q not in seen:
                        reached.setdefault(q, set()).update(nearest)
            seen.update(front := reached)
            for p, nearest in front.items():
                is_clear = steps > 1 and layout.line(p) >= lowest
                if is_clear and len({group[0].colour for group in nearest}) == 1:
                    views.update(dict.fromkeys(nearest, min(steps - 1, 3)))
        return views

    def _clusters(self, chains: list[Chain]) -> Iterator[Group]:
        """Strings of one colour that share a space: within a jump, or around the same prisoner."""
        layout, left = self._layout, list(chains)

        def reach(chain: Chain) -> set[int]:
            prisoners = [c for c in layout.enemies(chain) if c not in self._outer]
            beyond = [p for c in prisoners if self._is_inside(c) for p in (*c.stones, *c.liberties)]
            return {*chain.liberties, *layout.rim(chain.liberties), *beyond}

        while left:
            cluster = [left.pop(0)]
            for member in cluster:
                near = reach(member)
                joined = [
                    chain
                    for chain in left
                    if any(p + side in near for p in chain.stones for side in SIDES)
                ]
                cluster += joined
                left = [chain for chain in left if chain not in joined]
            yield _largest_first(cluster)

    def _is_inside(self, chain: Chain) -> bool:
        """Inner, and touching no outer enemy: to capture it is no way out."""
        return self._outer.isdisjoint([chain, *self._layout.enemies(chain)])

    def _is_besieged(self, group: Group) -> bool:
        """Do outer enemies stand against it, or across one of its liberties?"""
        layout, enemy = self._layout, 3 - group[0].colour
        near = [p for chain in group for p in (*chain.stones, *chain.liberties)]
        near += layout.rim(near)
        return any(chain in self._outer for p in near for chain in layout.beside(p, enemy))

    def _parts(self, cluster: Group) -> Iterator[tuple[Group, float]]:
        """The whole, and then what may be cut off from it, each with its plausibility."""
        yield cluster, 1.0
        for chain in cluster:
            yield self._groups.at(chain.stones[0]), 0.8
            yield (chain,), 0.7

    def aims(self) -> Iterator[Aim]:
        layout = self._layout
        chains = [chain for chain in layout.chains() if chain.stones[0] not in layout.pass_alive]
        chains = list(_largest_first(chains))
        sides: list[tuple[Group, float]] = []
        for colour in (1, 2):
            own = [chain for chain in chains if chain.colour == colour]
            for cluster in self._clusters([chain for chain in own if chain not in self._outer]):
                odds = 1.0 if self._is_besieged(cluster) or not self._outer else 0.4
                sides += [(part, odds * more) for part, more in self._parts(cluster)]
            # A cutting string may face the open and still be short of breath.
            sides += [
                ((chain,), 0.6 / len(chain.liberties) ** 0.5)
                for chain in own
                if chain in self._outer and len(chain.liberties) <= 5 and self._cuts(chain)
            ]
            if self._view_of(colour) * 3 < self._view_of(3 - colour):
                sides += [(cluster, 0.3) for cluster in self._clusters(own)]
        for group, odds in sides:
            yield from self._ways(group, (), odds * size_of(group) ** _PREMIUM)
        strings: dict[Chain, float] = {}
        for group, odds in sides:
            for chain in group:
                strings[chain] = max(odds, strings.get(chain, 0.0))
        for one, one_odds in strings.items():
            for other in layout.enemies(one):
                black, white = (one,), (other,)
                if one.colour == 1 and other in strings and self._is_race(black, white):
                    smaller, larger = sorted((self._stake(one), self._stake(other)))
                    odds = min(one_odds, strings[other])
                    yield from self._ways(
                        black, white, odds * min(smaller + larger, 2.5 * smaller) ** _PREMIUM
                    )

    def _stake(self, chain: Chain) -> float:
        """The largest string of a group carries the others with it."""
        group = self._groups.at(chain.stones[0])
        return size_of(group if chain is group[0] and chain not in self._outer else (chain,))

    def _ways(self, group: Group, rival: Group, worth: float) -> Iterator[Aim]:
        if self._outer.isdisjoint(group + rival):
            yield Aim(group, rival, worth, frozenset(self._outer))
            worth *= _BREAKOUT
        yield Aim(group, rival, worth)

    def _view_of(self, colour: int) -> int:
        return sum(view for group, view in self._views.items() if group[0].colour == colour)

    def _cuts(self, chain: Chain) -> bool:
        enemies = self._layout.enemies(chain)
        return len({self._groups.at(enemy.stones[0]) for enemy in enemies}) > 1 and (
            not self._outer.issuperset(enemies)
        )

    def _is_race(self, black: Group, white: Group) -> bool:
        """Each cuts the other off, so that whoever captures is out."""
        for own, other in ((black, white), (white, black)):
            enemies = {enemy for chain in own for enemy in self._layout.enemies(chain)}
            if enemies.isdisjoint(other) or self._outer.isdisjoint(enemies.difference(other)):
                return False
        return True


def _largest_first(chains: Iterable[Chain]) -> Group:
    return tuple(sorted(chains, key=lambda chain: (-len(chain.stones), min(chain.stones))))
