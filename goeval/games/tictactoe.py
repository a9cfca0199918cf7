"""Tic-tac-toe."""

from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter
from typing import Literal

from goeval.errors import GoevalError, expect
from goeval.theory import Choice, End
from goeval.theory.numbers import brief, divide

Square = tuple[int, int]

# The three rows, three columns and two diagonals of a board, as strings.
_ROWS = slice(0, 3), slice(3, 6), slice(6, 9)
_COLUMNS = slice(0, 9, 3), slice(1, 9, 3), slice(2, 9, 3)
_lines = itemgetter(*_ROWS, *_COLUMNS, slice(0, 9, 4), slice(2, 7, 2))
_SQUARES = [divmod(index, 3) for index in range(9)]
_WON, _DRAWN = {"X": End(1, -1), "O": End(-1, 1)}, End(0, 0)


@dataclass(frozen=True, slots=True)
class TicTacToe:
    """X is player 0. A state is nine of X, O and ., row by row; a move is (row, column) from 0.

    With the utility "win" a win is worth 1. With "speed" it is worth 810 divided by the number of
    moves played, so that the winner hurries and the loser holds out.
    """

    board: str = "........."
    utility: Literal["win", "speed"] = "win"

    def __post_init__(self) -> None:
        if self.utility not in ("win", "speed"):
            raise GoevalError(f"the utility is win or speed, not {brief(self.utility)}")
        object.__setattr__(self, "board", _checked(self.board))

    def start(self) -> str:
        return self.board

    def node(self, board: str) -> Choice[Square] | End:
        played = 9 - board.count(".")
        last = "OX"[played % 2]  # only whoever has just moved can have won
        if played > 4 and last * 3 in _lines(board):
            if self.utility == "win":
                return _WON[last]
            return End(*(divide(810 * sign, played) for sign in _WON[last].payoffs))
        if played == 9:
            return _DRAWN
        return Choice(played % 2, [_SQUARES[i] for i, mark in enumerate(board) if mark == "."])

    def play(self, board: str, move: Square) -> str:
        index = 3 * move[0] + move[1]
        return board[:index] + "OX"[board.count(".") % 2] + board[index + 1 :]

    @staticmethod
    def open_lines(board: str) -> Fraction:
        """A heuristic: the lines still open to X less those open to O, in tenths of a win."""
        return Fraction(sum(("O" not in line) - ("X" not in line) for line in _lines(board)), 10)


def _checked(text: str) -> str:
    expect(text, str, "a board is nine characters")
    board = "".join(text.upper().replace("/", " ").split())
    if stray := board.strip("XO."):
        raise GoevalError(f"the board has {stray[0]!r}: use X, O and . for an empty square")
    if len(board) != 9:
        raise GoevalError(f"the board has {len(board)} squares, not 9")
    crosses, noughts = board.count("X"), board.count("O")
    if crosses - noughts not in (0, 1):
        raise GoevalError(f"X moves first, so a board cannot have {crosses} X and {noughts} O")
    waiting = "X" if crosses == noughts else "O"
    if waiting * 3 in _lines(board):
        raise GoevalError(f"the board cannot arise: play went on after {waiting} had won")
    return board
