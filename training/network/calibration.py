"""What each layer takes and gives on typical positions, which sets the scales of its eight bits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from training.network.curriculum import COURSES
from training.network.games import Game
from training.network.lines import Material
from training.network.model import Network, Pooling, predict
from training.network.tables import Table

_SHARES = {(19, 19): 0.6, (13, 13): 0.3, (9, 9): 0.06, (25, 25): 0.04}  # of the positions
_ROUNDS = 4
_SAMPLED = 0.15  # of a convolution's points, for its moments


class Seen(NamedTuple):
    """A convolution's channels are its inputs and outputs, but its moments are of 3x3 of them."""

    most_in: Tensor  # for each input
    least_out: Tensor
    most_out: Tensor
    moments: Tensor  # the mean products of the inputs, and of a last one that is always 1


@torch.no_grad()
def calibrate(network: Network, games: Sequence[Game], positions: int) -> dict[nn.Module, Seen]:
    """The network plays the training's lines, as its own teacher."""
    found: dict[nn.Module, Seen] = {}
    rng = np.random.default_rng(1)

    def note(layer: nn.Module, inputs: tuple[Tensor, ...], outputs: Tensor) -> None:
        seen = _seen(inputs[0], outputs, rng)
        found[layer] = _joined(found[layer], seen) if layer in found else seen

    layers = (
        layer for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.Linear | Pooling)
    )
    hooks = [layer.register_forward_hook(note) for layer in layers]
    for size, share in _SHARES.items():
        lines, answers = max(round(share * positions / _ROUNDS), 1), None
        table = Table(Material(size, games, rng), COURSES[size].sources, lines)
        for _ in range(_ROUNDS):
            questions = table.advance(answers)
            planes, pools = torch.tensor(questions.planes), torch.tensor(questions.pools)
            outputs = predict(network, planes, pools, precision=torch.float32)
            policy, ownership = outputs.policy.numpy(), (outputs.ownership / 2).tanh().numpy()
            answers = [policy, policy, ownership, np.zeros(lines)]
    for hook in hooks:
        hook.remove()
    return {
        layer: seen._replace(moments=seen.moments / seen.moments[-1, -1])
        for layer, seen in found.items()
    }


def _seen(inputs: Tensor, outputs: Tensor, rng: np.random.Generator) -> Seen:
    if inputs.ndim == 4:
        patches = F.pad(inputs, (1, 1, 1, 1)).unfold(2, 3, 1).unfold(3, 3, 1).movedim(1, 3)
        rows = patches[torch.as_tensor(rng.random(patches.shape[:3]) < _SAMPLED)].flatten(1)
        inputs, outputs = inputs.movedim(1, 3), outputs.movedim(1, 3)
    else:
        rows = inputs.flatten(0, -2)
    rows, outputs = F.pad(rows, (0, 1), value=1), outputs.flatten(0, -2)
    return Seen(inputs.flatten(0, -2).amax(0), outputs.amin(0), outputs.amax(0), rows.T @ rows)


def _joined(one: Seen, other: Seen) -> Seen:
    return Seen(
        one.most_in.maximum(other.most_in),
        one.least_out.minimum(other.least_out),
        one.most_out.maximum(other.most_out),
        one.moments + other.moments,
    )
