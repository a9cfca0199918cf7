"""The engine's search of a problem: each side plays to own the most where the colours meet."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from goeval.estimate.cache import Cache
from goeval.estimate.context import Context
from goeval.estimate.search import Candidate, Focus, Search, window_around
from goeval.go.board import opponent, vertices
from goeval.go.budget import Budget
from goeval.go.position import Chain, Group, Position, stones_of
from goeval.reading.escape import openness

_CONTACT = 2  # lines from both colours, within which a stone is part of the problem
_EMPTY = 0.6  # an empty point's worth, beside a stone's
_OPEN, _OUTER = (0.35, 0.65), 0.3  # between these chances to escape, a stone's worth falls to that
_MARKED = 20.0  # the further worth of all the stones that are known to be at stake
_SCALE = 28.0  # the worth of one unit of PUCT's utility
_RIM, _PASS_PRIOR = 0.5, 0.01  # later moves may go just outside the area, with less of their prior
# A tesuji is seldom the first choice, so moves get this power of their priors. The policy learned
# from games, and in a problem it underrates inner points and the first line by these factors.
_BREADTH, _INNER, _FIRST_LINE = 0.75, 6.0, 2.2
_EXPLORING = 4.0  # of the first moves: the best must be found, and visits to the rest cost nothing
_TENUKI = 8  # visits for each that it gets with the opponent to move
_THREATS, _THREAT = 4, 0.4  # so many moves' follow-ups count so much towards what is at stake
_BY_GAIN = 2.5  # a move's log-odds for all that hangs on it; its odds also grow with its visits
_LEAST_GAIN, _LEAST_PRIOR = 3.0, 0.005
_LED = 0.45  # the share of the reader's log-odds that goes into a prior

Mask = NDArray[np.bool_]


class ProblemSearch(Search):
    """The estimator's own score would send both sides off to the empty corners.

    Play keeps to the `view`, if there is one, and near any `marked` stones.
    """

    def __init__(
        self, position: Position, context: Context, view: Collection[int] = (), marked: Group = ()
    ) -> None:
        self.position = position
        board, stones = position.board, position.board.to_array()
        self._sign = 1 if board.to_play == "b" else -1
        at_stake, area = self._mask(stones_of(marked)), _area(stones)
        area = _grown(at_stake, 1) | area & _grown(at_stake, 4) if marked else area
        self._area = area = area & self._mask(view) if view else area
        # A book takes the outer stones as safe, and does not count what lies beyond them.
        inner = np.interp(np.take(openness(position), position.points), _OPEN, (1, _OUTER))
        worth = np.where(stones.ravel(), inner, _EMPTY * inner**2) * area.ravel()
        seen = _grown(area, 1)
        moves = np.maximum(area, _RIM * seen).ravel() * _INNER ** np.minimum(worth / _EMPTY, 1)
        moves[[position.line(p) == 1 for p in position.points]] *= _FIRST_LINE
        worth += at_stake.ravel() * _MARKED / max(at_stake.sum(), 1)
        worth, moves = np.array([worth, moves], np.float32)
        focus = Focus(window_around(seen), worth, moves, _SCALE, _PASS_PRIOR, _BREADTH)
        super().__init__(board, Cache(context), focus)
        passed = board.copy()
        passed.to_play = opponent(board.to_play)
        self.tenuki = Search(passed, self.cache, focus)  # if the mover plays elsewhere

        inside = set(vertices(board, np.compress(area.ravel(), position.points).tolist()))
        self._priors = {move: prior for move, prior in self.priors().items() if move in inside}
        self.weigh({})
        self.run(Budget(nodes=1), 2)  # so that there is a move, however small the limit
        self.stake: Group = ()  # for win rates, as are the shares of it that are `proved`
        self.proved: Mapping[str, float] = {}

    def deepen(self, budget: Budget) -> None:
        self.tenuki.run(budget, self.visits // _TENUKI + _TENUKI)
        self.run(budget)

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
        self._evidence, board = evidence, self.board
        legal = [move for move in evidence if board.is_legal(board.to_play, move)]
        priors = dict.fromkeys(legal, _LEAST_PRIOR) | self._priors
        priors = {move: p * math.exp(_LED * evidence.get(move, 0)) for move, p in priors.items()}
        total = sum(priors.values())
        self.restrict({m: _EXPLORING * (p / total + _LEAST_PRIOR) for m, p in priors.items()})

    def chances(self) -> dict[str, float]:
        """Each visited first move's chance to be the answer, the likeliest first."""
        odds, visited = {}, self._root.ranking()
        for one in visited:
            stake = max(self._sign * (visited[0].lead - self.tenuki.lead), 0) + _LEAST_GAIN
            gain = self._sign * (one.lead - visited[0].lead) / stake
            score = _BY_GAIN * gain + self._evidence.get(one.move, 0.0)
            odds[one.move] = math.exp(score) * one.visits
        return {m: odds[m] / sum(odds.values()) for m in sorted(odds, key=lambda m: -odds[m])}

    def candidates(self) -> list[Candidate]:
        """The likeliest answer first. Once there is a `stake`, a win rate is the share of it."""
        chances, found = self.chances(), super().candidates()
        for place, one in enumerate(found):
            if self.stake and one.visits:
                share = self.proved.get(one.move, self.share(self.stake, one.move))
                found[place] = replace(one, winrate=share if self._sign > 0 else 1 - share)
        return sorted(found, key=lambda one: -chances.get(one.move, 0.0))

    def replies(self, *line: str) -> list[str]:
        """Those on the board that it has searched after the line, the best first."""
        searched = (node for node in self.visit(*line).ranking() if node.visits > 1)
        return [node.move for node in searched if node.move != "PASS"]

    def points(self, near: Collection[int], line: Sequence[str], other: Sequence[str]) -> float:
        """How many more points around these the mover gets after one line than after the other."""
        change = self._owned(line) - self._owned(other)
        return 2 * float(change[self._area & _grown(self._mask(near), 3)].sum())


def _area(stones: NDArray[np.int8]) -> Mask:
    """Near the stones within their rectangle, which runs to a near edge, and around any contact.

    A stone far from every enemy is only there for a ladder.
    """

    def between(lines: int) -> Mask:
        near: Mask = _grown(stones == 1, lines) & _grown(stones == -1, lines) & (stones != 0)
        return near

    met = (stones != 0) & (_grown(met, 2) if (met := between(_CONTACT)).any() else True)
    inside = np.zeros_like(met)
    rows, columns = (
        slice(0 if at.min() <= 3 else at.min(), side if at.max() >= side - 4 else at.max() + 1)
        for at, side in zip(met.nonzero(), met.shape, strict=True)
    )
    inside[rows, columns] = True
    area: Mask = _grown(between(1), 1) | _grown(met, 3) & inside
    return area


def _grown(mask: Mask, lines: int) -> Mask:
    square = 2 * lines + 1, 2 * lines + 1
    return np.asarray(sliding_window_view(np.pad(mask, lines), square).any((2, 3)))
