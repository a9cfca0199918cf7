"""The share of a regression file's captures that `attack` and `defend` get right, and prove.

    python benchmarks/tactics.py capture.tst

benchmarks/suites.py gives the score and the median time over GTP, beside GNU Go's.
"""

import argparse
from collections import Counter
from pathlib import Path

from suites import read_cases

import goeval
from goeval import attack, defend

CODES = {None: 1, "good": 2, "bad": 3}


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
    parser.add_argument("file", type=Path, help="attack and defend cases")
    parser.add_argument("--nodes", type=int, default=500_000, help="for each question")
    args = parser.parse_args()
    count_proofs(args.file, args.nodes)


if __name__ == "__main__":
    main()
