"""What every picture of a board has: column letters, star points, and the part that is shown."""

from collections.abc import Collection
from typing import NamedTuple

COLUMN_LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
_NEAR_EDGE = 2  # a crop that would leave out no more lines than this shows the edge instead


class Window(NamedTuple):
    rows: range
    columns: range


def crop(
    columns: int, rows: int, points: Collection[tuple[int, int]] = (), margin: int = 1
) -> Window:
    """Around these (row, column) points. With none, the whole board."""

    def span(lines: list[int], size: int) -> range:
        start, stop = min(lines, default=0) - margin, max(lines, default=size) + margin + 1
        return range(
            0 if start <= _NEAR_EDGE else start, size if stop >= size - _NEAR_EDGE else stop
        )

    return Window(span([r for r, _ in points], rows), span([c for _, c in points], columns))


def star_points(columns: int, rows: int) -> set[tuple[int, int]]:
    """As (row, column). Small boards have none, and only large ones have them on the sides."""
    if min(columns, rows) < 9:
        return set()
    edge = 3 if min(columns, rows) >= 12 else 2
    across, down = [edge, columns - 1 - edge], [edge, rows - 1 - edge]
    centre = set()
    if columns % 2 and rows % 2:
        centre = {(rows // 2, columns // 2)}
        if min(columns, rows) >= 15:
            across.append(columns // 2)
            down.append(rows // 2)
    return centre | {(row, column) for row in down for column in across}
