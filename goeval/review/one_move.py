"""The review of one move, on a board."""

from dataclasses import replace

from goeval._core import board as core
from goeval.estimate.cache import Cache
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board, Point, check_board
from goeval.play.evaluation import context_of
from goeval.play.ranks import parse_rank
from goeval.review.comparing import Comparison, examined
from goeval.review.explaining import explain
from goeval.review.following import after, judged
from goeval.review.game import check_options
from goeval.review.level import USUAL_RANK, at_level
from goeval.review.moment import Moment
from goeval.review.workers import Workers

_LEAST_GAIN = 2.0  # points


def review_move(
    board: Board,
    point: Point,
    *,
    komi: float = 0.0,
    rules: str | None = None,
    rank: str = USUAL_RANK,
    estimator: Estimator | None = None,
    effort: float = 1,
) -> Moment:
    """A moment for any move by the side to play, however little it costs. Results repeat.

    The advice suits a player of that `rank`.
    """
    check_board(board)
    check_options(None, None, 1, effort)
    level = parse_rank(rank)
    cache, workers = Cache(context_of(komi, rules, estimator)), Workers(effort=effort)
    move = _examined(board, core.vertex_of(board, core.point_of(board, point)), cache, workers)
    move, findable = at_level(move, level, cache, workers)
    return replace(explain(move, len(board.moves) + 1, cache, workers), findable=findable)


def objection(board: Board, vertex: str, context: Context, workers: Workers) -> Moment | None:
    """If the move loses a fight, and a move that does not is worth clearly more."""
    move = _examined(board, vertex, cache := Cache(context), workers)
    if move.points < _LEAST_GAIN:
        return None
    moment = explain(move, len(board.moves) + 1, cache, workers)
    return moment if moment.stake else None


def _examined(board: Board, vertex: str, cache: Cache, workers: Workers) -> Comparison:
    before, later = (judged(each, cache.context, workers) for each in (board, after(board, vertex)))
    return examined(replace(before, sequel=vertex), later, cache, workers)
