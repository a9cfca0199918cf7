from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from goeval._core.board import CoreBoard

PLANES: tuple[str, ...]

def line_cells(board: CoreBoard, steps: bytes) -> bytearray: ...

class PlaneJob:
    def __init__(
        self,
        size: tuple[int, int],
        positions: int,
        cells: bytearray,
        planes: Sequence[str],
        out: NDArray[np.float32],
    ) -> None: ...
    def work(self) -> None: ...
    def cancel(self) -> None: ...
    def check(self) -> None: ...
