"""Every group's status and chances, and who owns what, in users' terms."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from goeval._core import board as core
from goeval.estimate.chances import Fate
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board, Colour, check_board, letter, vertices
from goeval.go.budget import Budget
from goeval.go.position import liberties_of
from goeval.pickles import stored
from goeval.reading.capture import SHORT_OF_LIBERTIES
from goeval.reading.certainty import Certainty
from goeval.status.judge import Judge
from goeval.status.life import Status

_SECONDS_A_POINT = 0.0005  # with less, eight symmetries would leave no time to read
_DIGITS = 4


@stored
@dataclass(frozen=True, slots=True)
class Group:
    """Stones that live or die together. `survival` is their chance, with `to_play` moving first.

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
    to_play: Colour | None = None  # None only in a pickle of an earlier release


class Assessment:
    """From the judge's `statuses`, once it has read as much as the caller wants."""

    def __init__(self, judge: Judge, statuses: list[Status]) -> None:
        self.judge, self.statuses, board = judge, statuses, judge.position.board
        mover = core.colour_of(board.to_play)
        self.estimate = judge.chances.estimate(mover)  # before any correction
        self.ownership = corrected_ownership(judge, statuses, mover)
        self.ownership_after_pass = corrected_ownership(judge, statuses, 3 - mover)
        self.lead = self.estimate.lead + float((self.ownership - self.estimate.ownership).sum())
        chances = (1 + self.ownership * board.to_array()) / 2

        def survival(stones: list[int]) -> float:
            total = sum(float(chances[core.indices_of(board, p)]) for p in stones)
            return round(total / len(stones), _DIGITS)

        found = (_group(judge, status, survival(status.stones)) for status in statuses)
        self.groups = sorted(found, key=lambda group: group.survival)
        self.survival: dict[str, float] = {}  # of each stone's string
        for chain in judge.position.chains():
            self.survival |= dict.fromkeys(vertices(board, chain.stones), survival(chain.stones))


def groups(
    board: Board,
    *,
    estimator: Estimator | None = None,
    time: float | None = None,
    nodes: int | None = None,
) -> list[Group]:
    """Every group, the least likely to survive first. What the reader proves overrules `estimator`.

    It reads until nothing is in doubt, for a second at most unless `time` or `nodes` is given.
    With `nodes` alone, results repeat.
    """
    return assess(board, Context(estimator), Budget(time, nodes)).groups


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
    return assess(board, Context(estimator), Budget(time, nodes)).ownership


def assess(
    board: Board,
    context: Context,
    budget: Budget,
    symmetries: int = 8,
    *,
    to_the_limit: bool = False,
) -> Assessment:
    """`to_the_limit` spends what is left on the fights in the open, for their moves."""
    check_board(board)
    has_time = budget.limits()[0] > _SECONDS_A_POINT * math.prod(board.size)
    judge = Judge(board, context, symmetries if has_time else 1)
    for mover in (1, 2):
        judge.chances.estimate(mover)
    return Assessment(judge, judge.read_all(budget, to_the_limit=to_the_limit))


def corrected_ownership(judge: Judge, statuses: list[Status], mover: int) -> NDArray[np.float32]:
    """As (rows, columns), from 1 for Black to -1 for White: the estimator's, corrected."""
    owners = judge.chances.estimate(mover).ownership.copy()
    for status in statuses:
        is_dead = status.fate == "dead"
        is_news = judge.chances.fate(*status.group) != ("dead" if is_dead else "alive")
        if status.fate != "unsettled" and (status.is_proved or is_news):
            for p in [*status.stones, *(liberties_of(status.group) if is_dead else ())]:
                owner = 3 - status.colour if is_dead else status.colour
                owners[core.indices_of(judge.position.board, p)] = 1 if owner == 1 else -1
    return owners


def _group(judge: Judge, status: Status, survival: float) -> Group:
    board, moves = judge.position.board, [status.attack, status.defence]
    if status.fate == "unsettled" and status.attack == core.PASS_POINT:
        moves = [_likeliest_move(judge, status, c) for c in (3 - status.colour, status.colour)]
    attack, defence = vertices(board, moves)
    return Group(
        letter(status.colour),
        vertices(board, status.stones),
        status.fate,
        survival,
        status.certainty,
        attack,
        defence,
        status.ko,
        board.to_play,
    )


def _likeliest_move(judge: Judge, status: Status, mover: int) -> int:
    """The policy's, near the stones or on an enemy's last liberties."""
    position, near = judge.position, liberties_of(status.group)
    enemies = (enemy for chain in status.group for enemy in position.enemies(chain))
    near |= position.rim(near)
    near |= liberties_of(e for e in enemies if len(e.liberties) <= SHORT_OF_LIBERTIES)
    policy = dict(zip(position.points, judge.chances.estimate(mover).policy, strict=False))
    return max(sorted(near), key=policy.__getitem__)
