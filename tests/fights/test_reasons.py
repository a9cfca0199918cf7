"""Lines and their reasons, on shapes that every beginner's book names."""

from pathlib import Path

import pytest
from sgfmill import boards, common

import goeval
from goeval import Board

SNAPBACK = "..OX... OOOX.X XXXX..."
# The top left of a 19x19 board: (rows, the stone asked about, who plays, the name that books give).
SHAPES = [
    ("...OX.. OOOOX.X XXXX...", "A18", "b", "straight three"),
    ("...OX.. ..OOX.X OOOXX.. XXX....", "A17", "b", "bulky five"),
    ("..OX.. ..OX.X OOOX.. XXXX..", "A17", "w", "bent three"),
    ("...OX.. ..OOX.X OOOXX.. XXX....", "A17", "w", "bulky five"),
    ("...XO.. XXXXO.O OOOO...", "A18", "b", "two eyes"),
    (".O.O.XO. XXXXXXO. OOOOOOO.", "A18", "w", "seki"),
    ("....OX. OOOOOX.X XXXXXX.", "A18", "b", "two eyes"),
    (".O..OX. OOOXXX. XXXX...", "A18", "b", "shortage of liberties"),
]


def position(rows):
    lines = [row.ljust(19, ".") for row in rows.split()]
    return Board.from_diagram("\n".join(lines + ["." * 19] * (19 - len(lines))))


@pytest.mark.parametrize(("rows", "stone", "colour", "words"), SHAPES)
def test_the_reason_names_the_shape_and_the_line_ends_with_the_winner(rows, stone, colour, words):
    board = position(rows)
    found = goeval.solve(board, stone, to_play=colour, nodes=20_000)
    assert words in found.explanation
    line = found.best_try or found.line
    assert "PASS" not in line[1:]
    assert len(line) % 2 == (found.outcome != "loses")

    replayed = boards.Board(19)
    for string in board.strings():
        for vertex in string.stones:
            replayed.play(*common.move_from_vertex(vertex, 19), string.colour)
    for turn, vertex in enumerate(line, colour == "w"):
        if vertex != "PASS":
            replayed.play(*common.move_from_vertex(vertex, 19), "bw"[turn % 2])
    is_gone = replayed.get(*common.move_from_vertex(stone, 19)) is None
    assert is_gone == ("is captured" in found.explanation)


def test_a_kill_is_shown_against_some_resistance():
    assert len(goeval.solve(position("...OX.. ...OX.X OOOOX.. XXXX..."), nodes=20_000).line) >= 3


def test_a_line_that_the_first_reading_cut_short_is_played_out_after_its_proof():
    game = goeval.load(Path(__file__).parents[2] / "sgf_samples" / "game-19x19-handicap.sgf")
    found = goeval.solve(game.board(217), "C18", to_play="b", nodes=10_000)
    assert found.zone and len(found.line) > 1
    assert "Black has two eyes" in found.explanation


def test_the_loser_does_not_begin_with_a_pass():
    found = goeval.solve(position(SNAPBACK), "A18", to_play="w", nodes=20_000)
    assert found.outcome == "loses"
    assert "PASS" not in found.best_try


@pytest.mark.parametrize("colour", "bw")
def test_a_ladder_is_called_one_and_its_breaker_is_named(colour):
    board = Board(19)
    board.setup(black=["C4", "D3", "E3", *["D5"] * (colour == "w")], white=["D4"])
    assert "It is a ladder" in goeval.solve(board, "D4", to_play=colour, nodes=20_000).explanation
    board.setup(white=["Q16"])
    found = goeval.solve(board, "D4", to_play=colour, nodes=20_000)
    assert "White's Q16 is the breaker" in found.explanation
