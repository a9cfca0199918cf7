"""The game that a claim is about, by the rules of Go alone. Sets of points are bit masks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from goeval._core import board as core
from goeval.go.board import Board, Colour, opponent
from goeval.records.proofs.model import Claim, Statement

_DIGITS = {"b": bytes.maketrans(b"\0\1\2", b"010"), "w": bytes.maketrans(b"\0\1\2", b"001")}


class Grid:
    def __init__(self, board: Board) -> None:
        self._columns, rows = columns, _ = board.size
        self._names = [
            core.vertex_of(board, core.point_of(board, divmod(i, columns)))
            for i in range(columns * rows)
        ]
        self.bit = {name: 1 << i for i, name in enumerate(self._names)}
        self.everywhere = (1 << len(self._names)) - 1
        self._left, self._right = (self.mask(self._names[i::columns]) for i in (0, columns - 1))
        ends = self.mask(self._names[:columns] + self._names[-columns:])
        self._edge = ends | self._left | self._right
        self._corners = ends & (self._left | self._right)

    def mask(self, vertices: Iterable[str]) -> int:
        return sum({self.bit[vertex] for vertex in vertices})

    def vertices(self, points: int) -> Iterator[str]:
        while points:
            yield self._names[(points & -points).bit_length() - 1]
            points &= points - 1

    def beside(self, points: int) -> int:
        across = (points & ~self._right) << 1 | (points & ~self._left) >> 1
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

    def is_bent_four(self, string: int) -> bool:
        """Four stones on the edge that bend round a corner point."""
        corners = self.vertices(string & self._corners)
        return (
            string.bit_count() == 4
            and not string & ~self._edge
            and any(not self.beside(self.bit[corner]) & ~string for corner in corners)
        )


class Position(NamedTuple):
    black: int
    white: int
    mover: Colour
    banned: str | None

    def stones(self, colour: Colour) -> int:
        return self.black if colour == "b" else self.white


class Game:
    """Stands at one position, and is moved with `play` and `undo`."""

    def __init__(self, statement: Statement, claim: Claim) -> None:
        self.claim = claim
        self._board = board = Board.from_diagram(statement.board.to_diagram())
        self.grid = grid = Grid(board)
        self._attacker = opponent(claim.defender)
        self._pass_alive = grid.mask(board.pass_alive())
        own, other = grid.mask(statement.stones), grid.mask(statement.against)
        self.targets, stake = (own, other) if claim.defender == statement.owner else (other, own)
        self.stake = 0 if statement.inside or stake & self._pass_alive else stake
        self.position = self._look(statement.to_play, statement.banned)
        self._closed = self._empty() & ~grid.mask(statement.region)
        # The winner's; the loser's if negative.
        self.threats = claim.threats if claim.winner == statement.to_play else -claim.threats
        self.line: list[str] = []
        self._earlier: list[tuple[Position, int]] = []

    def _look(self, mover: Colour, banned: str | None) -> Position:
        cells = core.cells(self._board)[::-1]
        black, white = (int(cells.translate(digits), 2) for digits in _DIGITS.values())
        return Position(black, white, mover, banned)

    def _empty(self) -> int:
        return self.grid.everywhere & ~self.position.black & ~self.position.white

    def _safe(self, colour: Colour) -> int:
        return self.grid.flood(self.grid.beside(self._closed), self.position.stones(colour))

    def _scope(self) -> int:
        """The points that bear on the fight. A move beyond the safe strings is only a pass."""
        fixed = self._closed | self._safe("b") | self._safe("w")
        return self.grid.flood(self.targets | self.stake, ~fixed)

    def _threats_of(self, colour: Colour) -> int:
        return self.threats if colour == self.claim.winner else -self.threats

    def walls(self) -> list[str]:
        """A stone of each string that is safe only because play is kept to the region."""
        if self.targets & self._pass_alive:
            return []
        grid, near = self.grid, self.grid.beside(self._scope()) | self.targets | self.stake
        strings = (s for colour in ("b", "w") for s in grid.parts(self._safe(colour)))
        return [next(grid.vertices(s)) for s in strings if s & near and not s & self._pass_alive]

    def is_confined(self) -> bool:
        """Does the region cut through empty space?"""
        is_cut = self.grid.beside(self._scope()) & self._closed
        return bool(is_cut) and not self.targets & self._pass_alive

    def is_ko(self, move: str) -> bool:
        """Would this move take a ko?"""
        if not self._board.is_legal(self.position.mover, move):
            return False
        self.play(move)
        banned = self.position.banned
        self.undo()
        return banned is not None

    def refusal(self, move: str) -> str | None:
        """Why the side to move may not play there, if it may not."""
        if move == "PASS":
            return None
        if move == self.position.banned:
            has_threat = self._threats_of(self.position.mover) > 0
            return None if has_threat else "retakes a ko without a threat"
        if self.grid.bit[move] & self._closed:
            return "is outside the region"
        if self._board[move] is not None:
            return "is on a stone"
        return None if self._board.is_legal(self.position.mover, move) else "is suicide"

    def moves(self) -> list[str]:
        """Every move that could help the side to move."""
        points = self.grid.vertices(self._scope() & self._empty())
        # Whoever loses by lasting gains nothing from a pass, unless it lifts a ko ban.
        may_wait = self.position.mover == self.claim.holder or self.position.banned is not None
        return [move for move in points if not self.refusal(move)] + ["PASS"] * may_wait

    def liberties(self) -> set[str]:
        """Of the strings fought over."""
        grid, stones = self.grid, self.position.stones
        strings = grid.flood(self.targets, stones(self.claim.defender))
        strings |= grid.flood(self.stake, stones(self._attacker))
        return set(grid.vertices(grid.beside(strings) & self._empty()))

    def play(self, move: str) -> None:
        """The move must be legal, or retake a ko."""
        before, mover = self.position, self.position.mover
        self._earlier.append((before, self.threats))
        self.line.append(move)
        core.force(self._board, mover, move)
        self.position = self._look(opponent(mover), self._board.ko)
        if move == before.banned:
            self.threats -= 1 if mover == self.claim.winner else -1
        elif not self.stake and self._threats_of(self.claim.defender) > 0:
            taken = before.stones(self._attacker) & ~self.position.stones(self._attacker)
            if any(map(self.grid.is_bent_four, self.grid.parts(taken))):
                self.threats = 0

    def undo(self) -> None:
        self._board.undo()
        self.line.pop()
        self.position, self.threats = self._earlier.pop()

    def end(self) -> tuple[Colour, str] | None:
        """Who has won and how, if the game is over."""
        defender, stones = self.claim.defender, self.position.stones
        if not self.targets & stones(defender):
            return self._attacker, "has captured the stones"
        if self.stake and not self.stake & stones(self._attacker):
            return defender, "has captured first"
        if self.targets & self._safe(defender):
            return defender, "is joined to a safe string"
        return (defender, "has two eyes") if self._has_two_eyes() else None

    def _has_two_eyes(self) -> bool:
        """Benson's test, with the defender's safe strings taken as alive."""
        grid, empty = self.grid, self._empty()
        stones, safe = self.position.stones(self.claim.defender), self._safe(self.claim.defender)
        spaces = [s for s in grid.parts(grid.everywhere & ~stones) if not s & self._closed]
        alive = stones
        while len(spaces) > 1 and alive & self.targets:
            kept = safe
            for string in grid.parts(alive & ~safe):
                elsewhere = empty & ~grid.beside(string)
                if sum(not space & elsewhere for space in spaces) > 1:
                    kept |= string
            if kept == alive:
                return True
            alive = kept
            spaces = [s for s in spaces if not grid.beside(s) & stones & ~alive]
        return False
