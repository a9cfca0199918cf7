"""The tesuji that a line shows, on textbook shapes."""

import pytest

from goeval import Board
from goeval._core.board import point_of, vertex_of
from goeval.go.names import name_line


@pytest.mark.parametrize(
    ("rows", "line", "names"),
    [
        ("XXXX. OOOX. ..OX.", "B1 A1 B1", [("snapback", "B1")]),
        (".XXXXXX. ..OOXOO. ..XO.OOX", "B2", [("oiotoshi", "B2")]),
        (".XXXXXX. ..OOXOO. ..XO.OO.", "B2", []),  # connecting leaves two liberties
        (".XXXX.. .XOOX.. ..O....", "D1 E1 B1 D1 F1", [("squeeze", "D1"), ("oiotoshi", "B1")]),
        (".XXXX.. .XOOX.. ..O....", "D1 E1 G3", [("throw-in", "D1")]),
        (".OOOXX.. .OXXOOX. .OX..XX.", "D1 E1 D2", [("under the stones", "D2")]),
        (".OOOXX.. .OXXOOX. .OX..XX.", "D1 E1 H3", [("sacrifice", "D1")]),
        ("..... ..... .O.O. ..... .....", "C3", [("wedge", "C3")]),
    ],
)
def test_a_line_has_the_names_of_its_tesuji(rows, line, names):
    board = Board.from_diagram(rows.replace(" ", "\n"))
    found = name_line(board, [point_of(board, move) for move in line.split()])
    assert [(one.name, vertex_of(board, one.move)) for one in found] == names
