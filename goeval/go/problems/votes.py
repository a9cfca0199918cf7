"""What all of a problem's candidates say of each move, for when no reading settles it."""

from collections import defaultdict
from collections.abc import Iterator

from goeval._core.board import PASS_POINT
from goeval.go.problems.candidates import Candidate
from goeval.go.reading.budget import Budget
from goeval.go.reading.result import Result

_KEY_POINT = 0.3  # the weight of the opponent's moves, whose key point is often one's own
_LEAST_VALUE = 0.01


class Votes:
    """The first candidate's vote counts about 1 if it is sure, and the others' less, by score."""

    def __init__(self, candidates: list[Candidate], budget: Budget) -> None:
        self.totals = defaultdict[int, float](float)
        self._backers: dict[int, tuple[float, Candidate]] = {}
        for candidate in candidates:
            weight = (candidate.score / candidates[0].score) ** 1.5
            for move, vote in _votes(candidate.first, candidate.moves, budget):
                self.totals[move] += weight * vote
                if weight * vote > self._backers.get(move, (0.0,))[0]:
                    self._backers[move] = weight * vote, candidate
            for move, vote in _votes(candidate.second, [], budget):
                self.totals[move] += weight * vote * _KEY_POINT

    def winner(self) -> tuple[int, Candidate] | None:
        """The move, with the candidate that speaks for it most."""
        move = max(self._backers, key=self.totals.__getitem__, default=None)
        return None if move is None else (move, self._backers[move][1])


def _votes(
    result: Result | None, working: list[int], budget: Budget
) -> Iterator[tuple[int, float]]:
    for part in dict.fromkeys(result.parts if result else ()):
        value = max(1 - part.doubt if part.grade else part.doubt, _LEAST_VALUE)
        shares = dict.fromkeys(working if part.move in working else [part.move], 1.0)
        if part.question.visits:
            edges = part.question.mcts(part.threats, budget.part(nodes=1)).edges
            shares = {edge.move: edge.visits * max(edge.value, _LEAST_VALUE) ** 2 for edge in edges}
        total = sum(shares.values())
        for move, share in shares.items():
            if move != PASS_POINT and share:
                yield move, value**0.5 * share / total
