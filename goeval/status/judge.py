"""The one owner of "does it live?". Only a proof overrules the estimator, and only on safe walls.

    judge = Judge(board, context)
    judge.read_all(budget)          # the status of every string
    judge.prove(budget)             # or only the cheap proofs,
    judge.statuses()                # and the statuses from what has been read so far

`read` and `status_of` answer a question about one fight, and check its walls by the same rules.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from goeval._core import board as core
from goeval.estimate.chances import Chances
from goeval.estimate.context import Context
from goeval.go.board import Board
from goeval.go.budget import HALF, SOME, Budget
from goeval.go.position import Chain, Group, Position, as_group, liberties_of, stones_of
from goeval.reading.certainty import Assumed
from goeval.reading.fight import Fight, Goal
from goeval.reading.read import Detail, read
from goeval.reading.result import Grade, Result
from goeval.status.life import Status, status_of
from goeval.status.readings import CHEAP, Memory, Readings

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_FEWEST_STONES = 3  # the capture of fewer may not even change who owns their points
PERIL = ("alive", "seki", "unsettled", "dead").index


class Judge:
    """Of one position. The built-in network's estimates are averaged over so many `symmetries`."""

    def __init__(
        self,
        board: Board | Position,
        context: Context | None = None,
        symmetries: int = 1,
        memory: Memory | None = None,
    ) -> None:
        cuts = memory.cuts if memory else None
        self.position = board if isinstance(board, Position) else Position(board, cuts)
        self.chances = Chances(self.position, context or Context(), symmetries)
        self.readings = Readings(self.position, memory)

    @classmethod
    def of(cls, fight: Fight) -> Judge:
        """For the position of a fight, with its evaluations."""
        judge = cls(fight.position)
        judge.chances = fight.chances or judge.chances
        return judge

    # One fight

    def read(
        self, fight: Fight, mover: int, budget: Budget, detail: Detail = Detail.MOVE
    ) -> Result:
        """As the reader's `read`. If a kill leans on a weak wall, the group may capture that."""
        if fight.goal is not Goal.LIFE or fight.has_given_region:
            return self.vouched(read(fight, mover, budget, detail), budget)
        rival = self._outraced_by(fight, mover, budget)
        result = read(fight, mover, budget.part(HALF) if rival else budget, detail)
        if rival and result.certainty == "estimated":
            return read(fight.with_weak(rival), mover, budget, detail)
        if _winner(result) == fight.owner:
            return self.vouched(result, budget)
        weak = () if budget.is_spent else self._weak(fight, _fence(fight), budget)
        # In the open many a neighbour is weak, and the reading has allowed for that.
        if weak := tuple(wall for wall in weak if fight.is_closed or self._is_lost(wall)):
            again = read(fight.with_weak(self.position.group(weak[0])), mover, budget, detail)
            if again.finished and _winner(again) == fight.owner:
                return again
        return self.vouched(result, budget)

    def _outraced_by(self, fight: Fight, mover: int, budget: Budget) -> Group:
        """The neighbour that is proved to capture the group first. Races are quicker to prove."""
        if not self._has_cheap_proof(fight.group):
            return ()
        rivals = [*filter(self._has_cheap_proof, self.position.neighbours(fight.group))]
        for sides in self.readings.races([fight.group, *rivals]):
            race = self.readings.fight(*sides, budget)
            if race.is_sealed and not race.inside:
                found = read(race, mover, budget.part(SOME), Detail.GRADE)
                if _winner(found) == 3 - fight.owner and found.is_exact:
                    return race.own_first(fight.owner)[1]
        return ()

    def vouched(self, result: Result, budget: Budget) -> Result:
        """The same, but no proof unless the walls that it leans on are safe."""
        fight, winner = result.fight, _winner(result)
        if result.certainty == "estimated" or fight.has_given_region:
            return result
        walls = [wall for wall in fight.walls if winner in (None, wall.colour)]
        return result.assuming(Assumed.REGION) if self._weak(fight, walls, budget) else result

    def status_of(self, fight: Fight, budget: Budget) -> Status:
        """By reading alone, however sure the estimator is."""
        return status_of(fight, budget, self.read)

    def _weak(self, fight: Fight, walls: list[Chain], budget: Budget) -> Group:
        """Those that are not safe, once their capture has been tried. The largest is first."""
        groups = dict.fromkeys(map(self.position.group, walls))
        if unread := [g for g in groups if self._has_cheap_proof(g) and not self.readings.alone(g)]:
            races = self.readings.races([*unread, self.position.group(fight.named)])
            self.readings.read([*((g, ()) for g in unread), *races], budget, CHEAP)
        with budget.paused():  # the network may have to load
            return as_group(wall for wall in walls if not self.is_safe(wall))

    def is_safe(self, chain: Chain) -> bool:
        """May a proof lean on this string?"""
        if self.position.is_pass_alive(chain):
            return True
        group = self.position.group(chain)
        alone = self.readings.alone(group)
        if alone and alone.is_proved and alone.fate in ("alive", "seki"):
            return chain in alone.group
        if self._has_cheap_proof(group):
            read = (found for found in self.readings.of(chain) if found.finished)
            if not alone or any(found.fate in ("dead", "unsettled") for found in read):
                return False
        return self.chances.is_safe(chain)

    def _is_lost(self, chain: Chain) -> bool:
        return (
            self.readings.is_enclosed(self.position.group(chain))
            and self._status(chain).fate == "dead"
        )

    def _has_cheap_proof(self, group: Group) -> bool:
        return self.readings.is_enclosed(group) and not self.position.is_pass_alive(*group)

    # The whole board

    def read_all(self, budget: Budget, *, to_the_limit: bool = False) -> list[Status]:
        """The statuses, once the cheap proofs and then the doubtful fights have been read."""
        self.prove(budget.part(HALF))
        self._read_doubtful(budget, to_the_limit)
        return self.statuses()

    def prove(self, budget: Budget) -> None:
        """Reads the enclosed groups and their races, however sure the estimator is of them."""
        groups = [*filter(self._has_cheap_proof, self.position.groups())]
        self.readings.read([(group, ()) for group in groups], budget, CHEAP)
        self.readings.read(self.readings.races(groups), budget, CHEAP)
        chains = (c for c in self.position.chains() if not self.position.is_pass_alive(c))
        large = (c for c in chains if len(c.stones) >= _FEWEST_STONES and not self._proof(c))
        self.readings.catch(large, budget)

    def _read_doubtful(self, budget: Budget, to_the_limit: bool) -> None:
        """In the open, more reading only finds better moves, so it gets little unless asked."""
        chains = [*filter(self._is_in_doubt, self.position.chains())]
        groups = [*dict.fromkeys(map(self.position.group, chains))]
        groups = [group for group in groups if not self.position.is_pass_alive(*group)]
        self.readings.catch(chains, budget)
        readings, enclosed = self.readings, [*filter(self._has_cheap_proof, self.position.groups())]
        races = [race for race in readings.races(groups + enclosed) if not readings.is_exact(*race)]
        races = [r for r in races if set(r) <= set(groups) or any(map(readings.is_enclosed, r))]
        tight = (race for race in races if any(map(readings.is_enclosed, race)))
        closed = [race for race in tight if readings.fight(*race, budget).is_closed]
        sides = [(g, ()) for g in groups] + [r for r in races if not set(r).isdisjoint(groups)]
        deep = [(g, ()) for g in groups if readings.is_enclosed(g)] + closed
        in_the_open = [s for s in sides if s not in deep and len(stones_of(s[0])) > 1]
        readings.read(in_the_open, budget.part(HALF), CHEAP / 2)
        readings.read(dict.fromkeys(deep + sides) if to_the_limit else deep, budget)

    def _is_in_doubt(self, chain: Chain) -> bool:
        """It has no proof, and the estimator is unsure or the reading of a closed fight objects."""
        if self.position.is_pass_alive(chain) or self._proof(chain):
            return False
        found = self.readings.alone(self.position.group(chain))
        objects = found is not None and found.fate != self.chances.fate(chain)
        return objects or not self.chances.is_sure(chain)

    def statuses(self) -> list[Status]:
        """The largest first. A group is split where its strings fare differently."""
        found = {chain: self._status(chain) for chain in self.position.chains()}
        self._pair_sekis(found)
        parts: dict[tuple[Group, Status], list[Chain]] = {}
        for chain, status in found.items():
            alike = replace(status, group=(), walls=(), disproved=())
            parts.setdefault((self.position.group(chain), alike), []).append(chain)
        joined = (replace(found[part[0]], group=as_group(part)) for part in parts.values())
        return sorted(joined, key=lambda status: -len(status.stones))

    def _status(self, chain: Chain) -> Status:
        if self.position.is_pass_alive(chain):
            assumed = Fight.to_capture(self.position, chain).assumed
            return Status("alive", (chain,), assumed.certainty)
        if proof := self._proof(chain):
            return proof
        guess = "alive" if self._is_freed(chain) else self.chances.fate(chain)
        for found in self.readings.of(chain):
            is_clear = found.finished and not self.chances.is_sure(chain)
            if (
                (found.fate == guess and (found.rival or guess == "unsettled"))
                or (found.fate == "unsettled" and is_clear and guess == self.chances.fate(chain))
                or (found.fate == "seki" and found.finished and guess != "dead")
                or (guess in found.disproved and self._holds(found))
            ):
                return replace(found, certainty="estimated")
        return Status(guess, (chain,))

    def _proof(self, chain: Chain) -> Status | None:
        """The gravest, since a group that may win its race may also be dead in any case."""
        read = (s for s in self.readings.of(chain) if not (s.rival and s.fate == "alive"))
        proofs = (status for status in read if status.is_proved and self._holds(status))
        return max(proofs, key=lambda status: PERIL(status.fate), default=None)

    def _holds(self, status: Status) -> bool:
        """Are its walls safe? And stones do not die if whatever takes them dies of it."""
        losers = {"alive": 3 - status.colour, "dead": status.colour}.get(status.fate)
        if not all(self.is_safe(wall) for wall in status.walls if wall.colour != losers):
            return False
        if status.fate in ("alive", "seki") or status.rival:
            return True
        around = [*status.stones, *liberties_of(status.group)]
        enemies = {e for p in around for e in self.position.beside(p, 3 - status.colour)}
        read = [found for enemy in enemies for found in self.readings.of(enemy)]
        dying = [s for s in read if s.fate == "dead" and s.is_proved]
        if any(
            len(s.stones) > len(status.stones) and status.group[0] not in s.walls for s in dying
        ):
            return False
        in_seki = {chain for found in read if found.fate == "seki" for chain in found.group}
        return not enemies or any(self.is_safe(e) and e not in in_seki for e in enemies)

    def _is_freed(self, chain: Chain) -> bool:
        """It has won a race, or all the enemies that it touches are proved dead."""

        def is_dead(enemy: Chain) -> bool:
            return (proof := self._proof(enemy)) is not None and proof.fate == "dead"

        enemies, won = self.position.enemies(chain), self.readings.of(chain)
        rivals = [found.rival[0] for found in won if found.rival and found.fate == "alive"]
        return any(map(is_dead, rivals)) or (bool(enemies) and all(map(is_dead, enemies)))

    def _pair_sekis(self, found: dict[Chain, Status]) -> None:
        """Seki takes two. The other is what the fight had in play: read alone, it may be caught."""
        position = self.position
        for status in dict.fromkeys(s for s in found.values() if s.fate == "seki"):
            liberties = liberties_of(status.group)
            near = {c for p in liberties for colour in (1, 2) for c in position.beside(p, colour)}
            near.update(enemy for chain in status.group for enemy in position.enemies(chain))
            near = {c for c in near.difference(status.walls) if not position.is_pass_alive(c)}
            enemies = [c for c in near if c.colour != status.colour and not self._is_alive(c)]
            others = [c for c in enemies if found[c].fate != "dead"]
            if not others and status.is_proved:
                others = [chain for chain in enemies if not found[chain].is_proved]
            if not others:
                found |= {c: replace(found[c], fate="alive", rival=()) for c in status.group}
            for chain in others and [*others, *(c for c in near if c.colour == status.colour)]:
                if found[chain].fate != "seki" and not found[chain].is_proved:
                    found[chain] = Status("seki", (chain,))

    def _is_alive(self, chain: Chain) -> bool:
        return (proof := self._proof(chain)) is not None and proof.fate == "alive"

    def ownership(self, statuses: list[Status], mover: int) -> NDArray[np.float32]:
        """As (rows, columns), from 1 for Black to -1 for White: the estimator's, corrected."""
        owners = self.chances.estimate(mover).ownership.copy()
        for status in statuses:
            is_dead = status.fate == "dead"
            is_news = self.chances.fate(*status.group) != ("dead" if is_dead else "alive")
            if status.fate != "unsettled" and (status.is_proved or is_news):
                for p in [*status.stones, *(liberties_of(status.group) if is_dead else ())]:
                    owner = 3 - status.colour if is_dead else status.colour
                    owners[core.indices_of(self.position.board, p)] = 1 if owner == 1 else -1
        return owners


def _fence(fight: Fight) -> list[Chain]:
    """The enemies that touch the group, and would pass for safe by leaving its region."""
    position, area = fight.position, fight.regions[fight.owner].defender
    enemies = {enemy for chain in fight.group for enemy in position.enemies(chain)}
    return [e for e in enemies if position.rim([*e.stones, *e.liberties]).union(e.liberties) - area]


def _winner(result: Result) -> int | None:
    """The colour that gets all that it wants. None for a ko, a seki, or a drawn race."""
    mover, grades = result.question.mover, {part.grade for part in result.parts}
    if result.seki or grades not in ({Grade.WORKS}, {Grade.FAILS}):
        return None
    return mover if result.grade else 3 - mover
