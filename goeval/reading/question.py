"""One yes/no question of a fight, and the core's searches for it."""

import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from goeval._core.board import PASS_POINT
from goeval._core.reading import MctsResult, ProofResult, Reader
from goeval._core.truth import UNKNOWN, Truth
from goeval.go.budget import Budget
from goeval.reading.fight import Fight

MAX_ERROR_RATE = 0.25  # with more, an MCTS value counts as no answer
_CLEAR = 2e-4  # the error rate at which MCTS stops, over the root of its visits
_NEVER_CLEAR = 0.125  # with a higher one, a longer limit is used in full
FIRST_VISITS = 250
_FEWEST_VISITS = 100
_FIRST_SPLIT = 4000  # nodes

Moves = Collection[int] | None  # the first moves to choose from; None for all


def error_rate_of(found: MctsResult) -> float:
    return min(found.value, 1 - found.value)


def is_clear(found: MctsResult, tolerance: float = 1) -> bool:
    """The longer that a lead has stood, the smaller it need be."""
    return error_rate_of(found) <= min(tolerance * _CLEAR * math.sqrt(found.visits), _NEVER_CLEAR)


@dataclass(frozen=True, slots=True)
class Question:
    """With `mover` to play, can the stones of the colour `defender` be captured?

    Every search takes the mover's ko threats, or minus the opponent's, and answers for the side
    that is to move once the moves `after` have been played.
    """

    fight: Fight
    defender: int
    mover: int
    visits: int = 0  # the most for MCTS; with 0, proof-number search answers instead
    seki_lives: bool = True  # if not, only two eyes or a way out is life
    passes: int = 0  # the defender also wins by making so many

    @property
    def is_attack(self) -> bool:
        """For stones inside an eye, to be captured means that the group around them lives."""
        return (self.mover != self.defender) != (self.fight.inside == self.defender)

    def allows(self, move: int) -> bool:
        region = self.fight.regions[self.defender]
        return move in (region.attacker if self.is_attack else region.defender)

    def begin(self, threats: int, after: Sequence[int] = (), thread: int = 0) -> Reader:
        """The core's reader, set to this question."""
        fight = self.fight
        reader = fight.reader(self.defender, heuristics=self.visits > 0, thread=thread)
        attacking, seki_lives = self.is_attack, self.seki_lives and fight.inside != self.defender
        reader.begin(attacking, threats if attacking else -threats, self.passes, seki_lives)
        for move in after:
            reader.push(move)
        return reader

    def natural_moves(self) -> list[int]:
        """The first moves in the policy's order, before any search has changed that."""
        key, known = (self.defender, self.mover), self.fight.natural_moves
        if key not in known:
            known[key] = [move for move in self.begin(0).moves() if move != PASS_POINT]
        return known[key]

    def search(
        self, threats: int, budget: Budget, moves: Moves = None, after: Sequence[int] = ()
    ) -> ProofResult:
        """By proof-number search or by MCTS, as `visits` says."""
        if not self.visits:
            return self.prove(threats, budget, moves, after)
        found = self.mcts(threats, budget, moves, after)
        wins = Truth.of(found.value > 0.5) if error_rate_of(found) <= MAX_ERROR_RATE else UNKNOWN
        odds = found.value / max(1 - found.value, 1e-30)
        return ProofResult(wins, found.move, False, True, odds, found.visits)

    def prove(
        self, threats: int, budget: Budget, moves: Moves = None, after: Sequence[int] = ()
    ) -> ProofResult:
        """With several threads, rounds of searching alone take turns with rounds of splitting."""
        if budget.threads == 1 or self.fight.ends:  # a connection has one reader
            return prove(self.begin(threats, after), budget, moves)
        nodes = _FIRST_SPLIT
        while True:
            found = prove(self.begin(threats, after), budget.at_most(nodes // 8), moves)
            if found.wins is not UNKNOWN or budget.is_spent:
                return found
            # All the moves of the side that seems to lose must be refuted, so none is wasted work.
            share = budget.at_most(nodes)
            if found.odds > 1 and found.move is not None:
                self._split(threats, share, None, (*after, found.move))
            else:
                self._split(threats, share, moves, after)
            nodes += nodes // 2

    def _split(self, threats: int, budget: Budget, moves: Moves, after: Sequence[int]) -> None:
        """Deals the moves out among the threads, whose readers then pool their tables."""
        leader = self.begin(threats, after)
        unsolved = [move for move in leader.unsolved_moves() if moves is None or move in moves]
        threads = min(budget.threads, len(unsolved))
        readers = [self.begin(threats, after, thread) for thread in range(threads)]
        for reader in readers[1:]:
            reader.learn_from(leader)
        budget.each(lambda i, part: prove(readers[i], part, unsolved[i::threads]), range(threads))
        for reader in readers[1:]:
            leader.learn_from(reader)

    def mcts(
        self, threats: int, budget: Budget, moves: Moves = None, after: Sequence[int] = ()
    ) -> MctsResult:
        """Until the value is clear, or the visits are used. It goes on from earlier searches."""
        reader, visits = self.begin(threats, after), _FEWEST_VISITS
        while True:
            with spending(reader, budget):
                found = reader.mcts(*budget.limits(), moves, min(visits, self.visits))
            if is_clear(found) or found.visits > self.visits or budget.is_spent:
                return found
            visits = found.visits * 3 // 2


def prove(reader: Reader, budget: Budget, moves: Moves) -> ProofResult:
    with spending(reader, budget):
        return reader.prove(*budget.limits(), moves)


@contextmanager
def spending(reader: Reader, budget: Budget) -> Iterator[None]:
    before = reader.nodes
    yield
    budget.spend(reader.nodes - before)
