"""A Go fight about one string, as a Game for the general solvers."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field

from goeval._core import board as core
from goeval._core.entropy import Candidates
from goeval.go.board import Board, Colour, Point, check_board, opponent
from goeval.go.evaluators import EvaluatorLike
from goeval.go.search import leaf_score
from goeval.theory import Choice, End

# Payoffs must be finite, and these lie beyond any evaluator's score.
_WIN = sys.float_info.max
_LIVES, _DIES = End(_WIN, -_WIN), End(-_WIN, _WIN)


@dataclass(frozen=True, slots=True)
class FightState:
    """A position in a fight. Two are equal if their stones, turn and ko are."""

    _board: Board = field(compare=False)
    _key: tuple[bytes, Colour, str | None] = field(repr=False)

    @property
    def board(self) -> Board:
        """A copy of the position."""
        return self._board.copy()

    def __str__(self) -> str:
        return self._board.to_diagram()


class Fight:
    """The game that `goeval.search` reads: the defender is player 0 and the attacker player 1.

    It ends when the string at `point` is pass-alive, which pays the defender `Fight.WIN`, or is
    captured, which pays −WIN. Passing never ends it, so search to a depth, with `evaluate` at the
    leaves. The arguments, the candidate moves and the rules are those of `goeval.search`.
    """

    WIN = _WIN

    def __init__(
        self,
        board: Board,
        point: Point,
        *,
        evaluator: EvaluatorLike = "entropy",
        to_play: str | None = None,
        region: Iterable[Point] | None = None,
    ) -> None:
        check_board(board)
        self._candidates = Candidates(board, point, region)
        self._point, self._evaluator = core.vertex_of(board, core.stone_of(board, point)), evaluator
        self._defender = board.string(point).colour
        root = board.copy()
        root.to_play = opponent(self._defender) if to_play is None else to_play
        self._start = _state(root)

    def start(self) -> FightState:
        return self._start

    def node(self, state: FightState) -> Choice[str] | End:
        board = state._board
        if board[self._point] != self._defender:
            return _DIES
        if self._point in board.pass_alive():
            return _LIVES
        return Choice(int(board.to_play != self._defender), self._candidates.moves(board))

    def play(self, state: FightState, move: str) -> FightState:
        board = state.board
        # The candidates are legal under the search's rules, whatever the board's own are.
        core.force(board, board.to_play, move)
        return _state(board)

    def evaluate(self, state: FightState) -> float:
        """The evaluator's score of the string: by default, its entropy of capturing."""
        return min(leaf_score(state._board, self._point, self._evaluator), self.WIN)


def _state(board: Board) -> FightState:
    return FightState(board, (core.cells(board), board.to_play, board.ko))
