"""Every position of a game, with one evaluation for each side to move and the judge's statuses."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from goeval._core import board as core
from goeval.estimate.chances import Fate
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimate
from goeval.estimate.inputs import index_of
from goeval.estimate.tree import Values
from goeval.go.board import Board, Colour
from goeval.review.workers import Workers
from goeval.status.groups import Assessment, Group
from goeval.status.judge import Judge
from goeval.status.readings import Memory

FEWEST_STONES = 4  # that count as a group lost or saved
_PROOF_NODES = 3_000  # for each position
_RUN = 50  # positions that share a memory; a fixed number, so that threads change nothing


@dataclass(frozen=True, slots=True, eq=False)
class GamePosition:
    """The lead and the ownership are Black's, and corrected by the statuses."""

    get_board: Callable[[], Board]  # a board holds all its history, which is too much to keep
    estimate: Estimate
    passed: Estimate  # with the other side to move
    groups: list[Group]
    lead: float
    owners: Values
    sequel: str | None = None  # the move that was played here

    @property
    def board(self) -> Board:
        return self.get_board()

    def group_at(self, stone: str) -> Group:
        return next(group for group in self.groups if stone in group.stones)

    def revise(self, stones: Collection[str], status: Fate, instead_of: Collection[str]) -> None:
        """For when a search has seen further than one evaluation. Proofs stand."""
        for group in [g for g in self.groups if g.status in instead_of]:
            changed = tuple(stone for stone in group.stones if stone in stones)
            if changed and group.certainty == "estimated":
                rest = tuple(stone for stone in group.stones if stone not in stones)
                self.groups.remove(group)
                self.groups.append(replace(group, stones=changed, status=status))
                self.groups.extend([replace(group, stones=rest)] if rest else [])


def follow(
    board_at: Callable[[int], Board], count: int, context: Context, workers: Workers
) -> list[GamePosition]:
    def look(start: int) -> list[GamePosition]:
        memory, found, known = Memory(), [], dict[Group, Group]()
        for number in range(start, min(start + _RUN, count)):
            at = judged(board_at(number), context, workers, memory)
            # Most groups are as they were, and need not be held twice.
            groups = (replace(group, survival=round(group.survival, 2)) for group in at.groups)
            at.groups[:] = [known.setdefault(group, group) for group in groups]
            last = core.recent_moves(board_at(number + 1), 1) if number + 1 < count else []
            sequel = last[0][1] if last else None
            found.append(replace(at, get_board=partial(board_at, number), sequel=sequel))
        return found

    runs = workers.run("looking at each position", look, range(0, count, _RUN))
    return [at for run in runs for at in run]


def judged(
    board: Board, context: Context, workers: Workers, memory: Memory | None = None
) -> GamePosition:
    judge = Judge(board, context, memory=memory or Memory())
    judge.prove(workers.budget(_PROOF_NODES))
    seen, board = Assessment(judge, judge.statuses()), judge.position.board
    passed = judge.chances.estimate(3 - core.colour_of(board.to_play))
    passed = replace(passed, cost=None, human=None)
    owners = seen.ownership.ravel()
    return GamePosition(lambda: board, seen.estimate, passed, seen.groups, seen.lead, owners)


def after(board: Board, *moves: str) -> Board:
    """These moves are played in turn."""
    board = board.copy()
    for move in moves:
        board.play(board.to_play, move)
    return board


def sign(colour: Colour) -> int:
    return 1 if colour == "b" else -1


def share(board: Board, owners: Values, colour: Colour, points: Collection[str]) -> float:
    """The chance that these points end as this colour's. For its own stones, that they live."""
    return (1 + sign(colour) * float(owners[[index_of(board, p) for p in points]].mean())) / 2


def distances(board: Board, points: Collection[str]) -> Values:
    """From each point to the nearest of these, in a straight line. All are far from a pass."""
    rows, columns = np.divmod(np.arange(board.size[0] * board.size[1]), board.size[0])
    ends = [index_of(board, point) for point in points if point != "PASS"]
    each = np.hypot(rows[:, None] - rows[ends], columns[:, None] - columns[ends])
    nearest: Values = each.min(1, initial=np.inf)
    return nearest


def distance(board: Board, move: str, points: Collection[str]) -> float:
    return np.inf if move == "PASS" else float(distances(board, points)[index_of(board, move)])
