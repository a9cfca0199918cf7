"""What a review has found out about a move, for `moments` to phrase. Points are vertices."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from goeval.estimate.chances import Fate
from goeval.go.board import Colour

Theme = Literal[
    "small",
    "needless",
    "overplay",
    "direction",
    "shape",
    "bad exchange",
    "sente",
    "weak group",
    "atari",
    "ladder",
    "life and death",
    "race",
    "cut",
    "ko",
]
# How stones stood before the move. "settled" ones needed no move, until it changed that.
Setting = Literal[
    "atari", "self-atari", "ladder", "race", "cut", "ko", "liberties", "shut in", "settled", "weak"
]


class Stones(NamedTuple):
    colour: Colour
    points: tuple[str, ...]  # the first gives them their name
    liberties: int | None  # None unless they are one string


class Move(NamedTuple):
    colour: Colour
    point: str
    names: tuple[str, ...]
    targets: tuple[Stones, ...] = ()  # the two strings that it cuts or connects


@dataclass(frozen=True, slots=True)
class Stake:
    """Stones that hang on the move, and their fates after the better one and the one played."""

    stones: Stones
    setting: Setting
    kept: Fate
    lost: Fate
    rival: Stones | None = None  # enemies beside them, which die if they live
    friend: Stones | None = None  # safe stones, from which they can be cut off
    ko: str | None = None
    eyes: int | None = None  # that they have so far, if they are a whole group
    is_plain_race: bool = False  # neither side has an eye, so liberties can be compared
    dependants: Stones | None = None  # a larger group, whose safety hangs on these few


@dataclass(frozen=True, slots=True)
class Ending:
    """What a line shows of the stones at stake."""

    key: str | None = None  # the winner's first move in their fight
    is_sure: bool = False  # of their fate
    capture: Literal["at once", "ladder", "net", "snapback", "later"] | None = None
    eyes: tuple[str, ...] = ()  # a point of each, if they end with two
    taken: Stones | None = None  # the loser's largest string that it captures


@dataclass(frozen=True, slots=True)
class Fault:
    """A theme of a move that loses no fight, with the stones or the point that bear it out."""

    theme: Theme
    stones: Stones | None = None
    point: str | None = None  # the answer, a better move nearby, or a ladder's breaker
    fate: Fate | None = None  # of the stone played


@dataclass(frozen=True, slots=True)
class Area:
    """Around a move: the fate of the mover's claim to it after each line, and stones that turn."""

    ninth: int  # of the board, in reading order
    kept: Fate
    lost: Fate
    stones: Stones | None


@dataclass(frozen=True, slots=True)
class Mistake:
    played: Move
    better: Move
    reply: Move
    points: float
    stake: Stake | None
    kept: Ending
    lost: Ending
    fault: Fault | None
    at_better: Area | None
    at_reply: Area | None
    is_punished: bool = False  # the reply is the game's next move
