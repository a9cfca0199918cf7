"""Every position of a game: the estimator's view of it, corrected by what the reader proves."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from goeval._core import board as core
from goeval.estimate.estimator import Estimate
from goeval.go.board import Board
from goeval.go.position import EDGE, SIDES, Chain, Group, Position, flood, liberties_of, stones_of
from goeval.reading.capture import SHORT_OF_LIBERTIES
from goeval.reading.certainty import Certainty
from goeval.reading.fight import Fight
from goeval.reading.read import Detail, read
from goeval.review.workers import TABLE_MB, Workers
from goeval.status.life import Fate, Status, status_of

FEWEST_STONES = 4  # that count as a group lost or saved
LIKELY = 0.7  # the chance to survive of a group that is called alive; less 1, of a dead one
_PROOF_NODES = 2_000
_CAPTURE_NODES = 200
_MOST_SPACE = 12  # empty points; a group with more is seldom proved in so few nodes
_LARGEST_AREA = 60  # points, stones included
_STRONG = 6  # liberties; a neighbour with more is no stronger
_AT_ONCE = 16  # positions for the estimator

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


def follow(boards: list[Board], look: Look, workers: Workers) -> list[GamePosition]:
    positions, failed_cuts = list[GamePosition](), dict[Hashable, bool]()
    parts = [boards[start : start + _AT_ONCE] for start in range(0, len(boards), _AT_ONCE)]
    estimates = (
        each for part in workers.run("looking at each position", look, parts) for each in part
    )
    for board, estimate in zip(boards, estimates, strict=True):
        position = Position(board, failed_cuts)
        owners = np.zeros(len(position.colour), np.float32)
        owners[position.points] = estimate.ownership.ravel()
        positions.append(GamePosition(position, estimate, owners, np.zeros_like(owners)))

    # A group is read once for as long as its surroundings stay the same.
    keys = [_shut_in_groups(at.position) for at in positions]
    unread: dict[Hashable, tuple[Board, list[int]]] = {}
    for at, known in zip(positions, keys, strict=True):
        for key, sides in known.values():
            unread.setdefault(key, (at.board, [side[0].stones[0] for side in sides]))
    found = workers.run("following the groups", partial(_prove, workers), [*unread.values()])
    proofs = dict(zip(unread, found, strict=True))
    for at, known in zip(positions, keys, strict=True):
        _correct(at, {group: proofs[key] for group, (key, _) in known.items()}, workers)
    for before, at, after in zip(positions, positions[1:], positions[2:], strict=False):
        _mark_swings(before, at, after)
    return positions


def _mark_swings(before: GamePosition, at: GamePosition, after: GamePosition) -> None:
    """A group whose estimated fate changes with the side to move is unsettled."""
    for group in at.groups:
        others = [other.by_stone.get(group.anchor) for other in (before, after)]
        if group.certainty == "estimated" and all(o and o.fate != group.fate for o in others):
            at.mark_unsettled(group)


def _shut_in_groups(position: Position) -> dict[Group, tuple[Hashable, list[Group]]]:
    """Each with a key, and with the largest such neighbour after it, which it may be racing."""
    keys = {g: key for g in position.groups() if (key := _surroundings(position, g))}
    found: dict[Group, tuple[Hashable, list[Group]]] = {}
    for group in keys:
        rivals = [other for other in position.neighbours(group) if other in keys]
        sides = [group, *sorted(rivals, key=lambda other: len(stones_of(other)))[-1:]]
        found[group] = tuple(keys[side] for side in sides), sides
    return found


def _surroundings(position: Position, group: Group) -> tuple[Hashable, ...] | None:
    """All that bears on a group which is shut in. None for any other, and for a small one."""
    stones, colour, enemy = stones_of(group), position.colour, 3 - group[0].colour
    if len(stones) < FEWEST_STONES or len(liberties_of(group)) > _MOST_SPACE:
        return None
    area = flood(stones, lambda p: colour[p] not in (enemy, EDGE), _LARGEST_AREA)
    if not area or sum(not colour[p] for p in area) > _MOST_SPACE or position.is_pass_alive(*group):
        return None
    walls = {position.chain(p + side) for p in area for side in SIDES if colour[p + side] == enemy}
    return (
        tuple(stones),
        frozenset((p, colour[p]) for p in area),
        frozenset((min(c.stones), len(c.stones), min(len(c.liberties), _STRONG)) for c in walls),
        position.board.ko,
    )


def _prove(workers: Workers, task: tuple[Board, list[int]]) -> Status | None:
    position = Position(task[0])
    sides = [position.group(position.chain(stone)) for stone in task[1]]

    def proved(*groups: Group) -> Status | None:
        fight = Fight(position, *groups, table_mb=TABLE_MB)
        status = status_of(fight, workers.budget(_PROOF_NODES)) if fight.is_sealed else None
        return status if status and status.certainty != "estimated" and not status.ko else None

    alone = proved(sides[0])
    if len(sides) == 1 or (
        alone and (alone.fate == "alive" or set(alone.walls).isdisjoint(sides[1]))
    ):
        return alone
    race = proved(*sides)
    return race if race and race.fate != "alive" else None  # a won race is not yet life


def _correct(at: GamePosition, proofs: dict[Group, Status | None], workers: Workers) -> None:
    """Gives each group its status. Where a proof decides it, the ownership and lead follow."""
    position, mover = at.position, core.colour_of(at.board.to_play)
    turn, last = 3 - mover, Group()
    for group in sorted(position.groups(), key=lambda group: -len(stones_of(group))):
        stones, survival = stones_of(group), at.survival(group[0].stones)
        fate: Fate = "alive" if survival >= LIKELY else "unsettled"
        fate = "dead" if survival <= 1 - LIKELY else fate
        status = GroupStatus(group[0].colour, frozenset(stones), group[0].stones[0], fate)
        if position.is_pass_alive(group[0]) and core.has_plain_rules(at.board):
            _give(at, group[0].stones, lives=True)
            status = replace(status, fate="alive", certainty="proved")
        elif (proof := proofs.get(group)) and _walls_hold(at, proof):
            # The players take the unsettled fights in turn, the largest first. A race is one.
            if proof.fate == "unsettled" and last not in position.neighbours(group):
                turn, last = 3 - turn, group
            lives = turn == status.colour if proof.fate == "unsettled" else proof.fate != "dead"
            _give(at, group[0].stones if lives else [*stones, *liberties_of(group)], lives)
            overrules = abs(survival - lives) >= LIKELY and (
                proof.fate != "unsettled" or turn == mover
            )
            status = replace(
                status, fate=proof.fate, certainty=proof.certainty, overrules=overrules
            )
        elif survival >= 0.5 and _is_caught(position, group[0], mover, workers):
            _give(at, group[0].stones, lives=False)
            status = replace(status, fate="dead" if mover == status.colour else "unsettled")
        at.by_stone.update(dict.fromkeys(stones, status))


def _walls_hold(at: GamePosition, proof: Status) -> bool:
    stones = [wall.stones[0] for wall in proof.walls]
    return all(at.position.colour[p] and at.survival([p]) >= 0.5 for p in stones)


def _is_caught(position: Position, chain: Chain, mover: int, workers: Workers) -> bool:
    """Is it proved? A shortage of liberties is what an estimator overlooks most."""
    if len(chain.stones) < FEWEST_STONES or len(chain.liberties) > SHORT_OF_LIBERTIES:
        return False
    fight, caught = Fight.to_capture(position, chain), mover != chain.colour
    if bool(read(fight, mover, workers.budget(_CAPTURE_NODES)).grade) != caught:
        return False
    result = read(fight, mover, workers.budget(_PROOF_NODES), Detail.LINE)
    return bool(result.grade) == caught and result.certainty == "proved"


def _give(at: GamePosition, points: list[int], lives: bool) -> None:
    """To the owner of the stone at the first, or to its opponent."""
    change = (1 if (at.position.colour[points[0]] == 1) == lives else -1) - at.owners[points]
    at.owners[points] += change
    at.corrections[points] += change
