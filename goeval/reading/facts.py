"""All that takes a search to say about a line, so that its words need none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from goeval._core.board import PASS_POINT, vertex_of
from goeval._core.reading import THREATS
from goeval._core.truth import NO, YES, Truth
from goeval.go.board import letter
from goeval.go.budget import Budget
from goeval.go.names import Tesuji, name_line
from goeval.go.position import Chain
from goeval.reading.line import Line
from goeval.reading.result import Result
from goeval.reading.tactics import defend

_NODES = 1_000  # for each side question
_APPROACHES = 4  # natural moves to try


class KoKind(NamedTuple):
    """What `colour` must do to finish, if the other side plays elsewhere."""

    name: Literal["direct", "two-step", "approach", "longer"]
    colour: int
    move: int = PASS_POINT  # the second ko, or the approach move


class Facts(NamedTuple):
    line: Line
    steps: Sequence[Line] = ()  # before the first move, and after each
    seki: bool = False
    tesuji: Sequence[Tesuji] = ()  # the winner's
    ko: int | None = None  # the move that takes it
    ko_kinds: Sequence[KoKind | None] = ()  # for the taker and the other side, if known
    double_ko: Sequence[int] = ()
    # At the end of a connection: a string or a cutting stone that cannot be saved, and how.
    caught: tuple[Chain, str] | None = None


def facts_of(result: Result, budget: Budget) -> Facts:
    """Of `result.line`. The budget only tells the kind of ko."""
    return line_facts(Line.of(result).as_far_as_legal(result.line), budget, seki=result.seki)


def line_facts(line: Line, budget: Budget, *, seki: bool = False) -> Facts:
    fight, mover = line.question.fight, line.question.mover
    if fight.ends:
        return Facts(line, caught=next(_caught(line, fight.ends), None))
    start = Line(line.claims, line.beyond, line.winner, fight.position.board)
    steps = [*(start.then(*line.moves[:turn]) for turn in range(len(line.moves))), line]
    board = fight.position.board.copy()
    board.to_play = letter(mover)
    facts = Facts(line, steps, seki, name_line(board, line.moves, int(line.winner != mover)))
    if not line.is_ko:
        return facts._replace(double_ko=_double_ko(steps, budget))
    # The line ends in the ko, or just short of it.
    taken = line if line.board.ko else next(_ko_captures(line), line)
    if not (taken.moves and taken.board.ko):
        return facts
    kinds = _kind(taken, budget), _kind(steps[-2] if taken is line else line, budget)
    return facts._replace(ko=taken.moves[-1], ko_kinds=kinds)


def _caught(line: Line, ends: tuple[int, int]) -> Iterator[tuple[Chain, str]]:
    now, owner = line.position, line.question.fight.owner
    if all(now.colour[stone] == owner for stone in ends) and not line.is_ko:
        strings = dict.fromkeys(map(now.chain, ends))
        cutting = now.between(*strings) if len(strings) == 2 else ()
        for chain in cutting if line.winner == owner else strings:
            tactic = defend(now.board, vertex_of(now.board, chain.stones[0]), nodes=_NODES)
            if not tactic.success:
                yield chain, tactic.kind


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
    return line.search(replace(line.claims[0], threats=threats), budget.at_most(_NODES)).wins


def _double_ko(steps: Sequence[Line], budget: Budget) -> tuple[int, ...]:
    """A ko that the loser can take, and another that is the winner's only answer. Or nothing."""
    for step in (step for step in reversed(steps) if step.to_play != step.winner):
        for first in _ko_captures(step):
            for second in _ko_captures(first):
                if _is_only_answer(first, second.moves[-1], budget.at_most(2 * _NODES)):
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
