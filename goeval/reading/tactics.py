"""Capture tactics: can one string of up to four liberties be caught, or saved?"""

from dataclasses import dataclass

from goeval._core import board as core
from goeval._core.board import StopFlag
from goeval.errors import expect
from goeval.go.board import Board, Point, vertices
from goeval.go.budget import Budget
from goeval.go.position import Position
from goeval.go.tesuji import Kind, ladder_outcome, name_capture, name_escape
from goeval.pickles import stored
from goeval.reading.certainty import Certainty
from goeval.reading.fight import Fight
from goeval.reading.read import Detail, read
from goeval.reading.result import Ko


@stored
@dataclass(frozen=True, slots=True)
class Tactic:
    """The answer for the side that moves first."""

    success: bool
    ko: Ko  # "good" if the opponent must find the first threat
    move: str | None  # None on failure; "PASS" if the string needs no move
    line: tuple[str, ...]  # on failure, the best try and its refutation
    kind: Kind  # how the string is caught, or how it gets away
    ladder_end: str | None  # where a ladder that works takes the string
    ladder_breaker: str | None  # the stone that spoils one that does not
    nodes: int
    finished: bool  # False if the limit left it in doubt; the string then counts as escaping
    certainty: Certainty  # never "proved-given-walls"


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
    return _tactic(board, point, True, Budget(time, nodes, stop))


def defend(
    board: Board,
    point: Point,
    *,
    time: float | None = None,
    nodes: int | None = None,
    stop: StopFlag | None = None,
) -> Tactic:
    """Can the string at `point` be saved, if its owner moves first? Limits are as in `attack`."""
    return _tactic(board, point, False, Budget(time, nodes, stop))


def _tactic(board: Board, point: Point, attacking: bool, budget: Budget) -> Tactic:
    expect(budget.stop, StopFlag | None, "stop is for goeval's own use")
    position = Position(board)
    board = position.board
    chain = position.chain(target := core.stone_of(board, point))
    mover = 3 - chain.colour if attacking else chain.colour
    result = read(Fight.to_capture(position, chain), mover, budget, Detail.LINE)

    stone, line = core.vertex_of(board, target), vertices(board, result.line)
    caught = bool(result.grade) == attacking
    end, breaker = ladder_outcome(board, stone, attacking)
    kind: Kind
    if result.grade.ko:
        kind = "ko"
    elif caught:
        kind = name_capture(board, stone, attacking, line)
    elif position.is_pass_alive(chain):
        kind, line = "safe", line[:1] if result.grade else ()
    else:
        kind = name_escape(board, stone, attacking, line, breaker)
    return Tactic(
        success=bool(result.grade),
        ko=result.grade.ko,
        move=core.vertex_of(board, result.move) if result.grade else None,
        line=line,
        kind=kind,
        ladder_end=end if caught else None,
        ladder_breaker=breaker,
        nodes=budget.spent,
        finished=result.finished,
        certainty=result.certainty,
    )
