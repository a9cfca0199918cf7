"""Random small fights, and their exhaustive reading on the brute-force rules of `oracle`.

Black defends. The game is the one that ext/goeval/_core/reading/fight.pxi describes.
"""

import random
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import oracle
from oracle import ENEMY

from goeval import Board
from goeval._core.board import point_of
from goeval._core.reading import LifeReader

play = lru_cache(1 << 16)(oracle.play)
string = lru_cache(1 << 16)(oracle.string)


class TooLargeError(Exception):
    pass


class State(NamedTuple):
    rows: tuple
    mover: str
    threats: int = 0  # the attacker's, or minus the defender's
    patience: int = 0
    holder: str = "X"  # who wins by lasting
    ban: tuple | None = None


@dataclass(frozen=True)
class Fight:
    rows: tuple
    targets: frozenset
    stake: frozenset
    region: frozenset  # of empty points

    def __str__(self):
        def show(point):
            symbol = self.rows[point[0]][point[1]]
            if symbol == ".":
                return "." if point in self.region else "#"
            return symbol if point in self.targets | self.stake else symbol.lower()

        width = len(self.rows[0])
        return "\n".join("".join(show((r, c)) for c in range(width)) for r in range(len(self.rows)))

    @classmethod
    def parse(cls, text):
        """Capitals are the targets and the stake, and # is empty but outside the region."""
        rows = text.split()
        marked = (frozenset(stones(rows, symbol)) for symbol in "XO.")
        return cls(tuple(row.upper().replace("#", ".") for row in rows), *marked)

    @cached_property
    def board(self):
        return Board.from_diagram("\n".join(self.rows))

    @cached_property
    def closed(self):
        return frozenset(stones(self.rows, ".")) - self.region

    def core(self, point):
        return point_of(self.board, point or "PASS")

    def reader(self, megabytes=1, table=None):
        targets, stake, region = (
            [self.core(p) for p in points] for points in (self.targets, self.stake, self.region)
        )
        reader = LifeReader(self.board, targets, stake, megabytes, table)
        reader.set_region(region, region, ())
        return reader

    def turned(self, way):
        """One of the eight ways to look at the board."""
        rows = str(self).split()
        rows = ["".join(column) for column in zip(*rows, strict=True)] if way & 1 else rows
        rows = [row[::-1] for row in rows] if way & 2 else rows
        return Fight.parse("\n".join(rows[::-1] if way & 4 else rows))

    def moves(self, state):
        """Each move, None for a pass, with the state that it leads to."""
        rows, mover, threats, patience, holder, ban = state
        sign = 1 if mover == "O" else -1
        can_wait = threats < 0 and not ban and not self.stake and can_make_bent_four(rows)
        if mover == holder or ban or (can_wait and mover == "O"):
            left = (patience + sign or -1) if patience else 0
            kept = 0 if can_wait and mover == "X" else threats
            yield None, State(rows, ENEMY[mover], kept, left, holder)
        for point in stones(rows, "."):
            if point in self.closed or (point == ban and sign * threats <= 0):
                continue
            if after := play(rows, mover, point):
                taken = [p for p in oracle.neighbours(rows, *point) if at(after, p) != at(rows, p)]
                lost = [string(rows, p)[0] for p in taken]
                is_ko = lost == [set(taken)] and string(after, point) == ({point}, set(taken))
                left = threats - sign * (point == ban)
                ko = taken[0] if is_ko else None
                yield point, State(after, ENEMY[mover], left, patience, holder, ko)

    def winner(self, state):
        """Who has won already, or None."""
        left = [p for p in self.targets if at(state.rows, p) == "X"]
        if not left:
            return "O"
        if self.stake and not any(at(state.rows, p) == "O" for p in self.stake):
            return "X"
        if state.patience < 0 or string(state.rows, min(left))[1] & self.closed:
            return "X"
        return "X" if state.holder == "O" and not self._can_be_filled(state.rows) else None

    def _can_be_filled(self, rows):
        """Could White capture, if Black never answered?"""
        seen, todo = {rows}, [rows]
        while todo:
            rows = todo.pop()
            if not any(at(rows, p) == "X" for p in self.targets):
                return True
            reached = {play(rows, "O", p) for p in stones(rows, ".") if p not in self.closed}
            todo += sorted(reached - seen - {None})
            seen |= reached
        return False

    def search(self, state, limit):
        """The winner, by trying every line with nothing remembered between them."""
        budget = iter(range(limit))

        def read(state, line):
            if next(budget, None) is None or len(line) > 60:
                raise TooLargeError
            if winner := state.holder if state in line else self.winner(state):
                return winner
            wins = any(read(s, line | {state}) == state.mover for _, s in self.moves(state))
            return state.mover if wins else ENEMY[state.mover]

        return read(state, frozenset())

    def winners(self, starts, limit):
        """The winner of every state that can arise, worked backwards from the ends."""
        parents, escapes, states, fallen = defaultdict(list), {}, list(starts), []
        for state in states:
            if state in escapes:
                continue
            if len(escapes) > limit:
                raise TooLargeError
            winner = self.winner(state)
            children = [] if winner else [child for _, child in self.moves(state)]
            escapes[state] = len(children) if state.mover == state.holder else 1
            fallen += [state] * (winner == ENEMY[state.holder])
            for child in children:
                parents[child].append(state)
            states += children
        for state in fallen:
            for parent in parents[state]:
                escapes[parent] -= 1
                fallen += [parent] * (escapes[parent] == 0)
        return {s: s.holder for s in escapes} | {s: ENEMY[s.holder] for s in fallen}


def at(rows, point):
    return rows[point[0]][point[1]]


def stones(rows, symbol):
    return [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == symbol]


def can_make_bent_four(rows):
    """Three white stones and an empty point bend round a corner, with no white stone beside."""
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    for grid in rows, columns:
        for view in grid, grid[::-1], [r[::-1] for r in grid], [r[::-1] for r in grid[::-1]]:
            beside = view[0][3:4] + view[1][1:3] + "".join(row[0] for row in view[2:3])
            if sorted(view[0][:3] + view[1][0]) == list(".OOO") and "O" not in beside:
                return True
    return False


def random_fight(rng, empty):
    """A fight with at most so many empty points to play on."""
    while True:
        fight = rng.choice([_junk, _siege, _siege, _race, _race])(rng, empty)
        if fight and 1 < len(fight.region) <= empty and not fight.winner(State(fight.rows, "X")):
            return fight


# Kos are too rare among random fights, so these are varied instead.
_KOS = [
    ".o.Xo oXXXo XXooo ooo## #####",
    "#xo. #o.X oX.X",
    ".XXX.o .o.Xoo oXXXXo oooooo ######",
    ".XXox# x...o# xxxoo# ooooo# ######",
    "o.oXXo Xo.XXo XXXXXo oooooo ######",
    "XXXO.ox XXo.oox X.xooxx o.oooxx #######",
    "X.xOOOx XXo..Ox X.xxoxx o.oooxx #######",
]


def ko_fight(rng, empty):
    """A fight that is likely to have a ko in it."""
    while True:
        fight = varied(rng, Fight.parse(rng.choice(_KOS)).turned(rng.randrange(8)))
        if fight and 1 < len(fight.region) <= empty:
            return fight


def varied(rng, fight):
    rows = [list(row) for row in fight.rows]
    near = {q for p in fight.region for q in oracle.neighbours(rows, *p)} | fight.region
    _scatter(rng, rows, sorted(near - fight.closed), "..XO", rng.randint(0, 2))
    return _named(rng, rows, fight.closed, bool(fight.stake))


def _named(rng, rows, closed, racing):
    """Picks the strings fought over, mostly large ones, or gives None for an illegal position."""
    rows = tuple("".join(row) for row in rows)
    sides = []
    for symbol in "XO":
        found = [string(rows, p) for p in stones(rows, symbol)]
        if not all(liberties for _, liberties in found):
            return None
        sides.append([frozenset(s) for s, liberties in found if not liberties & closed])
    if not sides[0] or (racing and not sides[1]):
        return None
    target, stake = (
        frozenset().union(*rng.choices(side, k=rng.choice([1, 1, 2]))) if side else None
        for side in sides
    )
    return Fight(
        rows, target, stake if racing else frozenset(), frozenset(stones(rows, ".")) - closed
    )


def _junk(rng, empty):
    rows = oracle.random_position(rng, rng.randint(2, 6), rng.randint(2, 5), empty + 1)
    free = stones(rows, ".")
    return _named(
        rng, rows, set(rng.sample(free, min(rng.randint(0, 3), len(free)))), rng.random() < 0.4
    )


def _hollow(rng, rows, points, size, intruder):
    """Clears a connected shape out of these points, and puts some enemy stones in it."""
    shape = [rng.choice(points)]
    for _ in range(size - 1):
        beside = [q for p in shape for q in oracle.neighbours(rows, *p) if q in points]
        shape.append(rng.choice([q for q in beside if q not in shape] or shape))
    crowding = rng.choice([0, 0.3, 0.6])
    for r, c in shape[:size]:
        rows[r][c] = intruder if rng.random() < crowding else "."


def _block(top, bottom, left, right):
    return [(r, c) for r in range(top, bottom) for c in range(left, right)]


def _scatter(rng, rows, points, symbols, count):
    for r, c in rng.sample(points, min(count, len(points))):
        rows[r][c] = rng.choice(symbols)


def _siege(rng, empty):
    """A black block in the corner, on the side or in the centre, behind a white wall."""
    top, left = rng.choice([(0, 0), (0, 0), (0, 1), (1, 1)])
    bottom, right = top + rng.randint(2, 4) + top, left + rng.randint(3, 6)
    rows = [["O"] * (right + 1) for _ in range(bottom + 1)] + [["."] * (right + 1)]
    block = _block(top, bottom, left, right)
    _scatter(rng, rows, block, "X", len(block))
    inside = _block(2 * top, bottom - 1, 2 * left, right - 1)
    _hollow(rng, rows, inside, rng.randint(1, empty), "O")
    _scatter(rng, rows, block, "...OOX", rng.randint(0, empty))
    if rng.random() < 0.2:  # a friend outside
        rows[0][right] = "X"
        rows = [[*row, "."] for row in rows]
    outside = {(r, c) for r, c in oracle.points(rows) if r > bottom or c > right}
    return _named(rng, rows, outside, False)


def _race(rng, empty):
    """XXXX.OOOO    Each may have an eye above, and outside liberties below.
    X..XXOO.O
    oooooxxxx
    """
    height, middle = rng.randint(2, 4), rng.randint(2, 4)
    width = middle + 1 + rng.randint(2, 4)
    rows = [list("X" * middle + "O" * (width - middle)) for _ in range(height + 1)]
    rows += [list("O" * middle + "X" * (width - middle)), ["."] * width]
    rows[height] = rows[height + 1][:]
    _scatter(rng, rows, _block(height, height + 1, 0, width), ".", rng.randint(0, empty // 2))
    _scatter(rng, rows, _block(0, height, middle, middle + 1), ".", rng.randint(0, 3))
    for left, right, intruder in ((0, middle - 1, "O"), (middle + 2, width, "X")):
        _hollow(
            rng, rows, _block(0, height - 1, left, right), rng.randint(0, empty // 2 + 1), intruder
        )
    _scatter(rng, rows, _block(0, height + 1, 0, width), "..XO", rng.choice([0, 0, 1, 2, 4]))
    return _named(rng, rows, set(_block(height + 2, height + 3, 0, width)), True)


def plain_race(rng, empty):
    """Two strings with nothing but an eye each, and outside and shared liberties."""
    while True:
        height, left, right = rng.randint(2, 4), rng.randint(2, 4), rng.randint(2, 4)
        width = left + 1 + right
        rows = [list("X" * left + rng.choice("XO") + "O" * right) for _ in range(height)]
        rows += [list("O" * left + "X" * (right + 1)) for _ in range(2)] + [["."] * width]
        _scatter(rng, rows, _block(0, height - 1, left, left + 1), ".", rng.randint(0, 3))
        for start, end, intruder in ((0, left - 1, "O"), (left + 2, width, "X")):
            _hollow(rng, rows, _block(0, height - 1, start, end), rng.randint(0, 7), intruder)
            _scatter(rng, rows, _block(height, height + 1, start, end), ".", rng.randint(0, 3))
        fight = _named(rng, rows, set(_block(height + 2, height + 3, 0, width)), True)
        is_whole = (
            fight and {(height - 1, 0), (height - 1, width - 1)} <= fight.targets | fight.stake
        )
        if is_whole and len(fight.region) <= empty:
            return fight


def begin(reader, state):
    reader.begin(state.mover == "O", state.threats, state.patience, state.holder == "X")


def starts(fight, threats=(-1, 0, 1), **terms):
    return [State(fight.rows, mover, count, **terms) for mover in "XO" for count in threats]


def solved(seed, count, empty, make=random_fight, **terms):
    """Random fights, each with its starting states and the winner of every state."""
    rng = random.Random(seed)
    while count:
        fight = make(rng, empty)
        with suppress(TooLargeError):
            states = starts(fight, **terms)
            rng.shuffle(states)  # the table is shared, so the order matters
            yield fight, states, fight.winners(states, 1000)
            count -= 1
