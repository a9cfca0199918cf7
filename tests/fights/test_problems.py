"""`goeval solve`, as a user runs it, on classic shapes with known answers."""

import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sgfmill import sgf, sgf_moves

import goeval
from goeval import Board
from goeval._core.board import point_of
from goeval.cli import main
from goeval.go.position import Position
from goeval.reading.escape import openness
from goeval.records.tree import new_game, to_sgf

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "sgf_samples"

# Each is the top left of a 19x19 board, with Black to play: (rows, moves, outcome, whose stones).
BOOK = {
    "three in a row": ("...OX.. OOOOX.X XXXX...", "B19", "wins", "w"),
    "bulky five": ("...XO.. ..XXO.O XXXOO.. OOO....", "B19", "wins", "b"),
    "six in the corner": ("...OX.. ...OX.X OOOOX.. XXXX...", "B18", "wins", "w"),
    "seven on the side": (
        "............. .X.XOOOOOOOX.X ...XXXXXXXX..",
        "E19 L19",
        "wins",
        "w",
    ),
    "race": (
        ".......... .OOXXXOOOX.X ..OOOOXXXX. .....OX....",
        "G19 H19 J19",
        "wins",
        "b",
    ),
    "seki": (".O.O.XO. XXXXXXO. OOOOOOO.", "C19", "wins", "bw"),  # it saves one and kills the other
}


def position(rows):
    lines = [row.ljust(19, ".") for row in rows.split()]
    return Board.from_diagram("\n".join(lines + ["." * 19] * (19 - len(lines))))


def problem(board, more=""):
    return to_sgf(new_game(board)).rstrip().removesuffix(b")") + more.encode() + b")"


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.chdir(SAMPLES)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as exit:
            main(["solve", "--nodes", "30000", *map(str, arguments)])
        return exit.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def solve(run):
    def solve(*arguments, stdin=b""):
        status, out, err = run(*(arguments or "-"), "--json", stdin=stdin)
        assert status == 0, err
        return json.loads(out, parse_constant=pytest.fail)

    return solve


@pytest.mark.parametrize("name", BOOK)
def test_it_works_out_what_is_at_stake(solve, name):
    rows, moves, outcome, colour = BOOK[name]
    found = solve(stdin=problem(position(rows)))
    assert found["move"] in moves.split()
    assert (found["outcome"], found["target"]) == (outcome, "inferred")
    assert found["colour"] in colour
    assert bool(found["against"]) == (name == "race")
    assert found["line"][0] == found["move"]


def test_a_string_with_a_clear_way_out_is_freer_than_one_behind_a_gap():
    laid = Position(position("....... OOOOX.. XX.XX.. ....... .X....."))
    freedom = openness(laid)
    inner, *walls = (freedom[point_of(laid.board, v)] for v in ("A18", "A17", "D17"))
    assert 0 < inner < 0.3 < 0.5 < min(walls)


def test_a_race_is_found_when_the_cutting_stones_face_the_open(solve):
    # Black captures the cutting stones before they can turn on the three at B17.
    found = solve(stdin=problem(position("....... .O.O.X. .XXO.X. ..XOO.. .O.OX.. ..X.X..")))
    assert (found["move"], found["outcome"]) == ("C15", "wins")


@pytest.mark.parametrize("turns", range(4))
def test_a_turned_problem_with_its_colours_swapped(solve, turns):
    board = position(BOOK["bulky five"][0])
    turned = Board.from_array(-np.rot90(board.to_array(), turns))
    turned.to_play = "w"
    assert solve(stdin=problem(turned))["move"] == ["B19", "A2", "S1", "T18"][turns]


def test_the_files_answer_gives_only_the_side_to_move(solve):
    setup = problem(position(BOOK["three in a row"][0])).replace(b"PL[B]", b"")[:-1]
    answers = [solve(stdin=setup + line) for line in (b";W[ba])", b";W[aa];B[ba]LB[ca:1])")]
    assert answers[0] == answers[1]
    assert [answers[0][key] for key in ("to_play", "move", "after_move")] == ["w", "B19", 0]


def test_marks_choose_between_two_groups(solve):
    board = position("...OX.........XO... OOOOX.........XOOOO XXXXX.........XXXXX")
    for mark, move in ("ab", "B19"), ("sb", "S19"):
        found = solve(stdin=problem(board, f"TR[{mark}]"))
        assert (found["target"], found["move"]) == ("marks", move)


def test_a_mark_on_the_last_move_does_not_hide_the_problem(solve):
    found = solve(stdin=problem(position(BOOK["three in a row"][0]), "CR[gb]"))
    assert (found["target"], found["move"]) == ("inferred", "B19")


def test_a_kill_that_assumes_no_escape_is_not_called_proved(solve):
    found = solve(stdin=problem(position(BOOK["seven on the side"][0]), "TR[eb][fb]"))
    assert (found["shut_in"], found["certainty"]) == (True, "estimated")


def test_two_eyes_come_before_seki(solve):
    # C19 makes two eyes at once, which White's C19 would turn into seki.
    board = position(".O...XO. XXXXXXO. OOOOOOO.")
    found = solve(stdin=problem(board))
    assert found["outcome"] == "wins"
    board.play("b", found["move"])
    assert goeval.solve(board, "A18", nodes=30_000).outcome == "loses"


def test_a_named_race_shows_its_arithmetic(run, solve):
    arguments = "race-big-eye.sgf", "--at", "A3", "--against", "E3"
    assert solve(*arguments)["race"] == {
        "b": {"outside": 0, "approach": 0, "eye_size": 4, "eye": 5, "lead": 0},
        "w": {"outside": 5, "approach": 0, "eye_size": 0, "eye": 0, "lead": 0},
        "shared": 0,
        "exact": True,
    }
    assert "whoever plays first wins" in run(*arguments)[1]


def test_a_region_keeps_play_to_its_points(solve):
    found = solve("straight-four.sgf", "--at", "B4", "--region", "C4:D4,E4")
    assert {"C4", "D4", "E4"} <= set(found["region"])
    assert (found["outcome"], found["certainty"]) == ("loses", "proved-given-walls")


def test_a_game_is_read_at_its_end_or_at_a_move(solve):
    assert solve("game-9x9.sgf", "--at", "B7")["after_move"] == 48
    assert solve("game-9x9.sgf", "--move", "20")["after_move"] == 20


def test_the_written_answer_replays_and_refutes(run, tmp_path):
    out = tmp_path / "answer.sgf"
    assert run("-", "-o", out, stdin=problem(position(BOOK["bulky five"][0])))[0] == 0
    game = sgf.Sgf_game.from_bytes(out.read_bytes())
    assert sgf_moves.get_setup_and_moves(game)[1][0] == ("b", (18, 1))
    wrong = [node for node in game.get_root() if node.has_property("BM")]
    assert len(wrong) >= 3
    record = goeval.load(out)
    for number in range(2, record.variations + 1):
        if record.variation(number).moves[0][1] == "B19":
            continue
        board = record.variation(number).board(2)
        found = goeval.solve(board, "A17", to_play="b", nodes=30_000)
        assert found.outcome == "loses" or found.ko


@pytest.mark.slow
def test_a_folder_goes_on_past_a_bad_file(run, tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / "a.sgf").write_text("not a record")
    (tmp_path / "book" / "b].sgf").write_bytes((SAMPLES / "problems.sgf").read_bytes())
    status, out, err = run(tmp_path / "book", "--json", "-o", tmp_path / "all.sgf")
    assert (status, err.count("\n"), "a.sgf" in err) == (2, 1, True)
    moves = [json.loads(line)["move"] for line in out.splitlines()]
    assert moves == [record.moves[0][1] for record in goeval.load_all(SAMPLES / "problems.sgf")]
    assert moves == [record.moves[0][1] for record in goeval.load_all(tmp_path / "all.sgf")]


@pytest.mark.parametrize("nodes", [1, 30])
@pytest.mark.parametrize("name", BOOK)
def test_any_limit_gives_a_legal_line(solve, name, nodes):
    board = position(BOOK[name][0])
    found = solve("-", "--nodes", nodes, stdin=problem(board))
    for turn, move in enumerate(found["line"]):
        board.play("bw"[turn % 2], move)
    assert found["line"][0] == found["move"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("one-eye.sgf --against E3", "--at"),
        ("one-eye.sgf --at A3", "no stone at A3"),
        ("one-eye.sgf --at B3 --against A2", "same colour"),
        ("one-eye.sgf --at B3 --region Z9", "Z9"),
        ("one-eye.sgf --at B3 --region ,", "no points"),
        ("one-eye.sgf --time 0", "time limit"),
        ("one-eye.sgf --table -1", "table size"),
        ("one-eye.sgf --to-play red", "red"),
        ("one-eye.sgf --evaluator oracle", "oracle"),
        ("one-eye.sgf -o one-eye.sgf", "is an input"),
        ("one-eye.sgf -o answer.txt", ".sgf"),
        ("problems.sgf --game 3", "no game 3"),
        ("game-9x9.sgf --move 0", "nothing to solve"),
        ("missing.sgf", "cannot read"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, cause):
    status, out, err = run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_the_scorer_counts_first_moves():
    command = [sys.executable, ROOT / "benchmarks/problems.py", SAMPLES / "problems.sgf"]
    out = subprocess.run([*command, "--nodes", "30000"], capture_output=True, text=True, check=True)
    assert "2 of 2" in out.stdout
