"""A move that mattered."""

from dataclasses import dataclass
from typing import Literal

from goeval.go.board import Colour, opponent, player_name
from goeval.go.reading.certainty import Certainty

Kind = Literal["missed-save", "missed-kill", "lost-race", "wasted-move"]

_TITLES: dict[Kind, str] = {
    "missed-save": "misses a save",
    "missed-kill": "misses a kill",
    "lost-race": "loses a race",
    "wasted-move": "spends a move on a settled group",
}
_OWN_GOALS: dict[Kind, str] = {
    "missed-save": "throws away a living group",
    "missed-kill": "revives a dead group",
}
_CERTAINTY_WORDS: dict[Certainty, str] = {
    "proved": "proved",
    "proved-given-walls": "proved if the walls hold",
    "estimated": "an estimate",
}


@dataclass(frozen=True, slots=True)
class Moment:
    """The fields are the JSON's. `stones` and `against` stand as they did before the move."""

    move: int
    colour: Colour
    played: str
    kind: Kind
    stake: int
    stones: tuple[str, ...]
    against: tuple[str, ...]  # the other side of a race
    better: str  # "PASS" is any move elsewhere
    line: tuple[str, ...]  # from `better`
    punishment: tuple[str, ...]  # the opponent's line after `played`
    certainty: Certainty
    explanation: str

    @property
    def title(self) -> str:
        played = "passes and" if self.played == "PASS" else self.played
        titles = _TITLES | _OWN_GOALS if self.better == "PASS" else _TITLES
        return f"{player_name(self.colour)} {played} {titles[self.kind]}"

    @property
    def standing(self) -> str:
        """Such as "9 stones at stake; an estimate"."""
        stake = f"{self.stake} stones at stake; " if self.stake else ""
        return stake + _CERTAINTY_WORDS[self.certainty]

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
