"""The search for a move in a game: PUCT on the estimator's win rate and score."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from goeval.estimate.estimator import Estimate, Estimator
from goeval.estimate.puct import Leaf, Node, Puct, likeliest_moves
from goeval.go.board import Board
from goeval.rules import Rules

_WINRATE, _SCORE = 0.5, 0.7  # their weights in the utility
_MOST_MOVES = 12  # below the root


class MoveInfo(NamedTuple):
    """`winrate` and `lead` are for the player to move at the root."""

    line: tuple[str, ...]
    visits: int
    prior: float
    winrate: float
    lead: float


class Search:
    """From `board`, whose estimate is `root`, among the moves that have `priors`.

    `bonuses` are points that a first move gains, which the estimator cannot see.
    """

    def __init__(
        self,
        board: Board,
        root: Estimate,
        priors: Mapping[str, float],
        bonuses: Mapping[str, float],
        estimator: Estimator,
        rules: Rules,
        komi: float,
    ) -> None:
        self._estimator, self._rules, self._komi = estimator, rules, komi
        self._sign = 1 if board.to_play == "b" else -1
        self._bonuses = bonuses
        # A point counts for most near the present score, however far ahead anyone is.
        self._centre, self._scale = root.lead, math.sqrt(math.prod(board.size)) / 2
        self._tree = Puct(board, Leaf(self._values(root.lead, root.winrate), priors), self._look)

    @property
    def visits(self) -> int:
        return self._tree.root.visits

    def visit(self) -> None:
        self._tree.visit()

    def ranking(self) -> list[MoveInfo]:
        return [self._info(node) for node in self._tree.ranking()]

    def _info(self, node: Node) -> MoveInfo:
        _, winrate, lead = node.means or self._tree.root.means
        winrate = winrate if self._sign > 0 else 1 - winrate
        return MoveInfo(node.line, node.visits, node.prior, winrate, self._sign * lead)

    def _look(self, boards: Sequence[Board], firsts: Sequence[str]) -> list[Leaf]:
        estimates = self._estimator.estimate(boards, self._rules, self._komi)
        return list(map(self._leaf, boards, firsts, estimates))

    def _leaf(self, board: Board, first: str, found: Estimate) -> Leaf:
        bonus = self._sign * self._bonuses.get(first, 0.0)
        legal = likeliest_moves(board, found.policy, _MOST_MOVES)
        return Leaf(self._values(found.lead + bonus, found.winrate), legal)

    def _values(self, lead: float, winrate: float) -> tuple[float, float, float]:
        score = math.atan((lead - self._centre) / self._scale) * 2 / math.pi
        return _WINRATE * (2 * winrate - 1) + _SCORE * score, winrate, lead
