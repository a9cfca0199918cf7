"""What a page says of a string: its numbers, and its status with the reason for it."""

import math
from typing import Any, NamedTuple

from goeval.drawing import heat
from goeval.estimate.chances import Fate
from goeval.go.board import Board, String
from goeval.go.entropy import entropy
from goeval.reading.certainty import Certainty

_SURE = {"proved": "proved", "proved-given-walls": "proved if the walls hold"}
_PROOFS: dict[Fate, str] = {
    "alive": "It lives even if the opponent plays first.",
    "seki": "Neither side can attack the other without being captured.",
    "unsettled": "It lives or dies by who plays there first.",
    "dead": "It dies even if its owner plays first.",
}


class Standing(NamedTuple):
    fate: Fate
    label: str  # such as "dead (an estimate)"
    reason: str


def facts(board: Board, string: String) -> dict[str, Any]:
    """As words.js takes them."""
    count = entropy(board, string.stones[0])
    return {
        "colour": string.colour,
        "stones": string.stones,
        "liberties": string.liberties,
        "band": heat.band_of(count.value),
        "entropy": round(count.value, 2) if math.isfinite(count.value) else None,
        "moves": count.moves,
        "exact": count.exact,
    }


def standing(fate: Fate, certainty: Certainty, survival: float) -> Standing:
    if certainty != "estimated":
        return Standing(fate, f"{fate} ({_SURE[certainty]})", _PROOFS[fate])
    percent = 5 * round(20 * survival)
    chance = {0: "under 5%", 100: "over 95%"}.get(percent, f"about {percent}%")
    turn = " It depends on who plays there first." * (fate == "unsettled")
    return Standing(fate, f"{fate} (an estimate)", f"Its chance to live is {chance}.{turn}")
