"""A position as the reader's Python side sees it: the core's points, with chains and groups."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle

from goeval._core import board as core
from goeval._core.board import ORIGIN, ROW_STEP
from goeval._core.reading import THREATS, ConnectionReader, read_capture
from goeval._core.truth import NO, Truth
from goeval.go.board import Board, check_board, letter

EMPTY, EDGE = 0, 3  # Black is 1 and White 2, so the opponent of a colour is 3 - colour
SIDES = (-ROW_STEP, -1, 1, ROW_STEP)
CORNERS = (-ROW_STEP - 1, -ROW_STEP + 1, ROW_STEP - 1, ROW_STEP + 1)
_TACTICAL_NODES = 300
_CUT_NODES = 30
_CUT_REACH = 3  # lines from a cutting point, past which so short a reading seldom goes
_LIKELY_CUT = 0.5  # before any search: so good a chance is not worth reading
_FAILED_CUT = 0.05


@dataclass(eq=False, slots=True)
class Chain:
    """A string, in the core's points."""

    colour: int
    stones: list[int]
    liberties: list[int]
    contacts: list[int]  # a stone of each enemy string beside it

    def __hash__(self) -> int:
        return self.stones[0]  # not the address, so that sets of strings keep one order


Group = tuple[Chain, ...]  # the largest first


def as_group(chains: Iterable[Chain]) -> Group:
    return tuple(sorted(set(chains), key=lambda chain: (-len(chain.stones), min(chain.stones))))


def stones_of(chains: Iterable[Chain]) -> list[int]:
    return sorted(stone for chain in chains for stone in chain.stones)


def liberties_of(chains: Iterable[Chain]) -> set[int]:
    return {p for chain in chains for p in chain.liberties}


def shared_liberties(one: Chain, other: Chain) -> set[int]:
    return set(one.liberties).intersection(other.liberties)


def flood(start: Iterable[int], enters: Callable[[int], bool], most: int) -> list[int]:
    """The points joined to `start` through those that it `enters`; none if more than `most`."""
    area = list(start)
    seen = set(area)
    for p in area:
        for side in SIDES:
            if (q := p + side) not in seen and enters(q):
                seen.add(q)
                area.append(q)
        if len(area) > most:
            return []
    return area


def parts(points: Iterable[int]) -> Iterator[set[int]]:
    """The connected sets that they fall into, from the top left."""
    left = set(points)
    while left:
        yield (part := set(flood([min(left)], left.__contains__, len(left))))
        left -= part


class Position:
    """It holds a copy of the board, which no other thread can change.

    Positions that share `failed_cuts` read a cut only once while all near it is the same.
    """

    def __init__(self, board: Board, failed_cuts: dict[Hashable, bool] | None = None) -> None:
        check_board(board)
        self.board = board.copy()
        columns, rows = board.size
        cells = core.cells(self.board)
        self.colour = bytearray([EDGE]) * (2 * ORIGIN + rows * ROW_STEP)
        for row in range(rows):
            start = ORIGIN + row * ROW_STEP
            self.colour[start : start + columns] = cells[row * columns : (row + 1) * columns]
        self._chains: dict[int, Chain] = {}
        self._groups: dict[Chain, Group] = {}
        self._catchable: dict[Chain, Truth] = {}
        self._failed_cuts = failed_cuts

    @cached_property
    def points(self) -> list[int]:
        return [p for p, colour in enumerate(self.colour) if colour != EDGE]

    @cached_property
    def pass_alive(self) -> set[int]:
        return set(core.pass_alive(self.board))

    def chain(self, stone: int) -> Chain:
        if stone not in self._chains:
            found = Chain(self.colour[stone], *core.string_at(self.board, stone))
            found = self._chains.setdefault(found.stones[0], found)  # another thread may be first
            self._chains.update(dict.fromkeys(found.stones, found))
        return self._chains[stone]

    def chains(self) -> list[Chain]:
        return [self.chain(stone) for stone in core.heads(self.board)]

    def is_legal(self, move: int) -> bool:
        return self.board.is_legal(self.board.to_play, core.vertex_of(self.board, move))

    def after(self, colour: int, move: int) -> "Position":
        """The move may retake a ko."""
        board = self.board.copy()
        core.force(board, letter(colour), core.vertex_of(board, move))
        return Position(board)

    def along(self, first: int, moves: Iterable[int]) -> list["Position"]:
        """This position, and the one after each move of a line that the colour `first` starts."""
        steps = [self]
        for colour, move in zip(cycle((first, 3 - first)), moves):
            steps.append(steps[-1].after(colour, move))
        return steps

    def remaining(self, earlier: Iterable[Chain]) -> Group:
        """What has become of these strings of an earlier position, less those captured."""
        left = (c.stones[0] for c in earlier if self.colour[c.stones[0]] == c.colour)
        return as_group(map(self.chain, left))

    def enemies(self, chain: Chain) -> list[Chain]:
        return [self.chain(stone) for stone in chain.contacts]

    def between(self, one: Chain, other: Chain) -> list[Chain]:
        """The enemy strings that touch both."""
        return [chain for chain in self.enemies(one) if chain in self.enemies(other)]

    def group(self, chain: Chain) -> Group:
        """This string and those that cannot be cut from it.

        X . X     X . X    Two shared liberties are miai, and so is a tiger's mouth.
        X . X     . X .    At any other shared liberty, the cut is read.
        """
        if chain not in self._groups:
            found = [chain]
            for member in found:
                links: dict[Chain, int] = {}
                for p in member.liberties:
                    friends = set(self.beside(p, chain.colour)).difference(found)
                    worth = 2 if friends and self.is_protected(p, chain.colour) else 1
                    for friend in friends:
                        links[friend] = links.get(friend, 0) + worth
                found += [f for f in links if links[f] > 1 or self._cut_fails(member, f)]
            self._groups.update(dict.fromkeys(found, as_group(found)))
        return self._groups[chain]

    def groups(self) -> list[Group]:
        return list(dict.fromkeys(map(self.group, self.chains())))

    def neighbours(self, group: Group) -> list[Group]:
        """The enemy groups that touch it."""
        return list(dict.fromkeys(self.group(e) for chain in group for e in self.enemies(chain)))

    def is_pass_alive(self, *chains: Chain) -> bool:
        """Is any of them?"""
        return any(chain.stones[0] in self.pass_alive for chain in chains)

    def is_catchable(self, chain: Chain) -> Truth:
        """By a short reading, if the opponent starts and wins any ko."""
        if len(chain.liberties) > 4:
            return NO
        if chain not in self._catchable:
            found = read_capture(self.board, chain.stones[0], True, None, _TACTICAL_NODES)
            self._catchable[chain] = found.wins
        return self._catchable[chain]

    def beside(self, p: int, colour: int) -> Iterator[Chain]:
        """The strings of a colour next to p, once for each contact."""
        return (self.chain(p + side) for side in SIDES if self.colour[p + side] == colour)

    def rim(self, points: Iterable[int]) -> set[int]:
        """The empty points next to these, but not among them."""
        inside, colour = set(points), self.colour
        return {p + side for p in inside for side in SIDES if colour[p + side] == EMPTY} - inside

    def enclosed(self, start: Iterable[int], walls: Iterable[Chain], most: int) -> list[int]:
        """The points that these walls shut in with `start`; none if there are more than `most`."""
        border = set(stones_of(walls))
        return flood(start, lambda p: self.colour[p] != EDGE and p not in border, most)

    def line(self, p: int) -> int:
        """1 on the edge, 2 on the second line, 3 anywhere above."""
        colour = self.colour
        if any(colour[p + side] == EDGE for side in SIDES):
            return 1
        return 2 if any(colour[p + 2 * side] == EDGE for side in SIDES) else 3

    def is_protected(self, p: int, colour: int) -> bool:
        """Would an enemy stone at p capture nothing, and be in atari at once?"""
        liberties = (self.rim([p]) | liberties_of(self.beside(p, 3 - colour))) - {p}
        return len(liberties) < 2 and all(len(c.liberties) > 1 for c in self.beside(p, colour))

    def _cut_fails(self, one: Chain, other: Chain) -> bool:
        ends = sorted([one.stones[0], other.stones[0]])
        if self._failed_cuts is None:
            return self._read_cut(*ends)
        (cut,) = shared_liberties(one, other)
        rows = (cut + down * ROW_STEP for down in range(-_CUT_REACH, _CUT_REACH + 1))
        near = (self._strengths[max(p - _CUT_REACH, 0) : p + _CUT_REACH + 1] for p in rows if p > 0)
        key = *ends, *near
        if key not in self._failed_cuts:
            self._failed_cuts[key] = self._read_cut(*ends)
        return self._failed_cuts[key]

    def _read_cut(self, first: int, second: int) -> bool:
        """Does it fail in a short reading, though the cutter starts and wins any ko?"""
        reader = ConnectionReader(self.board, first, second, 1)
        reader.begin(True, THREATS)
        return (
            reader.mcts(None, 1).static_value < _LIKELY_CUT
            and reader.mcts(None, _CUT_NODES).value < _FAILED_CUT
        )

    @cached_property
    def _strengths(self) -> bytes:
        """Each point's colour, with its string's liberties up to five."""
        cells = self.colour.copy()
        for chain in self.chains():
            for p in chain.stones:
                cells[p] += 4 * min(len(chain.liberties), 5)
        return bytes(cells)
