"""What a problem might be about. A book leaves that unsaid, and takes the outer stones as safe."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from goeval.go.position import SIDES, Chain, Group, as_group, liberties_of, stones_of
from goeval.go.status import Groups

_THRESHOLDS = (0.3, 0.5)  # of the chance to escape: a string in between may be inner or outer
_SHUT_IN = 0.2  # of the chance to escape
_LINK = 2  # empty points between two strings that are as good as joined
_SIZE_POWER = 1.25  # a problem is about the big thing: a ko for all beats a sure small part
_MOST_TARGETS = 20
_FEW = 2  # stones
_NAKADE = 3  # so many stones in an eye are never one side of a race
_BREAKOUT = 0.5  # how plausible it is that a problem turns on inner stones running out


@dataclass(frozen=True, slots=True)
class Target:
    """The life of `group`, or its race with `rival`. `prior` is its size times its plausibility.

    If the `outer` strings are given, they are taken as safe, and as shutting the fight in.
    """

    group: Group
    rival: Group
    prior: float
    outer: frozenset[Chain] | None = None
    may_spread: bool = False  # as a fight in a game does

    def has_stones_of(self, other: "Target") -> bool:
        """Is it the same stones, shut in for one and free to run for the other?"""
        return self is not other and (self.group, self.rival) == (other.group, other.rival)

    def overlaps(self, other: "Target") -> bool:
        """Are both about the life of parts of one group?"""
        return not (self.rival or other.rival or set(self.group).isdisjoint(other.group))

    def implies(self, other: "Target") -> bool:
        """To win a race is to save one side of it, and to kill the other."""
        is_side = not other.rival and other.group[0] in self.group + self.rival
        return self.has_stones_of(other) or bool(self.rival and is_side)


def targets(groups: Groups, view: Collection[int] = ()) -> list[Target]:
    """The likeliest first. With a `view`, only those that have a stone on its points."""
    found: dict[tuple[frozenset[Chain], frozenset[Chain], bool], Target] = {}
    candidates = [
        target for threshold in _THRESHOLDS for target in _Split(groups, threshold).targets()
    ]
    if view:
        candidates = [t for t in candidates if not set(view).isdisjoint(stones_of(t.group))]
    for target in sorted(candidates, key=lambda target: -target.prior):
        found.setdefault(
            (frozenset(target.group), frozenset(target.rival), target.outer is None), target
        )
    return list(found.values())[:_MOST_TARGETS]


def marked_targets(groups: Groups, stones: Iterable[int]) -> list[Target]:
    """The marked strings of one colour, or the race between those of both, shut in and not."""
    chains = as_group({groups.position.chain(stone) for stone in stones})
    black, white = (tuple(c for c in chains if c.colour == colour) for colour in (1, 2))
    sides, prior = (black or white, white if black else ()), size_of(chains)
    outer = _Split(groups, _THRESHOLDS[0]).outer
    if outer.isdisjoint(chains):
        return [Target(*sides, prior, frozenset(outer)), Target(*sides, prior * _BREAKOUT)]
    return [Target(*sides, prior)]


def size_of(chains: Group) -> float:
    """Stones and the space about them, since a few loose stones may hold a whole corner."""
    return len(stones_of(chains)) + len(liberties_of(chains)) / 3


class _Split:
    """The position with each string as inner or outer, by its chance to escape."""

    def __init__(self, groups: Groups, threshold: float) -> None:
        self._position = position = groups.position
        self._escape = escape = groups.life.escape_chances
        self.outer = {
            chain
            for group in position.groups()
            if max(escape[chain] for chain in group) >= threshold or position.is_pass_alive(*group)
            for chain in group
        }
        self._spread_outer()

    def _spread_outer(self) -> None:
        """Strings with a clear way to an outer friend are outer too: B, but not C.

        . A . B . O . .
        . . . . O C O .
        """
        position = self._position
        queue = sorted(self.outer, key=hash)
        for chain in queue:
            front = set(chain.stones)
            for _ in range(_LINK):
                front = {
                    p
                    for p in position.rim(front)
                    if position.line(p) > 1 and not any(position.beside(p, 3 - chain.colour))
                }
                friends = {friend for p in front for friend in position.beside(p, chain.colour)}
                friends = {c for f in friends for c in self._position.group(f)} - self.outer
                self.outer |= friends
                queue += friends

    def _clusters(self, chains: list[Chain]) -> Iterator[Group]:
        """Strings of one colour that share a space: within a jump, or around the same prisoner."""
        position, left = self._position, list(chains)

        def reach(chain: Chain) -> set[int]:
            prisoners = [c for c in position.enemies(chain) if c not in self.outer]
            beyond = [p for c in prisoners if self._is_inside(c) for p in (*c.stones, *c.liberties)]
            return {*chain.liberties, *position.rim(chain.liberties), *beyond}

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
            yield as_group(cluster)

    def _is_inside(self, chain: Chain) -> bool:
        """Inner, and touching no outer enemy: to capture it is no way out."""
        return self.outer.isdisjoint([chain, *self._position.enemies(chain)])

    def _is_attacked(self, group: Group) -> bool:
        """Do outer enemies stand against it, or across one of its liberties?"""
        position, enemy = self._position, 3 - group[0].colour
        near = [p for chain in group for p in (*chain.stones, *chain.liberties)]
        near += position.rim(near)
        return any(chain in self.outer for p in near for chain in position.beside(p, enemy))

    def _is_stray(self, chain: Chain) -> bool:
        """A stone or two that may get away alone, which would not be the group's life."""
        position = self._position
        near = [*chain.liberties, *position.rim(chain.liberties)]
        return len(chain.stones) <= _FEW and (
            self._escape[chain] > _SHUT_IN
            or any(
                friend in self.outer for p in near for friend in position.beside(p, chain.colour)
            )
        )

    def _parts(self, cluster: Group) -> Iterator[tuple[Group, float]]:
        """The body, the whole, and what may be cut off from it, each with its plausibility."""
        main = self._position.group(cluster[0])
        body = tuple(chain for chain in cluster if chain in main or not self._is_stray(chain))
        yield body, 1.0
        yield cluster, 0.5
        for chain in cluster:
            yield self._position.group(chain), 0.8
            yield (chain,), 0.7

    def targets(self) -> Iterator[Target]:
        position = self._position
        chains = as_group(c for c in position.chains() if not position.is_pass_alive(c))
        sides: list[tuple[Group, float]] = []
        for colour in (1, 2):
            own = [chain for chain in chains if chain.colour == colour]
            for cluster in self._clusters([chain for chain in own if chain not in self.outer]):
                chance = 1.0 if self._is_attacked(cluster) or not self.outer else 0.4
                sides += [(part, chance * more) for part, more in self._parts(cluster)]
            # A cutting string may face the open and still be short of liberties.
            sides += [((c,), 0.7) for c in own if c in self.outer and self._cuts(c)]
            if own and self.outer.issuperset(own) and self._is_hemmed_in(colour):
                sides += [(cluster, 0.5) for cluster in self._clusters(own)]
        for group, chance in sides:
            yield from self._targets_of(group, (), chance * size_of(group) ** _SIZE_POWER)
        for black in (chain for chain in chains if chain.colour == 1):
            for white in (chain for chain in chains if chain in position.enemies(black)):
                chance = self._race_chance(black, white) * self._race_chance(white, black)
                smaller, larger = sorted((self._stake(black), self._stake(white)))
                stake = min(smaller + larger, 2.5 * smaller)
                yield from self._targets_of((black,), (white,), chance * stake**_SIZE_POWER)

    def _is_hemmed_in(self, colour: int) -> bool:
        """Is the likeliest string to escape the other colour's? Then a loose wall may be meant."""
        return max(self._escape, key=self._escape.__getitem__).colour != colour

    def _stake(self, chain: Chain) -> float:
        """The largest string of a group carries the others with it."""
        group = self._position.group(chain)
        return size_of(group if chain is group[0] and chain not in self.outer else (chain,))

    def _targets_of(self, group: Group, rival: Group, prior: float) -> Iterator[Target]:
        if not (prior := prior * self._danger(group) * self._danger(rival)):
            return
        if self.outer.isdisjoint(group + rival):
            gap = max(max(self._escape[chain] for chain in group + rival) - _SHUT_IN, 0.0)
            yield Target(group, rival, prior * (1 - 2 * gap), frozenset(self.outer))
            prior *= min(_BREAKOUT + 2 * gap, 1.0)
        yield Target(group, rival, prior)

    def _danger(self, side: Group) -> float:
        """How plausible it is that these stones are in danger at all."""
        if not side:
            return 1.0
        free = max(side, key=self._escape.__getitem__)
        danger = 1 - max(self._escape[free] - _SHUT_IN, 0.0)
        if free in self.outer and len(side) == 1:
            group = self._position.group(free)
            danger *= min(max(6 - len(free.liberties), 0) / 3, 1.0)
            danger *= 1.0 if free is max(group, key=self._escape.__getitem__) else 0.7
        return danger

    def _cuts(self, chain: Chain) -> bool:
        enemies = self._position.enemies(chain)
        return len({self._position.group(enemy) for enemy in enemies}) > 1 and any(
            self._escape[enemy] < _THRESHOLDS[-1] for enemy in enemies
        )

    def _race_chance(self, chain: Chain, rival: Chain) -> float:
        """Would capturing `chain` settle things for `rival`? It does if that is the way out."""
        beyond = set(self._position.enemies(chain)).difference(self._position.group(rival))
        if not self.outer.isdisjoint(beyond):
            return 1.0
        return 0.5 if len(chain.stones) > _NAKADE else 0.3 if beyond else 0.0
