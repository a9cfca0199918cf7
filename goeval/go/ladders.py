"""Where a ladder ends, or which stone breaks it."""

from goeval._core import board as core
from goeval._core.board import ladder_line
from goeval.go.board import Board, opponent, vertices

_SHORTEST = 5  # moves; anything less is a plain capture or a plain escape


def ladder_outcome(board: Board, stone: str, attacking: bool) -> tuple[str | None, str | None]:
    """(the point where it takes the string, None), (None, the breaker), or neither.

    The breaker is a defending stone near the end, without whose string the ladder would go on.
    """
    line, works = _follow(board, stone, attacking)
    if works or len(line) < _SHORTEST:
        return line[-1] if len(line) >= _SHORTEST else None, None
    target = board.string(stone)
    last = next(move for move in reversed(line) if move != "PASS")
    row, column = core.indices_of(board, core.point_of(board, last))
    near = [
        (abs(r - row) + abs(c - column), (r, c))
        for r in range(max(row - 3, 0), min(row + 4, board.size[1]))
        for c in range(max(column - 3, 0), min(column + 4, board.size[0]))
        if board[r, c] == target.colour
    ]
    for _, suspect in sorted(near):
        stones = board.string(suspect).stones
        if stone in stones:
            continue
        without = board.copy()
        without.setup(empty=stones)
        longer, works = _follow(without, stone, attacking)
        if len(longer) >= _SHORTEST and (works or len(longer) > len(line) + 2):
            return None, core.vertex_of(board, core.point_of(board, suspect))
    return None, None


def _follow(board: Board, stone: str, attacking: bool) -> tuple[tuple[str, ...], bool]:
    line = vertices(board, ladder_line(board, stone, attacking))
    if not line:
        return line, False
    defender = board.string(stone).colour
    colour = opponent(defender) if attacking else defender
    after = board.copy()
    for move in line:
        core.force(after, colour, move)
        colour = opponent(colour)
    return line, after[stone] is None
