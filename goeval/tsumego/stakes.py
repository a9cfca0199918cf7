"""Turns the strings that change hands into questions for the reader."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from goeval.go.position import Chain, Group, Position, as_group

_ALIKE = 0.5  # of a string's swing: another with so much shares its fate
_LEAST_SWING, _SLIGHT = 0.02, 0.4  # the second is of the largest stake
_GAP = 4  # empty points between two strings that might be connected
_NAKADE = 3  # stones


class Stake(NamedTuple):
    """The life of `group`, or its race with `rival`."""

    group: Group
    rival: Group = ()


def stakes(position: Position, swings: Mapping[Chain, float]) -> dict[Stake, float]:
    """Each with its size beside the largest, which comes first. Slight ones are left out."""

    def weight(chains: Group) -> float:
        return sum(swings[c] * (len(c.stones) + len(c.liberties) / 3) for c in chains)

    found: dict[Stake, float] = {}
    swings = {chain: max(swing, _LEAST_SWING) for chain, swing in swings.items()}
    left = sorted(swings, key=lambda chain: -weight((chain,)))
    while left and (not found or swings[left[0]] > _LEAST_SWING):
        alike = [chain for chain in swings if swings[chain] > _ALIKE * swings[left[0]]]
        group = _group(position, left[0], [chain for chain in left if chain in alike])
        left = [chain for chain in left if chain not in group]
        found.setdefault(Stake(group), weight(group))
        pairs = (as_group((own, enemy)) for own in group for enemy in position.enemies(own))
        races = [pair for pair in pairs if set(pair) <= set(alike) and _may_race(position, pair)]
        for race in races:  # a lopsided one is rather about the larger side's life
            found.setdefault(Stake(race[:1], race[1:]), 2 * min(weight((c,)) for c in race))
    largest = max(found.values(), default=0.0)
    ranked = sorted(found, key=lambda stake: -found[stake])
    return {stake: found[stake] / largest for stake in ranked if found[stake] >= _SLIGHT * largest}


def friend_of(position: Position, chain: Chain, safe: Collection[Chain]) -> Chain | None:
    """The nearest safe string that it is not joined to, but might be."""
    near = set(chain.liberties)
    for _ in range(_GAP):
        friends = {friend for p in near for friend in position.beside(p, chain.colour)}
        if found := as_group(friends.intersection(safe).difference(position.group(chain))):
            return found[0]
        near |= position.rim(near)
    return None


def _group(position: Position, first: Chain, alike: list[Chain]) -> Group:
    """With its friends within a jump."""
    friends = [chain for chain in alike if chain.colour == first.colour]
    group = [first]
    for member in group:
        near = {*member.liberties, *position.rim(member.liberties)}
        group += [c for c in friends if c not in group and not near.isdisjoint(c.liberties)]
    return as_group(group)


def _may_race(position: Position, pair: Group) -> bool:
    """A few stones that touch no other group are in its eye space, or cut nothing."""
    return all(
        len(chain.stones) > _NAKADE or set(position.enemies(chain)) - set(position.group(rival))
        for chain, rival in (pair, pair[::-1])
    )
