"""A line of play is a generator: it yields positions, and is sent the networks' view of each.

So the teacher chooses the next move with the same look that labels the position.
"""

import itertools
from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from goeval import Board
from goeval.estimate.inputs import vertex_at
from training.network.games import Game

Size = tuple[int, int]  # columns and rows
Stones = NDArray[np.int8]  # as `Board.to_array` gives them
Mask = NDArray[np.bool_]  # (rows, columns)


class Focus(NamedTuple):
    """Where a problem is."""

    centre: tuple[int, int]
    points: Mask  # the local moves


class Position(NamedTuple):
    board: Board
    follows: bool = False  # is one move after the line's last position
    human: tuple[int, int] = (-1, -1)  # a person's band of rank, and the point that they played
    focus: Focus | None = None


class Answer(NamedTuple):
    """For the player to move. Policies are log chances, with the pass last."""

    teacher: NDArray[np.float32]
    student: NDArray[np.float32]
    ownership: NDArray[np.float32]  # the teacher's
    surprise: float  # the divergence of the student's policy from the teacher's, within the focus


Line = Generator[Position, Answer, None]


class Material:
    """What the lines on one size of board draw on."""

    def __init__(self, size: Size, games: Sequence[Game], rng: np.random.Generator) -> None:
        self.size, self.rng = size, rng
        self.games = itertools.cycle([games[k] for k in rng.permutation(len(games))])

    def game_position(self, earliest: float, latest: float = 1.0) -> Board:
        """Between those shares of a game's length. Another size of board gets a corner of it."""
        game = next(self.games)
        board = game.board(round(game.length * self.rng.uniform(earliest, latest)))
        if board.size == self.size:
            return board
        stones = np.rot90(board.to_array(), self.rng.integers(4))
        stones = np.pad(stones, (0, max(*self.size, 19) - 19), "reflect")
        return set_up(stones[: self.size[1], : self.size[0]], board.to_play)

    def play(self, board: Board, logits: NDArray[np.float32], temperature: float) -> str:
        """Draws a legal move, and plays it."""
        drawn = logits / temperature + self.rng.gumbel(size=logits.shape)
        while not board.is_legal(board.to_play, move := vertex_at(board, int(drawn.argmax()))):
            drawn[drawn.argmax()] = -np.inf
        board.play(board.to_play, move)
        return move


def set_up(stones: Stones, to_play: str) -> Board:
    """With no last moves, and without any string that has no liberties."""
    board = Board.from_array(stones * (_breathe(stones, 1) | _breathe(stones, -1)))
    board.to_play = to_play
    return board


def _breathe(stones: Stones, colour: int) -> Mask:
    reached: Mask = ndimage.binary_propagation(stones == 0, mask=stones != -colour)
    return reached & (stones == colour)
