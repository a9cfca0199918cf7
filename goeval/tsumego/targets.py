"""What a problem might be about. A book leaves that unsaid, and takes the outer stones as safe."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations

from goeval.go.position import SIDES, Chain, Group, as_group, stones_of
from goeval.reading.escape import escape_chances
from goeval.status.judge import Judge

_THRESHOLDS = (0.3, 0.5)  # of the chance to escape: a string in between may be inner or outer
_SHUT_IN = 0.2  # of the chance to escape
_LINK = 2  # empty points between two strings that are as good as joined
_GAP = 4  # and between two that might be connected
_FEW, _NAKADE = 2, 3  # stones


@dataclass(frozen=True, slots=True)
class Target:
    """The life of `group`, its race with `rival`, or its connection to `friend`.

    If the `outer` strings are given, they are taken as safe, and as shutting the fight in.
    """

    group: Group
    rival: Group = ()
    friend: Group = ()
    outer: frozenset[Chain] | None = None
    may_spread: bool = field(default=False, compare=False)  # as a fight in a game does

    def has_stones_of(self, other: "Target") -> bool:
        """Is it the same stones, shut in for one and free to run for the other?"""
        ours, theirs = ((one.group, one.rival, one.friend) for one in (self, other))
        return self is not other and ours == theirs

    def overlaps(self, other: "Target") -> bool:
        """Are both about the life of parts of one group?"""
        is_life = not (self.rival or other.rival or self.friend or other.friend)
        return is_life and not set(self.group).isdisjoint(other.group)


def targets(judge: Judge, view: Collection[int] = ()) -> list[Target]:
    """With a `view`, only those that have a stone on its points."""
    found = [target for threshold in _THRESHOLDS for target in _Split(judge, threshold).targets()]
    once: dict[tuple[Group, Group, Group, bool], Target] = {}
    for one in (*found, *_connections(judge)):
        if not view or not set(view).isdisjoint(stones_of(one.group)):
            once.setdefault((one.group, one.rival, one.friend, one.outer is None), one)
    return list(once.values())


def marked_targets(judge: Judge, stones: Iterable[int]) -> list[Target]:
    """The marked strings of one colour, or the race between those of both, shut in and not."""
    chains = as_group({judge.position.chain(stone) for stone in stones})
    black, white = (tuple(c for c in chains if c.colour == colour) for colour in (1, 2))
    return list(_Split(judge, _THRESHOLDS[0]).of(black or white, white if black else ()))


def _connections(judge: Judge) -> Iterator[Target]:
    """Friends that are a few points apart, with an enemy near. The less free is at stake."""
    position, escape = judge.position, escape_chances(judge.position)
    near: dict[Group, set[int]] = {}
    for group in sorted(position.groups(), key=lambda group: max(map(escape.__getitem__, group))):
        near[group] = set(stones_of(group))
        for _ in range((_GAP + 1) // 2):
            near[group] |= position.rim(near[group])
    for one, other in combinations(near, 2):
        if one[0].colour == other[0].colour and not position.is_pass_alive(*one):
            between = near[one] & near[other] or position.rim(near[one]) & near[other]
            enemy = 3 - one[0].colour
            is_crossed = not set(position.neighbours(one)).isdisjoint(position.neighbours(other))
            if between and (is_crossed or any(any(position.beside(p, enemy)) for p in between)):
                yield Target(one, friend=other)


class _Split:
    """The position with each string as inner or outer, by its chance to escape."""

    def __init__(self, judge: Judge, threshold: float) -> None:
        self._position = position = judge.position
        self._escape = escape = escape_chances(position)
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

    def _parts(self, cluster: Group) -> Iterator[Group]:
        """The body and the whole."""
        main = self._position.group(cluster[0])
        yield tuple(chain for chain in cluster if chain in main or not self._is_stray(chain))
        yield cluster

    def targets(self) -> Iterator[Target]:
        position = self._position
        chains = as_group(c for c in position.chains() if not position.is_pass_alive(c))
        for colour in (1, 2):
            own = [chain for chain in chains if chain.colour == colour]
            inner = [chain for chain in own if chain not in self.outer]
            # If all of a colour's stones may get out, a loose wall may be meant.
            for cluster in self._clusters(inner or own):
                for part in self._parts(cluster):
                    yield from self.of(part)
        for chain in chains:
            yield from self.of(position.group(chain))
            yield from self.of((chain,))
            for enemy in position.enemies(chain) if chain.colour == 1 else ():
                if (
                    enemy in chains
                    and self._may_race(chain, enemy)
                    and self._may_race(enemy, chain)
                ):
                    yield from self.of((chain,), (enemy,))

    def _may_race(self, chain: Chain, rival: Chain) -> bool:
        """A few stones that touch no other group are in its eye space, or cut nothing."""
        beyond = set(self._position.enemies(chain)).difference(self._position.group(rival))
        return bool(beyond) or len(chain.stones) > _NAKADE

    def of(self, group: Group, rival: Group = ()) -> Iterator[Target]:
        """Inner stones are tried both as shut in and as free to run."""
        if self.outer.isdisjoint(group + rival):
            yield Target(group, rival, outer=frozenset(self.outer))
        yield Target(group, rival)
