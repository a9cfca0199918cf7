from goeval._core.board import CoreBoard

def choose_move(
    board: CoreBoard,
    colour: str,
    seconds: float | None,
    nodes: int | None,
    stakes: dict[int, float] | None = None,
) -> str: ...
