from goeval._core.board import CoreBoard
from goeval._core.clock import StopFlag

_Point = str | tuple[int, int]

def ask(
    board: CoreBoard,
    point: _Point,
    attacking: bool,
    seconds: float | None,
    nodes: int | None,
    stop: StopFlag | None = None,
    explain: bool = False,
) -> tuple[int, int | None, bool, bool, list[int], int]: ...
def ladder_line(board: CoreBoard, point: _Point, attacking: bool) -> list[int]: ...
