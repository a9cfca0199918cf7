"""Fits the capture reader's move priors to its own answers, and rewrites priors.h.

It reads weak strings of the games, takes the move that worked in the positions met on the way,
and fits a multinomial logit in which "no move works" is one more choice. Rebuild afterwards;
another round learns from the stronger reader.
"""

from __future__ import annotations

import argparse
import random
import textwrap
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import goeval
from goeval._core.tactics import lesson

HEADER = Path(__file__).parent.parent / "ext/goeval/_core/tactics/priors.h"
SHALLOW, DEEP = 1000, 10000  # nodes
PER_SEARCH = 150
WIDTH = lesson.FEATURES_PER_MOVE


@dataclass
class Example:
    attacking: bool
    features: np.ndarray  # a row per candidate move
    works: int  # the row of the reader's move, or -1


def collect(folder: Path, seconds: float, seed: int) -> list[Example]:
    rng = random.Random(seed)
    records = [goeval.load(path) for path in sorted(folder.rglob("*.sgf"))]
    examples: list[Example] = []
    while time.process_time() < seconds:
        record = rng.choice(records)
        length = len(record.moves)
        board = record.board(move=rng.randint(length // 4, length))
        weak = [string for string in board.strings() if len(string.liberties) < 5]
        for string in rng.sample(weak, min(len(weak), 6)):
            stone, attacking = string.stones[0], rng.random() < 0.6
            # Most strings plainly escape, and would crowd out the close calls.
            nodes = DEEP if rng.random() < 0.1 else SHALLOW
            caught, lessons = lesson.lessons(board, stone, attacking, nodes, PER_SEARCH)
            if caught or rng.random() < 0.15:
                examples += [
                    Example(side, np.frombuffer(rows, np.uint16).reshape(-1, WIDTH), works)
                    for side, rows, works in lessons
                ]
    return examples


def fit(examples: list[Example]) -> np.ndarray:
    """By Adagrad on batches, with a light pull towards zero for rare features."""
    weights, squares = np.zeros(lesson.FEATURE_COUNT), np.full(lesson.FEATURE_COUNT, 1.0)
    batches = []
    for start in range(0, len(examples), 500):
        batch = examples[start : start + 500]
        sizes = np.array([len(example.features) for example in batch])
        firsts = np.cumsum(sizes) - sizes
        works = np.array([example.works for example in batch])
        rows = np.concatenate([example.features for example in batch])
        batches.append((rows, sizes, firsts, (firsts + works)[works >= 0]))
    for epoch in range(8):
        loss = 0.0
        for rows, sizes, firsts, chosen in batches:
            scores = weights[rows].sum(axis=1)
            totals = 1 + np.add.reduceat(np.exp(scores), firsts)
            loss += np.log(totals).sum() - scores[chosen].sum()
            errors = np.exp(scores) / np.repeat(totals, sizes)
            errors[chosen] -= 1
            slope = np.bincount(rows.ravel(), np.repeat(errors, rows.shape[1]), len(weights))
            slope += 3 * weights / len(batches)
            squares += slope**2
            weights -= (0.4 if epoch < 6 else 0.1) * slope / np.sqrt(squares)
            weights[0] = 0
    print(f"{len(examples)} examples, loss {loss / len(examples):.3f}")
    return np.clip(np.round(weights * 10 / np.log(2)), -127, 127).astype(int)


def write(sides: list[np.ndarray]) -> None:
    lines = [
        "/* Written by benchmarks/tactics_priors.py. features.pxd says what each entry weighs. */",
        f"static const int8_t PRIORS[2][{lesson.FEATURE_COUNT}] = {{",
    ]
    for name, weights in zip(("attacker", "defender"), sides, strict=True):
        numbers = textwrap.wrap(", ".join(map(str, weights)), 92)
        lines += [f"    {{ /* {name} */", *(" " * 8 + line for line in numbers), "    },"]
    HEADER.write_text("\n".join([*lines, "};", ""]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a folder of SGF files")
    parser.add_argument("--seconds", type=float, default=120, help="of CPU time for examples")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    examples = collect(args.games, args.seconds, args.seed)
    random.Random(args.seed).shuffle(examples)
    write([fit([e for e in examples if e.attacking == side]) for side in (True, False)])


if __name__ == "__main__":
    main()
