"""The student's own games. Like weak players, it leaves groups unsettled."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional as F

from goeval import Board
from goeval.estimate.inputs import LAST_MOVES, UNPLAYABLE, encode, vertex_at
from goeval.go.handicap import fixed_points
from training.network.examples import Line, Size
from training.network.hardware import in_batches
from training.network.model import Network, predict

AT_ONCE = 128  # games, played side by side
_STRIDE = 9  # moves between labelled positions on 19x19
_HANDICAPS = 0.25  # of the games
_PAIRS = 0.4  # of the positions have the next one labelled too
_FOLLOWING = 0.0, 0.0, 1.0, 2.0  # added to the log chances near the last move: weak players answer


def student_games(
    student: Network, size: Size, games: int, rng: np.random.Generator
) -> Iterator[Line]:
    for played in range(0, games, AT_ONCE):
        for end in _play(student, size, min(AT_ONCE, games - played), rng):
            game, boards = int(rng.integers(2**32)), _sample(end, rng)
            yield Line(game, boards)
            if size[0] >= 13:
                yield Line(game, {0: _corner(boards[rng.choice(sorted(boards))], rng)})


def _play(student: Network, size: Size, games: int, rng: np.random.Generator) -> list[Board]:
    boards = [_start(size, rng) for _ in range(games)]
    temperatures = rng.uniform(0.5, 1.25, (games, 1)) + rng.uniform(-0.1, 0.1, (games, 2))
    following = rng.choice(_FOLLOWING, games)
    playing = np.arange(games)
    for turn in range(size[0] * size[1] * 11 // 10 + 5):
        logits, is_near = policies(student, [boards[i] for i in playing])
        logits = logits / temperatures[playing, turn % 2, None] + following[playing, None] * is_near
        play_by(logits, [boards[i] for i in playing], rng)
        if not len(playing := playing[[not _is_over(boards[i]) for i in playing]]):
            break
    return boards


def _start(size: Size, rng: np.random.Generator) -> Board:
    board = Board(*size, superko=True)
    if rng.random() < _HANDICAPS and min(size) >= 9:
        stones = int(rng.integers(2, min(min(size) // 2, 9) + 1))
        board.setup(black=fixed_points(*size, stones))
        board.to_play = "w"
    for _ in range(rng.choice([0, 0, 2, size[0] // 2, size[0]])):
        point = int(rng.integers(size[1])), int(rng.integers(size[0]))
        if board.is_legal(board.to_play, point):
            board.play(board.to_play, point)
    return board


@torch.no_grad()
def policies(student: Network, boards: list[Board]) -> list[NDArray[np.float32]]:
    """Each move's log chance, and 1 if it is within two lines of the last move."""

    def look(planes: Tensor, pools: Tensor) -> tuple[Tensor, Tensor]:
        policy = predict(
            student, planes, pools, pools.new_zeros(len(pools), dtype=torch.long)
        ).policy
        unplayable = torch.stack([planes[..., plane] for plane in UNPLAYABLE]).any(0).flatten(1)
        policy[:, :-1].masked_fill_(unplayable > 0, -torch.inf)
        is_near = F.max_pool2d((planes[..., LAST_MOVES.start] > 0).float(), 5, 1, 2)
        return policy, F.pad(is_near.flatten(1), (0, 1))

    return [
        found.numpy() for found in in_batches(look, AT_ONCE, *map(torch.tensor, encode(boards)))
    ]


def play_by(logits: NDArray[np.floating], boards: list[Board], rng: np.random.Generator) -> None:
    """Draws one of each board's legal moves."""
    for board, drawn in zip(boards, logits + rng.gumbel(size=logits.shape), strict=True):
        while not board.is_legal(board.to_play, move := vertex_at(board, int(drawn.argmax()))):
            drawn[drawn.argmax()] = -np.inf
        board.play(board.to_play, move)


def _is_over(board: Board) -> bool:
    return [move for _, move in board.moves[-2:]] == ["PASS", "PASS"]


def _sample(end: Board, rng: np.random.Generator) -> dict[int, Board]:
    """The last position, and others by move number, some with the one after."""
    columns, rows = end.size
    last, stride = len(end.moves), max(_STRIDE * columns // 19, 4)
    turns = {last}
    for turn in range(int(rng.integers(stride)), last, stride):
        if 0.05 < turn / (columns * rows) < 0.72 or rng.random() < 0.5:
            turns |= {turn, turn + int(rng.random() < _PAIRS)}
    boards, board = {}, end.copy()
    for turn in range(last, min(turns) - 1, -1):
        if turn in turns:
            boards[turn] = board.copy()
        if turn:
            board.undo()
    return boards


def _corner(board: Board, rng: np.random.Generator) -> Board:
    """One corner of the position on an empty board, as in a book of problems."""
    stones = board.to_array()
    stones[int(rng.integers(5, 10)) :] = stones[:, int(rng.integers(6, 12)) :] = 0
    corner = Board.from_array(stones)
    corner.to_play = str(rng.choice(["b", "w"]))
    return corner
