"""One yes/no question of a fight, put to the core for a proof, the odds or a line."""

from collections.abc import Collection
from typing import NamedTuple

from goeval._core.board import PASS_POINT, vertex_of
from goeval._core.entropy import Evaluator
from goeval._core.reading import AlphaBetaResult, MctsResult, ProofResult, Reader
from goeval._core.truth import NO, UNKNOWN, Truth
from goeval.go.reading.arena import Arena, Region
from goeval.go.reading.budget import Budget
from goeval.go.reading.grading import (
    PLAUSIBLE,
    Answer,
    Grade,
    by_odds,
    by_proofs,
    doubt_of,
    is_clear,
)
from goeval.go.reading.layout import stones_of

_LONGEST_LINE = 60
_SHORTEST_GUESS = 5  # past a position that looks settled, the loser's tries only wander
_LONGEST_GUESS = 15
_SETTLED = 0.03
_NODES_PER_MOVE = 2000  # of a line
_FIRST_LINES = 100
_HOPELESS = -3.0  # odds in bits: a fight too hard to read out is seldom lost for whoever starts


class Style(NamedTuple):
    """How much a search may assume. The first three are as in the core's Style."""

    shortcuts: bool = True
    guessing: bool = False
    reach: int = 0
    lines: int = 0  # if above 0, weigh the odds on up to so many lines in place of proving


class Question:
    """Can the stones of the colour `defender` be captured?"""

    def __init__(self, arena: Arena, defender: int, table_mb: float) -> None:
        self.arena, self._colour = arena, defender
        targets, stake = arena.sides(defender)
        # Stones inside an eye are lost only if the group around them gets two eyes.
        self.defender, self.seki_lives = targets[0].colour, arena.inside != defender
        self.reader = Reader(arena.layout.board, stones_of(targets), stones_of(stake), table_mb)
        self.region: Region | None = None
        self._style = Style()
        self.first_thoughts: dict[int, list[int]] = {}  # the moves in order before any reading
        self._answers: dict[int, Answer] = {}  # the latest, by mover

    def prepare(self, width: int, style: Style) -> None:
        region = self.arena.region(self._colour, width)
        if region != self.region:
            self.region, self._style = region, Style()
            self.reader.set_region(region.attacker, region.defender, region.exits)
        if style[:3] != self._style[:3]:
            self.reader.set_pruning(*style[:3])
        self._style = style

    def begin(self, mover: int, threats: int, *, patience: int = 0, seki: bool = True) -> None:
        """`threats` are the mover's. Without `seki`, only two eyes or a way out is life."""
        attacking = mover != self.defender
        self.reader.begin(
            attacking, threats if attacking else -threats, patience, seki and self.seki_lives
        )

    def prove(self, budget: Budget, moves: Collection[int] | None = None) -> ProofResult:
        """From wherever the reader stands."""
        if self._style.lines:
            odds = self.weigh(budget, moves)
            wins = Truth.of(odds.value > 0.5) if doubt_of(odds) <= PLAUSIBLE else UNKNOWN
            ratio = odds.value / max(1 - odds.value, 1e-30)
            return ProofResult(wins, odds.move, False, True, ratio, odds.visits)
        before = self.reader.nodes
        finding = self.reader.prove(*budget.limits(), moves)
        budget.spend(self.reader.nodes - before)
        return finding

    def weigh(self, budget: Budget, moves: Collection[int] | None = None) -> MctsResult:
        """Samples from wherever the reader stands until the odds are clear, or the lines used."""
        lines = _FIRST_LINES
        while True:
            before, lines = self.reader.nodes, min(lines, self._style.lines)
            odds = self.reader.mcts(*budget.limits(), moves, lines)
            budget.spend(self.reader.nodes - before)
            if is_clear(odds) or odds.visits > self._style.lines or budget.is_spent:
                return odds
            lines = odds.visits * 3 // 2

    def estimate(self, budget: Budget, evaluator: Evaluator | None = None) -> AlphaBetaResult:
        before = self.reader.nodes
        found = self.reader.alpha_beta(*budget.limits(), evaluator)
        budget.spend(self.reader.nodes - before)
        return found

    def ask(
        self, mover: int, budget: Budget, moves: Collection[int] | None = None, *, seki: bool = True
    ) -> Answer | None:
        """The mover's best, starting with one of `moves` if given; None if the budget ran out."""
        if mover not in self.first_thoughts:
            self.begin(mover, 0)
            self.first_thoughts[mover] = self.reader.moves()

        def weigh(threats: int) -> MctsResult:
            self.begin(mover, threats, seki=seki)
            return self.weigh(budget.part(0.7), moves)

        def prove(threats: int, budget: Budget) -> ProofResult:
            self.begin(mover, threats, seki=seki)
            return self.prove(budget, moves)

        earlier = self._answers.get(mover) if moves is None else None
        found = by_odds(weigh, earlier) if self._style.lines else by_proofs(prove, earlier, budget)
        if found and moves is None:
            self._answers[mover] = found
        return found

    def can_wait(self, mover: int, answer: Answer, budget: Budget, *, seki: bool = True) -> bool:
        """Does the mover do as well by passing? False if that cannot be shown."""
        self.begin(3 - mover, -answer.threats, seki=seki)
        reply = self.prove(budget)
        return reply.wins is NO and reply.exact >= answer.sure

    def guess(self, mover: int, budget: Budget, evaluator: Evaluator | None) -> Answer:
        self.begin(mover, 0)
        found = self.estimate(budget, evaluator)
        move = found.move or next(iter(self.reader.moves()), PASS_POINT)
        return Answer(Grade.WORKS if found.score > _HOPELESS else Grade.FAILS, move, False, 0)

    def line(self, mover: int, answer: Answer, budget: Budget, *, seki: bool = True) -> list[int]:
        """The answer's move, the stiffest resistance, and so on until the result is plain.

        It stops where a side has nothing left to try, or the deciding ko has been taken.
        """
        reader = self.reader
        self.begin(mover, answer.threats, seki=seki)
        board = self.arena.layout.board.copy()
        line: list[int] = []
        move: int | None = answer.move
        while move is not None and len(line) < _LONGEST_LINE:
            colour, vertex = "bw"[(mover - 1 + len(line)) % 2], vertex_of(board, move)
            gives_up = move == PASS_POINT and line and board.ko is None
            if gives_up or not board.is_legal(colour, vertex):
                break
            board.play(colour, vertex)
            reader.push(move)
            line.append(move)
            judged = reader.judge()
            if judged.reason and judged.reason not in ("counted", "ladder"):
                break
            if board.ko is not None and Grade.FAILS < answer.grade < Grade.WORKS:
                break
            move = self._next_move(budget.part(0.5, nodes=_NODES_PER_MOVE), len(line))
        while len(line) > 1 and line[-1] == PASS_POINT:
            line.pop()
        return line or [answer.move]

    def _next_move(self, budget: Budget, played: int) -> int | None:
        if not self._style.lines:
            finding = self.prove(budget)
            return finding.move if finding.wins is not UNKNOWN else None
        odds = self.weigh(budget)
        looks_settled = abs(odds.static_value - (odds.value > 0.5)) < _SETTLED
        is_over = played >= (_SHORTEST_GUESS if looks_settled else _LONGEST_GUESS)
        return None if is_over else odds.move
