"""A fight some moves later, with its region drawn anew."""

from goeval._core import board as core
from goeval.go.board import Board
from goeval.go.budget import Budget
from goeval.go.position import Position
from goeval.reading.certainty import Assumed
from goeval.reading.connection import Connection
from goeval.reading.fight import Fight
from goeval.reading.read import Detail
from goeval.reading.result import Result
from goeval.status.judge import Judge
from goeval.tsumego.enclosure import Enclosure, assumes_no_escape


def fight_on(fight: Fight, board: Board) -> Fight | None:
    """The same stones' fight on a later board. None if a side has been captured."""
    if isinstance(fight, Connection):
        return fight.on(board)
    position = Position(board)
    group, rival = position.standing(fight.group), position.standing(fight.rival)
    if not group or (fight.rival and not rival):
        return None
    if isinstance(fight, Enclosure):
        outer = frozenset(position.standing(fight.outer))
        if outer.isdisjoint(group + rival):
            return Enclosure(position, group, rival, outer, fight.table_mb, fight.evaluator)
    named = (position.standing([fight.named]) or group)[0]
    return Fight(position, group, rival, named=named, points=fight._points, table_mb=fight.table_mb)


def read_anew(fight: Fight, board: Board, budget: Budget) -> Result:
    result = Judge.of(fight).read(fight, core.colour_of(board.to_play), budget, Detail.LINE)
    return result.assuming(Assumed.NO_ESCAPE) if assumes_no_escape(fight) else result
