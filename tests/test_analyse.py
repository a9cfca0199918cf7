"""`goeval analyse`, as a user runs it."""

import io
import json
import math
import sys
from pathlib import Path

import numpy as np
import pytest

import goeval
from goeval.cli import main

SAMPLES = Path(__file__).parent.parent / "sgf_samples"
QUIRKS = Path(__file__).parent / "records" / "quirks"


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.chdir(SAMPLES)

    def run(*arguments, stdin=b"", command="analyse"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as exit:
            main([command, "--nodes", "2000", *map(str, arguments)])
        return exit.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def analysis(run):
    def analysis(*arguments, **options):
        status, out, err = run(*arguments, "--json", **options)
        assert status == 0, err
        return json.loads(out, parse_constant=pytest.fail)

    return analysis


@pytest.mark.parametrize(
    ("sample", "at", "variant", "moves", "orders"),
    [
        ("square-four", "B5", "raw", 8, 20160),
        ("straight-four", "b4", "raw", 8, 20160),
        ("two-eyes", "B3", "raw", None, 0),
        ("false-eye", "B3", "raw", 3, 1),
        ("one-eye", "B3", "raw", 3, 2),
        ("one-eye", "B3", "no-self-atari", 3, 1),
        ("approach", "C3", "raw", 2, 1),
        ("approach", "C3", "no-self-atari", 3, 1),
    ],
)
def test_worked_values(analysis, sample, at, variant, moves, orders):
    [string] = analysis(f"{sample}.sgf", "--at", at, "--variant", variant)["strings"]
    value = moves and pytest.approx(moves * math.log(moves) - math.log(orders))
    assert (string["colour"], string["moves"], string["orders"]) == ("b", moves, orders)
    assert (string["entropy"], string["exact"]) == (value, True)


def test_a_game_lists_every_string_weakest_first(analysis):
    result = analysis("game-19x19.sgf", "--move", 150, command="analyze")
    board = goeval.load("game-19x19.sgf").board(150)
    assert (result["size"], result["move"], result["to_play"]) == ([19, 19], 150, "b")
    assert (result["komi"], result["players"]["w"], result["warnings"]) == (6.5, "GNU Go 3.8", [])
    assert {(tuple(s["stones"]), s["liberties"]) for s in result["strings"]} == {
        (s.stones, len(s.liberties)) for s in board.strings()
    }
    values = [math.inf if s["moves"] is None else round(s["entropy"], 9) for s in result["strings"]]
    assert values == sorted(values)


def test_search_tells_the_straight_four_from_the_square(analysis):
    straight = analysis("straight-four.sgf", "--at", "B4", "--depth", 10)["search"]
    square = analysis("square-four.sgf", "--at", "B5", "--depth", 10)["search"]
    assert (straight["outcome"], straight["value"]) == ("uncapturable", None)
    assert square["outcome"] != "uncapturable"
    assert ("D4" in straight["region"], square["region"]) == (True, [])


def test_a_search_obeys_the_limits(analysis):
    found = analysis("square-four.sgf", "--at", "B5", "--depth", 12, "--nodes", 500)["search"]
    assert (found["nodes"], found["depth"] < 12) == (500, True)


def test_the_attacker_starts_unless_told_otherwise(analysis):
    atari = b"(;SZ[9]AB[ee]AW[de][ed][fe]PL[B])"
    arguments = ("-", "--at", "E5", "--depth", 1, "--evaluator", "liberties")
    attacked = analysis(*arguments, stdin=atari)
    defended = analysis(*arguments, "--to-play", "b", stdin=atari)
    assert (attacked["to_play"], attacked["search"]["outcome"]) == ("w", "captured")
    assert (defended["search"]["line"], defended["search"]["value"]) == (["E4"], 3)


def test_games_and_variations_are_chosen(run, analysis):
    data = b"(;SZ[9];B[aa])(;SZ[7:5](;B[aa])(;B[bb];W[cc]))"
    status, _, err = run("-", stdin=data)
    assert (status, "2 games" in err, "--game" in err) == (0, True, True)
    result = analysis("-", "--game", 2, "--variation", 2, stdin=data)
    assert (result["size"], result["move"], result["warnings"]) == ([7, 5], 2, [])


def test_warnings_go_to_stderr_and_into_the_json(run):
    _, out, err = run(QUIRKS / "komi-text-a.sgf", "--json")
    [warning] = json.loads(out)["warnings"]
    assert (warning in err, err.count("\n")) == (True, 1)


def test_the_text_marks_the_weakest_and_never_calls_a_dead_eye_alive(run):
    lines = run("square-four.sgf", "--variant", "no-self-atari", "--at", "B5")[1].splitlines()
    assert lines[0] == "square-four.sgf: the starting position, White to play"
    assert "5 O  X1 .  .  X1 O  .  5" in lines
    assert "does not make it alive" in lines[-1]


def test_an_empty_board_and_a_hostile_name(run):
    status, out, _ = run("-", stdin=b"(;SZ[2]PB[\x1b[2J[bold\\]ann])")
    assert (status, "\x1b" in out, "[bold]ann" in out, "no stones" in out) == (0, False, True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.sgf"], "No such file"),
        (["README.md"], "not an SGF file"),
        (["one-eye.sgf", "--at", "A3"], "no stone at A3"),
        (["one-eye.sgf", "--at", "Z9"], "off the 6x3 board"),
        (["one-eye.sgf", "--at", "pass"], "no stone"),
        (["one-eye.sgf", "--move", "1"], "no move 1"),
        (["one-eye.sgf", "--game", "2"], "no game 2"),
        (["one-eye.sgf", "--variation", "2"], "no variation 2"),
        (["one-eye.sgf", "--variant", "cooked"], "not a variant"),
        (["one-eye.sgf", "--to-play", "red"], "not a colour"),
        (["one-eye.sgf", "--depth", "3"], "--at"),
        (["one-eye.sgf", "--evaluator", "liberties"], "--depth"),
        (["one-eye.sgf", "--at", "B3", "--depth", "-1"], "depth"),
        (["one-eye.sgf", "--at", "B3", "--depth", "2", "--evaluator", "x"], "no evaluator"),
        ([QUIRKS / "occupied-a.sgf"], "move 12: White B2 is on an occupied point"),
        ([QUIRKS / "komi-text-a.sgf", "--at", "A1"], "no stone"),
    ],
)
def test_bad_input_is_one_line_that_names_the_file(run, arguments, cause):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"goeval: {arguments[0]}: ")
    assert cause in err


def test_a_board_prints_with_coordinates():
    board = goeval.Board.from_diagram("X..\n.O.")
    assert str(board) == "  A B C\n2 X . . 2\n1 . O . 1\n  A B C"


def test_a_records_maps_are_those_of_its_positions():
    record = goeval.load(QUIRKS / "mid-setup-a.sgf")
    maps, exact = record.entropy_maps(return_exact=True)
    expected = [goeval.entropy_map(record.board(n)) for n in range(len(record.moves) + 1)]
    np.testing.assert_allclose(maps, expected)
    assert exact.all()
    with pytest.raises(goeval.GoevalError, match="occupied"):
        goeval.load(QUIRKS / "occupied-a.sgf").entropy_maps()


def test_fights_come_under_the_table(run, analysis):
    (fight,) = analysis("race-three-three.sgf")["fights"]
    assert (fight["status"], fight["stake"], len(fight["against"])) == ("unsettled", 6, 3)
    assert "within the limit, most urgent first" in run("race-three-three.sgf")[1]


def test_the_alternating_variant_of_a_whole_board(analysis):
    found = analysis("square-four.sgf", "--variant", "alternating", "--nodes", 50_000)["strings"]
    assert (found[0]["colour"], found[0]["effective_liberties"]) == ("b", 9)
