"""Positions to ask about, each of which can be shown in eight ways."""

from dataclasses import dataclass
from functools import cached_property

import oracle
from small_fights import ko_fight, plain_race, random_fight

import goeval

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
OTHER = {"b": "w", "w": "b"}


@dataclass(frozen=True)
class Position:
    """A diagram and the moves since, so that a ko ban is kept."""

    rows: tuple
    moves: tuple = ()

    def __str__(self):
        return " ".join(["/".join(self.rows), *(f"{c.upper()}:{v}" for c, v in self.moves)])

    @cached_property
    def board(self):
        board = goeval.Board.from_diagram("\n".join(self.rows))
        for move in self.moves:
            board.play(*move)
        return board

    @cached_property
    def beside(self):
        names = {p: f"{COLUMNS[p[1]]}{len(self.rows) - p[0]}" for p in oracle.points(self.rows)}
        return {v: [names[q] for q in oracle.neighbours(self.rows, *p)] for p, v in names.items()}

    @cached_property
    def strings(self):
        return {stone: string for string in self.board.strings() for stone in string.stones}

    @cached_property
    def empty(self):
        return frozenset(self.beside.keys() - self.strings.keys())

    def near(self, stones):
        """The points within two steps."""
        return {q for stone in stones for p in self.beside[stone] for q in (p, *self.beside[p])}

    def after(self, colour, move):
        return Position(self.rows, (*self.moves, (colour, move)))

    def turned(self, way):
        """The position in one of the eight symmetries, and where each vertex goes."""
        grids = [self.rows, list(zip(*[iter(self.beside)] * len(self.rows[0]), strict=True))]
        if way & 1:
            grids = [list(zip(*grid, strict=True)) for grid in grids]
        rows, names = (
            [r[:: -1 if way & 2 else 1] for r in g[:: -1 if way & 4 else 1]] for g in grids
        )
        to = {
            name: f"{COLUMNS[c]}{len(rows) - r}"
            for r, row in enumerate(names)
            for c, name in enumerate(row)
        } | {"PASS": "PASS"}
        return Position(tuple(map("".join, rows)), tuple((c, to[v]) for c, v in self.moves)), to


def before_last_move(board):
    colour, move = board.moves[-1]
    board.undo()
    return Position(tuple(board.to_diagram().replace(" ", "").split()), ((colour, move),))


def composed(rng):
    """A small fight, with the stones that it is about and its region."""
    fight = rng.choice([random_fight, random_fight, ko_fight, plain_race])(rng, rng.randint(5, 11))
    position = Position(fight.rows)
    names = dict(zip(oracle.points(fight.rows), position.beside, strict=True))
    region = tuple(names[p] for p in sorted(fight.region)) if rng.random() < 0.3 else None
    return position, names[min(fight.targets)], region


def generated(rng):
    """Late in a game between players who like to capture, and never fill a one-point eye."""
    board = goeval.Board(rng.randint(5, 9), rng.randint(5, 9))
    beside = Position(tuple(board.to_diagram().replace(" ", "").split())).beside
    colour = "b"
    for _ in range(int(len(beside) * rng.uniform(0.6, 1.1))):
        urgent = [s.liberties[0] for s in board.strings() if len(s.liberties) == 1]
        tries = urgent * (rng.random() < 0.6) + rng.sample(list(beside), len(beside))
        moves = (
            move
            for move in tries
            if board.is_legal(colour, move) and any(board[p] != colour for p in beside[move])
        )
        board.play(colour, next(moves, "PASS"))
        colour = OTHER[colour]
    return _with_target(rng, before_last_move(board))


def played(rng, paths):
    """From the last third of a real game."""
    while True:
        record = rng.choice(list(goeval.load_all(rng.choice(paths))))
        if len(record.moves) > 30:
            board = record.board(rng.randint(2 * len(record.moves) // 3, len(record.moves)))
            if board.moves:
                return _with_target(rng, before_last_move(board))


def _with_target(rng, position):
    """Most strings of a game are out in the open, so those that can be read are preferred."""
    alive = position.board.pass_alive()
    strings = position.board.strings()
    stones = [string.stones[0] for string in strings if string.stones[0] not in alive]
    tries = rng.sample(stones, min(len(stones), 12)) or [strings[0].stones[0]]
    closed = (
        s for s in tries if goeval.solve(position.board, s, nodes=300).certainty != "estimated"
    )
    return position, next(closed, tries[0]), None
