"""Monte Carlo tree search (PUCT) on a board, for leaves that take a look of the estimator."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from goeval.estimate.inputs import vertex_at
from goeval.go.board import Board

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_EXPLORATION = 1.1
_FIRST_PLAY = 0.2  # how much worse than its parent an unvisited move is taken to be
_VIRTUAL_LOSS = 0.3  # how much worse a visit is, until its look has come


class Leaf(NamedTuple):
    values: Sequence[float]  # Black's utility, from -1 to 1, and anything else to be averaged
    priors: Mapping[str, float]  # of the legal moves to try


@dataclass(slots=True)
class Node:
    move: str
    prior: float
    visits: int = 0
    means: Sequence[float] = ()  # of the values of its leaves
    children: list["Node"] = field(default_factory=list)
    waiting: int = 0  # visits below it whose looks are yet to come

    @property
    def line(self) -> tuple[str, ...]:
        """Its move, and the most visited ones after it."""
        if self.visits < 2 or not self.children:
            return (self.move,)
        return (self.move, *max(self.children, key=lambda child: child.visits).line)


class Puct:
    """`look` gets new positions, and the first move towards each. `board` must stay as it is."""

    def __init__(
        self, board: Board, root: Leaf, look: Callable[[Sequence[Board], Sequence[str]], list[Leaf]]
    ) -> None:
        self._board, self._look = board, look
        self.root = Node("", 1.0, 1, root.values, [Node(*move) for move in root.priors.items()])

    def visit(self, most: int = 1) -> None:
        """Goes down to so many new positions, or until it meets one twice, and looks at them."""
        paths: list[list[Node]] = []
        while len(paths) < most and not (path := self._descend())[-1].waiting:
            paths.append(path)
            for node in path:
                node.waiting += 1
        try:
            leaves = self._look([*map(self._board_after, paths)], [path[1].move for path in paths])
        finally:
            for node in itertools.chain(*paths):
                node.waiting = 0
        for path, leaf in zip(paths, leaves, strict=True):
            _back_up(path, leaf)

    def _descend(self) -> list[Node]:
        path, sign = [self.root], _sign(self._board)
        while path[-1].children:
            path.append(_select(path[-1], sign))
            sign = -sign
        return path

    def _board_after(self, path: list[Node]) -> Board:
        board = self._board.copy()
        for node in path[1:]:
            board.play(board.to_play, node.move)
        return board

    def first_move(self, move: str) -> Node:
        """Its node, which is added with a prior of 0 if the root has none."""
        moves = self.root.children
        if (node := next((node for node in moves if node.move == move), None)) is None:
            moves.append(node := Node(move, 0.0))
        return node

    def ranking(self) -> list[Node]:
        """The moves that have been visited, best first. Before any has, the likeliest."""
        sign, moves = _sign(self._board), self.root.children
        nodes = [node for node in moves if node.visits]
        nodes.sort(key=lambda node: (-node.visits, -sign * node.means[0]))
        return nodes or [max(moves, key=lambda node: node.prior)]


def likeliest_moves(board: Board, policy: "NDArray[np.floating]", most: int) -> dict[str, float]:
    """The legal ones among the policy's first choices, with their priors."""
    best = (-policy).argsort(kind="stable")[:most].tolist()
    moves = {vertex_at(board, index): float(policy[index]) for index in best}
    return {move: prior for move, prior in moves.items() if board.is_legal(board.to_play, move)}


def _sign(board: Board) -> int:
    return 1 if board.to_play == "b" else -1


def _select(parent: Node, sign: int) -> Node:
    tried = sum(child.prior for child in parent.children if child.visits)
    unvisited = sign * parent.means[0] - _FIRST_PLAY * math.sqrt(tried)
    exploration = _EXPLORATION * math.sqrt(parent.visits)

    def promise(child: Node) -> float:
        value = sign * child.means[0] if child.visits else unvisited
        if child.waiting:
            value -= _VIRTUAL_LOSS * child.waiting / (child.visits + child.waiting)
        return value + exploration * child.prior / (1 + child.visits + child.waiting)

    return max(parent.children, key=promise)


def _back_up(path: list[Node], leaf: Leaf) -> None:
    if [node.move for node in path[-2:]] != ["PASS", "PASS"]:
        path[-1].children = [Node(*move) for move in leaf.priors.items()]
    for node in path:
        node.visits += 1
        pairs = zip(node.means or leaf.values, leaf.values, strict=True)
        node.means = [mean + (value - mean) / node.visits for mean, value in pairs]
