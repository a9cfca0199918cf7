"""Monte Carlo tree search (PUCT) over the whole board, with an estimator at the leaves."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from goeval.estimate.estimator import Estimate, Estimator
from goeval.estimate.inputs import vertex_at
from goeval.go.board import Board
from goeval.rules import Rules

_EXPLORATION = 1.1
_FIRST_PLAY = 0.2  # how much worse than its parent an unvisited move is taken to be
_WINRATE, _SCORE = 0.5, 0.7  # their weights in the utility
_MOST_MOVES = 12  # below the root


class MoveInfo(NamedTuple):
    """`winrate` and `lead` are for the player to move at the root."""

    line: tuple[str, ...]
    visits: int
    prior: float
    winrate: float
    lead: float


@dataclass(slots=True)
class _Node:
    """Sums are Black's, over its visits."""

    move: str
    prior: float
    visits: int = 0
    utility: float = 0.0
    winrate: float = 0.0
    lead: float = 0.0
    children: list["_Node"] = field(default_factory=list)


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
        self._board, self._estimator, self._rules, self._komi = board, estimator, rules, komi
        self._sign = 1 if board.to_play == "b" else -1
        self._bonuses = bonuses
        # A point counts for most near the present score, however far ahead anyone is.
        self._centre, self._scale = root.lead, math.sqrt(math.prod(board.size)) / 2
        self._root = _Node("", 1.0, children=[_Node(*move) for move in priors.items()])
        self._back_up([self._root], root.lead, root.winrate)

    @property
    def visits(self) -> int:
        return self._root.visits

    def visit(self) -> None:
        """Goes down to one new position and looks at it."""
        board, path = self._board, [self._root]
        try:
            while path[-1].children:
                node = self._select(path[-1], 1 if board.to_play == "b" else -1)
                board.play(board.to_play, node.move)
                path.append(node)
            (found,) = self._estimator.estimate([board], self._rules, self._komi)
            if not path[-1].move == path[-2].move == "PASS":
                path[-1].children = _likely_moves(board, found)
        finally:
            for _ in path[1:]:
                board.undo()
        bonus = self._sign * self._bonuses.get(path[1].move, 0.0)
        self._back_up(path, found.lead + bonus, found.winrate)

    def ranking(self) -> list[MoveInfo]:
        """The moves that have been visited, best first. Before any has, the likeliest."""
        root = self._root
        nodes = [node for node in root.children if node.visits]
        nodes.sort(key=lambda node: (-node.visits, -self._sign * node.utility))
        return [self._info(node) for node in nodes or [max(root.children, key=lambda n: n.prior)]]

    def _info(self, node: _Node) -> MoveInfo:
        known = node if node.visits else self._root
        line, last = [node.move], node
        while last.visits > 1 and last.children:
            last = max(last.children, key=lambda child: child.visits)
            line.append(last.move)
        winrate, lead = known.winrate / known.visits, self._sign * known.lead / known.visits
        winrate = winrate if self._sign > 0 else 1 - winrate
        return MoveInfo(tuple(line), node.visits, node.prior, winrate, lead)

    def _select(self, parent: _Node, sign: int) -> _Node:
        tried = sum(child.prior for child in parent.children if child.visits)
        unvisited = sign * parent.utility / parent.visits - _FIRST_PLAY * math.sqrt(tried)
        exploration = _EXPLORATION * math.sqrt(parent.visits)

        def promise(child: _Node) -> float:
            value = sign * child.utility / child.visits if child.visits else unvisited
            return value + exploration * child.prior / (1 + child.visits)

        return max(parent.children, key=promise)

    def _back_up(self, path: list[_Node], lead: float, winrate: float) -> None:
        score = math.atan((lead - self._centre) / self._scale) * 2 / math.pi
        utility = _WINRATE * (2 * winrate - 1) + _SCORE * score
        for node in path:
            node.visits += 1
            node.utility += utility
            node.winrate += winrate
            node.lead += lead


def _likely_moves(board: Board, found: Estimate) -> list[_Node]:
    likeliest = (-found.policy).argsort(kind="stable")[:_MOST_MOVES].tolist()
    nodes = (_Node(vertex_at(board, index), float(found.policy[index])) for index in likeliest)
    return [node for node in nodes if board.is_legal(board.to_play, node.move)]
