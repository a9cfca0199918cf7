"""The nodes of the engine's search: which move to try next (PUCT), and what a node is worth."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from goeval.estimate.estimator import Estimate

Values = NDArray[np.float32]  # one for each point, in reading order

# These are in units of utility, of which one is about fifteen points in an even game.
_EXPLORATION = 1.1
_FIRST_PLAY = 0.2  # how much worse than its parent an untried move is taken to be
_VIRTUAL_LOSS = 0.3  # how much worse a visit is, until its evaluation has come
_TEMPERATURE = 0.2  # a move so much worse than the main one counts 1/e in its parent's mean

_NEGLIGIBLE = 0.002  # of a mean


@dataclass(slots=True, eq=False)
class Node:
    """The position after `move`. `sign` is 1 with Black to play there, and values are Black's."""

    move: str
    prior: float
    sign: int
    correction: Values | None = None  # what proofs add to the ownership, here and below
    estimate: Estimate | None = None
    static: tuple[float, float] = (0.0, 0.5)  # its own lead and win rate, without its children's
    lead: float = 0.0
    winrate: float = 0.5
    utility: float = 0.0
    visits: int = 0
    weight: float = 0.0  # in its parent's mean, where the parent's own evaluation has 1
    waiting: int = 0  # visits below it whose evaluations are yet to come
    children: list["Node"] = field(default_factory=list)
    untried: list[tuple[float, str]] | None = None  # priors and moves, the likeliest last

    def child(self, move: str) -> "Node | None":
        return next((child for child in self.children if child.move == move), None)

    def add(self, prior: float, move: str) -> "Node":
        self.children.append(child := Node(move, prior, -self.sign, self.correction))
        return child

    def subtree(self) -> list["Node"]:
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes

    def select(self) -> "Node":
        """The child to visit next, which may be a new one."""
        sign, exploration = self.sign, _EXPLORATION * math.sqrt(self.visits)
        unvisited = sign * self.utility
        unvisited -= _FIRST_PLAY * math.sqrt(sum([child.prior for child in self.children]))
        best, most = None, -math.inf
        for child in self.children:
            visits = child.visits + child.waiting
            score = sign * child.utility if child.visits else unvisited
            if child.waiting:
                score -= _VIRTUAL_LOSS * child.waiting / visits
            score += exploration * child.prior / (1 + visits)
            if score > most:
                best, most = child, score
        if self.untried and unvisited + exploration * self.untried[-1][0] > most:
            return self.add(*self.untried.pop())
        assert best
        return best

    def average(self) -> None:
        """Takes in its children's values. Blunders that the search only explored count little."""
        visited = [child for child in self.children if child.visits]
        lead, winrate = self.static
        total = 1.0
        if visited:
            sign = self.sign
            main = max([(child.visits, sign * child.utility) for child in visited])[1]
            self.visits = 1
            for child in visited:
                gap = main - sign * child.utility
                child.weight = child.visits * (math.exp(-gap / _TEMPERATURE) if gap > 0 else 1)
                self.visits += child.visits
                total += child.weight
                lead += child.weight * child.lead
                winrate += child.weight * child.winrate
        self.lead, self.winrate = lead / total, winrate / total

    def ranking(self) -> list["Node"]:
        """The visited children, the most visited first."""
        nodes = [child for child in self.children if child.visits]
        return sorted(nodes, key=lambda child: (-child.visits, -self.sign * child.utility))

    def line(self) -> tuple[str, ...]:
        """Its move, and the best ones after it."""
        moves, node = [self.move], self
        while ranking := node.ranking():
            moves.append((node := ranking[0]).move)
        return tuple(moves)

    def correct(self, error: Values) -> None:
        self.correction = error if self.correction is None else self.correction + error

    def static_ownership(self) -> Values:
        assert self.estimate
        owners = self.estimate.ownership.ravel()
        return owners if self.correction is None else np.clip(owners + self.correction, -1, 1)

    def ownership(self) -> Values:
        """The mean over the visits below, with the weights that the lead has."""
        owners, stack = np.zeros_like(self.static_ownership()), [(self, 1.0)]
        while stack:
            node, share = stack.pop()
            visited = [child for child in node.children if child.visits and share > _NEGLIGIBLE]
            share /= 1 + sum(child.weight for child in visited)
            owners += share * node.static_ownership()
            stack += [(child, share * child.weight) for child in visited]
        return owners.clip(-1, 1)
