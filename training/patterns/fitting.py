"""Fits a goal's weights to examples: logistic regression for the value, softmax for the policy."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goeval._core.reading import MODELS, Example

# By goal: the learning rates of a position and of a move, and a power for the odds that MCTS finds.
# Where fights are short, its mean over good and bad moves leaves far more doubt than there is.
_PACES = {"life": (0.035, 0.13, 1), "capture": (0.07, 0.16, 1.5), "connection": (0.06, 0.15, 1.2)}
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
    """Weights in bits, which start at zero or at `start`."""

    def __init__(self, goal: str, start: bytes | None = None) -> None:
        size, self._steps, self._position_share, self._move_share = MODELS[goal]
        self._weights, self._squares, self._sums, self._mean = np.zeros((4, size), np.float32)
        self._position_rate, self._move_rate, self._sharpness = _PACES[goal]
        self._rounds = 0
        if start:
            self._weights += np.frombuffer(start, np.int8) / self._steps

    def to_bytes(self) -> bytes:
        """Averaged over the latest rounds, which is less noisy than the last step."""
        weights = self._mean if self._rounds else self._weights
        return np.rint(weights * self._steps).clip(-127, 127).astype(np.int8).tobytes()

    def end_round(self) -> None:
        self._squares *= _FADING
        self._rounds += 1
        self._mean += 12 / (self._rounds + 11) * (self._weights - self._mean)

    def learn(self, batch: Sequence[Target]) -> tuple[float, float]:
        """One step of AdaGrad. Returns the mean cross-entropies before it, of value and policy."""
        features = np.concatenate([target.features for target in batch], dtype=np.intp)
        lengths = np.concatenate([target.lengths for target in batch])
        wanted = np.concatenate([target.wanted for target in batch])
        value_importance, policy_importance = np.array([target[3:] for target in batch]).T
        sizes = np.array([len(target.lengths) for target in batch])
        positions, owner = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(batch)), sizes)
        row, weights = np.repeat(np.arange(len(lengths)), lengths), self._weights[features]

        scores = np.bincount(row, weights, len(lengths)).clip(-40, 40)
        odds = np.exp2(scores)
        odds[positions] = 0
        total = np.add.reduceat(odds, positions)
        policy = odds / total[owner]
        bits = self._position_share * scores[positions] + self._move_share * np.log2(total)
        value, result = 1 / (1 + np.exp2(-bits.clip(-40, 40))), wanted[positions]
        if self._sharpness != 1:
            wins, loses = result**self._sharpness, (1 - result) ** self._sharpness
            result = wins / (wins + loses)

        surprise = value_importance * (result - value)
        errors = policy_importance[owner] * (wanted - policy)
        errors += self._move_share * surprise[owner] * policy
        errors[positions] = self._position_share * surprise
        rates = np.full(len(lengths), self._move_rate, np.float32)
        rates[positions] = self._position_rate
        np.add.at(self._sums, features, errors.astype(np.float32)[row])
        gradient = self._sums[features]
        self._sums[features] = 0
        self._squares[features] = squares = self._squares[features] + gradient**2
        self._weights[features] = weights + rates[row] * gradient / np.sqrt(4 + squares)

        policy[positions] = 1
        value_loss = -result * np.log2(value) - (1 - result) * np.log2(1 - value)
        policy_loss = -np.add.reduceat(wanted * np.log2(policy), positions)
        return float(value_loss.mean()), float(policy_loss.mean())
