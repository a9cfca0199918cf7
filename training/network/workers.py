"""Tables in other processes, so that lines are played while the networks run."""

import multiprocessing
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from training.network.curriculum import COURSES
from training.network.games import Game, read_games
from training.network.lines import Material, Size
from training.network.tables import Answers, Questions, Table


class _Share(NamedTuple):
    games: Path
    part: int
    parts: int
    seed: int


class Worker:
    """It has a table for each size of board, and one of so many `parts` of the games."""

    def __init__(self, games: Path, part: int, parts: int, seed: int) -> None:
        self._process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        self._share = _Share(games, part, parts, seed)

    def advance(self, size: Size, lines: int, answers: Answers | None) -> Future[Questions]:
        return self._process.submit(_advance, self._share, size, lines, answers)

    def close(self) -> None:
        self._process.shutdown(cancel_futures=True)


def _advance(share: _Share, size: Size, lines: int, answers: Answers | None) -> Questions:
    return _table(share, size, lines).advance(answers)


@cache
def _table(share: _Share, size: Size, lines: int) -> Table:
    rng = np.random.default_rng([share.seed, share.part, *size])
    return Table(Material(size, _games(share), rng), COURSES[size].sources, lines)


@cache
def _games(share: _Share) -> list[Game]:
    return read_games(share.games)[share.part :: share.parts]
