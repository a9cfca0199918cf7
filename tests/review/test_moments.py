"""What a review finds, on games composed around a known blunder."""

import json
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from composed import ATARI, GAMES, STRAIGHT_THREE, Composed
from gtp_client import Client, gnugo

import goeval
from goeval.cli import main
from goeval.review.game import MOST_MOVES, review_game

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def moments(sgf):
    return review_game(goeval.load(sgf)).moments


def run(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["review", *map(str, arguments)])
    return stop.value.code


@each_game
def test_the_blunder_is_the_only_moment(game):
    (moment,) = moments(game.sgf())
    assert (moment.move, moment.kind, moment.stake) == (game.blunder, game.kind, game.stake)
    assert moment.better in game.better and moment.line[0] == moment.better
    assert moment.certainty != "estimated" or game.corner == ATARI
    assert moments(game.corrected()) == []


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if "missed" in game.kind])
def test_gnu_go_agrees_that_the_move_changed_a_life(name, tmp_path):
    (tmp_path / "game.sgf").write_bytes(GAMES[name].sgf())
    (moment,) = moments(GAMES[name].sgf())
    question = "owl_attack" if moment.kind == "missed-save" else "owl_defend"
    with Client(gnugo("--level", "10")) as peer:
        for move, works in (moment.played, True), (moment.better, False):
            peer.ask(f"loadsgf {tmp_path / 'game.sgf'} {moment.move}")
            peer.ask(f"play {moment.colour} {move}")
            stands = peer.ask(f"color {moment.stones[0]}") != "empty"
            assert (stands and peer.ask(f"{question} {moment.stones[0]}")[0] == "1") == works


def test_a_game_with_no_fights_has_no_moments():
    walls = " ".join(f"D{row} F{row}" for row in (5, 4, 6, 3, 7, 2, 8, 1, 9))
    assert moments(Composed("", f"{walls} pass pass", "", (), 0).sgf(size=9)) == []
    assert moments(b"(;SZ[19])") == moments(b"(;SZ[2];B[];W[])") == []


def test_a_race_is_counted_in_words_and_played_out():
    (moment,) = moments(GAMES["trusts a big eye too far"].sgf())
    assert (
        "Black has 1 outside liberty and a four-point eye worth 5, so 6; "
        "White has 6 outside liberties. Black wins by one move"
    ) in moment.explanation
    game = GAMES["is one move late in a race"]
    (moment,) = moments(game.sgf())
    board = goeval.load(game.sgf()).board(0)
    for colour, vertex in moment.better_moves:
        board.play(colour, vertex)
    assert [board[moment.stones[0]], board[moment.against[0]]] == ["b", None]


TWO_GROUPS = "O...OX OOOOOX XXXXXX " + "...... " * 6 + STRAIGHT_THREE  # of 7 and 12 stones


def test_more_stones_rank_higher_and_a_fair_trade_is_no_blunder():
    two = Composed(TWO_GROUPS, "", "", (), 0)
    assert [(m.move, m.stake) for m in moments(two.sgf("K10 C13 K4 C1 K7"))] == [(3, 12), (1, 7)]
    assert moments(two.sgf("C1 C13 K4 K10")) == []


def test_small_change_is_left_out():
    assert moments(Composed("XX. OOX .XX", "K10 A1 K4 D10", "", (), 0).sgf()) == []


def test_a_group_that_both_leave_alone_is_one_moment():
    game = GAMES["lets a straight three live"]
    (last_chance,) = moments(game.sgf("K10 K4 D10 G10 K7 C1 G7"))
    assert last_chance.move == 5
    (first_miss,) = moments(game.sgf("K10 K4 D10 G10 K7"))
    assert first_miss.move == 1


def test_threads_change_nothing():
    record = goeval.load(SAMPLES / "game-9x9.sgf")
    alone, together = (review_game(record, threads=n, effort=0.3).to_json() for n in (1, 3))
    assert alone == together and alone["groups"]


def test_json_follows_a_group_to_its_capture(tmp_path, capsys):
    (tmp_path / "game.sgf").write_bytes(GAMES["is one move late in a race"].sgf())
    assert run(tmp_path / "game.sgf", "--json") == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["moves"], result["moments"][0]["played"]) == (6, "K10")
    states = result["groups"][0]["history"]
    assert [(s["move"], s["status"], s["entropy"]) for s in states] == [
        (0, "unsettled", 1.50408),
        (2, "dead", 0.69315),
        (3, "unsettled", 0.69315),
        (4, "dead", 0),
        (5, "unsettled", 0),
        (6, "captured", 0),
    ]
    assert [s["effective_liberties"] for s in states[:2]] == [3, 2]


def test_the_terminal_shows_a_moment_and_obeys_no_name(tmp_path, capsys):
    (tmp_path / "game.sgf").write_bytes(GAMES["leaves a straight three"].sgf(PB="\x1b[2J[red]"))
    assert run(tmp_path / "game.sgf") == 0
    shown = capsys.readouterr().out
    assert "1. Move 1: White D10 misses a save (12 stones at stake; proved" in shown
    assert "White's 12 stones at A3: dead from about move 2" in shown
    assert " 1 O* .  .! .  O* X" in shown and "[red]" in shown and "\x1b" not in shown


@pytest.mark.parametrize(
    "moves",
    [
        ";B[aa];W[bb];B[aa];W[cc]",  # breaks off
        "AW[ab][ba];B[aa];B[cc];AE[ab];W[dd]AB[ee];W[tt]",  # suicide, setup and odd turns
        "B[aa];W[bb]",
    ],
)
def test_odd_records_are_reviewed_as_far_as_they_go(moves, tmp_path, capsys):
    (tmp_path / "game.sgf").write_text(f"(;SZ[7:5]{moves})")
    for name in ("out.sgf", "out.html"):
        assert run(tmp_path / "game.sgf", "-o", tmp_path / name) == 0
    assert "no moments in" in capsys.readouterr().err
    assert goeval.load(tmp_path / "out.sgf").moves == goeval.load(tmp_path / "game.sgf").moves


@pytest.mark.parametrize(
    ("moves", "options", "cause"),
    [
        (0, ["-o", "out.pdf"], "must end in .sgf, .html or .htm"),
        (0, ["-o", "game.sgf"], "is an input"),
        (0, ["-o", "nowhere/out.sgf"], "does not exist"),
        (0, ["--effort", "nan"], "--effort takes"),
        (MOST_MOVES + 1, ["-o", "out.sgf"], "game.sgf: the game has 2,001 moves"),
    ],
)
def test_refusals(moves, options, cause, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.sgf").write_text(f"(;SZ[9]{';B[]' * moves})")
    assert run("game.sgf", *options) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and os.listdir() == ["game.sgf"]


def test_ctrl_c_during_the_progress_bar_leaves_no_file(tmp_path):
    ours, theirs = pty.openpty()
    command = ["review", SAMPLES / "game-19x19.sgf", "--effort", "1000", "-o", tmp_path / "out.sgf"]
    process = subprocess.Popen(
        [sys.executable, "-m", "goeval", *command],
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)
    try:
        shown = b""
        while b"%" not in shown:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 130
    finally:
        process.kill()
        os.close(ours)
    assert b"following the groups" in shown and not os.listdir(tmp_path)
