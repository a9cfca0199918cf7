"""A fight: the goal, the stones at stake, the region to play in, and the core's readers for it."""

from collections.abc import Collection
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING

from goeval._core import board as core
from goeval._core.entropy import Evaluator
from goeval._core.reading import LifeReader, Reader
from goeval._core.truth import YES
from goeval.estimate.chances import Chances
from goeval.go.board import Board, vertices
from goeval.go.budget import DEFAULT_TABLE_MB
from goeval.go.position import Chain, Group, Position, liberties_of, stones_of
from goeval.reading.certainty import Assumed
from goeval.reading.region import WIDEST, Region, Regions, race_region, region_around, walls_of
from goeval.reading.surroundings import Surroundings

if TYPE_CHECKING:
    from goeval.reading.ownership import OwnershipSearch

LARGEST_NAKADE = 6
_LARGEST_EYE_SPACE = 20
_SMALLEST_LIFE = 8  # points: six stones and two eyes in the corner
_SMALLEST_NARROW_LIFE = 6  # on a board of two or three lines
REACH = 3  # in the open, how far from the group's stones a move is tried
_MB_PER_NODE = 2e-4  # at most
_NOWHERE = Region(frozenset(), frozenset())


class Goal(Enum):
    CAPTURE = "capture"  # one string, which escapes by getting five liberties
    CONNECTION = "connection"  # of two stones: see connection.py
    LIFE = "life"  # a group, which lives if any part of it does
    RACE = "race"  # whichever side is captured first loses


class Fight:
    """The life of `group`, or its race with `rival`. What is read lasts as long as the fight.

    With `points`, play is kept to those and to the liberties of the two sides. Otherwise the
    region is drawn from the position, up to the width `widest`. In the open, `chances` say which
    friends are safe, and the engine searches with their estimator.
    """

    ends: tuple[int, int] | None = None  # of a connection
    tolerance = 1  # so many times the usual error rate ends MCTS

    def __init__(
        self,
        position: Position,
        group: Group,
        rival: Group = (),
        *,
        named: Chain | None = None,
        points: Collection[int] | None = None,
        widest: int = WIDEST,
        table_mb: float = DEFAULT_TABLE_MB,
        evaluator: Evaluator | None = None,
    ) -> None:
        self.position, self.group, self.rival = position, group, rival
        self.named = named or group[0]  # the string that was asked about
        self.goal = Goal.RACE if rival else Goal.LIFE
        self.owner, self.table_mb, self.evaluator = group[0].colour, table_mb, evaluator
        self.colours = (self.owner, 3 - self.owner) if rival else (self.owner,)  # at stake
        self._points, self._widest = points, widest
        self.chances: Chances | None = None
        self.has_given_region = points is not None
        self.weak: Group = ()  # the attacker's stones that the group lives by capturing
        self.engines: dict[int, OwnershipSearch] = {}  # by mover
        self._readers: dict[tuple[int, int], LifeReader] = {}
        # By defender and mover: the moves in the policy's order, and the latest grade.
        self.natural_moves: dict[tuple[int, int], list[int]] = {}
        self.grades: dict[tuple[int, int], int] = {}

    @classmethod
    def to_capture(cls, position: Position, chain: Chain) -> "Fight":
        """It has no region: the search follows the string anywhere."""
        fight = cls(position, (chain,))
        fight.goal = Goal.CAPTURE
        return fight

    def of_string(self, chain: Chain) -> "Fight":
        """For the life of one of the group's strings, in the same region."""
        fight = Fight(self.position, (chain,), table_mb=self.table_mb)
        fight.regions, fight.weak = self.regions, self.weak
        return fight

    def with_weak(self, wall: Group) -> "Fight":
        """The same question, with this wall in play."""
        fight = Fight(self.position, self.group, named=self.named, table_mb=self.table_mb)
        fight.weak, fight.chances = wall, self.chances
        return fight

    def after(self, mover: int, move: int) -> "Fight | None":
        return self.on(self.position.after(mover, move).board)

    def on(self, board: Board) -> "Fight | None":
        """The same question, as if asked anew on a later board. None if a side is captured."""
        position = Position(board)
        group, rival = position.remaining(self.group), position.remaining(self.rival)
        if not group or (self.rival and not rival):
            return None
        named = (position.remaining((self.named,)) or group)[0]
        if not rival and self.group == self.position.group(self.named):
            group = position.group(named)
        fight = Fight(
            position, group, rival, named=named, points=self._points, table_mb=self.table_mb
        )
        fight.chances = self.chances and Chances(position, self.chances.context)
        fight.weak = position.remaining(self.weak)
        return fight

    def sides(self, defender: int) -> tuple[Group, Group]:
        """The targets of an attack on this colour, and the attacker's own stones at stake."""
        if self.inside:
            return self.own_first(self.inside)[1], ()
        own, other = (side or self.weak for side in self.own_first(defender))
        return own, () if self.position.is_pass_alive(*other) else other

    def reader(self, defender: int, *, heuristics: bool, thread: int = 0) -> Reader:
        """The core's reader for an attack on this colour. In the open it always uses heuristics."""
        key = defender, thread
        if key not in self._readers:
            targets, rivals = map(stones_of, self.sides(defender))
            megabytes, region = self.table_mb / len(self.colours), self.regions[defender]
            reader = LifeReader(self.position.board, targets, rivals, megabytes)
            reader.set_region(region.attacker, region.defender, region.exits)
            self._readers[key] = reader
        is_open = not self.is_closed
        self._readers[key].set_pruning(True, heuristics or is_open, REACH if is_open else 0)
        return self._readers[key]

    @property
    def spare_mb(self) -> float:
        """Of `table_mb`. Once they have grown, the readers leave a quarter."""
        nodes = sum(reader.nodes for reader in self._readers.values())
        return max(self.table_mb - nodes * _MB_PER_NODE, self.table_mb / 4)

    @property
    def uses_engine(self) -> bool:
        return self.chances is not None and not (self.is_closed or self.inside)

    def engine(self, mover: int) -> "OwnershipSearch":
        assert self.chances
        if mover not in self.engines:
            from goeval.reading.ownership import OwnershipSearch  # NumPy is slow to import

            sides = [side for side in (self.group, self.rival) if side]
            self.engines[mover] = OwnershipSearch(self.position, sides, mover, self.chances.context)
        return self.engines[mover]

    @cached_property
    def regions(self) -> Regions:
        """The tightest if that is sealed, or else the widest."""
        if self._points is not None:
            points = {*self._points, *liberties_of(self.group + self.rival)}
            given = frozenset(p for p in points if not self.position.colour[p])
            return dict.fromkeys(self.colours, Region(given, given))
        tightest = self.regions_of_width(0)
        is_sealed = all(region.sealed for region in tightest.values())
        return tightest if is_sealed else self.regions_of_width(self._widest)

    def regions_of_width(self, width: int) -> Regions:
        around = {
            colour: view and region_around(view, width)
            for colour, view in self._surroundings.items()
        }

        def region(defender: int) -> Region:
            targets, rivals = self.sides(defender)
            own, other = around[targets[0].colour], around[3 - defender] if rivals else None
            return race_region(own, other) if own and other else own or _NOWHERE

        return {colour: region(colour) for colour in self.colours}

    @cached_property
    def _surroundings(self) -> dict[int, Surroundings | None]:
        """Of each side's strings that can be captured at all."""
        views = {}
        for targets, rivals in map(self.sides, (1, 2) if self.weak else self.colours):
            at_risk = [chain for chain in targets if not self.position.is_pass_alive(chain)]
            views[targets[0].colour] = (
                Surroundings(self.position, at_risk, rivals, self.chances) if at_risk else None
            )
        return views

    @cached_property
    def is_closed(self) -> bool:
        return all(region.closed for region in self.regions.values())

    @cached_property
    def is_sealed(self) -> bool:
        """Is the region closed, and every wall sound? If not, every result is an estimate."""
        return all(region.sealed for region in self.regions.values())

    @cached_property
    def points(self) -> frozenset[int]:
        """Where either side may play."""
        return frozenset().union(*(r.attacker | r.defender for r in self.regions.values()))

    @cached_property
    def walls(self) -> list[Chain]:
        """The strings that the region makes safe, though they are not pass-alive."""
        own, other = self.regions[self.colours[0]], self.regions[self.colours[-1]]
        if own != other:
            own = Region(own.attacker | other.defender, own.defender | other.attacker)
        at_stake = self.group + self.rival + self.weak
        return walls_of(self.position, at_stake, own) if self.points else []

    @property
    def assumed(self) -> Assumed:
        """What every result of this fight rests on, however it is read."""
        assumed = Assumed.RULES if self.rules_may_matter else Assumed.NOTHING
        if self.goal is Goal.CAPTURE:
            return assumed
        if not self.is_sealed or self.weak or self._may_live_inside:
            assumed |= Assumed.REGION
        if self.has_given_region or self.walls:
            assumed |= Assumed.WALLS
        return assumed

    @cached_property
    def rules_may_matter(self) -> bool:
        """The reader plays simple ko and no suicide. Only pass-alive stones need neither."""
        board = self.position.board.copy()
        if core.has_plain_rules(board):
            return False
        # By suicide the attacker could clear its own stones out of an eye.
        enemies = [p for p in self.position.points if self.position.colour[p] == 3 - self.owner]
        board.setup(empty=vertices(board, enemies))
        return bool(self.rival) or not set(core.pass_alive(board)) >= set(stones_of(self.group))

    def own_first(self, colour: int) -> tuple[Group, Group]:
        return (self.group, self.rival) if self.owner == colour else (self.rival, self.group)

    @cached_property
    def inside(self) -> int | None:
        """The colour of a side of a race that lies within the other's eye space.

        O O O O .    Then being captured settles nothing: it wins if the other gets no two eyes.
        . X X O O
        """
        colours = [colour for colour in (1, 2) if self.rival and self._space_around(colour)]
        return colours[0] if len(colours) == 1 else None

    def _space_around(self, colour: int) -> list[int]:
        """The other side's eye space that holds this side, if there is one."""
        own, other = self.own_first(colour)
        position = self.position
        if len(stones_of(own)) > LARGEST_NAKADE:
            return []
        friends = [c for c in position.group(other[0]) if len(c.liberties) > 2]
        around = {*other, *(c for c in friends if position.is_catchable(c) is not YES)}
        space = position.enclosed(stones_of(own), around, _LARGEST_EYE_SPACE)
        strays = {position.chain(p) for p in space if position.colour[p] == 3 - colour}
        if sum(position.colour[p] == colour for p in space) > LARGEST_NAKADE or any(
            position.is_catchable(chain) is not YES for chain in strays
        ):
            return []
        # With space for these to live, and eyes for the other elsewhere, both might.
        elsewhere = liberties_of(around).difference(space)
        eyes = [p for p in elsewhere if not any(position.beside(p, colour))]
        return space if len(space) < _SMALLEST_LIFE or len(eyes) < 2 else []

    @cached_property
    def _may_live_inside(self) -> bool:
        """Unless the other side alone holds it in a space too small for two eyes."""
        if not self.inside:
            return False
        smallest = _SMALLEST_LIFE if min(self.position.board.size) > 3 else _SMALLEST_NARROW_LIFE
        own, other = self.own_first(self.inside)
        return not self.position.enclosed(stones_of(own), other, smallest - 1)
