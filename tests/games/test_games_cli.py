import io
import json
import shlex
from fractions import Fraction

import pytest

from goeval.cli import main
from goeval.games import Race


@pytest.fixture
def run(capsys, monkeypatch):
    def run(command, stdin="", status=0):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stopped:
            main(["games", *shlex.split(command)])
        out, err = capsys.readouterr()
        assert stopped.value.code == status, err
        return err if status else json.loads(out) if "--json" in command else out

    return run


@pytest.mark.parametrize(
    ("command", "value"),
    [
        ("tictactoe", "0"),
        ("tictactoe --board .O.OXX... --utility speed", "810/7"),
        ("tictactoe --board XXXOO....", "1"),
        ("tictactoe --depth 1", "2/5"),
        ("chaos --lives 30 10 --utility win-is-all", "17/32"),
        ("chaos --lives 20 5 --utility last-stand", "1/8"),
        ("chaos --lives 30 10 --utility 0:0.5,1:0.5", "17/32"),
        ("chaos --lives 1 1 --utility log --opponent-utility exponential:2", "1/2"),
        ("race --to 2", "p²(1 + 2q)"),
        ("race --to 2 --p 0.6", "81/125"),
        ("race --to 4 --by 2 --p 3/5", "29889/40625"),
        ("rps", "0"),
        ("rps --mix .5 .3 .2", "-3/10"),
        ("rps --match beat:avenger avenger --rounds 50", "1"),
        ("rps --match beat:avenger beat:beat:avenger --rounds 50", "-1"),
        ("lottery", "1390000"),
        ("lottery -100@1/2,200@1/2 -5", "50"),
        ("lottery 100@1/2,0@1/2 36 --utility sqrt", "6"),
        ("lottery coin=100@50%,0@50% coin@1/2,200@1/2", "125"),
    ],
)
def test_values_in_json_and_in_text(run, command, value):
    assert run(f"{command} --json")["value"] == value
    assert value in run(command)


def test_chaos_gives_the_gain_and_stops_on_ties(run):
    linear = run("chaos --lives 30 10 --json")
    assert (linear["value"], linear["gain"]) == ("3/4", "0")
    first = {"lives": [31, 9], "stake": 2, "player": "caster", "move": "stop"}
    assert linear["decisions"][0] == first


def test_a_race_with_very_long_fractions_stays_exact(run):
    p = "0.12345678901234567891"
    found = run(f"race --to 90 --by 90 --p {p} --json")["value"]
    odds = (1 - Fraction(p)) / Fraction(p)
    assert Fraction(found) == 1 / (1 + odds**90) == Race(1, by=90).formula()(p)


def test_allais(run):
    check = run("lottery --json")["preferences"]
    assert check == {"consistent": False, "utility": None, "conflict": ["A>B", "D>C"]}
    assert run("lottery --prefer 'A>B' --prefer 'D<C' --json")["preferences"]["consistent"]


def test_matrix_from_a_file_and_from_standard_input(run, tmp_path):
    table = ";I;II\n[bold]one\x1b[2J;2,0;-3\ntwo;-3;8/2\n"
    (path := tmp_path / "game.csv").write_text(table)
    result = run(f"matrix {path} --json")
    assert result == run("matrix - --json", table)
    assert (result["value"], result["row"], result["column"]) == ("-1/12", *[["7/12", "5/12"]] * 2)
    assert "[bold]one\\x1b[2J" in run(f"matrix {path}")


def test_a_large_matrix_says_that_it_gives_floats(run):
    table = "\n".join(",".join(str(int(i == j)) for j in range(60)) for i in range(60))
    result = run("matrix - --json", table)
    assert (result["value"], result["exact"]) == (pytest.approx(1 / 60), False)
    assert "These are floats" in run("matrix -", table)


def test_playing_tictactoe(run):
    every_square = "".join(f"{row} {column}\n" for row in range(3) for column in range(3))
    assert run("tictactoe --play x --json", "nonsense\n" + every_square)["value"] == "-1"
    assert run("tictactoe --play O --json", "")["value"] is None


def test_playing_rps(run):
    result = run("rps --play avenger --json", "p\nwhat\nrock\ns\nq\nr\n")
    assert result == {"value": "1", "wins": 3, "draws": 0, "losses": 0}


@pytest.mark.parametrize(
    "command", ["tictactoe --board .O.OXX...", "chaos --lives 3 2", "race --to 4 --by 2 --p 3/5"]
)
def test_dot_files_hold_the_value(run, tmp_path, command):
    value = run(f"{command} --dot {tmp_path / 'game.dot'} --json")["value"]
    assert f"({value}, " in (tmp_path / "game.dot").read_text(encoding="utf-8").splitlines()[2]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("tictactoe --board XX", "2 squares"),
        ("tictactoe --depth 0", "--depth"),
        ("chaos --lives 0 5", "caster's lives"),
        ("chaos --lives 99999999999 5", "at most 50,000"),
        ("chaos --utility bold", "'bold' is not a utility"),
        ("chaos --utility power:x", "the exponent must be a number"),
        ("race --to 0", "1 or more"),
        ("race --to 99999", "at most 1000"),
        ("race --to 2 --p 1.5", "between 0 and 1"),
        ("race --to 2 --p 1e-99", "decimal places"),
        ("race --to 2 --dot x.dot", "needs --p"),
        ("rps --mix .5 .3 .3", "sum to 11/10"),
        ("rps --match rock spock", "'spock' is not a player"),
        ("rps --match rock 1,0", "3 probabilities"),
        ("rps --match rock rock --rounds 0", "--rounds"),
        ("matrix missing.csv", "missing.csv: cannot read"),
        ("lottery 1@0.5,2@0.4", "lottery A: the probabilities sum to 9/10"),
        ("lottery --utilty log", "no option '--utilty'"),
        ("lottery 1,2", "PRIZE@CHANCE"),
        ("lottery 1 --prefer A", "in quotes"),
        ("lottery 1 --prefer 'A>Z'", "no lottery is named Z"),
        ("lottery --utility log", "above 0"),
    ],
)
def test_bad_input_gets_one_line(run, command, message):
    error = run(command, status=2)
    assert message in error
    assert error.count("\n") == 1
