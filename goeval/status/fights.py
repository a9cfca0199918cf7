"""Finds a position's fights: its races, and the groups whose fate depends on who moves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from goeval._core.board import PASS_POINT, vertex_of
from goeval.estimate.chances import Fate
from goeval.go.board import Board, Colour, letter, vertices
from goeval.go.budget import Budget
from goeval.go.position import stones_of
from goeval.pickles import stored
from goeval.reading.certainty import Certainty, weakest
from goeval.status.evidence import PERIL
from goeval.status.judge import Judge
from goeval.status.life import Status


@stored
@dataclass(frozen=True, slots=True)
class Fight:
    """The `stones` of `colour` and their `status`; in a race, also the stones they are `against`.

    `attack` is the opponent's move and `defence` the owner's: "PASS" unless it is "unsettled".
    `ko` says that one of the two gets only a ko. `stake` counts the stones that hang on the move.
    """

    status: Fate
    colour: Colour
    stones: tuple[str, ...]
    against: tuple[str, ...]
    stake: int
    attack: str
    defence: str
    ko: bool
    certainty: Certainty


def fights(board: Board, *, time: float | None = None, nodes: int | None = None) -> list[Fight]:
    """The unsettled groups and races, most stones at stake first, and then the decided races.

    The limit is for all of them together: one second, unless `time` or `nodes` is given. With
    `nodes` alone, results repeat. Groups in the open that the network is sure of are not read.
    """
    return fights_of(board, Judge(board).read_all(Budget(time, nodes), to_the_limit=True))


def fights_of(board: Board, statuses: list[Status]) -> list[Fight]:
    return [
        Fight(
            status.fate,
            letter(status.colour),
            vertices(board, status.stones),
            vertices(board, stones_of(status.rival)),
            status.stake,
            vertex_of(board, status.attack),
            vertex_of(board, status.defence),
            status.ko,
            status.certainty,
        )
        for status in _fights(statuses)
    ]


def find_fights(judge: Judge, budget: Budget) -> list[Status]:
    """The most urgent first."""
    return _fights(judge.read_all(budget, to_the_limit=True))


def _fights(statuses: list[Status]) -> list[Status]:
    found: list[Status] = []
    for status in sorted(_with_stakes(statuses), key=_urgency, reverse=True):
        for i, known in enumerate(found):
            if joint := _as_one(known, status):
                found[i] = joint
                break
        else:
            found.append(status)
    return sorted(found, key=_urgency, reverse=True)


def _urgency(status: Status) -> tuple[float, int]:
    """A ko is worth half, and so is a mere guess."""
    return status.stake / (1 + status.ko) / (2 - status.finished), len(status.stones)


def _with_stakes(statuses: list[Status]) -> Iterator[Status]:
    """Those that reading has found. A race appears once, for the side in the greater danger."""
    by_chain = {chain: status for status in statuses for chain in status.group}
    for status in statuses:
        sides = [status, by_chain[status.rival[0]]] if status.rival else [status]
        listed = [side for side in sides if side is status or side.rival]
        weaker = max(listed, key=lambda s: (PERIL(s.fate), len(s.stones), s.colour))
        if status is weaker and (status.attack != PASS_POINT or status.rival):
            yield replace(status, stake=sum(len(s.stones) for s in listed if s.fate == "unsettled"))


def _as_one(known: Status, other: Status) -> Status | None:
    """Two fights are one if the same moves decide both."""
    way = 1 if other.colour == known.colour else -1
    same_moves = (other.attack, other.defence)[::way] == (known.attack, known.defence)
    if not (same_moves and known.fate == other.fate == "unsettled"):
        return None
    sides = (other.group, other.rival)[::way]
    return replace(
        known,
        group=known.group + sides[0],
        rival=known.rival + sides[1],
        stake=known.stake + other.stake,
        ko=known.ko or other.ko,
        certainty=weakest(known.certainty, other.certainty),
    )
