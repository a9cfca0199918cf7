"""The arithmetic of a capturing race, as players count it."""

import math
from dataclasses import dataclass, replace

from goeval._core.reading import LifeReader, race_lead
from goeval.go.board import Colour
from goeval.go.position import Group, Position, liberties_of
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
    exact = True
    for colour in fight.colours:
        own, other = map(liberties_of, fight.own_first(colour))
        liberties = own - other
        reader = Question(fight, colour, 3 - colour).begin(0)
        assert isinstance(reader, LifeReader)
        eye = reader.count_eye()
        if eye is None:
            counts[colour] = _at_face_value(fight.position, fight.sides(colour)[0], liberties)
        else:
            counts[colour] = LibertyCount(len(liberties) - eye.inside, eye.eye_size, eye.eye)
        position, sides = fight.position, fight.group + fight.rival
        outside = (p for p in liberties if not position.enclosed([p], sides, _LARGEST_EYE))
        approach = sum(position.is_protected(p, colour) for p in outside)
        counts[colour] = replace(counts[colour], approach=min(approach, counts[colour].outside))
        exact &= eye is not None and (eye.exact or math.isinf(eye.eye))
    return RaceCount(counts[1], counts[2], len(own & other), exact)


def _at_face_value(position: Position, side: Group, liberties: set[int]) -> LibertyCount:
    """For what the eye solver cannot read: an enclosed liberty counts as one of the eye's."""
    eye = {p for start in liberties for p in position.enclosed([start], side, _LARGEST_EYE)}
    return LibertyCount(len(liberties - eye), len(eye), len(liberties & eye))
