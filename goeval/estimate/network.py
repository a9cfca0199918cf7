"""The built-in network, run by ONNX Runtime. `training/network/` makes its weights."""

import math
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goeval._core.board import CoreBoard, cells
from goeval.errors import GoevalError
from goeval.estimate.estimator import Estimate, Window
from goeval.estimate.inputs import UNPLAYABLE, encode, membership, turn, turn_back
from goeval.rules import AREA, Rules
from goeval.weights import read_weights

WEIGHTS = Path(__file__).with_name("network.onnx")
_POINTS_AT_ONCE = 1500  # more no longer fit the processor's cache


@cache
def _session(weights: Path) -> Any:
    # Its official builds report to Microsoft from the import on, unless this is set by then.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        import onnxruntime
    except ImportError as error:
        raise GoevalError(f"cannot load ONNX Runtime: {error}") from None

    onnxruntime.disable_telemetry_events()  # for builds that ignore the variable
    options = onnxruntime.SessionOptions()
    options.enable_mem_pattern = False  # it would keep a plan for each shape of window, for ever
    options.intra_op_num_threads = 1  # callers run positions in parallel, and results repeat
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(read_weights(weights), options, ["CPUExecutionProvider"])


class Network:
    """It averages its answers over the first `symmetries` of the board's eight."""

    def __init__(self, symmetries: int = 1, weights: Path | None = None) -> None:
        self._symmetries = symmetries
        self._session = _session(weights or WEIGHTS)

    def estimate(
        self, boards: Sequence[CoreBoard], rules: Rules = AREA, komi: float = 0.0
    ) -> list[Estimate]:
        step = max(_POINTS_AT_ONCE // math.prod(boards[0].size), 1) if boards else 1
        parts = (boards[start : start + step] for start in range(0, len(boards), step))
        return [found for part in parts for found in self._estimate(part, rules, komi)]

    def look_within(
        self, boards: Sequence[CoreBoard], window: Window
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """One view of a part of the board, in as small a part of the time. The rest gets 0."""
        planes, pools = encode(boards)
        ownership, policy = np.zeros((2, *planes.shape[:3]), np.float32)
        planes, pools = planes[:, *window], pools[:, *window]
        moves, owners, *_ = self._look(planes, pools, 0)
        signs = np.array([[1 if board.to_play == "b" else -1] for board in boards])
        ownership[:, *window] = (signs * _ownership(owners)).reshape(planes.shape[:3])
        moves = moves[:, :-1].reshape(planes.shape[:3])  # a window's pass is not trained
        policy[:, *window] = np.exp(moves - moves.max((1, 2), keepdims=True)) * _playable(planes)
        return ownership.reshape(len(boards), -1), policy.reshape(len(boards), -1)

    def _estimate(self, boards: Sequence[CoreBoard], rules: Rules, komi: float) -> list[Estimate]:
        planes, pools = encode(boards)
        views = [self._look(planes, pools, symmetry) for symmetry in range(self._symmetries)]
        policy, ownership, leads, deviations, cost, human = (
            np.mean(outputs, axis=0) for outputs in zip(*views, strict=True)
        )
        policy = np.exp(policy)
        policy[:, :-1] *= _playable(planes).reshape(len(boards), -1)
        policy[:, -1] += 1e-12
        policy /= policy.sum(1, keepdims=True)
        human = np.exp(human) * _playable(planes).reshape(len(boards), 1, -1)
        human /= human.sum(2, keepdims=True).clip(min=1e-30)
        found = []
        for i, board in enumerate(boards):
            sign = 1 if board.to_play == "b" else -1
            lead = sign * float(leads[i]) - komi
            if rules.counts_territory:
                lead -= _surplus_of_moves(board)
            deviation = max(float(deviations[i]), 1.0)
            winrate = (1 + math.erf(lead / deviation / math.sqrt(2))) / 2
            owners = sign * _ownership(ownership[i]).reshape(planes.shape[1:3])
            found.append(Estimate(owners, policy[i], lead, deviation, winrate, cost[i], human[i]))
        return found

    def _look(self, planes: NDArray[np.uint8], pools: NDArray[np.int16], symmetry: int) -> Any:
        turned = turn(planes, symmetry).astype(np.float32, order="C")
        # An empty pool, as in training's batches, so that other boards' pools change nothing.
        members = np.pad(membership(turn(pools, symmetry)), ((0, 0), (0, 0), (0, 1)))
        members = members.astype(np.float32)
        outputs = self._session.run(None, {"planes": turned, "members": members})
        if not symmetry:
            return outputs
        area = members.shape[1]
        order = turn_back(np.arange(area).reshape(1, *turned.shape[1:3]), symmetry).ravel()
        order = np.append(order, area)
        return [out[..., order[: out.shape[-1]]] if out.ndim > 1 else out for out in outputs]


def _playable(planes: NDArray[np.uint8]) -> NDArray[np.bool_]:
    return np.logical_not(planes[..., UNPLAYABLE].any(3))


def _ownership(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    owners: NDArray[np.float32] = np.tanh(logits / 2)
    return owners


def _surplus_of_moves(board: CoreBoard) -> float:
    """How many more stones Black will have played. Area counts them, and territory does not."""
    stones, taken = cells(board), board.captures
    so_far = stones.count(1) + taken["w"] - stones.count(2) - taken["b"]
    return so_far + (0.5 if board.to_play == "b" else -0.5)
