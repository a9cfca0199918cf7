"""The commands that set up and change the position."""

import pytest
from gtp_client import Client, gnugo

from goeval import Board, GoevalError
from goeval.gtp import Engine

GAME = "(;SZ[9]KM[5.5];B[cc];W[gg];B[cg];B[gc];W[ee])"


def refusal(engine, command):
    """The message for a bad command, which must leave the position as it was."""
    before = engine.execute("showboard"), engine.board.moves
    with pytest.raises(GoevalError) as caught:
        engine.execute(command)
    assert (engine.execute("showboard"), engine.board.moves) == before
    return str(caught.value)


def engine_after(*commands):
    engine = Engine(nodes=200)
    for command in commands:
        engine.execute(command)
    return engine


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("PLAY b A1", "unknown command"),
        ("boardsize 1", "unacceptable size"),
        ("boardsize 26", "unacceptable size"),
        ("rectangular_boardsize 9 0", "unacceptable size"),
        ("boardsize nine", "syntax error: 'nine' is not a whole number"),
        ("boardsize " + "9" * 5000, "syntax error"),
        ("komi nan", "syntax error: 'nan' is not a number"),
        ("play b", "syntax error: use play COLOUR VERTEX"),
        ("play w C3", "illegal move"),
        ("play red A1", "'red' is not a colour"),
        ("play b K1", "K1 is off the 9x9 board"),
        ("fixed_handicap 2", "board not empty"),
        ("fixed_handicap 10", "invalid number of stones"),
        ("place_free_handicap 1", "invalid number of stones"),
        ("place_free_handicap 81", "invalid number of stones"),
        ("set_free_handicap A1 a1", "bad vertex list"),
        ("set_free_handicap A1 pass", "bad vertex list"),
        ("set_free_handicap", "bad vertex list"),
        ("gogui-setup b A1 w", "syntax error"),
        ("gogui-setup b A1 w A2 w B1", "the string at A1 has no liberties"),
        ("gogui-setup b A1 w Z9", "Z9 is off"),
        ("gogui-setup_player x", "'x' is not a colour"),
        ("loadsgf missing.sgf 3", "cannot load file: there is no file named 'missing.sgf'"),
        ("loadsgf .", "cannot load file"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_command_names_the_cause_and_changes_nothing(command, message):
    assert refusal(engine_after("boardsize 9", "play b C3"), command).startswith(message)


def test_ko_suicide_and_undo():
    engine = engine_after("boardsize 5", "gogui-setup b A2 b B1 w B2 w C1")
    start = engine.board.copy()
    engine.execute("play w A1")
    assert engine.board["B1"] is None
    assert refusal(engine, "play b B1") == "illegal move"
    engine.execute("undo")
    assert engine.board == start
    assert refusal(engine, "undo") == "cannot undo"
    assert refusal(engine_after("play b A2", "play b B1"), "play w A1") == "illegal move"


def test_fixed_handicaps_are_gnu_gos():
    engine = Engine()
    with Client(gnugo()) as peer:
        # On 12x12 GNU Go uses the fourth line, and the specification the third.
        for size in {*range(5, 20)} - {12}:
            for count in range(11):
                peer.ask(f"boardsize {size}")
                engine.execute(f"boardsize {size}")
                command = f"fixed_handicap {count}"
                expected = peer.send(command)
                if expected.startswith("?") or count < 2:
                    assert refusal(engine, command) == "invalid number of stones"
                else:
                    assert sorted(engine.execute(command).split()) == sorted(expected[2:].split())
                    assert engine.board.to_diagram() == peer.diagram()
                    assert engine.board.to_play == "w"


@pytest.mark.parametrize(
    ("size", "count"), [("2", 3), ("9", 2), ("9", 80), ("19", 17), ("13 8", 6)]
)
def test_free_handicap_places_as_many_stones_as_asked(size, count):
    engine = engine_after(f"boardsize {size}")
    stones = engine.execute(f"place_free_handicap {count}").split()
    assert len(set(stones)) == count == engine.board.to_diagram().count("X")
    assert all(engine.board[stone] == "b" for stone in stones)
    assert refusal(engine, "undo") == "cannot undo"


def test_loadsgf_stops_where_gnu_go_does(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text(GAME)
    engine = Engine()
    with Client(gnugo()) as peer:
        for move in ["", *range(1, 9)]:
            command = f"loadsgf {path} {move}"
            assert engine.execute(command) == peer.ask(command), command
            assert engine.board.to_diagram() == peer.diagram()
    assert "Komi 5.5" in engine.execute("showboard")
    engine.execute("undo")
    assert engine.board["E5"] is None


def test_loadsgf_takes_a_path_with_spaces(tmp_path):
    path = tmp_path / "round 2"
    path.write_text(GAME)
    assert len(engine_after(f"loadsgf {path}").board.moves) == 5
    assert engine_after(f"loadsgf {path} 1").board == Board(9)


def test_loadsgf_reads_up_to_a_broken_move(tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("(;SZ[9];B[cc];W[gg];B[gg])")
    engine = engine_after(f"loadsgf {path} 3")
    assert len(engine.board.moves) == 2
    assert refusal(engine, f"loadsgf {path}").startswith("cannot load file: ")
