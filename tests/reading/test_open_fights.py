"""Fights with no wall around them, where the region has to be found."""

import pytest

import goeval
from goeval import Board

NODES = 60_000

L_GROUP = """
.O....
.OOOO.
.XXXO.
...XOO
......
"""


def corner(diagram, side=13):
    """The diagram in the bottom left of an empty board."""
    rows = [row.ljust(side, ".") for row in diagram.split()]
    return Board.from_diagram("\n".join(["." * side] * (side - len(rows)) + rows))


def outcomes(board, *points):
    found = [goeval.solve(board, *points, to_play=colour, nodes=NODES) for colour in "bw"]
    return [solution.outcome for solution in found]


@pytest.mark.parametrize(
    ("length", "expected"),
    [(6, ["loses", "wins"]), (7, ["wins", "wins"]), (8, ["wins", "loses"])],
)
def test_six_die_but_eight_live_on_the_second_line(length, expected):
    board = corner(f".OO{'O' * length}OO ..O{'X' * length}O .", side=15)
    assert outcomes(board, "D2") == expected


@pytest.mark.slow
def test_the_l_group_is_dead():
    board = corner(L_GROUP)
    assert outcomes(board, "B3") == ["loses", "wins"]
    assert goeval.solve(board, "B3", to_play="w", nodes=NODES).move == "PASS"


@pytest.mark.parametrize(
    "diagram",
    [
        ".O..... .OOOOO. .XXXO.O ...XXO. .......",
        ".O..... .OO.... .XOOO.. .XXXO.. ...XOO. .......",
    ],
)
@pytest.mark.slow
def test_a_leg_makes_the_l_group_unsettled(diagram):
    assert outcomes(corner(diagram), "B3") == ["wins", "wins"]


def test_a_three_three_invasion_lives_after_the_hane():
    board = Board(19)
    board.setup(black=["C3", "C4", "B5", "D2"], white=["D4", "D3", "C5", "E2", "C6"])
    assert goeval.solve(board, "C3", to_play="b", nodes=NODES).outcome == "wins"


def test_a_string_with_a_way_into_the_centre_runs():
    board = corner("..OOOO... .OXXXXX.. .OXXXOO.. ..OOO.... ......... .........", side=19)
    found = goeval.solve(board, "C5", to_play="b", nodes=NODES)
    assert (found.outcome, found.certainty) == ("wins", "estimated")


def test_an_eyeless_group_lives_by_connecting_out():
    board = corner("....XXXXX.. OOOOX...X.. XXX.X.X.X.. OOOOXXXXX.. ........... ...........")
    assert outcomes(board, "A4") == ["wins", "wins"]
    assert goeval.solve(board, "A4", to_play="b", nodes=NODES).move == "D4"


def test_a_ladder_is_followed_out_of_the_region():
    board = Board(19)
    board.setup(black=["K10", "J11", "H11", "J12"], white=["J10", "K11", "L9"])
    assert goeval.solve(board, "K10", "K11", to_play="b", nodes=NODES).outcome == "wins"


def test_a_tiny_limit_still_gives_a_legal_estimate():
    board = corner(L_GROUP)
    for evaluator in (None, "liberties"):
        found = goeval.solve(board, "B3", to_play="w", nodes=20, evaluator=evaluator)
        assert found.certainty == "estimated"
        assert board.is_legal("w", found.move)


def test_a_node_limit_gives_the_same_reading_again():
    board = corner(L_GROUP)
    first, again = (goeval.solve(board, "B3", to_play="w", nodes=NODES) for _ in range(2))
    assert first == again and 0 < first.nodes <= NODES


def test_a_sure_win_behind_doubtful_walls_stands_when_asked_again():
    """Within its walls White seems to live at D4, but then F6 catches the stone."""
    board = Board.from_diagram("""
        .O..O.O.
        O.OX.XX.
        .XX.....
        XXO.O.O.
        OOOOOX.X
        ....X.X.""")
    found = goeval.solve(board, "G6", to_play="w", nodes=20_000)
    board.play("w", found.move)
    reply = goeval.solve(board, "G6", to_play="b", nodes=20_000)
    assert not (found.outcome == reply.outcome == "wins" and found.confidence >= 0.9)
