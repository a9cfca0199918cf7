"""Muon for the hidden weights, and Adam for the rest, with all their state on the GPU."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor

from training.network.hardware import DEVICE, PRECISION

_DECAY = 0.08
_LONGEST = 5  # gradient


class Optimiser:
    def __init__(self, weights: Sequence[Tensor]) -> None:
        self.rate, self._steps = torch.zeros((), device=DEVICE), torch.zeros((), device=DEVICE)
        self._weights = weights
        self._hidden: dict[torch.Size, list[int]] = {}  # those of one shape move together
        self._plain: list[int] = []
        for k, weight in enumerate(weights):
            is_hidden = weight.ndim > 1 and len(weight) > 4
            (self._hidden.setdefault(weight.shape, []) if is_hidden else self._plain).append(k)
        self._momenta = {
            shape: torch.zeros(len(alike), shape[0], math.prod(shape[1:]), device=DEVICE)
            for shape, alike in self._hidden.items()
        }
        self._moments = torch.zeros(2, sum(weights[k].numel() for k in self._plain), device=DEVICE)

    @torch.no_grad()
    def step(self, gradients: Sequence[Tensor]) -> None:
        clip = (_LONGEST / torch.stack(torch._foreach_norm(list(gradients))).norm()).clamp(max=1)
        for shape, alike in self._hidden.items():
            gradient = torch.stack([gradients[k] for k in alike]).flatten(2)
            self._muon(shape, (gradient * clip).nan_to_num(0, 0, 0))
        gradient = torch.cat([gradients[k].flatten() for k in self._plain])
        self._adam((gradient * clip).nan_to_num(0, 0, 0))

    def _muon(self, shape: torch.Size, gradient: Tensor) -> None:
        if len(shape) == 4:  # after a ReLU every input is positive, so a step shifts all outputs
            gradient = gradient - gradient.mean(2, keepdim=True)
        step = _orthogonal(gradient.lerp(self._momenta[shape].lerp_(gradient, 0.06), 0.94))
        length = self.rate * 0.2 * max(gradient.shape[1:]) ** 0.5
        weights = [self._weights[k] for k in self._hidden[shape]]
        moved = torch.stack(weights) * (1 - self.rate * _DECAY) - step.reshape(-1, *shape) * length
        torch._foreach_copy_(weights, list(moved))

    def _adam(self, gradient: Tensor) -> None:
        self._steps += 1
        mean = self._moments[0].lerp_(gradient, 0.1) / (1 - 0.9**self._steps)
        square = self._moments[1].lerp_(gradient**2, 0.02) / (1 - 0.98**self._steps)
        weights = [self._weights[k] for k in self._plain]
        steps = (self.rate * mean / (square.sqrt() + 1e-8)).split([w.numel() for w in weights])
        torch._foreach_sub_(weights, [s.view(w.shape) for s, w in zip(steps, weights, strict=True)])


def _orthogonal(matrices: Tensor) -> Tensor:
    """By five Newton-Schulz steps."""
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonal(matrices.mT).mT
    x: Tensor = (matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)).to(PRECISION)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(
            x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    return x.float()
