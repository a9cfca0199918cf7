"""Each kind of ko is named, and no other."""

import pytest

import goeval
from goeval import Board

KINDS = ("direct ko", "two-step ko", "approach ko", "double ko")
DOUBLE = """
.OO.OXX.XO.
OOOOXXXXXO.
OOXXXOOOOO.
XOXOO......
.XXO.......
XXOO.......
OOO........
...........
"""
TWO_STEP = """
.X.X.XO.X.
XXXOXOO.X.
OOOOXXXXX.
...O......
..........
..........
"""
APPROACH = """
XXX.OO
XOX.X.
..OO.O
XO.OOO
"""
DIRECT = """
O.XXO.O.X.
O.XXXOO.X.
O.OOOXXXX.
OOO.......
..........
..........
"""


@pytest.mark.parametrize(
    ("diagram", "stones", "colour", "ko", "words"),
    [
        (DIRECT, ["D5", "G5"], "b", "good", "a ko at F6. It is a direct ko for Black"),
        (TWO_STEP, ["A5", "G5"], "w", "good", "two-step ko for White, who must win another at C6"),
        (APPROACH, ["C2"], "b", "bad", "approach ko for White, who must play D3"),
        (DOUBLE, ["E7"], "w", None, "double ko, which needs no threat: if Black takes at D8"),
    ],
)
def test_the_kind_of_ko_is_named(diagram, stones, colour, ko, words):
    found = goeval.solve(Board.from_diagram(diagram), *stones, to_play=colour, nodes=20_000)
    assert found.ko == ko
    assert words in found.explanation
    assert sum(kind in found.explanation for kind in KINDS) == 1


@pytest.mark.parametrize("colour", "bw")
def test_a_double_ko_is_seki_whoever_starts(colour):
    found = goeval.solve(Board.from_diagram(DOUBLE), "E7", to_play=colour, nodes=20_000)
    assert found.outcome == "seki"
