"""Finds a position's fights: its races, and the groups whose fate depends on who moves."""

from dataclasses import dataclass

from goeval._core.board import vertex_of
from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, vertices
from goeval.go.reading.budget import Budget
from goeval.go.reading.layout import stones_of
from goeval.go.reading.verdict import Certainty
from goeval.go.status import Fate, Groups, Status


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
    `nodes` alone, results repeat. Groups with ample room are taken as alive without reading.
    """
    if not isinstance(board, Board):
        raise GoevalError(f"expected a Board, not {board!r:.40}")
    return fights_of(Groups(board), Budget(time, nodes))


def fights_of(groups: Groups, budget: Budget) -> list[Fight]:
    board = groups.layout.board
    return [
        Fight(
            status.fate,
            "b" if status.colour == 1 else "w",
            vertices(board, status.stones),
            vertices(board, sorted(stones_of(status.rival))),
            stake,
            vertex_of(board, status.attack),
            vertex_of(board, status.defence),
            status.ko,
            status.certainty,
        )
        for stake, status in by_urgency(groups.statuses(budget))
    ]


def by_urgency(statuses: list[Status]) -> list[tuple[int, Status]]:
    """The statuses that are fights, with their stakes. A race appears once, for its weaker side."""
    by_group = {status.group: status for status in statuses}
    peril = ("alive", "seki", "dead", "unsettled").index
    found = []
    for status in statuses:
        sides = [status, by_group[status.rival]] if status.rival else [status]
        weaker = max(sides, key=lambda s: (peril(s.fate), len(s.stones), s.colour))
        if status is weaker and (status.rival or status.fate == "unsettled"):
            found.append((sum(len(s.stones) for s in sides if s.fate == "unsettled"), status))
    return sorted(found, key=lambda f: (-f[0] / (1 + f[1].ko), -len(f[1].stones)))
