from collections.abc import Iterable
from typing import NamedTuple

from goeval._core.board import CoreBoard
from goeval._core.clock import StopFlag
from goeval._core.evaluator import Evaluator

COUNTING: int
THREATS: int

class Finding(NamedTuple):
    wins: bool | None
    move: int | None
    sure: bool
    ko_free: bool
    odds: float  # of a win, as a ratio: from the proof numbers, or from sampling
    work: int

class Try(NamedTuple):
    move: int
    chance: float
    lines: int

class Odds(NamedTuple):
    chance: float  # that the mover wins; exactly 0 or 1 if it was read to the end
    move: int | None
    lines: int
    ko: bool  # a ko ban came up
    hunch: float  # the chance at first sight
    tries: list[Try]

class Guess(NamedTuple):
    score: float
    move: int | None
    decided: bool  # read to the end

class Count(NamedTuple):
    inside: int
    eye_size: int
    eye: float
    exact: bool

class Reader:
    @property
    def nodes(self) -> int: ...
    def __init__(
        self,
        board: CoreBoard,
        targets: Iterable[int],
        stake: Iterable[int],
        weights: bytes,
        megabytes: float,
    ) -> None: ...
    def set_region(
        self, attacker_points: Iterable[int], defender_points: Iterable[int], exits: Iterable[int]
    ) -> None: ...
    def set_style(self, shortcuts: bool, guessing: bool, reach: int = 0) -> None: ...
    def begin(
        self, attacker_first: bool, threats: int, patience: int = 0, seki_lives: bool = True
    ) -> None: ...
    def push(self, p: int) -> None: ...
    def pop(self) -> None: ...
    def judge(self) -> tuple[bool, str, bool] | None: ...
    def moves(self) -> list[int]: ...
    def prove(
        self,
        seconds: float | None,
        nodes: int | None,
        stop: StopFlag | None = None,
        first_moves: Iterable[int] | None = None,
    ) -> Finding: ...
    def sample(
        self,
        seconds: float | None,
        nodes: int | None,
        stop: StopFlag | None = None,
        first_moves: Iterable[int] | None = None,
        lines: int = ...,
    ) -> Odds: ...
    def estimate(
        self,
        seconds: float | None,
        nodes: int | None,
        stop: StopFlag | None = None,
        evaluator: Evaluator | None = None,
    ) -> Guess: ...
    def count(self) -> Count | None: ...
