"""Minimax, alpha-beta and iterative deepening, for two opposed players and no chance."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeAlias, cast

from goeval.errors import GoevalError, expect
from goeval.theory.game import Chance, Choice, End, Game, Move, State, UnsolvableGameError
from goeval.theory.graph import DEFAULT_LIMIT, hashable, node_at, root_of
from goeval.theory.numbers import Number, brief, is_exact, number, whole_number

# A score is (value, haste). Haste breaks ties between equal values: with `quick_wins` it is
# ±(_FAR − plies) for a win or a loss, and otherwise 0.
_Score = tuple[Number, int]
_FAR = 1 << 29
_LOWEST: _Score = (-math.inf, -2 * _FAR)
_HIGHEST: _Score = (math.inf, 2 * _FAR)

# A line is a linked list, (move, rest) or (), so that each node extends it in constant time.
_Line: TypeAlias = "tuple[Move, _Line[Move]] | tuple[()]"
_Answer: TypeAlias = "tuple[_Score, _Line[Move]]"
# An open node yields each child that is open too, and is sent that child's answer.
_Open: TypeAlias = "Generator[_Open[Move], _Answer[Move], _Answer[Move]]"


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
    in favour of winning sooner and losing later. `table=False` remembers nothing, so that
    equal states are searched afresh and moves are tried in the game's order.
    Chance, payoffs without a constant sum, a cycle with no `depth`, and more than `limit` visits
    are each an UnsolvableGameError if the search meets them.
    """
    return _Search(game, state, evaluate, quick_wins, limit, prune=False, remember=table).run(depth)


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
    return _Search(game, state, evaluate, quick_wins, limit, prune=True, remember=table).run(depth)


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
    search = _Search(game, state, evaluate, quick_wins, limit, prune=True, remember=True)
    result = search.run(plies := 1)
    search.deadline = deadline
    with suppress(_ExhaustedError):
        while not result.proved and plies < deepest:
            result = search.run(plies := plies + 1)
    return result


class _ExhaustedError(UnsolvableGameError):
    """The search ran out of visits or time."""


def _shift(score: _Score, plies: int) -> _Score:
    """The same score as seen from `plies` nearer to the end of the game."""
    value, haste = score
    return (value, haste + (plies if haste > 0 else -plies)) if haste else score


def _finish(root: "_Open[Move]") -> "_Answer[Move]":
    """Runs the recursion on a list, which unlike Python's stack has no limit."""
    stack = [root]
    answer: _Answer[Move] | None = None
    while True:
        try:
            stack.append(next(stack[-1]) if answer is None else stack[-1].send(answer))
            answer = None
        except StopIteration as finished:
            stack.pop()
            answer = finished.value
            if not stack:
                return cast("_Answer[Move]", answer)


@dataclass
class _Search(Generic[State, Move]):
    game: Game[State, Move]
    state: State | None
    evaluate: Callable[[State], Number] | None
    quick_wins: bool
    limit: int
    prune: bool
    remember: bool

    def __post_init__(self) -> None:
        self.root = root_of(self.game, self.state, self.limit)
        expect(self.evaluate, Callable | None, "evaluate is a function of a state")
        self.deadline: float | None = None
        self.nodes = 0
        self.first_end: End | None = None
        self.first_try: dict[State, Move] = {}
        self.merit: dict[Move, int] = defaultdict(int)

    def run(self, depth: int | None) -> SearchResult[Move]:
        if (depth is None) != (self.evaluate is None):
            raise GoevalError("give depth and evaluate together: one says where to use the other")
        self.depth = None if depth is None else whole_number(depth, "the depth", 0)
        self.proved = True
        self.best_moves: list[Move] = []
        self.path: set[State] = set()
        # A lower bound, an upper bound, and the line if a search found the very value.
        self.table: dict[object, tuple[_Score, _Score, _Line[Move] | None]] = {}

        answer = self._visit(self.root, 0, _LOWEST, _HIGHEST)
        (value, _), rest = answer if isinstance(answer, tuple) else _finish(answer)
        line = []
        while rest:
            move, rest = rest
            line.append(move)
        moves = tuple(self.best_moves)
        return SearchResult(value, moves, tuple(line), self.nodes, self.depth, self.proved)

    def _visit(
        self, state: State, ply: int, alpha: _Score, beta: _Score
    ) -> "_Answer[Move] | _Open[Move]":
        """Answers at once if it can, or else opens the node."""
        self.nodes += 1
        if self.nodes > self.limit or (self.deadline and time.monotonic() > self.deadline):
            raise _ExhaustedError(
                f"the search needs more than {self.limit:,} visits: raise the limit, "
                "or search less deep"
            )
        hashable(state)
        # With a depth limit, a state met at another ply is another question.
        key = state if self.depth is None else (state, ply)
        if entry := self.table.get(key):
            lower, upper, line = entry
            if self.quick_wins:
                lower, upper = _shift(lower, -ply), _shift(upper, -ply)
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
    ) -> "_Open[Move]":
        maximising = node.player == 0
        ordered = self.prune and self.remember
        merit, visited = self.merit, self.nodes
        moves: Sequence[Move] = node.moves
        if ordered and ply and len(moves) > 1:
            # First what was best here before, then the moves that have done most good elsewhere.
            moves = sorted(moves, key=merit.__getitem__, reverse=True)
            if state in self.first_try:
                moves.insert(0, moves.pop(moves.index(self.first_try[state])))
        # At the root the window stays just wide enough to tell a tie from a worse move.
        slack = 0 if ply else 1
        low, high = alpha, beta
        best, best_move = _LOWEST if maximising else _HIGHEST, moves[0]
        line: _Line[Move] = ()

        self.path.add(state)
        for move in moves:
            child = self._visit(self.game.play(state, move), ply + 1, low, high)
            score, rest = child if isinstance(child, tuple) else (yield child)
            if score > best if maximising else score < best:
                best, best_move, line = score, move, (move, rest)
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
            stored = _shift(best, ply) if self.quick_wins else best
            self.table[key] = (
                stored if best > alpha else lower,
                stored if best < beta else upper,
                line if alpha < best < beta else None,
            )
        if ordered and (best > alpha if maximising else best < beta):
            self.first_try[state] = best_move
            merit[best_move] += self.nodes - visited  # a success over a large subtree says more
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
        gap = mine + theirs - a - b
        if gap and (
            is_exact(gap)
            or abs(float(gap)) > 1e-9 * max(abs(float(x)) for x in (mine, theirs, a, b))
        ):
            raise UnsolvableGameError(
                f"the game is not zero-sum: payoffs sum to {brief(mine + theirs)} at state "
                f"{brief(state)} and to {brief(a + b)} at another. Use backward_induction"
            )
        if not self.quick_wins or mine == theirs:
            return mine, 0
        return mine, _FAR - ply if mine > theirs else ply - _FAR
