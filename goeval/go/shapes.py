"""The names that a move has from the stones around it, with no reading."""

from collections.abc import Callable, Iterator
from itertools import product

# What lies so many lines above and to the right of a move: X the mover's stone, O the opponent's,
# a dot, or # off the board.
View = Callable[[int, int], str]

_MATCHES = {"o": "O.#", "-": ".#"}
_REACH = 6  # lines along a side, past which stones have no bearing on a move's name
_CORNER_POINTS = {(3, 3), (3, 4), (4, 4), (3, 5), (4, 5)}
_SIDE_NAMES = (
    *("3-3 invasion", "pincer", "approach", "enclosure", "slide", "invasion"),
    *("shoulder hit", "cap", "extension"),
)

# A name's diagrams stand side by side, and the most telling names come first. The move is at *.
# An o is anything but the mover's stone, a dash no stone, and a question mark anything.
_DIAGRAMS = {
    "cut": """ O*  O*.  O*.
               XO  .XO  X.O """,
    "wedge": """ ?.?
                 O*O
                 ?-? """,
    "clamp": """ ??o?
                 XO*o
                 ??o? """,
    "hane": """ XO?
                .*o
                ?o? """,
    "push": """ OX?  ?X?  OX?  ?X?
                O*?  O*O  .*?  O*?
                ?-?  ?.?  ?.?  O.? """,
    "block": """ oX?
                 O*o
                 o?? """,
    "attachment": """ ?o?
                      o*O
                      ?o? """,
    "bamboo joint": """ X*
                        ..
                        XX """,
    "tiger's mouth": """ ?X?  ?*?
                         X.*  X.X
                         ?.?  ?.? """,
    "empty triangle": """ X.  *.
                          *X  XX """,
    "descent": """ X  X
                   *  *
                   .  #
                   #  ? """,
    "diagonal": """ ?o?
                    .*o
                    X.? """,
    "jump": """ ?-?  ?-?
                -*-  -*-
                ?.?  -.-
                ?X?  -.-
                ???  ?X? """,
    "knight's move": """ ?o?
                         .*o
                         ..?
                         X.? """,
    "large knight's move": """ ?-?
                               .*-
                               ..?
                               ..?
                               X.? """,
    "extension": """ ?.?
                     o*o
                     ?X? """,
}


def _cells(diagram: tuple[str, ...]) -> list[tuple[int, int, str]]:
    top, left = divmod("".join(diagram).index("*"), len(diagram[0]))
    return [
        (top - row, column - left, _MATCHES.get(cell, cell))
        for row, line in enumerate(diagram)
        for column, cell in enumerate(line)
        if cell not in "*?"
    ]


_SHAPES = {
    name: [_cells(one) for one in zip(*map(str.split, text.splitlines()), strict=True)]
    for name, text in _DIAGRAMS.items()
}


def view_of(rows: list[str]) -> View:
    """From the move at * in a diagram."""
    row, column = divmod("".join(rows).index("*"), width := len(rows[0]))

    def view(up: int, right: int) -> str:
        r, c = row - up, column + right
        return rows[r][c] if 0 <= r < len(rows) and 0 <= c < width else "#"

    return view


def shape_names(turns: list[View]) -> list[str]:
    """What it makes with the stones next to it."""
    return [
        name
        for name, diagrams in _SHAPES.items()
        if any(
            all(view(up, right) in allowed for up, right, allowed in cells)
            for cells in diagrams
            for view in turns
        )
    ]


def side_names(turns: list[View]) -> list[str]:
    """What it does in a corner or on a side, the most telling first."""
    found = {name for view in turns for name in _along_bottom(view)}
    return sorted(found.difference(_SIDE_NAMES)) + [name for name in _SIDE_NAMES if name in found]


def _along_bottom(view: View) -> Iterator[str]:
    """With the edge below, and the corner, if it matters, on the left."""
    line = next((n for n in range(1, 8) if view(-n, 0) == "#"), None)
    if line is None or view(line - 1, 0) == "#":
        return
    file = next(n for n in range(1, 27) if view(0, -n) == "#")

    def stones(files: range, lines: int) -> list[tuple[int, int, str]]:
        places = ((f, n, view(n - line, f - file)) for f in files for n in range(1, lines + 1))
        return [place for place in places if place[2] in "XO"]

    def nearest(start: int, step: int) -> tuple[int, str]:
        """The next file on this side with a stone, and the colour of its lowest."""
        for f in range(start + step, start + step * (_REACH + 1), step):
            if found := stones(range(f, f + 1), max(line, 4) + 1):
                return f, found[0][2]
        return 0, "."

    near = "".join(view(up, right) for up, right in product((-1, 0, 1), repeat=2))
    is_clear = "X" not in near and "O" not in near
    is_alone = all(view(u, r) != "X" for u, r in product(range(-2, 3), repeat=2) if abs(u * r) < 4)
    (left, on_left), (_, on_right) = nearest(file, -1), nearest(file, 1)
    corner = stones(range(1, 7), 6) if file <= 6 and view(0, 11 - file) != "#" else None

    if corner == [] and (line, file) in _CORNER_POINTS:
        yield f"{line}-{file} point"
    if line == file == 3 and is_alone and any(view(u, r) == "O" for u in (1, 2) for r in (0, 1)):
        yield from ("3-3 invasion", "invasion")
    if corner and is_clear and line in (3, 4) and file > 3:
        # The stone that took the corner is the one nearest to it. One approach may have come.
        (f, n, owner), *others = sorted(corner, key=lambda stone: stone[0] + stone[1])
        if (min(f, n), max(f, n)) in _CORNER_POINTS and (file > f or n == 5):
            if owner == "O" and [other[2] for other in others] in ([], ["X"]):
                yield "approach"
            elif owner == "X" and not others:
                yield "enclosure"
    if line < 3 and is_clear and view(0, -1) == view(0, -2) == ".":
        is_under = any(view(up, right) == "O" for up in (1, 2, 3) for right in (-1, 0, 1))
        if is_under and "X" in (view(1, 2), view(1, 3)) and view(0, 1) == view(0, 2) == ".":
            yield "slide"
    is_untouched = "X" not in (view(-1, 2), view(-2, 1))
    if line in (4, 5) and view(-1, 1) == "O" and is_untouched and near.count(".") == 7:
        yield "shoulder hit"
    if line > 4 and view(-2, 0) == "O" and is_clear:
        yield "cap"
    if line not in (2, 3, 4) or "X" in near or stones(range(file, file + 1), line + 1):
        return
    if on_left == "O" and line > 2 and is_clear and file - left <= 4:
        beyond, colour = nearest(left, -1)
        if colour == "X" and left - beyond <= 3 and len(stones(range(left, file), 6)) <= 2:
            yield "pincer"
    # The opponent holds the side on both hands, or on one hand with the corner on the other.
    if is_alone and on_right == "O" and (on_left == "O" or (on_left == "." and file <= 4)):
        yield "invasion"
    if on_left == "X" and line in (3, 4) and is_clear:
        yield "extension"
