"""The fight that a user names by its stones."""

from collections.abc import Iterable

from goeval._core import board as core
from goeval._core.entropy import Evaluator
from goeval.errors import GoevalError
from goeval.estimate.chances import Chances
from goeval.estimate.context import Context
from goeval.go.board import Board, Point, vertices
from goeval.go.budget import DEFAULT_TABLE_MB
from goeval.go.position import Group, Position
from goeval.reading.connection import Connection
from goeval.reading.fight import Fight


def fight_at(
    board: Board,
    point: Point,
    against: Point | None = None,
    region: Iterable[Point] | None = None,
    table_mb: float = DEFAULT_TABLE_MB,
    evaluator: Evaluator | None = None,
    context: Context | None = None,
) -> Fight:
    """A group's life, or the race between two strings."""
    position = Position(board)
    board = position.board
    named, points = position.chain(core.stone_of(board, point)), _points_of(board, region)
    group, rival = position.group(named), Group()
    if against is not None:
        ends = [core.stone_of(board, stone) for stone in (point, against)]
        group, rival = (named,), (position.chain(ends[1]),)
        if rival[0].colour == named.colour:
            names = " and ".join(vertices(board, ends))
            raise GoevalError(f"{names} have the same colour: a race is between enemies")
    fight = Fight(position, group, rival, named=named, points=points, table_mb=table_mb)
    fight.evaluator, fight.chances = evaluator, Chances(position, context) if context else None
    return fight


def connection_at(
    board: Board,
    first: Point,
    second: Point,
    region: Iterable[Point] | None = None,
    table_mb: float = DEFAULT_TABLE_MB,
) -> Connection:
    position = Position(board)
    one, other = ends = [core.stone_of(position.board, point) for point in (first, second)]
    if position.colour[one] != position.colour[other]:
        names = " and ".join(vertices(board, ends))
        raise GoevalError(f"{names} have different colours: a connection is between friends")
    return Connection(position, one, other, points=_points_of(board, region), table_mb=table_mb)


def _points_of(board: Board, region: Iterable[Point] | None) -> list[int] | None:
    if region is None:
        return None
    if isinstance(region, str) or not isinstance(region, Iterable):
        raise GoevalError(f"a region is a list of points, not {region!r:.40}")
    return [core.point_of(board, core.indices_of(board, core.point_of(board, p))) for p in region]
