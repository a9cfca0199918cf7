"""Of several moves that work, the one that a book would give."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from goeval._core.board import PASS_POINT
from goeval._core.truth import UNKNOWN, YES
from goeval.go.reading.budget import Budget
from goeval.go.reading.grading import Answer, Grade
from goeval.go.reading.question import Question
from goeval.go.reading.verdict import Reading, Verdict

_MOST_MOVES = 8
_MOST_REPLIES = 4
_MOST_BACKED = 2
_BACKING = 3  # places that full support is worth
_DETOUR = (0, 1.5, 6)  # by delay: how many places a move drops among the natural ones
_AS_SURE = 0.03  # a sampled move with more doubt than the best by so much is no second answer


@dataclass(frozen=True, slots=True)
class Goal:
    """Something that the mover can achieve, with as many ko threats as `answer` had."""

    question: Question
    verdict: Verdict
    answer: Answer
    mover: int
    seki: bool = True  # whether seki counts as life

    @classmethod
    def of(cls, reading: Reading, mover: int, verdict: Verdict) -> "Goal":
        """What the verdict gives the mover, or what it would have wanted."""
        attack, defence = verdict.attack, verdict.defence
        if attack and (attack.grade or not (defence and defence.grade)):
            goal = cls(reading.questions[3 - mover], verdict, attack, mover)
            if verdict.seki and not defence:
                return replace(goal, answer=Answer(Grade.WORKS, PASS_POINT, False, 0), seki=False)
            return goal
        assert defence
        return cls(reading.questions[mover], verdict, defence, mover)

    @property
    def is_life(self) -> bool:
        """Is it for a group on its own to survive, though perhaps only in seki?"""
        is_siege = not self.question.arena.rival
        return is_siege and self.seki and self.question.defender == self.mover

    def with_two_eyes(self) -> "Goal":
        return replace(self, seki=False)

    def prepare(self) -> None:
        self.question.prepare(self.verdict.width, self.verdict.style)

    def begin(self, *moves: int) -> None:
        self.question.begin(self.mover, self.answer.threats, seki=self.seki)
        for move in moves:
            self.question.reader.push(move)

    def moves(self) -> list[int]:
        """Every first move worth a thought, the most natural first."""
        self.begin()
        return [move for move in self.question.reader.moves() if move != PASS_POINT]

    def allows(self, move: int) -> bool:
        """Is the move within the region?"""
        region = self.question.region
        assert region
        return move in (
            region.defender if self.mover == self.question.defender else region.attacker
        )

    def is_met_by(self, move: int, budget: Budget) -> bool | None:
        self.begin()
        wins = self.question.prove(budget, [move]).wins
        return None if wins is UNKNOWN else wins is YES

    def line(self, move: int, budget: Budget) -> tuple[int, ...]:
        answer = replace(self.answer, move=move)
        return tuple(self.question.line(self.mover, answer, budget, seki=self.seki))


def best_move(
    goal: Goal,
    known: list[int],
    lesser: Iterable[Goal],
    support: Mapping[int, float],
    budget: Budget,
) -> tuple[int, list[int]]:
    """The answer, and the other moves that were found to meet the goal.

    `support` is how much the ways to take the problem speak for each move, up to about 2.
    """
    known = working_moves(goal, known, 1, budget.part(0.5))
    natural = goal.moves()
    backed = sorted(set(natural).intersection(support).difference(known), key=lambda m: -support[m])
    known = known + [m for m in backed[:_MOST_BACKED] if goal.is_met_by(m, budget.part(0.2))]
    working = working_moves(goal, known, _MOST_MOVES, budget.part(0.3))
    moves = working
    if goal.is_life:
        moves = _those_that_meet(goal.with_two_eyes(), moves, budget.part(0.3))
    others, spare = iter(lesser), budget.part(0.6)
    while len(moves) > 1 and not spare.is_spent and (other := next(others, None)):
        other.prepare()
        moves = _those_that_meet(other, moves, spare.part(0.5))
    if len(moves) > 1:
        goal.prepare()
        delays = {m: _delay(goal, m, moves, budget.part(1 / len(moves))) for m in moves}
        places = {m: [*natural, m].index(m) - _BACKING * min(support.get(m, 0), 1.5) for m in moves}
        moves = sorted(moves, key=lambda move: places[move] + _DETOUR[delays[move]])
    best = moves[0] if moves else goal.answer.move
    return best, [move for move in working if move != best]


def working_moves(goal: Goal, known: list[int], most: int, budget: Budget) -> list[int]:
    """The `known` ones and any more that can be found, the most natural first."""
    goal.prepare()
    natural = goal.moves()
    found = list(known) or [move for move in [goal.answer.move] if move != PASS_POINT]
    while len(found) < most and (left := set(natural).difference(found)):
        goal.begin()
        finding = goal.question.prove(budget, left)
        if finding.wins is not YES or finding.move not in left:
            break
        doubt = 1 / (1 + finding.odds)
        if found and goal.verdict.style.lines and doubt > goal.answer.doubt + _AS_SURE:
            break
        found.append(finding.move)
    return sorted(found, key=[*natural, *found].index)


def _those_that_meet(goal: Goal, moves: list[int], budget: Budget) -> list[int]:
    """All of them, if none is known to."""
    if len(moves) < 2:
        return moves
    results = {move: goal.is_met_by(move, budget.part(1 / len(moves))) for move in moves}
    if not any(results.values()):
        return moves
    return [move for move in moves if results[move] is not False]


def _delay(goal: Goal, move: int, working: Iterable[int], budget: Budget) -> int:
    """2 for a forcing move, after whose answer one of the others is still needed.

    1 if the stiffest answer merely leads on to one of the others, and else 0.
    """
    question, others = goal.question, set(working) - {move}
    goal.begin(move)
    stiffest = question.prove(budget.part(0.3)).move
    delay = 0
    for reply in dict.fromkeys([stiffest, *question.reader.moves()[:_MOST_REPLIES]]):
        if reply is None or reply == PASS_POINT or reply in others:
            continue
        goal.begin(move, reply)
        if question.prove(budget.part(0.3), others).wins is not YES:
            continue
        delay |= reply == stiffest
        rest = {*question.reader.moves(), PASS_POINT} - others
        if question.prove(budget.part(0.3), rest).wins is not YES and not _is_threat(
            goal, reply, others, budget.part(0.3)
        ):
            return 2
    return delay


def _is_threat(goal: Goal, reply: int, others: set[int], budget: Budget) -> bool:
    """Would the reply need an answer after any of the other moves too? Then they are miai."""
    for other in others:
        goal.begin(other)
        if reply not in goal.question.reader.moves():
            return False
        goal.begin(other, reply, PASS_POINT)
        if goal.question.prove(budget.part(0.5)).wins is not YES:
            return False
    return True
