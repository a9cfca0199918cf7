"""Minimax, alpha-beta and iterative deepening, for two opposed players and no chance."""

import math
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeAlias

from goeval.errors import GoevalError
from goeval.theory.game import (
    DEFAULT_LIMIT,
    Chance,
    Choice,
    End,
    Game,
    Move,
    State,
    UnsolvableGameError,
    hashable,
    node_at,
)
from goeval.theory.numbers import Number, brief, is_exact, magnitude, number, whole_number

# A score is (value, haste). Haste breaks ties between equal values: with `quick_wins` it is
# ±(_FAR − plies) for a win or a loss, and otherwise 0.
_Score = tuple[Number, int]
_FAR = 1 << 29
_LOWEST: _Score = (-math.inf, -2 * _FAR)
_HIGHEST: _Score = (math.inf, 2 * _FAR)

# A line is a linked list, (move, rest) or (), so that each node extends it in constant time.
_Line: TypeAlias = "tuple[Move, _Line[Move]] | tuple[()]"
_Answer: TypeAlias = "tuple[_Score, _Line[Move]]"
_Question: TypeAlias = tuple[State, int, _Score, _Score]  # state, ply, alpha, beta
_Open: TypeAlias = "Generator[_Question[State], _Answer[Move], _Answer[Move]]"


@dataclass(frozen=True, slots=True)
class SearchResult(Generic[Move]):
    """What a search found."""

    value: Number
    """Player 0's payoff after best play, whoever is to move."""
    best_moves: tuple[Move, ...]
    """Every move that keeps that value, in the game's order."""
    line: tuple[Move, ...]
    """Best play by both sides, to the end of the game or the depth limit."""
    nodes: int
    """How many times a state was visited."""
    depth: int | None
    """The depth limit in plies."""
    proved: bool
    """Whether no state had to be judged by `evaluate`."""


def minimax(
    game: Game[State, Move],
    state: State | None = None,
    *,
    depth: int | None = None,
    evaluate: Callable[[State], Number] | None = None,
    quick_wins: bool = False,
    table: bool = True,
    limit: int = DEFAULT_LIMIT,
) -> SearchResult[Move]:
    """Tries every move from `state`, or from the start of the game.

    After `depth` plies, `evaluate(state)` estimates player 0's payoff. `quick_wins` breaks ties
    in favour of winning sooner and losing later. `table=False` searches equal states afresh.
    Chance, payoffs without a constant sum, a cycle with no `depth`, and more than `limit` visits
    are each an UnsolvableGameError if the search meets them.
    """
    return _Search(game, state, evaluate, quick_wins, limit, prune=False, table=table).run(depth)


def alpha_beta(
    game: Game[State, Move],
    state: State | None = None,
    *,
    depth: int | None = None,
    evaluate: Callable[[State], Number] | None = None,
    quick_wins: bool = False,
    table: bool = True,
    limit: int = DEFAULT_LIMIT,
) -> SearchResult[Move]:
    """The value and best moves of `minimax`, skipping moves that cannot change them."""
    return _Search(game, state, evaluate, quick_wins, limit, prune=True, table=table).run(depth)


def iterative_deepening(
    game: Game[State, Move],
    state: State | None = None,
    *,
    evaluate: Callable[[State], Number],
    depth: int | None = None,
    seconds: float | None = None,
    quick_wins: bool = False,
    limit: int = DEFAULT_LIMIT,
) -> SearchResult[Move]:
    """Alpha-beta to depth 1, 2, 3…, trying first the moves that were best the time before.

    Returns the deepest finished search once the result is proved, or `depth`, `seconds` or
    `limit` is reached. Depth 1 is finished however short the time.
    """
    deepest = math.inf if depth is None else whole_number(depth, "the depth", 1)
    allowed = math.inf if seconds is None else number(seconds, "the time")
    if allowed < 0:
        raise GoevalError(f"the time must not be negative, not {seconds}")
    deadline = time.monotonic() + allowed
    search = _Search(game, state, evaluate, quick_wins, limit, prune=True, table=True)
    result = search.run(1)
    search.deadline = deadline
    for plies in count(2):
        if result.proved or plies > deepest:
            break
        try:
            result = search.run(plies)
        except _ExhaustedError:
            break
    return result


class _ExhaustedError(UnsolvableGameError):
    """The search ran out of visits or time."""


def _shift(score: _Score, plies: int) -> _Score:
    """The same score as seen from `plies` nearer to the end of the game."""
    value, haste = score
    return (value, haste + (plies if haste > 0 else -plies)) if haste else score


class _Search(Generic[State, Move]):
    def __init__(
        self,
        game: Game[State, Move],
        state: State | None,
        evaluate: Callable[[State], Number] | None,
        quick_wins: bool,
        limit: int,
        *,
        prune: bool,
        table: bool,
    ) -> None:
        self.game = game
        self.root = game.start() if state is None else state
        self.evaluate = evaluate
        self.quick_wins = quick_wins
        self.limit = limit
        self.prune = prune
        self.remember = table
        self.deadline = math.inf
        self.nodes = 0
        self.first_end: End | None = None
        self.first_try: dict[State, int] = {}

    def run(self, depth: int | None) -> SearchResult[Move]:
        if (depth is None) != (self.evaluate is None):
            raise GoevalError("give depth and evaluate together: one says where to use the other")
        self.depth = None if depth is None else whole_number(depth, "the depth", 0)
        self.proved = True
        self.best_moves: list[Move] = []
        self.path: set[State] = set()
        # A lower bound, an upper bound, and the line if a search found the very value.
        self.table: dict[object, tuple[_Score, _Score, _Line[Move] | None]] = {}

        # Each open node is a generator that yields questions about its children and is sent the
        # answers: recursion, but on a list instead of Python's limited stack.
        stack: list[_Open[State, Move]] = []
        answer = self._visit(self.root, 0, _LOWEST, _HIGHEST)
        while stack or not isinstance(answer, tuple):
            if not isinstance(answer, tuple):
                stack.append(answer)
                question = next(answer)
            else:
                try:
                    question = stack[-1].send(answer)
                except StopIteration as finished:
                    stack.pop()
                    answer = finished.value
                    continue
            answer = self._visit(*question)

        (value, _), rest = answer
        line = []
        while rest:
            move, rest = rest
            line.append(move)
        moves = tuple(self.best_moves)
        return SearchResult(value, moves, tuple(line), self.nodes, self.depth, self.proved)

    def _visit(
        self, state: State, ply: int, alpha: _Score, beta: _Score
    ) -> "_Answer[Move] | _Open[State, Move]":
        """Answers at once if it can, or else opens the node."""
        self.nodes += 1
        if self.nodes > self.limit or time.monotonic() > self.deadline:
            raise _ExhaustedError(
                f"the search needs more than {self.limit:,} visits: raise the limit, "
                "or search less deep"
            )
        hashable(state)
        # With a depth limit, a state met at another ply is another question.
        key = state if self.depth is None else (state, ply)
        if entry := self.table.get(key):
            lower, upper, line = _shift(entry[0], -ply), _shift(entry[1], -ply), entry[2]
            if line is not None or lower >= beta:
                return lower, line or ()
            if upper <= alpha:
                return upper, ()

        node = node_at(self.game, state)
        if isinstance(node, End):
            return self._score(state, node, ply), ()
        if self.evaluate is not None and ply == self.depth:
            self.proved = False
            estimate = self.evaluate(state)
            if estimate not in (math.inf, -math.inf):
                estimate = number(estimate, "the result of evaluate()")
            return (estimate, 0), ()
        if isinstance(node, Chance):
            raise UnsolvableGameError(
                f"chance moves at state {brief(state)}: use backward_induction"
            )
        if node.player > 1:
            raise UnsolvableGameError(
                f"player {node.player} moves at state {brief(state)}, but minimax is for players "
                "0 and 1: use backward_induction"
            )
        if self.depth is None and state in self.path:
            raise UnsolvableGameError(
                f"the state {brief(state)} can recur, so play need not end: search to a depth"
            )
        return self._choose(state, key, node, ply, alpha, beta)

    def _choose(
        self, state: State, key: object, node: Choice[Move], ply: int, alpha: _Score, beta: _Score
    ) -> "_Open[State, Move]":
        maximising = node.player == 0
        order = list(range(len(node.moves)))
        if ply and (first := self.first_try.get(state)):
            order.insert(0, order.pop(first))
        # At the root the window stays just wide enough to tell a tie from a worse move.
        slack = 0 if ply else 1
        low, high = alpha, beta
        best, best_index = _LOWEST if maximising else _HIGHEST, 0
        line: _Line[Move] = ()

        self.path.add(state)
        for index in order:
            move = node.moves[index]
            score, rest = yield self.game.play(state, move), ply + 1, low, high
            if score > best if maximising else score < best:
                best, best_index, line = score, index, (move, rest)
                if not ply:
                    self.best_moves = [move]
                if self.prune:
                    if maximising:
                        low = max(low, (best[0], best[1] - slack))
                    else:
                        high = min(high, (best[0], best[1] + slack))
                    if low >= high:
                        break
            elif not ply and score == best:
                self.best_moves.append(move)
        self.path.discard(state)

        if self.remember:
            lower, upper, _ = self.table.get(key, (_LOWEST, _HIGHEST, None))
            stored = _shift(best, ply)
            self.table[key] = (
                stored if best > alpha else lower,
                stored if best < beta else upper,
                line if alpha < best < beta else None,
            )
            if self.prune:
                self.first_try[state] = best_index
        return best, line

    def _score(self, state: State, end: End, ply: int) -> _Score:
        if len(end.payoffs) != 2:
            raise UnsolvableGameError(
                f"state {brief(state)} has {len(end.payoffs)} payoffs, but minimax is for two "
                "players: use backward_induction"
            )
        mine, theirs = end.payoffs
        self.first_end = self.first_end or end
        a, b = self.first_end.payoffs
        gap = magnitude(mine + theirs - a - b)
        if gap and (is_exact(gap) or gap > 1e-9 * max(map(magnitude, (mine, theirs, a, b)))):
            raise UnsolvableGameError(
                f"the game is not zero-sum: payoffs sum to {brief(mine + theirs)} at state "
                f"{brief(state)} and to {brief(a + b)} at another. Use backward_induction"
            )
        if not self.quick_wins or mine == theirs:
            return mine, 0
        return mine, _FAR - ply if mine > theirs else ply - _FAR
