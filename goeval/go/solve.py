"""Reads out a fight: the life and death of a group, or a capturing race."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from goeval._core import board as core
from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, Point, check_board, parse_colour, player_name, vertices
from goeval.go.evaluators import EvaluatorLike, resolve_evaluator
from goeval.go.notebook import Pictured
from goeval.go.reading.arena import Arena, around, between
from goeval.go.reading.budget import DEFAULT_TABLE_MB, Budget
from goeval.go.reading.counting import RaceCount, count_race
from goeval.go.reading.grading import Grade
from goeval.go.reading.layout import Layout, stones_of
from goeval.go.reading.verdict import Certainty, Detail, Reading, Verdict

Outcome = Literal["wins", "loses", "seki", "both-live"]
Ko = Literal["good", "bad"] | None

_KO: dict[Grade, Ko] = {Grade.GOOD_KO: "good", Grade.BAD_KO: "bad"}


@dataclass(frozen=True, slots=True)
class Solution(Pictured):
    """How a fight ends for `to_play`, who starts with `move`: "PASS" if none is needed or helps.

    `ko` is "good" if the outcome needs a ko in which the opponent must threaten first, and "bad"
    if `to_play` must. `line` is best play from `move`; when all fails, `best_try` shows how.
    "proved-given-walls" holds for play within `region`, which makes the strings at `walls` safe.
    """

    outcome: Outcome
    ko: Ko
    move: str
    line: tuple[str, ...]
    certainty: Certainty
    to_play: Colour
    stones: tuple[str, ...]
    against: tuple[str, ...]
    best_try: tuple[str, ...]
    walls: tuple[str, ...]
    region: tuple[str, ...]
    race: RaceCount | None
    nodes: int


def solve(
    board: Board,
    point: Point,
    against: Point | None = None,
    *,
    to_play: str | None = None,
    region: Iterable[Point] | None = None,
    time: float | None = None,
    nodes: int | None = None,
    table_mb: float = DEFAULT_TABLE_MB,
    evaluator: EvaluatorLike | None = None,
) -> Solution:
    """Does the group at `point` live, or who wins its race with the string at `against`?

    The side to move is the board's unless `to_play` is given. The limit is one second unless
    `time` or `nodes` is; with `nodes` alone, results repeat. With an `evaluator`, a fight that
    is still close after half of the limit is estimated by alpha-beta, with that at its leaves.
    """
    check_board(board)
    budget = Budget(time, nodes, table_mb=table_mb)
    mover = core.colour_of(board.to_play if to_play is None else to_play)
    leaf = None if evaluator is None else resolve_evaluator(evaluator)
    reading = Reading(arena_at(board, point, against, region), table_mb, leaf)
    return solution(reading, mover, reading.read(mover, budget, Detail.LINE), budget.spent)


def arena_at(
    board: Board, point: Point, against: Point | None = None, region: Iterable[Point] | None = None
) -> Arena:
    """The fight that a user names."""
    layout = Layout(board)
    board = layout.board  # a copy, which no other thread can change
    stone = core.stone_of(board, point)
    points = None
    if region is not None:
        if isinstance(region, str):
            raise GoevalError(f"a region is a list of points, not the text {region!r:.40}")
        points = [
            core.point_of(board, core.indices_of(board, core.point_of(board, p))) for p in region
        ]
    if against is None:
        return around(layout, stone, points)
    rival = core.stone_of(board, against)
    if layout.colour[rival] == layout.colour[stone]:
        names = " and ".join(vertices(board, (stone, rival)))
        raise GoevalError(f"{names} have the same colour: a race is between enemies")
    return between(layout, stone, rival, points)


def solution(reading: Reading, mover: int, verdict: Verdict, nodes: int) -> Solution:
    """A verdict that was read with Detail.LINE, in users' terms."""
    arena, attack, defence = reading.arena, verdict.attack, verdict.defence
    board = arena.layout.board
    grade = verdict.grade
    outcome: Outcome = "wins" if grade else "loses"
    if attack and defence and not grade and defence.grade:
        outcome, grade = "seki" if verdict.seki else "both-live", defence.grade
    elif verdict.seki:
        outcome = "seki"
    line = vertices(board, verdict.line)
    found = Solution(
        outcome=outcome,
        ko=_KO.get(grade),
        move=core.vertex_of(board, verdict.move),
        line=("PASS",) if outcome == "loses" else line,
        certainty=reading.certainty(verdict),
        to_play=parse_colour("bw"[mover - 1]),
        stones=vertices(board, sorted(stones_of(arena.group))),
        against=vertices(board, sorted(stones_of(arena.rival))),
        best_try=line if outcome == "loses" and line != ("PASS",) else (),
        walls=vertices(board, sorted(wall.stones[0] for wall in arena.walls(verdict.region))),
        region=vertices(board, sorted(verdict.region.attacker | verdict.region.defender)),
        race=count_race(reading) if arena.rival else None,
        nodes=nodes,
    )
    result = outcome + (f" by a {found.ko} ko" if found.ko else "")
    caption = f"{player_name(found.to_play)} to play: {result} ({found.certainty})"
    return found._on(board, found.to_play, line, found.stones + found.against, caption)
