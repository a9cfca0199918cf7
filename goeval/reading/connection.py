"""The connection goal: can two stones of one colour be joined, or cut apart?"""

from functools import cached_property
from typing import Any

from goeval._core import board as core
from goeval._core.reading import ConnectionReader, Reader
from goeval.go.board import Board
from goeval.go.position import EMPTY, Position, as_group
from goeval.reading.certainty import Assumed
from goeval.reading.fight import Fight, Goal
from goeval.reading.region import Region, Regions


class Connection(Fight):
    """Between two stones. Their owner is the defender, and the attacker cuts.

    With `points`, play is kept to those. Otherwise the search follows the stones anywhere.
    """

    ends: tuple[int, int]
    tolerance = 5  # its values settle early

    def __init__(self, position: Position, first: int, second: int, **options: Any) -> None:
        named = position.chain(first)
        group = as_group([named, position.chain(second)])
        super().__init__(position, group, named=named, **options)
        self.goal, self.ends = Goal.CONNECTION, (first, second)

    def on(self, board: Board) -> "Connection | None":
        """The same question on a later board. None if either stone has been captured."""
        position = Position(board)
        if any(position.colour[stone] != self.owner for stone in self.ends):
            return None
        return Connection(position, *self.ends, table_mb=self.table_mb)

    def reader(self, defender: int, *, heuristics: bool, thread: int = 0) -> Reader:
        return self._reader

    @cached_property
    def _reader(self) -> ConnectionReader:
        reader = ConnectionReader(self.position.board, *self.ends, self.table_mb)
        if self.is_closed:
            reader.set_region(self.points)
        return reader

    @cached_property
    def regions(self) -> Regions:
        points = frozenset(p for p in self._points or () if self.position.colour[p] == EMPTY)
        is_given = self._points is not None
        return {self.owner: Region(points, points, closed=is_given, sealed=is_given)}

    @cached_property
    def assumed(self) -> Assumed:
        assumed = Assumed.NOTHING if core.has_plain_rules(self.position.board) else Assumed.RULES
        if self.is_closed and len(self.points) < self.position.colour.count(EMPTY):
            assumed |= Assumed.WALLS
        return assumed
