"""Positions to learn from: random fights, and the weak strings of noisy games."""

import random
import shutil
import subprocess
from collections.abc import Iterator

from benchmarks import synthetic
from goeval import Board, Record, load

Fight = tuple[Board, str, str | None]  # a stone, and its rival in a race

_LETTERS = "ABCDEFGHJKLMN"
_RANDOM_MOVES = 0.15  # GNU Go alone starts too few fights


def noisy_game(seed: int) -> Record:
    """GNU Go against itself, with a random move now and then."""
    rng = random.Random(seed)
    side = rng.choice([9, 11, 13])
    program = shutil.which("gnugo") or "/usr/games/gnugo"
    options = ["--mode", "gtp", "--level", "0", "--seed", str(seed + 1), "--never-resign"]
    pipe = subprocess.PIPE
    with subprocess.Popen([program, *options], stdin=pipe, stdout=pipe, text=True) as gnugo:

        def ask(command: str) -> str:
            assert gnugo.stdout
            print(command, file=gnugo.stdin, flush=True)
            return (gnugo.stdout.readline() + gnugo.stdout.readline())[2:].strip()

        ask(f"boardsize {side}")
        board, passes, nodes = Board(side), 0, list[str]()
        while passes < 2 and len(nodes) < side * side:
            colour = board.to_play
            vertex = _LETTERS[rng.randrange(side)] + str(rng.randrange(side) + 1)
            if rng.random() < _RANDOM_MOVES and board.is_legal(colour, vertex):
                ask(f"play {colour} {vertex}")
            else:
                vertex = ask(f"genmove {colour}")
            board.play(colour, vertex)
            passes = passes + 1 if vertex == "PASS" else 0
            cell = [] if passes else [_LETTERS.index(vertex[0]), side - int(vertex[1:])]
            nodes.append(f";{colour.upper()}[{''.join(chr(97 + i) for i in cell)}]")
    return load(f"(;SZ[{side}]{''.join(nodes)})".encode())


def game_fights(games: list[Record], rng: random.Random) -> Iterator[Fight]:
    while True:
        game = rng.choice(games)
        board = game.board(rng.randint(len(game.moves) // 4, len(game.moves)))
        alive = board.pass_alive()
        weak = [s for s in board.strings() if len(s.liberties) < 9 and s.stones[0] not in alive]
        if weak:
            string = rng.choice(weak)
            shared = set(string.liberties)
            rivals = [s for s in weak if s.colour != string.colour and shared & set(s.liberties)]
            is_race = rivals and rng.random() < 0.35
            yield board, string.stones[0], rng.choice(rivals).stones[0] if is_race else None


def fights(games: int, game_share: float, rng: random.Random) -> Iterator[Fight]:
    """Endless. With no games it needs no GNU Go."""
    played = game_fights([noisy_game(rng.randrange(1 << 30)) for _ in range(games)], rng)
    made_up = synthetic.fights(rng.randrange(1 << 30))
    while True:
        yield next(played if games and rng.random() < game_share else made_up)
