"""Capture tactics: can one string of up to four liberties be caught, or saved?"""

from dataclasses import dataclass
from typing import Literal

from goeval._core import board as core
from goeval._core.board import StopFlag
from goeval._core.reading import read_capture
from goeval._core.truth import UNKNOWN
from goeval.go.board import Board, Point, check_board, vertices
from goeval.go.ladders import ladder_outcome
from goeval.go.tesuji import Kind, name_capture, name_escape

_KO: dict[int, Literal["good", "bad"]] = {2: "good", 3: "bad"}


@dataclass(frozen=True, slots=True)
class Tactic:
    """The answer for the side that moves first."""

    success: bool
    ko: Literal["good", "bad"] | None  # "good" if the opponent must find the first threat
    move: str | None  # None on failure; "PASS" if the string needs no move
    line: tuple[str, ...]  # on failure, the best try and its refutation
    kind: Kind  # how the string is caught, or how it gets away
    ladder_end: str | None  # where a ladder that works takes the string
    ladder_breaker: str | None  # the stone that spoils one that does not
    nodes: int
    finished: bool  # False if the limit left it in doubt; the string then counts as escaping
    certainty: Literal["proved", "estimated"]


def attack(
    board: Board,
    point: Point,
    *,
    time: float | None = None,
    nodes: int | None = None,
    stop: StopFlag | None = None,
) -> Tactic:
    """Can the string at `point` be caught, if its opponent moves first?

    Five liberties are an escape. `time` is in seconds; with neither limit it is one second.
    """
    return _read(board, point, True, time, nodes, stop)


def defend(
    board: Board,
    point: Point,
    *,
    time: float | None = None,
    nodes: int | None = None,
    stop: StopFlag | None = None,
) -> Tactic:
    """Can the string at `point` be saved, if its owner moves first? Limits are as in `attack`."""
    return _read(board, point, False, time, nodes, stop)


def _read(
    board: Board,
    point: Point,
    attacking: bool,
    time: float | None,
    nodes: int | None,
    stop: StopFlag | None,
) -> Tactic:
    check_board(board)
    board = board.copy()
    stone = core.vertex_of(board, core.stone_of(board, point))
    seconds = 1.0 if time is None and nodes is None else time
    wins, code, move, proved, points, spent = read_capture(
        board, core.stone_of(board, stone), attacking, seconds, nodes, stop, True
    )
    line = vertices(board, points or ([] if move is None else [move]))
    caught = bool(code) == attacking
    end, breaker = ladder_outcome(board, stone, attacking)
    kind: Kind
    if code in _KO:
        kind = "ko"
    elif caught:
        kind = name_capture(board, stone, attacking, line)
    elif stone in board.pass_alive():
        kind, line, proved = "safe", line[:1] if code else (), True
    else:
        kind = name_escape(board, stone, attacking, line, breaker)
        proved = not attacking and _makes_pass_alive(board, stone, line[0])
    return Tactic(
        success=bool(code),
        ko=_KO.get(code),
        move=None if move is None else core.vertex_of(board, move),
        line=line,
        kind=kind,
        ladder_end=end if caught else None,
        ladder_breaker=breaker,
        nodes=spent,
        finished=wins is not UNKNOWN,
        certainty="proved" if proved else "estimated",
    )


def _makes_pass_alive(board: Board, stone: str, move: str) -> bool:
    after, colour = board.copy(), board.string(stone).colour
    if not after.is_legal(colour, move):
        return False
    after.play(colour, move)
    return stone in after.pass_alive()
