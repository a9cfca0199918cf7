"""Positions to learn from: random fights, and the weak strings of whole games."""

import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks import synthetic
from goeval import Board
from training.patterns.records import unscored_games

Fight = tuple[Board, str, str | None]  # a stone, and its rival in a race or the friend to join

_STRIDE = 5  # moves between the positions taken from a record


def record_positions(root: Path) -> list[Board]:
    """From the games under `root` that nothing there scores, less their first quarter."""
    return [
        record.board(move)
        for _, record in unscored_games(root)
        for move in range(len(record.moves), len(record.moves) // 4 - 1, -_STRIDE)
    ]


def game_fights(boards: list[Board], rng: random.Random) -> Iterator[Fight]:
    while True:
        board = rng.choice(boards)
        alive = board.pass_alive()
        weak = [s for s in board.strings() if len(s.liberties) < 9 and s.stones[0] not in alive]
        if weak:
            string = rng.choice(weak)
            shared = set(string.liberties)
            rivals = [s for s in weak if s.colour != string.colour and shared & set(s.liberties)]
            is_race = rivals and rng.random() < 0.35
            yield board, string.stones[0], rng.choice(rivals).stones[0] if is_race else None


def fights(
    boards: list[Board], game_share: float, rng: random.Random, *, hard: bool = False
) -> Iterator[Fight]:
    """Endless. The `hard` ones have more walled-in groups, where tesuji decide."""
    played = game_fights(boards, rng)
    made_up = synthetic.fights(rng.randrange(1 << 30), (3.5, 3.5, 3) if hard else (4, 1.5, 4.5))
    while True:
        yield next(played if boards and rng.random() < game_share else made_up)
