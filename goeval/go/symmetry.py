"""A game in the one of its eight orientations that all eight share."""

from goeval._core import board as core
from goeval.go.board import Board


def upright(board: Board) -> tuple[Board, dict[str, str]]:
    """The turned game, and for each of its vertices the one that it came from."""
    turns = (_turned(board, way) for way in range(8))
    return min(turns, key=lambda turn: (turn[0].size, core.cells(turn[0]), turn[0].moves))


def _turned(board: Board, way: int) -> tuple[Board, dict[str, str]]:
    state, (width, height) = board.__getstate__(), board.size
    grid = [[(row, column) for column in range(width)] for row in range(height)]
    grid = [list(line) for line in zip(*grid, strict=True)] if way & 1 else grid
    grid = [line[:: -1 if way & 2 else 1] for line in grid[:: -1 if way & 4 else 1]]
    turned = Board(len(grid[0]), len(grid))
    back = {
        _vertex(turned, (row, column)): _vertex(board, point)
        for row, line in enumerate(grid)
        for column, point in enumerate(line)
    }
    to = {old: new for new, old in back.items()} | {"PASS": "PASS"}
    state["size"] = turned.size
    state["cells"] = bytes(state["cells"][row * width + c] for line in grid for row, c in line)
    state["moves"] = [(colour, to[vertex]) for colour, vertex in state["moves"]]
    turned.__setstate__(state)
    return turned, back


def _vertex(board: Board, indices: tuple[int, int]) -> str:
    return core.vertex_of(board, core.point_of(board, indices))
