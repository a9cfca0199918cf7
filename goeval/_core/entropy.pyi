from collections.abc import Iterator

from goeval._core.board import CoreBoard, _Point

VARIANTS: tuple[str, ...]

def string_entropy(
    board: CoreBoard, point: _Point, variant: str
) -> tuple[int | None, int, float, bool]: ...

class Capture:
    def __init__(self, board: CoreBoard, point: _Point, variant: str) -> None: ...
    def orders(self) -> Iterator[tuple[str, ...]]: ...
