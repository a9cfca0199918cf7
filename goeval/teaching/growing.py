"""Grows the answer tree of a solved problem, the likeliest lines first."""

from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count

from goeval._core.board import PASS_POINT, point_of
from goeval._core.truth import NO, YES
from goeval.go.board import Colour, vertices
from goeval.go.budget import Budget
from goeval.pickles import stored
from goeval.reading.facts import line_facts
from goeval.reading.line import Line, Try
from goeval.reading.result import Result
from goeval.status.solution import Solution
from goeval.teaching.judging import (
    Judgement,
    Others,
    certainty_of_failure,
    failure,
    human_scores,
    is_forcing,
    judge_anywhere,
    only_delays,
    other_moves,
    solutions,
)
from goeval.words import wording
from goeval.words.reasons import reason

MOST_DEFENCES = 6
_MOST_WRONG = (4, 2)  # as the first move, and as the second
_MOST_READ = (8, 3)
_NATURAL = (-5.0, -1.0)  # the least log chance of a first defence, and of a later one
_DEEPEST_FORK = 5  # moves
_MOST_LINES = 60


@stored
@dataclass(frozen=True, slots=True)
class Variation:
    """A move of an answer tree, and what may follow it: the main line first.

    `right` is whether the solver is still on a right line. `delays` marks a forcing move that
    changes nothing. A line's last move has its result and the reason as its `comment`.
    Where the solver is next to play, `also` has moves that work but have no line, and `complete`
    says that every other move was read to fail.
    """

    colour: Colour
    move: str
    right: bool
    delays: bool = False
    comment: str = ""
    variations: tuple["Variation", ...] = ()
    also: tuple[str, ...] = ()
    complete: bool = False


@dataclass(eq=False)
class _Node:
    line: Line
    wrong: Judgement | None = None
    delays: bool = False
    threatens: bool = True  # as a defence; if not, many answers work
    children: list["_Node"] = field(default_factory=list)
    others: Others = field(default_factory=Others)

    def add(self, line: Line, wrong: Judgement | None = None) -> "_Node":
        self.children.append(_Node(line, wrong or self.wrong))
        return self.children[-1]

    def extend(self, line: Line, wrong: Judgement | None = None) -> "_Node":
        """With each move of a line that goes on from here. Gives the last."""
        node = self
        for move in line.moves[len(self.line.moves) :]:
            is_last = len(line.moves) == len(node.line.moves) + 1
            node = node.add(line if is_last else node.line.then(move), wrong)
        return node


class Grower:
    def __init__(self, result: Result, found: Solution, budget: Budget) -> None:
        self._result, self._found, self._budget = result, found, budget
        self._root = _Node(Line.of(result))
        self._waiting: list[tuple[float, int, _Node]] = []
        self._order = count()
        self._lines = 0
        self.unread: list[tuple[str, ...]] = []  # natural defences with no known answer

    def grow(self, played: int | None = None) -> tuple[Variation, ...]:
        """A move that was `played` in a game is the first to be tried as a wrong one."""
        result, root, budget = self._result, self._root, self._budget
        if not result.gains:
            root.extend(root.line.as_far_as_legal(result.line), Judgement(NO, root.line))
            return self._variations(root)
        moves = {PASS_POINT: False} if result.can_wait else solutions(result, budget.part(0.2))
        for place, (move, delays) in enumerate(moves.items()):
            node = root.add(root.line.then(move))
            node.delays = delays
            self._wait(node, 2 * place + 4 * delays)
        self._answer_defences(budget.part(0.4), most=1)
        if not result.can_wait:
            self._add_wrong_moves(root, budget.part(0.5), played)
        self._judge_others(root, budget.part(0.3))
        self._answer_defences(budget.part(0.7))
        for node in root.children[:1] and root.children[0].children:
            if node.children and node.threatens and not node.delays:
                self._add_wrong_moves(node, budget.part(0.3))
        turns = [root]
        for node in turns:  # the earliest first
            right = (answer for answer in node.children if not answer.wrong)
            turns += [
                defence for answer in right for defence in answer.children if defence.children
            ]
        for node in turns[1:]:
            self._judge_others(node, budget.part(0.3))
        return self._variations(root)

    @property
    def others(self) -> Others:
        """Of the first moves."""
        return self._root.others

    @staticmethod
    def _judge_others(node: _Node, budget: Budget) -> None:
        known = {point_of(node.line.board, c.line.board.moves[-1][1]) for c in node.children}
        node.others = other_moves(node.line, known, budget)

    def _wait(self, node: _Node, cost: float) -> None:
        heappush(self._waiting, (cost, next(self._order), node))

    def _answer_defences(self, budget: Budget, most: int = -1) -> None:
        while self._waiting and most:
            cost, _, node = heappop(self._waiting)
            self._fork(node, cost, budget.part(1 if most == 1 else 0.4))
            most -= 1

    def _fork(self, node: _Node, cost: float, budget: Budget) -> None:
        """The defences to the solver's move. The solution's own line comes first, and is free."""
        line, known = node.line, self._result.line
        depth, toughest = len(line.moves), None
        if known[:depth] == line.moves and len(ahead := known[depth : depth + 2]) == 2:
            toughest = ahead[0], ahead[1]
            self._wait(node.extend(line.as_far_as_legal(ahead)), cost + 0.1)
        if line.is_over or budget.is_spent or (toughest and depth > _DEEPEST_FORK):
            return
        may_fork = depth <= _DEEPEST_FORK and self._lines < _MOST_LINES and cost < 6
        scores = {m: p for m, p in human_scores(line).items() if m in line.question.fight.points}
        tries = line.tries(MOST_DEFENCES if may_fork else 1, budget.part(0.4), scores)
        for one in filter(line.worth_showing, tries):
            is_extra = bool(node.children)
            if toughest and one.move == toughest[0]:
                node.children[0].threatens = one.threatens is not NO
                continue
            if is_extra and one.threatens is NO:
                continue
            if is_extra and not (may_fork and self._is_natural(one, line, len(node.children))):
                break
            if (answered := self._answer(node, one, budget.part(0.4))) is None:
                continue
            self._lines += is_extra
            if toughest and only_delays(
                node.children[-1].line, answered.line.moves[-1], toughest, budget.part(0.2)
            ):
                node.children[-1].delays = True
            else:
                self._wait(answered, cost + 0.5 + is_extra * (1 - one.score / 2))
            toughest = toughest or (one.move, answered.line.moves[-1])

    @staticmethod
    def _is_natural(one: Try, line: Line, shown: int) -> bool:
        return shown < MOST_DEFENCES and one.score > _NATURAL[len(line.moves) > 1]

    def _answer(self, node: _Node, one: Try, budget: Budget) -> _Node | None:
        after = node.line.resisted(one.move, budget)
        if after.is_ko and after.is_over:
            node.add(after)  # the solver's next move is a threat
        elif (move := after.answer(budget, 20_000)) is not None:
            defence = node.add(after)
            defence.threatens = one.threatens is not NO
            return defence.add(after.then(move))
        elif one.threatens is not NO and len(after.moves) == 2:
            self.unread.append(vertices(after.board, after.moves))
        return None

    def _add_wrong_moves(self, node: _Node, budget: Budget, played: int | None = None) -> None:
        line, is_later = node.line, bool(node.line.moves)
        natural = [*human_scores(line)]
        if played is not None:
            natural = [played, *(move for move in natural if move != played)]
        known, wrong = {child.line.moves[-1] for child in node.children}, 0
        for move in [m for m in natural if m not in known and line.is_legal(m)][
            : _MOST_READ[is_later]
        ]:
            if wrong == _MOST_WRONG[is_later] or budget.is_spent:
                break
            share = budget.part(0.4)
            found = judge_anywhere(line, move, share.part(0.6))
            if found.works is NO:
                shown = found.line.played_out(share)
                if len(shown.moves) > len(found.line.moves) or shown.is_over:
                    node.add(found.line, found).extend(shown)
                    wrong += 1
            elif found.works is YES and is_later and found.line.is_exact:
                shown = found.line.played_out(share)
                node.extend(shown)
                answer, later = node.children[0].line.moves[-1], shown.moves[len(line.moves) + 2 :]
                node.children[-1].delays = later[:1] == (answer,) and is_forcing(found.line)

    def _variations(self, node: _Node, delayed: str = "") -> tuple[Variation, ...]:
        made = []
        for child in node.children:
            colour, move = child.line.board.moves[-1]
            note = f"{move} is a forcing move that only delays." if child.delays else delayed
            comment = note * child.delays if child.children else self._verdict(child, note)
            rest = self._variations(child, note)
            is_right = not child.wrong
            made.append(
                Variation(colour, move, is_right, child.delays, comment, rest, *child.others)
            )
        return tuple(made)

    def _verdict(self, leaf: _Node, delayed: str) -> str:
        line, found = leaf.line, self._found
        if leaf.wrong and found.outcome == "loses":
            return f"{wording.outcome(found)} {found.explanation}".strip()
        if leaf.wrong:
            by = ", by an estimate" * (certainty_of_failure(self._result, line) == "estimated")
            verdict = f"Wrong{by}: {failure(leaf.wrong, answer_is_ko=bool(found.ko))}."
            seki = leaf.wrong.gets == "seki" and line.beyond is not None
        elif line.beyond == self._root.line.beyond:
            verdict, seki = f"Correct: {wording.gain(found)}.", found.outcome == "seki"
        else:
            better = wording.gain(replace(found, outcome="wins", ko=None))
            verdict, seki = f"Correct: {better} outright, after this mistake.", False
        if delayed and len(line.moves) > 1 and not leaf.wrong and not line.is_over:
            return f"{verdict} {delayed}"
        return f"{verdict} {reason(line_facts(line, self._budget, seki=seki))}".strip()
