"""The kind of ko in a line: direct, two-step, approach or double. Each is checked by reading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from goeval._core.board import PASS_POINT
from goeval._core.reading import THREATS
from goeval._core.truth import NO, YES, Truth
from goeval.go.budget import Budget
from goeval.reading.line import Claim, Line

_KO_NODES = 1_000
_APPROACHES = 4  # natural moves to try


class KoKind(NamedTuple):
    """What `colour` must do to finish, if the other side plays elsewhere."""

    name: Literal["direct", "two-step", "approach", "longer"]
    colour: int
    move: int = PASS_POINT  # the second ko, or the approach move


class Ko(NamedTuple):
    taker: int
    move: int
    kinds: tuple[KoKind | None, KoKind | None]  # for the taker and the other side, if known


def ko_of(before: Line, line: Line, budget: Budget | None) -> Ko | None:
    """For a line that ends in a ko, or just short of it. `before` lacks its last move."""
    if not line.board.ko:
        before, line = line, next(_ko_captures(line), line)
    if not (line.moves and line.board.ko):
        return None
    kinds = (_kind(line, budget), _kind(before, budget)) if budget else (None, None)
    return Ko(before.to_play, line.moves[-1], kinds)


def _kind(line: Line, budget: Budget) -> KoKind | None:
    """For the side that has just played."""
    colour, free = 3 - line.to_play, line.then(PASS_POINT)
    wins = _wins_outright(free, budget)
    if wins is not NO:
        return KoKind("direct", colour) if wins is YES else None
    natural = map(free.then, free.natural_moves()[:_APPROACHES])
    # It takes a second ko only if no plain move will do.
    for after in (*(one for one in natural if not one.board.ko), *_ko_captures(free)):
        if _wins_outright(after.then(PASS_POINT), budget) is YES:
            return KoKind("two-step" if after.board.ko else "approach", colour, after.moves[-1])
    return KoKind("longer", colour)


def _wins_outright(line: Line, budget: Budget) -> Truth:
    """Does the side to move, even with every ko against it?"""
    threats = -THREATS if line.to_play == line.question.mover else THREATS
    return line.search(Claim(line.question, threats), budget.at_most(_KO_NODES)).wins


def double_ko(steps: Sequence[Line], budget: Budget) -> tuple[int, ...]:
    """A ko that the loser can take, and another that is the winner's only answer. Or nothing."""
    for step in (step for step in reversed(steps) if step.to_play != step.winner):
        for first in _ko_captures(step):
            for second in _ko_captures(first):
                if _is_only_answer(first, second.moves[-1], budget.at_most(2 * _KO_NODES)):
                    return second.moves[-2:]
    return ()


def _is_only_answer(line: Line, move: int, budget: Budget) -> bool:
    line = replace(line, is_exact=False)
    others = {*line.natural_moves(), PASS_POINT} - {move}
    return (
        line.works(move, budget) is YES and line.search(line.claims[0], budget, others).wins is NO
    )


def _ko_captures(line: Line) -> Iterator[Line]:
    now, enemy = line.position, 3 - line.to_play
    ataris = {c.liberties[0] for c in now.chains() if c.colour == enemy and len(c.liberties) == 1}
    moves = sorted(p for p in ataris if line.is_legal(p))
    return (after for after in map(line.then, moves) if after.board.ko)
