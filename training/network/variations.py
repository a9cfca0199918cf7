"""Fights that the student plays out from labelled positions.

The reader asks the network about positions that no game reaches: either side moves first, and both
keep to one part of the board. A variation also costs far fewer moves than a whole game.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from goeval import Board, KataGo
from training.network.examples import Example, label_line
from training.network.model import Network
from training.network.selfplay import POINTS_AT_ONCE, play_by, policies

_MEAN_MOVES = 7
_LOCAL = 0.7  # of the variations; the rest may go anywhere
_CUT_OUT = 0.25  # of the local ones stand alone on the board, as in a book of problems
_OUT_OF_TURN = 0.35
_PAIRS = 0.4  # have the position before the last move labelled too, which tells that move's cost
_FORBIDDEN = -30.0  # added to a move's log chance


@dataclass
class _Variation:
    game: int  # that of its start, so that a held-out game's variations are held out too
    board: Board
    moves: int
    temperature: float
    bias: NDArray[np.float64]


def variation_examples(
    teacher: KataGo, student: Network, starts: Iterable[Path], count: int, rng: np.random.Generator
) -> Iterator[Example]:
    """`starts` are files of examples of one board size."""
    files = [np.load(path) for path in starts]
    games, stones, black_to_play, ownership = (
        np.concatenate([file[name] for file in files])
        for name in ("game", "stones", "black_to_play", "ownership")
    )
    usable = np.flatnonzero(np.count_nonzero(stones, axis=(1, 2)) > stones[0].size // 20)
    at_once = POINTS_AT_ONCE // stones[0].size
    for done in range(0, count, at_once):
        variations = [
            _start(int(games[i]), stones[i].copy(), black_to_play[i], ownership[i] / 127, rng)
            for i in rng.choice(usable, min(at_once, count - done))
        ]
        while going := [v for v in variations if len(v.board.moves) < v.moves]:
            for v, policy in zip(going, policies(student, [v.board for v in going]), strict=True):
                play_by(policy / v.temperature + v.bias, v.board, rng)
        for variation in variations:
            boards = {1: variation.board}
            if rng.random() < _PAIRS:
                boards[0] = variation.board.copy()
                boards[0].undo()
            yield from label_line(teacher, boards, variation.game)


def _start(
    game: int,
    stones: NDArray[np.int8],
    black_to_play: bool,
    ownership: NDArray[np.float64],
    rng: np.random.Generator,
) -> _Variation:
    is_open = np.ones(stones.shape, np.bool_)
    if rng.random() < _LOCAL:
        distance = _distance_to_weak_stone(stones, ownership, rng)
        reach = rng.uniform(2.5, 5.5)
        is_open = distance <= reach
        if rng.random() < _CUT_OUT:
            stones[distance > reach + 2] = 0
    board = Board.from_array(stones)
    board.to_play = "b" if black_to_play != (rng.random() < _OUT_OF_TURN) else "w"
    bias = np.append(np.where(is_open.ravel(), 0, _FORBIDDEN), _FORBIDDEN / 2)
    return _Variation(game, board, rng.geometric(1 / _MEAN_MOVES), rng.uniform(0.6, 1.2), bias)


def _distance_to_weak_stone(
    stones: NDArray[np.int8], ownership: NDArray[np.float64], rng: np.random.Generator
) -> NDArray[np.float64]:
    """Draws a stone, the more likely the less sure its fate is."""
    chances = (stones != 0) * (1.02 - np.abs(ownership)) ** 2
    row, column = divmod(rng.choice(stones.size, p=chances.ravel() / chances.sum()), len(stones[0]))
    rows, columns = np.indices(stones.shape)
    distance: NDArray[np.float64] = np.hypot(rows - row, columns - column)
    return distance
