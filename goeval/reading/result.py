"""What the reader found. `goeval.Solution` is the same in users' terms."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal, Self

from goeval._core.board import PASS_POINT
from goeval._core.reading import THREATS, ProofResult
from goeval._core.truth import UNKNOWN, Truth
from goeval.go.budget import Budget
from goeval.go.position import Chain, Group
from goeval.reading.certainty import Assumed, Certainty
from goeval.reading.fight import Fight, Goal
from goeval.reading.question import FIRST_VISITS, MAX_ERROR_RATE, Question

Ko = Literal["good", "bad"] | None


class Grade(IntEnum):
    """How well the side to move does, worst first."""

    FAILS = 0
    BAD_KO = 1  # it must find the first threat
    GOOD_KO = 2
    WORKS = 3

    @property
    def ko(self) -> Ko:
        return "good" if self is Grade.GOOD_KO else "bad" if self is Grade.BAD_KO else None

    @property
    def threats(self) -> int:
        """The mover's in the search that shows this grade."""
        return {Grade.WORKS: -THREATS, Grade.GOOD_KO: 0}.get(self, THREATS)


GNU_GO_CODES = (Grade.FAILS, Grade.WORKS, Grade.GOOD_KO, Grade.BAD_KO)


@dataclass(frozen=True, slots=True)
class Zone:
    """A proof of a grade and its `move`. It holds wherever the `points` hold the same."""

    points: frozenset[int]
    walls: Group  # those that it touches, and takes as safe
    move: int
    survivor: Chain  # if it shows that a group lives: the string that does


@dataclass(frozen=True, slots=True, eq=False)
class Result:
    """How the mover of `question` does. In a race, the question is whether it captures.

    `second` is the answer to the mover's other question, if that was asked. In a race it is
    whether its own stones survive; in life and death, whether the group gets two eyes.
    """

    question: Question
    grade: Grade
    move: int  # the winning move, or the best try
    threats: int  # the mover's when that move was found; the opponent's if negative
    assumed: Assumed
    error_rate: float = 0.0  # from MCTS: the probability that the grade is another
    is_clear: bool = True  # more reading is unlikely to change it
    second: "Result | None" = None
    # The rest are filled in as far as the caller's Detail asks.
    tenuki: bool = False  # no move is needed, or none helps
    seki: bool = False
    line: tuple[int, ...] = ()
    living: tuple[int, ...] = ()
    also: tuple[int, ...] = ()  # other moves that do as well
    zone: Zone | None = None  # with one, the grade and the move rest on nothing else
    captors: Group = ()  # if the group lives only because these, the enemies around it, are dead

    @classmethod
    def stating(cls, fight: Fight, mover: int, grade: Grade, move: int) -> Self:
        """Of a group's life, where no search of its region is behind it."""
        question = Question(fight, fight.owner, mover, FIRST_VISITS)
        return cls(question, grade, move, grade.threats, Assumed.HEURISTIC, tenuki=not grade)

    @property
    def fight(self) -> Fight:
        return self.question.fight

    @property
    def certainty(self) -> Certainty:
        return self.assumptions.certainty

    @property
    def assumptions(self) -> Assumed:
        """Those of the fight, and of each search that the result rests on."""
        if self.zone:
            return Assumed.WALLS if self.zone.walls else Assumed.NOTHING
        assumed = self.fight.assumed | self.assumed | (self.second or self).assumed
        # Whose ko is whose in a lopsided race turns on how local threats are counted.
        grades = {part.grade for part in self.parts}
        if len(grades) > 1 and grades != {Grade.FAILS, Grade.WORKS}:
            assumed |= Assumed.KO_THREATS
        return assumed

    def assuming(self, assumed: Assumed) -> Self:
        return replace(self, assumed=self.assumed | assumed, zone=None)

    @property
    def walls(self) -> Group:
        return self.zone.walls if self.zone else tuple(self.fight.walls)

    @property
    def parts(self) -> tuple["Result", ...]:
        """In a race, the attack and the defence. To capture first is the best defence."""
        return (self, self.second or self) if self.fight.goal is Goal.RACE else (self,)

    @property
    def is_exact(self) -> bool:
        """Were the grades read to the end, within the region?"""
        return not any(part.assumed & Assumed.HEURISTIC for part in self.parts)

    @property
    def all_clear(self) -> bool:
        return all(part.is_clear for part in self.parts)

    @property
    def max_error_rate(self) -> float:
        return 0.0 if self.zone else max(part.error_rate for part in self.parts)

    @property
    def finished(self) -> bool:
        """False if the limit came while the fight was still close."""
        return self.max_error_rate <= MAX_ERROR_RATE

    @property
    def gains(self) -> list["Result"]:
        """What the move achieves, the best first. A move that is to replace it must do the same."""
        second = self.second
        if not (second and second.grade):
            return [self] if self.grade else []
        if not self.grade:
            return [second]
        if self.fight.goal is Goal.RACE:
            return [self, second] if second.grade > self.grade else [self]
        return [second, self]

    @property
    def main(self) -> "Result":
        """What a line should show: the best that the mover gets, or else how it loses."""
        return next(iter(self.gains), self.parts[-1])

    @property
    def best_move(self) -> int:
        return PASS_POINT if self.tenuki else self.main.move

    def with_move(self, move: int) -> Self:
        second = self.second and replace(self.second, move=move)
        return replace(self, move=move, second=second, tenuki=False, line=(), zone=None)

    def works_with(self, move: int, budget: Budget) -> Truth:
        """Does this move get the grade too?"""
        return self.verdict_of(self.question.search(self.threats, budget, [move]))

    def verdict_of(self, found: ProofResult) -> Truth:
        """What a further search says, unless that is a guess and this result is not."""
        is_guess = not found.exact and not self.assumed & Assumed.HEURISTIC
        return UNKNOWN if is_guess else found.wins
