import math

import pytest

import goeval
from goeval import Board, GoevalError
from goeval.gtp import Engine

NODES = 200_000

SQUARE_FOUR = "OX..XO.\nOX..XO.\nOXXXXO.\nO....O.\nOOOOOO."
STRAIGHT_FOUR = "OX....XO.\nOXXXXXXO.\nOO....OO.\n.OOOOOO.."
STRAIGHT_THREE = """
OX...XO..
OXXXXXO..
OOOOOOO..
.........
"""
BENT_FOUR = """
OO.XO....
OXXXO....
.XOOOO...
XXO......
OOO......
.........
"""
SEKI_INSIDE = """
OX.OOO.XO
OXXXXXXXO
OOOOOOOOO
.........
"""
CORNER_SIX = """
...XO..
...XO..
XXXXO..
OOOOO..
.......
"""


def solve(diagram, *points, to_play, **options):
    board = Board.from_diagram(diagram)
    return goeval.solve(board, *points, to_play=to_play, nodes=NODES, **options)


@pytest.mark.parametrize("colour", "bw")
def test_the_vital_point_decides_a_straight_three(colour):
    found = solve(STRAIGHT_THREE, "B4", to_play=colour)
    assert (found.outcome, found.move, found.ko) == ("wins", "D4", None)
    rests_on = ("proved", ()) if colour == "b" else ("proved-given-walls", ("A4",))
    assert (found.certainty, found.walls) == rests_on


@pytest.mark.parametrize(
    ("diagram", "point", "winner"), [(SQUARE_FOUR, "B5", "w"), (STRAIGHT_FOUR, "B4", "b")]
)
def test_a_settled_group_needs_no_move(diagram, point, winner):
    for colour in "bw":
        found = solve(diagram, point, to_play=colour)
        assert (found.outcome, found.move) == ("wins" if colour == winner else "loses", "PASS")


def test_seki_inside_an_eye_is_named():
    for colour in "bw":
        found = solve(SEKI_INSIDE, "B4", to_play=colour)
        assert (found.outcome, found.move) == ("seki", "PASS")


def test_bent_four_in_the_corner_is_dead():
    found = solve(BENT_FOUR, "B5", to_play="w")
    assert (found.outcome, found.ko) == ("wins", None)


def test_bent_four_is_a_ko_when_the_attacker_cannot_wait():
    found = solve("OO.XO\nOX.XO\nXXXXO\nOOOOO\n.....", "A3", to_play="w")
    assert found.outcome == "wins"
    assert found.ko is not None


def test_the_corner_six_dies_without_outside_liberties_and_is_ko_with_one():
    found = solve(CORNER_SIX, "D5", to_play="w")
    assert (found.outcome, found.ko) == ("wins", None)
    found = solve(CORNER_SIX.replace("...XO..\n...XO..", "...X.O.\n...XOO."), "D5", to_play="w")
    assert (found.outcome, found.ko is not None) == ("wins", True)


@pytest.mark.parametrize(
    ("eye", "worth"),
    [
        (
            [
                "...",
            ],
            3,
        ),
        (["..", ".."], 5),
        (["...", "..X"], 8),
        (["X.X", "...", "..X"], 12),
    ],
)
def test_killable_eyes_are_worth_3_5_8_and_12(eye, worth):
    width = len(eye[0])
    rows = ["X" * (width + 2), *(f"X{row}X" for row in eye), "X" * (width + 2)]
    rows = ["O" * (width + 4), *(f"O{row}O" for row in rows), "O" * (width + 4)]
    board = Board.from_diagram("\n".join(f".{row}." for row in rows))
    found = goeval.entropy(board, (1, 2), "alternating", nodes=NODES)
    assert (found.effective_liberties, found.exact, found.ko) == (worth, True, False)


def test_four_is_five():
    square = goeval.entropy(Board.from_diagram(SQUARE_FOUR), "B5", "alternating")
    assert (square.moves, square.orders, round(square.value, 5)) == (9, 362880, 6.97319)
    straight = goeval.entropy(Board.from_diagram(STRAIGHT_FOUR), "B4", "alternating")
    assert (straight.effective_liberties, straight.moves, straight.exact) == (math.inf, None, True)


def test_gtp_answers_in_gnu_go_format():
    engine = Engine(nodes=NODES)
    engine.execute("rectangular_boardsize 9 4")
    for string in Board.from_diagram(STRAIGHT_THREE).strings():
        for stone in string.stones:
            engine.execute(f"play {string.colour} {stone}")
    assert engine.execute("dragon_status B4") == "critical D4 D4"
    assert engine.execute("owl_attack B4") == engine.execute("goeval-owl_defend B4") == "1 D4"
    engine.execute("play w D4")
    assert engine.execute("owl_defend B4") == "0"
    assert engine.execute("owl_attack B4") == "1 PASS"
    assert engine.execute("analyze_semeai A4 B4") == "1 1 PASS"


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (["C4"], {}, "no stone at C4"),
        (["B4", "C3"], {}, "same colour"),
        (["B4"], {"time": 0}, "time limit"),
        (["B4"], {"nodes": 1.5}, "node limit"),
        (["B4"], {"table_mb": -1}, "table size"),
        (["B4"], {"region": "C4"}, "list of points"),
        (["B4"], {"region": ["Z9"]}, "off the"),
    ],
)
def test_bad_questions_name_their_cause(arguments, options, cause):
    with pytest.raises(GoevalError, match=cause):
        goeval.solve(Board.from_diagram(STRAIGHT_THREE), *arguments, **options)
