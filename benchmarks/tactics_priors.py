"""Fits the capture reader's priors to its own deeper readings, and rewrites priors.h.

It reads weak strings from a folder of games, disturbed by a few random stones, and fits a
multinomial logit in which "no move works" is one more choice. Each round reads with the priors of
the round before, so it can start from nothing. Rebuild afterwards, and run it again with another
seed until the reader stops gaining.
"""

from __future__ import annotations

import argparse
import random
import textwrap
import time
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from corpus import records

import goeval
from goeval._core.board import indices_of, point_of, vertex_of
from goeval._core.tactics import lesson, moves
from goeval._core.tactics.question import ask

HEADER = Path(__file__).parent.parent / "ext/goeval/_core/tactics/priors.h"
PER_NAT = lesson.SCORE_PER_DOUBLING / np.log(2)
ROUND, BATCH = 100_000, 1000  # lessons
HUMILITY = 0.002  # the share of each lesson spread over all choices, lest a blind spot teach itself
KEPT = 0.4  # the share of the present priors in the new ones
GLANCE = 20  # nodes
VARIATIONS = 6  # of each question that the priors misjudge

Point = tuple[int, int]
Question = tuple[goeval.Board, Point, bool]  # the board, a stone, and whether to attack it
Lesson = tuple[bool, bytes, bytes]


def disturb(board: goeval.Board, centre: Point, changes: int, rng: random.Random) -> None:
    """Games are too polite for kos, throw-ins and tight races."""
    columns, rows = board.size
    for _ in range(changes):
        row, column = (round(rng.gauss(at, 1.7 + changes / 30)) for at in centre)
        colour = rng.choice("bw")
        if not (0 <= row < rows and 0 <= column < columns):
            continue
        if board.is_legal(colour, (row, column)):
            board.play(colour, (row, column))
        elif rng.random() < 0.4:
            board.setup(empty=[(row, column)])


def is_weak(board: goeval.Board, stone: Point) -> bool:
    return board[stone] is not None and len(board.string(stone).liberties) < 5


def questions(games: list[goeval.Record], rng: random.Random) -> Iterator[Question]:
    """Mostly close calls: strings that can be caught, before and after a move to save them."""
    while True:
        game = rng.choice(games)
        start = game.board(move=rng.randint(len(game.moves) // 5, len(game.moves)))
        weak = [s for s in start.strings() if len(s.liberties) < 7]
        for string in rng.sample(weak, min(len(weak), 8)):
            board = start.copy()
            stone = indices_of(board, point_of(board, rng.choice(string.stones)))
            disturb(board, stone, rng.choice([0, 1, 2, 3, 5, 8, 12, 20, 35]), rng)
            if not is_weak(board, stone):
                continue
            if not ask(board, stone, True, None, GLANCE)[0]:
                if rng.random() < 0.25:
                    yield board, stone, True
                continue
            yield board, stone, rng.random() < 0.5
            move = ask(board, stone, False, None, GLANCE)[1]
            if move is not None and rng.random() < 0.5:
                board, vertex = board.copy(), vertex_of(board, move)
                if board.is_legal(board[stone], vertex):
                    board.play(board[stone], vertex)
                    yield board, stone, True


def variations(question: Question, count: int, rng: random.Random) -> Iterator[Question]:
    for _ in range(count):
        board, stone = question[0].copy(), question[1]
        disturb(board, stone, rng.randint(2, 5), rng)
        if is_weak(board, stone) and board != question[0]:
            yield board, stone, question[2] != (rng.random() < 0.3)


def lessons(fresh: Iterator[Question], nodes: int, rng: random.Random) -> Iterator[Lesson]:
    """Surprises and kos breed, so that the priors learn where they cannot be trusted."""
    bred: deque[Question] = deque(maxlen=5000)
    while True:
        question = bred.popleft() if bred and rng.random() < 0.6 else next(fresh)
        code, found = lesson.lessons(*question, nodes, 10 ** rng.uniform(-5, -3.5))
        if code is not None and code != ask(*question, None, GLANCE)[0]:
            bred.extend(variations(question, VARIATIONS, rng))
        elif code in (2, 3):
            bred.extend(variations(question, 2, rng))
        yield from found


class Priors:
    """One side's weights, fitted by RMSProp with a pull towards zero for rare features."""

    def __init__(self, table: np.ndarray) -> None:
        self.weights = (table / PER_NAT).astype(np.float32)
        self.squares = np.zeros(len(table), np.float32)

    def learn(self, batch: list[Lesson], rate: float) -> float:
        """Takes one step, and returns the batch's loss before it."""
        rows = np.frombuffer(b"".join(rows for _, rows, _ in batch), np.uint16).astype(np.intp)
        chances = np.frombuffer(b"".join(chances for *_, chances in batch), np.float32)
        sizes = np.array([len(chances) // 4 for *_, chances in batch])
        chances = (1 - HUMILITY) * chances + np.repeat(HUMILITY / sizes, sizes)
        scores = np.einsum("ij->i", self.weights.take(rows).reshape(len(chances), -1))
        odds = np.exp(scores.astype(float))
        guesses = odds / np.repeat(np.add.reduceat(odds, np.cumsum(sizes) - sizes), sizes)
        errors = np.repeat(guesses - chances, lesson.FEATURES_PER_MOVE)
        slope = np.bincount(rows, errors, len(self.weights)).astype(np.float32)
        self.squares += slope**2 - 0.002 * self.squares
        self.weights -= rate * (slope + 0.004 * self.weights) / np.sqrt(self.squares + 4)
        self.weights[0] = 0
        return float(-chances @ np.log(guesses))


def table_of(weights: np.ndarray) -> np.ndarray:
    return np.clip(np.round(weights * PER_NAT), -127, 127).astype(np.int8)


def write(tables: list[np.ndarray]) -> None:
    lines = [
        "/* Written by benchmarks/tactics_priors.py. features.pyx says what each entry weighs. */",
        f"static int8_t PRIORS[2][{lesson.FEATURE_COUNT}] = {{",
    ]
    for name, table in zip(("attacker", "defender"), tables, strict=True):
        numbers = textwrap.wrap(" ".join(f"{weight}," for weight in table), 140)
        lines += [f"{{ /* {name} */", *(line.replace(" ", "") for line in numbers), "},"]
    HEADER.write_text("\n".join([*lines, "};", ""]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a folder of SGF files")
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time")
    parser.add_argument("--nodes", type=int, default=2000, help="for each question")
    parser.add_argument("--rate", type=float, default=0.15, help="it falls to a fifth by the end")
    parser.add_argument("--afresh", action="store_true", help="forget the present priors")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    stream = lessons(questions(list(records(args.games)), rng), args.nodes, rng)
    nothing = bytes(2 * lesson.FEATURE_COUNT)
    present = moves.swap_priors(nothing)
    tables = np.frombuffer(nothing if args.afresh else present, np.int8).reshape(2, -1)
    sides = [Priors(table) for table in tables]
    while (done := time.process_time() / args.seconds) < 1:
        moves.swap_priors(b"".join(table_of(side.weights).tobytes() for side in sides))
        found, loss = list(islice(stream, ROUND)), 0.0
        rng.shuffle(found)
        for defending, side in enumerate(sides):
            own = [one for one in found if one[0] == defending]
            for first in range(0, len(own), BATCH):
                loss += side.learn(own[first : first + BATCH], args.rate * (1 - 0.8 * done))
        print(f"{done:.0%}: loss {loss / ROUND:.3f}", flush=True)
    # Each fit has blind spots of its own, so a blend with the last does better than either.
    kept = 0 if args.afresh else KEPT
    pairs = zip(tables, sides, strict=True)
    write([table_of(kept * old / PER_NAT + (1 - kept) * side.weights) for old, side in pairs])


if __name__ == "__main__":
    main()
