"""Proves a small fight by zones, scrambles all outside the zone, and reads it again plainly.

`python tests/scrambling.py 100000` goes on for so many scrambles. `make fuzz` runs that.
"""

import random
import sys
from collections import Counter
from typing import NamedTuple

import oracle
from small_fights import Fight, ko_fight, random_fight, stones

import goeval
from goeval._core import board as core
from goeval._core.reading import THREATS, LifeReader
from goeval._core.truth import UNKNOWN, YES

_ZONE_NODES, _PLAIN_NODES = 300, 1000
_SCRAMBLES = 12  # of one zone


class Question(NamedTuple):
    """About Black's stones. With a wall, that is the last row but one, and the last is closed."""

    rows: tuple
    targets: frozenset
    stake: frozenset
    has_wall: bool
    kills: bool
    attacker_first: bool
    threats: int  # the winner's

    def reader(self, board, *, plain):
        targets, stake = ([core.point_of(board, p) for p in side] for side in self[1:3])
        reader, height = LifeReader(board, targets, stake, 1), len(self.rows) - self.has_wall
        points = [(r, c) for r in range(height) for c in range(len(self.rows[0]))]
        if self.has_wall and not plain:
            reader.set_walls([core.point_of(board, points[-1])])
        region = [core.point_of(board, p) for p in points if not board[p]]
        reader.set_region(region, region, ())
        reader.set_pruning(False, False)
        # Seki is no life here, since a zone shows two eyes.
        threats = self.threats if self.kills else -self.threats
        reader.begin(self.attacker_first, threats, 0, self.kills or not plain)
        return reader


def crowded_corner(rng, _):
    """Loose black strings around white stones: false eyes and dead shapes, or nearly so."""
    while True:
        width, height = rng.randint(4, 6), rng.randint(2, 4)
        rows = ["".join(rng.choices("XXXX...O", k=width)) + "O" for _ in range(height)]
        rows = (*rows, "".join(rng.choices("XXXO.", k=width)) + "O", "O" * (width + 1))
        if black := stones(rows, "X"):
            strings = (oracle.string(rows, p)[0] for p in rng.choices(black, k=rng.randint(1, 4)))
            return Fight(
                rows, frozenset().union(*strings), frozenset(), frozenset(stones(rows, "."))
            )


def random_question(rng):
    make = rng.choice([random_fight, random_fight, ko_fight, crowded_corner])
    fight = make(rng, rng.randint(5, 11))
    kills, has_wall = (make is crowded_corner or rng.random() < odds for odds in (0.5, 0.6))
    rows, winner = fight.rows, "O" if kills else "X"
    if has_wall:
        width = len(rows[0])
        rows = (*oracle.paint(rows, fight.closed, winner), winner * width, "." * width)
    threats = rng.choice([-THREATS, -THREATS, 0, 1, THREATS])
    stake = fight.stake if kills and rng.random() < 0.5 else frozenset()
    return Question(rows, fight.targets, stake, has_wall, kills, rng.random() < 0.5, threats)


def board_of(rows):
    try:
        return goeval.Board.from_diagram("\n".join(rows))
    except goeval.GoevalError:  # a string has no liberty
        return None


def scrambled(rng, question, kept):
    """Another board with the same points `kept`, on which a ko may just have been taken."""
    height, symbols = (
        len(question.rows) - 2 * question.has_wall,
        rng.choice([".XO", ".XXOO", ".XXOO"]),
    )
    rows = [
        "".join(
            s if r >= height or (r, c) in kept else rng.choice(symbols) for c, s in enumerate(row)
        )
        for r, row in enumerate(question.rows)
    ]
    board = board_of(rows)
    last = "b" if question.attacker_first else "w"
    for p in stones(rows[:height], ".") if board else ():
        if p not in kept and board.is_legal(last, p):
            after = board.copy()
            after.play(last, p)
            if after.ko and all(after[q] == board[q] for q in kept):
                return after
    return board


def check(rng, seen, *, forget=0):
    """One zone, less so many points. Counts what was `seen`, and returns any refutation."""
    question = random_question(rng)
    if (board := board_of(question.rows)) is None:
        return None
    wins, reader = question.attacker_first == question.kills, question.reader(board, plain=False)
    if not (index := reader.prove_zone(wins, None, _ZONE_NODES)):
        return None
    zone = [core.indices_of(board, p) for p in reader.zone(index)[0]]
    kept = {*rng.sample(zone, max(len(zone) - forget, 0)), *question.targets, *question.stake}
    if question.has_wall:
        kept |= oracle.string(question.rows, (len(question.rows) - 2, 0))[0]
    boards = (scrambled(rng, question, kept) for _ in range(_SCRAMBLES))
    for other in {str(one): one for one in boards if one}.values():
        found = question.reader(other, plain=True).prove(None, _PLAIN_NODES)
        if found.wins is UNKNOWN or not found.exact:
            seen["unfinished"] += 1
            continue
        kinds = ["all", "kill" if question.kills else "life"]
        kinds += ["ko"] * (not found.ko_free) + ["ban"] * bool(other.ko)
        seen.update(kinds + ["race"] * bool(question.stake))
        if (found.wins is YES) != wins:
            return f"{question}\n{other}"
    return None


def main(scrambles, seed):
    rng, seen = random.Random(seed), Counter()
    while seen["all"] < scrambles:
        if fault := check(rng, seen):
            seen["faults"] += 1
            print(fault)
    print(f"Scrambles from seed {seed}: {dict(seen)}")
    return bool(seen["faults"])


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else random.randrange(10**9)))
