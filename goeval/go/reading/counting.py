"""The arithmetic of a capturing race, as players count it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from goeval.go.board import Colour
from goeval.go.reading.layout import EDGE, SIDES, Chain, Layout, stones_of
from goeval.go.reading.verdict import Reading

_LARGEST_EYE = 12


@dataclass(frozen=True, slots=True)
class LibertyCount:
    """One side's own liberties: `eye` is what its `eye_size` points are worth, inf if it lives."""

    outside: int
    eye_size: int
    eye: float

    @property
    def total(self) -> float:
        return self.outside + self.eye


@dataclass(frozen=True, slots=True)
class RaceCount:
    """`exact` is False if approach moves, ko or an unsettled eye make it more than a count."""

    black: LibertyCount
    white: LibertyCount
    shared: int
    exact: bool

    def lead(self, colour: Colour) -> float:
        """The liberties that `colour` has in hand once the shared ones are dealt out.

        It captures if that is at least 0 on its own turn, or at least 1 on the opponent's.
        """
        own, other = (self.black, self.white) if colour == "b" else (self.white, self.black)
        if math.isinf(other.total):
            return -math.inf
        if _rank(own) > _rank(other):
            return own.total - other.total + self.shared
        both_eyeless = self.shared > 0 and _rank(other) == 0
        return own.total - other.total - self.shared + both_eyeless


def _rank(count: LibertyCount) -> int:
    return count.eye_size if count.eye_size > 3 else min(count.eye_size, 1)


def count_race(reading: Reading) -> RaceCount:
    arena = reading.arena
    own, other = ({p for c in side for p in c.liberties} for side in (arena.group, arena.rival))
    counts: dict[int, LibertyCount] = {}
    exact = True
    for colour, liberties in (
        (arena.group[0].colour, own - other),
        (arena.rival[0].colour, other - own),
    ):
        question = reading.questions[colour]
        question.begin(3 - colour, 0)
        read = question.reader.count_eye()
        if read is None:
            counts[colour] = _by_eye(arena.layout, arena.sides(colour)[0], liberties)
        else:
            counts[colour] = LibertyCount(len(liberties) - read.inside, read.eye_size, read.eye)
        exact &= read is not None and (read.exact or math.isinf(read.eye))
    return RaceCount(counts[1], counts[2], len(own & other), exact)


def _by_eye(layout: Layout, chains: Sequence[Chain], liberties: set[int]) -> LibertyCount:
    """For what the eye solver cannot read: liberties at face value, split by being enclosed."""
    stones = set(stones_of(chains))
    eye: set[int] = set()
    for start in liberties:
        space = [start]
        for p in space:
            space += [
                q
                for q in (p + side for side in SIDES)
                if layout.colour[q] != EDGE and q not in stones and q not in space
            ]
            if len(space) > _LARGEST_EYE:
                break
        else:
            eye.update(space)
    return LibertyCount(len(liberties - eye), len(eye), len(liberties & eye))
