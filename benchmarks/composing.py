"""Composes small problems of life and death, and races, as books have them, with their answers.

A few natural moves are played in a common shape. The answer is then proved with the wall made
solid and the target named, and kept if one move alone gives the best result. The problem that is
handed out has neither help: its wall is loose and nothing is marked.
"""

import random
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from goeval import Board, GoevalError
from goeval._core.board import PASS_POINT, point_of, vertex_of
from goeval.go.budget import Budget
from goeval.go.position import Position, as_group
from goeval.reading.fight import Fight
from goeval.reading.ko import grade_of
from goeval.reading.named import fight_at
from goeval.reading.question import Question

_NODES = 60_000
# White is inside, and commas are the points that matter. The last few lie along the side.
_SHAPES = """
,,,,,,.   ,,,,,,..  ,,,,,,,.  ,,,,,,.  ,,,,,,,.  ,,,,,,,,.  ,,,,,,..  ,,,,,,,.
,,,OX,X   ,,,,OX.X  ,,,,,OX.  ,,,O,X.  ,,,,O,X.  ,OOOOOX,X  ,,,OOXX.  ,,O,,OXX
,OOOX..   ,OOOXX..  OOOOOXX.  ,,OOX..  ,O,OX,X.  ,XXXXXX..  ,,OXX...  ,,OXXX..
,XXX...   ,XXX....  XXXXX,..  ,OXX...  ,XXX,...  ,,.......  ,OX,....  ,XX,....
,,.....   ,,......  ........  ,XX....  ,,......  .X.......  ,X.X....  ,,......
.X.....   .X......  ........  ,......  .X......  .........  ,,......  .X......

,,,,,.   ,,,,,,.  ,,,,,,,.  ,,,,,,,..  ,,,,,,.  ,,,,,,,,.
,,,OX.   ,,,,OX.  ,,,,,,X.  ,,,O,O,X.  ,,O,,X.  ,,,,,O,X.
,,,OX.   ,,O,OX.  ,,OOOX..  ,O,OXX,X.  ,,,OX..  ,OO,OX,X.
,OOX,.   ,OXXX,.  ,OXXX,X.  ,XXX,....  ,O,OX..  ,XXOX,...
,XX,X.   ,X,....  ,X,.....  ,,.......  ,XXX,..  ,,,XX....
,,....   ,X.....  ,X......  .X.......  ,,.....  .X.......

..,,,,,,,,,,..  ..,,,,,,,,,..  ..,,,,,,,,,,..  ..,,,,,,,,,..  ..,,,,,,,,,,,..
.X,XOOOOOOX,X.  .X,XO,,,OX,X.  ..XXO,,,,OXX..  ..X,O,,,O,X..  .X,XOO,,,OOX,X.
...XXXXXXXX...  ...XOOOOOX...  ...XXOOOOX,...  ..X,XOOOX,X..  ...XXXOOOXXX...
..............  ...,XXXXX,...  ....,XXXX.X...  ...X,XXX,X...  .....,XXX,.....
"""
# The strings in lower case are racing. Each side's outer stones are safe.
_RACES = """
,,,,,,,,,..  ,,,,,,,,..  ,,,,,,,,,,.  ,,,,,,,,.  ,,,,,,,,..  ,,,,,,,,,.
,,,xoo,X,..  ,,,xo,,X..  ,,xxxooo,X.  ,,,ox,,O.  ,,o,xx,O..  ,,,,oxx,O.
,xxxoXX.X..  ,,xxoo,X..  ,,OOOXXXX..  ,,oox,O..  ,,oox,,O..  ,ooooxOO..
,OOOX......  ,OOOXXX...  ,O...X.....  ,XXXOO...  ,XXXOOO...  ,XXXXO....
,,..X......  ,O..X.....  ,O.O.X.....  ,,X..O...  ,X..O.....  ,,..XO....
.O.O.......  ..O.......  ...........  .X.......  ..X.......  .X.X......

,,,,,,,...  ,,,,,,,,..  ,,,,,,,,,..  ,,,,,,,..  ,,,,,,,,.
,,,,oXX...  ,,x,xo,X..  ,o,,ox,,O..  ,,xxo,X..  ,,,,x,oX.
,ooooX....  ,xxxxo,X..  ,ooooxxxO..  ,x,xo,X..  ,xxx,ooX.
,xxxxO....  ,OOOOXX...  ,XXXXOOO...  ,xxoo,X..  ,OOxooX..
,,,,xO....  ,,...X....  ,,..XO.....  ,OOXXX...  ,,OOXX...
,OOOO.....  .O.O......  .X.X.......  ,O..X....  .O..X....

..,,,,,,,,,,...  ..,,,,,,,,,,,..  ..,,,,,,,,,,...  ..,,,,,,,,,,,..
.OO,,xxoo,,XX..  .O,,xxxo,,,X,X.  .O,O,,xo,,,XX..  .OO,,,xo,o,,XX.
..,OOOxoXXX,...  ..OOOOxooooX...  ...O,xxooo,X...  ..OOxxxoooXX,..
......OX.......  ......OXXXX....  ...OOOOXXXX....  ...OOOOXXX.....
.....O..X......  .....O.X.......  ......OX.......  ......OX.......
"""


class Problem(NamedTuple):
    name: str
    board: Board
    answers: set[str]


def _shapes(text: str) -> Iterator[list[str]]:
    for band in text.strip().split("\n\n"):
        for rows in zip(*(line.split() for line in band.splitlines()), strict=True):
            indent = "." * 3 * rows[0].startswith(".")
            yield [(indent + row).ljust(19, ".") for row in rows] + ["." * 19] * (19 - len(rows))


def _points(shape: list[str], symbols: str) -> list[tuple[int, int]]:
    return [(r, c) for r, c in product(range(19), repeat=2) if shape[r][c] in symbols]


def _fight(board: Board, shape: list[str], more: Iterable[int] = ()) -> Fight:
    region = [*(point_of(board, p) for p in _points(shape, ",")), *more]
    if racers := [p for side in "xo" for p in _points(shape, side)[:1]]:
        return fight_at(board, *racers, [vertex_of(board, p) for p in region], 16)
    steps = list(product((-1, 0, 1), repeat=2))
    near = {(r + i, c + j) for r, c in _points(shape, ",O") for i, j in steps}
    framed = board.copy()
    framed.setup(black=near.intersection(_points(shape, ".")))
    position = Position(framed)
    white = as_group(chain for chain in position.chains() if chain.colour == 2)
    return Fight(position, white, points=region, table_mb=16)


def _question(fight: Fight, mover: int) -> Question:
    """In a race, whether the mover captures."""
    return Question(fight, 3 - mover if fight.rival else fight.owner, mover)


def _only_move(fight: Fight, mover: int) -> int | None:
    question, budget = _question(fight, mover), Budget(nodes=_NODES)
    best = grade_of(question, budget)
    if not (best and best.is_exact and best.grade):
        return None
    rest = grade_of(question, budget, {*fight.points, PASS_POINT} - {best.move})
    return best.move if rest and rest.is_exact and rest.grade < min(best.grade, 2) else None


def _problem(shape: list[str], chance: random.Random) -> tuple[Board, int | None]:
    board = Board.from_diagram("\n".join(shape).replace(",", "."))
    # A stone at the rim of the region would pass for safe.
    position, region = Position(board), {point_of(board, p) for p in _points(shape, ",")}
    inner = region - position.rim(position.rim(region))
    for _ in range(chance.randrange(1, 7)):
        mover = chance.choice((1, 2))
        natural = [p for p in _question(_fight(board, shape), mover).natural_moves() if p in inner]
        board.play("bw"[mover - 1], vertex_of(board, chance.choice(natural[:8] or [PASS_POINT])))
        if any(board.captures.values()):
            return board, None
    board.to_play = "bw"[(mover := chance.choice((1, 2))) - 1]
    move = _only_move(_fight(board, shape), mover)
    if move and _points(shape, "x"):
        wider = _fight(board, shape, position.rim(region))
        return board, move if _only_move(wider, mover) == move else None
    return board, move


def compose(count: int, seed: int, *, races: bool = False) -> Iterator[Problem]:
    chance, seen = random.Random(seed), set[str]()
    shapes = list(_shapes(_RACES if races else _SHAPES))
    while len(seen) < count:
        try:
            board, move = _problem(chance.choice(shapes), chance)
        except GoevalError:  # the frame smothered a stone
            continue
        if move and move != PASS_POINT and board.to_diagram() not in seen:
            seen.add(board.to_diagram())
            yield Problem(f"composed {len(seen)}", board, {vertex_of(board, move)})
