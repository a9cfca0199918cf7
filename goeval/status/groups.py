"""Every group's chances and who owns what: the estimator's view, corrected by the reader."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from goeval.estimate.estimator import Estimate, Estimator, chosen
from goeval.go.board import Board, Colour, check_board, vertices
from goeval.go.budget import Budget
from goeval.go.position import Chain, Position, stones_of
from goeval.pickles import stored
from goeval.reading.certainty import Certainty
from goeval.reading.read import Detail, read
from goeval.rules import AREA, Rules
from goeval.status.life import Fate, Groups, Status

HOPELESS = 0.35  # dead stones survive no oftener if they move first; living ones die no oftener
_EVIDENCE = 1.25  # what a clear reading without a proof adds to the log odds of its verdict
_SECONDS_A_POINT = 0.0005  # with less, eight symmetries would leave no time to read
_DIGITS = 4
_ALIKE = 0.2  # strings whose survival differs by more are not one group
_SOUND = 0.7  # the survival that a wall needs, if a proof is to rest on it


@stored
@dataclass(frozen=True, slots=True)
class Group:
    """Stones that live or die together. `survival` is their chance, with the side to play first.

    `attack` is the opponent's move and `defence` the owner's: "PASS" unless it is "unsettled".
    `ko` says that one of the two gets only a ko. `certainty` is that of `status`.
    """

    colour: Colour
    stones: tuple[str, ...]
    status: Fate
    survival: float
    certainty: Certainty
    attack: str = "PASS"
    defence: str = "PASS"
    ko: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Assessment:
    estimate: Estimate  # before any correction
    groups: list[Group]  # the least likely to survive first
    survival: dict[str, float]  # of each stone's string
    ownership: NDArray[np.float32]
    ownership_after_pass: NDArray[np.float32]
    lead: float
    statuses: list[Status]  # the reader's own, the largest group first
    reader: Groups  # with what it has read, for further questions


def groups(
    board: Board,
    *,
    estimator: Estimator | None = None,
    time: float | None = None,
    nodes: int | None = None,
) -> list[Group]:
    """Every group, the least likely to survive first. What the reader proves overrules `estimator`.

    It reads for one second, unless `time` or `nodes` is given. With `nodes` alone, results repeat.
    """
    return assess(board, estimator, Budget(time, nodes)).groups


def ownership(
    board: Board,
    *,
    estimator: Estimator | None = None,
    time: float | None = None,
    nodes: int | None = None,
) -> NDArray[np.float32]:
    """Who will own each point, as (rows, columns): from 1 for Black to -1 for White.

    The arguments are those of `groups`.
    """
    return assess(board, estimator, Budget(time, nodes)).ownership


def assess(
    board: Board,
    estimator: Estimator | None,
    budget: Budget,
    rules: Rules = AREA,
    komi: float = 0.0,
) -> Assessment:
    check_board(board)
    has_time = budget.limits()[0] > _SECONDS_A_POINT * math.prod(board.size)
    reader = Groups(board, chosen(estimator, symmetries=8 if has_time else 1), rules, komi)
    now, later = reader.life.estimates
    views = _Views(reader.position, now, later)
    statuses = sorted(reader.statuses(budget.part(0.9)), key=lambda status: -len(status.stones))
    for status in statuses:
        if status.finished:
            views.weigh(status)
    for status, share in budget.shares([s for s in statuses if s.certainty != "estimated"]):
        if status.fate in ("alive", "seki") and len(status.group) > 1:
            status = _living_part(reader, status, share)
        views.heed(status)
    found = [views.group(chains) for chains in _linked(reader, views.strings)]
    owners, owners_after_pass = views.ownership()
    return Assessment(
        now,
        sorted(found, key=lambda group: (group.survival, -len(group.stones))),
        {stone: string.survival for string in views.strings.values() for stone in string.stones},
        owners,
        owners_after_pass,
        now.lead + float((owners - now.ownership).sum()),
        statuses,
        reader,
    )


def _living_part(reader: Groups, status: Status, budget: Budget) -> Status:
    """A group lives if any string of it does, so the proof may not be about them all."""
    living = reader.position.pass_alive
    if living.isdisjoint(status.stones) and not budget.is_spent:
        fight = reader.fight(status.group, status.rival, budget)
        found = read(fight, 3 - status.colour, budget, Detail.LINE)
        living = living if found.certainty == "estimated" else set(found.living)
    return replace(status, group=tuple(c for c in status.group if c.stones[0] in living))


class _Views:
    """The position with either side to play, by the core's points. The real turn comes first."""

    def __init__(self, position: Position, now: Estimate, later: Estimate) -> None:
        self._position, self._board = position, position.board
        self._owners, self._policies = np.zeros((2, 2, len(position.colour)), np.float32)
        self._owners[:, position.points] = now.ownership.ravel(), later.ownership.ravel()
        self._policies[:, position.points] = now.policy[:-1], later.policy[:-1]
        self._vital: dict[Chain, tuple[int, int]] = {}
        self.strings = {chain: self._guess(chain) for chain in position.chains()}

    def ownership(self) -> NDArray[np.float32]:
        return self._owners[:, self._position.points].reshape(2, *self._board.size[::-1])

    def weigh(self, status: Status) -> None:
        """A clear reading without a proof is evidence, and finds vital points the policy misses."""
        if status.fate == "unsettled":
            self._vital |= dict.fromkeys(status.group, (status.attack, status.defence))
            return
        # Most living groups are not read at all, so life counts only against the estimator's doubt.
        is_dead = status.fate == "dead"
        if self._trust(status) >= _SOUND and (is_dead or self._survival(status.group) < 0.5):
            # Ownership is the tanh of half the log odds, so this adds to those.
            shift = math.tanh(_EVIDENCE / 2) * (-1 if (status.colour == 1) == is_dead else 1)
            owners = self._owners[:, status.stones]
            self._owners[:, status.stones] = (owners + shift) / (1 + owners * shift)
            self.strings |= {chain: self._guess(chain) for chain in status.group}

    def heed(self, status: Status) -> None:
        if (trust := self._trust(status)) < _SOUND:
            return
        for chain in status.group:
            if status.fate != "unsettled":
                lives = status.fate != "dead"
                points = chain.stones if lives else chain.stones + chain.liberties
                owner = 1 if (chain.colour == 1) == lives else -1
                self._owners[:, points] += trust * (owner - self._owners[:, points])
            attack, defence = vertices(self._board, (status.attack, status.defence))
            self.strings[chain] = replace(
                self._guess(chain),
                status=status.fate,
                certainty=status.certainty,
                attack=attack,
                defence=defence,
                ko=status.ko,
            )

    def _trust(self, status: Status) -> float:
        """A proof stands as far as its walls do. To be captured by dying stones is not to die."""
        chances = [self.strings[wall].survival for wall in status.walls]
        enemies = {enemy for chain in status.group for enemy in self._position.enemies(chain)}
        if enemies and status.fate in ("dead", "unsettled") and not status.rival:
            chances.append(self._survival(enemies))
        return min(chances, default=1.0)

    def _survival(self, chains: Collection[Chain]) -> float:
        total = sum(self.strings[chain].survival * len(chain.stones) for chain in chains)
        return round(total / len(stones_of(chains)), _DIGITS)

    def group(self, chains: list[Chain]) -> Group:
        stones = vertices(self._board, stones_of(chains))
        group = replace(self.strings[chains[0]], stones=stones, survival=self._survival(chains))
        if group.status != "unsettled" or group.certainty != "estimated":
            return group
        moves = self._vital.get(chains[0]) or self._likeliest_moves(chains, group.colour)
        attack, defence = vertices(self._board, moves)
        return replace(group, attack=attack, defence=defence)

    def _likeliest_moves(self, chains: list[Chain], colour: Colour) -> list[int]:
        """The attacker's and the defender's, near the stones or on an enemy's last liberties."""
        near = {p for chain in chains for p in chain.liberties}
        near |= self._position.rim(near)
        for enemy in (enemy for chain in chains for enemy in self._position.enemies(chain)):
            near.update(enemy.liberties if len(enemy.liberties) <= 3 else ())
        points, own = sorted(near), int(colour != self._board.to_play)
        return [points[self._policies[view, points].argmax()] for view in (1 - own, own)]

    def _guess(self, chain: Chain) -> Group:
        colour: Colour = "b" if chain.colour == 1 else "w"
        owners = self._owners[:, chain.stones].mean(1) * (1 if colour == "b" else -1)
        chances = ((1 + owners) / 2).tolist()
        status: Fate = "unsettled"
        if min(chances) >= 1 - HOPELESS:
            status = "alive"
        elif max(chances) <= HOPELESS:
            status = "dead"
        stones = vertices(self._board, chain.stones)
        return Group(colour, stones, status, round(chances[0], _DIGITS), "estimated")


def _linked(reader: Groups, strings: dict[Chain, Group]) -> Iterator[list[Chain]]:
    """Strings that share a liberty and a fate."""
    left = dict(strings)
    while left:
        first = max(left, key=lambda chain: len(chain.stones))
        found, model = [first], left.pop(first)
        for member in found:
            for p in member.liberties:
                for friend in reader.position.beside(p, first.colour):
                    if friend in left and _is_alike(left[friend], model):
                        found.append(friend)
                        del left[friend]
        yield found


def _is_alike(string: Group, other: Group) -> bool:
    is_close = abs(string.survival - other.survival) <= _ALIKE
    return is_close and replace(string, stones=other.stones, survival=other.survival) == other
