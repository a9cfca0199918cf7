"""Shares a problem's limit among the questions that it might be asking, by how likely each is."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, TypeAlias

from goeval._core.board import colour_of
from goeval._core.entropy import Evaluator
from goeval.go.budget import Budget
from goeval.status.judge import Judge
from goeval.tsumego.candidates import Candidate
from goeval.tsumego.odds import Guess, chances, guesses, target_traits
from goeval.tsumego.targets import Target

if TYPE_CHECKING:
    from goeval.tsumego.points import PointsSearch

_Subject: TypeAlias = "Candidate | PointsSearch"

_MOST_TARGETS = 16
_FIRST_NODES = 3_000  # for each target; after that, each turn doubles what it has had
_FIRST_SHARE = 0.3  # of the limit, for those first readings
# The estimator's search beside the neediest question: always, and if the goal is surely points.
_POINTS_SHARE = (0.45, 0.9)
_LEAST_NEED = 0.2
_FOCUS = 1.7  # nodes go by this power of the need
_IDLE = 0.1  # a reading that uses less of its turn has nothing more to find
_NEGLIGIBLE = 0.02  # a need
_LIKELY, _SURE = 0.5, 0.98
_UNLIKELY = 1e-5  # a target's chance, before any reading
_SUGGESTING = 0.03  # the least chance of a move, for the estimator to look at it too


class Study:
    """The `candidates` come likeliest first.

    With `looks`, the estimator searches the first moves too, and `for_points` that may be the goal.
    """

    def __init__(
        self,
        judge: Judge,
        targets: Sequence[Target],
        budget: Budget,
        evaluator: Evaluator | None = None,
        view: Collection[int] = (),
        *,
        looks: bool,
        for_points: bool = False,
    ) -> None:
        from goeval.tsumego.points import PointsSearch  # NumPy is too slow for start-up

        self.context = judge.chances.context
        position, self._for_points = judge.position, for_points
        mover, table_mb = colour_of(position.board.to_play), budget.table_mb / 2
        self.points = PointsSearch(judge, view)
        self.traits = {
            Candidate(position, one, mover, table_mb, evaluator): target_traits(judge, one)
            for one in targets
        }
        self.priors = dict(zip(self.traits, chances("target", self.traits.values()), strict=True))
        self.candidates = self._distinct(sorted(self.priors, key=lambda one: -self.priors[one]))
        self.guesses: list[tuple[float, Guess]] = []  # each with its chance, the likeliest first
        self._had: dict[_Subject, int] = {}  # nodes
        self._done: set[_Subject] = set() if looks else {self.points}
        self._read(budget)

    def _distinct(self, candidates: list[Candidate]) -> list[Candidate]:
        """The likeliest. Behind solid walls, to be shut in and to be free are one question."""
        likely = [one for one in candidates[1:_MOST_TARGETS] if self.priors[one] > _UNLIKELY]
        kept = candidates[:1]
        for one in likely:
            twin = next((other for other in kept if other.target.has_stones_of(one.target)), None)
            if twin and twin.fight.regions == one.fight.regions:
                self.priors[twin] += self.priors[one]
            else:
                kept.append(one)
        return kept

    def chance_of(self, candidate: Candidate | None) -> float:
        return sum(chance for chance, guess in self.guesses if guess.candidate is candidate)

    @property
    def moves(self) -> dict[int, float]:
        """Each one's chance to be the answer, whatever the question."""
        moves = defaultdict[int, float](float)
        for chance, guess in self.guesses:
            moves[guess.move] += chance
        return dict(moves)

    def _read(self, budget: Budget) -> None:
        waiting, first = self.candidates[::-1], budget.part(_FIRST_SHARE)
        while waiting and not (self._had and first.is_spent):
            self._take_turns([waiting.pop() for _ in waiting[: budget.threads]], first)
        self._weigh()
        while not (budget.is_spent or self._is_solved()) and (needs := self._needs()):
            for move, chance in self.moves.items():
                if chance > _SUGGESTING:
                    self.points.try_first(move)
            order = sorted(
                needs, key=lambda one: self._had.get(one, _FIRST_NODES) / needs[one] ** _FOCUS
            )
            self._take_turns(order[: budget.threads], budget)
            self._weigh()

    def _is_solved(self) -> bool:
        """Has a question that looked likely from the start been read out, with no rival left?"""
        best, moves = self.candidates[0], self.moves
        if not (best.first and best.first.is_exact and best.gain):
            return False
        is_likely = self.priors[best] > _LIKELY * max(self.priors.values())
        return is_likely and sum(moves.get(move, 0) for move in best.moves) > _SURE

    def _take_turns(self, subjects: Sequence[_Subject], budget: Budget) -> None:
        nodes = max(self._had.get(one, _FIRST_NODES) for one in subjects)

        def is_done(one: _Subject, share: Budget) -> bool:
            one.read(share)
            return share.spent < _IDLE * nodes and not share.is_spent

        for one, done in zip(subjects, budget.each(is_done, subjects, nodes), strict=True):
            self._had[one] = self._had.get(one, 0) + nodes
            self._done.update([one] * done)

    def _weigh(self) -> None:
        found = list(guesses(self.traits, self.points, for_points=self._for_points))
        weighed = zip(chances("guess", (guess.traits for guess in found)), found, strict=True)
        self.guesses = sorted(weighed, key=lambda pair: -pair[0])
        self.candidates.sort(key=lambda one: (one.first is None, -self.chance_of(one)))

    def _needs(self) -> dict[_Subject, float]:
        """A question that looks likely keeps a claim even if no answer has been found yet."""
        needs: dict[_Subject, float] = {}
        for one in self.candidates:
            if one not in self._done:
                prior = self.priors[one]
                needs[one] = (prior * self.chance_of(one)) ** 0.5 if one.first else prior / 2
        if self.points not in self._done:
            share = _POINTS_SHARE[0] + _POINTS_SHARE[1] * self.chance_of(None) ** 0.5
            needs[self.points] = share * max([*needs.values(), _LEAST_NEED])
        return {one: need for one, need in needs.items() if need > _NEGLIGIBLE}
