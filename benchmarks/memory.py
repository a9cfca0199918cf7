"""Peak memory of a long solve, a GTP process over many questions, and a long review. Linux only."""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

import synthetic
from sgfmill import sgf

from goeval import Board


class Engine:
    def __init__(self, *options):
        command = [sys.executable, "-m", "goeval", "gtp", *options]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def ask(self, command):
        print(command, file=self.process.stdin, flush=True)
        reply = "".join(iter(self.process.stdout.readline, "\n"))
        if not reply.startswith("="):
            sys.exit(f"{command}: {reply}")

    def set_up(self, stones):
        self.ask(f"boardsize {synthetic.SIDE}")
        self.ask("gogui-setup " + " ".join(f"{colour} {vertex}" for colour, vertex in stones))

    def peak_mb(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

    def close(self):
        self.process.communicate("quit\n")


def long_game(moves):
    """Random legal moves on 19×19. They fill eyes too, so that the game goes on."""
    game, board, chance = sgf.Sgf_game(19), Board(19), random.Random(0)
    for colour in "bw" * (moves // 2):
        points = [(row, column) for row in range(19) for column in range(19)]
        legal = [point for point in points if board.is_legal(colour, point)]
        point = chance.choice(legal) if legal else None
        board.play(colour, point or "pass")
        game.extend_main_sequence().set_move(colour, point and (18 - point[0], point[1]))
    return game.serialise()


def review_peak_mb(moves):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.sgf").write_bytes(long_game(moves))
        command = [sys.executable, "-m", "goeval", "review", "game.sgf", "-o", "game.html"]
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("the review failed")
    return usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=10_000)
    parser.add_argument("--moves", type=int, default=1500)
    options = parser.parse_args()
    questions = options.questions

    # This invasion stays close, so the reader goes on for long, and asks the network too.
    stones = [("w", "C3"), ("w", "C4"), *(("b", vertex) for vertex in ("D4", "D3", "C6", "F3"))]
    for label, limit in ("one second", []), ("3,000,000 nodes", ["--nodes", "3000000"]):
        engine = Engine(*limit)
        engine.set_up(stones)
        engine.ask("goeval-solve w C3")
        print(f"Peak memory of a long solve, {label}: {engine.peak_mb():.0f} MB")
        engine.close()

    engine = Engine("--nodes", "500")
    for count, (board, stone, rival) in enumerate(islice(synthetic.fights(0), questions), 1):
        engine.set_up((s.colour, vertex) for s in board.strings() for vertex in s.stones)
        engine.ask(f"analyze_semeai {stone} {rival}" if rival else f"dragon_status {stone}")
        if count in (questions // 10, questions):
            print(f"Peak memory of one GTP process, {count:,} questions: {engine.peak_mb():.1f} MB")
    engine.close()

    peak = review_peak_mb(options.moves)
    print(f"Peak memory of a review of {options.moves:,} moves, with its page: {peak:.0f} MB")


if __name__ == "__main__":
    main()
