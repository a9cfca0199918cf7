"""A problem as it is set: the position, and what its file says of the target."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from goeval._core.entropy import Evaluator
from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.go.board import Board, Point
from goeval.go.budget import Budget
from goeval.reading.result import Result
from goeval.records.notes import ANSWER
from goeval.records.problems import is_problem, marks, view
from goeval.records.record import Record
from goeval.records.tree import to_sgf
from goeval.status.solution import Solution
from goeval.teaching.authors import authors_nodes
from goeval.tsumego.solve import solve_within


@dataclass(frozen=True, slots=True)
class Problem:
    board: Board
    name: str = ""
    record: Record | None = None  # if the position is the start of its author's tree
    marked: tuple[str, ...] = ()
    view: tuple[str, ...] = ()
    point: Point | None = None
    against: Point | None = None
    region: Iterable[Point] | None = None
    evaluator: Evaluator | None = None
    context: Context = field(default_factory=Context)
    friend: Point | None = None  # the stone that `point` is to be connected to

    @classmethod
    def of(
        cls,
        source: Board | Record,
        move: int | None = None,
        to_play: str | None = None,
        **asked: Any,
    ) -> Self:
        """By default a problem's record is taken at its start, and a game's at its end."""
        if isinstance(source, Board):
            board = source.copy()
            board.to_play = board.to_play if to_play is None else to_play
            return cls(board, **asked)
        if not isinstance(source, Record):
            raise GoevalError(f"expected a Board or a Record, not {source!r:.40}")
        is_set = is_problem(source)
        board = source.board(0 if move is None and is_set else move)
        is_start = move == 0 or (move is None and (is_set or not source.moves))
        first = board.to_play
        board.to_play = first if to_play is None else to_play
        return cls(
            board,
            source._name,
            source if is_start and is_set and board.to_play == first else None,
            marks(_as_set(source)) if is_start else (),
            view(source),
            **asked,
        )

    def solve(self, budget: Budget) -> tuple[Solution, Result | None]:
        asked = self.point, self.against, self.region, self.evaluator
        return solve_within(
            budget,
            self.board,
            *asked,
            friend=self.friend,
            marked=self.marked,
            view=self.view,
            context=self.context,
        )


def _as_set(record: Record) -> Record:
    """Without an earlier answer of ours, whose marks were only a guess at the target."""
    if ANSWER.signature.encode() in record._sgf:
        with suppress(GoevalError):  # a later release's notes cannot be told from the author's
            return Record(to_sgf(authors_nodes(record)[0]), record._name, ())
    return record
