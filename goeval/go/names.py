"""What a player would call a move."""

from collections.abc import Iterator
from itertools import combinations

from goeval._core import board as core
from goeval._core.reading import read_capture
from goeval._core.truth import NO, YES
from goeval.go.board import Board, Point, check_board, vertices
from goeval.go.ladders import ladder_outcome
from goeval.go.position import CORNERS, SIDES, Chain, Position
from goeval.go.shapes import shape_names, side_names, views
from goeval.go.tesuji import name_capture

_MOVER, _OPPONENT = 1, 2
_NODES, _PROOF_NODES = 300, 2_000  # for each string that is read


def name_move(board: Board, point: Point) -> tuple[str, ...]:
    """The names of a move by the side to play, the most telling first. It may have none."""
    check_board(board)
    after = board.copy()
    after.play(board.to_play, point)  # an illegal move is refused with its reason
    if core.point_of(board, point) == core.PASS_POINT:
        return ("pass",)
    if after[point] is None:
        return ("suicide",)
    rows = _upright(board, point)
    place = divmod("".join(rows).index("*"), len(rows[0]))
    before = Board.from_diagram("\n".join(rows).replace("*", "."))
    move, turns = _Move(before, place), views(rows, *place)
    shapes = shape_names(turns)
    ataris = move.ataris()
    is_cut = "cut" in shapes or move.cuts()
    names = [
        *move.tesuji(),
        *move.captures(),
        *(["double atari"] if ataris > 1 else []),
        *(["wedge"] if "wedge" in shapes else ["cut"] if is_cut else []),
        *(["atari"] if ataris else []),
        *(["connection"] if move.connects() else []),
        *move.own_ataris(),
        *(["peep"] if move.peeps() else []),
        *side_names(turns),
        *shapes,
    ]
    return tuple(dict.fromkeys(names))


def _upright(board: Board, point: Point) -> list[str]:
    """The one diagram that all eight turns and both colours share, so that reading agrees too."""
    text = board.to_diagram()
    grid = [list(row) for row in text.split()]
    row, column = core.indices_of(board, core.point_of(board, point))
    grid[row][column] = "*"
    swap = str.maketrans("XO", "OX" if board.to_play == "w" else "XO")
    return min(
        ["".join(line[::across]).translate(swap) for line in lines[::down]]
        for lines in (grid, [list(line) for line in zip(*grid, strict=True)])
        for down in (1, -1)
        for across in (1, -1)
    )


class _Move:
    """A move of Black's, with the positions on either side of it."""

    def __init__(self, board: Board, place: tuple[int, int]) -> None:
        self.point = core.point_of(board, place)
        self.before = Position(board)
        board.play("b", place)
        self.after = Position(board)
        self.taken = board.captures["b"]

    @property
    def own(self) -> Chain:
        return self.after.chain(self.point)

    def tesuji(self) -> Iterator[str]:
        """How it catches a string, where the capture is proved."""
        near, board = [self.point, *sorted(self.after.rim([self.point]))], self.after.board
        for chain in dict.fromkeys(c for p in near for c in self.after.beside(p, _OPPONENT)):
            stone = chain.stones[0]
            if self.taken or len(chain.liberties) > 3 or not _is_lost(board, stone):
                continue
            found = read_capture(board, stone, False, None, _PROOF_NODES, None, True)
            vertex, *line = vertices(board, [stone, self.point, *found.line])
            if found.code or not found.proved:
                continue
            kind = name_capture(self.before.board, vertex, True, line)
            is_atari = len(chain.liberties) == 1 < len(self.before.chain(stone).liberties)
            if kind == "snapback" and len(line) == 3 and len(self.own.stones) == 1:
                yield kind
            elif _is_lost(self.before.board, stone):
                continue
            elif is_atari and ladder_outcome(board, vertex, False)[0]:
                yield "ladder"
            elif kind == "net":
                yield kind

    def captures(self) -> Iterator[str]:
        is_lone = len(self.own.stones) == len(self.own.liberties) == 1
        if self.taken:
            yield from ("capture", "ko") if is_lone and self.taken == 1 else ("capture",)
        elif is_lone and self.own.contacts:
            yield "throw-in"

    def ataris(self) -> int:
        return sum(len(c.liberties) == 1 for c in set(self.after.beside(self.point, _OPPONENT)))

    def own_ataris(self) -> Iterator[str]:
        if len(self.own.liberties) == 1 and not self.taken:
            yield "self-atari"
        elif any(len(c.liberties) == 1 for c in self.before.beside(self.point, _MOVER)):
            yield from ("escape",) if len(self.own.liberties) > 1 else ()

    def cuts(self) -> bool:
        """Does it take the last point at which two strings could join?"""
        return _is_cutting_point(self.before, self.point) and len(self.own.contacts) > 1

    def connects(self) -> bool:
        """Solidly, or so that no one move can come between two strings that one could have."""
        if len(set(self.before.beside(self.point, _MOVER))) > 1:
            return True
        near = [self.point + step for step in (*SIDES, *CORNERS, *(2 * side for side in SIDES))]
        stones = [p for p in near if self.before.colour[p] == _MOVER]
        return any(
            _are_linked(self.after, one, self.point)
            and _are_linked(self.after, other, self.point)
            and not _are_linked(self.before, one, other)
            and not any(
                _are_linked(self.before, one, p) and _are_linked(self.before, other, p)
                for p in stones
            )
            for one, other in combinations(stones, 2)
        )

    def peeps(self) -> bool:
        """Does it threaten, from a step away, a cut whose stone could not be caught?"""
        if any(self.after.beside(self.point, _OPPONENT)):
            return False
        for p in self.after.rim([self.point]):
            if _is_cutting_point(self.after, p):
                board = self.after.board.copy()
                core.force(board, "b", core.indices_of(board, p))
                cut = Position(board)
                if cut.is_catchable(cut.chain(p)) is not YES:
                    return True
        return False


def _is_lost(board: Board, stone: int) -> bool:
    """By a short reading, though its owner moves first."""
    return read_capture(board, stone, False, None, _NODES).wins is NO


def _shared(one: Chain, other: Chain) -> set[int]:
    return set(one.liberties).intersection(other.liberties)


def _is_cutting_point(position: Position, p: int) -> bool:
    pairs = combinations(set(position.beside(p, _OPPONENT)), 2)
    return any(_shared(*pair) == {p} for pair in pairs)


def _are_linked(position: Position, first: int, second: int) -> bool:
    one, other = position.chain(first), position.chain(second)
    shared = _shared(one, other)
    return one is other or len(shared) > 1 or any(position.is_protected(p, _MOVER) for p in shared)
