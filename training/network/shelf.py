"""The examples of one size of board, and the batches that are drawn from them.

Drawing never waits for the GPU or changes a tensor's shape, so it can be part of a CUDA graph.
"""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional as F

from goeval.estimate.inputs import LAST_MOVES, turn
from training.network.hardware import DEVICE
from training.network.lines import Size
from training.network.model import ENEMY, OWN

IMPOSSIBLE = -1e4  # a log chance


class Examples(NamedTuple):
    """For the player to move. `tables.Questions` describes the fields that it shares."""

    planes: Tensor
    pools: Tensor
    policy: Tensor  # log chances
    ownership: Tensor  # from -127 to 127
    lead: Tensor
    deviation: Tensor
    local: Tensor
    centre: Tensor
    human: Tensor
    surprise: Tensor
    is_sound: Tensor


class Batch(NamedTuple):
    """A window's moves have no pass. A move that is unknown, or is out of sight, is -1."""

    planes: Tensor
    pools: Tensor
    policy: Tensor  # logits
    local: Tensor
    ownership: Tensor
    lead: Tensor
    deviation: Tensor
    played: Tensor  # the move that the line went on with
    cost: Tensor  # of that move
    band: Tensor
    human: Tensor  # the move of a person in that band

    @property
    def stones(self) -> Tensor:
        return _stones(self.planes)


class Shelf:
    _of: Examples

    def __init__(self, size: Size, room: int) -> None:
        self.size, self.count, self._room = size, 0, room
        self._played = torch.full((room,), -1, device=DEVICE)
        self._after = torch.arange(room, device=DEVICE)
        # The running sums of the examples' weights, on the whole board and in a window.
        self._sums = torch.zeros(2, room, device=DEVICE, dtype=torch.float64)
        grid = np.arange(size[0] * size[1]).reshape(1, size[1], size[0])
        views = [turn(grid, symmetry).ravel() for symmetry in range(8 if len({*size}) == 1 else 4)]
        self._views = torch.tensor(np.array(views), device=DEVICE)
        self._views_back = self._views.argsort(1)

    @property
    def fullness(self) -> float:
        return self.count / self._room

    def add(self, examples: Examples, reached_by: NDArray[np.int64], last: int) -> None:
        """`reached_by` has the moves that led here from the examples that start at `last`."""
        if not self.count:
            self._of = Examples(*(new.new_zeros(self._room, *new.shape[1:]) for new in examples))
        start, self.count = self.count, self.count + len(reached_by)
        for kept, new in zip(self._of, examples, strict=True):
            kept[start : self.count] = new
        moves = torch.as_tensor(reached_by).to(DEVICE)
        (lines,) = ((moves >= 0) & examples.is_sound).nonzero(as_tuple=True)
        self._played[last + lines], self._after[last + lines] = moves[lines], start + lines
        sums = self._sums[:, -1:] + _weights(examples).cumsum(1)
        self._sums[:, start : self.count], self._sums[:, self.count :] = sums, sums[:, -1:]

    def draw(self, count: int, size: Size) -> Batch:
        """On the whole board, the last quarter are the positions after the first quarter."""
        sums = self._sums[int(size != self.size)]
        chosen = torch.searchsorted(sums, sums.new_empty(count).uniform_() * sums[-1])
        view = torch.randint(len(self._views), (count,), device=DEVICE)
        forgetting = torch.where(self._of.centre[chosen] < 0, 0.2, 0.4)
        remembers = torch.rand(count, device=DEVICE) > forgetting
        if size == self.size:
            order, quarter = (self._played[chosen] < 0).long().argsort(stable=True), count // 4
            chosen, remembers = chosen[order], remembers[order]
            chosen = torch.cat([chosen[:-quarter], self._after[chosen[:quarter]]])
            view, remembers = (torch.cat([a[:-quarter], a[:quarter]]) for a in (view, remembers))
        return self._batch(chosen, view, remembers, size)

    def in_order(self, count: int) -> list[tuple[Batch, Batch]]:
        """Every example once, and beside each batch the positions after it."""
        return [
            (self._plain(chosen), self._plain(self._after[chosen]))
            for chosen in torch.arange(self.count, device=DEVICE).split(count)
        ]

    def _plain(self, chosen: Tensor) -> Batch:
        return self._batch(chosen, torch.zeros_like(chosen), chosen >= 0, self.size)

    def _batch(self, chosen: Tensor, view: Tensor, remembers: Tensor, size: Size) -> Batch:
        of, boards, shown = self._of, chosen[:, None], self._views[view]
        if size == self.size:
            moves = F.pad(shown, (0, 1), value=shown.shape[1])
        else:
            moves = shown = shown.gather(1, self._window(chosen, view, size))
        words = of.planes.flatten(1, 2).view(torch.int64)[boards, shown]  # quicker than bytes
        planes = words.view(torch.uint8).unflatten(1, size[::-1])
        planes[..., LAST_MOVES] *= remembers[:, None, None, None]
        band, human = of.human[chosen].unbind(1)
        return Batch(
            planes=planes,
            pools=of.pools.flatten(1, 2)[boards, shown].unflatten(1, size[::-1]),
            policy=of.policy[boards, moves].float(),
            local=of.local[boards, moves],
            ownership=of.ownership[boards, shown] / 127,
            lead=of.lead[chosen],
            deviation=of.deviation[chosen],
            played=_place(self._played[chosen], moves),
            cost=of.lead[chosen] + of.lead[self._after[chosen]],
            band=band,
            human=_place(torch.where(band < 0, -1, human), shown),
        )

    def _window(self, chosen: Tensor, view: Tensor, size: Size) -> Tensor:
        """Its points. It is around the problem, the last move, or a stone in doubt."""
        planes, given = self._of.planes[chosen], self._of.centre[chosen]
        weights = _stones(planes) * (1.02 - self._of.ownership[chosen].abs() / 127) ** 2 + 1e-9
        follows = torch.rand(len(chosen), 1, device=DEVICE) < 0.6
        weights = weights + 1e6 * follows * planes[..., LAST_MOVES.start].flatten(1)
        drawn = (weights / torch.empty_like(weights).exponential_()).argmax(1)
        centres = self._views_back[view, torch.where(given < 0, drawn, given)]
        shifts = torch.randint(-2, 3, (2, len(chosen)), device=DEVICE)
        (columns, rows), (width, height) = self.size, size
        top = (centres // columns + shifts[0] - height // 2).clamp(0, rows - height)
        left = (centres % columns + shifts[1] - width // 2).clamp(0, columns - width)
        across, down = (torch.arange(side, device=DEVICE) for side in size)
        return (top * columns + left)[:, None] + (down[:, None] * columns + across).flatten()


def _weights(examples: Examples) -> Tensor:
    """A problem counts for more in a window, and the more it surprised the student."""
    is_problem, surprise = examples.centre >= 0, examples.surprise.clamp(0, 2.5)
    whole = torch.where(is_problem, 0.35 + 0.7 * surprise, 0.85 + 0.3 * surprise)
    return torch.stack([whole, whole * (1 + is_problem)]).double() * examples.is_sound


def _stones(planes: Tensor) -> Tensor:
    return (planes[..., OWN] + planes[..., ENEMY]).flatten(1) > 0


def _place(move: Tensor, among: Tensor) -> Tensor:
    is_it = among == move[:, None]
    return torch.where(is_it.any(1), is_it.byte().argmax(1), -1)
