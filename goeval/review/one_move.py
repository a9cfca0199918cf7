"""The review of one move as it is about to be played, for an engine that could play another."""

from dataclasses import replace

from goeval._core import board as core
from goeval.estimate.context import Context
from goeval.go.board import Board
from goeval.play.player import legal_moves
from goeval.review.explaining import explain
from goeval.review.mistakes import LEAST_POINTS, compared
from goeval.review.moment import Moment
from goeval.review.positions import follow, played
from goeval.review.reading import lost_fight, lost_point
from goeval.review.workers import Workers

_ALTERNATIVES = 4  # of the policy's, beside the reader's move
_LEAST_GAIN = 2.0  # points


def objection(board: Board, vertex: str, context: Context, workers: Workers) -> Moment | None:
    """If reading shows that this move loses a fight, and a move that does not is worth more.

    That move is the moment's `better`, and `points` is its gain over the whole board.
    """
    point = core.point_of(board, vertex)
    positions = follow([board, played(board, point)], context, workers)
    before, after = positions
    is_legal, sign = legal_moves(board), 1 if board.to_play == "b" else -1

    def gains(moves: list[int]) -> dict[int, float]:
        others = set(moves) - {point, core.PASS_POINT}
        moves = [move for move in sorted(others) if is_legal(core.vertex_of(board, move))]
        tried = follow([played(board, move) for move in moves], context, workers)
        found = {m: sign * (at.lead - after.lead) for m, at in zip(moves, tried, strict=True)}
        return {move: round(gain, 1) for move, gain in found.items() if gain >= _LEAST_GAIN}

    mistake, others = (
        compared(positions, 1, context.estimate),
        gains(before.likeliest_moves()[:_ALTERNATIVES]),
    )
    if not others and mistake.points < LEAST_POINTS:
        return None
    lost = lost_fight(mistake, positions, workers)
    if lost:
        others |= gains([lost.best.best_move])
    for move in sorted(others, key=lambda move: -others[move]):
        instead = replace(mistake, points=others[move], better=move)
        saved = lost and lost.saved_by(move, workers)
        if found := saved or lost_point(instead, positions, workers):
            return explain(instead, found, positions, workers)
    return None
