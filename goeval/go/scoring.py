"""Counts a finished game by area. Dead stones are an estimate, but never pass-alive ones."""

from collections.abc import Collection, Iterator
from itertools import chain, product

from goeval._core import benson, ownership
from goeval._core import board as core
from goeval.go.board import Board, String, vertices
from goeval.go.entropy import entropy
from goeval.go.search import search

_Indices = tuple[int, int]

_SEKI_DEPTH = 20
_SEKI_NODES = 20_000


def dead_stones(board: Board) -> set[str]:
    """Lifts the weakest stones and looks again, since their neighbours may live by their death."""
    board = board.copy()
    dead: set[str] = set()
    while True:
        seki = seki_stones(board)
        suspects = chain(_weak_strings(board), _stranded_groups(board))
        stones = next((stones for stones in suspects if seki.isdisjoint(stones)), None)
        if stones is None:
            return dead
        dead.update(stones)
        board.setup(empty=stones)


def _weak_strings(board: Board) -> Iterator[Collection[str]]:
    """Unlikely to live, and more than a move away from a string that is. Weakest first."""
    lives = {core.vertex_of(board, p): life for p, life in ownership.lives(board).items()}
    strings = board.strings()
    rescues = {(s.colour, at) for s in strings if lives[s.stones[0]] >= 0.5 for at in s.liberties}
    for string in sorted(strings, key=lambda string: lives[string.stones[0]]):
        if rescues.isdisjoint((string.colour, at) for at in string.liberties):
            yield string.stones


def _stranded_groups(board: Board) -> Iterator[Collection[str]]:
    """Stones shut in by a far longer wall, with no eye space fenced off. Smallest first.

    In play they might yet make life, but their owner has stopped trying.
    """
    columns, rows = board.size
    cells = {point: board[point] for point in product(range(rows), range(columns))}
    empty = {point for point, cell in cells.items() if cell is None}
    stranded = []
    for colour in "bw":
        own = {point for point, cell in cells.items() if cell == colour}
        eyes = [area for area, wall in _areas(empty, cells) if wall <= own]
        for area, wall in _areas(empty | own, cells):
            stones, spaces = area & own, [len(eye) for eye in eyes if eye <= area]
            is_shut_in = 1.5 * len(stones) <= len(wall) and len(area) <= len(wall) ** 2 / 2
            if stones and is_shut_in and len(spaces) < 2 and sum(spaces) < 4:
                stranded.append(vertices(board, (core.point_of(board, p) for p in stones)))
    alive = set(vertices(board, benson.pass_alive(board)))
    yield from sorted(filter(alive.isdisjoint, stranded), key=len)


def _areas(
    points: set[_Indices], whole: Collection[_Indices]
) -> Iterator[tuple[set[_Indices], set[_Indices]]]:
    """The connected parts of `points`, each with the other points of the board beside it."""
    unseen = set(points)
    while unseen:
        area, wall = [unseen.pop()], set()
        for row, column in area:
            for near in (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column):
                if near in unseen:
                    unseen.remove(near)
                    area.append(near)
                elif near in whole and near not in points:
                    wall.add(near)
        yield set(area), wall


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
    """By play on its own liberties and on the stones that would be sacrificed."""
    stone = string.stones[0]
    region = set(string.liberties)
    for other in board.strings():
        if other.colour != string.colour and set(other.liberties) <= region:
            region.update(other.stones)
    return search(board, stone, _SEKI_DEPTH, region=region, nodes=_SEKI_NODES).outcome == "captured"


def black_lead(board: Board, dead: Collection[str]) -> int:
    """Stones, and the empty points that reach only their colour, before komi."""
    board = board.copy()
    board.setup(empty=dead)
    return ownership.area_lead(board)
