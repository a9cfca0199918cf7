"""Fits the reader's pattern weights to its own reading, and writes them into the package.

    python benchmarks/fit_patterns.py --minutes 5 [--games DIR] [--afresh]

It reads random fights, and groups from games that GNU Go plays against itself with a random move
now and then. Each position that it solves on the way is a lesson: this move won, this side wins.
"""

import argparse
import random
import shutil
import subprocess
import time
from pathlib import Path

import synthetic

import goeval
from goeval._core.board import vertex_of
from goeval._core.reader.reader import Reader
from goeval.go.reading import weights
from goeval.go.reading.layout import Layout, stones_of
from goeval.go.solve import arena_at

GAMES = 60
NODES = 8000


def noisy_game(seed):
    """As SGF. GNU Go alone starts too few fights."""
    rng = random.Random(seed)
    side = rng.choice([9, 11, 13])
    program = shutil.which("gnugo") or "/usr/games/gnugo"
    options = ["--mode", "gtp", "--level", "0", "--seed", str(seed + 1), "--never-resign"]
    pipe = subprocess.PIPE
    with subprocess.Popen([program, *options], stdin=pipe, stdout=pipe, text=True) as gnugo:

        def ask(command):
            print(command, file=gnugo.stdin, flush=True)
            return (gnugo.stdout.readline() + gnugo.stdout.readline())[2:].strip()

        ask(f"boardsize {side}")
        board, passes, nodes = goeval.Board(side), 0, []
        while passes < 2 and len(nodes) < side * side:
            colour = board.to_play
            vertex = "ABCDEFGHJKLMN"[rng.randrange(side)] + str(rng.randrange(side) + 1)
            if rng.random() < 0.15 and board.is_legal(colour, vertex):
                ask(f"play {colour} {vertex}")
            else:
                vertex = ask(f"genmove {colour}")
            board.play(colour, vertex)
            passes = passes + 1 if vertex == "PASS" else 0
            cell = [] if passes else ["ABCDEFGHJKLMN".index(vertex[0]), side - int(vertex[1:])]
            nodes.append(f";{colour.upper()}[{''.join(chr(97 + i) for i in cell)}]")
    return f"(;SZ[{side}]{''.join(nodes)})"


def game_fights(records, rng):
    """Endless (board, stone, rival stone or None)."""
    while True:
        record = rng.choice(records)
        board = record.board(rng.randint(len(record.moves) // 4, len(record.moves)))
        layout = Layout(board)
        weak = [
            chain
            for chain in layout.chains()
            if len(chain.stones) > 1
            and len(chain.liberties) < 9
            and chain.stones[0] not in layout.pass_alive
        ]
        if weak:
            chain = rng.choice(weak)
            rivals = [enemy for enemy in layout.enemies(chain) if enemy in weak]
            rival = rng.choice(rivals) if rivals and rng.random() < 0.15 else None
            yield (
                board,
                vertex_of(board, chain.stones[0]),
                rival and vertex_of(board, rival.stones[0]),
            )


def practise(fight, fit, rng):
    """Reads one fight with each side first, and returns the new (weights, squares)."""
    arena = arena_at(*fight)
    defender = arena.group[0].colour
    targets, stake = arena.sides(defender)
    region = arena.region(defender, rng.choice([1, 2, 2]))
    reader = Reader(fight[0], stones_of(targets), stones_of(stake), fit[0], 16)
    reader.fit(fit[1])
    reader.set_region(region.attacker, region.defender, region.exits)
    reader.set_style(True, True, rng.choice([3, 3, 4]))
    for attacker_first in (False, True):
        reader.begin(attacker_first, rng.choice([0, 0, 1, -1]))
        reader.prove(None, NODES)
    return reader.fitted()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=5, help="of processor time")
    parser.add_argument("--games", type=Path, default=Path("build/noisy-games"), help="kept here")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--afresh", action="store_true", help="start from zero, after new traits")
    arguments = parser.parse_args()

    arguments.games.mkdir(parents=True, exist_ok=True)
    paths = [arguments.games / f"{seed}.sgf" for seed in range(GAMES)]
    for seed, path in enumerate(paths):
        if not path.exists():
            path.write_text(noisy_game(seed))
    rng = random.Random(arguments.seed)
    sources = synthetic.fights(arguments.seed), game_fights([*map(goeval.load, paths)], rng)

    fit = weights.ZERO if arguments.afresh else weights.shipped(), weights.ZERO
    end, count = time.process_time() + 60 * arguments.minutes, 0
    while time.process_time() < end:
        fit = practise(next(rng.choice(sources)), fit, rng)
        count += 1
        if count % 500 == 0:
            weights.PATH.write_text(weights.to_text(fit[0]))
    weights.PATH.write_text(weights.to_text(fit[0]))
    print(f"fitted on {count} fights")


if __name__ == "__main__":
    main()
