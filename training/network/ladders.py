"""Ladders run out, whether they work or not. Good players stop before they show the result."""

from goeval import Board
from training.network.lines import Line, Material, Position

_SHORTEST = 8  # moves
_PAIRS = 3  # of positions, from each ladder


def ladder(material: Material) -> Line:
    start, rng = material.game_position(0.05, 0.6), material.rng
    chased = [string.stones[0] for string in start.strings() if len(string.liberties) == 2]
    boards = max((_run_out(start, stone) for stone in chased), key=len, default=[])
    if len(boards) > _SHORTEST:
        for turn in [*rng.choice(len(boards) - 2, _PAIRS - 1, replace=False), len(boards) - 2]:
            yield Position(boards[turn])
            yield Position(boards[turn + 1], follows=True)


def _run_out(start: Board, stone: str) -> list[Board]:
    """Each position, until the string is taken or has three liberties."""
    board = start.copy()
    board.to_play = "w" if board[stone] == "b" else "b"
    boards = [board]
    while boards[-1][stone] and len(boards[-1].string(stone).liberties) <= 2:
        if not (chases := _chases(boards[-1], stone)):
            break
        boards += min(chases, key=lambda chase: _liberties(chase[-1], stone))
    return boards


def _chases(board: Board, stone: str) -> list[list[Board]]:
    """The positions after each atari and the extension from it, or after the capture."""
    found = []
    for atari in _fillings(board, stone):
        if not atari[stone]:
            found.append([atari])
        elif extensions := _fillings(atari, stone):
            found.append([atari, extensions[0]])
    return found


def _fillings(board: Board, stone: str) -> list[Board]:
    found = []
    for liberty in board.string(stone).liberties:
        if board.is_legal(board.to_play, liberty):
            found.append(board.copy())
            found[-1].play(board.to_play, liberty)
    return found


def _liberties(board: Board, stone: str) -> int:
    return len(board.string(stone).liberties) if board[stone] else 0
