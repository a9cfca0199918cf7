from goeval._core.board import CoreBoard

ORIGIN: int
ROW_STEP: int
PASS_POINT: int
CLEAR_POINT: int
ADD_STONE: dict[str, int]
PLAY_STONE: dict[str, int]

def replay_line(board: CoreBoard, steps: bytes, moves: int) -> list[tuple[int, str]]: ...
