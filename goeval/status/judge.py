"""The one owner of "does it live?". Only a proof overrules the estimator, and only on safe walls.

    judge = Judge(board, context)
    judge.read_all(budget)          # the status of every string
    judge.prove(budget)             # or only the cheap proofs,
    judge.statuses()                # and the statuses from what has been read so far

`read` and `verdict` answer a question about one fight, and check its walls by the same rules.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from goeval._core.board import PASS_POINT
from goeval.estimate.chances import Chances
from goeval.estimate.context import Context
from goeval.go.board import Board
from goeval.go.budget import HALF, MOST, SOME, Budget
from goeval.go.position import Chain, Group, Position, as_group, stones_of
from goeval.reading.certainty import Assumed
from goeval.reading.explain import explain
from goeval.reading.fight import Fight, Goal
from goeval.reading.read import Detail, read
from goeval.reading.result import Grade, Result
from goeval.reading.zones import proved
from goeval.status.evidence import Evidence
from goeval.status.life import Status
from goeval.status.readings import CHEAP, Memory, Readings

_PLAIN = 500  # nodes; an exact reading that took more may have had too few for its details
_FEWEST_STONES = 3  # the capture of fewer may not even change who owns their points


class Judge(Evidence):
    """It chooses what to read. The built-in network is averaged over so many `symmetries`."""

    def __init__(
        self,
        board: Board | Position,
        context: Context | None = None,
        symmetries: int = 1,
        memory: Memory | None = None,
    ) -> None:
        cuts = memory.cuts if memory else None
        position = board if isinstance(board, Position) else Position(board, cuts)
        chances = Chances(position, context or Context(), symmetries)
        super().__init__(chances, Readings(position, memory))
        self._sacrifices: dict[Chain, Status | None] = {}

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
        """As the reader's `read`. With a line, what the limit leaves goes to a proof by zones."""
        if detail is not Detail.LINE or fight.evaluator or fight.has_given_region:
            return self._read(fight, mover, budget, detail)
        first = self._read(fight, mover, share := budget.part(SOME), detail)
        if first.captors:
            return first
        is_clear = share.spent < _PLAIN if first.is_exact else first.all_clear
        is_cut_short = share.is_spent
        if is_clear and first.is_exact == fight.is_closed and not is_cut_short:
            return self.proved(first, budget)
        is_for_region = first.is_exact or (fight.is_closed and first.grade.ko)  # it does better
        if not is_for_region and (first := self.proved(first, budget.part(SOME))).zone:
            told = explain(replace(first, line=()) if is_cut_short else first, budget)
            told = replace(told, zone=first.zone, line=max(told.line, first.line, key=len))
            return told if told.best_move == first.best_move else first
        return self.proved(self._read(fight, mover, budget.part(MOST), detail), budget)

    def proved(self, result: Result, budget: Budget) -> Result:
        """A `vouched` result, with a proof by zones if one leans only on safe walls."""
        if Assumed.CAPTORS in result.assumed:
            return result
        return proved(result, budget, lambda walls: self._weak(result.fight, walls, budget))

    def _read(self, fight: Fight, mover: int, budget: Budget, detail: Detail) -> Result:
        return self.vouched(self.verdict(fight, mover, budget, detail), budget)

    def verdict(
        self, fight: Fight, mover: int, budget: Budget, detail: Detail = Detail.MOVE
    ) -> Result:
        """Stones whose captors are all dead are neither killed nor in seki.

        Its certainty means nothing until it is `vouched` for, which GTP does not wait for.
        """
        result = self._with_weak_walls(fight, mover, budget, detail)
        status, captors = self._as_sacrifice(result, budget), self._captors(fight.group)
        if not status or status.fate != "alive":
            return result
        if any(self._status(captor).fate != "dead" for captor in captors):
            return result
        is_owner, stones = mover == fight.owner, tuple(stones_of(fight.group))
        life = Result.stating(fight, mover, Grade.WORKS if is_owner else Grade.FAILS, PASS_POINT)
        line = (PASS_POINT,) if is_owner else result.line
        return replace(life, tenuki=True, line=line, living=stones, captors=captors)

    def _as_sacrifice(self, result: Result, budget: Budget) -> Status | None:
        """The status that `read_all` gives in place of a kill or a seki, if the captors may die."""
        fight, named = result.fight, result.fight.named
        is_lost = result.seki or _winner(result) == 3 - fight.owner
        if fight.goal is not Goal.LIFE or fight.has_given_region or not is_lost:
            return None
        captors = self._captors(fight.group)
        if named not in self._sacrifices and not any(map(self.position.is_pass_alive, captors)):
            self._read_briefly(map(self.position.group, captors), fight, budget)
            with budget.paused():  # the network may have to load
                is_sacrifice = self._is_sacrifice(fight.group)
            statuses = self.read_all(budget.part(HALF)) if is_sacrifice else []
            self._sacrifices[named] = next((s for s in statuses if named in s.group), None)
        status = self._sacrifices.get(named)
        if status and (status.fate == "alive" or not (result.seki or status.is_proved)):
            return status
        return None

    def _with_weak_walls(self, fight: Fight, mover: int, budget: Budget, detail: Detail) -> Result:
        """If a kill leans on a weak wall, the group may capture that."""
        if fight.goal is not Goal.LIFE or fight.has_given_region:
            return read(fight, mover, budget, detail)
        rival = self._outraced_by(fight, mover, budget)
        result = read(fight, mover, budget.part(HALF) if rival else budget, detail)
        if rival and result.certainty == "estimated":
            return read(fight.with_weak(rival), mover, budget, detail)
        if _winner(result) == fight.owner:
            return result
        # In the open many a neighbour is weak, and the reading has allowed for all but the dead.
        fence, group = _fence(fight), self.position.group
        fence = [w for w in fence if fight.is_closed or self.readings.is_enclosed(group(w))]
        weak = () if budget.is_spent else self._weak(fight, fence, budget)
        if weak := tuple(w for w in weak if fight.is_closed or self._status(w).fate == "dead"):
            again = read(fight.with_weak(group(weak[0])), mover, budget, detail)
            if again.finished and _winner(again) == fight.owner:
                return again
        return result

    def _outraced_by(self, fight: Fight, mover: int, budget: Budget) -> Group:
        """The neighbour that is proved to capture the group first. Races are quicker to prove."""
        if not self._has_cheap_proof(fight.group):
            return ()
        rivals = [*filter(self._has_cheap_proof, self.position.neighbours(fight.group))]
        for sides in self.readings.races([fight.group, *rivals]):
            race = self.readings.fight(*sides, budget)
            if race.is_sealed and not race.inside:
                found = read(race, mover, budget.at_most(CHEAP), Detail.GRADE)
                if _winner(found) == 3 - fight.owner and found.is_exact:
                    return race.own_first(fight.owner)[1]
        return ()

    def vouched(self, result: Result, budget: Budget) -> Result:
        """The same, but no proof unless its walls are safe, and a capture is a kill."""
        fight, winner = result.fight, _winner(result)
        if result.captors or self._as_sacrifice(result, budget):
            return result.assuming(Assumed.CAPTORS)
        if result.certainty == "estimated" or fight.has_given_region:
            return result
        walls = [wall for wall in fight.walls if winner in (None, wall.colour)]
        return result.assuming(Assumed.REGION) if self._weak(fight, walls, budget) else result

    def _weak(self, fight: Fight, walls: list[Chain], budget: Budget) -> Group:
        """Those that are not safe, once their capture has been tried. The largest is first."""
        self._read_briefly(map(self.position.group, walls), fight, budget)
        with budget.paused():  # the network may have to load
            return as_group(wall for wall in walls if not self.is_safe(wall))

    def _read_briefly(self, groups: Iterable[Group], fight: Fight, budget: Budget) -> None:
        """The enclosed ones that are still unread, and their races around this fight."""
        enclosed = filter(self._has_cheap_proof, dict.fromkeys(groups))
        if unread := [group for group in enclosed if not self.readings.alone(group)]:
            races = self.readings.races([*unread, self.position.group(fight.named)])
            self.readings.read([*((g, ()) for g in unread), *races], budget, CHEAP)

    # The whole board

    def read_all(self, budget: Budget, *, to_the_limit: bool = False) -> list[Status]:
        """The statuses, once the cheap proofs and then the doubtful fights have been read."""
        self.prove(budget.part(MOST))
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
        readings, chains = self.readings, [*filter(self._is_in_doubt, self.position.chains())]
        readings.catch(chains, budget)
        groups = dict.fromkeys(map(self.position.group, chains))
        doubtful = [group for group in groups if not self.position.is_pass_alive(*group)]
        enclosed = [*filter(self._has_cheap_proof, self.position.groups())]
        closed: list[tuple[Group, Group]] = [(g, ()) for g in doubtful if g in enclosed]
        in_the_open: list[tuple[Group, Group]] = [(g, ()) for g in doubtful if g not in enclosed]
        for race in (r for r in readings.races(doubtful + enclosed) if not readings.is_exact(*r)):
            if any(side in enclosed for side in race) and readings.fight(*race, budget).is_closed:
                closed.append(race)
            elif any(side in doubtful for side in race):
                in_the_open.append(race)
        worth_it = [sides for sides in in_the_open if len(stones_of(sides[0])) > 1]
        readings.read(worth_it, budget, CHEAP / 2)
        readings.read(closed + in_the_open if to_the_limit else closed, budget)

    def _is_in_doubt(self, chain: Chain) -> bool:
        """It has no proof, and the estimator is unsure or the reading of a closed fight objects."""
        if self.position.is_pass_alive(chain) or self._proof(chain):
            return False
        found = self.readings.alone(self.position.group(chain))
        objects = found is not None and found.fate != self.chances.fate(chain)
        return objects or not self.chances.is_sure(chain)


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
