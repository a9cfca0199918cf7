"""The built-in network, run by ONNX Runtime. `training/network/` makes its weights."""

import math
import os
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from threading import get_ident
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goeval._core.board import CoreBoard, cells, stone_hash
from goeval._core.entropy import Views, normalise_ownership, normalise_policy
from goeval.drawing.grid import Window
from goeval.errors import GoevalError
from goeval.estimate.estimator import Estimate, winrate_of
from goeval.estimate.inputs import encode, turn
from goeval.rules import AREA, Rules
from goeval.weights import read_weights

WEIGHTS = Path(__file__).with_name("network.onnx")
_POINTS_AT_ONCE = 1500  # more no longer fit the processor's cache
_OUTPUTS = ["policy", "ownership", "lead", "deviation", "cost", "human"]
_SEARCHED = _OUTPUTS[:4]

# Its `deviation` is the teacher's. Its own error in the lead adds to that, and grows with the
# stones whose fate it doubts.
_LEAST_ERROR, _ERROR_A_STONE = 1.0, 0.19

_Floats = NDArray[np.float32]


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


@cache
def _idle_sessions(weights: Path) -> dict[int, Any]:
    """By the thread that last ran each. A shared one would pass buffers between cores' caches."""
    return {get_ident(): _session(weights)}


class Network:
    """It averages its answers over so many `symmetries` of the board's eight.

    The first changes with each stone played. So errors average out along a line, while rival moves
    share theirs, and compare well.
    """

    def __init__(self, symmetries: int = 1, weights: Path | None = None) -> None:
        self._symmetries, self._weights = symmetries, weights or WEIGHTS
        self._idle = _idle_sessions(self._weights)

    def estimate(
        self, boards: Sequence[CoreBoard], rules: Rules = AREA, komi: float = 0.0
    ) -> list[Estimate]:
        step = max(_POINTS_AT_ONCE // math.prod(boards[0].size), 1) if boards else 1
        found = []
        for part in (boards[start : start + step] for start in range(0, len(boards), step)):
            planes, pools = encode(part)
            runs = [self._run(part, planes, pools, k, _OUTPUTS) for k in range(self._symmetries)]
            means = (
                sum(outputs[1:], outputs[0]) / len(runs) for outputs in zip(*runs, strict=True)
            )
            found += _estimates(part, planes, rules, komi, *means)
        return found

    def sample(
        self, boards: Sequence[CoreBoard], rules: Rules, komi: float, window: Window | None = None
    ) -> list[Estimate]:
        """For a search: under one symmetry, and without `cost` and `human`.

        Through a `window`, only the ownership and the policy there mean anything.
        """
        planes, pools = encode(boards)
        outputs = self._run(boards, planes, pools, 0, _SEARCHED, window)
        if window:
            outputs[0][:, -1] = -np.inf  # a window's pass is not trained
        return _estimates(boards, planes, rules, komi, *outputs)

    def _run(
        self,
        boards: Sequence[CoreBoard],
        planes: NDArray[np.uint8],
        pools: NDArray[np.int16],
        symmetry: int,
        names: list[str],
        window: Window | None = None,
    ) -> list[_Floats]:
        """Shows each board turned, and puts the outputs back in the board's reading order."""
        size, seen = boards[0].size, window or Window(*map(range, planes.shape[1:3]))
        count = 8 if len(seen.rows) == len(seen.columns) else 4  # a batch has one shape
        # A window has no distant errors for rival moves to share, so each takes its own symmetry.
        turns = (stone_hash(board) if window else sum(_stones_played(board)) for board in boards)
        indices = [_view(size, seen, symmetry ^ each % count) for each in turns]
        views = Views(np.array(indices, order="C"), math.prod(size))
        shown, members = views.gather(planes, pools)
        try:
            session = self._idle.pop(get_ident(), None) or self._idle.popitem()[1]
        except KeyError:
            session = _session(self._weights)
        outputs = session.run(names, {"planes": shown, "members": members})
        self._idle[get_ident()] = session
        return [
            views.scatter(each, 0.0 if name == "ownership" else -np.inf) if each.ndim > 1 else each
            for name, each in zip(names, outputs, strict=True)
        ]


@lru_cache(256)
def _view(size: tuple[int, int], window: Window, symmetry: int) -> NDArray[np.int16]:
    """The index on the board of each point that the network is shown."""
    indices = np.add.outer(size[0] * np.array(window.rows), np.array(window.columns))
    return np.array(turn(indices[None], symmetry)[0], np.int16)


def _estimates(
    boards: Sequence[CoreBoard],
    planes: NDArray[np.uint8],
    rules: Rules,
    komi: float,
    *outputs: _Floats,
) -> list[Estimate]:
    """From the network's outputs, which are for the side to play, by area and before komi."""
    found = []
    for board, its_planes, policy, owners, area_lead, deviation, *rest in zip(
        boards, planes, *outputs, strict=True
    ):
        sign = 1 if board.to_play == "b" else -1
        normalise_policy(its_planes, policy)
        lead = sign * float(area_lead) - komi
        if rules.counts_territory:
            lead -= _surplus_of_moves(board)
        cost, human = rest or (None, None)
        for band in () if human is None else human:
            normalise_policy(its_planes, band)
        variance = normalise_ownership(its_planes, owners, sign)
        owners = owners.reshape(its_planes.shape[:2])
        spread = math.hypot(deviation, _LEAST_ERROR + _ERROR_A_STONE * variance)
        found.append(Estimate(owners, policy, lead, spread, winrate_of(lead, spread), cost, human))
    return found


def _stones_played(board: CoreBoard) -> tuple[int, int]:
    """By Black and by White."""
    stones, taken = cells(board), board.captures
    return stones.count(1) + taken["w"], stones.count(2) + taken["b"]


def _surplus_of_moves(board: CoreBoard) -> float:
    """How many more stones Black will have played. Area counts them, and territory does not."""
    black, white = _stones_played(board)
    return black - white + (0.5 if board.to_play == "b" else -0.5)
