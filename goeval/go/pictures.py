"""Positions and results as SVG, for files and notebooks."""

from collections.abc import Iterable, Mapping, Sequence

from goeval._core import board as core
from goeval.drawing.svg import Indices, svg_board
from goeval.go.board import Board, Colour, opponent


def indices(board: Board, vertex: str) -> Indices:
    return core.indices_of(board, core.point_of(board, vertex))


def position_svg(
    board: Board,
    entropies: Mapping[tuple[str, ...], float] | None = None,
    caption: str = "",
    ownership: Sequence[Sequence[float]] | None = None,
) -> str:
    """With the last move ringed, and a heat map if the strings' stones have `entropies`."""
    played = [vertex for _, vertex in board.moves[-1:] if vertex != "PASS"]
    return svg_board(
        board.to_diagram().splitlines(),
        heat={
            indices(board, stone): value
            for stones, value in (entropies or {}).items()
            for stone in stones
        },
        ownership=ownership,
        last=indices(board, played[0]) if played else None,
        caption=caption,
    )


def line_svg(
    board: Board, first: Colour, line: Sequence[str], stones: Iterable[str], caption: str
) -> str:
    """As books print a line: captured stones stay, and a move on a used point goes in a note."""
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
    return svg_board(
        ["".join(row) for row in rows],
        labels=labels,
        triangles={indices(board, stone) for stone in stones},
        caption=". ".join([caption, ", ".join(notes)]) if notes else caption,
    )
