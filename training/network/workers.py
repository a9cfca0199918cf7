"""Tables in other processes, so that lines are played while the networks run."""

import multiprocessing
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np

from training.network.curriculum import COURSES
from training.network.games import Game, read_games
from training.network.lines import Material, Size
from training.network.tables import Answers, Questions, Table


class Worker:
    """It has a table for each size of board, and one of so many `parts` of the games."""

    def __init__(self, games: Path, part: int, parts: int, seed: int) -> None:
        self._process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        self._share = games, part, parts, seed

    def advance(self, size: Size, lines: int, answers: Answers | None) -> Future[Questions]:
        return self._process.submit(_advance, answers, size, lines, *self._share)

    def close(self) -> None:
        self._process.shutdown(cancel_futures=True)


def _advance(answers: Answers | None, *table: object) -> Questions:
    return _table(*table).advance(answers)


@cache
def _table(size: Size, lines: int, games: Path, part: int, parts: int, seed: int) -> Table:
    rng = np.random.default_rng([seed, part, *size])
    return Table(Material(size, _games(games, part, parts), rng), COURSES[size].sources, lines)


@cache
def _games(path: Path, part: int, parts: int) -> list[Game]:
    return read_games(path)[part::parts]
