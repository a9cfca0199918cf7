"""Examples as the network takes them: kept where it trains, and drawn in seeded batches."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from goeval.estimate.inputs import LAST_MOVES, turn
from training.network.examples import ENEMY, OWN, load, weakness_of
from training.network.hardware import DEVICE

HELD_OUT = 50  # one game in so many is kept for validation
BATCH = 1024  # boards of 19x19; of smaller ones, up to twice as many
WITHOUT_HISTORY = 0.25  # problems and set-up positions have none
WINDOWS = (7, 9), (8, 12), (10, 10), (9, 15), (11, 13), (12, 19), (14, 14)  # rows and columns
AT_LAST_MOVE = 0.6  # of the windows; the others are around a weak stone
OFF_CENTRE = 2  # lines, at most

Shape = tuple[int, int]


class Batch(NamedTuple):
    """Labels are for the player to move."""

    planes: Tensor
    pools: Tensor
    played: Tensor
    stones: Tensor
    policy: Tensor
    ownership: Tensor
    lead: Tensor
    deviation: Tensor
    cost: Tensor
    is_window: bool  # then the score is unknown, and the policy is that of the moves inside


class Shelf:
    """All the examples of one board size."""

    def __init__(self, paths: Iterable[Path]) -> None:
        files = [load(path) for path in paths]
        self._arrays = {name: _joined([file[name] for file in files]) for name in files[0]}
        is_held_out = self._arrays["game"] % HELD_OUT == 0
        self.training, self.validation = (~is_held_out).nonzero()[:, 0], is_held_out.nonzero()[:, 0]
        self.shape: Shape = tuple(self._arrays["planes"].shape[1:3])  # type: ignore[assignment]

    def draw(self, count: int, shape: Shape, symmetry: int, rng: torch.Generator) -> Batch:
        """A `shape` smaller than the board's gives windows."""
        drawn = torch.randint(len(self.training), (count,), generator=rng, device=DEVICE)
        batch = self._batch(self.training[drawn], shape, symmetry, rng)
        remembers = torch.rand(count, 1, 1, 1, generator=rng, device=DEVICE) > WITHOUT_HISTORY
        batch.planes[..., LAST_MOVES] *= remembers
        return batch

    def held_out(self, window: Shape | None = None) -> Iterator[Batch]:
        rng = torch.Generator(DEVICE).manual_seed(0)
        for start in range(0, len(self.validation), BATCH):
            chosen = self.validation[start : start + BATCH]
            yield self._batch(chosen, window or self.shape, 0, rng)

    def _batch(self, chosen: Tensor, shape: Shape, symmetry: int, rng: torch.Generator) -> Batch:
        of, area, is_window = self._arrays, math.prod(self.shape), shape != self.shape
        shown = _points(shape, self.shape[1], symmetry)
        if is_window:
            shown = shown + self._corners(chosen, shape, rng)[:, None, None]
        boards, moves = chosen[:, None], F.pad(shown.flatten(1), (0, 1), value=area)
        planes, pools = (
            of[name].flatten(1, 2)[boards[:, None], shown] for name in ("planes", "pools")
        )
        policy = of["policy"][boards, moves].float()
        return Batch(
            planes,
            pools,
            (moves == of["played"][boards]).byte().argmax(1),
            (planes[..., OWN] + planes[..., ENEMY]).flatten(1) > 0,
            (policy[:, :-1] if is_window else policy).softmax(1),
            of["ownership"][boards, moves[:, :-1]] / 127,
            *(of[name][chosen] for name in ("lead", "deviation", "cost")),
            is_window,
        )

    def _corners(self, chosen: Tensor, shape: Shape, rng: torch.Generator) -> Tensor:
        """For each example, the top left point of a window on one of its fights."""
        planes, (rows, columns) = self._arrays["planes"][chosen], self.shape
        weakness = weakness_of(planes, self._arrays["ownership"][chosen])
        follows = torch.rand(len(chosen), 1, generator=rng, device=DEVICE) < AT_LAST_MOVE
        weights = weakness + 1e6 * follows * planes[..., LAST_MOVES.start].flatten(1)
        centres = (weights / torch.empty_like(weights).exponential_(generator=rng)).argmax(1)
        shifts = torch.randint(2 * OFF_CENTRE + 1, (2, len(chosen)), generator=rng, device=DEVICE)
        top = centres // columns + shifts[0] - OFF_CENTRE - shape[0] // 2
        left = centres % columns + shifts[1] - OFF_CENTRE - shape[1] // 2
        return top.clamp(0, rows - shape[0]) * columns + left.clamp(0, columns - shape[1])


class Library:
    """Shelves by board size, such as "19x19"."""

    def __init__(self, paths: Iterable[Path], batch: int = BATCH) -> None:
        by_size = defaultdict(list)
        for path in sorted(paths):
            by_size[path.stem.rpartition("-")[2]].append(path)
        self.shelves = {size: Shelf(found) for size, found in sorted(by_size.items())}
        self._batch = batch

    def draw(self, seed: int, step: int, windows: float = 0.0) -> Batch:
        """It depends on nothing but the seed and the step, so a run can resume anywhere.

        The share `windows` of the batches show only a part of the board. That teaches the best
        local move where the best of all is elsewhere, and lets a search look at one fight quickly.
        """
        rng = np.random.default_rng([seed, step])
        if rng.random() < windows:
            shelf, shape = self.shelves["19x19"], WINDOWS[rng.integers(len(WINDOWS))]
        else:
            shelves = list(self.shelves.values())
            shares = np.array([len(shelf.training) for shelf in shelves])
            shelf = shelves[rng.choice(len(shelves), p=shares / shares.sum())]
            shape = shelf.shape
        count = min(self._batch * 361 // math.prod(shape), 2 * self._batch)
        generator = torch.Generator(DEVICE).manual_seed(int(rng.integers(2**62)))
        return shelf.draw(count, shape, int(rng.integers(8)), generator)


@cache
def _points(shape: Shape, columns: int, symmetry: int) -> Tensor:
    """(1, rows, columns): the points in the top left of a board that has so many `columns`."""
    row, column = np.indices(shape)
    return torch.tensor(turn((row * columns + column)[None], symmetry).copy(), device=DEVICE)


def _joined(parts: Sequence[Tensor]) -> Tensor:
    """Without a second copy, for which there may be no room."""
    lengths = [len(part) for part in parts]
    whole = parts[0].new_empty(sum(lengths), *parts[0].shape[1:], device=DEVICE)
    for room, part in zip(whole.split(lengths), parts, strict=True):
        room.copy_(part)
    return whole
