"""Generated games: the teacher's own on small boards, and the student's on all.

The student's matter most. They are cheap, and like weak players it leaves groups unsettled.
"""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray

from goeval import Board, KataGo
from goeval.estimate.inputs import encode, index_of, membership, vertex_at
from goeval.go.handicap import fixed_points
from training.network.examples import Example, label, label_line
from training.network.model import Network, predict

Size = tuple[int, int]

POINTS_AT_ONCE = 12 * 361  # points, in the games that the student plays side by side
_STRIDE = 14  # moves between labelled positions on 19x19
_HANDICAPS = 0.25  # of the games


def teacher_game(teacher: KataGo, size: Size, rng: np.random.Generator) -> list[Example]:
    """A few random moves, and then its policy. Every position is labelled."""
    game, board, area = int(rng.integers(2**32)), Board(*size, superko=True), size[0] * size[1]
    temperature, opening = rng.uniform(0.8, 1.6), rng.integers(area // 10 + 2)
    examples: list[Example] = []
    for turn in range(area * 3 // 2):
        examples.append(label(teacher, board, game))
        if turn:
            examples[-2].lead_to(examples[-1], index_of(board, board.moves[-1][1]))
        chances = examples[-1].policy.astype(float) ** (1 / temperature)
        if turn < opening:
            chances = np.append(chances[:-1] > 0, 1e-9)
        move = vertex_at(board, int(rng.choice(area + 1, p=chances / chances.sum())))
        board.play(board.to_play, move if board.is_legal(board.to_play, move) else "PASS")
        if _is_over(board):
            break
    return examples


def student_examples(
    teacher: KataGo, student: Network, size: Size, games: int, rng: np.random.Generator
) -> Iterator[Example]:
    at_once = POINTS_AT_ONCE // (size[0] * size[1])
    for played in range(0, games, at_once):
        for end in _student_games(student, size, min(at_once, games - played), rng):
            game, boards = int(rng.integers(2**32)), _sample(end, rng)
            yield from label_line(teacher, boards, game)
            if size[0] >= 13:
                yield label(teacher, _corner(boards[rng.choice(sorted(boards))], rng), game)


def _student_games(
    student: Network, size: Size, games: int, rng: np.random.Generator
) -> list[Board]:
    boards = [_start(size, rng) for _ in range(games)]
    temperatures = {id(board): rng.uniform(0.45, 1.05) for board in boards}
    playing = boards
    for _ in range(size[0] * size[1] * 11 // 10 + 5):
        for board, policy in zip(playing, policies(student, playing), strict=True):
            play_by(policy / temperatures[id(board)], board, rng)
        if not (playing := [board for board in playing if not _is_over(board)]):
            break
    return boards


def _start(size: Size, rng: np.random.Generator) -> Board:
    board = Board(*size, superko=True)
    if rng.random() < _HANDICAPS and min(size) >= 9:
        board.setup(black=fixed_points(*size, int(rng.integers(2, min(size) // 2 + 1))))
        board.to_play = "w"
    for _ in range(rng.choice([0, 0, 2, size[0] // 2, size[0]])):
        point = int(rng.integers(size[1])), int(rng.integers(size[0]))
        if board.is_legal(board.to_play, point):
            board.play(board.to_play, point)
    return board


@torch.no_grad()
def policies(student: Network, boards: list[Board]) -> NDArray[np.float32]:
    planes, pools = encode(boards)
    inputs = map(torch.from_numpy, (planes, membership(pools, 16), np.zeros(len(boards), np.int64)))
    log_chances: NDArray[np.float32] = predict(student, *inputs).policy.numpy()
    return log_chances


def play_by(logits: NDArray[np.floating], board: Board, rng: np.random.Generator) -> None:
    """Draws one of the legal moves."""
    drawn = np.argsort(-logits - rng.gumbel(size=len(logits)))
    moves = (vertex_at(board, int(index)) for index in drawn)
    board.play(board.to_play, next(m for m in moves if board.is_legal(board.to_play, m)))


def _is_over(board: Board) -> bool:
    return [move for _, move in board.moves[-2:]] == ["PASS", "PASS"]


def _sample(end: Board, rng: np.random.Generator) -> dict[int, Board]:
    """The last position, and others by move number, some with the one after."""
    columns, rows = end.size
    last, stride = len(end.moves), max(_STRIDE * columns // 19, 4)
    turns = {last}
    for turn in range(int(rng.integers(stride)), last, stride):
        if 0.05 < turn / (columns * rows) < 0.72 or rng.random() < 0.4:
            turns |= {turn, turn + int(rng.random() < 0.4)}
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
