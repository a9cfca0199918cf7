"""Reads each target of a problem with either side moving first, to find the likeliest."""

from collections.abc import Iterator
from itertools import permutations
from statistics import fmean

from goeval._core.entropy import Evaluator
from goeval.go.position import Position
from goeval.go.problems.enclosure import Enclosure
from goeval.go.problems.targets import Target
from goeval.go.reading.budget import Budget
from goeval.go.reading.fight import Fight
from goeval.go.reading.moves import working_moves
from goeval.go.reading.read import Detail, read
from goeval.go.reading.region import WIDEST
from goeval.go.reading.result import Grade, Result

_WIDTH = 2  # of a problem's region in the open; a wider one is read much more slowly
_SHARE = {Grade.FAILS: 0.0, Grade.BAD_KO: 0.45, Grade.GOOD_KO: 0.55, Grade.WORKS: 1.0}
_SEKI = 0.7  # of a life with two eyes, so better than any ko
_RACE = (2, 1)  # a race is more about capturing than about getting away
_WRONG_REGION = 0.06  # the probability that what was proved to fail works in a truer region
_OVERLOOKED = 0.08  # and that what MCTS is sure fails does work
_ONLY_MOVE = (1.0, 1.0, 0.7, 0.45, 0.25)  # by how many moves work: a problem has one answer
_FIRST_NODES = 6_000  # for each target, before any gets more
# The share of what is left that each later round takes, and that each target takes of its round.
_ROUNDS = (0.25, 0.4), (0.95, 0.85), (1.0, 0.9)


class Candidate:
    """A target, and what has been read of it so far."""

    def __init__(
        self,
        position: Position,
        target: Target,
        mover: int,
        table_mb: float,
        evaluator: Evaluator | None,
    ) -> None:
        self.target, self.mover = target, mover
        sides = position, target.group, target.rival
        if target.outer is None:
            widest = WIDEST if target.may_spread else _WIDTH
            self.fight = Fight(*sides, widest=widest, table_mb=table_mb, evaluator=evaluator)
        else:
            self.fight = Enclosure(*sides, target.outer, table_mb, evaluator)
        self.first: Result | None = None  # with the mover to play
        self.second: Result | None = None  # if the mover plays elsewhere
        self.moves: list[int] = []  # those found to do as well as `first`
        self.implied_by: list[Candidate] = []  # a move that works there works here too

    @property
    def assumes_no_escape(self) -> bool:
        return isinstance(self.fight, Enclosure) and not self.fight.is_walled_in

    def read(self, budget: Budget) -> None:
        """Each call goes on from what has been read."""
        before = self.first
        self.first = self._deepen(self.first, self.mover, budget.part(0.9 if self.gain else 0.8))
        is_known = self.gain and self.second and self.second.finished
        if any(_shares(self.first)) and not is_known:
            self.second = self._deepen(self.second, 3 - self.mover, budget.part(0.6))
        if self._survives_either_way():
            self._look_for_seki(budget.part(0.7))
        if self.first is not before:
            self.moves = []
        if self.gain and self.first.finished:
            self.moves = working_moves(self.first.shown, self.moves, len(_ONLY_MOVE) - 1, budget)

    def _look_for_seki(self, budget: Budget) -> None:
        """Unless the attacker gets one by moving first, there is none to avoid."""
        owner = self.fight.owner
        attack = read(self.fight, 3 - owner, budget.part(0.6))
        if attack.seki and (defence := read(self.fight, owner, budget)).finished:
            self.first, self.second = (
                (defence, attack) if self.mover == owner else (attack, defence)
            )

    def _deepen(self, known: Result | None, mover: int, budget: Budget) -> Result:
        return (
            known if _is_final(known) and known else read(self.fight, mover, budget, Detail.GRADE)
        )

    def _survives_either_way(self) -> bool:
        """Then all that is left to play for is seki."""
        return not self.target.rival and all(
            result.finished
            and result.grade is (Grade.FAILS if result.question.is_attack else Grade.WORKS)
            for result in (self.first, self.second)
            if result
        )

    @property
    def gain(self) -> float:
        """The share of the stake that is known to hang on the move."""
        if not (self.first and self.second):
            return 0.0
        return max(round(fmean(_shares(self.first)) + fmean(_shares(self.second)) - 1, 6), 0.0)

    @property
    def score(self) -> float:
        """How likely it is that the problem is this one, on the scale of the target's prior."""
        if self.first is None:
            return 0.0
        own = _expected_shares(self.first)
        theirs = _expected_shares(self.second)[::-1] if self.second else [1.0] * len(own)
        at_stake = fmean([a * b for a, b in zip(own, theirs, strict=True)], _RACE[: len(own)])
        # A target must not gain from having had too little time to find its other answers.
        alike = [c for c in self.implied_by if c.gain >= self.gain and self.first.move in c.moves]
        return self.target.prior * at_stake * _ONLY_MOVE[max(len(c.moves) for c in (self, *alike))]

    @property
    def priority(self) -> float:
        """For deeper reading."""
        return self.target.prior * (self.score if self.first else self.target.prior / 2)

    def rules_out(self, other: "Candidate") -> bool:
        """If no part of a group can be saved, nor can a given one. Solid walls need one region."""
        whole, part, first = self.target, other.target, self.first
        if first and whole.outer is not None and whole.has_stones_of(part):
            return not self.assumes_no_escape and other.first is None
        if not first or whole.rival or part.rival or first.question.is_attack:
            return False
        is_lost = first.is_exact and not first.grade
        return is_lost and whole.outer == part.outer and set(part.group) < set(whole.group)

    @property
    def is_final(self) -> bool:
        return _is_final(self.first) and (self.second is None or _is_final(self.second))

    @property
    def is_finished(self) -> bool:
        """Has it been read well enough to say whether the move matters?"""
        return all(result.finished for result in (self.first, self.second) if result)


def _is_final(result: Result | None) -> bool:
    return result is not None and result.is_exact and result.fight.is_closed


def _shares(result: Result) -> list[float]:
    """How much the side to move gets of the attack, and of the defence."""
    if result.seki and not result.fight.rival:
        return [1 - _SEKI if result.question.is_attack else _SEKI]
    return [_SHARE[part.grade] for part in result.parts]


def _expected_shares(result: Result) -> list[float]:
    """The same, allowing for doubt. MCTS overlooks a tesuji oftener than it imagines one."""
    expected = []
    for share, part in zip(_shares(result), result.parts, strict=True):
        overlooked = _WRONG_REGION if part.is_exact else _OVERLOOKED + part.doubt
        expected.append(share * (1 - part.doubt) if share else min(overlooked, 0.5))
    return expected


def rank(candidates: list[Candidate], budget: Budget) -> list[Candidate]:
    """Reads those that could still prove the likeliest, and puts that one first."""
    for one, other in permutations(candidates, 2):
        if one.target.implies(other.target):
            other.implied_by.append(one)

    def is_ruled_out(candidate: Candidate) -> bool:
        return any(other.rules_out(candidate) for other in candidates)

    def may_lead(candidate: Candidate, done: list[Candidate]) -> bool:
        best = max((c.score for c in candidates if c.is_final or c in done), default=0.0)
        return candidate.target.prior > best and not (candidate.is_final or is_ruled_out(candidate))

    allowed = budget.part(0.2)
    for candidate in candidates:
        if candidate is candidates[0] or (not allowed.is_spent and may_lead(candidate, [])):
            candidate.read(allowed.part(0.5, _FIRST_NODES))
    for share, each in _ROUNDS:
        allowed, done = budget.part(share), list[Candidate]()
        for candidate in sorted(candidates, key=lambda candidate: -candidate.priority):
            if not allowed.is_spent and may_lead(candidate, done):
                candidate.read(allowed.part(each))
                done.append(candidate)
    return sorted((c for c in candidates if not is_ruled_out(c)), key=lambda c: -c.score)


def lesser_goals(main: Candidate, others: list[Candidate], budget: Budget) -> Iterator[Result]:
    """What else the move should do: work if the stones can run, and save or kill each part."""
    target = main.target
    related = [c for c in others if target.has_stones_of(c.target) or target.overlaps(c.target)]
    for other in sorted(
        related, key=lambda c: (not target.has_stones_of(c.target), -c.target.prior)
    ):
        if other.first is None:
            other.read(budget.part(0.2, 2 * _FIRST_NODES))
        if other.first and other.first.finished and other.gain:
            yield other.first.shown
