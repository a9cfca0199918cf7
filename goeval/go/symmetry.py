"""The eight ways of turning a board, and the one orientation of a game that all eight share."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeVar

from goeval._core import board as core
from goeval.go.board import Board, vertices
from goeval.go.position import Position

Cell = TypeVar("Cell")


def turns(rows: Sequence[Sequence[Cell]]) -> Iterator[list[Sequence[Cell]]]:
    columns = list(zip(*rows, strict=True))
    for down, across, lines in product((1, -1), (1, -1), (rows, columns)):
        yield [line[::across] for line in lines[::down]]


def upright(board: Board) -> tuple[Board, dict[str, str]]:
    """The turned game, and for each of its vertices the one that it came from."""
    width, height = board.size
    grid = [range(row * width, (row + 1) * width) for row in range(height)]
    games = (_turned(board, rows) for rows in turns(grid))
    return min(games, key=lambda game: (game[0].size, core.cells(game[0]), game[0].moves))


def _turned(board: Board, rows: list[Sequence[int]]) -> tuple[Board, dict[str, str]]:
    turned, order = Board(len(rows[0]), len(rows)), [cell for row in rows for cell in row]
    old, new = (vertices(one, Position(one).points) for one in (board, turned))
    back = {vertex: old[cell] for vertex, cell in zip(new, order, strict=True)}
    to, state = {back[vertex]: vertex for vertex in back} | {"PASS": "PASS"}, board.__getstate__()
    state["size"], state["cells"] = turned.size, bytes(state["cells"][cell] for cell in order)
    state["moves"] = [(colour, to[vertex]) for colour, vertex in state["moves"]]
    turned.__setstate__(state)
    return turned, back
