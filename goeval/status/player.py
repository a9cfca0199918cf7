"""Chooses a move: the estimator proposes, the reader checks the fights, and a search decides."""

import math
from collections.abc import Callable, Iterable
from time import monotonic

import numpy as np
from numpy.typing import NDArray

from goeval._core import board as core
from goeval.estimate.estimator import Estimator, chosen
from goeval.estimate.inputs import index_of, vertex_at
from goeval.estimate.mcts import Search
from goeval.go.board import Board, Colour
from goeval.go.budget import Budget
from goeval.rules import Rules
from goeval.status.groups import Assessment, assess

_FOR_READING = 0.2  # of the limit
_SETTLED = 0.8  # ownership
_FAINT = 0.003  # a prior that is not worth a visit
_VITAL = 0.3  # the prior that a move gains by deciding a fight
_FEWEST_STONES = 3  # the capture of fewer may not even change who owns their points
_UNTIDY = 4.0  # points that a pass is marked down by, while dead stones are to be captured
_HOPELESS = 3.0  # standard deviations behind, and
_HOPELESS_POINTS = 10


class Player:
    """Thinks about one move. With `cleans_up` it captures all dead stones before it passes.

    `allows` may rule out some first moves.
    """

    def __init__(
        self,
        board: Board,
        colour: Colour,
        estimator: Estimator | None,
        rules: Rules,
        komi: float,
        budget: Budget,
        *,
        cleans_up: bool = False,
        allows: Callable[[str], bool] = lambda move: True,
    ) -> None:
        self._board = board = board.copy()
        board.to_play = colour
        self._budget, self._sign = budget, 1 if colour == "b" else -1
        self._is_legal = legal_moves(board)
        quick = chosen(estimator, symmetries=1)
        self.assessment = assess(board, quick, budget.part(_FOR_READING), rules, komi)
        priors, bonuses = self._priors(), self._vital_moves()
        for move in bonuses:
            priors[move] = priors.get(move, 0.0) + _VITAL
        if cleans_up and "PASS" in priors and (captures := self._captures_of_the_dead()):
            priors = captures | priors | {"PASS": _FAINT}
            bonuses["PASS"] = -_UNTIDY
        priors = {m: p for m, p in priors.items() if allows(m)} or self._any_move(allows)
        total = sum(priors.values())
        priors = {move: prior / total for move, prior in priors.items()}
        self._has_choice = len(priors) > 1
        self.search = Search(board, self.assessment.estimate, priors, bonuses, quick, rules, komi)
        self._start = monotonic()

    def think(self, seconds: float = math.inf) -> bool:
        """For so long at most. True once the budget is spent, or could not change the choice."""
        deadline = monotonic() + seconds
        while self._has_choice and not self._budget.is_spent:
            self.search.visit()
            self._budget.spend(math.prod(self._board.size))  # about the time of so many nodes
            if self.search.visits % 8 == 0 and self._is_decided():
                break
            if monotonic() > deadline:
                return False
        return True

    @property
    def move(self) -> str:
        return self.search.ranking()[0].line[0]

    @property
    def is_lost(self) -> bool:
        """Never early on, when a handicap would make it look so."""
        margin = _HOPELESS * self.assessment.estimate.deviation + _HOPELESS_POINTS
        cells = core.cells(self._board)
        return self.search.ranking()[0].lead < -margin and cells.count(0) < 0.7 * len(cells)

    def _is_decided(self) -> bool:
        seconds, nodes, _ = self._budget.limits()
        by_time = self.search.visits * seconds / max(monotonic() - self._start, 1e-6)
        left = min(by_time, math.inf if nodes is None else nodes / math.prod(self._board.size))
        first, second, *_ = [info.visits for info in self.search.ranking()] + [0]
        return first - second > left

    def _priors(self) -> dict[str, float]:
        """The policy, over the moves that could change something. Without any, it passes."""
        board, policy = self._board, self.assessment.estimate.policy
        is_open = _open_points(self.assessment) | bool(board.ko)  # a ko threat may be anywhere
        likely = np.flatnonzero(is_open.ravel() & (policy[:-1] > _FAINT)).tolist()
        priors = self._with_priors(vertex_at(board, index) for index in likely)
        if policy[-1] >= max(priors.values(), default=0.0):
            priors["PASS"] = float(policy[-1]) + _FAINT
        return priors

    def _captures_of_the_dead(self) -> dict[str, float]:
        board = self._board
        dead = (g for g in self.assessment.groups if g.status == "dead")
        stones = (stone for g in dead if g.colour != board.to_play for stone in g.stones)
        return self._with_priors(p for stone in stones for p in board.string(stone).liberties)

    def _any_move(self, allows: Callable[[str], bool]) -> dict[str, float]:
        points = (vertex_at(self._board, i) for i in range(math.prod(self._board.size)))
        return self._with_priors(filter(allows, points)) or {"PASS": 1.0}

    def _with_priors(self, moves: Iterable[str]) -> dict[str, float]:
        """Those that are legal."""
        policy, legal = self.assessment.estimate.policy, filter(self._is_legal, moves)
        return {move: max(float(policy[index_of(self._board, move)]), _FAINT) for move in legal}

    def _vital_moves(self) -> dict[str, float]:
        """Those proved to decide a group, with as much of the gain as the estimator misses."""
        board, seen, bonuses = self._board, self.assessment, dict[str, float]()
        gains = self._sign * (seen.ownership - seen.ownership_after_pass).ravel()
        for group in seen.groups:
            move = group.defence if group.colour == board.to_play else group.attack
            is_proved = group.certainty != "estimated" and not group.ko and move != "PASS"
            if is_proved and len(group.stones) >= _FEWEST_STONES and self._is_legal(move):
                points = {
                    *group.stones,
                    *(p for s in group.stones for p in board.string(s).liberties),
                }
                missed = sum(2 - float(gains[index_of(board, point)]) for point in points)
                bonuses[move] = bonuses.get(move, 0.0) + missed
        return bonuses


def _open_points(assessment: Assessment) -> NDArray[np.bool_]:
    """All but those that one side would own, with their neighbours, whoever moved first."""
    views = np.stack([assessment.ownership, assessment.ownership_after_pass])
    padded = np.pad(views, ((0, 0), (1, 1), (1, 1)), "edge")
    sides = padded[:, :-2, 1:-1], padded[:, 2:, 1:-1], padded[:, 1:-1, :-2], padded[:, 1:-1, 2:]
    around = np.concatenate([views, *sides])
    is_open: NDArray[np.bool_] = (around.min(0) < _SETTLED) & (around.max(0) > -_SETTLED)
    return is_open


def legal_moves(board: Board) -> Callable[[str], bool]:
    """A test that also forbids any earlier position, so that it suits every ko rule."""
    earlier, seen = board.copy(), set()
    for _ in board.moves:
        earlier.undo()
        seen.add(core.stone_hash(earlier))

    def is_allowed(move: str) -> bool:
        if not board.is_legal(board.to_play, move):
            return False
        board.play(board.to_play, move)
        is_new = core.stone_hash(board) not in seen
        board.undo()
        return is_new

    return is_allowed
