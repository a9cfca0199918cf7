from goeval._core.board import CoreBoard

def lives(board: CoreBoard) -> dict[int, float]: ...
def area_lead(board: CoreBoard) -> int: ...
def choose_move(
    board: CoreBoard,
    colour: str,
    seconds: float | None,
    nodes: int | None,
    stakes: dict[int, float] | None = None,
) -> str: ...
