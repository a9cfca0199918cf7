"""The story of a game, and of a group that died in it."""

from collections.abc import Iterable

from goeval.go.board import Colour, player_name
from goeval.words.facts import Stones
from goeval.words.moments import name
from goeval.words.plurals import listed
from goeval.words.statuses import lead_words

PHASES = {"opening": "opening", "middle": "middle game", "endgame": "endgame"}


def turning_point(loser: Colour, move: int, played: str) -> str:
    point = "a pass" if played == "PASS" else played
    return f"The game turned at move {move}, {point}: {player_name(loser)} never led again."


def last_lead(lead: float) -> str:
    return f"At the end: {lead_words(lead)}".replace(": The", ": the")


def losses(colour: Colour, phases: Iterable[tuple[str, float, int]]) -> str:
    """Each phase has the mean loss, and its costliest move."""
    parts = (
        f"{points:.1f} in the {PHASES[phase]} (most at move {move})"
        for phase, points, move in phases
    )
    return f"{player_name(colour)} lost, in points a move, {listed(parts)}."


def span(first: int, last: int) -> list[str]:
    return [f"The same chance was missed from move {first} to {last}."] if first < last else []


def death(stones: Stones, dead: int, captured: int | None, chance: tuple[int, str] | None) -> str:
    """They are `dead` from that move on. The last `chance` has its move's number and its point."""
    events = [] if captured and captured - dead <= 1 else [f"dead from about move {dead}"]
    events += [f"captured at move {captured}"] if captured else []
    story = f"{name(stones)}: {', '.join(events)}."
    return f"{story} The last chance was {chance[1]} at move {chance[0]}." if chance else story
