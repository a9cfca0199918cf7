"""What a result rests on, and the certainty that follows. No other code decides that."""

from enum import Flag, auto
from typing import Literal, get_args

Certainty = Literal["proved", "proved-given-walls", "estimated"]  # the surest first


class Assumed(Flag):
    """A result carries the assumptions of every search that went into it."""

    NOTHING = 0
    WALLS = auto()  # play is kept to a region, whose walls are sound but not pass-alive
    REGION = auto()  # the region is open, or has a doubtful wall
    NO_ESCAPE = auto()  # in a problem, the inner stones cannot run out between the outer ones
    CAPTORS = auto()  # it turns on whether the stones that could capture the group live
    HEURISTIC = auto()  # a value from MCTS or alpha-beta, or a heuristic cut
    UNFINISHED = auto()  # a search met its limit
    KO_THREATS = auto()  # it may turn on how many ko threats there are
    RULES = auto()  # the board's suicide or superko makes no difference

    @property
    def certainty(self) -> Certainty:
        if self & ~Assumed.WALLS:
            return "estimated"
        return "proved-given-walls" if self else "proved"

    @classmethod
    def unless_exact(cls, exact: bool) -> "Assumed":
        return cls.NOTHING if exact else cls.HEURISTIC


def weakest(*certainties: Certainty) -> Certainty:
    return max(certainties, key=get_args(Certainty).index)
