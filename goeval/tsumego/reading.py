"""The reader's part in a problem: does the move matter to one stake, and which moves work?"""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean

from goeval._core.board import colour_of, point_of, vertex_of
from goeval._core.truth import UNKNOWN, YES
from goeval.go.budget import HALF, Budget
from goeval.go.position import Group, liberties_of
from goeval.reading.certainty import Assumed
from goeval.reading.connection import Connection
from goeval.reading.escape import openness
from goeval.reading.fight import Fight
from goeval.reading.read import Detail, read
from goeval.reading.region import Region, Regions
from goeval.reading.result import Grade, Result
from goeval.reading.seki import tell_seki

WIDTH = 2  # of a problem's region in the open; a wider one is read much more slowly
_OUTSIDE = 0.6  # the chance to escape from a point that lies beyond the outer stones
_SHARE = {Grade.FAILS: 0.0, Grade.BAD_KO: 0.45, Grade.GOOD_KO: 0.55, Grade.WORKS: 1.0}
_SEKI = 0.7  # of a life with two eyes, so better than any ko
# The log-odds for a move that works: behind walls, in the open, and if it is shut in or connects.
_CLOSED, _OPEN, _GUESSED = 7.0, 2.6, 0.7
_DOUBTFUL = 30  # a value from so many visits counts half


class Enclosure(Fight):
    """An open fight whose outer stones shut the inner ones in: its region has no ways out."""

    @cached_property
    def regions(self) -> Regions:
        position, chances = self.position, openness(self.position)
        wide = (r.attacker & r.defender for r in self.regions_of_width(WIDTH).values())
        area = frozenset(p for points in wide for p in points if chances[p] < _OUTSIDE)
        area |= liberties_of(self.group + self.rival)

        def against(side: Group) -> frozenset[int]:
            """Around the area a side may only be blocked, and in a race only near its stones."""
            return area | position.rim(area if side and not self.rival else liberties_of(side))

        sides = {colour: self.own_first(colour) for colour in self.colours}
        return Regions({c: Region(against(a), against(b)) for c, (a, b) in sides.items()})


@dataclass(eq=False)
class Reading:
    fight: Fight
    result: Result | None = None  # with the mover to play
    tenuki: Result | None = None  # if the mover plays elsewhere
    works: dict[str, float] = field(default_factory=dict)  # a move's chance to get the result

    def read(self, moves: Collection[str], budget: Budget) -> None:
        """It goes on from what it has read. To try the engine's `moves` guides the next reading."""
        board, before = self.fight.position.board, self.result
        mover = colour_of(board.to_play)
        self.result = result = self._deepen(before, mover, budget.part(HALF))
        if result.gains and not (self.gain and self.tenuki and _is_read(self.tenuki)):
            self.tenuki = self._deepen(self.tenuki, 3 - mover, budget.part(HALF))
        goals = result.gains or [result]
        if result is not before:
            self.works = {}
            if (question := goals[0].question).visits:
                for p, value, visits in question.mcts(goals[0].threats, budget.at_most(1)).edges:
                    self.works[vertex_of(board, p)] = value * visits / (visits + _DOUBTFUL)
            if result.gains:
                self.works[vertex_of(board, result.main.move)] = 1 - result.main.error_rate
        for move, share in budget.shares([*moves] if self.gain or not result.is_exact else []):
            if (chance := _chance(goals, point_of(board, move), share)) is not None:
                self.works[move] = chance
        self.works.pop("PASS", None)

    def _deepen(self, known: Result | None, mover: int, budget: Budget) -> Result:
        if known and known.is_exact and _is_read(known):
            return known
        result = read(self.fight, mover, budget, Detail.GRADE)
        return tell_seki(result, budget) if result.is_exact else result

    @property
    def gain(self) -> float:
        """The share of the stake that hangs on the move. A move is needed until read not to be."""
        if self.result is None:
            return 0.0
        lost = _share(self.tenuki) if self.tenuki and _is_read(self.tenuki) else 1.0
        return max(round(_share(self.result) + lost - 1, 6), 0.0)

    @property
    def is_sealed(self) -> bool:
        """By walls, and not only as a book would take it."""
        return self.fight.is_closed and not isinstance(self.fight, Enclosure)

    @property
    def is_proved(self) -> bool:
        return self.is_sealed and self.result is not None and self.result.is_exact

    def wins_with(self, move: str, chance: float) -> bool:
        """Is it at least so likely to win the stake? To survive a race is not enough."""
        is_won = self.result and (self.result.grade or self.result.seki)
        return bool(is_won and self.gain) and self.works.get(move, 0) > chance

    def evidence(self) -> dict[str, float]:
        """The log-odds that it adds to each move's being the answer. None if no move is needed."""
        if self.result and self.result.gains and not self.gain:
            return {}
        is_guess = isinstance(self.fight, (Enclosure, Connection))
        trust = _CLOSED if self.is_sealed else _GUESSED if is_guess else _OPEN
        return {move: trust * chance for move, chance in self.works.items()}


def _chance(goals: list[Result], move: int, budget: Budget) -> float | None:
    chance = 1.0
    for goal in goals:
        if not goal.question.allows(move):
            return None
        found = goal.question.search(goal.threats, budget, [move])
        if goal.question.visits:
            chance = min(chance, found.odds / (1 + found.odds))
        elif found.wins is not YES:
            return None if found.wins is UNKNOWN else 0.0
    return chance


def _is_read(result: Result) -> bool:
    return result.finished and Assumed.UNFINISHED not in result.assumptions


def _share(result: Result) -> float:
    if result.seki and not result.fight.rival:
        return 1 - _SEKI if result.question.is_attack else _SEKI
    return fmean(_SHARE[part.grade] for part in result.parts)
