"""Examples as the network takes them: encoded once, then drawn in seeded batches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from goeval import Board
from goeval._core.entropy import INPUT_ONE
from goeval.estimate.inputs import KO, LAST_MOVES, encode, membership, turn

HELD_OUT = 25  # one game in so many is kept for validation
POINTS_PER_BATCH = 24 * 361
LARGEST_BATCH = 96
WITHOUT_HISTORY = 0.15  # problems and set-up positions have none


class Batch(NamedTuple):
    """Labels are for the player to move."""

    planes: Tensor
    members: Tensor
    played: Tensor
    stones: Tensor
    policy: Tensor
    ownership: Tensor
    lead: Tensor
    deviation: Tensor
    cost: Tensor


class Shelf:
    """All the examples of one board size."""

    def __init__(self, paths: Iterable[Path]) -> None:
        files = [dict(np.load(path)) for path in paths]
        self.arrays = {name: np.concatenate([file[name] for file in files]) for name in files[0]}
        self.planes, self.pools = self._encode()
        is_held_out = self.arrays["game"] % HELD_OUT == 0
        self.training, self.validation = np.flatnonzero(~is_held_out), np.flatnonzero(is_held_out)
        self.area = self.planes.shape[1] * self.planes.shape[2]
        self.batch_size = min(POINTS_PER_BATCH // self.area, LARGEST_BATCH)

    def _encode(self) -> tuple[NDArray[np.uint8], NDArray[np.int16]]:
        boards = [Board.from_array(stones) for stones in self.arrays["stones"]]
        for board, is_black in zip(boards, self.arrays["black_to_play"], strict=True):
            board.to_play = "b" if is_black else "w"
        planes, pools = encode(boards)
        points = planes.reshape(len(boards), -1, planes.shape[3])
        marks = [self.arrays["ko"], *self.arrays["recent"].T]
        for plane, marked in zip(range(KO, LAST_MOVES.stop), marks, strict=False):
            points[marked >= 0, marked[marked >= 0], plane] = INPUT_ONE
        return planes, pools

    def batch(self, chosen: NDArray[np.intp], symmetry: int, forgetful: NDArray[np.bool_]) -> Batch:
        of = {name: array[chosen] for name, array in self.arrays.items()}
        sign = np.where(of["black_to_play"], 1, -1).astype(np.float32)
        planes = self.planes[chosen]
        planes[forgetful, :, :, LAST_MOVES] = 0
        order = turn(np.arange(self.area).reshape(1, *planes.shape[1:3]), symmetry).ravel()
        moves = np.append(order, self.area)
        return Batch(
            _tensor(turn(planes, symmetry), torch.bfloat16),
            _tensor(membership(turn(self.pools[chosen], symmetry), 16), torch.bfloat16),
            _tensor(moves.argsort()[of["played"]], torch.long),
            _tensor(of["stones"].reshape(len(chosen), -1)[:, order] != 0),
            _tensor(of["policy"][:, moves]),
            _tensor(of["ownership"].reshape(len(chosen), -1)[:, order] * sign[:, None] / 127),
            _tensor(of["lead"] * sign),
            _tensor(of["deviation"]),
            _tensor(of["cost"]),
        )

    def validation_batches(self) -> Iterator[Batch]:
        for start in range(0, len(self.validation), self.batch_size):
            chosen = self.validation[start : start + self.batch_size]
            yield self.batch(chosen, 0, np.zeros(len(chosen), np.bool_))


class Library:
    """Shelves by board size, such as "19x19"."""

    def __init__(self, paths: Iterable[Path]) -> None:
        by_size = defaultdict(list)
        for path in sorted(paths):
            by_size[path.stem.rpartition("-")[2]].append(path)
        self.shelves = {size: Shelf(found) for size, found in sorted(by_size.items())}

    def draw(self, seed: int, step: int) -> Batch:
        """It depends on nothing but the seed and the step, so a run can resume anywhere."""
        rng = np.random.default_rng([seed, step])
        shelves = list(self.shelves.values())
        shares = np.array([len(shelf.training) / shelf.batch_size for shelf in shelves])
        shelf = shelves[rng.choice(len(shelves), p=shares / shares.sum())]
        chosen = rng.choice(shelf.training, shelf.batch_size)
        return shelf.batch(chosen, int(rng.integers(8)), rng.random(len(chosen)) < WITHOUT_HISTORY)


def _tensor(array: NDArray[np.generic], dtype: torch.dtype = torch.float32) -> Tensor:
    return torch.from_numpy(array.copy()).to(dtype)
