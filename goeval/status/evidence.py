"""Weighs the estimator's chances against what has been read. Nothing here searches.

A proof on safe walls has the last word. Failing that the estimator decides, and reading adds only
what a chance cannot say: that it is seki, or that the fate hangs on a move.
"""

from dataclasses import replace

from goeval.estimate.chances import Chances, Fate
from goeval.go.position import Chain, Group, as_group, liberties_of, stones_of
from goeval.reading.fight import Fight
from goeval.status.life import Status
from goeval.status.readings import Readings

PERIL = ("alive", "seki", "unsettled", "dead").index


class Evidence:
    def __init__(self, chances: Chances, readings: Readings) -> None:
        self.position, self.chances, self.readings = chances.position, chances, readings

    def is_safe(self, chain: Chain) -> bool:
        """May a proof lean on this string?"""
        if self.position.is_pass_alive(chain):
            return True
        group = self.position.group(chain)
        alone = self.readings.alone(group)
        is_read = alone and (chain in alone.group or not alone.has_zone)  # a zone is of one string
        if alone and is_read and alone.is_proved and alone.fate in ("alive", "seki"):
            return chain in alone.group
        if self._has_cheap_proof(group):
            read = (found for found in self.readings.of(chain) if found.finished)
            if not alone or any(found.fate in ("dead", "unsettled") for found in read):
                return False
        return self.chances.is_safe(chain)

    def _has_cheap_proof(self, group: Group) -> bool:
        return self.readings.is_enclosed(group) and not self.position.is_pass_alive(*group)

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
        is_freed = self._is_freed(chain)
        guess = "alive" if is_freed else self.chances.fate(chain)
        is_open = not (is_freed or self.chances.is_sure(chain))
        for found in self.readings.of(chain):
            adds_detail = found.fate == guess and (found.rival or guess == "unsettled")
            may_be = {"unsettled": is_open, "seki": guess != "dead"}.get(found.fate, False)
            refutes = guess in found.disproved and self._holds(found)
            if adds_detail or (found.finished and may_be) or refutes:
                return replace(found, certainty="estimated")
        return Status(guess, (chain,))

    def _proof(self, chain: Chain) -> Status | None:
        """The gravest. To survive a race is no proof of life."""
        read = (s for s in self.readings.of(chain) if not (s.rival and s.fate == "alive"))
        proofs = (status for status in read if status.is_proved and self._holds(status))
        return max(proofs, key=lambda status: PERIL(status.fate), default=None)

    def _holds(self, status: Status) -> bool:
        """Are its walls safe, and is each capture in it more than a sacrifice?"""
        losers = {"alive": 3 - status.colour, "dead": status.colour}.get(status.fate)
        if not all(self.is_safe(wall) for wall in status.walls if wall.colour != losers):
            return False
        caught = {"dead": [status.group], "unsettled": [status.group, status.rival]}
        return not any(map(self._is_sacrifice, filter(None, caught.get(status.fate, []))))

    def _captors(self, group: Group) -> Group:
        """The enemies next to its stones or its liberties."""
        around, enemy = [*stones_of(group), *liberties_of(group)], 3 - group[0].colour
        return as_group(chain for p in around for chain in self.position.beside(p, enemy))

    def _is_sacrifice(self, group: Group) -> bool:
        """Stones do not die if whatever takes them dies too, as in a snapback or a nakade."""
        captors = self._captors(group)
        read = [found for captor in captors for found in self.readings.of(captor)]
        dying = (s for s in read if s.fate == "dead" and s.is_proved)
        larger = (s for s in dying if len(s.stones) > len(stones_of(group)))
        if any(group[0] not in other.walls for other in larger):
            return True
        in_seki = {chain for found in read if found.fate == "seki" for chain in found.group}
        return bool(captors) and not any(self.is_safe(c) and c not in in_seki for c in captors)

    def _is_freed(self, chain: Chain) -> bool:
        """It has won a race, or all the enemies that it touches are proved dead."""
        enemies, won = self.position.enemies(chain), self.readings.of(chain)
        rivals = [found.rival[0] for found in won if found.rival and found.fate == "alive"]
        dead = {enemy for enemy in (*rivals, *enemies) if self._is_proved(enemy, "dead")}
        return not dead.isdisjoint(rivals) or (bool(enemies) and dead.issuperset(enemies))

    def _pair_sekis(self, found: dict[Chain, Status]) -> None:
        """Seki takes two. The other is what the fight had in play: read alone, it may be caught."""
        position = self.position
        for status in dict.fromkeys(s for s in found.values() if s.fate == "seki"):
            liberties = liberties_of(status.group)
            near = {c for p in liberties for colour in (1, 2) for c in position.beside(p, colour)}
            near.update(enemy for chain in status.group for enemy in position.enemies(chain))
            near = {c for c in near.difference(status.walls) if not position.is_pass_alive(c)}
            friends = {chain for chain in near if chain.colour == status.colour}
            enemies = [chain for chain in near - friends if not self._is_proved(chain, "alive")]
            others = [c for c in enemies if found[c].fate != "dead"]
            if not others and status.is_proved:
                others = [chain for chain in enemies if not found[chain].is_proved]
            if not others:
                own = (chain for chain in status.group if found[chain].fate == "seki")
                found |= {chain: replace(found[chain], fate="alive", rival=()) for chain in own}
                continue
            for chain in (*others, *friends):
                if found[chain].fate != "seki" and not found[chain].is_proved:
                    found[chain] = Status("seki", (chain,))

    def _is_proved(self, chain: Chain, fate: Fate) -> bool:
        return (proof := self._proof(chain)) is not None and proof.fate == fate
