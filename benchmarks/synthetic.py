"""Random groups and races, for benchmarks and for training."""

import random

from goeval import Board, GoevalError

SIDE = 15
Cell = tuple[int, int]


def around(cells, diagonal=False):
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)] + diagonal * [(1, 1), (1, -1), (-1, 1), (-1, -1)]
    reached = {(r + dr, c + dc) for r, c in cells for dr, dc in steps}
    return {(r, c) for r, c in reached if 0 <= r < SIDE and 0 <= c < SIDE} - set(cells)


def blob(rng, size):
    """A compact patch in the corner, on the side, or now and then in the centre."""
    kind = rng.choices(["corner", "side", "centre"], [5, 4, 1])[0]
    middle = {"corner": (0, 0), "side": (0, 7), "centre": (6, 7)}[kind]
    stretch = rng.uniform(1, 2) if kind != "centre" else 1

    def distance(cell):
        rows, columns = abs(cell[0] - middle[0]) * stretch, abs(cell[1] - middle[1])
        return max(rows, columns) + 0.3 * min(rows, columns) + rng.uniform(0, 1.2)

    cells = {middle}
    while len(cells) < size:
        cells.add(min(sorted(around(cells)), key=distance))
    return cells


def build(black, white):
    board = Board(SIDE)
    board.setup(black=sorted(black), white=sorted(white))
    return board


def some(rng, cells, share):
    return {cell for cell in sorted(cells) if rng.random() < share}


def largest(board, colour, among):
    strings = [board.string(cell) for cell in sorted(among) if board[cell] == colour]
    if not strings:
        raise GoevalError("no stones")
    return max(strings, key=lambda string: len(string.stones)).stones[0]


def group(rng):
    """Black stones along the inside of a white wall, with gaps in both and a few intruders."""
    cells = blob(rng, rng.randint(11, 26))
    fence = around(cells)
    wall = {c for c in sorted(fence) if rng.random() < (0.25 if 0 in c else 0.9)}
    wall |= some(rng, around(cells, diagonal=True) - fence, 0.6)
    wall |= some(rng, around(cells | fence), 0.15)
    border = around(fence) & cells
    black = {c for c in sorted(border) if rng.random() < (0.25 if 0 in c else 0.75)}
    black |= some(rng, cells - border, rng.uniform(0, 0.3))
    white = some(rng, cells - black, rng.uniform(0, 0.3))
    board = build(black, wall | white)
    return board, largest(board, "b", black), None


def invasion(rng):
    """A few black stones under a thin white fence that stops short of the edge."""
    cells = blob(rng, rng.randint(12, 34))
    fence = around(cells)
    thickness = rng.uniform(0.5, 1)
    wall = {c for c in sorted(fence) if rng.random() < thickness * (0.03, 0.35, 1)[min(*c, 2)]}
    behind = {c for c in around(cells | fence) | around(cells, diagonal=True) if min(c) > 1}
    wall |= some(rng, behind, rng.uniform(0.1, 0.5))
    border = {c for c in around(fence) & cells if min(c) > 0}
    black = some(rng, border, rng.uniform(0.15, 0.9))
    black |= some(rng, {c for c in cells if min(c) > 0}, 0.1)
    if rng.random() < 0.3:  # a friend to connect to
        near = around(cells | fence | wall)
        friend = rng.choice(sorted(c for c in near if 0 < min(c) < 4) or sorted(near))
        black |= {friend} | some(rng, around([friend]) - near - fence - wall - cells, 0.6)
    board = build(black - wall, wall)
    return board, largest(board, "b", black & cells), None


def race(rng):
    """A patch cut in two, each half's stones walled in by the other colour."""
    cells = blob(rng, rng.randint(10, 32) if rng.random() < 0.75 else rng.randint(30, 50))
    slope = rng.uniform(-0.7, 0.7)
    order = sorted(cells, key=lambda cell: (cell[1] + slope * cell[0], cell))
    cut = round(len(order) * rng.uniform(0.4, 0.6))
    halves = set(order[:cut]), set(order[cut:])
    stones = [set(), set()]
    fence = around(cells, diagonal=True)
    for own, half in enumerate(halves):
        rest = halves[1 - own]
        front = around(rest) & half
        skin = (around(fence) & half) - front
        stones[own] |= {c for c in sorted(front) if rng.random() < (0.4 if 0 in c else 0.9)}
        stones[own] |= {c for c in sorted(skin) if rng.random() < (0.2 if 0 in c else 0.6)}
        stones[own] |= some(rng, half - front - skin, 0.3)
        stones[1 - own] |= some(rng, half - stones[own] - front, 0.15)
    low, high = rng.choice([(0.4, 0.95), (0.1, 0.9), (0.05, 0.75)])
    for own, half in enumerate(halves):
        wall = (around(half, diagonal=True) & fence) - stones[own]
        stones[1 - own] |= {c for c in sorted(wall) if rng.random() < (low if 0 in c else high)}
    board = build(stones[0] - stones[1], stones[1])
    return board, largest(board, "b", halves[0]), largest(board, "w", halves[1])


def fights(seed, shares=(4, 1.5, 4.5)):
    """Endless (board, stone, rival stone or None). `shares` are of races, groups and invasions."""
    rng = random.Random(seed)
    while True:
        try:
            yield rng.choices([race, group, invasion], shares)[0](rng)
        except GoevalError:
            continue
