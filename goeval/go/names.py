"""What a player would call a move, and the tesuji that take a line of moves to show."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from goeval._core import board as core
from goeval._core.board import PASS_POINT
from goeval._core.reading import read_capture
from goeval._core.truth import NO, YES
from goeval.go.board import Board, Point, check_board, indices, vertices
from goeval.go.position import CORNERS, EMPTY, SIDES, Position, shared_liberties
from goeval.go.shapes import shape_names, side_names, view_of
from goeval.go.symmetry import turns
from goeval.go.tesuji import ladder_outcome, name_capture

_MOVER, _OPPONENT = 1, 2
_NODES, _PROOF_NODES = 300, 2_000  # for each string that is read
_FIRST_MOVES = ("net", "wedge", "clamp")  # of `name_move`'s names
_UNDER = 3  # the fewest stones to play under


def name_move(board: Board, point: Point) -> tuple[str, ...]:
    """The names of a move by the side to play, the most telling first. It may have none."""
    check_board(board)
    after = board.copy()
    after.play(board.to_play, point)  # an illegal move is refused with its reason
    if core.point_of(board, point) == PASS_POINT:
        return ("pass",)
    if after[point] is None:
        return ("suicide",)
    grid = [list(row) for row in board.to_diagram().split()]
    row, column = indices(board, point)
    grid[row][column] = "*"
    swap = str.maketrans("XO", "OX" if board.to_play == "w" else "XO")
    diagrams = [["".join(line).translate(swap) for line in lines] for lines in turns(grid)]
    # It reads the one diagram that all turns and both colours share, so that their names agree.
    move, views = _Move(min(diagrams)), [*map(view_of, diagrams)]
    shapes = shape_names(views)
    return tuple(dict.fromkeys([*move.tesuji(), *move.roles(shapes), *side_names(views), *shapes]))


class _Move:
    """Black's move at * in a diagram, with the positions on either side of it."""

    def __init__(self, rows: list[str]) -> None:
        board = Board.from_diagram("\n".join(rows).replace("*", "."))
        self.before = Position(board)
        self.point = self.before.points["".join(rows).index("*")]
        self.after = self.before.after(_MOVER, self.point)
        self.own, self.taken = self.after.chain(self.point), self.after.board.captures["b"]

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

    def roles(self, shapes: list[str]) -> list[str]:
        """What it does to the strings around it."""
        point, liberties = self.point, len(self.own.liberties)
        is_lone = len(self.own.stones) == liberties == 1
        ataris = sum(len(c.liberties) == 1 for c in set(self.after.beside(point, _OPPONENT)))
        was_in_atari = any(len(c.liberties) == 1 for c in self.before.beside(point, _MOVER))
        parts = _is_cutting_point(self.before, point) and len(self.own.contacts) > 1
        tests = {
            "capture": self.taken,
            "ko": is_lone and self.taken == 1,
            "throw-in": is_lone and self.own.contacts and not self.taken,
            "double atari": ataris > 1,
            "wedge": "wedge" in shapes,
            "cut": "wedge" not in shapes and ("cut" in shapes or parts),
            "atari": ataris,
            "connection": self.connects(),
            "self-atari": liberties == 1 and not self.taken,
            "escape": was_in_atari and liberties > 1,
            "peep": self.peeps(),
        }
        return [name for name, holds in tests.items() if holds]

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
        points = (p for p in self.after.rim([self.point]) if _is_cutting_point(self.after, p))
        cuts = ((self.after.after(_MOVER, p), p) for p in points)
        return any(cut.is_catchable(cut.chain(p)) is not YES for cut, p in cuts)


def _is_lost(board: Board, stone: int) -> bool:
    """By a short reading, though its owner moves first."""
    return read_capture(board, stone, False, None, _NODES).wins is NO


def _is_cutting_point(position: Position, p: int) -> bool:
    pairs = combinations(set(position.beside(p, _OPPONENT)), 2)
    return any(shared_liberties(*pair) == {p} for pair in pairs)


def _are_linked(position: Position, first: int, second: int) -> bool:
    one, other = position.chain(first), position.chain(second)
    shared = shared_liberties(one, other)
    return one is other or len(shared) > 1 or any(position.is_protected(p, _MOVER) for p in shared)


class Tesuji(NamedTuple):
    """`point` is where the opponent captures or would connect, and `stones` how many are taken."""

    name: str
    move: int
    point: int = PASS_POINT
    stones: int = 0


def name_line(board: Board, moves: Sequence[int], first: int = 0) -> list[Tesuji]:
    """Of the side that plays every second move from the place `first`. The moves are legal."""
    steps = Position(board).along(core.colour_of(board.to_play), moves)
    found: dict[int, Tesuji] = {}
    for turn in range(first, len(moves), 2):
        if (move := moves[turn]) == PASS_POINT:
            continue
        names = name_move(steps[turn].board, core.vertex_of(board, move)) if turn == first else ()
        for one in (
            *_sacrifice(steps[turn:], moves[turn:]),
            *_oiotoshi(steps[turn + 1], move),
            *(Tesuji(name, move) for name in names if name in _FIRST_MOVES),
        ):
            found.setdefault(move, one)
    return [*found.values()]


def _sacrifice(steps: Sequence[Position], moves: Sequence[int]) -> Iterator[Tesuji]:
    """The first move leaves its string in atari, or the reply captures stones to play under."""
    move, (before, after, *later) = moves[0], steps
    own = after.chain(move)
    lost = [p for p in after.points if later and after.colour[p] != later[0].colour[p] == EMPTY]
    if len(lost) >= _UNDER and moves[2:] and moves[2] in lost:
        caught = (c for c in later[0].beside(moves[2], 3 - own.colour) if len(c.liberties) <= 2)
        if any(len(chain.stones) > 1 for chain in caught):
            yield Tesuji("under the stones", moves[2], stones=len(lost))
            return
    if len(own.liberties) > 1 or before.board.captures != after.board.captures:
        return
    capture, is_taken = own.liberties[0], move in lost
    if not (is_taken or not later) or not after.is_legal(capture):
        return
    taker = after.after(3 - own.colour, capture).chain(capture)
    if len(own.stones) == 1 and taker.liberties == [move] and len(taker.stones) > 1:
        if not moves[2:] or moves[2] == move:
            yield Tesuji("snapback", move, capture, len(taker.stones))
    elif is_taken and moves[3:] and moves[3] in lost and _is_forced(later[1], moves[3]):
        yield Tesuji("squeeze", move, moves[3])
    elif len(own.stones) == 1:
        yield Tesuji("throw-in", move)
    elif is_taken:
        yield Tesuji("sacrifice", move, stones=len(own.stones))


def _is_forced(position: Position, move: int) -> bool:
    """Does it connect stones of the side to play that are in atari?"""
    friends = set(position.beside(move, core.colour_of(position.board.to_play)))
    return len(friends) > 1 and any(len(chain.liberties) == 1 for chain in friends)


def _oiotoshi(after: Position, move: int) -> Iterator[Tesuji]:
    """An atari on stones that would still be in atari if they connected."""
    own = after.chain(move)
    for chain in after.enemies(own) if len(own.liberties) > 1 else ():
        point = chain.liberties[0]
        if len(chain.liberties) == 1 and _is_forced(after, point):
            joined = after.after(chain.colour, point) if after.is_legal(point) else None
            if not joined or (
                len(joined.chain(point).liberties) == 1
                and joined.board.captures == after.board.captures
            ):
                yield Tesuji("oiotoshi", move, point)
