"""Chooses a move in a game: which moves the search may try, and when to pass, stop or resign."""

import math
from collections.abc import Callable
from time import monotonic

import numpy as np
from numpy.typing import NDArray

from goeval._core import board as core
from goeval.estimate.cache import Cache
from goeval.estimate.context import Context
from goeval.estimate.inputs import index_of
from goeval.estimate.search import Proof, Search
from goeval.go.board import Board, Colour
from goeval.go.budget import Budget
from goeval.play.evaluation import FOR_READING, new_search, take_proofs
from goeval.play.people import Person
from goeval.status.groups import Assessment, assess

_SETTLED = 0.8  # ownership
_FAINT = 0.003  # a prior that is not worth a visit
_HOPELESS = 3.0  # standard deviations behind, and
_HOPELESS_POINTS = 10
_NODES_TO_FINISH = 10_000  # for a person: few enough to repeat within any usual time


class Player:
    """Thinks about one move, and takes over the `earlier` search of the game if it can.

    With `cleans_up` it captures all dead stones before it passes. A `person` chooses in its
    place until the game is nearly over.
    """

    def __init__(
        self,
        board: Board,
        colour: Colour,
        context: Context,
        budget: Budget,
        *,
        earlier: Search | None = None,
        cleans_up: bool = False,
        person: Person | None = None,
    ) -> None:
        self._board = board = board.copy()
        board.to_play = colour
        self._sign = 1 if colour == "b" else -1
        budget = budget.part(1, _NODES_TO_FINISH) if person else budget
        self._budget, self._is_legal = budget, legal_moves(board)
        cache = earlier.cache if earlier and earlier.cache.context == context else Cache(context)
        self.search = search = new_search(board, cache, budget, earlier=earlier)
        if person and (move := person.choose(board, self._is_legal)):
            search.restrict({move: 1.0})
        else:
            self._choose_moves(context, cleans_up)
        self._start = monotonic(), search.visits

    def _choose_moves(self, context: Context, cleans_up: bool) -> None:
        """Tells the search what is proved, and which first moves it may try."""
        board, colour, search = self._board, self._board.to_play, self.search
        seen = assess(board, context, self._budget.part(FOR_READING), 1)
        take_proofs(search, seen.groups)
        priors = self._worth_playing(seen)
        dead = [
            s for g in seen.groups if g.status == "dead" for s in g.stones if board[s] != colour
        ]
        if cleans_up and dead and "PASS" in priors:
            liberties = (point for stone in dead for point in board.string(stone).liberties)
            policy, legal = search.estimate.policy, filter(self._is_legal, liberties)
            captures = {move: max(float(policy[index_of(board, move)]), _FAINT) for move in legal}
            priors = captures | priors | {"PASS": _FAINT}
            search.know(Proof(dict.fromkeys(dead, -self._sign), colour, "PASS"))
        total = sum(priors.values())
        search.restrict({move: prior / total for move, prior in priors.items()})

    def think(self, seconds: float = math.inf) -> bool:
        """For so long at most. True once the budget is spent, or could not change the choice."""
        if len(self.search.priors()) < 2:
            return True
        deadline = monotonic() + seconds
        self.search.run(self._budget, until=lambda: self._is_decided() or monotonic() > deadline)
        return self._budget.is_spent or self._is_decided() or monotonic() <= deadline

    @property
    def move(self) -> str:
        return self.search.candidates()[0].move

    @property
    def is_lost(self) -> bool:
        """Never early on, when a handicap would make it look so."""
        margin = _HOPELESS * self.search.estimate.deviation + _HOPELESS_POINTS
        cells, lead = core.cells(self._board), self._sign * self.search.candidates()[0].lead
        return lead < -margin and cells.count(0) < 0.7 * len(cells)

    def _is_decided(self) -> bool:
        (seconds, nodes, _), (start, visits) = self._budget.limits(), self._start
        rate = (self.search.visits - visits + 1) / max(monotonic() - start, 1e-6)
        left = min(rate * seconds, math.inf if nodes is None else nodes / self.search.nodes_a_visit)
        return self.search.margin() > 2 * left  # as the choice is not by visits alone

    def _worth_playing(self, seen: Assessment) -> dict[str, float]:
        """The search's moves, if they could change something. Without any, it passes."""
        board, passing = self._board, float(self.search.estimate.policy[-1])
        is_open = _open_points(seen).ravel() | bool(board.ko)  # a ko threat may be anywhere
        priors = {
            move: prior
            for move, prior in self.search.priors().items()
            if move != "PASS" and prior > _FAINT
            if is_open[index_of(board, move)] and self._is_legal(move)
        }
        if passing >= max(priors.values(), default=0.0):
            priors["PASS"] = passing + _FAINT
        return priors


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
        return is_new or move == "PASS"

    return is_allowed
