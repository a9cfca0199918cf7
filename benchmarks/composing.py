"""Composes small life-and-death problems, as a beginner's book has them, with their answers.

A few natural moves are played in a common shape. The answer is then proved with the wall made
solid and the target named, and kept if one move alone gives the best result. The problem that is
handed out has neither help: its wall is loose and nothing is marked.
"""

import random
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from goeval import Board, GoevalError
from goeval._core.board import point_of, vertex_of
from goeval.go.board import Colour, opponent
from goeval.go.reading.arena import Arena
from goeval.go.reading.budget import Budget
from goeval.go.reading.layout import Layout
from goeval.go.reading.verdict import Detail, Reading

_NODES = 30_000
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


class Problem(NamedTuple):
    name: str
    board: Board
    answers: set[str]


def _shapes() -> Iterator[list[str]]:
    for band in _SHAPES.strip().split("\n\n"):
        for rows in zip(*(line.split() for line in band.splitlines()), strict=True):
            indent = "." * 3 * rows[0].startswith(".")
            yield [(indent + row).ljust(19, ".") for row in rows] + ["." * 19] * (19 - len(rows))


def _framed(board: Board, shape: list[str]) -> Board:
    inside = [(r, c) for r, c in product(range(19), repeat=2) if shape[r][c] in ",O"]
    near = {(r + i, c + j) for r, c in inside for i, j in product((-1, 0, 1), repeat=2)}
    framed = board.copy()
    framed.setup(black=[(r, c) for r, c in near if min(r, c) >= 0 and shape[r][c] == "."])
    return framed


def _reading(board: Board, shape: list[str]) -> Reading:
    layout = Layout(_framed(board, shape))
    inside = [(r, c) for r, c in product(range(19), repeat=2) if shape[r][c] != "."]
    white = [chain for chain in layout.chains() if chain.colour == 2]
    return Reading(Arena(layout, white, (), [point_of(board, p) for p in inside]), 16)


def _only_move(reading: Reading, mover: int) -> int | None:
    first, second = (reading.read(c, Budget(nodes=_NODES), Detail.MOVE) for c in (mover, 3 - mover))
    if not (first.sure and second.sure and first.grade and first.grade + second.grade > 3):
        return None
    question = reading.questions[2]
    question.prepare(first.width, first.style)
    others = (reading.arena.region(2, 0).attacker) - {first.move}
    rest = question.ask(mover, Budget(nodes=_NODES), others)
    return first.move if rest and rest.sure and rest.grade < min(first.grade, 2) else None


def _play_on(board: Board, shape: list[str], colour: Colour, chance: random.Random) -> None:
    reading, mover = _reading(board, shape), 1 + (colour == "w")
    verdict = reading.read(mover, Budget(nodes=1), Detail.GRADE)
    question = reading.questions[2]
    question.prepare(verdict.width, verdict.style)
    question.begin(mover, 0)
    if natural := question.reader.moves()[:8]:
        board.play(colour, vertex_of(board, chance.choice(natural)))


def compose(count: int, seed: int) -> Iterator[Problem]:
    chance, shapes, seen = random.Random(seed), list(_shapes()), set[str]()
    while len(seen) < count:
        shape = chance.choice(shapes)
        board = Board.from_diagram("\n".join(shape).replace(",", "."))
        colour: Colour = chance.choice(("b", "w"))
        try:
            for _ in range(chance.randrange(1, 7)):
                _play_on(board, shape, colour := opponent(colour), chance)
            board.to_play = chance.choice(("b", "w"))
            move = _only_move(_reading(board, shape), 1 + (board.to_play == "w"))
        except GoevalError:  # a move that is legal only with the frame
            continue
        is_quiet = not any(board.captures.values())
        if move and is_quiet and board.to_diagram() not in seen:
            seen.add(board.to_diagram())
            yield Problem(f"composed {len(seen)}", board, {vertex_of(board, move)})
