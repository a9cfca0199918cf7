"""Reads a target of a problem with either side moving first, to see what hangs on the move."""

from collections.abc import Iterator
from functools import cached_property
from statistics import fmean

from goeval._core.board import PASS_POINT
from goeval._core.entropy import Evaluator
from goeval.go.budget import Budget
from goeval.go.position import Position
from goeval.reading.connection import Connection
from goeval.reading.fight import Fight, Goal
from goeval.reading.moves import working_moves
from goeval.reading.read import Detail, read
from goeval.reading.region import WIDEST
from goeval.reading.result import Grade, Result
from goeval.tsumego.enclosure import Enclosure
from goeval.tsumego.targets import Target

_WIDTH = 2  # of a problem's region in the open; a wider one is read much more slowly
_SHARE = {Grade.FAILS: 0.0, Grade.BAD_KO: 0.45, Grade.GOOD_KO: 0.55, Grade.WORKS: 1.0}
_SEKI = 0.7  # of a life with two eyes, so better than any ko
_RACE = (2, 1)  # a race is more about capturing than about getting away
_WRONG_REGION = 0.06  # the probability that what was proved to fail works in a truer region
_OVERLOOKED = 0.08  # and that what MCTS is sure fails does work
_MOST_MOVES = 4  # with so many answers it is a poor problem, and more need not be found
_LEAST_VALUE = 0.01
_LESSER_NODES = 12_000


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
        self.position, self.target, self.mover = position, target, mover
        self._table_mb, self._evaluator = table_mb, evaluator
        self.first: Result | None = None  # with the mover to play
        self.second: Result | None = None  # if the mover plays elsewhere
        self.moves: list[int] = []  # those found to do as well as `first`
        self._has_all_moves = False
        self.tries: dict[int, float] = {}  # each move's share of the reader's hopes

    @cached_property
    def fight(self) -> Fight:
        target, table_mb = self.target, self._table_mb
        if target.friend:
            ends = target.group[0].stones[0], target.friend[0].stones[0]
            return Connection(self.position, *ends, table_mb=table_mb)
        sides = self.position, target.group, target.rival
        if target.outer is not None:
            return Enclosure(*sides, target.outer, table_mb, self._evaluator)
        widest = WIDEST if target.may_spread else _WIDTH
        return Fight(*sides, widest=widest, table_mb=table_mb, evaluator=self._evaluator)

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
            self.moves, self._has_all_moves = [], False
        if self.gain and self.first.finished and not self._has_all_moves:
            self.moves = working_moves(self.first.main, self.moves, _MOST_MOVES, budget)
            self._has_all_moves = not budget.is_spent
        self.tries = _tries(self.first, self.moves, budget)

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
        return self.fight.goal is Goal.LIFE and all(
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
    def can_wait(self) -> bool:
        """Does the mover clearly get all that it could without a move? Then it is no question."""
        first, second = self.first, self.second
        if not (first and second and first.all_clear and second.all_clear):
            return False
        return first.grade is Grade.WORKS and not self.gain

    @property
    def stake(self) -> float:
        """The share that is expected to, allowing for doubt."""
        assert self.first
        own = _expected_shares(self.first)
        theirs = _expected_shares(self.second)[::-1] if self.second else [1.0] * len(own)
        return fmean([a * b for a, b in zip(own, theirs, strict=True)], _RACE[: len(own)])

    @property
    def is_finished(self) -> bool:
        """Has it been read well enough to say whether the move matters?"""
        return all(result.finished for result in (self.first, self.second) if result)


def _is_final(result: Result | None) -> bool:
    return result is not None and result.is_exact and result.fight.is_closed


def _tries(result: Result, working: list[int], budget: Budget) -> dict[int, float]:
    """By MCTS's visits and values, or else shared among the moves that are known to work."""
    tries, parts = dict.fromkeys(working, 0.0), dict.fromkeys(result.parts)
    for part in parts:
        hopes = dict.fromkeys(working if part.move in working else [part.move], 1.0)
        if part.question.visits:
            edges = part.question.mcts(part.threats, budget.at_most(1)).edges
            hopes = {edge.move: edge.visits * max(edge.value, _LEAST_VALUE) ** 2 for edge in edges}
        value = max(1 - part.doubt if part.grade else part.doubt, _LEAST_VALUE)
        for move, hope in hopes.items():
            if hope and move != PASS_POINT:
                tries[move] = tries.get(move, 0.0) + value**0.5 * hope / sum(hopes.values())
    total = sum(tries.values()) or 1.0
    return {move: hope / total for move, hope in tries.items()}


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


def lesser_goals(main: Candidate, others: list[Candidate], budget: Budget) -> Iterator[Result]:
    """What else the move should do: work if the stones can run, and save or kill each part."""
    target = main.target
    related = [c for c in others if target.has_stones_of(c.target) or target.overlaps(c.target)]
    for other in sorted(related, key=lambda c: not target.has_stones_of(c.target)):
        if other.first is None:
            other.read(budget.part(0.2, _LESSER_NODES))
        if other.first and other.first.finished and other.gain:
            yield other.first.main
