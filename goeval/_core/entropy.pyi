from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, TypeVar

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

def count_positions(board: CoreBoard, steps: bytes) -> int: ...
def write_maps(
    board: CoreBoard,
    steps: bytes,
    variant: str,
    values: NDArray[np.float64],
    exact: NDArray[np.bool_],
) -> None: ...

PLANES: tuple[str, ...]

def line_cells(board: CoreBoard, steps: bytes) -> bytearray: ...
def write_planes(
    empty: CoreBoard,
    cells: bytes,
    planes: Sequence[int],
    out: NDArray[np.float32],
    first: int,
    stop: StopFlag,
) -> None: ...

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

_B = TypeVar("_B", bound=CoreBoard)

BUILT_IN: tuple[str, ...]

class Evaluator: ...

def built_in(name: str) -> Evaluator: ...
def from_pointer(address: int, owner: object) -> Evaluator: ...
def from_callable(function: Callable[[_B, str], float], board_type: type[_B]) -> Evaluator: ...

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
