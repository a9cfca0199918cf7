"""Runs a KataGo model file in PyTorch, so that labelling takes whole batches and any GPU.

The file lists the layers in order, each as a name, its sizes and its weights.
"""

import gzip
import math
import re
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from training.network.hardware import DEVICE, HAS_GPU, PRECISION

Layer = Callable[[Tensor], Tensor]

_VERSIONS = range(8, 16)
_WORD = re.compile(rb"\s*(@BIN@|\S+)")
_POINTS = 20  # the scale of the score's outputs
_PRECISION = torch.float16 if HAS_GPU else PRECISION


class Answers(NamedTuple):
    """For the player to move. Points are in reading order, and the pass comes last."""

    policy: Tensor  # logits, of illegal moves too
    ownership: Tensor
    lead: Tensor  # after komi
    deviation: Tensor


class KataGoModel:
    def __init__(self, path: Path) -> None:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as stream:
            file = _File(stream.read())
        file.skip(2 + 7 * (file.version >= 13) + 8 * (file.version >= 15) + 1)
        blocks = int(file.word())
        file.skip(5 + 6 * (file.version >= 15))
        self._stem, self._stem_of_rules = file.convolution(), file.linear()
        self._trunk = _chain(*(_block(file) for _ in range(blocks)), file.norm())
        self._policy, self._value = _policy_head(file), _value_head(file)

    @torch.no_grad()
    def __call__(self, planes: Tensor, rules: Tensor) -> Answers:
        """`planes` is (boards, rows, columns, 22), and `rules` (boards, 19)."""
        x = self._stem(planes.to(_PRECISION).permute(0, 3, 1, 2))
        x = self._trunk(x + self._stem_of_rules(rules.to(_PRECISION))[:, :, None, None])
        ownership, score = (output.float() for output in self._value(x))
        return Answers(
            self._policy(x).float(),
            ownership.flatten(1).tanh(),
            _POINTS * score[:, 2],
            _POINTS * F.softplus(score[:, 1]),
        )


class _File:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0
        self.skip(1)
        self.version = int(self.word())
        if self.version not in _VERSIONS:
            raise ValueError(f"the teacher has version {self.version}, and only 8 to 15 are read")

    def word(self) -> str:
        if not (found := _WORD.match(self._data, self._at)):
            raise ValueError("the teacher's file ends too soon")
        self._at = found.end()
        return found[1].decode()

    def skip(self, words: int) -> None:
        for _ in range(words):
            self.word()

    def _sizes(self, count: int) -> list[int]:
        self.skip(1)
        return [int(self.word()) for _ in range(count)]

    def _weights(self, *shape: int) -> Tensor:
        if self.word() != "@BIN@":
            raise ValueError("the teacher must be a .bin or .bin.gz model")
        values = np.frombuffer(self._data, "<f4", math.prod(shape), self._at)
        self._at += values.nbytes
        return torch.tensor(values, device=DEVICE).reshape(shape)

    def convolution(self) -> Layer:
        weight = self._weights(*self._sizes(6)[:4]).permute(3, 2, 0, 1)
        weight = weight.to(_PRECISION).contiguous(memory_format=torch.channels_last)
        return lambda x: F.conv2d(x, weight, padding=weight.shape[2] // 2)

    def linear(self) -> Layer:
        weight = self._weights(*self._sizes(2)).to(_PRECISION)
        return lambda x: x @ weight

    def bias(self) -> Layer:
        return self._weights(*self._sizes(1)).to(_PRECISION).add

    def activation(self) -> Layer:
        self.skip(1)
        kind = self.word() if self.version >= 11 else "ACTIVATION_RELU"
        kinds: dict[str, Layer] = {"ACTIVATION_RELU": F.relu, "ACTIVATION_MISH": F.mish}
        return kinds[kind]

    def norm(self) -> Layer:
        """A batch norm, and the activation after it."""
        (width,) = self._sizes(1)
        epsilon, has_scale, has_bias = (float(self.word()) for _ in range(3))
        mean, variance = self._weights(width), self._weights(width)
        scale = (self._weights(width) if has_scale else 1) / (variance + epsilon).sqrt()
        bias = (self._weights(width) if has_bias else 0) - mean * scale
        activation = self.activation()

        def layer(x: Tensor) -> Tensor:
            points = x.permute(0, 2, 3, 1)
            active = _activate(points.reshape(-1, width), scale, bias, activation)
            return active.view(points.shape).permute(0, 3, 1, 2)

        return layer


@torch.compile(dynamic=True, disable=not HAS_GPU)  # one pass over memory instead of four
def _activate(x: Tensor, scale: Tensor, bias: Tensor, activation: Layer) -> Tensor:
    return activation(x * scale + bias).to(x.dtype)


def _chain(*layers: Layer) -> Layer:
    return lambda x: reduce(lambda x, layer: layer(x), layers, x)


def _block(file: _File) -> Layer:
    kind = file.word()
    file.skip(1)
    inner = int(file.word()) if kind == "nested_bottleneck_block" else 0
    norm, first = file.norm(), file.convolution()
    if kind == "gpool_block":
        first = _with_pooled_bias(first, _pooled(file), file.linear())
    blocks = [_block(file) for _ in range(inner)]
    branch = _chain(norm, first, *blocks, file.norm(), file.convolution())
    return lambda x: branch(x).add_(x)


def _with_pooled_bias(local: Layer, pooled: Layer, bias: Layer) -> Layer:
    return lambda x: local(x) + bias(pooled(x))[:, :, None, None]


def _pooled(file: _File) -> Layer:
    def pool(x: Tensor) -> Tensor:
        mean = x.mean((2, 3))
        return torch.cat([mean, mean * _side(x), x.amax((2, 3))], 1)

    return _chain(file.convolution(), file.norm(), pool)


def _side(x: Tensor) -> float:
    return (math.sqrt(x.shape[2] * x.shape[3]) - 14) / 10


def _policy_head(file: _File) -> Layer:
    file.skip(1)
    local, pooled, bias = file.convolution(), _pooled(file), file.linear()
    moves, passing = _chain(file.norm(), file.convolution()), file.linear()
    if file.version >= 15:
        passing = _chain(passing, file.bias(), file.activation(), file.linear())

    def head(x: Tensor) -> Tensor:
        whole = pooled(x)
        points = moves(local(x) + bias(whole)[:, :, None, None])
        return torch.cat([points[:, 0].flatten(1), passing(whole)[:, :1]], 1)

    return head


def _value_head(file: _File) -> Callable[[Tensor], tuple[Tensor, Tensor]]:
    file.skip(1)
    local = _chain(file.convolution(), file.norm())
    hidden = _chain(file.linear(), file.bias(), file.activation())
    _winner, score = (_chain(file.linear(), file.bias()) for _ in range(2))
    ownership = file.convolution()

    def head(x: Tensor) -> tuple[Tensor, Tensor]:
        x = local(x)
        mean, side = x.mean((2, 3)), _side(x)
        whole = hidden(torch.cat([mean, mean * side, mean * (side**2 - 0.1)], 1))
        return ownership(x), score(whole)

    return head
