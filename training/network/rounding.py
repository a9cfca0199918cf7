"""Rounds a layer's weights to whole numbers, each making up for the errors before it.

The method is GPTQ, of Frantar, Ashkboos, Hoefler and Alistarh (ICLR 2023).
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

# Without VNNI, x86 adds two products of a byte and a weight in 16 bits, and more would overflow.
MOST_WEIGHT = 64
_DAMPING = 0.01


class Rounded(NamedTuple):
    """For inputs that are whole numbers of steps."""

    weight: Tensor  # int8, in the layer's shape
    scale: Tensor  # for each output
    bias: Tensor  # not in steps, and with the mean error taken out


@torch.no_grad()
def rounded(layer: nn.Conv2d | nn.Linear, moments: Tensor, steps: Tensor) -> Rounded:
    """`moments` are as in `Seen`, and `steps` has the worth of 1 in each input."""
    steps = steps.double().repeat_interleave(layer.weight[0, 0].numel())
    exact = layer.weight.flatten(1) * steps
    mean = moments[-1, :-1] / steps
    spread = moments[:-1, :-1] / steps.outer(steps) - mean.outer(mean)
    spread += torch.eye(len(mean)) * (_DAMPING * spread.diag().mean() + 1)
    carry = torch.linalg.cholesky(torch.linalg.inv(spread), upper=True)
    scale = exact.abs().amax(1).clamp(min=1e-12) / MOST_WEIGHT
    weight = (exact / scale[:, None]).T.contiguous()
    for k in range(len(weight)):
        whole = weight[k].round().clamp(-MOST_WEIGHT, MOST_WEIGHT)
        weight[k + 1 :].addr_(carry[k, k + 1 :], (whole - weight[k]) / carry[k, k])
        weight[k] = whole
    bias = (exact - weight.T * scale[:, None]) @ mean + (0 if layer.bias is None else layer.bias)
    return Rounded(weight.T.reshape(layer.weight.shape).to(torch.int8), scale.float(), bias.float())
