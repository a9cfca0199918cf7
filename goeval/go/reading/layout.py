"""A position laid out for walking: the core's points, and the strings on them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from goeval._core import board as core
from goeval._core.board import ORIGIN, ROW_STEP, ladder_line
from goeval._core.reading import read_capture
from goeval.go.board import Board, check_board

EMPTY, EDGE = 0, 3
SIDES = (-ROW_STEP, -1, 1, ROW_STEP)
CORNERS = (-ROW_STEP - 1, -ROW_STEP + 1, ROW_STEP - 1, ROW_STEP + 1)
_TACTICAL_NODES = 300


@dataclass(eq=False, slots=True)
class Chain:
    """A string, in the core's terms."""

    colour: int
    stones: list[int]
    liberties: list[int]
    contacts: list[int]  # a stone of each enemy string beside it

    def __hash__(self) -> int:
        return self.stones[0]  # not the address, so that sets of strings keep one order


class Layout:
    def __init__(self, board: Board) -> None:
        check_board(board)
        self.board = board.copy()
        columns, rows = board.size
        cells = core.cells(self.board)
        self.colour = bytearray([EDGE]) * (2 * ORIGIN + rows * ROW_STEP)
        self.points: list[int] = []
        for row in range(rows):
            start = ORIGIN + row * ROW_STEP
            self.colour[start : start + columns] = cells[row * columns : (row + 1) * columns]
            self.points += range(start, start + columns)
        self._chains: dict[int, Chain] = {}
        self._catchable: dict[Chain, bool] = {}
        self.pass_alive = {core.point_of(board, vertex) for vertex in self.board.pass_alive()}

    def chain(self, stone: int) -> Chain:
        if stone not in self._chains:
            found = Chain(self.colour[stone], *core.string_at(self.board, stone))
            self._chains.update(dict.fromkeys(found.stones, found))
        return self._chains[stone]

    def chains(self) -> list[Chain]:
        return [self.chain(stone) for stone in core.heads(self.board)]

    def enemies(self, chain: Chain) -> list[Chain]:
        return [self.chain(stone) for stone in chain.contacts]

    def is_pass_alive(self, chain: Chain) -> bool:
        return chain.stones[0] in self.pass_alive

    def is_catchable(self, chain: Chain) -> bool:
        if chain not in self._catchable:
            self._catchable[chain] = len(chain.liberties) < 5 and bool(
                read_capture(self.board, chain.stones[0], True, None, _TACTICAL_NODES).code
            )
        return self._catchable[chain]

    def ladder(self, chain: Chain) -> list[int]:
        """The points of the chase, if the string can be caught and has at most two liberties."""
        if len(chain.liberties) > 2 or not self.is_catchable(chain):
            return []
        stone = core.indices_of(self.board, chain.stones[0])
        line = ladder_line(self.board, stone, len(chain.liberties) == 2)
        return [p for p in line if self.colour[p] == EMPTY]

    def beside(self, p: int, colour: int) -> Iterator[Chain]:
        """The strings of a colour next to p, once for each contact."""
        return (self.chain(p + side) for side in SIDES if self.colour[p + side] == colour)

    def rim(self, points: Iterable[int]) -> set[int]:
        """The empty points next to these, but not among them."""
        inside, colour = set(points), self.colour
        return {p + side for p in inside for side in SIDES if colour[p + side] == EMPTY} - inside

    def line(self, p: int) -> int:
        """1 on the edge, 2 on the second line, 3 anywhere above."""
        colour = self.colour
        if any(colour[p + side] == EDGE for side in SIDES):
            return 1
        return 2 if any(colour[p + 2 * side] == EDGE for side in SIDES) else 3

    def is_protected(self, p: int, colour: int) -> bool:
        """Would an enemy stone at p capture nothing, and be in atari at once?"""
        liberties = self.rim([p])
        for enemy in self.beside(p, 3 - colour):
            liberties.update(enemy.liberties)
        liberties.discard(p)
        return len(liberties) < 2 and all(len(c.liberties) > 1 for c in self.beside(p, colour))

    def group(self, chain: Chain) -> list[Chain]:
        """The strings that cannot be cut from this one, itself first.

        X . X     X . X    Two shared liberties are miai, and so is a tiger's mouth.
        X . X     . X .
        """
        found = [chain]
        for member in found:
            links: dict[Chain, int] = {}
            for p in member.liberties:
                friends = set(self.beside(p, chain.colour)).difference(found)
                worth = 2 if friends and self.is_protected(p, chain.colour) else 1
                for friend in friends:
                    links[friend] = links.get(friend, 0) + worth
            found += [friend for friend, worth in links.items() if worth > 1]
        return found


def stones_of(chains: Iterable[Chain]) -> list[int]:
    return [stone for chain in chains for stone in chain.stones]
