"""What a review has found out about a move, for `moments` to phrase. Points are vertices."""

from typing import Literal, NamedTuple

from goeval.estimate.chances import Fate
from goeval.go.board import Colour

_Fault = Literal["small", "needless", "overplay", "direction", "shape", "bad exchange", "sente"]
Theme = Literal[_Fault, "weak group", "atari", "ladder", "life and death", "race", "cut", "ko"]
Capture = Literal["at once", "ladder", "net", "snapback", "later"]
# How stones stood before the move. "settled" ones needed no move, until it changed that.
Setting = Literal[
    "atari",
    "self-atari",
    "ladder",
    "race",
    "cut",
    "ko",
    "liberties",
    "shut in",
    "settled",
    "base",
    "weak",
]


class Stones(NamedTuple):
    colour: Colour
    points: tuple[str, ...]  # the first gives them their name
    liberties: int | None  # None unless they are one string


class Move(NamedTuple):
    colour: Colour
    point: str
    names: tuple[str, ...]
    targets: tuple[Stones, ...] = ()  # two strings, which it parts or joins


class Stake(NamedTuple):
    """Stones that hang on the move, and their fates after the better one and the one played."""

    stones: Stones
    setting: Setting
    kept: Fate
    lost: Fate
    rival: Stones | None = None  # enemies beside them, which die if they live
    friend: Stones | None = None  # safe stones, from which they can be cut off
    ko: str | None = None
    eyes: int | None = None  # that they have so far, if they are a whole group
    is_plain_race: bool = False  # the liberties are level, and neither side has an eye
    dependants: Stones | None = None  # a larger group, whose safety hangs on these few


class Ending(NamedTuple):
    """What a line shows."""

    is_sure: bool = False  # of the fate of the stones at stake
    is_told: bool = False  # its first move is at the place that the lesson is about
    capture: Capture | None = None
    eyes: tuple[str, ...] = ()  # a point of each, if they end with two
    taken: Stones | None = None  # the loser's largest string that it captures
    takes_at_once: bool = False  # its first move does that
    links_at_once: bool = False  # its first move makes one string of the stones and their friend


class Fault(NamedTuple):
    """A theme of a move that loses no fight, with the stones or the point that bear it out."""

    theme: Theme
    stones: Stones | None = None
    point: str | None = None  # the answer, a better move nearby, or a ladder's breaker
    worth: float = 0.0  # the points that a small move gains where it is played


class Area(NamedTuple):
    """Where the two lines differ."""

    ninth: int  # of the board, in reading order
    point: str  # the empty one whose owner changes most
    points: float
    is_kept: bool  # it is the player's after the better move
    is_lost: bool  # it is the opponent's after the one played


class Mistake(NamedTuple):
    played: Move
    better: Move
    reply: Move
    points: float
    stake: Stake | None
    kept: Ending
    lost: Ending
    fault: Fault | None
    area: Area | None
    is_punished: bool = False  # the reply is the game's next move
