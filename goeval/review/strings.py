"""What a page says of a string."""

import math
from typing import Any

from goeval.drawing import heat
from goeval.features.entropy import entropy
from goeval.go.board import Board, String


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
