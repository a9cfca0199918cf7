"""An estimator with no opinion, for work that must go on where ONNX Runtime is missing."""

from collections.abc import Sequence

import numpy as np

from goeval._core.board import CoreBoard
from goeval.estimate.estimator import Estimate
from goeval.rules import AREA, Rules


class Blank:
    """Nobody owns any point, and every move is as likely as another."""

    def estimate(
        self, boards: Sequence[CoreBoard], rules: Rules = AREA, komi: float = 0.0
    ) -> list[Estimate]:
        found = []
        for board in boards:
            ownership = np.zeros(board.size[::-1], np.float32)
            policy = np.full(ownership.size + 1, 1 / (ownership.size + 1), np.float32)
            found.append(Estimate(ownership, policy, -komi, ownership.size, 0.5))
        return found
