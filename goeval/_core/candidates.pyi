from collections.abc import Iterable

from goeval._core.board import CoreBoard, _Point

class Candidates:
    def __init__(
        self, board: CoreBoard, point: _Point, region: Iterable[_Point] | None = None
    ) -> None: ...
    def moves(self, board: CoreBoard) -> list[str]: ...
