"""The checker's own board, on which a set of points is a bit mask."""

from collections.abc import Iterable, Iterator

from goeval.go.board import Board

_COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


def points_of(points: int) -> Iterator[int]:
    while points:
        yield points & -points
        points &= points - 1


class Grid:
    """`stones`, `empty` and `pass_alive` are those of the position that a proof starts from."""

    def __init__(self, board: Board) -> None:
        columns, rows = board.size
        self._columns = columns
        self._names = [f"{c}{row}" for row in range(rows, 0, -1) for c in _COLUMNS[:columns]]
        self.bit = {name: 1 << i for i, name in enumerate(self._names)}
        self.everywhere = (1 << len(self._names)) - 1
        left, right = (self.mask(self._names[i::columns]) for i in (0, columns - 1))
        self._off_left, self._off_right = ~left, ~right
        ends = self.mask(self._names[:columns] + self._names[-columns:])
        # X X X .    A corner point, its two neighbours, and one more on either edge.
        # X . . .
        threes = [p | self.beside(p) for p in points_of(ends & (left | right))]
        self.bent_fours = [
            three | p
            for three in threes
            for p in points_of(self.beside(three) & ~three & (ends | left | right))
        ]
        self.stones = {c: self.mask(p for p in self._names if board[p] == c) for c in "bw"}
        self.empty = self.everywhere - sum(self.stones.values())
        self.pass_alive = sum(self.living(own, self.empty, 0) for own in self.stones.values())

    def mask(self, vertices: Iterable[str]) -> int:
        return sum({self.bit[vertex] for vertex in vertices})

    def vertices(self, points: int) -> list[str]:
        return [self._names[p.bit_length() - 1] for p in points_of(points)]

    def beside(self, points: int) -> int:
        across = (points & self._off_right) << 1 | (points & self._off_left) >> 1
        return (across | points << self._columns | points >> self._columns) & self.everywhere

    def flood(self, start: int, within: int) -> int:
        reached = start & within
        while more := self.beside(reached) & within & ~reached:
            reached |= more
        return reached

    def parts(self, points: int) -> Iterator[int]:
        while points:
            yield (part := self.flood(points & -points, points))
            points &= ~part

    def captures(self, own: int, other: int, empty: int, point: int) -> int | None:
        """The stones that a move takes, or None if it is suicide."""
        empty &= ~point
        taken = 0
        for stone in points_of(self.beside(point) & other):
            taken |= self._without_liberty(stone, other, empty)
        return None if not taken and self._without_liberty(point, own, empty) else taken

    def is_ko(self, other: int, point: int, taken: int) -> bool:
        """Could the stone that took these from `other` be taken straight back?"""
        return taken.bit_count() == 1 and not self.beside(point) & ~other

    def _without_liberty(self, string: int, stones: int, empty: int) -> int:
        while not (near := self.beside(string)) & empty:
            if not near & stones & ~string:
                return string
            string |= near & stones
        return 0

    def living(self, stones: int, empty: int, safe: int, unknown: int = 0) -> int:
        """The stones that pass Benson's test, with the strings in `safe` taken as alive."""
        spaces = list(self.parts(self.everywhere & ~stones & ~self.flood(unknown, ~stones)))
        alive = stones
        while True:
            kept = safe
            for string in self.parts(alive & ~safe):
                elsewhere = empty & ~self.beside(string)
                if sum(not space & elsewhere for space in spaces) > 1:
                    kept |= string
            if kept == alive:
                return alive
            alive = kept
            spaces = [s for s in spaces if not self.beside(s) & stones & ~alive]
