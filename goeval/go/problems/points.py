"""Which local move gains the most points: PUCT on the estimator's ownership around the stones."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goeval._core import board as core
from goeval._core.board import PASS_POINT
from goeval.estimate.estimator import Estimate, chosen
from goeval.go.board import Board
from goeval.go.position import Group, Position, as_group
from goeval.go.puct import Leaf, Puct, likeliest_moves
from goeval.go.reading.budget import Budget
from goeval.go.status import Groups

_CONTACT = 3  # steps from both colours, within which a point is in the fight
_FIRST_MOVES, _LATER_MOVES = 10, 6
_POINTS = 7.0  # for one unit of PUCT's utility
_BREADTH = 0.75  # a tesuji is seldom the first choice, so first moves get flatter priors
_SUGGESTED, _FAINT = 0.1, 1e-4  # chances to be the best move
_CHANGED = 0.25  # the swing in the ownership of stones that are at stake
_NODES_A_POINT = 2  # of the board, in the time of a look
_MOST_LOOKS = 200

Mask = NDArray[np.bool_]


class Outlook(NamedTuple):
    """After a first move: the mover's `points` more than if the opponent had played first."""

    points: float
    visits: int
    line: tuple[str, ...]


class PointsSearch:
    """The estimator's own score would send both sides off to the empty corners."""

    def __init__(self, groups: Groups, view: Collection[int] = ()) -> None:
        self.position = position = groups.position
        self._estimator = chosen(groups.estimator, symmetries=1)
        self._board = board = position.board.copy()
        self._sign = 1 if board.to_play == "b" else -1
        area = _area(position, view)
        self._counted = _grown(area, 1)
        self._look_nodes = _NODES_A_POINT * area.size
        now, self._passed = groups.life.estimates
        self.policy = self._by_point(_local_policy(now, area))
        self._owned: dict[str, NDArray[np.float32]] = {}  # by first move, summed over its visits
        self._tree = Puct(board, Leaf([self._utility(now)], {}), self._look)
        for move, prior in _likeliest(board, now, area, _FIRST_MOVES).items():
            self._add(move, prior)

    def suggest(self, move: int) -> None:
        """Has it look at a move that the policy may not like."""
        vertex = core.vertex_of(self._board, move)
        if move != PASS_POINT and self._board.is_legal(self._board.to_play, vertex):
            self._add(vertex, max(self.policy[move], _SUGGESTED))

    def _add(self, move: str, chance: float) -> None:
        self._tree.first_move(move).prior = _BREADTH * chance**0.5

    def read(self, budget: Budget) -> None:
        root = self._tree.root
        while root.children and root.visits < _MOST_LOOKS and not budget.is_spent:
            self._tree.visit()
            budget.spend(self._look_nodes)

    @property
    def outlooks(self) -> dict[int, Outlook]:
        """Of the first moves that it has looked at."""
        scale, passed = self._sign * _POINTS, self._utility(self._passed)
        return {
            core.point_of(self._board, node.move): Outlook(
                scale * (node.means[0] - passed), node.visits, node.line
            )
            for node in self._tree.root.children
            if node.visits
        }

    def at_stake(self, move: int) -> Group:
        """The strings whose points are much more the mover's after this move than after a pass."""
        owned = self._owned[core.vertex_of(self._board, move)] / self.outlooks[move].visits
        swing = self._by_point(self._sign * (owned - self._passed.ownership) / 2)
        return as_group(c for c in self.position.chains() if swing[c.stones[0]] > _CHANGED)

    def _by_point(self, values: NDArray[np.floating]) -> dict[int, float]:
        return dict(zip(self.position.points, values.ravel().tolist(), strict=True))

    def _utility(self, found: Estimate) -> float:
        return float(found.ownership[self._counted].sum()) / _POINTS

    def _look(self, board: Board, moves: Sequence[str]) -> Leaf:
        (found,) = self._estimator.estimate([board])
        self._owned[moves[0]] = self._owned.get(moves[0], 0) + found.ownership
        return Leaf([self._utility(found)], _likeliest(board, found, self._counted, _LATER_MOVES))


def _local_policy(found: Estimate, area: Mask) -> NDArray[np.float32]:
    policy: NDArray[np.float32] = found.policy[:-1] * area.ravel()
    return policy / max(float(policy.sum()), 1e-30)


def _likeliest(board: Board, found: Estimate, area: Mask, most: int) -> dict[str, float]:
    moves = likeliest_moves(board, _local_policy(found, area), most)
    return {move: prior for move, prior in moves.items() if prior > _FAINT}


def _area(position: Position, view: Collection[int]) -> Mask:
    """Where the two colours meet. A stone far from every enemy is only there for a ladder."""
    stones = position.board.to_array()
    contact = _grown(stones == 1, _CONTACT) & _grown(stones == -1, _CONTACT)
    area = contact | _grown(contact & (stones != 0), 2)
    if view:
        area &= np.isin(position.points, list(view)).reshape(area.shape)
    return area


def _grown(mask: Mask, steps: int) -> Mask:
    for _ in range(steps):
        wider = np.pad(mask, 1)
        mask = mask | wider[2:, 1:-1] | wider[:-2, 1:-1] | wider[1:-1, 2:] | wider[1:-1, :-2]
    return mask
