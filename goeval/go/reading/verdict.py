"""Reads a fight for one side, roughly at first and then with fewer and fewer assumptions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal

from goeval._core.evaluator import Evaluator
from goeval._core.replay import PASS_POINT
from goeval.go.reading.arena import Arena, Region
from goeval.go.reading.budget import Budget
from goeval.go.reading.choosing import attack_without_risk, choose_in_race, choose_in_siege
from goeval.go.reading.question import Answer, Grade, Question, Style
from goeval.go.reading.sphere import WIDEST

Certainty = Literal["proved", "proved-given-walls", "estimated"]

EXACT = Style()
# (width, style) in order. Each reading that finishes replaces the one before it.
OPEN_STAGES = [
    (1, Style(guessing=True, reach=3, doubt=5)),
    (1, Style(guessing=True, reach=3, doubt=8)),
    (2, Style(guessing=True, reach=3, doubt=10)),
    (2, Style(guessing=True, reach=4, doubt=14)),
]
SEALED_STYLES = [Style(guessing=True, doubt=6), Style(guessing=True, doubt=11), EXACT]
_GLANCE = 1500  # nodes: most sealed fights are proved sooner than they could be guessed


class Detail(Enum):
    """How much to find out. Each costs more than the one before."""

    GRADE = 1  # who wins, and a move that does
    MOVE = 2  # the best move: two eyes rather than seki, and a pass if that will do
    LINE = 3  # its line too, and whether a drawn race is seki


@dataclass(frozen=True, slots=True)
class Verdict:
    """For the side to move. `attack` or `defence` is None if there is nothing of that kind."""

    attack: Answer | None
    defence: Answer | None
    move: int
    width: int
    style: Style
    region: Region
    seki: bool = False  # what survives, does so without eyes of its own
    line: tuple[int, ...] = ()  # from `move`, or from the best try if all fails
    finished: bool = True  # False for alpha-beta's estimate
    guessed: bool = False  # both sides of a race survive, but seki was not told from life

    @property
    def grade(self) -> Grade:
        """Of the attack, if there is one."""
        return next(answer.grade for answer in (self.attack, self.defence) if answer)

    @property
    def is_exact(self) -> bool:
        """Within its region, however doubtful that is."""
        return all(answer.sure for answer in (self.attack, self.defence) if answer)

    @property
    def sure(self) -> bool:
        answers = [answer for answer in (self.attack, self.defence) if answer]
        grades = {answer.grade for answer in answers}
        # Whose ko is whose in a lopsided race turns on how local threats are counted.
        is_plain = len(grades) == 1 or grades == {Grade.FAILS, Grade.WORKS}
        return (
            self.region.sealed
            and self.is_exact
            and is_plain
            and not self.guessed
            and not any(a.outlasts for a in answers)
        )


class Reading:
    """A fight being read. Its tables last from one question to the next."""

    def __init__(self, arena: Arena, table_mb: float, evaluator: Evaluator | None = None) -> None:
        self.arena, self._evaluator = arena, evaluator
        sides = [chains[0].colour for chains in (arena.group, arena.rival) if chains]
        self.questions = {c: Question(arena, c, table_mb / len(sides)) for c in sides}

    def certainty(self, verdict: Verdict) -> Certainty:
        if not verdict.sure:
            return "estimated"
        is_assumed = self.arena.is_confined or self.arena.walls(verdict.region)
        return "proved-given-walls" if is_assumed else "proved"

    def read(self, mover: int, budget: Budget, detail: Detail = Detail.MOVE) -> Verdict:
        best = None
        for width, style, nodes in self._stages():
            for question in self.questions.values():
                question.prepare(width, style)
            allowed = budget.part(0.97 if best else 0.6, nodes)
            found = self._stage(mover, allowed, width, style, detail)
            if found is None and nodes != _GLANCE:
                break
            best = found or best
            if best and ((best.is_exact and best.region.closed) or budget.is_spent):
                break
        return best or self._estimate(mover, budget, width, detail)

    def _region(self, width: int) -> Region:
        """That of all the questions together."""
        regions = [self.arena.region(colour, width) for colour in self.questions]
        first, last = regions[0], regions[-1]
        return Region(
            first.attacker | last.defender if first != last else first.attacker,
            first.defender | last.attacker if first != last else first.defender,
            first.exits,
            first.closed and last.closed,
            first.sealed and last.sealed,
        )

    def _stages(self) -> Iterator[tuple[int, Style, float]]:
        unlimited = float("inf")
        for width in range(WIDEST + 1):
            region = self._region(width)
            if region.sealed or (region.closed and width == WIDEST):
                yield width, EXACT, _GLANCE
                yield from ((width, style, unlimited) for style in SEALED_STYLES)
                return
        yield from ((width, style, unlimited) for width, style in OPEN_STAGES)

    def _verdict(
        self, attack: Answer | None, defence: Answer | None, width: int, style: Style
    ) -> Verdict:
        move = next((a.move for a in (attack, defence) if a and a.grade), PASS_POINT)
        return Verdict(attack, defence, move, width, style, self._region(width))

    def _stage(
        self, mover: int, budget: Budget, width: int, style: Style, detail: Detail
    ) -> Verdict | None:
        theirs, own = self.questions.get(3 - mover), self.questions.get(mover)
        attack = defence = None
        if theirs and (attack := theirs.ask(mover, budget)) is None:
            return None
        if own and attack and attack.grade == Grade.WORKS:
            defence = attack  # capturing first is the best defence
        elif own and (defence := own.ask(mover, budget)) is None:
            return None
        spare = budget.part(0.8, nodes=2 * budget.spent + 2000)
        aims = [(q, a) for q, a in ((theirs, attack), (own, defence)) if q and a]
        if attack and defence and Grade.FAILS < attack.grade < defence.grade:
            attack = attack_without_risk(aims[0], aims[1], mover, spare)
            aims[0] = aims[0][0], attack

        verdict = self._verdict(attack, defence, width, style)
        if detail == Detail.GRADE:
            return verdict
        if len(aims) == 2:
            choice = choose_in_race(aims[0], aims[1], mover, spare, detail == Detail.LINE)
        else:
            choice = choose_in_siege(*aims[0], mover, spare, detail == Detail.LINE)
        return replace(
            verdict, move=choice.move, seki=choice.seki, line=choice.line, guessed=choice.guessed
        )

    def _estimate(self, mover: int, budget: Budget, width: int, detail: Detail) -> Verdict:
        style = Style(guessing=True, reach=3)
        answers: list[Answer | None] = []
        for colour in (3 - mover, mover):
            if question := self.questions.get(colour):
                question.prepare(width, style)
                share = 0.5 if len(self.questions) == 2 and not answers else 0.95
                answers.append(question.guess(mover, budget.part(share), self._evaluator))
            else:
                answers.append(None)
        attack, defence = answers
        if attack and defence and attack.grade:
            defence = attack
        verdict = self._verdict(attack, defence, width, style)
        return replace(
            verdict, line=(verdict.move,) if detail == Detail.LINE else (), finished=False
        )
