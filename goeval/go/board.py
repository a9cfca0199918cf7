"""Boards and their strings."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from sys import intern
from typing import TYPE_CHECKING, Any, Literal, Self

from goeval._core import board as core
from goeval.drawing.text import text_board
from goeval.errors import GoevalError, expect
from goeval.pickles import stored

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Colour = Literal["b", "w"]
Point = str | tuple[int, int]

_SYMBOLS = ".XO"


def parse_colour(colour: str) -> Colour:
    """b, w, black or white, in any case."""
    return letter(core.colour_of(colour))


def opponent(colour: Colour) -> Colour:
    return "w" if colour == "b" else "b"


def letter(colour: int) -> Colour:
    """Of one of the core's colours."""
    return "b" if colour == 1 else "w"


def player_name(colour: Colour | int) -> str:
    return "Black" if colour in ("b", 1) else "White"


def vertices(board: Board, points: Iterable[int]) -> tuple[str, ...]:
    """The core's points as users see them."""
    return tuple(intern(core.vertex_of(board, p)) for p in points)


def indices(board: Board, point: Point) -> tuple[int, int]:
    """Its row from the top, and its column."""
    return core.indices_of(board, core.point_of(board, point))


def last_stone(board: Board) -> tuple[int, int] | None:
    """Where the last move was played, unless it was a pass."""
    return next((indices(board, move) for _, move in board.moves[-1:] if move != "PASS"), None)


def ends_in_passes(board: Board, count: int) -> bool:
    return [move for _, move in board.moves[-count:]] == ["PASS"] * count


@stored
@dataclass(frozen=True, slots=True)
class String:
    """Solidly connected stones and their liberties, each in reading order from the top left."""

    colour: Colour
    stones: tuple[str, ...]
    liberties: tuple[str, ...]


class Board(core.CoreBoard):
    """A Go board of 2 to 25 lines each way: `Board(19)`, or `Board(columns, rows)`.

    Points are GTP vertices in either case, or (row, column) with the top row first. Simple ko
    always holds; `superko=True` forbids any repeated position and `suicide=True` allows suicide.
    """

    __slots__ = ()

    @classmethod
    def from_diagram(cls, text: str, *, suicide: bool = False, superko: bool = False) -> Self:
        """From rows of X (black), O (white) and dots, top first. Spaces are ignored."""
        expect(text, str, "a diagram is text")
        rows = [row for line in text.splitlines() if (row := "".join(line.split()))]
        if not rows:
            raise GoevalError("the diagram is empty")
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise GoevalError(
                    f"row {number} of the diagram has {len(row)} points; row 1 has {len(rows[0])}"
                )
            if stray := row.strip(".XOxo"):
                raise GoevalError(f"row {number} of the diagram has {stray[0]!r}: use X, O and .")
        board = cls(len(rows[0]), len(rows), suicide=suicide, superko=superko)
        core.set_cells(board, bytes(map(_SYMBOLS.index, "".join(rows).upper())))
        return board

    @classmethod
    def from_array(cls, array: ArrayLike, *, suicide: bool = False, superko: bool = False) -> Self:
        """From a 2-D array, top row first: 1 black, -1 white, 0 empty."""
        import numpy as np

        try:
            grid = np.asarray(array)
        except ValueError:
            raise GoevalError("the rows of the array differ in length") from None
        if grid.ndim != 2 or grid.dtype.kind not in "biuf":
            raise GoevalError(f"a board is a 2-D array of numbers, not {grid.dtype}{grid.shape}")
        board = cls(grid.shape[1], grid.shape[0], suicide=suicide, superko=superko)
        for row, column in np.argwhere(~np.isin(grid, (-1, 0, 1)))[:1]:
            raise GoevalError(
                f"the array has {grid[row, column]} at ({row}, {column}): "
                "use 1 for black, -1 for white and 0 for empty"
            )
        core.set_cells(board, (grid.astype(np.int8) % 3).tobytes())
        return board

    @classmethod
    def from_sgfmill(cls, board: Any) -> Self:
        """From an `sgfmill.boards.Board`."""
        if not hasattr(board, "list_occupied_points"):
            raise GoevalError(f"expected an sgfmill board, not {board!r:.40}")
        made = cls(board.side)
        stones = [(c, (board.side - 1 - r, k)) for c, (r, k) in board.list_occupied_points()]
        made.setup(
            black=[point for colour, point in stones if colour == "b"],
            white=[point for colour, point in stones if colour == "w"],
        )
        return made

    def setup(
        self,
        *,
        black: Iterable[Point] = (),
        white: Iterable[Point] = (),
        empty: Iterable[Point] = (),
    ) -> None:
        """Places and removes stones without capturing, and forgets the moves played so far.

        If a string would have no liberties, this raises GoevalError and changes nothing.
        """
        contents = bytearray(core.cells(self))
        for cell, points in enumerate((empty, black, white)):
            expect(points, Iterable, "setup takes lists of points")
            for point in points:
                row, column = indices(self, point)
                contents[row * self.size[0] + column] = cell
        core.set_cells(self, bytes(contents))

    def string(self, point: Point) -> String:
        """The string with a stone at `point`."""
        return self._string(core.stone_of(self, point))

    def strings(self) -> list[String]:
        """Every string, in reading order."""
        return [self._string(stone) for stone in core.heads(self)]

    def pass_alive(self) -> tuple[str, ...]:
        """The stones that cannot be captured even if their owner always passes (Benson's test)."""
        return vertices(self, core.pass_alive(self))

    def _string(self, stone: int) -> String:
        stones, liberties, _ = core.string_at(self, stone)
        colour: Colour = "b" if self[core.indices_of(self, stone)] == "b" else "w"
        return String(colour, vertices(self, stones), vertices(self, liberties))

    def to_array(self) -> NDArray[np.int8]:
        """The inverse of `from_array`."""
        import numpy as np

        cells = np.frombuffer(core.cells(self), np.uint8).reshape(self.size[::-1])
        return np.array([0, 1, -1], np.int8)[cells]

    def to_diagram(self) -> str:
        """The inverse of `from_diagram`."""
        text, columns = "".join(_SYMBOLS[cell] for cell in core.cells(self)), self.size[0]
        return "\n".join(text[start : start + columns] for start in range(0, len(text), columns))

    def __eq__(self, other: object) -> bool:
        """Boards are equal when their stones are."""
        if not isinstance(other, Board):
            return NotImplemented
        return self.size == other.size and core.cells(self) == core.cells(other)

    def __str__(self) -> str:
        return text_board(self.to_diagram().splitlines())

    def _repr_svg_(self) -> str:
        from goeval.drawing.svg import svg_board  # kept out of start-up

        return svg_board(self.to_diagram().splitlines(), last=last_stone(self))

    def __repr__(self) -> str:
        return f"Board.from_diagram({self.to_diagram()!r})"


def before_its_moves(board: Board) -> Board:
    """A copy with every move taken back, which leaves the stones that were set up."""
    start = board.copy()
    for _ in board.moves:
        start.undo()
    return start


def rectangle(board: Board, text: str) -> list[tuple[int, int]]:
    """The points of a vertex, or between two such as A1:F4."""
    corners = [indices(board, end) for end in text.split(":", 1)]
    rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    return [(row, column) for row in rows for column in columns]


def check_board(board: object) -> None:
    """Passing a record instead of its board is an easy slip."""
    expect(board, Board, "expected a Board")
