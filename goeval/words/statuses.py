"""A group's status, a fight and a lead, in a player's words."""

from typing import NamedTuple

from goeval.estimate.chances import Fate
from goeval.go.board import Colour, opponent, player_name
from goeval.reading.certainty import Certainty
from goeval.status.fights import Fight
from goeval.words.certainty import PHRASES
from goeval.words.plurals import count

_PROOFS = {
    "alive": "It lives even if the opponent plays first.",
    "seki": "Neither side can attack the other without being captured.",
    "unsettled": "It lives or dies by who plays there first.",
    "dead": "It dies even if its owner plays first.",
}


class StatusWords(NamedTuple):
    fate: Fate
    label: str  # such as "dead (an estimate)"
    reason: str


def status_words(fate: Fate, certainty: Certainty, survival: float, to_play: Colour) -> StatusWords:
    reason = _PROOFS[fate]
    if certainty == "estimated" and fate != "unsettled":
        percent = 5 * round(20 * survival)
        chance = {0: "under 5%", 100: "over 95%"}.get(percent, f"about {percent}%")
        reason = f"Its chance to live is {chance}, with {player_name(to_play)} to play."
    return StatusWords(fate, f"{fate} ({PHRASES[certainty]})", reason)


def in_a_line(fate: Fate) -> StatusWords:
    reason = {"alive": "It survives", "dead": "It is lost"}.get(fate, "Its fate stays open")
    return StatusWords(fate, f"{fate} ({PHRASES['estimated']})", f"{reason} in this line.")


def fight_words(fight: Fight) -> str:
    owner, other = player_name(fight.colour), player_name(opponent(fight.colour))
    sides = f"{owner} {fight.stones[0]}"
    if fight.against:
        sides += f" against {other} {fight.against[0]}"
    if fight.status == "unsettled":
        state = (
            f"{count(fight.stake, 'stone')} at stake{', with a ko' if fight.ko else ''}; "
            f"{other} attacks at {fight.attack}, {owner} defends at {fight.defence}"
        )
    else:
        state = "seki" if fight.status == "seki" else f"{other} has won the race"
    return f"{sides}: {state} ({PHRASES[fight.certainty]})"


def lead_words(lead: float) -> str:
    """From Black's lead."""
    if not (points := round(lead)):
        return "The game is about even."
    return (
        f"{player_name('b' if points > 0 else 'w')} leads by about {count(abs(points), 'point')}."
    )
