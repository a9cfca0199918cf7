"""Reads a fight for one side, for the odds, and if it is closed then for a proof."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal

from goeval._core.board import PASS_POINT
from goeval._core.entropy import Evaluator
from goeval.go.reading.arena import Arena, Region
from goeval.go.reading.budget import Budget
from goeval.go.reading.choosing import attack_without_risk, choose_in_race, choose_in_siege
from goeval.go.reading.grading import PLAUSIBLE, Answer, Grade
from goeval.go.reading.question import Question, Style
from goeval.go.reading.sphere import WIDEST

Certainty = Literal["proved", "proved-given-walls", "estimated"]

EXACT = Style()
_ROUGH = Style(guessing=True)
OPEN_STYLE = Style(guessing=True, reach=3)
_FIRST_LINES, _MOST_LINES = 250, 2**30
_LEANING = 0.4  # the most doubt
_SMALL = 24  # empty points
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
    finished: bool = True  # False if the limit came while the odds were still close
    guessed: bool = False  # both sides of a race survive, but seki was not told from life

    @property
    def answers(self) -> list[Answer]:
        return [answer for answer in (self.attack, self.defence) if answer]

    @property
    def grade(self) -> Grade:
        """Of the attack, if there is one."""
        return self.answers[0].grade

    @property
    def leans(self) -> bool:
        """Clearly enough one way for a look over a whole board, which has few nodes a group?"""
        return all(answer.doubt <= _LEANING for answer in self.answers)

    @property
    def is_exact(self) -> bool:
        """Within its region, however doubtful that is."""
        return all(answer.sure for answer in self.answers)

    @property
    def sure(self) -> bool:
        grades = {answer.grade for answer in self.answers}
        # Whose ko is whose in a lopsided race turns on how local threats are counted.
        is_plain = len(grades) == 1 or grades == {Grade.FAILS, Grade.WORKS}
        return (
            self.region.sealed
            and self.is_exact
            and is_plain
            and not self.guessed
            and not any(a.outlasts for a in self.answers)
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
        reading = budget.part(0.5 if self._evaluator else 0.97 if detail == Detail.GRADE else 0.9)
        width = self.closed_width()
        verdict = (
            self._read_open(mover, reading)
            if width is None
            else self._read_closed(mover, reading, width)
        )
        if self._evaluator and not verdict.finished:
            return self._estimate(mover, budget, verdict.width, detail)
        return self._choose(verdict, mover, budget, detail)

    def _read_closed(self, mover: int, budget: Budget, width: int) -> Verdict:
        """The odds come first, as a guide to the proof and in case there is no time for one."""
        proved = self._stage(mover, budget.part(0.4, _GLANCE), width, EXACT)
        if proved and proved.is_exact:
            return proved
        guess = self._weigh(mover, budget.part(0.3), width, _ROUGH)
        proved = self._stage(mover, budget.part(0.9 if guess.finished else 0.7), width, EXACT)
        return proved if proved and proved.is_exact else self._weigh(mover, budget, width, _ROUGH)

    def _read_open(self, mover: int, budget: Budget) -> Verdict:
        """Odds can stay even through a long ko or seki, which in a small fight can be read out."""
        is_small = len(self._region(WIDEST).defender) <= _SMALL
        if is_small and not self._weigh(mover, budget.part(0.3), WIDEST, OPEN_STYLE).finished:
            found = self._stage(mover, budget.part(0.7), WIDEST, OPEN_STYLE)
            if found and all(answer.is_clear for answer in found.answers):
                return found
        return self._weigh(mover, budget, WIDEST, OPEN_STYLE)

    def _weigh(self, mover: int, budget: Budget, width: int, style: Style) -> Verdict:
        """Ever more lines for each question in turn, until all of the odds are clear."""
        lines = _FIRST_LINES
        while True:
            verdict = self._stage(mover, budget, width, style._replace(lines=lines))
            assert verdict
            if budget.is_spent or all(answer.is_clear for answer in verdict.answers):
                return verdict
            lines = min(2 * lines, _MOST_LINES)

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

    def closed_width(self) -> int | None:
        """That of the tightest sealed region, or else of the widest if it has walls all round."""
        if self._region(0).sealed:
            return 0
        if not self._region(WIDEST).closed:
            return None
        return next((width for width in range(WIDEST) if self._region(width).sealed), WIDEST)

    def _verdict(
        self, attack: Answer | None, defence: Answer | None, width: int, style: Style
    ) -> Verdict:
        move = next((a.move for a in (attack, defence) if a and a.grade), PASS_POINT)
        finished = all(answer.doubt <= PLAUSIBLE for answer in (attack, defence) if answer)
        return Verdict(attack, defence, move, width, style, self._region(width), finished=finished)

    def _stage(self, mover: int, budget: Budget, width: int, style: Style) -> Verdict | None:
        for question in self.questions.values():
            question.prepare(width, style)
        theirs, own = self.questions.get(3 - mover), self.questions.get(mover)
        attack = defence = None
        if theirs and (attack := theirs.ask(mover, budget)) is None:
            return None
        if own and attack and attack.grade == Grade.WORKS:
            defence = attack  # capturing first is the best defence
        elif own and (defence := own.ask(mover, budget)) is None:
            return None
        if attack and defence and attack.grade > defence.grade and (attack.doubt or defence.doubt):
            defence = attack  # both cannot be right
        return self._verdict(attack, defence, width, style)

    def _choose(self, verdict: Verdict, mover: int, budget: Budget, detail: Detail) -> Verdict:
        spare = budget.part(0.8, nodes=2 * budget.spent + 2000)
        attack, defence = verdict.attack, verdict.defence
        aims = [(self.questions[c], a) for c, a in ((3 - mover, attack), (mover, defence)) if a]
        if attack and defence and Grade.FAILS < attack.grade < defence.grade:
            attack = attack_without_risk(aims[0], aims[1], mover, spare)
            aims[0] = aims[0][0], attack
            verdict = self._verdict(attack, defence, verdict.width, verdict.style)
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
        style = OPEN_STYLE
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
