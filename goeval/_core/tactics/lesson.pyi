from goeval._core.board import CoreBoard

FEATURE_COUNT: int
FEATURES_PER_MOVE: int
SCORE_PER_DOUBLING: int

def lessons(
    board: CoreBoard, point: str | tuple[int, int], attacking: bool, nodes: int, risk: float
) -> tuple[int | None, list[tuple[bool, bytes, bytes]]]: ...
