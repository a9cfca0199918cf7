"""The engine: one Monte Carlo tree search on the estimator, for the whole board or a part of it."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from goeval._core.board import StopFlag
from goeval.drawing.grid import Window
from goeval.estimate.cache import Cache
from goeval.estimate.estimator import Estimate, winrate_of
from goeval.estimate.inputs import index_of, move_names
from goeval.estimate.tree import Node, Values
from goeval.go.board import Board
from goeval.go.budget import Budget
from goeval.go.threads import in_threads
from goeval.pickles import stored

MOST_VISITS = 50_000  # the tree is then some 200 MB

_WINRATE, _SCORE = 0.5, 0.7  # their weights in the utility
_MOST_MOVES = 20  # of a node
_RIVAL = 0.15  # of the most visits: with fewer, a value is too unsure to make a move the best
_TRUST = 0.09  # the utility that a move gains, for the final choice, by a prior e times as large
_FAINT = 1e-4  # a prior
_MOST_AT_ONCE = 4  # windows: the network takes little longer over a few than over one
_VISITS_FOR_ONE_MORE = 6  # in a young tree, each evaluation should wait for those before it
_OVERHEAD = 30  # points of a window, that take as long as the rest of a visit
_NEWS = 0.3  # the least error in ownership for which a proof is worth taking in
_VITAL = 0.15  # the least prior of a move that is proved to do what the estimator misses

_Visit = tuple[list[Node], Board]  # a path from the root, and the board at its end


@stored
@dataclass(frozen=True, slots=True)
class Candidate:
    """A first move. `lead` and `winrate` are Black's: without `visits`, the position's own."""

    move: str
    lead: float
    winrate: float
    visits: int
    prior: float
    line: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Focus:
    """A search for a part of the board, in which the lead is Black's ownership times `worth`.

    A lead of `scale` counts as a sure win. `moves` multiplies each point's prior, which is first
    raised to the `power`. The network sees only the `window`, in as small a part of the time.
    """

    window: Window
    worth: Values
    moves: Values
    scale: float = 1.0
    pass_prior: float = 0.0
    power: float = 1.0


def window_around(mask: NDArray[np.bool_]) -> Window:
    """The least that holds these points of a (rows, columns) array. With none, all of it."""
    rows, columns = (mask if mask.any() else ~mask).nonzero()
    return Window(range(rows.min(), rows.max() + 1), range(columns.min(), columns.max() + 1))


@dataclass(frozen=True, slots=True)
class Proof:
    """Who owns some points, with 1 for Black: as they stand, or once a `colour` plays a `move`.

    That holds later too, for as long as nobody has played in the `zone`, if there is one.
    """

    owners: Mapping[str, float]
    colour: str | None = None
    move: str | None = None
    zone: Collection[str] | None = None

    def is_open(self, path: Sequence[Node]) -> bool:
        """Can its move be played at the end of this path?"""
        is_turn = self.colour == ("b" if path[-1].sign > 0 else "w")
        return is_turn and all(self.zone is not None and n.move not in self.zone for n in path[1:])


class Search:
    """From `board`, with its side to play. It takes over what it can of an `earlier` tree.

    The root's policy matters most, so a caller may give a better `estimate` of it than one sample.
    """

    def __init__(
        self,
        board: Board,
        cache: Cache,
        focus: Focus | None = None,
        earlier: "Search | None" = None,
        estimate: Estimate | None = None,
    ) -> None:
        self.board, self.cache, self._focus = board.copy(), cache, focus
        self._window = focus.window if focus else None
        self.estimate = estimate or cache.estimate([board], self._window)[0]
        area = math.prod(map(len, self._window) if self._window else board.size)
        self.nodes_a_visit = area + _OVERHEAD  # of the reader's, in about the same time
        self._proofs: list[Proof] = []
        reused = earlier._subtree(self) if earlier else None
        self._root: Node = reused or Node("", 1.0, 1 if board.to_play == "b" else -1)
        self._back_up([self._root], self.estimate)
        if reused:
            for node in reused.subtree():  # utilities are measured from the root's lead
                node.utility = self._utility(node)
            reused.untried = None
            self.restrict(self.priors())

    @property
    def visits(self) -> int:
        return self._root.visits

    @property
    def lead(self) -> float:
        return self._root.lead

    @property
    def winrate(self) -> float:
        return self._root.winrate

    def ownership(self, *line: str) -> NDArray[np.float32]:
        """Black's, as (rows, columns): the mean over all visits, or over those after `line`."""
        return self.visit(*line).ownership().reshape(self.estimate.ownership.shape)

    def priors(self) -> dict[str, float]:
        """Of the first moves that it may try."""
        untried = reversed(self._untried([self._root], self.board))
        return {c.move: c.prior for c in self._root.children} | {m: p for p, m in untried}

    def candidates(self) -> list[Candidate]:
        """The first moves, best first. Those that were never visited come last, by their priors."""
        found = {
            node.move: Candidate(
                node.move, node.lead, node.winrate, node.visits, node.prior, node.line()
            )
            for node in self._ranking()
        }
        priors = self.priors() or {"PASS": 1.0}
        for move, prior in sorted(priors.items(), key=lambda pair: -pair[1]):
            found.setdefault(move, Candidate(move, self.lead, self.winrate, 0, prior, (move,)))
        return [*found.values()]

    def margin(self) -> int:
        """How many more visits the main move has had than any other."""
        first, second, *_ = [*sorted((c.visits for c in self._root.children), reverse=True), 0, 0]
        return first - second

    def restrict(self, priors: Mapping[str, float]) -> None:
        """Makes these legal moves the only first ones."""
        root = self._root
        root.children = [child for child in root.children if child.move in priors]
        for child in root.children:
            child.prior = priors[child.move]
        root.untried = sorted((p, move) for move, p in priors.items() if not root.child(move))
        root.visits = 1
        self._update([root])

    def suggest(self, move: str, prior: float) -> None:
        """Has it try a first move that the policy may not like, if that is legal."""
        if self.board.is_legal(self.board.to_play, move):
            priors = self.priors()
            self.restrict(priors | {move: max(prior, priors.get(move, 0.0))})

    def visit(self, *line: str) -> Node:
        """The node at the end of the line. Any position on it that has no visit gets one."""
        path, board = [self._root], self.board.copy()
        for move in line:
            parent = path[-1]
            untried = {m: prior for prior, m in self._untried(path, board)}
            board.play(board.to_play, move)
            path.append(parent.child(move) or parent.add(untried.pop(move, 0.0), move))
            parent.untried = [(prior, m) for m, prior in untried.items()]
            if not path[-1].visits:
                self._back_up(path, *self.cache.estimate([board], self._window))
        return path[-1]

    def know(self, proof: Proof) -> None:
        """Takes in what the estimator misses of a proof, and forgets the visits that this changes.

        The error is taken off every evaluation below, so threats that it sees rightly still count.
        """
        root, board = self._root, self.board.copy()
        if proof.colour and proof.move:
            board.to_play = proof.colour
            if not board.is_legal(proof.colour, proof.move):
                return
            board.play(proof.colour, proof.move)
        estimate = self.cache.estimate([board], self._window)[0] if proof.move else self.estimate
        if np.abs(self._error(proof, estimate.ownership.ravel())).max() < _NEWS:
            return
        self._proofs.append(proof)
        priors = self.priors()
        if proof.move is None:
            root.correct(self._error(proof, root.static_ownership()))
        is_local = proof.move and proof.zone is None
        root.children = [c for c in root.children if is_local and c.move != proof.move]
        self._back_up([root], self.estimate)
        if proof.move and proof.is_open([root]):
            priors[proof.move] = max(priors.get(proof.move, 0.0), _VITAL)
        self.restrict(priors)

    def run(
        self, budget: Budget, visits: int = MOST_VISITS, until: Callable[[], bool] = lambda: False
    ) -> None:
        """Until it has so many visits in all, the budget is spent, or `until` says so.

        Evaluations are taken in the order in which they were asked for, so that results repeat.
        """
        root = self._root

        def batches() -> Iterator[list[_Visit]]:
            while (left := visits - root.visits - root.waiting) > 0:
                if budget.is_spent or until():
                    return
                most = _MOST_AT_ONCE if self._window else 1
                batch = self._descend(min(1 + root.visits // _VISITS_FOR_ONE_MORE, most, left))
                budget.spend(len(batch) * self.nodes_a_visit)
                yield batch

        def evaluate(batch: list[_Visit]) -> tuple[list[_Visit], list[Estimate]]:
            return batch, self.cache.estimate([board for _, board in batch], self._window)

        if not (root.children or self._untried([root], self.board)):
            return
        try:
            for batch, estimates in in_threads(evaluate, batches(), budget.threads, StopFlag(), 1):
                for (path, _), estimate in zip(batch, estimates, strict=True):
                    for node in path:
                        node.waiting -= 1
                    self._back_up(path, estimate)
        except BaseException:
            for node in root.subtree():  # after an error or Ctrl-C, some evaluations never come
                node.waiting = 0
            raise

    def _ranking(self) -> list[Node]:
        """By visits. In a game they follow the prior too closely, so the first is by value."""
        nodes, sign = self._root.ranking(), self._root.sign
        if nodes and not self._focus:
            rivals = [node for node in nodes if node.visits >= max(_RIVAL * nodes[0].visits, 2)]
            best = max(
                rivals,
                key=lambda n: sign * n.utility + _TRUST * math.log(max(n.prior, _FAINT)),
                default=None,
            )
            nodes.sort(key=lambda node: node is not best)
        return nodes

    def _descend(self, count: int) -> list[_Visit]:
        """To so many leaves, or until it meets one that is being evaluated."""
        batch: list[_Visit] = []
        while len(batch) < count:
            path, board = [node := self._root], self.board.copy()
            while node.visits and not (path[2:] and node.move == path[-2].move == "PASS"):
                if not (self._untried(path, board) or node.children):
                    break
                path.append(node := node.select())
                board.play(board.to_play, node.move)
            if node.waiting and not node.visits:
                break
            for node in path:
                node.waiting += 1
            batch.append((path, board))
        return batch

    def _untried(self, path: list[Node], board: Board) -> list[tuple[float, str]]:
        if (node := path[-1]).untried is None:
            assert node.estimate
            policy, focus = node.estimate.policy, self._focus
            if focus:
                policy = policy[:-1] ** focus.power * focus.moves
                policy = np.append(policy / max(policy.sum(), 1e-30), [focus.pass_prior])
            likely = np.flatnonzero(policy > _FAINT)
            likely = likely[policy[likely].argsort(kind="stable")[-_MOST_MOVES:]]
            names, colour = move_names(board.size), board.to_play
            priors = dict(zip([names[i] for i in likely], policy[likely].tolist(), strict=True))
            for proof in self._proofs:
                if proof.move and proof.is_open(path):
                    priors[proof.move] = max(priors.get(proof.move, 0.0), _VITAL)
            node.untried = sorted((p, m) for m, p in priors.items() if board.is_legal(colour, m))
        return node.untried

    def _back_up(self, path: list[Node], estimate: Estimate) -> None:
        leaf = path[-1]
        leaf.estimate = estimate
        leaf.visits += 1
        for proof in self._proofs:
            if proof.move == leaf.move and len(path) > 1 and proof.is_open(path[:-1]):
                leaf.correct(self._error(proof, leaf.static_ownership()))
        if self._focus:
            lead = float(leaf.static_ownership() @ self._focus.worth)
            leaf.static = lead, (1 + max(-1.0, min(lead / self._focus.scale, 1.0))) / 2
        elif leaf.correction is None:
            leaf.static = estimate.lead, estimate.winrate
        else:
            lead = estimate.lead + float(leaf.static_ownership().sum() - estimate.ownership.sum())
            leaf.static = lead, winrate_of(lead, estimate.deviation)
        self._update(path)

    def _error(self, proof: Proof, owners: Values) -> Values:
        error, points = np.zeros_like(owners), [index_of(self.board, p) for p in proof.owners]
        error[points] = np.array([*proof.owners.values()]) - owners[points]
        return error

    def _update(self, path: list[Node]) -> None:
        for node in reversed(path):
            node.average()
            node.utility = self._utility(node)

    def _utility(self, node: Node) -> float:
        if self._focus:
            return node.lead / self._focus.scale
        # A point counts for most near the present lead, however far ahead anyone is.
        gain = (node.lead - self.estimate.lead) / (math.sqrt(self.estimate.ownership.size) / 2)
        return _WINRATE * (2 * node.winrate - 1) + _SCORE * math.atan(gain) * 2 / math.pi

    def _subtree(self, later: "Search") -> Node | None:
        """The node for the root of a search some moves later, unless a proof has changed it."""
        board, node = self.board.copy(), self._root
        for colour, move in later.board.moves[len(board.moves) :]:
            if colour != board.to_play or not (child := node.child(move)):
                return None
            board.play(colour, (node := child).move)
        is_same = later.cache is self.cache and later._focus is self._focus and node.visits
        is_there = board == later.board and board.to_play == later.board.to_play
        is_plain = node is not self._root and node.correction is None
        return node if is_same and is_there and is_plain else None
