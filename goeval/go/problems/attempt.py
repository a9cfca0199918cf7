"""One way to take a problem, read with each side moving first to see what the move is worth."""

from functools import cached_property

from goeval._core.evaluator import Evaluator
from goeval.go.problems.aims import Aim
from goeval.go.problems.choice import Goal, working_moves
from goeval.go.problems.enclosure import Enclosure
from goeval.go.reading.arena import Arena
from goeval.go.reading.budget import Budget
from goeval.go.reading.layout import Layout
from goeval.go.reading.question import Grade
from goeval.go.reading.verdict import Detail, Reading, Verdict

_SHARE = {Grade.FAILS: 0.0, Grade.BAD_KO: 0.45, Grade.GOOD_KO: 0.55, Grade.WORKS: 1.0}
_SEKI = 0.7  # of a life with two eyes, so better than any ko
_MISREAD = 0.12  # the chance that an aim which seems hopeless is the right one after all
_ONLY_MOVE = (1.0, 1.0, 0.7, 0.45, 0.25)  # by how many moves work: a problem has one answer
_ROUGH = 0.6  # how far a reading that did not finish is believed


class Attempt:
    def __init__(
        self, layout: Layout, aim: Aim, mover: int, table_mb: float, evaluator: Evaluator | None
    ) -> None:
        self.aim, self.mover = aim, mover
        self._arena = (
            Arena(layout, aim.group, aim.rival)
            if aim.outer is None
            else Enclosure(layout, aim.group, aim.rival, aim.outer)
        )
        self._table_mb, self._evaluator = table_mb, evaluator
        self.first: Verdict | None = None  # with the mover to play
        self.second: Verdict | None = None  # if the mover plays elsewhere
        self.moves: list[int] = []  # those found to do as well as `first`

    @cached_property
    def reading(self) -> Reading:
        return Reading(self._arena, self._table_mb, self._evaluator)

    @property
    def assumes_no_escape(self) -> bool:
        return isinstance(self._arena, Enclosure) and not self._arena.is_walled_in

    def read(self, budget: Budget) -> None:
        """Each call starts afresh, but for what has been proved."""
        before = self.first
        self.first = self._deepen(self.first, self.mover, budget.part(0.8))
        if self._share(self.first) and not (self.gain and self.second and self.second.finished):
            self.second = self._deepen(self.second, 3 - self.mover, budget.part(0.6))
        if self._survives_either_way():
            self._look_for_seki(budget.part(0.7))
        if self.first is not before:
            self.moves = []
        if self.gain and self.first.finished:
            self.moves = working_moves(self.goal, self.moves, len(_ONLY_MOVE) - 1, budget)

    @property
    def goal(self) -> Goal:
        assert self.first
        return Goal.of(self.reading, self.mover, self.first)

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
        found = self.reading.read(mover, budget, Detail.GRADE)
        return known if known and _depth(known) > _depth(found) else found

    def _survives_either_way(self) -> bool:
        """Then all that is left to play for is seki."""
        if self.aim.rival:
            return False
        return all(
            verdict.finished and verdict.grade == (Grade.FAILS if verdict.attack else Grade.WORKS)
            for verdict in (self.first, self.second)
            if verdict
        )

    def _share(self, verdict: Verdict) -> float:
        """How much of the stake the side to move gets."""
        if verdict.seki and not self.aim.rival:
            return 1 - _SEKI if verdict.attack else _SEKI
        shares = [_SHARE[answer.grade] for answer in (verdict.attack, verdict.defence) if answer]
        return sum(shares) / len(shares)

    @property
    def gain(self) -> float:
        """The share of the stake that hangs on the move."""
        if not (self.first and self.second):
            return 0.0
        return max(round(self._share(self.first) + self._share(self.second) - 1, 6), 0.0)

    @property
    def merit(self) -> float:
        if self.first is None:
            return 0.0
        # A problem has an answer: the best try for a likely aim beats the gain of a stray stone.
        doubt = _MISREAD if not self._share(self.first) else _MISREAD / 3
        belief = (
            1.0 if self.first.finished else _ROUGH if self.aim.outer is not None else _ROUGH / 2
        )
        return self.aim.worth * max(self.gain * belief * _ONLY_MOVE[len(self.moves)], doubt)

    @property
    def promise(self) -> float:
        """What a deeper reading may find."""
        is_idle = self.first and self.first.finished and not self.gain
        return self.aim.worth * (0.4 if is_idle else _ONLY_MOVE[len(self.moves)] ** 0.5)

    def rules_out(self, other: "Attempt") -> bool:
        """If no part of a group can be saved, nor can a given one."""
        whole, part, first = self.aim, other.aim, self.first
        is_lost = first and first.finished and not first.attack and not first.grade
        is_alike = whole.outer == part.outer and not part.rival
        return bool(is_lost) and is_alike and set(part.group) < set(whole.group)

    @property
    def is_sure(self) -> bool:
        return bool(self.first) and all(_is_final(v) for v in (self.first, self.second) if v)


def _is_final(verdict: Verdict) -> bool:
    return verdict.is_exact and verdict.region.closed


def _depth(verdict: Verdict) -> tuple[bool, bool, float]:
    return verdict.finished, verdict.is_exact, verdict.style.doubt
