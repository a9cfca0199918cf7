"""Counts a finished game by area. Dead stones are an estimate, but never pass-alive ones."""

from collections.abc import Collection

from goeval._core import board as core
from goeval._core import ownership
from goeval.go.board import Board, String
from goeval.go.entropy import entropy
from goeval.go.search import search

_SEKI_DEPTH = 16
_SEKI_NODES = 20_000


def dead_stones(board: Board) -> set[str]:
    """Lifts the weakest string and looks again, since its neighbours may live by its death."""
    board = board.copy()
    dead: set[str] = set()
    while True:
        lives = ownership.lives(board)
        seki = seki_stones(board)
        weak = (
            core.vertex_of(board, p) for p in sorted(lives, key=lives.__getitem__) if lives[p] < 0.5
        )
        weakest = next((stone for stone in weak if stone not in seki), None)
        if weakest is None:
            return dead
        stones = board.string(weakest).stones
        dead.update(stones)
        board.setup(empty=stones)


def seki_stones(board: Board) -> set[str]:
    """Opposing strings that share a liberty, where the sacrifice needed to take either fails."""
    guarded = [string for string in board.strings() if _needs_a_sacrifice(board, string)]
    return {
        stone
        for black in guarded
        for white in guarded
        if (black.colour, white.colour) == ("b", "w")
        and not set(black.liberties).isdisjoint(white.liberties)
        and not _is_caught(board, black)
        and not _is_caught(board, white)
        for stone in black.stones + white.stones
    }


def _needs_a_sacrifice(board: Board, string: String) -> bool:
    stone = string.stones[0]
    return (
        entropy(board, stone).moves is not None
        and entropy(board, stone, "no-self-atari").moves is None
    )


def _is_caught(board: Board, string: String) -> bool:
    return search(board, string.stones[0], _SEKI_DEPTH, nodes=_SEKI_NODES).outcome == "captured"


def black_lead(board: Board, dead: Collection[str]) -> int:
    """Stones, and the empty points that reach only their colour, before komi."""
    board = board.copy()
    board.setup(empty=dead)
    return ownership.area_lead(board)
