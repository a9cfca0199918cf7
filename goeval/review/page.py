"""A review as one HTML file. The page holds no Go rules: every position is spelt out for it."""

import math
from importlib import resources
from pathlib import PurePath
from typing import Any

import jinja2

from goeval._core import board as core
from goeval.drawing import heat
from goeval.drawing.grid import COLUMN_LETTERS
from goeval.drawing.svg import STEP, svg_board
from goeval.go.board import Board, Colour, player_name
from goeval.go.entropy import entropy
from goeval.review.game import Review
from goeval.review.moment import Moment
from goeval.review.survey import Scene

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

    def of(self, scene: Scene) -> set[int]:
        board, found = scene.board, set()
        for head in core.heads(board):
            stones, liberties, _ = core.string_at(board, head)
            vertex, seen = core.vertex_of(board, head), scene.by_stone.get(head)
            count = entropy(board, vertex)
            key = (
                board[vertex],
                tuple(stones),
                tuple(liberties),
                count,
                seen and seen.fate,
                bool(seen and seen.certainty == "estimated"),
                seen.effective_liberties if seen and seen.anchor in stones else None,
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

    def changes(self, start: Scene | None, scenes: list[Scene]) -> list[Change]:
        before, changes = self.of(start) if start else set(), []
        for now in map(self.of, scenes):
            changes.append((sorted(now - before), sorted(before - now)))
            before = now
        return changes

    def line(self, start: Scene, moves: list[tuple[Colour, str]]) -> dict[str, Any]:
        board, scenes = start.board.copy(), []
        for colour, vertex in moves:
            board.play(colour, vertex)
            scenes.append(Scene(board.copy()))
        return {
            "moves": [(colour, self.index(vertex)) for colour, vertex in moves],
            "changes": self.changes(start, scenes),
        }


def html_page(review: Review) -> bytes:
    record, scenes = review.record, review.scenes
    columns, rows = record.size
    strings = _Strings(scenes[0].board)
    data = {
        "columns": columns,
        "rows": rows,
        "step": STEP,
        "letters": COLUMN_LETTERS,
        "moves": [(colour, strings.index(vertex)) for colour, vertex in record.moves],
        "changes": strings.changes(None, scenes),
        "moments": [_moment(moment, scenes[moment.move - 1], strings) for moment in review.moments],
        "groups": [
            group | {"index": strings.index(group["point"])} for group in review.to_json()["groups"]
        ],
    }
    folder = resources.files(__package__) / "assets"
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text("utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    page = environment.get_template("page.html").render(
        review=review,
        name=PurePath(record._name).name,
        players={c: name or player_name(c) for c, name in record.players.items()},
        result=record.result,
        board=svg_board(["." * columns] * rows),
        legend=heat.LABELS,
        data=data | {"strings": strings.listed()},
    )
    return page.encode(errors="replace")


def _moment(moment: Moment, before: Scene, strings: _Strings) -> dict[str, Any]:
    played = [(moment.colour, moment.played), *moment.punishing_moves]
    return {
        "move": moment.move,
        "stones": [strings.index(stone) for stone in moment.stones + moment.against],
        "better": strings.line(before, moment.better_moves),
        "played": strings.line(before, played),
    }
