"""One way to take a problem, read with each side moving first to see what the move is worth."""

from functools import cached_property
from statistics import fmean

from goeval._core.entropy import Evaluator
from goeval.go.problems.aims import Aim
from goeval.go.problems.choice import Goal, working_moves
from goeval.go.problems.enclosure import Enclosure, Skirmish
from goeval.go.reading.arena import Arena
from goeval.go.reading.budget import Budget
from goeval.go.reading.grading import Grade
from goeval.go.reading.layout import Layout
from goeval.go.reading.verdict import Detail, Reading, Verdict

_SHARE = {Grade.FAILS: 0.0, Grade.BAD_KO: 0.45, Grade.GOOD_KO: 0.55, Grade.WORKS: 1.0}
_SEKI = 0.7  # of a life with two eyes, so better than any ko
_RACE = (2, 1)  # a race is more about capturing than about getting away
_MISFRAMED = 0.06  # the chance that what was proved to fail works after all, in a truer frame
_OVERLOOKED = 0.08  # and that what sampling is sure fails does work
_ONLY_MOVE = (1.0, 1.0, 0.7, 0.45, 0.25)  # by how many moves work: a problem has one answer


class Attempt:
    def __init__(
        self, layout: Layout, aim: Aim, mover: int, table_mb: float, evaluator: Evaluator | None
    ) -> None:
        self.aim, self.mover = aim, mover
        self._arena = (
            (Arena if aim.may_spread else Skirmish)(layout, aim.group, aim.rival)
            if aim.outer is None
            else Enclosure(layout, aim.group, aim.rival, aim.outer)
        )
        self._table_mb, self._evaluator = table_mb, evaluator
        self.first: Verdict | None = None  # with the mover to play
        self.second: Verdict | None = None  # if the mover plays elsewhere
        self.moves: list[int] = []  # those found to do as well as `first`
        self.implied_by: list[Attempt] = []  # a move that works there works here too

    @cached_property
    def reading(self) -> Reading:
        return Reading(self._arena, self._table_mb, self._evaluator)

    @property
    def goal(self) -> Goal:
        assert self.first
        return Goal.of(self.reading, self.mover, self.first)

    @property
    def assumes_no_escape(self) -> bool:
        return isinstance(self._arena, Enclosure) and not self._arena.is_walled_in

    def read(self, budget: Budget) -> None:
        """Each call goes on from what has been proved and sampled."""
        before = self.first
        self.first = self._deepen(self.first, self.mover, budget.part(0.9 if self.gain else 0.8))
        is_known = self.gain and self.second and self.second.finished
        if any(self._shares(self.first)) and not is_known:
            self.second = self._deepen(self.second, 3 - self.mover, budget.part(0.6))
        if self._survives_either_way():
            self._look_for_seki(budget.part(0.7))
        if self.first is not before:
            self.moves = []
        if self.gain and self.first.finished:
            self.moves = working_moves(self.goal, self.moves, len(_ONLY_MOVE) - 1, budget)

    def _look_for_seki(self, budget: Budget) -> None:
        """Unless the attacker gets one by moving first, there is none to avoid."""
        owner = self.aim.group[0].colour
        attack = self.reading.read(3 - owner, budget.part(0.6), Detail.MOVE)
        if attack.seki and (defence := self.reading.read(owner, budget, Detail.MOVE)).finished:
            self.first, self.second = (
                (defence, attack) if self.mover == owner else (attack, defence)
            )

    def _deepen(self, known: Verdict | None, mover: int, budget: Budget) -> Verdict:
        if known and _is_final(known):
            return known
        return self.reading.read(mover, budget, Detail.GRADE)

    def _survives_either_way(self) -> bool:
        """Then all that is left to play for is seki."""
        if self.aim.rival:
            return False
        return all(
            verdict.finished and verdict.grade == (Grade.FAILS if verdict.attack else Grade.WORKS)
            for verdict in (self.first, self.second)
            if verdict
        )

    def _shares(self, verdict: Verdict) -> list[float]:
        """How much the side to move gets of the attack, and of the defence."""
        if verdict.seki and not self.aim.rival:
            return [1 - _SEKI if verdict.attack else _SEKI]
        return [_SHARE[answer.grade] for answer in verdict.answers]

    def _hopes(self, verdict: Verdict) -> list[float]:
        """The same, allowing for doubt. Sampling overlooks a tesuji oftener than it dreams one."""
        hopes = []
        for share, answer in zip(self._shares(verdict), verdict.answers, strict=True):
            overlooked = _MISFRAMED if answer.sure else _OVERLOOKED + answer.doubt
            hopes.append(share * (1 - answer.doubt) if share else min(overlooked, 0.5))
        return hopes

    @property
    def gain(self) -> float:
        """The share of the stake that hangs on the move."""
        if not (self.first and self.second):
            return 0.0
        shares = fmean(self._shares(self.first)) + fmean(self._shares(self.second))
        return max(round(shares - 1, 6), 0.0)

    @property
    def merit(self) -> float:
        """How likely it is that the problem is this one, on the scale of the aim's worth."""
        if self.first is None:
            return 0.0
        own = self._hopes(self.first)
        theirs = self._hopes(self.second)[::-1] if self.second else [1.0] * len(own)
        posed = fmean([a * b for a, b in zip(own, theirs, strict=True)], _RACE[: len(own)])
        # An aim must not gain from having had too little time to find its other answers.
        alike = [a for a in self.implied_by if a.gain >= self.gain and self.favourite in a.moves]
        return self.aim.worth * posed * _ONLY_MOVE[max(len(a.moves) for a in (self, *alike))]

    @property
    def promise(self) -> float:
        """What a deeper reading may find."""
        return float((self.aim.worth * (self.merit if self.first else self.aim.worth / 2)) ** 0.5)

    @property
    def favourite(self) -> int:
        """The first move found to work, or else the best try."""
        assert self.first
        return self.first.answers[0].move

    def rules_out(self, other: "Attempt") -> bool:
        """If no part of a group can be saved, nor can a given one. Solid walls need one frame."""
        whole, part, first = self.aim, other.aim, self.first
        if first and whole.outer is not None and whole.is_twin_of(part):
            return not self.assumes_no_escape and other.first is None
        is_lost = first and first.is_exact and not first.attack and not first.grade
        is_alike = whole.outer == part.outer and not part.rival
        return bool(is_lost) and is_alike and set(part.group) < set(whole.group)

    @property
    def is_sure(self) -> bool:
        return bool(self.first) and all(_is_final(v) for v in (self.first, self.second) if v)


def _is_final(verdict: Verdict) -> bool:
    return verdict.is_exact and verdict.region.closed
