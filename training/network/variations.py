"""Fights that the student plays out from labelled positions.

The reader asks the network about positions that no game reaches: either side moves first, and both
keep to one part of the board. A variation also costs far fewer moves than a whole game.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from goeval import Board
from training.network.examples import ENEMY, OWN, Arrays, Line, load, weakness_of
from training.network.model import Network
from training.network.selfplay import AT_ONCE, play_by, policies

_MEAN_MOVES = 7
_LOCAL = 0.8  # of the variations; the rest may go anywhere
_CUT_OUT = 0.3  # of the local ones stand alone on the board, as in a book of problems
_OUT_OF_TURN = 0.35
_PAIRS = 0.3  # have the position before the last move labelled too, which tells that move's cost
_FORBIDDEN = -30.0  # added to a move's log chance
_TRIES = 3  # positions, of which the one with the most stones in doubt is taken


@dataclass
class _Variation:
    game: int  # that of its start, so that a held-out game's variations are held out too
    board: Board
    moves: int
    temperature: float
    bias: NDArray[np.float64]


def variations(
    student: Network, starts: Sequence[Path], count: int, rng: np.random.Generator
) -> Iterator[Line]:
    """`starts` are files of examples of one board size."""
    files = [load(path) for path in starts]
    going: list[_Variation] = []
    while going or count:
        while count and len(going) < AT_ONCE:
            going.append(_start(files[rng.integers(len(files))], rng))
            count -= 1
        boards = [v.board for v in going]
        logits = policies(student, boards)[0] / np.array([[v.temperature] for v in going])
        play_by(logits + [v.bias for v in going], boards, rng)
        yield from (_line(v, rng) for v in going if len(v.board.moves) >= v.moves)
        going = [v for v in going if len(v.board.moves) < v.moves]


def _line(variation: _Variation, rng: np.random.Generator) -> Line:
    boards = {1: variation.board}
    if rng.random() < _PAIRS:
        boards[0] = variation.board.copy()
        boards[0].undo()
    return Line(variation.game, boards)


def _start(examples: Arrays, rng: np.random.Generator) -> _Variation:
    rows = rng.integers(len(examples["game"]), size=_TRIES)
    weaknesses = weakness_of(examples["planes"][rows], examples["ownership"][rows]).double().numpy()
    best = weaknesses.sum(1).argmax()
    row, weakness = rows[best], weaknesses[best]
    planes, black_to_play = examples["planes"][row].numpy(), bool(examples["black_to_play"][row])
    stones = np.sign(planes[..., OWN].astype(np.int8) - planes[..., ENEMY])
    stones *= 1 if black_to_play else -1
    is_open = np.ones(stones.shape, np.bool_)
    if rng.random() < _LOCAL:
        centre = divmod(rng.choice(stones.size, p=weakness / weakness.sum()), stones.shape[1])
        down, across = np.indices(stones.shape)
        distance, reach = np.hypot(down - centre[0], across - centre[1]), rng.uniform(2.5, 5.5)
        is_open = distance <= reach
        if rng.random() < _CUT_OUT:
            stones[distance > reach + 2] = 0
    board = Board.from_array(stones)
    board.to_play = "b" if black_to_play != (rng.random() < _OUT_OF_TURN) else "w"
    bias = np.append(np.where(is_open.ravel(), 0, _FORBIDDEN), _FORBIDDEN / 2)
    moves, temperature = rng.geometric(1 / _MEAN_MOVES), rng.uniform(0.6, 1.3)
    return _Variation(int(examples["game"][row]), board, moves, temperature, bias)
