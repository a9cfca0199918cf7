"""The capture reader's share of proved answers on a regression file, and its time on easy shapes.

    python benchmarks/tactics.py [capture.tst]

benchmarks/suites.py gives the score and the median time beside GNU Go's.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from suites import read_cases

import goeval
from goeval._core.board import stone_of
from goeval._core.reading import read_capture
from goeval.reading.tactics import attack, defend

CODES = {None: 1, "good": 2, "bad": 3}
# Black's stones, White's stones, and the white stone to attack.
SHAPES = {
    "atari": ("C4 D3 D5", "D4", "D4"),
    "snapback": ("B1 B2 B3 C3 D3 E3 F3 G3 G2 G1", "C1 C2 D2 E2 F2 F1", "C1"),
    "net": ("C4 C5 D3 E3", "D4 Q16", "D4"),
    "ladder across the board": ("C4 D3 E3", "D4", "D4"),
    "a stone in the open": ("", "K10", "K10"),
}


def microseconds(call, *arguments) -> float:
    def once() -> float:
        start = time.process_time()
        for _ in range(50):
            call(*arguments)
        return (time.process_time() - start) / 50 * 1e6

    return min(once() for _ in range(5))


def time_shapes() -> None:
    for name, (black, white, stone) in SHAPES.items():
        board = goeval.Board(19)
        board.setup(black=black.split(), white=white.split())
        bare = microseconds(read_capture, board, stone_of(board, stone), True, 1.0, None)
        explained = microseconds(attack, board, stone)
        print(f"{name}: {bare:.0f} µs for the verdict, {explained:.0f} µs explained")


def count_proofs(path: Path, nodes: int) -> None:
    tally: Counter[str] = Counter()
    for case in read_cases(path):
        _, name, *number = case.load.split()
        board = goeval.load(path.parent / name).board(move=int(number[0]) - 1 if number else None)
        command, stone = case.question.split()
        result = (attack if command == "attack" else defend)(board, stone, nodes=nodes)
        reply = f"{CODES[result.ko]} {result.move}" if result.success else "0"
        tally[f"{result.certainty}, {'right' if case.fits_verdict(reply) else 'wrong'}"] += 1
    for label, count in sorted(tally.items()):
        print(f"{label}: {count} ({count / tally.total():.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="attack and defend cases")
    parser.add_argument("--nodes", type=int, default=500_000, help="for each question")
    args = parser.parse_args()
    time_shapes()
    if args.file:
        count_proofs(args.file, args.nodes)


if __name__ == "__main__":
    main()
