"""Points are the core's, and every result is for the side to move."""

from collections.abc import Iterable
from typing import NamedTuple

from goeval._core.board import CoreBoard, StopFlag
from goeval._core.entropy import Evaluator
from goeval._core.truth import Truth

ENDLESS: int  # for `prove`: any number of ko threats
MODELS: dict[str, tuple[int, int, float, float]]  # see reading.pyx
THREATS: int  # so many ko threats stand for winning every ko

class Judgement(NamedTuple):
    wins: Truth  # UNKNOWN if it takes a search to tell
    reason: str | None
    exact: bool  # no heuristic went into it

class ProofResult(NamedTuple):
    wins: Truth  # UNKNOWN if a limit came first
    move: int | None
    exact: bool  # no heuristic went into it; the region's walls are still assumed
    ko_free: bool  # it holds whoever has the ko threats
    odds: float  # of a win: the disproof number over the proof number
    nodes: int

class Edge(NamedTuple):
    move: int
    value: float
    visits: int

class MctsResult(NamedTuple):
    value: float  # the win probability; exactly 0 or 1 if it was read to the end
    move: int | None
    visits: int
    ko: bool  # a ko ban came up
    static_value: float  # before any search
    edges: list[Edge]

class Example(NamedTuple):
    search: MctsResult
    moves: list[int]  # all that the goal lists
    features: list[list[int]]  # the weights of the position, then of each move; or none at all

class AlphaBetaResult(NamedTuple):
    score: float
    move: int | None
    decided: bool  # read to the end

class EyeCount(NamedTuple):
    inside: int
    eye_size: int
    eye: float
    exact: bool

class CaptureResult(NamedTuple):
    wins: Truth  # if need be by ko; UNKNOWN if a limit left it in doubt
    code: int  # the best guess, as in GNU Go: 0 fails, 1 works, 2 a good ko, 3 a bad ko
    move: int | None
    proved: bool
    line: list[int]
    nodes: int

def race_lead(
    liberties: int, eye_size: int, other_liberties: int, other_eye_size: int, shared: int
) -> int: ...
def estimate_fight(
    reader: Reader,
    seconds: float | None,
    nodes: int | None,
    stop: StopFlag | None,
    evaluator: Evaluator | None,
) -> AlphaBetaResult: ...
def read_connection(
    reader: ConnectionReader, cutting: bool, seconds: float | None, nodes: int | None
) -> tuple[int, int]: ...
def read_capture(
    board: CoreBoard,
    stone: int,
    attacking: bool,
    seconds: float | None,
    nodes: int | None,
    stop: StopFlag | None = None,
    explain: bool = False,
    weights: bytes | None = None,
) -> CaptureResult: ...

class Reader:
    @property
    def nodes(self) -> int: ...
    def begin(
        self, attacker_first: bool, threats: int, passes: int = 0, seki_lives: bool = True
    ) -> None: ...
    def push(self, p: int) -> None: ...
    def pop(self) -> None: ...
    def judge(self) -> Judgement: ...
    def moves(self) -> list[int]: ...
    def prove(
        self,
        seconds: float | None,
        nodes: int | None,
        stop: StopFlag | None = None,
        first_moves: Iterable[int] | None = None,
    ) -> ProofResult: ...
    def set_walls(self, stones: Iterable[int]) -> None: ...
    def prove_zone(
        self,
        wins: bool,
        seconds: float | None,
        nodes: int | None,
        stop: StopFlag | None = None,
        first_moves: Iterable[int] | None = None,
    ) -> int: ...
    def zone(self, index: int) -> tuple[list[int], dict[int, int]]: ...
    def mcts(
        self,
        seconds: float | None,
        nodes: int | None,
        stop: StopFlag | None = None,
        first_moves: Iterable[int] | None = None,
        visits: int = ...,
    ) -> MctsResult: ...
    def unsolved_moves(self) -> list[int]: ...
    def learn_from(self, other: Reader) -> None: ...
    def example(self) -> Example | None: ...

class CaptureReader(Reader):
    def __init__(self, board: CoreBoard, stone: int, weights: bytes | None = None) -> None: ...

class ConnectionReader(Reader):
    def __init__(
        self,
        board: CoreBoard,
        first: int,
        second: int,
        megabytes: float,
        weights: bytes | None = None,
    ) -> None: ...
    def set_region(self, points: Iterable[int]) -> None: ...

class LifeReader(Reader):
    def __init__(
        self,
        board: CoreBoard,
        targets: Iterable[int],
        rivals: Iterable[int],
        megabytes: float,
        weights: bytes | None = None,
    ) -> None: ...
    def set_region(
        self, attacker_points: Iterable[int], defender_points: Iterable[int], exits: Iterable[int]
    ) -> None: ...
    def set_pruning(self, shortcuts: bool, heuristics: bool, reach: int = 0) -> None: ...
    def count_eye(self) -> EyeCount | None: ...
