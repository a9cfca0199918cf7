"""Training examples: positions, and then the teacher's labels. A file holds one board size.

Everything is for the player to move. Points are indices in reading order, with the pass last.
"""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from goeval import Board
from goeval._core.entropy import INPUT_PLANES
from goeval.estimate.inputs import UNPLAYABLE, encode, index_of
from training.network.hardware import HAS_GPU, in_batches
from training.network.katago_inputs import KOMI, katago_planes, katago_rules
from training.network.katago_model import KataGoModel

Size = tuple[int, int]
Arrays = dict[str, Tensor]  # each has a row for every position

OWN, ENEMY = map(INPUT_PLANES.index, ("own", "enemy"))
NO_MOVE = -1
_NEVER = -1e4  # the log chance of an illegal move
_POINTS_AT_ONCE = 361 * (512 if HAS_GPU else 4)


class Line(NamedTuple):
    """Positions of one game, by move number. Two in a row tell what the move between them cost."""

    game: int
    boards: dict[int, Board]


def positions_of(lines: Iterable[Line]) -> Arrays:
    boards, games, played = [], [], []
    for game, by_turn in lines:
        turns = sorted(by_turn)
        boards += [by_turn[turn] for turn in turns]
        games += [game] * len(turns)
        for turn, later in pairwise(turns):
            before, after = by_turn[turn], by_turn[later]
            is_reply = later == turn + 1 and before.to_play != after.to_play and after.moves
            played.append(index_of(after, after.moves[-1][1]) if is_reply else NO_MOVE)
        played.append(NO_MOVE)
    planes, pools = encode(boards)
    arrays = {
        "game": games,
        "played": played,
        "black_to_play": [board.to_play == "b" for board in boards],
        "planes": planes,
        "pools": pools,
        "katago_planes": katago_planes(planes),
        "unplayable": np.pad(
            planes[..., UNPLAYABLE].any(3).reshape(len(boards), -1), [(0, 0), (0, 1)]
        ),
    }
    return {name: torch.as_tensor(array) for name, array in arrays.items()}


def label(teacher: KataGoModel, positions: Arrays) -> Arrays:
    """Adds `policy` as log chances, `ownership` in 127ths, and `lead`, `deviation` and `cost`.

    `lead` is by area, before komi. `cost` is the points that `played` lost.
    """
    examples = dict(positions)
    planes, unplayable = examples.pop("katago_planes"), examples.pop("unplayable")
    area = planes.shape[1] * planes.shape[2]
    komi = torch.where(examples["black_to_play"], -KOMI, KOMI)
    rules = torch.from_numpy(katago_rules(komi.numpy(), area))

    def look(planes: Tensor, rules: Tensor, unplayable: Tensor) -> tuple[Tensor, ...]:
        policy, ownership, lead, deviation = teacher(planes, rules)
        policy = policy.masked_fill(unplayable, _NEVER).log_softmax(1)
        return policy.half(), (127 * ownership).round().to(torch.int8), lead, deviation

    at_once = _POINTS_AT_ONCE // max(area, 81)
    policy, ownership, lead, deviation = in_batches(look, at_once, planes, rules, unplayable)
    lead -= komi
    cost = torch.where(examples["played"] == NO_MOVE, torch.nan, lead + lead.roll(-1))
    examples |= {"policy": policy, "ownership": ownership, "cost": cost}
    examples |= {"lead": lead, "deviation": deviation}
    is_finite = lead.isfinite() & policy.isfinite().all(1)  # half precision can overflow
    return examples if is_finite.all() else {k: array[is_finite] for k, array in examples.items()}


def weakness_of(planes: Tensor, ownership: Tensor) -> Tensor:
    """(boards, points): a weight for each stone, the greater the less sure its fate is."""
    stones = (planes[..., OWN] + planes[..., ENEMY]).flatten(1) > 0
    return stones * (1.02 - ownership.abs() / 127) ** 2 + 1e-9


def save(arrays: Arrays, path: Path) -> None:
    torch.save(arrays, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def load(path: Path) -> Arrays:
    arrays: Arrays = torch.load(path, mmap=True)
    return arrays
