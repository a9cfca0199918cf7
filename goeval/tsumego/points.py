"""Which local move gains the most points: PUCT on the estimator's ownership around the stones."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goeval._core import board as core
from goeval.estimate.cache import Cache
from goeval.estimate.estimator import Window
from goeval.estimate.search import Focus, Search
from goeval.go.board import opponent
from goeval.go.budget import Budget
from goeval.go.position import Group, Position, as_group
from goeval.status.judge import Judge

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


class PointsSearch(Search):
    """The estimator's own score would send both sides off to the empty corners."""

    def __init__(self, judge: Judge, view: Collection[int] = ()) -> None:
        self.position = position = judge.position
        board, area = position.board, _area(position, view)
        counted, self._sign = _grown(area, 1), 1 if board.to_play == "b" else -1
        window, worth = Window.around(counted), counted.ravel().astype(np.float32)
        cache = Cache(judge.chances.context)
        super().__init__(board, cache, Focus(window, worth, worth, _POINTS))
        passed = board.copy()
        passed.to_play = opponent(board.to_play)
        self._passed = cache.estimate([passed], window)[0].ownership.ravel()
        self._lead_if_passed = float(self._passed @ worth)
        policy = self.estimate.policy[:-1] * area.ravel()
        self.policy = self._by_point(policy / max(policy.sum(), 1e-30))
        self.restrict({})
        for move in sorted(self.policy, key=lambda move: -self.policy[move])[:_FIRST_MOVES]:
            if self.policy[move]:
                self.try_first(move, 0.0)

    def try_first(self, move: int, chance: float = _SUGGESTED) -> None:
        if move != core.PASS_POINT:
            prior = _BREADTH * max(self.policy.get(move, 0), chance) ** 0.5
            self.suggest(core.vertex_of(self.board, move), prior)

    def read(self, budget: Budget) -> None:
        self.run(budget, _MOST_LOOKS)

    @property
    def outlooks(self) -> dict[int, Outlook]:
        """Of the first moves that it has looked at."""
        return {
            core.point_of(self.board, found.move): Outlook(
                self._sign * (found.lead - self._lead_if_passed), found.visits, found.line
            )
            for found in self.candidates()
            if found.visits
        }

    def at_stake(self, move: int) -> Group:
        """The strings whose points are much more the mover's after this move than after a pass."""
        after = self.ownership(core.vertex_of(self.board, move)).ravel()
        swing = self._by_point(self._sign * (after - self._passed) / 2)
        return as_group(c for c in self.position.chains() if swing[c.stones[0]] > _CHANGED)

    def _by_point(self, values: NDArray[np.floating]) -> dict[int, float]:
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
