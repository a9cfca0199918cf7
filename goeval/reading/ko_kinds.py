"""Names the ko in a line: direct, two-step, approach or double. Each name is checked by reading."""

from collections.abc import Iterator
from dataclasses import replace

from goeval._core.board import PASS_POINT, vertex_of
from goeval._core.reading import THREATS
from goeval._core.truth import NO, YES, Truth
from goeval.go.board import player_name
from goeval.go.budget import Budget
from goeval.reading.line import Claim, Line

_KO_NODES = 400
_APPROACHES = 4  # natural moves to try


def describe_ko(before: Line, line: Line, budget: Budget | None) -> Iterator[str]:
    """For a line that ends in a ko, or just short of it. `before` lacks its last move."""
    if not line.moves:
        yield "It is a ko, which can be retaken only after a threat."
        return
    if not line.board.ko:
        before, line = line, next(_ko_captures(line), line)
    if not line.board.ko:
        yield "It comes to a ko."
        return
    taker, other = player_name(before.to_play), player_name(line.to_play)
    kind = _kind(line, budget) if budget else None
    yield f"{taker} takes at {_last(line)}, and it is {kind or 'a ko'}."
    if budget and (theirs := _kind(before, budget)) not in (None, f"a direct ko for {other}"):
        yield f"It is {theirs}."


def _kind(line: Line, budget: Budget) -> str | None:
    """By what the side that has just played must do to finish, if the other plays elsewhere."""
    name, free = player_name(3 - line.to_play), line.then(PASS_POINT)
    wins = _wins_outright(free, budget)
    if wins is not NO:
        return f"a direct ko for {name}" if wins is YES else None
    approaches = map(free.then, free.natural_moves()[:_APPROACHES])
    for after in (*_ko_captures(free), *approaches):
        if _wins_outright(after.then(PASS_POINT), budget) is not YES:
            continue
        if after.board.ko:
            return f"a two-step ko for {name}, who must win another at {_last(after)}"
        return f"an approach ko for {name}, who must play {_last(after)} before finishing it"
    return f"a ko that {name} needs more than one move to finish"


def _wins_outright(line: Line, budget: Budget) -> Truth:
    """Does the side to move, even with every ko against it?"""
    threats = -THREATS if line.to_play == line.question.mover else THREATS
    return line.search(Claim(line.question, threats), budget.part(1, _KO_NODES)).wins


def describe_double_ko(steps: list[Line], budget: Budget | None) -> Iterator[str]:
    """Where the loser can take one ko, and the winner's only answer is to take another."""
    for step in reversed(steps) if budget else ():
        for first in _ko_captures(step) if step.to_play != step.winner else ():
            for second in _ko_captures(first):
                assert budget
                if _is_only_answer(first, second.moves[-1], budget):
                    loser, winner = player_name(step.to_play), player_name(step.winner)
                    yield (
                        f"It is a double ko, which needs no threat: if {loser} "
                        f"takes at {_last(first)}, {winner} takes at {_last(second)}."
                    )
                    return


def _is_only_answer(line: Line, move: int, budget: Budget) -> bool:
    line = replace(line, is_exact=False)
    others = {*line.natural_moves(), PASS_POINT} - {move}
    return (
        line.works(move, budget.part(1, _KO_NODES)) is YES
        and line.search(line.claims[0], budget.part(1, _KO_NODES), others).wins is NO
    )


def _ko_captures(line: Line) -> Iterator[Line]:
    now, enemy = line.position, 3 - line.to_play
    ataris = {c.liberties[0] for c in now.chains() if c.colour == enemy and len(c.liberties) == 1}
    moves = sorted(p for p in ataris & line.question.fight.points if line.is_legal(p))
    return (after for after in map(line.then, moves) if after.board.ko)


def _last(line: Line) -> str:
    return vertex_of(line.board, line.moves[-1])
