"""SVG boards, in files and notebooks."""

import pickle
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from sgfmill import sgf, sgf_moves

import goeval
from goeval.cli import main
from goeval.drawing.heat import BANDS
from goeval.drawing.svg import STEP

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
SVG = "{http://www.w3.org/2000/svg}"


def placed(picture, symbol):
    return {
        (int(use.get("y")) // STEP, int(use.get("x")) // STEP)
        for use in ElementTree.fromstring(picture).findall(f"{SVG}use")
        if use.get("href") == f"#go-{symbol}"
    }


def words(picture):
    return [text.text for text in ElementTree.fromstring(picture).findall(f"{SVG}text")]


def analyse(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["analyse", *map(str, arguments)])
    return stop.value.code


def test_a_game_shows_the_stones_that_sgfmill_has():
    path = SAMPLES / "game-9x9.sgf"
    board, moves = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(path.read_bytes()))
    for colour, point in moves:
        if point:
            board.play(*point, colour)
    picture = goeval.load(path)._repr_svg_()
    for colour, symbol in ("b", "X"), ("w", "O"):
        stones = {(8 - r, k) for c, (r, k) in board.list_occupied_points() if c == colour}
        assert placed(picture, symbol) == stones


def test_a_rectangle_rings_its_last_move():
    board = goeval.Board(5, 3)
    board.play("w", "E1")
    assert placed(board._repr_svg_(), "O") == placed(board._repr_svg_(), "last") == {(2, 4)}


def test_results_number_their_line_on_the_board_as_it_was():
    board = goeval.Board.from_diagram(".....\nXXXX.\nOOOXX\n...OX")
    board.setup(white=["D2"], black=["E3"])
    results = goeval.solve(board, "A2", to_play="b", nodes=5000), goeval.search(board, "A2", 8)
    board.play("w", "E4")
    for result in results:
        picture = result._repr_svg_()
        assert result.line[0] == "B1" and (3, 1) in placed(picture, "X") and "1" in words(picture)
        assert (0, 4) not in placed(picture, "O") and (2, 0) in placed(picture, "triangle")
        assert pickle.loads(pickle.dumps(result)) == result


def test_analyse_draws_a_heat_map(tmp_path):
    game = tmp_path / "<b>&\x01名.sgf"
    game.write_text("(;SZ[9]AB[aa][ee]AW[ba])")
    assert analyse(game, "-o", tmp_path / "board.svg") == 0
    picture = (tmp_path / "board.svg").read_text("utf-8")
    assert [placed(picture, f"heat{band}") for band in (0, 1, 3)] == [{(0, 0)}, {(0, 1)}, {(4, 4)}]
    assert "<b>&名" in "".join(words(picture)).replace(" ", "")


def test_analyse_draws_only_svg(tmp_path, capsys):
    assert analyse(SAMPLES / "game-9x9.sgf", "-o", tmp_path / "board.png") == 2
    assert "must end in .svg" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_the_scale_reads_without_hue():
    def lightness(colour):
        red, green, blue = bytes.fromhex(colour[1:])
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    for weaker, stronger in pairwise(BANDS):
        assert lightness(weaker.colour) + 20 < lightness(stronger.colour)
        assert weaker.radius > stronger.radius
