"""Peak memory of a default solve, and of one GTP process over many questions. Linux only."""

import argparse
import re
import subprocess
import sys
from itertools import islice
from pathlib import Path

import synthetic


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=10_000)
    questions = parser.parse_args().questions

    # This invasion stays close, so the reader goes on for long, and asks the network too.
    stones = [("w", "C3"), ("w", "C4"), *(("b", vertex) for vertex in ("D4", "D3", "C6", "F3"))]
    for label, options in ("one second", []), ("3,000,000 nodes", ["--nodes", "3000000"]):
        engine = Engine(*options)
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


if __name__ == "__main__":
    main()
