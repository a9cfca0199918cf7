"""What a review finds, on games composed around a known blunder."""

import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from composed import ATARI, GAMES, STRAIGHT_THREE, Blind, Composed, blind_review
from gtp_client import Client, gnugo, katago_files

import goeval
from goeval.cli import main
from goeval.estimate.inputs import index_of
from goeval.review import mistakes
from goeval.review.game import MOST_MOVES, review_game

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def moments(sgf):
    return blind_review(sgf).moments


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
    assert (moment.basis, moment.span[0]) == ("reader", game.blunder)
    assert moments(game.corrected()) == []


@pytest.mark.parametrize("game", [g for g in GAMES.values() if g.corner != ATARI and g.stake])
def test_the_network_and_the_reader_together_rank_the_blunder_first(game):
    top = review_game(goeval.load(game.sgf()), effort=0.3).moments[0]
    assert (top.move, top.kind) == (game.blunder, game.kind) and top.points > game.stake


def test_a_proof_that_contradicts_the_estimator_says_so():
    review = blind_review(GAMES["leaves a straight three"].sgf())
    assert "the proof contradicts it" in review.moments[0].explanation
    first = review.corrections[0]
    assert (first.move, first.colour, len(first.stones), first.status) == (1, "w", 12, "unsettled")
    assert review.lead[2] - review.lead[0] > 24


def test_a_group_that_died_has_a_story():
    (dead,) = (t for t in blind_review(GAMES["ignores a placement"].sgf()).groups if t.story)
    chance = dead.last_chance
    assert (chance.move, chance.better, chance.basis) == (2, "D1", "reader")
    assert "dead from about move 3. The last chance was move 2" in dead.story


class Scripted(Blind):
    """Black's lead falls by 20 points if it has not played K10 by move 5."""

    def estimate(self, boards, rules=None, komi=0):
        found = super().estimate(boards)
        for i, board in enumerate(boards):
            found[i].policy[3 * 13 + 9] *= 2
            is_lost = len(board.moves) > 4 and board["K10"] != "b"
            found[i].ownership[3, 9] = -1 if is_lost else 1
            found[i] = replace(found[i], lead=-20.0 * is_lost)
        return found


def test_a_costly_move_with_no_fight_is_the_estimators_opinion():
    record = goeval.load(Composed("", "D4 D10 K4 G7 A1 K10 G4", "", (), 0).sgf())
    review = review_game(record, estimator=Scripted())
    (moment,) = review.moments
    assert (moment.move, moment.kind, moment.better) == (5, "lost-points", "K10")
    assert (moment.basis, moment.certainty, moment.stones) == ("estimator", "estimated", ())
    assert 8 < moment.points <= 20 and review.lead == [0] * 5 + [-20] * 3
    assert [(t.kind, t.count) for t in review.summary["b"]] == [("lost-points", 1)]
    for options in {"colour": "w"}, {"moves": (1, 4)}, {"moves": (6, 99)}:
        assert review_game(record, estimator=Scripted(), **options).moments == []


class Guided(Blind):
    """Black should play `better`, or White plays `reply` and gains those points and 20 more."""

    def __init__(self, better, reply, points):
        self.better, self.reply, self.points = better, reply, points

    def estimate(self, boards, rules=None, komi=0):
        found = super().estimate(boards)
        for i, board in enumerate(boards):
            move = self.better if board.to_play == "b" else self.reply
            found[i].policy[index_of(board, move)] *= 2
            is_lost = bool(board.moves) and board[self.better] != "b"
            for point in self.points:
                found[i].ownership.flat[index_of(board, point)] = -1 if is_lost else 1
            found[i] = replace(found[i], lead=-20.0 * is_lost)
        return found


def test_reading_that_finds_no_change_contradicts_the_estimator():
    record = goeval.load(Composed("OOOOOOOO ........ ........", "K10", "", (), 0).sgf())
    stones = record.board(0).string("A3").stones
    (moment,) = review_game(record, estimator=Guided("G7", "G7", stones)).moments
    assert (moment.kind, moment.stake, moment.basis) == ("lost-points", 0, "estimator")
    assert "reading finds them alive either way" in moment.explanation


def test_a_cut_that_the_move_allows_is_read():
    record = goeval.load(
        Composed("..OOO.. ....... ..X.X.. ....... ..OOO..", "K10", "", (), 0).sgf()
    )
    (moment,) = review_game(record, estimator=Guided("D4", "D3", ["D3"])).moments
    assert (moment.kind, moment.basis, moment.punishment) == ("lost-points", "reader", ("D3",))
    assert moment.line == ("D4", "D3", "D2")


def test_a_lost_connection_rests_on_reading_the_connection():
    corner = "...O.... ...O.... XXX.XXX. ...O.... ...O.... ........"
    record = goeval.load(Composed(corner, "K10", "", (), 0).sgf())
    (moment,) = review_game(record, estimator=Guided("D4", "D4", ["A4", "B4", "C4"])).moments
    assert (moment.kind, moment.basis, moment.better) == ("lost-connection", "reader", "D4")
    assert "Black's 3 stones at E4" in moment.explanation and moment.punishment[0] == "D4"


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
    sides = moment.stones, moment.against
    assert [len(board.string(side[0]).liberties) for side in sides] == [2, 1]


TWO_GROUPS = "O...OX OOOOOX XXXXXX " + "...... " * 6 + STRAIGHT_THREE  # of 7 and 12 stones


def test_of_two_fights_each_player_is_due_one():
    two = Composed(TWO_GROUPS, "", "", (), 0)
    found = moments(two.sgf("C1 K10 K4 C13 K7"))
    assert [(m.move, m.stake) for m in found] == [(3, 7)]
    found = moments(two.sgf("K10 C1 K4 C13 K7"))
    assert [(m.move, m.stake) for m in found] == [(3, 7), (1, 12)]
    assert moments(two.sgf("C1 C13 K4 K10")) == []


def test_small_change_is_left_out():
    assert moments(Composed("XX. OOX .XX", "K10 A1 K4 D10", "", (), 0).sgf()) == []


def test_a_group_that_both_leave_alone_is_one_moment():
    game = GAMES["lets a straight three live"]
    (last_chance,) = moments(game.sgf("K10 K4 D10 G10 K7 C1 G7"))
    assert (last_chance.move, last_chance.span) == (5, (1, 5))


def test_threads_change_nothing():
    record = goeval.load(SAMPLES / "game-9x9.sgf")
    alone, together = (review_game(record, threads=n, effort=0.3).to_json() for n in (1, 3))
    assert alone == together and alone["groups"]


def test_json_follows_a_group_to_its_capture(tmp_path, capsys):
    (tmp_path / "game.sgf").write_bytes(GAMES["is one move late in a race"].sgf())
    assert run(tmp_path / "game.sgf", "--json") == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["moves"], result["moments"][0]["played"]) == (6, "K10")
    same = review_game(goeval.load(tmp_path / "game.sgf")).to_json()
    assert result == json.loads(json.dumps(same)) | {"name": str(tmp_path / "game.sgf")}
    assert len(result["lead"]) == 7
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
    assert "1. Move 1: White D10 misses a save\n" in shown and "12 stones at stake; proved" in shown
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
    assert " in " in capsys.readouterr().err
    assert goeval.load(tmp_path / "out.sgf").moves == goeval.load(tmp_path / "game.sgf").moves


@pytest.mark.parametrize(
    ("moves", "options", "cause"),
    [
        (0, ["-o", "out.pdf"], "must end in .sgf, .html or .htm"),
        (0, ["-o", "game.sgf"], "is an input"),
        (0, ["-o", "nowhere/out.sgf"], "does not exist"),
        (0, ["--moves", "9-3"], "a first and a last move"),
        (0, ["--moves", "early"], "such as 50-120"),
        (0, ["--colour", "red"], "red"),
        (0, ["--most", "0"], "above 0"),
        (0, ["--katago", "none.bin.gz"], "no such KataGo model"),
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


def test_many_games_get_an_index_with_the_mistakes_that_recur(tmp_path, capsys):
    (tmp_path / "games").mkdir()
    for number, name in enumerate(
        ["lets a straight three live", "misses the vital point of a bulky five"]
    ):
        (tmp_path / "games" / f"{number}.sgf").write_bytes(GAMES[name].sgf(PB="<b>Kuro"))
    assert run(tmp_path / "games") == 0
    shown = capsys.readouterr().out
    assert "Index of 2 games" in shown and "<b>Kuro, in 2 games: 2 missed kills" in shown
    assert run(tmp_path / "games", "-o", tmp_path / "all #1.html") == 0
    index = (tmp_path / "all #1.html").read_text()
    assert "&lt;b&gt;Kuro, in 2 games" in index and 'href="./all%20%231-2.html"' in index
    assert "misses a kill" in (tmp_path / "all #1-2.html").read_text()


def test_katago_finds_the_blunder_too(tmp_path, capsys, monkeypatch):
    program, model = katago_files()
    monkeypatch.setenv("GOEVAL_KATAGO", str(program))
    (tmp_path / "game.sgf").write_bytes(GAMES["leaves a straight three"].sgf())
    assert run(tmp_path / "game.sgf", "--katago", model, "--json", "--colour", "w") == 0
    top = json.loads(capsys.readouterr().out)["moments"][0]
    assert (top["move"], top["kind"], top["better"]) == (1, "missed-save", "C1")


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
        with suppress(OSError):  # read on, or a full terminal would block it
            while os.read(ours, 4096):
                pass
        assert process.wait(timeout=60) == 130
    finally:
        process.kill()
        os.close(ours)
    assert b"looking at each position" in shown and not os.listdir(tmp_path)


def test_a_fight_that_is_long_ignored_leaves_room_for_other_suspects():
    here, there = np.eye(2, dtype=np.float32)
    shapes = dict.fromkeys(range(100, 108), here) | {104: there, 150: here}
    method = mistakes._WITH_COSTS._replace(suspects=5, repeats=3)
    assert mistakes._suspects(shapes, method, 1) == [100, 101, 102, 104, 150]


def test_a_few_stones_are_not_made_to_explain_the_loss_of_many():
    record = goeval.load(Composed("XXXXXXXX ........ ....OXO. .....O..", "K10", "", (), 0).sgf())
    many = record.board(0).string("A4").stones
    at_stake = [*many, "F2"]
    (moment,) = review_game(record, estimator=Guided("F3", "F3", at_stake)).moments
    assert (moment.basis, moment.stones) == ("reader", ("F2",))
    assert "also adds 100% to the chance that Black's 8 stones at A4 will die" in moment.explanation
