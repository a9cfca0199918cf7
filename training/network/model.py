"""The network: residual blocks, with pooling over strings, areas and the whole board between."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from goeval._core.entropy import INPUT_ONE, INPUT_PLANES
from training.network.games import BANDS
from training.network.hardware import DEVICE, HAS_GPU, PRECISION

SHIPPED = Path(__file__).with_name("weights.pt")  # the built-in network, before its export
HEAD = 64  # channels
LEAK = 0.1  # without it, and the norm before the heads, most of their units die
POINTS = 10.0  # the scale of the score's outputs
OWN, ENEMY = map(INPUT_PLANES.index, ("own", "enemy"))
_MOST_POINTS = 25 * 25


class Outputs(NamedTuple):
    """For the player to move. Moves run in reading order, and end with the pass."""

    policy: Tensor  # log probabilities
    ownership: Tensor  # logits
    lead: Tensor  # by area, before komi
    deviation: Tensor  # of the final score
    cost: Tensor  # of each move, in points
    human: Tensor  # (boards, bands, points): log probabilities of a person's move


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(width, width, 3, padding=1)
        self.second = nn.Conv2d(width, width, 3, padding=1, bias=False)
        nn.init.kaiming_normal_(self.first.weight)
        self.first.weight.data *= 0.7
        self.second.weight.data *= 0.3

    def forward(self, x: Tensor) -> Tensor:
        return x + self.second(self.first(x.relu()).relu_())


class Pooling(nn.Module):
    """Tells each point what its string and its area hold, however far they stretch.

    Convolutions alone need a layer for each step between a dragon's two eyes.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(2 * width + 4, 2 * width)
        self.out = nn.Linear(2 * width, width)
        self.whole = nn.Sequential(nn.Linear(3 * width, width), nn.ReLU(), nn.Linear(width, width))
        self.out.weight.data *= 0.3
        self.whole[2].weight.data *= 0.3

    def forward(
        self, x: Tensor, members: Tensor, scales: tuple[Tensor, ...], traits: Tensor
    ) -> Tensor:
        points = _as_points(x)
        active = points.relu()
        sums = members.transpose(1, 2) @ active
        hidden = self.hidden(torch.cat([*(sums * scale for scale in scales), traits], 2)).relu()
        whole = self.whole(torch.cat([active.mean(1), hidden.amax(1)], 1))
        points = torch.baddbmm(points + whole[:, None], members, self.out(hidden))
        return points.reshape(x.shape[0], x.shape[2], x.shape[3], -1).permute(0, 3, 1, 2)


class Network(nn.Module):
    def __init__(self, blocks: int, width: int) -> None:
        super().__init__()
        self.stem = nn.Conv2d(len(INPUT_PLANES), width, 3, padding=1)
        self.blocks = nn.ModuleList(Block(width) for _ in range(blocks))
        self.poolings = nn.ModuleList(Pooling(width) for _ in range(blocks // 2))
        self.head = nn.Linear(width, HEAD)
        self.local = nn.Linear(HEAD, 4)  # policy, ownership, worth, and a weight for urgency
        self.whole = _two_layers(2 * HEAD + 2, 96, 3 + 32)  # pass, lead, deviation, and for `cost`
        self.moves = nn.Linear(HEAD + 2, 32)
        self.cost = nn.Linear(32, 1)
        self.human = _two_layers(HEAD + 1, 32, BANDS)
        self.stem.weight.data *= 3
        self.local.weight.data *= 0.3

    def forward(
        self, planes: Tensor, members: Tensor, played: Tensor | None = None, compiled: bool = False
    ) -> Outputs:
        """`planes` is (boards, rows, columns, planes), and `members` (boards, points, pools).

        With `played`, only the cost of that move is worked out.
        """
        start, stage, read_out = _COMPILED if compiled else _PARTS
        x, scales, traits = start(self, planes, members)
        for k, pooling in enumerate(self.poolings):
            first, second = self.blocks[2 * k], self.blocks[2 * k + 1]
            x = stage(first, pooling, second, x, members, scales, traits)
        return Outputs(*read_out(self, x, played))


def _two_layers(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.LeakyReLU(LEAK), nn.Linear(hidden, outputs))


def _start(
    network: Network, planes: Tensor, members: Tensor
) -> tuple[Tensor, tuple[Tensor, ...], Tensor]:
    planes = planes / INPUT_ONE
    sizes = members.float().sum(1)[:, :, None].clamp(min=1)
    stones = (members.transpose(1, 2) @ planes.flatten(1, 2)[:, :, OWN : ENEMY + 1]).float()
    empty = (sizes - stones.sum(2, keepdim=True)).clamp(min=0)
    traits = torch.cat([(1 + stones).log(), (1 + empty).log(), empty.clamp(max=1)], 2) / 2
    scales = (1 / sizes).to(planes.dtype), (sizes.rsqrt() / 4).to(planes.dtype)
    return network.stem(planes.permute(0, 3, 1, 2)), scales, traits.to(planes.dtype)


def _stage(first: Block, pooling: Pooling, second: Block, x: Tensor, *pools: object) -> Tensor:
    x = second(pooling(first(x), *pools))
    return x


def _read_out(network: Network, x: Tensor, played: Tensor | None) -> tuple[Tensor, ...]:
    points = _as_points(x).float()
    points = points * (points.square().mean(2, keepdim=True) + 1e-4).rsqrt()
    with torch.autocast(x.device.type, enabled=False):
        head = F.leaky_relu(network.head(points), LEAK)
        moves, ownership, worth, urgency = network.local(head).unbind(2)
        side = torch.ones_like(worth).sum(1, keepdim=True).sqrt() / 19
        doubt = (1 - (ownership.detach() / 2).tanh() ** 2).sum(1, keepdim=True) / 200
        focus = (urgency.softmax(1)[:, :, None] * head).sum(1)
        whole = network.whole(torch.cat([head.mean(1), focus, side, doubt], 1))
        policy = torch.cat([moves, 2 * whole[:, :1]], 1).log_softmax(1)
        lead = worth.sum(1) / 4 + POINTS * whole[:, 1]

        odds = policy.detach().clamp(min=-14)[:, :, None]
        each = torch.cat([F.pad(head, (0, 0, 0, 1)), odds / 4, odds.exp()], 2)
        if played is not None:
            each = each.gather(1, played[:, None, None].expand(-1, 1, HEAD + 2))
        each = F.leaky_relu(network.moves(each) + whole[:, None, 3:], LEAK)
        cost = POINTS * F.softplus(network.cost(each)[:, :, 0] - 1)
    human = network.human(torch.cat([head, odds[:, :-1] / 4], 2)).float() + odds[:, :-1] / 2
    deviation = POINTS * F.softplus(whole[:, 2])
    return policy, ownership, lead, deviation, cost, human.transpose(1, 2).log_softmax(2)


# In parts, because all the stages then share one compilation.
_PARTS: tuple[Callable[..., Any], ...] = _start, _stage, _read_out
_COMPILED = tuple(torch.compile(part, dynamic=False, disable=not HAS_GPU) for part in _PARTS)


def load_network(path: Path) -> Network:
    weights = torch.load(path, "cpu")
    blocks = sum(name.endswith("first.weight") for name in weights)
    network = Network(blocks, len(weights["stem.bias"]))
    network.load_state_dict(weights)
    return network


def save_network(network: Network, path: Path) -> None:
    part = path.with_suffix(".part")
    torch.save({name: weight.half().cpu() for name, weight in network.state_dict().items()}, part)
    part.replace(path)


def predict(
    network: Network,
    planes: Tensor,
    pools: Tensor,
    played: Tensor | None = None,
    compiled: bool = False,
    precision: torch.dtype = PRECISION,
) -> Outputs:
    with torch.autocast(
        DEVICE.type, enabled=precision != torch.float32, dtype=PRECISION, cache_enabled=False
    ):
        members = _members(pools).to(precision)
        outputs: Outputs = network(planes.to(precision), members, played, compiled)
    return outputs


def _members(pools: Tensor) -> Tensor:
    """As `Views.gather` makes them in play, but of one width for each size of board.

    The first pool stays empty. Any that do not fit are dropped, which only random play leads to.
    """
    numbers = pools.flatten(1, 2).long()
    boards, points, kinds = numbers.shape
    width = 16 * math.ceil((0.4 * points + 8) / 16)
    names = (kinds * numbers + torch.arange(kinds, device=pools.device) + 1).clamp(min=0).flatten(1)
    is_used = names.new_zeros(boards, kinds * _MOST_POINTS + 1).scatter_(1, names, names.sign())
    columns = is_used.cumsum(1).gather(1, names).view(numbers.shape)
    columns *= columns < width
    members = columns.new_zeros(boards, points, width, dtype=PRECISION)
    return members.scatter_(2, columns, columns.sign().to(PRECISION))


def _as_points(x: Tensor) -> Tensor:
    return x.permute(0, 2, 3, 1).flatten(1, 2)
