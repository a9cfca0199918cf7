"""Finds the most urgent fight, and ranks the moves in it ever deeper."""

from collections.abc import Iterator
from typing import NamedTuple

from goeval._core.candidates import Candidates
from goeval._core.clock import StopFlag
from goeval._core.player import choose_move
from goeval._core.search import run_search
from goeval.go.board import Board, Colour, String, opponent
from goeval.go.entropy import entropy
from goeval.go.evaluators import resolve_evaluator

WON, OPEN, LOST = 10_000, 5_000, 0

_MAX_DEPTH = 60
_GLANCE_DEPTH, _GLANCE_NODES = 12, 3_000


class Reading(NamedTuple):
    """For one player: WON, OPEN or LOST, with `merit` to rank lines of the same outcome."""

    outcome: int
    merit: float
    line: tuple[str, ...]
    nodes: int


def most_urgent_fight(board: Board, stop: StopFlag) -> str | None:
    """A stone of the largest string whose fate depends on who moves, else of the weakest."""

    def urgency(string: String) -> tuple[int, float]:
        stone, size = string.stones[0], len(string.stones)
        attacked, defended = (
            _read(board, stone, first, _GLANCE_DEPTH, stop, _GLANCE_NODES).outcome
            for first in (opponent(string.colour), string.colour)
        )
        if attacked + defended > WON:  # moving first is worth something
            return 2, size
        return attacked == OPEN, -entropy(board, stone).value

    weak = [s for s in board.strings() if entropy(board, s.stones[0]).moves is not None]
    return max(weak, key=urgency).stones[0] if weak else None


def rank_moves(board: Board, colour: Colour, stop: StopFlag) -> Iterator[list[Reading]]:
    """Yields the moves of the most urgent fight, best first, after each depth."""
    stone = most_urgent_fight(board, stop)
    if stone is None:
        yield [Reading(OPEN, 0, (choose_move(board, colour, None, 1_000),), 1)]
        return
    moves = [move for move in Candidates(board, stone).moves(board) if move != "PASS"]
    readings = {m: Reading(OPEN, 0, (m,), 0) for m in [*moves, "PASS"] if board.is_legal(colour, m)}
    for depth in range(_MAX_DEPTH):
        for move, known in readings.items():
            if known.outcome == OPEN:
                board.play(colour, move)
                answer = _read(board, stone, opponent(colour), depth, stop)
                board.undo()
                readings[move] = Reading(
                    WON - answer.outcome,
                    -answer.merit,
                    (move, *answer.line),
                    known.nodes + answer.nodes,
                )
            if stop.is_set():
                return
        yield sorted(readings.values(), key=lambda r: (r.outcome, r.merit), reverse=True)
        if all(reading.outcome != OPEN for reading in readings.values()):
            return


def _read(
    board: Board, stone: str, mover: Colour, depth: int, stop: StopFlag, nodes: int | None = None
) -> Reading:
    if board[stone] is None:  # the last move took it
        return Reading(LOST, 0, (), 1)
    outcome, value, line, searched, *_ = run_search(
        Candidates(board, stone), resolve_evaluator("entropy"), depth, mover, None, nodes, stop
    )
    defends = board[stone] == mover
    if value is not None:
        return Reading(OPEN, value if defends else -value, line, searched)
    if defends == (outcome == "uncapturable"):
        return Reading(WON, -len(line), line, searched)
    return Reading(LOST, len(line), line, searched)
