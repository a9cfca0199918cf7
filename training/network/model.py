"""The network: residual blocks, with pooling over strings, areas and the whole board between."""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from goeval._core.entropy import INPUT_ONE, INPUT_PLANES
from training.network.hardware import DEVICE, PRECISION

HEAD = 32  # channels
POINTS = 10.0  # the scale of the score's outputs
_MOST_POINTS = 25 * 25


class Outputs(NamedTuple):
    """For the player to move. Moves run in reading order, and end with the pass."""

    policy: Tensor  # log probabilities
    ownership: Tensor  # logits
    lead: Tensor  # by area, before komi
    deviation: Tensor  # of the final score
    cost: Tensor  # of each move, in points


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
        self.stem.weight.data *= 3
        self.blocks = nn.ModuleList(Block(width) for _ in range(blocks))
        self.poolings = nn.ModuleList(Pooling(width) for _ in range(blocks // 2))
        self.head = nn.Linear(width, HEAD)
        self.local = nn.Linear(HEAD, 4)  # policy, ownership, worth, and a weight for urgency
        self.whole = nn.Sequential(nn.Linear(2 * HEAD + 2, 64), nn.ReLU(), nn.Linear(64, 3 + HEAD))
        self.cost = nn.Sequential(nn.Linear(2 * HEAD + 2, 32), nn.ReLU(), nn.Linear(32, 1))
        self.local.weight.data *= 0.3

    def forward(self, planes: Tensor, members: Tensor, played: Tensor | None = None) -> Outputs:
        """`planes` is (boards, rows, columns, planes), and `members` (boards, points, pools).

        With `played`, only the cost of that move is worked out.
        """
        x = self.stem((planes / INPUT_ONE).permute(0, 3, 1, 2))
        sizes = members.sum(1)[:, :, None].clamp(min=1)
        own, enemy = (INPUT_PLANES.index(name) for name in ("own", "enemy"))
        stones = members.transpose(1, 2) @ (planes.flatten(1, 2)[:, :, own : enemy + 1] / INPUT_ONE)
        empty = (sizes - stones.sum(2, keepdim=True)).clamp(min=0)
        traits = torch.cat([(1 + stones).log(), (1 + empty).log(), empty.clamp(max=1)], 2) / 2
        scales = (1 / sizes).to(x.dtype), (sizes.rsqrt() / 4).to(x.dtype)
        traits = traits.to(x.dtype)
        for number, block in enumerate(self.blocks):
            x = block(x)
            if number % 2 == 0 and number // 2 < len(self.poolings):
                x = self.poolings[number // 2](x, members, scales, traits)
        head = self.head(_as_points(x).relu()).relu().float()
        with torch.autocast(head.device.type, enabled=False):
            return self._read_out(head, played)

    def _read_out(self, head: Tensor, played: Tensor | None) -> Outputs:
        moves, ownership, worth, urgency = self.local(head).unbind(2)
        side = torch.ones_like(worth).sum(1, keepdim=True).sqrt() / 19
        focus = (urgency.softmax(1)[:, None] @ head)[:, 0]
        doubt = (1 - (ownership / 2).tanh() ** 2).sum(1, keepdim=True) / 100
        whole = self.whole(torch.cat([head.mean(1), focus, side, doubt.detach()], 1))
        policy = torch.cat([moves, 2 * whole[:, :1]], 1).log_softmax(1)
        lead = ((ownership.detach() / 2).tanh() + worth / 8).sum(1) + POINTS * whole[:, 1]
        deviation = POINTS * F.softplus(whole[:, 2])

        odds = policy.detach()
        each = torch.cat([head, torch.zeros_like(head[:, :1])], 1)
        each = torch.cat([each, (odds / 4)[:, :, None], odds.exp()[:, :, None]], 2)
        if played is not None:
            each = each.take_along_dim(played[:, None, None], 1)
        each = torch.cat([each, whole[:, None, 3:].expand(-1, each.shape[1], -1)], 2)
        cost = POINTS * F.softplus(self.cost(each)[:, :, 0] - 1)
        return Outputs(policy, ownership, lead, deviation, cost)


def predict(network: Network, planes: Tensor, pools: Tensor, played: Tensor) -> Outputs:
    with torch.autocast(DEVICE.type, PRECISION, enabled=torch.float32 != PRECISION):
        outputs: Outputs = network(planes.to(PRECISION), _members(pools), played)
    return outputs


def _members(pools: Tensor) -> Tensor:
    """As `goeval.estimate.inputs.membership`, but of one width for each size of board.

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
