"""Positions and results as SVG, for files and notebooks."""

from collections.abc import Iterable, Sequence

from goeval.drawing.grid import Window, crop
from goeval.drawing.svg import Indices, svg_board
from goeval.drawing.text import text_board
from goeval.go.board import Board, Colour, indices, opponent

_WIDEST_PROBLEM = 13  # lines
_SURROUNDINGS = 3


def fight_window(board: Board, points: Iterable[str]) -> Window:
    """All the stones of a problem. In a game, or a page of problems, the part around `points`."""
    fight = [indices(board, vertex) for vertex in points if vertex != "PASS"]
    stones = [indices(board, stone) for string in board.strings() for stone in string.stones]
    whole, near = crop(*board.size, fight + stones), crop(*board.size, fight, _SURROUNDINGS)
    is_spread = min(len(whole.rows), len(whole.columns)) > _WIDEST_PROBLEM
    return near if is_spread else whole


def numbered(
    board: Board, first: Colour, line: Sequence[str]
) -> tuple[list[str], dict[Indices, str], str]:
    """Rows, labels and a note such as "5 at 1, 6 elsewhere". As in books, captured stones stay."""
    rows = [list(row) for row in board.to_diagram().splitlines()]
    labels: dict[Indices, str] = {}
    notes = []
    for number, vertex in enumerate(line, 1):
        if vertex == "PASS":
            notes.append(f"{number} elsewhere")
            continue
        row, column = at = indices(board, vertex)
        if rows[row][column] != ".":
            notes.append(f"{number} at {labels.get(at, vertex)}")
            continue
        rows[row][column] = "X" if (first if number % 2 else opponent(first)) == "b" else "O"
        labels[at] = str(number)
    return ["".join(row) for row in rows], labels, ", ".join(notes)


def line_svg(
    board: Board, first: Colour, line: Sequence[str], stones: Sequence[str], caption: str
) -> str:
    rows, labels, note = numbered(board, first, line)
    return svg_board(
        rows,
        labels=labels,
        triangles={indices(board, stone) for stone in stones},
        caption=f"{caption.rstrip('.')}. {note}" if note else caption,
        window=fight_window(board, [*stones, *line]),
    )


def line_text(board: Board, first: Colour, line: Sequence[str], stones: Sequence[str]) -> str:
    """The `stones` have a tick after them, and each move its number."""
    rows, labels, note = numbered(board, first, line)
    ticks = {indices(board, stone): "'" for stone in stones}
    picture = text_board(rows, ticks | labels, fight_window(board, [*stones, *line]))
    return f"{picture}\n{note}" if note else picture
