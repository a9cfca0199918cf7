"""The reader plays out fights against itself, and notes what it finds on the way."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from goeval import Board, GoevalError
from goeval._core.board import vertex_of
from goeval._core.reader.notes import NoteTaker
from goeval._core.reader.reader import Reader
from goeval._core.replay import PASS_POINT
from goeval.go.reading.arena import Region
from goeval.go.reading.layout import stones_of
from goeval.go.reading.sphere import WIDEST
from goeval.go.solve import arena_at

NODES = 600
_LONGEST = 7  # positions from one fight
_LOPSIDED = 0.12
_ROOMY = 65  # points; larger fights are slow, and teach little more
_TAKER = NoteTaker(24, 50)


class Lesson(NamedTuple):
    board: Board
    targets: list[int]
    stake: list[int]
    region: Region
    reach: int
    threats: int
    seki_lives: bool
    notes: list[bytes]  # with the defender first, and the attacker

    def reader(self, weights: bytes, megabytes: float) -> Reader:
        reader = Reader(self.board, self.targets, self.stake, weights, megabytes)
        reader.set_region(self.region.attacker, self.region.defender, self.region.exits)
        reader.set_style(True, True, self.reach)
        return reader


def play_out(fight, weights: bytes, rng: random.Random) -> Iterator[Lesson]:
    """A side that would lose even with the move plays again, so that the fight stays close."""
    board, stone, rival = fight
    board = board.copy()
    colours = board[stone], "w" if board[stone] == "b" else "b"
    for _ in range(_LONGEST):
        if board[stone] != colours[0] or (rival and board[rival] != colours[1]):
            return
        arena = arena_at(board, stone, rival)
        defender = arena.group[0].colour
        targets, stake = arena.sides(defender)
        if targets[0].colour != defender:
            return
        region = arena.region(defender, WIDEST if rng.random() < 0.85 else 1)
        if len(region.defender) > _ROOMY and rng.random() < 0.6:
            return
        lesson = Lesson(
            arena.layout.board,
            stones_of(targets),
            stones_of(stake),
            region,
            0 if region.closed or len(region.defender) < rng.randrange(30) else 3,
            rng.choice([-4, -4, 0, 4, 4]),
            rng.random() > 0.06,
            [],
        )
        reader, found = lesson.reader(weights, 2), []
        for attacker_first in (False, True):
            reader.begin(attacker_first, lesson.threats, 0, lesson.seki_lives)
            if reader.judge():
                return
            first = reader.sample(None, NODES // 6)
            if 0.04 < first.chance < 0.96:
                first = reader.sample(None, NODES)
            if 0.15 < first.chance < 0.85 and rng.random() < 0.15:
                first = reader.sample(None, 5 * NODES)
            found.append(first)
            lesson.notes.append(_TAKER.take(reader))
        yield lesson

        turn = min((0, 1), key=lambda side: found[side].chance)
        if found[turn].chance < _LOPSIDED:
            plies = 1
        else:
            turn, plies = rng.randrange(2), rng.choice([2, 2, 3, 4])
        reader.begin(bool(turn), lesson.threats, 0, lesson.seki_lives)
        for ply in range(plies):
            moves = [m for m in reader.sample(None, NODES // 20).tries if m.move != PASS_POINT]
            if not moves:
                return
            move = rng.choices(moves, [m.lines * (m.chance + 1e-3) for m in moves])[0].move
            try:
                board.play(colours[(turn + ply) % 2], vertex_of(board, move))
            except GoevalError:  # a ko
                return
            reader.push(move)
