"""Play in a fight whose result is known: the loser's natural tries, and the winner's answers."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from goeval._core.board import PASS_POINT, indices_of, vertex_of
from goeval._core.reading import THREATS, ProofResult
from goeval._core.truth import NO, UNKNOWN, YES, Truth
from goeval.errors import GoevalError
from goeval.go.board import Board, letter
from goeval.go.budget import Budget
from goeval.go.position import Group, Position, liberties_of
from goeval.reading.fight import Goal
from goeval.reading.question import Moves, Question
from goeval.reading.result import Result

_ANSWER_NODES = 2000
_TEST_NODES = 300
_CANDIDATES, _NATURAL_ANSWERS = 6, 3
_LONGEST = 41
_AS_SURE = 0.03  # by so much a plainer move may be likelier to fail
_OVER = ("captured", "connected", "cut", "two eyes", "escaped", "outlasted", "too long")
_COUNTED = ("counted", "no eye space")
# A try's score is about the log-odds that a book shows it.
_BY_THREAT = {YES: 0.6, UNKNOWN: 0.0, NO: -1.5}
_WORTH_SHOWING = -1.0  # when the result can already be seen
_FAR_FETCHED = -2.5


class Try(NamedTuple):
    move: int
    score: float
    threatens: Truth  # it wins if it is not answered


@dataclass(frozen=True)
class Line:
    """Moves played in a fight. The `winner` gets all the `claims`, but cannot force `beyond`.

    That is the outright win if the result is a ko, and two eyes or a capture if it is seki.
    Of each, only the question and the ko threats count here.
    """

    claims: tuple[Result, ...]
    beyond: Result | None
    winner: int
    board: Board
    moves: tuple[int, ...] = ()
    is_exact: bool = False  # then a search that guesses has no answer

    @classmethod
    def of(cls, result: Result) -> Self:
        """Before the first move."""
        main, second, mover = result.main, result.second, result.question.mover
        asked = [result, second] if second else [result]
        won = result.gains or (asked[::-1] if result.fight.goal is Goal.LIFE else [main])
        lost = (one for one in asked if one not in won)
        beyond = replace(main, threats=-THREATS) if main.grade.ko else next(lost, None)
        return cls(
            tuple(won),
            beyond if result.gains else None,
            mover if result.gains else 3 - mover,
            result.fight.position.board,
            is_exact=result.is_exact,
        )

    @property
    def question(self) -> Question:
        return self.claims[0].question

    @property
    def to_play(self) -> int:
        return 3 - self.question.mover if len(self.moves) % 2 else self.question.mover

    @property
    def is_ko(self) -> bool:
        return self.beyond is not None and self.beyond.question == self.question

    @cached_property
    def position(self) -> Position:
        return Position(self.board)

    def remaining(self, colour: int) -> Group:
        """What is left on the board of this colour's stones at stake."""
        fight = self.question.fight
        return self.position.remaining(c for c in fight.group + fight.rival if c.colour == colour)

    def is_legal(self, move: int) -> bool:
        return self.board.is_legal(letter(self.to_play), vertex_of(self.board, move))

    def as_far_as_legal(self, moves: Iterable[int]) -> Self:
        line = self
        for move in moves:
            if not line.is_legal(move):
                break
            line = line.then(move)
        return line

    def then(self, *moves: int) -> Self:
        board = self.board.copy()
        for turn, move in enumerate(moves, self.to_play - 1):
            board.play(letter(1 + turn % 2), vertex_of(board, move))
        return replace(self, board=board, moves=self.moves + moves)

    @cached_property
    def ending(self) -> str | None:
        """Why the core needs no search here, such as "two eyes". None if it does."""
        try:
            found = self.question.begin(self.claims[0].threats, self.moves).judge()
        except GoevalError:  # play has left the region
            return None
        return found.reason if found.wins is Truth.of(self.to_play == self.winner) else None

    def natural_moves(self) -> list[int]:
        """For the side to move, by the policy and by what has won so far."""
        try:
            moves = self.question.begin(self.claims[0].threats, self.moves).moves()
        except GoevalError:
            return []
        return [move for move in moves if move != PASS_POINT and self.is_legal(move)]

    def search(
        self, claim: Result, budget: Budget, moves: Moves = None, after: Sequence[int] = ()
    ) -> ProofResult:
        """For whoever is to move `after` more moves. Nothing is known outside the region."""
        try:
            found = claim.question.search(claim.threats, budget, moves, (*self.moves, *after))
        except GoevalError:
            return ProofResult(UNKNOWN, None, False, True, 1.0, 0)
        return found._replace(wins=UNKNOWN) if self.is_exact and not found.exact else found

    def works(self, move: int, budget: Budget) -> Truth:
        """Does this move of the winner's keep all that is claimed?"""
        for claim in self.claims:
            if (wins := self.search(claim, budget, [move]).wins) is not YES:
                return wins
        return YES

    def answer(self, budget: Budget, nodes: int = _ANSWER_NODES) -> int | None:
        """The winner's plainest move. A search stops at any win, which may be an odd one."""
        claim, natural = self.claims[0], self.natural_moves()
        found = self.search(claim, budget.at_most(nodes))
        if found.move is None or found.move == PASS_POINT or not self.is_legal(found.move):
            found = self.search(claim, budget.at_most(nodes), natural)
        is_likely = found.wins is YES or (claim.question.visits and found.odds > 1)
        if not is_likely or found.move in (None, PASS_POINT):
            return None
        scores = {move: self._score(move, rank) for rank, move in enumerate(natural[:_CANDIDATES])}
        plainest = sorted(scores, key=lambda move: (not self.then(move).is_won, -scores[move]))
        for move in dict.fromkeys([*plainest[:_NATURAL_ANSWERS], found.move, *natural]):
            if move == found.move and len(self.claims) == 1:
                return move
            if budget.is_spent:
                break
            share = budget.at_most(nodes if move == found.move else _TEST_NODES)
            odds = self.search(claim, share, [move]).odds if claim.question.visits else math.inf
            if 1 / (1 + odds) <= 1 / (1 + found.odds) + _AS_SURE and self.works(move, share) is YES:
                return move
        return found.move if len(self.claims) == 1 else None

    def tries(self, most: int, budget: Budget, scores: Mapping[int, float] = {}) -> list[Try]:
        """The loser's most natural moves, with those that threaten something first.

        `scores` are the moves' log chances, for a caller that can afford to ask the network.
        """
        scores = scores or {m: self._score(m, rank) for rank, m in enumerate(self.natural_moves())}
        found: list[Try] = []
        for move in sorted(scores, key=lambda move: -scores[move]):
            if sum(other.score >= scores[move] + _BY_THREAT[YES] for other in found) >= most:
                break
            threatens = UNKNOWN
            if not budget.is_spent:
                share = budget.at_most(_TEST_NODES)
                threatens = self.search(self.claims[0], share, after=[move, PASS_POINT]).wins
            found.append(Try(move, scores[move] + _BY_THREAT[threatens], threatens))
        return sorted(found, key=lambda one: -one.score)

    def _score(self, move: int, rank: int) -> float:
        """Players answer nearby, take what is offered, and dislike self-atari."""
        now, colour = self.position, self.to_play
        captures = any(len(chain.liberties) == 1 for chain in now.beside(move, 3 - colour))
        liberties = (now.rim([move]) | liberties_of(now.beside(move, colour))) - {move}
        shape = 1.8 if captures else -1.1 if len(liberties) < 2 else 0.0
        distance = 5
        if self.moves and self.moves[-1] != PASS_POINT:
            here, last = (indices_of(self.board, p) for p in (move, self.moves[-1]))
            distance = min(abs(here[0] - last[0]) + abs(here[1] - last[1]), distance)
        depth = min(len(self.moves) // 2, 3)
        return 1.1 + shape - 1.9 * math.log1p(rank) - 0.4 * distance - 0.8 * depth

    def resisted(self, move: int, budget: Budget) -> Self:
        """After the loser's move. If it gives up the ko or the seki, the winner claims more."""
        after = self.then(move)
        if self.beyond and after.search(self.beyond, budget.at_most(_ANSWER_NODES)).wins is YES:
            claims = (self.beyond,) if self.is_ko else (self.beyond, *self.claims)
            return replace(after, claims=claims, beyond=None)
        return after

    @property
    def is_won(self) -> bool:
        return self.ending in _OVER

    @property
    def is_over(self) -> bool:
        """Is there nothing more to show, whatever is played?"""
        has_ko = self.is_ko and self.board.ko is not None
        return has_ko or self.is_won or len(self.moves) >= _LONGEST

    def worth_showing(self, one: Try) -> bool:
        """A first try always is. Later ones must threaten, until the result can be seen."""
        if len(self.moves) < 2:
            return True
        if (one.threatens is NO and not self.is_ko) or self._is_suicidal(one.move):
            return False
        if self.question.fight.rival and not self.question.fight.inside and not self.beyond:
            is_plain = len(liberties_of(self.remaining(self.to_play))) < 2
            if one.threatens is YES and not is_plain:
                return True  # liberties are filled wherever they are
        else:
            is_plain = self.ending in _COUNTED and not self.is_ko
        return one.score > (_WORTH_SHOWING if is_plain else _FAR_FETCHED)

    def _is_suicidal(self, move: int) -> bool:
        """Does it leave the mover's own stones at stake in atari?"""
        before, after = (liberties_of(x.remaining(self.to_play)) for x in (self, self.then(move)))
        return len(after) == 1 < len(before)

    def played_out(self, budget: Budget) -> Self:
        """With the toughest natural tries and their answers, up to a move of the winner's."""
        line = self
        while not line.is_over:
            if line.to_play == line.winner:
                move = line.answer(budget)
                longer = None if move is None else line.then(move)
            else:
                longer = next(line._exchanges(budget), None)
            if longer is None:
                break
            line = longer
        return line

    def _exchanges(self, budget: Budget) -> Iterator[Self]:
        """The toughest try that has a known answer comes first."""
        tries = self.tries(4 if self.beyond else 1, budget)
        if budget.is_spent:  # only the line that was searched most is still known
            stiffest = self.search(self.claims[0], budget).move
            tries.sort(key=lambda one: one.move != stiffest)
        for one in filter(self.worth_showing, tries):
            after = self.resisted(one.move, budget)
            if after.beyond != self.beyond:
                continue
            if after.is_ko and after.is_over:
                return  # the loser takes the ko, and the winner's next move is a threat
            if (move := after.answer(budget)) is not None:
                yield after.then(move)
