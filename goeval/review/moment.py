"""A move that mattered."""

from dataclasses import dataclass, field
from typing import Literal

from goeval.estimate.tree import Values
from goeval.go.board import Colour, opponent, player_name
from goeval.pickles import stored
from goeval.reading.certainty import Certainty
from goeval.words.certainty import PHRASES
from goeval.words.facts import Theme
from goeval.words.lessons import findable
from goeval.words.plurals import count

Kind = Literal[
    "missed-save",
    "missed-kill",
    "lost-race",
    "lost-stones",
    "lost-connection",
    "lost-ko",
    "lost-points",
    "wasted-move",
]
Basis = Literal["reader", "estimator"]

_TITLES: dict[Kind, str] = {
    "missed-save": "misses a save",
    "missed-kill": "misses a kill",
    "lost-race": "loses a race",
    "lost-stones": "loses a fight over a few stones",
    "lost-connection": "loses a connection",
    "lost-ko": "loses a ko",
    "lost-points": "loses points",
    "wasted-move": "spends a move on a settled group",
}


@stored
@dataclass(frozen=True, slots=True)
class Moment:
    """The public fields are the JSON's. `stones` and `against` stand as before the move."""

    move: int
    colour: Colour
    played: str
    kind: Kind
    stake: int
    stones: tuple[str, ...]
    against: tuple[str, ...]  # the other side of a race
    better: str  # the move played, if no other is better
    line: tuple[str, ...]  # from `better`
    punishment: tuple[str, ...]  # the opponent's line after `played`
    certainty: Certainty  # of the fight; the points are always an estimate
    explanation: str
    points: float
    span: tuple[int, int]  # the first and last move at which the same chance was missed
    basis: Basis
    themes: tuple[Theme, ...] = ()  # the likeliest first
    names: dict[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    _headline: str = field(default="", repr=False, compare=False)  # if the kind says too little
    findable: float | None = None  # the chance that a player of this rank keeps the result
    # Black's ownership in `line` and in `punishment`.
    _owners: tuple[Values, ...] = field(default=(), repr=False, compare=False)

    @property
    def title(self) -> str:
        played = "passes and" if self.played == "PASS" else self.played
        return f"{player_name(self.colour)} {played} {self._headline or _TITLES[self.kind]}"

    @property
    def standing(self) -> str:
        """Such as "about 20 points; 9 stones at stake; proved"."""
        parts = [f"about {count(round(self.points), 'point')}"] if self.points >= 1 else []
        parts += [f"{count(self.stake, 'stone')} at stake"] if self.stake else []
        return "; ".join([*parts, PHRASES[self.certainty]])

    @property
    def how_findable(self) -> str:
        return "" if self.findable is None or not self.points else findable(self.findable)

    @property
    def better_moves(self) -> list[tuple[Colour, str]]:
        return turns(self.colour, self.line)

    @property
    def punishing_moves(self) -> list[tuple[Colour, str]]:
        return turns(opponent(self.colour), self.punishment)


def turns(first: Colour, line: tuple[str, ...]) -> list[tuple[Colour, str]]:
    return [(opponent(first) if i % 2 else first, vertex) for i, vertex in enumerate(line)]


def spelt(moves: list[tuple[Colour, str]]) -> str:
    """Such as "B D4, W elsewhere, B E5"."""
    return ", ".join(f"{c.upper()} {vertex.replace('PASS', 'elsewhere')}" for c, vertex in moves)
