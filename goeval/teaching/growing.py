"""Grows the answer tree of a solved problem. The likeliest lines get the most reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from goeval._core.board import vertex_of
from goeval._core.truth import NO
from goeval.go.board import Colour, opponent, vertices
from goeval.go.budget import HALF, SOME, Budget
from goeval.pickles import stored
from goeval.reading.facts import line_facts
from goeval.reading.line import Line
from goeval.reading.result import Result
from goeval.status.solution import Solution
from goeval.teaching.judging import (
    Defence,
    Others,
    Refutation,
    defences,
    human_scores,
    judge,
    other_moves,
    solutions,
)
from goeval.words import wording
from goeval.words.reasons import reason

_MOST_DEFENCES = 6
_MOST_WRONG, _MOST_READ = (4, 2), (8, 3)  # as the first move, and as the second
_NATURAL = (-5.0, -1.0)  # the least log chance of a first defence, and of a later one
_DEEPEST_FORK = 5  # moves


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


def as_variation(colour: Colour, moves: Sequence[str], verdict: str, *, right: bool) -> Variation:
    if len(moves) == 1:
        return Variation(colour, moves[0], right, comment=verdict)
    rest = as_variation(opponent(colour), moves[1:], verdict, right=right)
    return Variation(colour, moves[0], right, variations=(rest,))


class Grower:
    def __init__(self, result: Result, found: Solution) -> None:
        self._result, self._found, self._root = result, found, Line.of(result)
        self.unread: list[tuple[str, ...]] = []  # natural defences with no known answer

    def grow(self, budget: Budget) -> tuple[tuple[Variation, ...], Others]:
        result, found, root = self._result, self._found, self._root
        if not result.gains:
            moves = vertices(root.board, root.as_far_as_legal(result.line).moves)
            verdict = f"{wording.outcome(found)} {found.explanation}".strip()
            lines = [as_variation(found.to_play, moves, verdict, right=False)] if moves else []
            return tuple(lines), Others()
        keys, others = solutions(result, budget.part(SOME))
        right = [
            self._solvers(root.then(move), budget.part(HALF), _note(root, move, delays), delays)
            for move, delays in keys.items()
        ]
        wrong = [] if result.tenuki else self._wrong_moves(root, right, others, budget)
        return (*right, *wrong), others

    def _solvers(self, line: Line, budget: Budget, note: str, delays: bool = False) -> Variation:
        """The solver's last move, and the defences. The solution's own line is free."""
        depth, main = len(line.moves), self._result.line
        known = main[depth : depth + 2] if main[:depth] == line.moves else ()
        known = known if len(line.as_far_as_legal(known).moves) == depth + 2 else ()
        most = _MOST_DEFENCES if depth <= _DEEPEST_FORK and not note else 1
        is_over = line.is_over and not known
        found = [] if is_over else [*defences(line, most, _NATURAL[depth > 1], budget, known)]
        self.unread += [
            vertices(line.board, one.line.moves)
            for one in found
            if one.answer is None
            and one.threatens is not NO
            and depth == 1
            and not one.line.is_over
        ]
        # A defence that starts the ko has no answer: the solver's next move is a threat.
        shown = [one for one in found if one.answer is not None or one.line.is_over]
        rest = [self._defence(one, budget.part(HALF), note) for one in shown]
        return self._made(line, rest, note, budget, delays)

    def _defence(self, one: Defence, budget: Budget, note: str) -> Variation:
        line, answer = one.line, one.answer
        if answer is None:
            return self._made(line, [], note, budget)
        note, after = _note(line, line.moves[-1], one.delays) or note, line.then(answer)
        if one.delays:
            rest = [self._made(after, [], note, budget)]
        else:
            rest = [self._solvers(after, budget, note)]
        others = other_moves(line, {answer}, budget.part(HALF))
        is_main = line.moves[:-1] == (self._result.best_move,)
        if is_main and one.threatens is not NO and not one.delays:
            rest += self._wrong_moves(line, rest, others, budget)
        return replace(self._made(line, rest, note, budget, one.delays), **others._asdict())

    def _wrong_moves(
        self, line: Line, right: list[Variation], others: Others, budget: Budget
    ) -> list[Variation]:
        """The most tempting, each with its refutation."""
        found, is_later, wrong = self._found, bool(line.moves), list[Variation]()
        works, natural = {*others.also, *(one.move for one in right)}, [*human_scores(line)]
        named = zip(natural, vertices(line.board, natural), strict=True)
        tries = [(move, name) for move, name in named if name not in works and line.is_legal(move)]
        for move, name in tries[: _MOST_READ[is_later]]:
            if len(wrong) == _MOST_WRONG[is_later] or budget.is_spent:
                break
            reply = judge(line, found, move, budget.part(SOME))
            if isinstance(reply, Refutation) and reply.line:
                opening = "Wrong, by an estimate" if reply.certainty == "estimated" else "Wrong"
                verdict = f"{opening}: {reply.outcome}. {reply.explanation}".strip()
                wrong.append(as_variation(found.to_play, (name, *reply.line), verdict, right=False))
        return wrong

    def _made(
        self, line: Line, rest: list[Variation], note: str, budget: Budget, delays: bool = False
    ) -> Variation:
        comment = (note if delays else "") if rest else self._verdict(line, note, budget)
        return Variation(*line.board.moves[-1], True, delays, comment, tuple(rest))

    def _verdict(self, line: Line, note: str, budget: Budget) -> str:
        found = self._found
        if line.beyond == self._root.beyond:
            verdict, seki = f"Correct: {wording.gain(found)}.", found.outcome == "seki"
        else:
            better = wording.gain(replace(found, outcome="wins", ko=None))
            verdict, seki = f"Correct: {better} outright, after this mistake.", False
        if note and len(line.moves) > 1 and not line.is_over:
            return f"{verdict} {note}"
        return f"{verdict} {reason(line_facts(line, budget, seki=seki))}".strip()


def _note(line: Line, move: int, delays: bool) -> str:
    return f"{vertex_of(line.board, move)} is a forcing move that only delays." if delays else ""
