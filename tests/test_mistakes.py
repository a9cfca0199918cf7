"""The slips of a first day, in scripts and on the command line."""

import pytest

import goeval
from goeval.cli import main


@pytest.mark.parametrize(
    "ask",
    [goeval.entropy, goeval.capture_orders, goeval.search, lambda b, _: goeval.entropy_map(b)],
)
def test_a_record_is_not_a_board(ask):
    with pytest.raises(goeval.GoevalError, match="expected a Board, not <Record"):
        ask(goeval.load(b"(;SZ[9];B[aa])"), "A9")


def test_a_board_is_made_from_the_right_kind_of_thing():
    with pytest.raises(goeval.GoevalError, match="a diagram is text"):
        goeval.Board.from_diagram(["X.", ".."])
    with pytest.raises(goeval.GoevalError, match="expected an sgfmill board"):
        goeval.Board.from_sgfmill(goeval.Board(9))


def test_an_unknown_variant_is_told_all_three():
    with pytest.raises(goeval.GoevalError, match="raw, no-self-atari, alternating"):
        goeval.entropy_map(goeval.Board(9), "alternate")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("analyse game.sgf --move x", "--move"),
        ("solve game.sgf --bogus", "--bogus"),
        ("batch game.sgf", "--output"),
        ("games race --to", "--to"),
        ("bogus", "bogus"),
    ],
)
def test_a_bad_argument_gets_one_line(arguments, cause, capsys):
    with pytest.raises(SystemExit) as stop:
        main(arguments.split())
    out, err = capsys.readouterr()
    assert (stop.value.code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert "--help" in err


@pytest.mark.parametrize(("arguments", "listed"), [([], "analyse"), (["games"], "chaos")])
def test_no_command_gets_the_help(arguments, listed, capsys):
    with pytest.raises(SystemExit):
        main(arguments)
    assert listed in "".join(capsys.readouterr())
