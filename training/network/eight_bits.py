"""The network of `model.py` as an ONNX graph that is quick on a CPU.

Channels come last throughout. The trunk's products are of bytes, which also does each ReLU, since
a negative number rounds to 0. Its running sum and the heads stay in floats: they take a small
part of the time, and rounding them would add to the noise in the lead.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from goeval._core.entropy import INPUT_ONE, INPUT_PLANES
from training.network.calibration import Seen
from training.network.games import BANDS
from training.network.graph import Graph
from training.network.model import ENEMY, HEAD, LEAK, OWN, POINTS, Block, Network, Pooling
from training.network.rounding import rounded

_ZERO, _LOWEST = np.uint8(0), np.int8(-128)  # a product is quickest if its second bytes are signed
_RANGE = 0.8  # of the most that was seen: finer steps gain more than the rare overflow loses


class _Pools(NamedTuple):
    members: str  # (boards, points, pools), in bytes
    holds: str  # (boards, pools + 1, points), in bytes; the last is the whole board
    scales: tuple[str, str]  # (boards, pools, 1)
    traits: str
    area: str  # (boards, 1, 1)


class _Writer:
    def __init__(self, network: Network, seen: Mapping[nn.Module, Seen]) -> None:
        self.add, self._network, self._seen = Graph(), network, seen

    def outputs(self) -> dict[str, tuple[str, list[str | int]]]:
        add, network = self.add, self._network
        planes = add("QuantizeLinear", "planes", 1.0, _ZERO)
        pools = self._pools(planes)
        steps = torch.full((len(INPUT_PLANES),), 1 / INPUT_ONE)
        x = self._convolution_to_floats(network.stem, planes, steps)
        shape, points = add("Shape", x), [0, -1, network.stem.out_channels]
        for k, pooling in enumerate(network.poolings):
            x = add("Reshape", self._block(network.blocks[2 * k], x), points)
            x = add("Reshape", self._pooling(pooling, x, pools), shape)
            x = self._block(network.blocks[2 * k + 1], x)
        return self._heads(add("Reshape", x, points), pools.area)

    def _pools(self, planes: str) -> _Pools:
        add = self.add
        members = add("QuantizeLinear", "members", 1.0, _ZERO)
        holds = add("Transpose", members, perm=[0, 2, 1])
        holds = add("Pad", holds, [0, 0, 0, 0, 1, 0], np.uint8(1))
        points = add("Reshape", planes, [0, -1, len(INPUT_PLANES)])
        sums = add("MatMulIntegerToFloat", holds, points, 1.0, 1 / INPUT_ONE)
        board, own, enemy = np.eye(len(INPUT_PLANES))[[INPUT_PLANES.index("board"), OWN, ENEMY]]
        counts = add("MatMul", sums, np.stack([own, enemy, board - own - enemy, board], 1))
        area, counts = add.part(add.part(counts, 1, -1), 2, 3), add.part(counts, 1, 0, -1)
        sizes = add("Max", add.part(counts, 2, 3), 1.0)
        logs = add("Log", add("Add", add.part(counts, 2, 0, 3), 1.0))
        has_empty = add("Min", add.part(counts, 2, 2, 3), 1.0)
        traits = add("Div", add("Concat", logs, has_empty, axis=2), 2.0)
        scales = add("Reciprocal", sizes), add("Div", 0.25, add("Sqrt", sizes))
        return _Pools(members, holds, scales, traits, area)

    def _block(self, block: Block, x: str) -> str:
        step = _step(self._seen[block.first].most_in)
        # Between the two convolutions, each channel can have its own step at no cost.
        most = self._seen[block.second].most_in
        steps = _step(most) * (most / most.max().clamp(min=1e-6)).clamp(min=0.05).sqrt()
        active = self.add("QuantizeLinear", x, step, _ZERO)
        inner = self._convolution(block.first, active, torch.full_like(most, step), steps, _ZERO)
        return self.add("Add", x, self._convolution_to_floats(block.second, inner, steps))

    def _convolution(
        self, layer: nn.Conv2d, x: str, steps: Tensor, out_steps: Tensor, zero: np.uint8
    ) -> str:
        add, (weight, scale, bias) = self.add, rounded(layer, self._seen[layer].moments, steps)
        x = add("Transpose", x, perm=[0, 3, 1, 2])  # ONNX Runtime drops both transposes
        weights = weight, scale / out_steps, np.zeros(len(weight), np.int8)
        bias = (bias / scale).round().int()
        x = add("QLinearConv", x, 1.0, _ZERO, *weights, 1.0, zero, bias, pads=[1, 1, 1, 1])
        return add("Transpose", x, perm=[0, 2, 3, 1])

    def _convolution_to_floats(self, layer: nn.Conv2d, x: str, steps: Tensor) -> str:
        step, zero = _signed_step(self._seen[layer])
        x = self._convolution(layer, x, steps, torch.tensor(step), zero)
        return self.add("DequantizeLinear", x, step, zero)

    def _pooling(self, pooling: Pooling, x: str, pools: _Pools) -> str:
        add, step = self.add, _step(self._seen[pooling].most_in)
        active = add("QuantizeLinear", x, step, _LOWEST)
        sums = add("MatMulIntegerToFloat", pools.holds, active, 1.0, step, _ZERO, _LOWEST)
        mean, sums = add("Div", add.part(sums, 1, -1), pools.area), add.part(sums, 1, 0, -1)
        scaled = (add("Mul", sums, scale) for scale in pools.scales)
        hidden = self._linear_in_bytes(pooling.hidden, add("Concat", *scaled, pools.traits, axis=2))
        whole = add("Concat", mean, add("Relu", add("ReduceMax", hidden, axes=[1])), axis=2)
        whole = self._linear(pooling.whole[2], add("Relu", self._linear(pooling.whole[0], whole)))
        step, zero = _signed_step(self._seen[pooling.out])
        signed = np.int8(int(zero) - 128)
        out = add("QuantizeLinear", self._linear_in_bytes(pooling.out, hidden), step, signed)
        spread = add("MatMulIntegerToFloat", pools.members, out, 1.0, step, _ZERO, signed)
        return add("Add", add("Add", spread, whole), x)

    def _linear_in_bytes(self, layer: nn.Linear, x: str) -> str:
        """Of the ReLU of `x`."""
        seen = self._seen[layer]
        step = _step(seen.most_in)
        weight, scale, bias = rounded(layer, seen.moments, torch.full_like(seen.most_in, step))
        x = self.add("QuantizeLinear", x, step, _ZERO)
        return self.add("MatMulIntegerToFloat", x, weight.T, 1.0, scale, "", "", bias)

    def _linear(self, layer: nn.Linear, x: str) -> str:
        return self.add("Add", self.add("MatMul", x, layer.weight.T), layer.bias)

    def _leaky(self, x: str) -> str:
        return self.add("LeakyRelu", x, alpha=LEAK)

    def _heads(self, x: str, area: str) -> dict[str, tuple[str, list[str | int]]]:
        """Here channels come before points, so that each output is a whole row."""
        add, network = self.add, self._network
        width = network.head.in_features
        power = add("Add", add("Div", add("ReduceSumSquare", x, axes=[2]), float(width)), 1e-4)
        head = add("Div", add("MatMul", x, network.head.weight.T), add("Sqrt", power))
        head = self._leaky(add("Add", head, network.head.bias))
        across = add("Transpose", head, perm=[0, 2, 1])
        local = self._rows(network.local, across)
        moves, ownership, worth, urgency = (add.part(local, 1, k, k + 1) for k in range(4))
        owned = add("ReduceSumSquare", add("Tanh", add("Div", ownership, 2.0)), axes=[2])
        summary = (
            add("Reshape", add("ReduceMean", across, axes=[2]), [0, 1, HEAD]),
            add("MatMul", add("Softmax", urgency), head),
            add("Div", add("Sqrt", area), 19.0),
            add("Div", add("Sub", area, owned), 200.0),
        )
        whole = self._leaky(self._linear(network.whole[0], add("Concat", *summary, axis=2)))
        whole = self._linear(network.whole[2], whole)
        passing, lead, deviation = (add.part(whole, 2, k, k + 1) for k in range(3))
        policy = add("LogSoftmax", add("Concat", moves, add("Mul", passing, 2.0), axis=2))
        lead = add("Add", add("Div", add("ReduceSum", worth, [2]), 4.0), add("Mul", lead, POINTS))
        deviation = add("Mul", add("Softplus", deviation), POINTS)

        odds = add("Max", policy, -14.0)
        quarter, with_pass = add("Div", odds, 4.0), add("Pad", across, [0, 0, 0, 0, 0, 1])
        each = add("Concat", with_pass, quarter, add("Exp", odds), axis=1)
        shared = add("Reshape", add("Add", add.part(whole, 2, 3), network.moves.bias), [0, -1, 1])
        cost = self._leaky(add("Add", add("MatMul", network.moves.weight, each), shared))
        cost = add("Mul", add("Softplus", add("Sub", self._rows(network.cost, cost), 1.0)), POINTS)
        human = self._leaky(self._rows(network.human[0], add.part(each, 1, 0, -1)))
        human = add("Add", self._rows(network.human[2], human), add("Div", odds, 2.0))
        return {
            "policy": (add("Flatten", policy), ["boards", "moves"]),
            "ownership": (add("Flatten", ownership), ["boards", "points"]),
            "lead": (add("Reshape", lead, [-1]), ["boards"]),
            "deviation": (add("Reshape", deviation, [-1]), ["boards"]),
            "cost": (add("Flatten", cost), ["boards", "moves"]),
            "human": (add("LogSoftmax", add.part(human, 2, 0, -1)), ["boards", BANDS, "points"]),
        }

    def _rows(self, layer: nn.Linear, x: str) -> str:
        return self.add("Add", self.add("MatMul", layer.weight, x), layer.bias[:, None])


def _step(most: Tensor) -> float:
    return max(most.max().item(), 1e-6) * _RANGE / 255


def _signed_step(seen: Seen) -> tuple[float, np.uint8]:
    """That of a layer's outputs, and the byte that stands for 0."""
    least, most = min(seen.least_out.min().item(), 0), max(seen.most_out.max().item(), 1e-6)
    return (most - least) * _RANGE / 255, np.uint8(round(-255 * least / (most - least)))


def to_onnx(network: Network, seen: Mapping[nn.Module, Seen]) -> bytes:
    """For any board size, and any number of boards and pools."""
    writer = _Writer(network, seen)
    inputs: dict[str, list[str | int]] = {
        "planes": ["boards", "rows", "columns", len(INPUT_PLANES)],
        "members": ["boards", "points", "pools"],
    }
    return writer.add.to_bytes(inputs, writer.outputs())
