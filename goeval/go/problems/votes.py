"""What all the ways to take a problem say of each move, for when no reading settles it."""

from collections import defaultdict
from collections.abc import Iterator

from goeval._core.board import PASS_POINT
from goeval.go.problems.attempt import Attempt
from goeval.go.problems.choice import Goal
from goeval.go.reading.budget import Budget
from goeval.go.reading.verdict import Verdict

_KEY_POINT = 0.3  # the weight of the opponent's moves, whose key point is often one's own
_LEAST_CHANCE = 0.01


class Votes:
    """The first attempt's vote counts about 1 if it is sure, and the others' less, by merit."""

    def __init__(self, attempts: list[Attempt], budget: Budget) -> None:
        self.totals = defaultdict[int, float](float)
        self._backers: dict[int, tuple[float, Attempt]] = {}
        for attempt in attempts:
            weight = (attempt.merit / attempts[0].merit) ** 1.5
            for move, vote in _ballot(attempt, attempt.first, attempt.mover, budget):
                self.totals[move] += weight * vote
                if weight * vote > self._backers.get(move, (0.0,))[0]:
                    self._backers[move] = weight * vote, attempt
            for move, vote in _ballot(attempt, attempt.second, 3 - attempt.mover, budget):
                self.totals[move] += weight * vote * _KEY_POINT

    def winner(self) -> tuple[int, Attempt] | None:
        """The move, with the attempt that speaks for it most."""
        move = max(self._backers, key=self.totals.__getitem__, default=None)
        return None if move is None else (move, self._backers[move][1])


def _ballot(
    attempt: Attempt, verdict: Verdict | None, mover: int, budget: Budget
) -> Iterator[tuple[int, float]]:
    if verdict is None:
        return
    is_won = verdict.attack is verdict.defence  # a race, in which the defence was never asked
    for colour, answer in (3 - mover, verdict.attack), (mover, None if is_won else verdict.defence):
        if answer is None:
            continue
        chance = max(1 - answer.doubt if answer.grade else answer.doubt, _LEAST_CHANCE)
        shares = {answer.move: 1.0}
        if verdict.style.lines:
            goal = Goal(attempt.reading.questions[colour], verdict, answer, mover)
            goal.prepare()
            goal.begin()
            tries = goal.question.weigh(budget.part(nodes=1)).edges
            shares = {t.move: t.visits * max(t.value, _LEAST_CHANCE) ** 2 for t in tries}
        elif verdict is attempt.first and answer.move in attempt.moves:
            shares = dict.fromkeys(attempt.moves, 1.0)
        total = sum(shares.values())
        for move, share in shares.items():
            if move != PASS_POINT and share:
                yield move, chance**0.5 * share / total
