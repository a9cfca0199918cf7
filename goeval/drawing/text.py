"""Boards as text."""

from collections.abc import Mapping, Sequence

from goeval.drawing.grid import COLUMN_LETTERS, Window, crop, star_points


def text_board(
    rows: Sequence[str],
    labels: Mapping[tuple[int, int], str] | None = None,
    window: Window | None = None,
) -> str:
    """`rows` of X, O and dots, top first, with coordinates around them.

    `labels` puts a character or two after the point at each (row, column). A `window` has
    coordinates only along the board's own edges, or else above and to the left.
    """
    labels, size = labels or {}, (len(rows[0]), len(rows))
    down, across = window or crop(*size)
    stars = star_points(*size)
    width = 2 + max(map(len, labels.values()), default=0)
    has_right, has_bottom = across.stop == size[0], down.stop == size[1]
    margin = len(str(len(rows))) if across.start == 0 or not has_right else 0
    letters = f"{'':{margin}} {''.join(COLUMN_LETTERS[c].ljust(width) for c in across)}".rstrip()
    lines = [letters] * (down.start == 0 or not has_bottom)
    for r in down:
        points = "".join(
            f"{'+' if rows[r][c] == '.' and (r, c) in stars else rows[r][c]}"
            f"{labels.get((r, c), ''):{width - 1}}"
            for c in across
        )
        number = str(len(rows) - r)
        lines.append(f"{number * bool(margin):>{margin}} {points}{number * has_right}".rstrip())
    return "\n".join(lines + [letters] * has_bottom)
