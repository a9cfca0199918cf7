from collections.abc import Iterable, Iterator
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from goeval._core.board import CoreBoard, StopFlag, _Point

VARIANTS: tuple[str, ...]

def string_entropy(
    board: CoreBoard, point: _Point, variant: str
) -> tuple[int | None, int, float, bool]: ...

class Capture:
    def __init__(self, board: CoreBoard, point: _Point, variant: str) -> None: ...
    def orders(self) -> Iterator[tuple[str, ...]]: ...

MAPS: tuple[str, ...]
_Maps = tuple[NDArray[np.float64], NDArray[np.bool_]]

def variant_of(name: str) -> int: ...
def line_maps(board: CoreBoard, steps: bytes, kind: int) -> _Maps: ...
def stack_maps(empty: CoreBoard, cells: bytes, kind: int, first: int, stop: StopFlag) -> _Maps: ...

INPUT_PLANES: tuple[str, ...]
INPUT_ONE: int

def write_inputs(board: CoreBoard, planes: NDArray[np.uint8], pools: NDArray[np.int16]) -> None: ...

class Views:
    def __init__(self, indices: NDArray[np.int16], area: int) -> None: ...
    def gather(
        self, planes: NDArray[np.uint8], pools: NDArray[np.int16]
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]: ...
    def scatter(self, output: NDArray[np.float32], unseen: float) -> NDArray[np.float32]: ...

def normalise_policy(planes: NDArray[np.uint8], policy: NDArray[np.float32]) -> None: ...
def normalise_ownership(
    planes: NDArray[np.uint8], owners: NDArray[np.float32], sign: int
) -> float: ...

BUILT_IN: tuple[str, ...]

class Evaluator:
    def __init__(
        self, function: object, board_type: type[CoreBoard] | None = None, address: int = 0
    ) -> None: ...

class Candidates:
    def __init__(
        self, board: CoreBoard, point: _Point, region: Iterable[_Point] | None = None
    ) -> None: ...
    def moves(self, board: CoreBoard) -> list[str]: ...

def run_search(
    candidates: Candidates,
    evaluator: Evaluator,
    depth: int,
    to_play: str | None,
    seconds: float | None,
    nodes: int | None,
    stop: StopFlag | None = None,
) -> tuple[
    Literal["captured", "uncapturable", "open"],
    float | None,
    tuple[str, ...],
    int,
    int,
    tuple[str, ...] | None,
]: ...
