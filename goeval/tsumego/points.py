"""Which local move gains the most points: PUCT on the estimator's ownership around the stones."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goeval._core import board as core
from goeval.estimate.estimator import chosen
from goeval.estimate.local_search import LocalSearch, Values
from goeval.estimate.puct import likeliest_moves
from goeval.go.board import opponent
from goeval.go.budget import Budget
from goeval.go.position import Group, Position, as_group
from goeval.status.life import Groups

_CONTACT = 3  # steps from both colours, within which a point is in the fight
_FIRST_MOVES = 10
_POINTS = 7.0  # for one unit of PUCT's utility
_BREADTH = 0.75  # a tesuji is seldom the first choice, so first moves get flatter priors
_SUGGESTED = 0.1  # the least chance to be the best, of a move that the reader likes
_CHANGED = 0.25  # the swing in the ownership of stones that are at stake
_MOST_LOOKS = 1000

Mask = NDArray[np.bool_]


class Outlook(NamedTuple):
    """After a first move: the mover's `points` more than if the opponent had played first."""

    points: float
    visits: int
    line: tuple[str, ...]


class PointsSearch(LocalSearch):
    """The estimator's own score would send both sides off to the empty corners."""

    nodes_a_point = 1.4

    def __init__(self, groups: Groups, view: Collection[int] = ()) -> None:
        self.position = position = groups.position
        board, area = position.board.copy(), _area(position, view)
        counted = _grown(area, 1)
        estimator, worth = chosen(groups.estimator, symmetries=1), counted.ravel() / _POINTS
        super().__init__(board, estimator, counted, worth, counted.ravel().astype(np.float32))
        passed = board.copy()
        passed.to_play = opponent(board.to_play)
        self._passed = self.sign * self.look([passed])[0][0]
        self._points_if_passed = float(self._passed[counted.ravel()].sum())
        policy = self.root_policy * area.ravel()
        policy /= max(policy.sum(), 1e-30)
        self.policy = self._by_point(policy)
        self.tree.root.children.clear()
        for move, chance in likeliest_moves(board, policy, _FIRST_MOVES).items():
            if chance:
                self.try_first(core.point_of(board, move), chance)

    def try_first(self, move: int, chance: float = _SUGGESTED) -> None:
        self.suggest(move, _BREADTH * max(self.policy.get(move, 0), chance) ** 0.5)

    def read(self, budget: Budget) -> None:
        self.search(_MOST_LOOKS, budget)

    @property
    def outlooks(self) -> dict[int, Outlook]:
        """Of the first moves that it has looked at."""
        scale, passed = self.sign * _POINTS, self._points_if_passed
        return {
            move: Outlook(scale * node.means[0] - passed, node.visits, node.line)
            for move, node in self.visited().items()
        }

    def at_stake(self, move: int) -> Group:
        """The strings whose points are much more the mover's after this move than after a pass."""
        swing = self._by_point((self.ownership(move) - self._passed) / 2)
        return as_group(c for c in self.position.chains() if swing[c.stones[0]] > _CHANGED)

    def _by_point(self, values: Values) -> dict[int, float]:
        return dict(zip(self.position.points, values.tolist(), strict=True))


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
