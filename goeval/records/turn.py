"""Whose turn a problem's words say that it is."""

import re

from goeval.go.board import Colour
from goeval.records.header import Properties, simple_text

_PHRASES = (
    r"\b{english} to (?:play|move|live|kill|capture|win|escape|connect|cut)\b",
    r"\b{english} (?:plays |moves |goes )?first\b",
    r"\b{english}['’]s turn\b",
    r"^{english}(?:['’]s move| plays)(?:[.!]|$| and )",
    r"{asian} ?(?:先|番|선|차례)",
    r"\b{german} (?:ist )?am zug\b",
    r"\b{french} joue\b",
    r"\bход {russian}",
)
_WORDS: dict[Colour, dict[str, str]] = {
    "b": {
        "english": "(?:black|b)",
        "asian": "[黑黒흑]",
        "german": "schwarz",
        "french": "noir",
        "russian": "ч[её]рных",
    },
    "w": {
        "english": "(?:white|w)",
        "asian": "[白백]",
        "german": "wei(?:ß|ss)",
        "french": "blanc",
        "russian": "белых",
    },
}


def named_player(nodes: list[Properties]) -> Colour | None:
    """By the last text that names any, since a book's own note comes before its problem's."""
    for node in reversed(nodes):
        for name in "C", "N", "GN", "GC":
            text = simple_text(b" ".join(node.get(name, ()))).lower()
            named = [
                colour
                for colour, words in _WORDS.items()
                if text and re.search("|".join(_PHRASES).format(**words), text)
            ]
            if named:
                return named[0] if len(named) == 1 else None
    return None
