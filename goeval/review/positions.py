"""Every position of a game: the estimator's view of it, corrected by what the reader proves."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from goeval._core import board as core
from goeval.estimate.chances import LIKELY, Fate
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimate
from goeval.go.board import Board
from goeval.go.position import Group, Position, liberties_of
from goeval.reading.certainty import Certainty
from goeval.review.workers import Workers
from goeval.status.judge import Judge
from goeval.status.readings import Memory

FEWEST_STONES = 4  # that count as a group lost or saved
_PROOF_NODES = 30_000  # for each position

Look = Callable[[list[Board]], list[Estimate]]  # the estimator, with the rules and komi


@dataclass(frozen=True, slots=True)
class GroupStatus:
    """Points are the core's."""

    colour: int
    stones: frozenset[int]
    anchor: int  # a stone of its largest string
    fate: Fate
    certainty: Certainty = "estimated"
    overrules: bool = False  # it is proved, and the estimator thought otherwise

    @property
    def lives(self) -> bool:
        return self.fate in ("alive", "seki")


@dataclass(slots=True, eq=False)
class GamePosition:
    position: Position
    estimate: Estimate
    owners: NDArray[np.float32]  # by the core's points, from 1 for Black to -1 for White
    corrections: NDArray[np.float32]  # the part of that which proofs have added
    by_stone: dict[int, GroupStatus] = field(default_factory=dict)

    @property
    def board(self) -> Board:
        return self.position.board

    @property
    def lead(self) -> float:
        """Black's."""
        return self.estimate.lead + float(self.corrections.sum())

    @property
    def groups(self) -> list[GroupStatus]:
        return list(dict.fromkeys(self.by_stone.values()))

    def survival(self, stones: Collection[int]) -> float:
        """Of stones of one colour, with the side to move as it was in the game."""
        sign = 1 if self.position.colour[next(iter(stones))] == 1 else -1
        return (1 + sign * float(self.owners[list(stones)].mean())) / 2

    def mark_unsettled(self, group: GroupStatus) -> None:
        self.by_stone.update(dict.fromkeys(group.stones, replace(group, fate="unsettled")))

    def likeliest_moves(self, near: Collection[int] = ()) -> list[int]:
        """The policy's, best first. With `near`, only those among these points."""
        points = [*self.position.points, core.PASS_POINT]
        order = np.argsort(-self.estimate.policy, kind="stable").tolist()
        moves = (points[i] for i in order if self.estimate.policy[i] > 0)
        return [move for move in moves if not near or move in near]


def played(board: Board, *points: int) -> Board:
    """After these moves, in turn."""
    board = board.copy()
    for point in points:
        core.force(board, board.to_play, core.vertex_of(board, point))
    return board


def follow(boards: list[Board], context: Context, workers: Workers) -> list[GamePosition]:
    memory = Memory()
    judges = [Judge(board, context, memory=memory) for board in boards]
    workers.run("looking at each position", lambda j: [*map(j.chances.estimate, (1, 2))], judges)
    # In order, so that what is remembered does not depend on the threads.
    return [_judged(judges.pop(0), workers) for _ in boards]


def _judged(judge: Judge, workers: Workers) -> GamePosition:
    """Where a proof decides a group, the ownership and lead follow."""
    position, mover = judge.position, core.colour_of(judge.position.board.to_play)
    estimate, owners = judge.chances.estimate(mover), np.zeros(len(position.colour), np.float32)
    owners[position.points] = estimate.ownership.ravel()
    at = GamePosition(position, estimate, owners, np.zeros_like(owners))
    judge.prove(workers.budget(_PROOF_NODES))
    turn, last = 3 - mover, Group()
    for found in judge.statuses():
        stones, group = found.stones, found.group
        status = GroupStatus(found.colour, frozenset(stones), group[0].stones[0], found.fate)
        if found.is_proved and not found.ko and len(stones) >= FEWEST_STONES:
            # The players take the unsettled fights in turn, the largest first. A race is one.
            is_open = found.fate == "unsettled"
            if is_open and last not in position.neighbours(group):
                turn, last = 3 - turn, group
            lives = turn == found.colour if is_open else found.fate != "dead"
            is_news = abs(at.survival(stones) - lives) >= LIKELY and (not is_open or turn == mover)
            _give(at, stones if lives else [*stones, *liberties_of(group)], lives)
            status = replace(status, certainty=found.certainty, overrules=is_news)
        elif (
            found.disproved == ("alive",) and len(stones) >= FEWEST_STONES and mover != found.colour
        ):
            _give(at, stones, lives=False)
        at.by_stone.update(dict.fromkeys(stones, status))
    return at


def _give(at: GamePosition, points: list[int], lives: bool) -> None:
    """To the owner of the stone at the first, or to its opponent."""
    change = (1 if (at.position.colour[points[0]] == 1) == lives else -1) - at.owners[points]
    at.owners[points] += change
    at.corrections[points] += change
