import numpy as np
from numpy.typing import NDArray

from goeval._core.board import CoreBoard

def count_positions(board: CoreBoard, steps: bytes) -> int: ...
def write_maps(
    board: CoreBoard,
    steps: bytes,
    variant: str,
    values: NDArray[np.float64],
    exact: NDArray[np.bool_],
) -> None: ...
