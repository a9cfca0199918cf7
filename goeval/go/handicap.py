"""Where handicap stones go, as (row, column), and how many a game began with."""

from collections.abc import Sequence
from itertools import product

from goeval.go.board import Board, Colour


def opening_handicap(
    start: Board, moves: Sequence[tuple[Colour, str]], stated: int = 0
) -> tuple[int, int]:
    """Black's stones before White's first, if two or more, and the moves that placed them.

    White may pass between them. If White too plays a run of stones, it is a position being set up.
    """
    diagram = start.to_diagram()
    run = next((i for i, (c, move) in enumerate(moves) if c == "w" and move != "PASS"), len(moves))
    placed = [number for number, (_, move) in enumerate(moves[:run], 1) if move != "PASS"]
    stones = diagram.count("X") + len(placed)
    if stones < 2 or "O" in diagram or [c for c, _ in moves[run : run + 2]] == ["w", "w"]:
        return stated, 0
    handicap = stated or stones
    return handicap, max(placed[: max(0, handicap - diagram.count("X"))], default=0)


def fixed_points(
    columns: int, rows: int, count: int, *, japanese: bool = False
) -> list[tuple[int, int]]:
    """The star points, or as many as the board has.

    GTP puts the third stone at the upper left, and the Japanese custom at the lower right.
    """
    if min(columns, rows) < 7:
        return []
    top, left = (3 if lines >= 13 else 2 for lines in (rows, columns))
    bottom, right, middle, centre = rows - 1 - top, columns - 1 - left, rows // 2, columns // 2
    points = [(bottom, left), (top, right), (top, left), (bottom, right)]
    if japanese and count == 3:
        del points[2]
    if count <= 4 or min(columns, rows) == 7 or not columns % 2 or not rows % 2:
        return points[:count]
    points += [(middle, left), (middle, right), (bottom, centre), (top, centre)]
    if count in (6, 8):
        return points[:count]
    return [*points[: count - 1], (middle, centre)]


def free_points(columns: int, rows: int, count: int) -> list[tuple[int, int]]:
    """The star points, then always the point with most room around it."""
    points = fixed_points(columns, rows, count)
    # Squared distances, at first to the nearest point off the board.
    room = {
        (row, column): min(row + 1, column + 1, rows - row, columns - column) ** 2
        for row, column in product(range(rows), range(columns))
    }
    for placed in range(count):
        if placed == len(points):
            points.append(max(room, key=room.__getitem__))
        row, column = points[placed]
        room = {(r, c): min(d, (r - row) ** 2 + (c - column) ** 2) for (r, c), d in room.items()}
    return points
