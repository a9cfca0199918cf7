from goeval._core.board import CoreBoard

FEATURE_COUNT: int
FEATURES_PER_MOVE: int

def lessons(
    board: CoreBoard, point: str, attacking: bool, nodes: int, about: int
) -> tuple[bool, list[tuple[bool, bytes, int]]]: ...
