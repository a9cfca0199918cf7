"""Looks near a fight for positions where the teacher's local move surprises the student.

Each such position is varied by a stone or two and played out again, so most of the teacher's time
goes on what the student has yet to learn.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from goeval import Board
from goeval.go.board import opponent
from training.network.cutting import around
from training.network.lines import Answer, Focus, Line, Mask, Material, Position, set_up

_MOST_VARIANTS = 10  # of one fight
_MOST_HELP = 7  # stones
_LONGEST = 12  # moves
_SURPRISING = 0.8  # the student gives the teacher's move under half of its chance
_IDLE = 0.01  # the teacher's chance of playing locally, once a fight is over


class _Found(NamedTuple):
    surprise: float
    board: Board


def tip(
    material: Material, board: Board, focus: Focus, stake: Mask
) -> Generator[Position, Answer, Board]:
    """Helps the side that loses the stake, a stone at a time, until moving first wins it.

    What can only just be done tends to need a tesuji.
    """
    rng, near = material.rng, around(stake, 1) & focus.points
    for attempt in range(_MOST_HELP + 2):
        answer = yield Position(board, focus=focus)
        stones, mover = board.to_array(), 1 if board.to_play == "b" else -1
        if answer.ownership[stake.ravel()].mean() > 0:
            if attempt:
                break
            board = set_up(stones, opponent(board.to_play))
            continue
        weights = near * np.choose(mover * stones + 1, [3, 1, 0]) / rng.exponential(size=near.shape)
        point = np.unravel_index(weights.argmax(), near.shape)
        stones[point] = mover if not stones[point] or rng.random() < 0.2 else 0
        board = set_up(stones, board.to_play)
    return board


def mine(material: Material, start: Board, focus: Focus) -> Line:
    rng = material.rng
    hardest = yield from _play_out(material, start, focus, patience=6)
    for _ in range(_MOST_VARIANTS):
        if rng.random() > 0.4 + 0.5 * hardest.surprise / _SURPRISING:
            return
        found = yield from _play_out(material, _varied(hardest.board, focus, rng), focus, 0)
        if found.surprise > hardest.surprise * rng.uniform(0.4, 1):
            hardest = found


def _play_out(
    material: Material, start: Board, focus: Focus, patience: int
) -> Generator[Position, Answer, _Found]:
    """Returns the most surprising position. A line goes on for a few moves after each surprise."""
    board, rng, hardest = start.copy(), material.rng, _Found(0.0, start)
    outside = np.append(np.where(focus.points, 0, -100), [-60]).astype(np.float32)
    for turn in range(_LONGEST):
        answer = yield Position(board, follows=turn > 0, focus=focus)
        if answer.surprise > hardest.surprise:
            hardest = _Found(answer.surprise, board.copy())
        patience -= 3 if np.exp(answer.teacher + outside).sum() < _IDLE else 1
        if answer.surprise > _SURPRISING:
            patience = max(patience, int(rng.integers(1, 5)))
        if patience <= 0:
            break
        is_students = rng.random() < 0.25
        policy, temperature = (answer.student, 1.0) if is_students else (answer.teacher, 0.6)
        if material.play(board, policy + outside, temperature) == "PASS":
            break
    return hardest


def _varied(board: Board, focus: Focus, rng: np.random.Generator) -> Board:
    """With a local stone or two added, removed or moved, or with the other side to play."""
    stones = board.to_array()
    if rng.random() < 0.1:
        return set_up(stones, opponent(board.to_play))
    near = np.argwhere(focus.points & around(stones != 0, 1)).tolist() or [[*focus.centre]]
    for _ in range(rng.integers(1, 4)):
        row, column = near[rng.integers(len(near))]
        colour = stones[row, column]
        stones[row, column] = 0 if colour else rng.choice([1, -1])
        row, column = np.clip(rng.integers(-1, 2, 2) + np.array([row, column]), 0, len(stones) - 1)
        if colour and not stones[row, column] and rng.random() < 0.5:
            stones[row, column] = colour
    return set_up(stones, board.to_play)
