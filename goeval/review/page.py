"""A review as one HTML file. The page holds no Go rules: every position is spelt out for it."""

import math
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any

from goeval._core import board as core
from goeval.drawing import heat
from goeval.drawing.grid import COLUMN_LETTERS
from goeval.drawing.pages import render_page
from goeval.drawing.svg import STEP, svg_board
from goeval.go.board import Board, Colour, player_name
from goeval.go.entropy import entropy
from goeval.review.game import Review
from goeval.review.moment import Moment
from goeval.review.positions import GamePosition, GroupStatus
from goeval.review.text import corrections, players_mistakes

Change = tuple[list[int], list[int]]  # the strings that come, and those that go


class _Strings:
    """Numbers each distinct string, so that a position is a set of numbers."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._numbers: dict[tuple[Any, ...], int] = {}

    def index(self, point: int | str) -> int | None:
        """The page counts points in reading order, and has none for a pass."""
        if point == "PASS":
            return None
        if isinstance(point, str):
            point = core.point_of(self._board, point)
        row, column = core.indices_of(self._board, point)
        return row * self._board.size[0] + column

    def of(self, board: Board, by_stone: Mapping[int, GroupStatus]) -> set[int]:
        found = set()
        for head in core.heads(board):
            stones, liberties, _ = core.string_at(board, head)
            vertex, group = core.vertex_of(board, head), by_stone.get(head)
            count = entropy(board, vertex)
            key = (
                board[vertex],
                tuple(stones),
                tuple(liberties),
                count,
                group and group.fate,
                bool(group and group.certainty == "estimated"),
            )
            found.add(self._numbers.setdefault(key, len(self._numbers)))
        return found

    def listed(self) -> list[list[Any]]:
        return [
            [
                colour,
                [self.index(p) for p in stones],
                [self.index(p) for p in liberties],
                heat.band_of(count.value),
                round(count.value, 2) if math.isfinite(count.value) else None,
                count.moves,
                f"{count.orders:,}" if count.orders < 1e9 else f"10^{math.log10(count.orders):.0f}",
                count.exact,
                *rest,
            ]
            for colour, stones, liberties, count, *rest in self._numbers
        ]

    def line(self, start: GamePosition, moves: list[tuple[Colour, str]]) -> dict[str, Any]:
        board, positions = start.board.copy(), []
        for colour, vertex in moves:
            board.play(colour, vertex)
            positions.append(self.of(board, {}))
        return {
            "moves": [(colour, self.index(vertex)) for colour, vertex in moves],
            "changes": _changes(self.of(start.board, start.by_stone), positions),
        }


def _changes(before: set[int], positions: Iterable[set[int]]) -> list[Change]:
    changes = []
    for now in positions:
        changes.append((sorted(now - before), sorted(before - now)))
        before = now
    return changes


def html_page(review: Review) -> bytes:
    record, positions = review._record, review._positions
    columns, rows = record.size
    strings = _Strings(positions[0].board)
    data = {
        "columns": columns,
        "rows": rows,
        "step": STEP,
        "letters": COLUMN_LETTERS,
        "moves": [(colour, strings.index(vertex)) for colour, vertex in record.moves],
        "changes": _changes(set(), (strings.of(at.board, at.by_stone) for at in positions)),
        "lead": review.lead,
        "moments": [
            _moment(moment, positions[moment.move - 1], strings) for moment in review.moments
        ],
        "groups": [
            group | {"index": strings.index(group["point"])} for group in review.to_json()["groups"]
        ],
    }
    return render(
        "page.html",
        review=review,
        name=PurePath(record._name).name,
        players={c: name or player_name(c) for c, name in record.players.items()},
        kinds=[*players_mistakes(review)],
        corrections=[*corrections(review)],
        board=svg_board(["." * columns] * rows),
        legend=heat.LABELS,
        data=data | {"strings": strings.listed()},
    )


def render(template: str, **values: Any) -> bytes:
    return render_page(__package__, template, **values).encode(errors="replace")


def _moment(moment: Moment, before: GamePosition, strings: _Strings) -> dict[str, Any]:
    played = [(moment.colour, moment.played), *moment.punishing_moves]
    return {
        "move": moment.move,
        "stones": [strings.index(stone) for stone in moment.stones + moment.against],
        "better": strings.line(before, moment.better_moves),
        "played": strings.line(before, played),
    }
