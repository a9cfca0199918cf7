"""Finds a position's fights: its races, and the groups whose fate depends on who moves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from goeval._core.board import vertex_of
from goeval.go.board import Board, Colour, vertices
from goeval.go.budget import Budget
from goeval.go.position import Chain, stones_of
from goeval.pickles import stored
from goeval.reading.certainty import Certainty, weakest
from goeval.status.life import Fate, Groups, Status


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
    `nodes` alone, results repeat. Groups that the network finds safe are not read.
    """
    return fights_of(Groups(board), Budget(time, nodes))


def fights_of(groups: Groups, budget: Budget) -> list[Fight]:
    board = groups.position.board
    return [
        Fight(
            status.fate,
            "b" if status.colour == 1 else "w",
            vertices(board, status.stones),
            vertices(board, stones_of(status.rival)),
            stake,
            vertex_of(board, status.attack),
            vertex_of(board, status.defence),
            status.ko,
            status.certainty,
        )
        for stake, status in find_fights(groups, budget)
    ]


def find_fights(groups: Groups, budget: Budget) -> list[tuple[int, Status]]:
    """With their stakes, most urgent first."""
    statuses = groups.statuses(budget.part(0.9))
    found: list[tuple[int, Status]] = []
    for stake, status in _by_urgency([*_of_groups(statuses), *_of_parts(groups, statuses, budget)]):
        for i, (known_stake, known) in enumerate(found):
            if joint := _as_one(known, status):
                found[i] = known_stake + stake, joint
                break
        else:
            found.append((stake, status))
    return _by_urgency(found)


def _by_urgency(found: list[tuple[int, Status]]) -> list[tuple[int, Status]]:
    """A ko is worth half, and so is a mere guess."""

    def urgency(fight: tuple[int, Status]) -> tuple[float, int]:
        stake, status = fight
        return stake / (1 + status.ko) / (2 - status.finished), len(status.stones)

    return sorted(found, key=urgency, reverse=True)


def _of_groups(statuses: list[Status]) -> Iterator[tuple[int, Status]]:
    """A race appears once, for the side in the greater danger."""
    by_group = {status.group: status for status in statuses}
    peril = ("alive", "seki", "dead", "unsettled").index
    for status in statuses:
        sides = [status, by_group[status.rival]] if status.rival else [status]
        weaker = max(sides, key=lambda s: (peril(s.fate), len(s.stones), s.colour))
        if status is weaker and (status.rival or status.fate == "unsettled"):
            yield sum(len(s.stones) for s in sides if s.fate == "unsettled"), status


def _of_parts(
    groups: Groups, statuses: list[Status], budget: Budget
) -> Iterator[tuple[int, Status]]:
    """Cutting stones and tails, which may be caught although the rest of their group lives."""

    def matters(chain: Chain) -> bool:
        return len(chain.stones) > 2 or len(groups.position.neighbours((chain,))) > 1

    for status in statuses:
        if status.fate == "alive" and not status.rival and status.certainty != "proved":
            for chain in filter(matters, status.group):
                caught = None if budget.is_spent else groups.catch(chain, budget)
                if caught and caught.fate == "unsettled":
                    yield len(chain.stones), caught


def _as_one(known: Status, other: Status) -> Status | None:
    """Two fights are one if the same moves decide both."""
    if not known.fate == other.fate == "unsettled":
        return None
    sides = [other.group, other.rival]
    moves = [other.attack, other.defence]
    if other.colour != known.colour:
        sides.reverse()
        moves.reverse()
    if moves != [known.attack, known.defence]:
        return None
    return replace(
        known,
        group=known.group + sides[0],
        rival=known.rival + sides[1],
        ko=known.ko or other.ko,
        certainty=weakest(known.certainty, other.certainty),
    )
