"""Boards as text."""

from collections.abc import Mapping, Sequence

from goeval.drawing.grid import COLUMN_LETTERS, star_points


def text_board(rows: Sequence[str], labels: Mapping[tuple[int, int], str] | None = None) -> str:
    """`rows` of X, O and dots, top first, with coordinates around them.

    `labels` puts one character after the point at each (row, column).
    """
    stars = star_points(len(rows[0]), len(rows))
    width = 3 if labels else 2
    margin = len(str(len(rows)))
    letters = "".join(letter.ljust(width) for letter in COLUMN_LETTERS[: len(rows[0])])
    lines = [f"{'':{margin}} {letters}".rstrip()]
    for r, row in enumerate(rows):
        points = "".join(
            f"{'+' if point == '.' and (r, c) in stars else point}"
            f"{(labels or {}).get((r, c), ''):{width - 1}}"
            for c, point in enumerate(row)
        )
        lines.append(f"{len(rows) - r:{margin}} {points}{len(rows) - r}")
    return "\n".join([*lines, lines[0]])
