"""Reads another engine's `showboard`. GTP leaves its form open, but most engines draw alike."""

import re

from goeval.drawing.grid import COLUMN_LETTERS
from goeval.errors import GoevalError
from goeval.go.board import Board


def read_diagram(text: str) -> Board | None:
    """From a line of column letters, and numbered rows with X, O, . or + under each letter."""
    lines = text.splitlines()
    top = next((i for i, line in enumerate(lines) if re.match(r"(?i) +A B\b", line)), None)
    if top is None:
        return None
    places = []
    for letter, word in zip(COLUMN_LETTERS, re.finditer(r"\S+", lines[top].upper()), strict=False):
        if word[0] != letter:
            break
        places.append(word.start())
    numbers, rows = list[int](), list[str]()
    for line in lines[top + 1 :]:
        if numbers[-1:] != [1] and (number := re.match(r" *([0-9]{1,2})\b", line)):
            numbers.append(int(number[1]))
            rows.append("".join(line[place : place + 1].strip() or "?" for place in places))
    if numbers != list(range(len(rows), 0, -1)):
        return None
    try:
        return Board.from_diagram("\n".join(rows).replace("+", "."))
    except GoevalError:
        return None
