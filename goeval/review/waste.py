"""Moves spent on a settled group. They lose no stones, so only proved ones are worth a word."""

from collections.abc import Iterator
from dataclasses import dataclass

from goeval._core import board as core
from goeval.go.board import player_name, vertices
from goeval.go.position import SIDES
from goeval.reading.certainty import Certainty, weakest
from goeval.reading.fight import Goal
from goeval.review import describing
from goeval.review.explaining import is_in_ko, line_of
from goeval.review.mistakes import cost_of
from goeval.review.moment import Moment
from goeval.review.positions import FEWEST_STONES, GamePosition, GroupStatus
from goeval.review.reading import Stones
from goeval.review.workers import Workers

_LARGEST_AREA = 30  # points
_TIDYING = 30  # moves before the first pass, when filling in costs next to nothing
_NODES = 10_000


@dataclass(frozen=True, slots=True)
class NeedlessMove:
    """A move inside an area whose walls all live, and where everything else is dead."""

    move: int
    group: GroupStatus  # the dead stones, or without enough of those, the wall
    inside: list[int]


def needless_moves(positions: list[GamePosition], moves: list[int]) -> Iterator[NeedlessMove]:
    """The first for each group. A move that is answered costs nothing, and is left out."""
    played = [at.board.moves[-1][1] if at.board.moves else None for at in positions]
    reported: set[int] = set()
    for move in moves:
        before, after = positions[move - 1], positions[move]
        is_full = len(before.by_stone) > 0.45 * len(before.position.points)
        is_late = is_full and "PASS" in played[: move + _TIDYING]
        if played[move] == "PASS" or is_late or is_in_ko(after.board):
            continue
        name, vertex = after.board.moves[-1]
        colour, point = core.colour_of(name), core.point_of(after.board, vertex)
        answers = {core.point_of(after.board, v) for v in played[move + 1 : move + 2] if v}
        for owner in (colour, 3 - colour):
            inside = describing.enclosed(before.position, point, owner, _LARGEST_AREA)
            group = _settled_group(before, inside, owner)
            if not (group and answers.isdisjoint(inside) and reported.isdisjoint(group.stones)):
                continue
            now = after.by_stone.get(group.anchor)
            if now is None or now.fate == group.fate:
                reported |= group.stones
                yield NeedlessMove(move, group, inside)
                break


def _settled_group(at: GamePosition, inside: list[int], owner: int) -> GroupStatus | None:
    near = sorted({p + side for p in inside for side in SIDES}.union(inside))
    met = dict.fromkeys(at.by_stone[p] for p in near if p in at.by_stone)
    walls = [group for group in met if group.colour == owner]
    prisoners = [g for g in met if g.colour != owner and len(g.stones) >= FEWEST_STONES]
    if any(wall.fate == "dead" for wall in walls) or any(g.fate != "dead" for g in prisoners):
        return None
    group = max(prisoners or walls, key=lambda group: len(group.stones), default=None)
    is_settled = group and group.certainty != "estimated" and group.fate in ("alive", "dead")
    return group if group and is_settled and len(group.stones) >= FEWEST_STONES else None


def confirm(
    needless: NeedlessMove, positions: list[GamePosition], workers: Workers
) -> Moment | None:
    """The side that wants a change must fail with the first move, against every string at risk."""
    group, move = needless.group, needless.move
    before, after = positions[move - 1], positions[move]
    board, is_dead = before.board, group.fate == "dead"
    owner = 3 - group.colour if is_dead else group.colour
    walls = dict.fromkeys(
        c for p in sorted(needless.inside) for c in before.position.beside(p, owner)
    )
    results = []
    for stones in (group.stones, *(wall.stones for wall in walls)):
        result = Stones(Goal.LIFE, frozenset(stones)).read(board, 3 - owner, workers, _NODES)
        if result is None or result.gains:
            return None
        results.append(result)
    found = results[0]
    # A proof of death names its walls itself.
    certainty: Certainty = weakest(*(r.certainty for r in results[: 1 if is_dead else None]))
    if certainty == "estimated":
        return None

    colour, played = after.board.moves[-1]
    tries = line_of(found) if core.colour_of(colour) == owner else ()
    name, other = describing.name(board, found.fight.group), player_name("w" if owner == 1 else "b")
    return Moment(
        move=move,
        colour=colour,
        played=played,
        kind="wasted-move",
        stake=0,
        stones=vertices(board, sorted(group.stones)),
        against=(),
        better="PASS",
        line=("PASS", *(() if tries[:1] == ("PASS",) else tries)),
        punishment=(),
        certainty=certainty,
        explanation=f"{name} were already {group.fate}, even if {other} starts. {played} changes "
        f"nothing: {player_name(colour)} could have played elsewhere.",
        points=round(max(cost_of(before, after), 0), 1),
        span=(move, move),
        basis="reader",
        _fates=(dict.fromkeys(vertices(board, group.stones), group.fate), {}),
    )
