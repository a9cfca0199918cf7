"""The rules of Go and both static entropies by brute force, sharing nothing with the core.

A position is a tuple of diagram rows, and a point is (row, column).
"""

from collections import Counter, defaultdict

from hypothesis import strategies as st

ENEMY = {"X": "O", "O": "X"}
WON = "won"


def points(rows):
    return [(r, c) for r in range(len(rows)) for c in range(len(rows[0]))]


def neighbours(rows, r, c):
    beside = ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c))
    return [(y, x) for y, x in beside if 0 <= y < len(rows) and 0 <= x < len(rows[0])]


def string(rows, point):
    """Its stones and its liberties."""
    stones, liberties, todo = {point}, set(), [point]
    while todo:
        for r, c in neighbours(rows, *todo.pop()):
            if rows[r][c] == ".":
                liberties.add((r, c))
            elif rows[r][c] == rows[point[0]][point[1]] and (r, c) not in stones:
                stones.add((r, c))
                todo.append((r, c))
    return stones, liberties


def paint(rows, where, symbol):
    rows = list(rows)
    for r, c in where:
        rows[r] = rows[r][:c] + symbol + rows[r][c + 1 :]
    return tuple(rows)


def play(rows, symbol, point, variant="raw"):
    """The position after a move, or None if the variant forbids it. Ko is ignored."""
    if rows[point[0]][point[1]] != ".":
        return None
    placed = after = paint(rows, [point], symbol)
    for r, c in neighbours(rows, *point):
        if after[r][c] == ENEMY[symbol]:
            stones, liberties = string(after, (r, c))
            if not liberties:
                after = paint(after, stones, ".")
    needed = 1 if variant == "raw" else 2
    return after if after != placed or len(string(after, point)[1]) >= needed else None


def is_ko(before, after, move):
    """Did `move` take one stone, with a lone stone that is now in atari?"""
    stones, liberties = string(after, move)
    taken = "".join(after).count(".") - "".join(before).count(".") + 1
    return taken == len(stones) == len(liberties) == 1


def forced_wins(starts, successors, most):
    """The states from which one side can force play to WON. None if there are more than `most`.

    A state is (position, is that side to move?, ...), and has at least one successor.
    """
    todo, needed, parents = list(starts), dict.fromkeys(starts), defaultdict(list)
    for state in todo:
        children = successors(*state)
        needed[state] = 1 if state[1] else len(children)
        for child in children:
            parents[child].append(state)
            if child != WON and child not in needed:
                needed[child] = None
                todo.append(child)
        if len(todo) > most:
            return None
    won = [WON]
    for state in won:
        for parent in parents[state]:
            needed[parent] -= 1
            if needed[parent] == 0:
                won.append(parent)
    return set(won)


def count_captures(rows, target, variant):
    """(n, c), trying every move everywhere; (None, 0) if nothing captures."""
    attacker = ENEMY[rows[target[0]][target[1]]]
    ways, moves = Counter([rows]), 0
    while ways:
        moves += 1
        reached = Counter()
        for position, count in ways.items():
            for point in points(rows):
                if after := play(position, attacker, point, variant):
                    reached[after] += count
        if orders := sum(n for after, n in reached.items() if after[target[0]][target[1]] == "."):
            return moves, orders
        ways = reached
    return None, 0


def random_position(rng, columns, rows, empty):
    """Random play until about `empty` points are left, one side often playing much more."""
    position = ("." * columns,) * rows
    black = rng.choice([0.3, 0.5, 0.7, 0.8])
    for _ in range(4 * columns * rows):
        if "".join(position).count(".") <= empty:
            break
        symbol = "X" if rng.random() < black else "O"
        position = play(position, symbol, rng.choice(points(position))) or position
    return position


@st.composite
def targets(draw, largest=5, empty=8):
    """A position and one of its stones."""
    rng = draw(st.randoms(use_true_random=True))
    columns, rows = rng.randint(2, largest), rng.randint(3, largest)
    position = random_position(rng, columns, rows, rng.randint(3, min(empty, columns * rows - 1)))
    return position, rng.choice([(r, c) for r, c in points(position) if position[r][c] != "."])
