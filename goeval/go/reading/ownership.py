"""A search of the whole board for a fight, with the estimator's ownership at the leaves."""

from collections.abc import Sequence

import numpy as np

from goeval._core import board as core
from goeval._core.board import PASS_POINT
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board, letter
from goeval.go.position import Group, Position, stones_of
from goeval.go.puct import Leaf, Node, Puct, likeliest_moves
from goeval.go.reading.budget import Budget

_MOST_MOVES = 8
_NEAR, _FADING = 3, 0.4  # past so many steps from the stones, a move's prior fades with each
_PASS_PRIOR = 0.02  # in seki, every move loses
_SUGGESTED_PRIOR = 0.3


class OwnershipSearch:
    """With `mover` to play. Black tries to own the points of the `sides`, and so does White."""

    def __init__(
        self, position: Position, sides: Sequence[Group], mover: int, estimator: Estimator
    ) -> None:
        self._board, self._estimator = position.board.copy(), estimator
        self._board.to_play = letter(mover)
        self._sign = 1 if mover == 1 else -1
        self._colours = [side[0].colour for side in sides]
        self._stones = [np.searchsorted(position.points, stones_of(side)) for side in sides]
        cells = np.array(np.divmod(np.arange(len(position.points)), self._board.size[0])).T
        steps = np.abs(cells[:, None] - cells[np.concatenate(self._stones)]).sum(2).min(1)
        self._nearness = _FADING ** np.maximum(steps - _NEAR, 0.0)
        self._tree: Puct | None = None

    def search(self, looks: int, budget: Budget) -> None:
        """Until it has had so many in all."""
        while not budget.is_spent and (self._tree.root.visits if self._tree else 0) < looks:
            if self._tree:
                self._tree.visit()
            else:
                self._tree = Puct(self._board, self._look(self._board, ()), self._look)
            budget.spend(len(self._nearness))  # a look takes about as long as a node a point

    def _look(self, board: Board, _: Sequence[str]) -> Leaf:
        (found,) = self._estimator.estimate([board])
        owned = [float(found.ownership.ravel()[stones].mean()) for stones in self._stones]
        policy = found.policy[:-1] * self._nearness
        policy /= max(policy.sum(), 1e-30)
        legal = likeliest_moves(board, policy, _MOST_MOVES)
        return Leaf([sum(owned) / len(owned), *owned], legal | {"PASS": _PASS_PRIOR})

    def chance(self, colour: int, move: int | None = None) -> float | None:
        """That the mover gets its way with this colour's stones, by this move or by the best."""
        if self._tree is None:
            return None
        node = self._tree.root if move is None else self._child(self._tree, move)
        if node is None or node.visits < 1 + (move is None):
            return None
        return (1 + self._sign * node.means[1 + self._colours.index(colour)]) / 2

    @property
    def move(self) -> int:
        return (
            core.point_of(self._board, self._tree.ranking()[0].move) if self._tree else PASS_POINT
        )

    def suggest(self, move: int) -> None:
        """Has it look at a move that the reader likes, which the policy may not."""
        vertex = core.vertex_of(self._board, move)
        if self._tree is None or not self._board.is_legal(self._board.to_play, vertex):
            return
        node = self._tree.first_move(vertex)
        node.prior = max(node.prior, _SUGGESTED_PRIOR)

    def _child(self, tree: Puct, move: int) -> Node | None:
        vertex = core.vertex_of(self._board, move)
        return next((node for node in tree.root.children if node.move == vertex), None)
