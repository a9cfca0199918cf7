"""Whose turn a problem's words say that it is."""

import re

from goeval.go.board import Colour
from goeval.records.header import Properties, simple_text

_PHRASES = (
    r"\b{0} to (?:play|move|live|kill|capture|win|escape|connect|cut)\b|\b{0}['’]s turn\b"
    r"|\b{0} (?:plays |moves |goes )?first\b|^{0}(?:['’]s move| plays)(?:[.!]|$| and )"
    r"|{1} ?(?:先|番|선|차례)|\b{2} (?:ist )?am zug\b|\b{3} joue\b|\bход {4}"
)
_TO_PLAY: dict[Colour, str] = {  # in English, East Asian languages, German, French and Russian
    "b": _PHRASES.format("(?:black|b)", "[黑黒흑]", "schwarz", "noir", "ч[её]рных"),
    "w": _PHRASES.format("(?:white|w)", "[白백]", "wei(?:ß|ss)", "blanc", "белых"),
}


def named_player(nodes: list[Properties]) -> Colour | None:
    """By the last text that names any, since a book's own note comes before its problem's."""
    for node in reversed(nodes):
        for name in "C", "N", "GN", "GC":
            text = simple_text(b" ".join(node.get(name, ()))).lower()
            named = [colour for colour, words in _TO_PLAY.items() if re.search(words, text)]
            if named:
                return named[0] if len(named) == 1 else None
    return None
