"""Which of a position's fights are read, and what each reading said. The judge weighs them."""

import math
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from goeval.go.budget import HALF, SOME, Budget
from goeval.go.position import EMPTY, Chain, Group, Position, flood, stones_of
from goeval.reading.capture import SHORT_OF_LIBERTIES
from goeval.reading.fight import Fight
from goeval.reading.read import Detail, read
from goeval.reading.result import Result
from goeval.reading.zones import ZoneTable, proved
from goeval.status.life import Read, Status, race_statuses, status_of

CHEAP = 3_000  # nodes, for both sides of a fight
_MOST_SPACE = 20  # empty points; a group with more is seldom proved in so few nodes
_LARGEST_EYE = 7  # points; a group with more to itself has no need to race
_TABLES = 8  # fights that share the table size


@dataclass(slots=True)
class Memory:
    """For the positions of one game, so that what has not changed is not read again."""

    cuts: dict[Hashable, bool] = field(default_factory=dict)
    guesses: dict[Hashable, tuple[Status, ...]] = field(default_factory=dict)
    zones: ZoneTable = field(default_factory=ZoneTable)


class Readings:
    """A fight keeps its tables, so to read it again goes deeper."""

    def __init__(self, position: Position, memory: Memory | None = None) -> None:
        self._position, self._memory = position, memory
        self._fights: dict[tuple[Group, Group], Fight] = {}
        self._found: dict[tuple[Group, Group], tuple[Status, ...]] = {}
        self._zones = memory.zones if memory else ZoneTable()
        self._caught: dict[Chain, Status] = {}
        self._spaces: dict[Group, list[int]] = {}

    def fight(self, group: Group, rival: Group, budget: Budget) -> Fight:
        """The one fight of a group, or of its race."""
        if (group, rival) not in self._fights:
            fight = Fight(self._position, group, rival, table_mb=budget.table_mb / _TABLES)
            budget.spend(len(fight.points))  # drawing the region costs about a node a point
            self._fights[group, rival] = fight
        return self._fights[group, rival]

    def alone(self, group: Group) -> Status | None:
        """Its life, if that has been read."""
        return self._found.get((group, ()), (None,))[0]

    def of(self, chain: Chain) -> list[Status]:
        """All that bear on this string: its races, its group's life, and its own capture."""
        decisive = (
            e for e in self._found.values() if not e[1:] or any(s.fate != "alive" for s in e)
        )
        found = [status for each in decisive for status in each]
        found.sort(key=lambda status: not status.rival)
        return [s for s in (*found, self._caught.get(chain)) if s and chain in s.group]

    def is_exact(self, group: Group, rival: Group) -> bool:
        """Has this race been read to the end?"""
        return any(found.is_proved for found in self._found.get((group, rival), ()))

    def is_enclosed(self, group: Group) -> bool:
        """In so little space that a proof may be cheap."""
        return 0 < len(self._space(group)) <= _MOST_SPACE

    def _space(self, group: Group) -> list[int]:
        """The empty points that it could reach. None at all if it is out in the open."""
        if group not in self._spaces:
            colour, own = self._position.colour, (EMPTY, group[0].colour)
            most = colour.count(group[0].colour) + _MOST_SPACE
            area = flood(stones_of(group), lambda p: colour[p] in own, most)
            self._spaces[group] = [p for p in area if not colour[p]]
        return self._spaces[group]

    def _may_race(self, group: Group) -> bool:
        """It is more than a stone, and has no room to live by itself."""
        if len(stones_of(group)) == 1:
            return False
        space, enemy = self._space(group) if self.is_enclosed(group) else [], 3 - group[0].colour
        return sum(not any(self._position.beside(p, enemy)) for p in space) <= _LARGEST_EYE

    def races(self, groups: list[Group]) -> Iterator[tuple[Group, Group]]:
        """The neighbours among these, unless one lies within the other, which is no race."""
        racing = [*filter(self._may_race, dict.fromkeys(groups))]
        for black in (group for group in racing if group[0].colour == 1):
            for white in filter(racing.__contains__, self._position.neighbours(black)):
                if not (self._lies_within(black, white) or self._lies_within(white, black)):
                    yield black, white

    def _lies_within(self, group: Group, other: Group) -> bool:
        position, enemy = self._position, other[0].colour
        around = (
            c for p in stones_of(group) + self._space(group) for c in position.beside(p, enemy)
        )
        return self.is_enclosed(group) and all(chain in other for chain in around)

    def read(
        self, sides: Iterable[tuple[Group, Group]], budget: Budget, nodes: float = math.inf
    ) -> None:
        """Each group, with its rival or none. What the small ones save goes to the large.

        A fight gets so many `nodes`, and as many again for a proof by zones.
        """
        by_size = sorted(sides, key=lambda pair: len(stones_of(pair[0] + pair[1])))
        for (group, rival), share in budget.shares(by_size, 2 * nodes):
            found = self._guess_or_read(group, rival, share, nodes)
            if found[0].finished or (group, rival) not in self._found:
                self._found[group, rival] = found

    def _guess_or_read(
        self, group: Group, rival: Group, budget: Budget, nodes: float
    ) -> tuple[Status, ...]:
        """What had no proof is not read again while its stones and its space stay the same."""
        guesses, now = self._memory.guesses if self._memory else {}, self._position.remaining
        key = nodes, *((*stones_of(side), *self._space(side)) for side in (group, rival) if side)
        if key in guesses:
            return tuple(
                replace(s, group=now(s.group), rival=now(s.rival), walls=(), disproved=())
                for s in guesses[key]
            )
        found = self._read(self.fight(group, rival, budget), budget, nodes)
        if self._memory:  # a game's positions are read once, and their tables would add up
            del self._fights[group, rival]
        if self.is_enclosed(group) and not any(status.is_proved for status in found):
            guesses[key] = found
        return found

    def _read(self, fight: Fight, budget: Budget, nodes: float) -> tuple[Status, ...]:
        is_brief = nodes <= CHEAP and not self.is_enclosed(fight.group)  # then no seki is likely
        reader = partial(read, detail=Detail.GRADE if is_brief else Detail.MOVE)
        if fight.rival:
            return race_statuses(fight, budget.at_most(nodes), reader)
        return (status_of(fight, budget, partial(self._read_life, reader)),)

    def _read_life(self, reader: Read, fight: Fight, mover: int, budget: Budget) -> Result:
        """A life may lean on no friend here, since that might be leaning on it in turn."""
        if known := self._zones.recall(fight, mover):
            return known
        result = reader(fight, mover, budget.part(HALF))
        if result.certainty == "estimated":
            friends = partial(filter, lambda wall: wall.colour == fight.owner)
            self._zones.keep(result := proved(result, budget.at_most(CHEAP), friends))
        return result

    def catch(self, chains: Iterable[Chain], budget: Budget) -> None:
        """Reads the capture of those that are short of liberties, with a proof if there is one."""
        short = [c for c in chains if len(c.liberties) <= SHORT_OF_LIBERTIES]
        for chain, share in budget.shares([c for c in short if c not in self._caught], CHEAP):
            fight = Fight.to_capture(self._position, chain)
            if read(fight, 3 - chain.colour, share.part(SOME)).grade:
                found = status_of(fight, share, partial(read, detail=Detail.LINE))
                if found.fate != "alive":
                    self._caught[chain] = found
