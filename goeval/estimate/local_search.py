"""The search of one part of the board: PUCT on the estimator's ownership there."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from goeval._core import board as core
from goeval._core.board import PASS_POINT
from goeval.estimate.estimator import Estimator, look_within
from goeval.estimate.puct import Leaf, Node, Puct, likeliest_moves
from goeval.go.board import Board
from goeval.go.budget import Budget

_MOST_MOVES = 8
_FAINT = 1e-4  # a prior
_AT_ONCE = 4  # looks; the network takes little longer over a few windows than over one
_VISITS_FOR_ONE_MORE = 6  # in a young tree, each look should wait for those before it
_OVERHEAD = 30  # points of a window, that take as long as the rest of a visit

Values = NDArray[np.floating]  # one for each point, in reading order


class LocalSearch:
    """Each side tries to own the points by their `worth`, which makes a utility of about -1 to 1.

    `focus` scales each move's prior. The estimator sees only the rectangle around `seen`, a mask.
    """

    nodes_a_point: float  # of the reader's, in the time that a look takes

    def __init__(
        self,
        board: Board,
        estimator: Estimator,
        seen: NDArray[np.bool_],
        worth: Values,
        focus: Values,
        pass_prior: float = 0.0,
    ) -> None:
        self.board, self._estimator, self.sign = board, estimator, 1 if board.to_play == "b" else -1
        self._worth, self._focus = worth, focus
        self._passing = {"PASS": pass_prior} if pass_prior else {}
        rows, columns = np.nonzero(seen) if seen.any() else np.nonzero(~seen)
        self._window = slice(rows.min(), rows.max() + 1), slice(columns.min(), columns.max() + 1)
        self._look_points = _OVERHEAD + seen[self._window].size
        ((owned,), (self.root_policy,)) = self.look([board])
        self._owned = {"": owned}  # by first move, summed over its visits
        self.tree = Puct(board, self._leaf(board, owned, self.root_policy), self._leaves)

    def look(self, boards: Sequence[Board]) -> tuple[Values, Values]:
        """For each board, the ownership, and the policy in focus."""
        ownership, policy = look_within(self._estimator, boards, self._window)
        focused = policy * self._focus
        return ownership, focused / np.maximum(focused.sum(1, keepdims=True), 1e-30)

    def search(self, looks: int, budget: Budget) -> None:
        """Until it has had so many in all."""
        root = self.tree.root
        while root.children and root.visits < looks and not budget.is_spent:
            before = root.visits
            self.tree.visit(min(1 + before // _VISITS_FOR_ONE_MORE, _AT_ONCE))
            budget.spend(int((root.visits - before) * self._look_points * self.nodes_a_point))

    def suggest(self, move: int, prior: float) -> None:
        """Has it look at a first move that the policy may not like."""
        vertex = core.vertex_of(self.board, move)
        if (move != PASS_POINT or self._passing) and self.board.is_legal(
            self.board.to_play, vertex
        ):
            node = self.tree.first_move(vertex)
            node.prior = max(node.prior, prior)

    def visited(self) -> dict[int, Node]:
        """The first moves that it has looked at."""
        moves = self.tree.root.children
        return {core.point_of(self.board, node.move): node for node in moves if node.visits}

    def ownership(self, move: int | None = None) -> Values:
        """The mover's, as a mean over the looks after one of the `visited` moves, or over all."""
        node = self.tree.root if move is None else self.visited()[move]
        sums = [*self._owned.values()] if move is None else [self._owned[node.move]]
        owned: Values = self.sign * np.sum(sums, axis=0) / node.visits
        return owned

    def _leaves(self, boards: Sequence[Board], firsts: Sequence[str]) -> list[Leaf]:
        ownership, policies = self.look(boards)
        for first, owned in zip(firsts, ownership, strict=True):
            self._owned[first] = self._owned.get(first, 0) + owned
        return list(map(self._leaf, boards, ownership, policies))

    def _leaf(self, board: Board, owned: Values, policy: Values) -> Leaf:
        moves = likeliest_moves(board, policy, _MOST_MOVES)
        priors = {move: prior for move, prior in moves.items() if prior > _FAINT}
        return Leaf([float(owned @ self._worth)], priors | self._passing)
