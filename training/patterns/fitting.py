"""Fits a goal's weights to examples: logistic regression for the value, softmax for the policy."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goeval._core.reading import MODELS, Example

_POSITION_RATE, _MOVE_RATE = 0.035, 0.13
_FADING = 0.93  # of AdaGrad's sums each round, so that steps stay long enough to follow better play
_SMOOTHING = 0.002  # of the policy, spread over all moves, lest a blind spot teach itself


class Target(NamedTuple):
    """An example as arrays. Row 0 is the position, and the others are its moves."""

    features: NDArray[np.int32]
    lengths: NDArray[np.int16]  # of each row
    wanted: NDArray[np.float32]  # the value, then the policy
    value_importance: float
    policy_importance: float


def target_of(example: Example) -> Target:
    search, shares = example.search, dict.fromkeys(example.moves, 0.0)
    for edge in search.edges:
        lag = max(search.value - edge.value, 0) / (0.3 * search.value + 1e-6)
        if edge.move in shares:
            shares[edge.move] = edge.value == 1 if search.value == 1 else edge.visits / (1 + lag**4)
    policy = np.array(list(shares.values()), float)
    # Where every move fails, the visits only echo the priors.
    hope = min(3 * search.value, 1) if search.value > 0.03 and policy.any() else 0
    policy = (1 - _SMOOTHING) * policy / max(policy.sum(), 1e-9) + _SMOOTHING / len(policy)
    return Target(
        np.fromiter(chain.from_iterable(example.features), np.int32),
        np.array([len(row) for row in example.features], np.int16),
        np.array([search.value, *policy], np.float32),
        math.log2(max(search.visits, 32)) / 5,
        hope * math.log2(max(search.visits, 8)) ** 2 / 25,
    )


class Model:
    """Weights in bits, which start at zero."""

    def __init__(self, goal: str) -> None:
        size, self._steps, self._position_share, self._move_share = MODELS[goal]
        self._weights, self._squares = np.zeros(size), np.zeros(size)

    def to_bytes(self) -> bytes:
        return np.rint(self._weights * self._steps).clip(-127, 127).astype(np.int8).tobytes()

    def fade(self) -> None:
        self._squares *= _FADING

    def learn(self, batch: Sequence[Target]) -> tuple[float, float]:
        """One step of AdaGrad. Returns the mean cross-entropies before it, of value and policy."""
        features = np.concatenate([target.features for target in batch])
        lengths = np.concatenate([target.lengths for target in batch])
        wanted = np.concatenate([target.wanted for target in batch])
        value_importance, policy_importance = np.array([target[3:] for target in batch]).T
        sizes = np.array([len(target.lengths) for target in batch])
        positions, owner = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(batch)), sizes)
        row = np.repeat(np.arange(len(lengths)), lengths)

        scores = np.bincount(row, self._weights[features], len(lengths)).clip(-40, 40)
        odds = np.exp2(scores)
        odds[positions] = 0
        total = np.add.reduceat(odds, positions)
        policy = odds / total[owner]
        bits = self._position_share * scores[positions] + self._move_share * np.log2(total)
        value, result = 1 / (1 + np.exp2(-bits.clip(-40, 40))), wanted[positions]

        surprise = value_importance * (result - value)
        errors = policy_importance[owner] * (wanted - policy)
        errors += self._move_share * surprise[owner] * policy
        errors[positions] = self._position_share * surprise
        rates = np.full(len(lengths), _MOVE_RATE)
        rates[positions] = _POSITION_RATE
        used, index = np.unique(features, return_inverse=True)
        self._squares[used] += np.bincount(index, errors[row]) ** 2
        steps = np.bincount(index, (rates * errors)[row])
        self._weights[used] += steps / np.sqrt(4 + self._squares[used])

        policy[positions] = 1
        value_loss = -result * np.log2(value) - (1 - result) * np.log2(1 - value)
        policy_loss = -np.add.reduceat(wanted * np.log2(policy), positions)
        return float(value_loss.mean()), float(policy_loss.mean())
