"""What a problem might be about. A book leaves that unsaid, and takes the outer stones as safe."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from goeval.go.problems.outlook import freedoms
from goeval.go.reading.layout import SIDES, Chain, stones_of
from goeval.go.status import Group, Groups

_BARS = (0.3, 0.5)  # of freedom: a string in between may be inner or outer
_SHUT_IN = 0.2  # of freedom
_LINK = 2  # empty points between two strings that are as good as joined
_PREMIUM = 1.25  # a problem is about the big thing: a ko for all beats a sure small part
_MOST_AIMS = 20
_FEW = 2  # stones
_NAKADE = 3  # so many stones in an eye are never one side of a race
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
    may_spread: bool = False  # as a fight in a game does

    def is_twin_of(self, other: "Aim") -> bool:
        """The same stones, in the other frame."""
        return self is not other and (self.group, self.rival) == (other.group, other.rival)

    def overlaps(self, other: "Aim") -> bool:
        """Are both about the life of parts of one group?"""
        return not (self.rival or other.rival or set(self.group).isdisjoint(other.group))

    def implies(self, other: "Aim") -> bool:
        """To win a race is to save one side of it, and to kill the other."""
        is_side = not other.rival and other.group[0] in self.group + self.rival
        return self.is_twin_of(other) or bool(self.rival and is_side)


def aims(groups: Groups) -> list[Aim]:
    """The likeliest first."""
    found: dict[tuple[frozenset[Chain], frozenset[Chain], bool], Aim] = {}
    freedom = freedoms(groups.layout)
    candidates = [aim for bar in _BARS for aim in _Scene(groups, freedom, bar).aims()]
    for aim in sorted(candidates, key=lambda aim: -aim.worth):
        found.setdefault((frozenset(aim.group), frozenset(aim.rival), aim.outer is None), aim)
    return list(found.values())[:_MOST_AIMS]


def marked_aims(groups: Groups, stones: Iterable[int]) -> list[Aim]:
    """The marked strings of one colour, or the race between those of both, in each frame."""
    chains = _largest_first({groups.layout.chain(stone) for stone in stones})
    black, white = (tuple(c for c in chains if c.colour == colour) for colour in (1, 2))
    sides, worth = (black or white, white if black else ()), size_of(chains)
    outer = _Scene(groups, freedoms(groups.layout), _BARS[0]).outer
    if outer.isdisjoint(chains):
        return [Aim(*sides, worth, frozenset(outer)), Aim(*sides, worth * _BREAKOUT)]
    return [Aim(*sides, worth)]


def size_of(chains: Group) -> float:
    """Stones and the room about them, since a few loose stones may hold a whole corner."""
    return len(stones_of(chains)) + len({p for c in chains for p in c.liberties}) / 3


class _Scene:
    """The position with each string taken as inner or outer: those whose freedom reaches `bar`."""

    def __init__(self, groups: Groups, freedom: dict[Chain, float], bar: float) -> None:
        self._groups, self._layout, self._freedom = groups, groups.layout, freedom
        self.outer = {
            chain
            for group in groups.all()
            if max(freedom[chain] for chain in group) >= bar or groups.is_pass_alive(group)
            for chain in group
        }
        self._spread_outer()

    def _spread_outer(self) -> None:
        """Strings with a clear way to an outer friend are outer too: B, but not C.

        . A . B . O . .
        . . . . O C O .
        """
        layout = self._layout
        queue = sorted(self.outer, key=hash)
        for chain in queue:
            front = set(chain.stones)
            for _ in range(_LINK):
                front = {
                    p
                    for p in layout.rim(front)
                    if layout.line(p) > 1 and not any(layout.beside(p, 3 - chain.colour))
                }
                friends = {friend for p in front for friend in layout.beside(p, chain.colour)}
                friends = {c for f in friends for c in self._groups.at(f.stones[0])} - self.outer
                self.outer |= friends
                queue += friends

    def _clusters(self, chains: list[Chain]) -> Iterator[Group]:
        """Strings of one colour that share a space: within a jump, or around the same prisoner."""
        layout, left = self._layout, list(chains)

        def reach(chain: Chain) -> set[int]:
            prisoners = [c for c in layout.enemies(chain) if c not in self.outer]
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
        return self.outer.isdisjoint([chain, *self._layout.enemies(chain)])

    def _is_besieged(self, group: Group) -> bool:
        """Do outer enemies stand against it, or across one of its liberties?"""
        layout, enemy = self._layout, 3 - group[0].colour
        near = [p for chain in group for p in (*chain.stones, *chain.liberties)]
        near += layout.rim(near)
        return any(chain in self.outer for p in near for chain in layout.beside(p, enemy))

    def _is_stray(self, chain: Chain) -> bool:
        """A stone or two that may get away alone, which would not be the group's life."""
        layout = self._layout
        near = [*chain.liberties, *layout.rim(chain.liberties)]
        return len(chain.stones) <= _FEW and (
            self._freedom[chain] > _SHUT_IN
            or any(friend in self.outer for p in near for friend in layout.beside(p, chain.colour))
        )

    def _parts(self, cluster: Group) -> Iterator[tuple[Group, float]]:
        """The body, the whole, and what may be cut off from it, each with its plausibility."""
        main = self._groups.at(cluster[0].stones[0])
        body = tuple(chain for chain in cluster if chain in main or not self._is_stray(chain))
        yield body, 1.0
        yield cluster, 0.5
        for chain in cluster:
            yield self._groups.at(chain.stones[0]), 0.8
            yield (chain,), 0.7

    def aims(self) -> Iterator[Aim]:
        layout = self._layout
        chains = _largest_first(c for c in layout.chains() if not layout.is_pass_alive(c))
        sides: list[tuple[Group, float]] = []
        for colour in (1, 2):
            own = [chain for chain in chains if chain.colour == colour]
            for cluster in self._clusters([chain for chain in own if chain not in self.outer]):
                odds = 1.0 if self._is_besieged(cluster) or not self.outer else 0.4
                sides += [(part, odds * more) for part, more in self._parts(cluster)]
            # A cutting string may face the open and still be short of breath.
            sides += [((c,), 0.7) for c in own if c in self.outer and self._cuts(c)]
            if own and self.outer.issuperset(own) and self._is_hemmed_in(colour):
                sides += [(cluster, 0.5) for cluster in self._clusters(own)]
        for group, odds in sides:
            yield from self._ways(group, (), odds * size_of(group) ** _PREMIUM)
        for black in (chain for chain in chains if chain.colour == 1):
            for white in (chain for chain in chains if chain in layout.enemies(black)):
                odds = self._race_odds(black, white) * self._race_odds(white, black)
                smaller, larger = sorted((self._stake(black), self._stake(white)))
                stake = min(smaller + larger, 2.5 * smaller)
                yield from self._ways((black,), (white,), odds * stake**_PREMIUM)

    def _is_hemmed_in(self, colour: int) -> bool:
        """Has the other colour the freest string? Then a wall may be meant, however loose."""
        return max(self._freedom, key=self._freedom.__getitem__).colour != colour

    def _stake(self, chain: Chain) -> float:
        """The largest string of a group carries the others with it."""
        group = self._groups.at(chain.stones[0])
        return size_of(group if chain is group[0] and chain not in self.outer else (chain,))

    def _ways(self, group: Group, rival: Group, worth: float) -> Iterator[Aim]:
        if not (worth := worth * self._danger(group) * self._danger(rival)):
            return
        if self.outer.isdisjoint(group + rival):
            gap = max(max(self._freedom[chain] for chain in group + rival) - _SHUT_IN, 0.0)
            yield Aim(group, rival, worth * (1 - 2 * gap), frozenset(self.outer))
            worth *= min(_BREAKOUT + 2 * gap, 1.0)
        yield Aim(group, rival, worth)

    def _danger(self, side: Group) -> float:
        """How plausible it is that these stones are in danger at all."""
        if not side:
            return 1.0
        free = max(side, key=self._freedom.__getitem__)
        danger = 1 - max(self._freedom[free] - _SHUT_IN, 0.0)
        if free in self.outer and len(side) == 1:
            group = self._groups.at(free.stones[0])
            danger *= min(max(6 - len(free.liberties), 0) / 3, 1.0)
            danger *= 1.0 if free is max(group, key=self._freedom.__getitem__) else 0.7
        return danger

    def _cuts(self, chain: Chain) -> bool:
        enemies = self._layout.enemies(chain)
        return len({self._groups.at(enemy.stones[0]) for enemy in enemies}) > 1 and any(
            self._freedom[enemy] < _BARS[-1] for enemy in enemies
        )

    def _race_odds(self, chain: Chain, rival: Chain) -> float:
        """Would capturing `chain` settle things for `rival`? It does if that is the way out."""
        beyond = set(self._layout.enemies(chain)).difference(self._groups.at(rival.stones[0]))
        if not self.outer.isdisjoint(beyond):
            return 1.0
        return 0.5 if len(chain.stones) > _NAKADE else 0.3 if beyond else 0.0


def _largest_first(chains: Iterable[Chain]) -> Group:
    return tuple(sorted(chains, key=lambda chain: (-len(chain.stones), min(chain.stones))))
