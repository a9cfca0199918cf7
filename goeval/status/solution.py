"""How a fight ends, in users' terms."""

from dataclasses import dataclass
from typing import Literal

from goeval.estimate.chances import Fate
from goeval.go.board import Colour
from goeval.go.notebook import Pictured
from goeval.pickles import stored
from goeval.reading.certainty import Certainty
from goeval.reading.counting import RaceCount
from goeval.reading.result import Ko

Outcome = Literal["wins", "loses", "seki", "both-live"]
GoalName = Literal[
    "live",
    "kill",
    "race",
    "connect",
    "cut",
    "capture",
    "capture-either",
    "save",
    "escape",
    "points",
]
Source = Literal["named", "marks", "inferred", "most-urgent"]
GUESSED: tuple[Source, ...] = ("inferred", "most-urgent")


@stored
@dataclass(frozen=True, slots=True)
class Solution(Pictured):
    """How a fight ends for `to_play`, who starts with `move`: "PASS" if none is needed or helps.

    `ko` is "good" if the outcome needs a ko in which the opponent must threaten first, and "bad"
    if `to_play` must. `line` is best play from `move`; when all fails, `best_try` shows how.
    A proof with a `zone` holds whatever is played, and whatever lies outside those points; one
    without holds for play within `region`. "proved-given-walls" takes the `walls` as safe.
    `confidence` is how often such an outcome is right: from 0.5 to 1, and 1 if it is proved.
    For an estimate whose question was `guessed`, it is also no more than the chance that `move` is
    the problem's answer, if that is above 0.5.

    `stones` are of `colour`. A group lives if any part does, and `living` has the stones that do.
    `target` says how they were chosen; if not by name, `also` has other moves that do as well,
    and `shut_in` says that they were assumed unable to run out into the open.

    `explanation` says in words what the line shows. `difficulty` runs from 1 to 10, and is None
    if there is no move to find.

    `connect` has the two stones, if the question was whether they can be connected or cut.
    `goal` names the question. Where only the engine speaks for the move, it gains about so many
    `points`. If they are the goal, `sente` says whether the opponent must play the last move.
    """

    outcome: Outcome
    ko: Ko
    move: str
    line: tuple[str, ...]
    certainty: Certainty
    to_play: Colour
    stones: tuple[str, ...]
    against: tuple[str, ...] = ()
    best_try: tuple[str, ...] = ()
    walls: tuple[str, ...] = ()
    region: tuple[str, ...] = ()
    race: RaceCount | None = None
    nodes: int = 0
    colour: Colour | None = None
    living: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    target: Source = "named"
    shut_in: bool = False
    explanation: str = ""
    difficulty: float | None = None
    connect: tuple[str, ...] = ()
    confidence: float = 0.5
    goal: GoalName | None = None
    points: float | None = None
    sente: bool | None = None
    zone: tuple[str, ...] = ()

    @property
    def guessed(self) -> bool:
        """Was the question a guess? Then a proof is only of the answer to that question."""
        return self.target in GUESSED


def worth(found: Solution, colour: Colour) -> int:
    """How well this colour stands: 0 for a loss, 2 for a ko, 4 for a win, and seki between."""
    own = found.to_play == colour
    if found.ko:
        return 2
    if found.outcome in ("seki", "both-live"):
        return 2 if found.against else 3 if found.colour == colour else 1
    return 4 if (found.outcome == "wins") == own else 0


def fate_from(defence: Solution, attack: Solution) -> Fate | None:
    """Of their stones, with the owner and the opponent to play. None if the two disagree."""
    best, worst = worth(defence, defence.to_play), worth(attack, defence.to_play)
    if best < worst:
        return None
    if attack.outcome == defence.outcome == "seki" and not attack.ko:
        return "seki"
    return "alive" if worst >= 3 else "unsettled" if best else "dead"
