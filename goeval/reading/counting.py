"""The arithmetic of a capturing race, as players count it."""

import math
from dataclasses import dataclass

from goeval._core.reading import LifeReader, race_lead
from goeval.go.board import Colour
from goeval.go.position import liberties_of
from goeval.pickles import stored
from goeval.reading.fight import Fight
from goeval.reading.question import Question

_LARGEST_EYE = 12


@stored
@dataclass(frozen=True, slots=True)
class LibertyCount:
    """One side's own liberties: `eye` is what its `eye_size` points are worth, inf if it lives.

    The opponent cannot fill `approach` of the `outside` ones without self-atari.
    """

    outside: int
    eye_size: int
    eye: float
    approach: int = 0

    @property
    def total(self) -> float:
        return self.outside + self.eye


@stored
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
        if math.isinf(other.total) or math.isinf(own.total):
            return -math.inf if math.isinf(other.total) else math.inf
        return race_lead(
            int(own.total), own.eye_size, int(other.total), other.eye_size, self.shared
        )


def count_race(fight: Fight) -> RaceCount:
    counts: dict[int, LibertyCount] = {}
    position, sides, exact = fight.position, fight.group + fight.rival, True
    for colour in fight.colours:
        own, other = map(liberties_of, fight.own_first(colour))
        liberties = own - other
        reader = Question(fight, colour, 3 - colour).begin(0)
        assert isinstance(reader, LifeReader)
        if (eye := reader.count_eye()) is not None:
            inside, size, worth = eye.inside, eye.eye_size, eye.eye
        else:  # for what the eye solver cannot read, an enclosed liberty is one of the eye's
            walls = fight.sides(colour)[0]
            space = {p for one in liberties for p in position.enclosed([one], walls, _LARGEST_EYE)}
            inside, size, worth = len(liberties & space), len(space), len(liberties & space)
        free = (p for p in liberties if not position.enclosed([p], sides, _LARGEST_EYE))
        outside = len(liberties) - inside
        approach = sum(position.is_protected(p, colour) for p in free)
        counts[colour] = LibertyCount(outside, size, worth, min(approach, outside))
        exact &= eye is not None and (eye.exact or math.isinf(eye.eye))
    return RaceCount(counts[1], counts[2], len(own & other), exact)
