"""Counts a finished game by area. Dead stones are an estimate, but never pass-alive ones."""

from collections.abc import Collection, Iterator
from itertools import chain, product

from goeval._core import board as core
from goeval._core import player as ownership
from goeval.go.board import Board, vertices
from goeval.go.reading.budget import Budget
from goeval.go.status import Fate, Groups

_Indices = tuple[int, int]


def final_status(board: Board, budget: Budget) -> tuple[set[str], set[str]]:
    """The dead stones, and those in seki.

    What reading proves stands. Of the rest, the weakest stones are lifted and the board is looked
    at again, since their neighbours may live by their death.
    """
    statuses = Groups(board).statuses(budget)
    doubtful = {chain for s in statuses if s.fate in ("dead", "unsettled") for chain in s.group}
    known: dict[Fate, set[str]] = {"alive": set(), "dead": set(), "seki": set()}
    for status in statuses:
        is_proved = status.certainty != "estimated" and doubtful.isdisjoint(status.walls)
        has_help = any(wall.colour == status.colour for wall in status.walls)
        if status.fate == "seki" or (
            is_proved and (status.fate == "dead" or (status.fate == "alive" and not has_help))
        ):
            known[status.fate].update(vertices(board, status.stones))
    dead, living = known["dead"], known["alive"] | known["seki"]
    board = board.copy()
    board.setup(empty=dead)
    while True:
        suspects = chain(_weak_strings(board), _stranded_groups(board))
        stones = next((stones for stones in suspects if living.isdisjoint(stones)), None)
        if stones is None:
            return dead, known["seki"]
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
    alive = set(vertices(board, core.pass_alive(board)))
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


def black_lead(board: Board, dead: Collection[str]) -> int:
    """Stones, and the empty points that reach only their colour, before komi."""
    board = board.copy()
    board.setup(empty=dead)
    return ownership.area_lead(board)
