"""The engine's search of a problem: each side plays to own the most where the colours meet."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from goeval.estimate.cache import Cache
from goeval.estimate.context import Context
from goeval.estimate.estimator import Window
from goeval.estimate.inputs import index_of
from goeval.estimate.search import Candidate, Focus, Search
from goeval.go.board import opponent
from goeval.go.budget import Budget
from goeval.go.position import Chain, Group, Position, stones_of

_CONTACT = 2  # lines from both colours, within which a stone is part of the problem
_EMPTY = 0.25  # an empty point's worth, beside a stone's
_MARKED = 10.0  # the further worth of all the stones that are known to be at stake
_SCALE = 10.0  # the worth of one unit of PUCT's utility
_RIM, _PASS_PRIOR = 0.5, 0.01  # later moves may go just outside the area, with less of their prior
_BREADTH = 0.5  # a tesuji is seldom the first choice, so first moves get this power of their priors
_THREATS, _THREAT = 4, 0.4  # so many moves' follow-ups count so much towards what is at stake
# A move's log-odds: for each stone that it gains, and for the logarithms of its visits and prior.
_BY_WORTH, _BY_VISITS, _BY_PRIOR = 0.3, 0.3, 0.9
_LED = 1.0  # the worth that the search gives to a unit of the reader's log-odds
_FAINT, _LEAST_PRIOR = 0.2, 0.02  # log-odds that it ignores, and the prior of a move with more

Mask = NDArray[np.bool_]


class ProblemSearch(Search):
    """The estimator's own score would send both sides off to the empty corners.

    Play keeps to the `view`, if there is one, and near any `marked` stones.
    """

    def __init__(
        self, position: Position, context: Context, view: Collection[int] = (), marked: Group = ()
    ) -> None:
        self.position, board = position, position.board
        self._sign, stones = 1 if board.to_play == "b" else -1, board.to_array()
        at_stake, area = self._mask(stones_of(marked)), _area(stones)
        area = _grown(at_stake, 1) | area & _grown(at_stake, 4) if marked else area
        self._area = area = area & self._mask(view) if view else area
        self._worth = area * np.where(stones, 1, _EMPTY)
        self._worth += at_stake * _MARKED / max(at_stake.sum(), 1)
        seen = _grown(area, 1)
        worth, moves = np.array([self._worth, np.maximum(area, _RIM * seen)], np.float32)
        focus = Focus(Window.around(seen), worth.ravel(), moves.ravel(), _SCALE, _PASS_PRIOR)
        super().__init__(board, Cache(context), focus)
        passed = board.copy()
        passed.to_play = opponent(board.to_play)
        self.tenuki = Search(passed, self.cache, focus)  # if the mover plays elsewhere

        first = {m: p for m, p in self.priors().items() if m != "PASS" and self._is_inside(m)}
        total = sum(prior**_BREADTH for prior in first.values())
        self.restrict({move: prior**_BREADTH / total for move, prior in first.items()})
        self.run(Budget(nodes=1), 2)  # so that there is a move, however small the limit
        self._evidence: Mapping[str, float] = {}
        self.stake: Group = ()  # for win rates, as are the shares of it that are `proved`
        self.proved: Mapping[str, float] = {}

    def _is_inside(self, move: str) -> bool:
        return bool(self._area.ravel()[index_of(self.board, move)])

    def _mask(self, points: Collection[int]) -> Mask:
        return np.isin(self.position.points, [*points]).reshape(self.position.board.size[::-1])

    def _owned(self, line: Sequence[str]) -> NDArray[np.floating]:
        """The mover's chance of each point after the line. With no moves, after a tenuki."""
        return (1 + self._sign * (self.ownership(*line) if line else self.tenuki.ownership())) / 2

    def shares(self, *line: str) -> dict[Chain, float]:
        """The same, of each string in the area that can be captured."""
        owned = dict(zip(self.position.points, self._owned(line).ravel().tolist(), strict=True))
        inside = set(np.compress(self._area.ravel(), self.position.points).tolist())
        return {
            chain: sum(map(owned.__getitem__, chain.stones)) / len(chain.stones)
            for chain in self.position.chains()
            if not (inside.isdisjoint(chain.stones) or self.position.is_pass_alive(chain))
        }

    def share(self, stake: Group, *line: str) -> float:
        return float(self._owned(line)[self._mask(stones_of(stake))].mean())

    def swings(self) -> dict[Chain, float]:
        """How much of each string hangs on the move. What a move only threatens counts less."""
        moves, before = [*self.chances()][:_THREATS], self.shares()
        after = self.shares(*moves[:1])
        twice = [after, *(self.shares(move, "PASS") for move in moves)]
        most = {chain: max(shares[chain] for shares in twice) for chain in before}
        return {c: after[c] - before[c] + _THREAT * (most[c] - after[c]) for c in before}

    def weigh(self, evidence: Mapping[str, float]) -> None:
        """Takes in the reader's log-odds for first moves, so that it searches those that work."""
        is_legal = partial(self.board.is_legal, self.board.to_play)
        self._evidence = {m: odds for m, odds in evidence.items() if odds > _FAINT and is_legal(m)}
        for move in self._evidence:
            self.suggest(move, _LEAST_PRIOR)
        self.favour({move: self._sign * _LED * odds for move, odds in self._evidence.items()})

    def chances(self) -> dict[str, float]:
        """Each visited first move's chance to be the answer, the likeliest first."""
        scores = {
            one.move: _BY_WORTH * self._sign * one.lead
            + _BY_VISITS * math.log(one.visits)
            + _BY_PRIOR * math.log(one.prior)
            + self._evidence.get(one.move, 0.0)
            for one in super().candidates()
            if one.visits
        }
        best = max(scores.values(), default=0.0)
        odds = {move: math.exp(score - best) for move, score in scores.items()}
        return {m: odds[m] / sum(odds.values()) for m in sorted(odds, key=lambda m: -odds[m])}

    def candidates(self) -> list[Candidate]:
        """The likeliest answer first. Once there is a `stake`, a win rate is the share of it."""
        chances, found = self.chances(), super().candidates()
        for place, one in enumerate(found):
            if self.stake and one.visits:
                share = self.proved.get(one.move, self.share(self.stake, one.move))
                found[place] = replace(one, winrate=share if self._sign > 0 else 1 - share)
        return sorted(found, key=lambda one: -chances.get(one.move, 0.0))

    def line(self, move: str) -> tuple[str, ...]:
        self.visit(move)
        return next(one.line for one in super().candidates() if one.move == move)

    def points(self, near: Collection[int], line: Sequence[str], other: Sequence[str]) -> float:
        """How many more points around these the mover gets after one line than after the other."""
        change = self._owned(line) - self._owned(other)
        return 2 * float(change[self._area & _grown(self._mask(near), 3)].sum())


def _area(stones: NDArray[np.int8]) -> Mask:
    """Next to the stones, or near them within their rectangle, which runs to a near edge.

    A stone far from every enemy is only there for a ladder.
    """
    met = (stones != 0) & _grown(stones == 1, _CONTACT) & _grown(stones == -1, _CONTACT)
    met = (stones != 0) & _grown(met, 2) if met.any() else stones != 0
    inside = np.zeros_like(met)
    rows, columns = (
        slice(0 if at.min() <= 3 else at.min(), side if at.max() >= side - 4 else at.max() + 1)
        for at, side in zip(met.nonzero(), met.shape, strict=True)
    )
    inside[rows, columns] = True
    area: Mask = _grown(met, 1) | _grown(met, 3) & inside
    return area


def _grown(mask: Mask, lines: int) -> Mask:
    for _ in range(lines):
        wider: Mask = np.pad(mask, 1)
        wider = wider[:-2] | wider[1:-1] | wider[2:]
        mask = wider[:, :-2] | wider[:, 1:-1] | wider[:, 2:]
    return mask
