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

import pytest
from claims import check
from composed import ATARI, GAMES, STRAIGHT_THREE, Blind, Composed, blind_review
from gtp_client import Client, gnugo, katago_files

import goeval
from goeval.cli import main
from goeval.estimate.inputs import index_of
from goeval.review.game import MOST_MOVES, review_game

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
FAULTS = Path(__file__).parents[1] / "data" / "faults"
PROVED = {name: game for name, game in GAMES.items() if game.stake and game.corner != ATARI}


def moments(sgf):
    return blind_review(sgf).moments


def run(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["review", *map(str, arguments)])
    return stop.value.code


@pytest.mark.parametrize("game", PROVED.values(), ids=PROVED)
def test_the_blunder_is_the_only_moment(game):
    (moment,) = moments(game.sgf())
    assert (moment.move, moment.kind) == (game.blunder, game.kind) and moment.stake >= game.stake
    assert moment.better in game.better or game.better == ("PASS",)
    assert (moment.basis, moment.span[0]) == ("reader", game.blunder)
    check(goeval.load(game.sgf()).board(game.blunder - 1), moment)
    assert moments(game.corrected()) == []


@pytest.mark.parametrize(
    ("name", "theme", "words"),
    [
        ("leaves a straight three", "life and death", "C1 is the vital point"),
        ("misses the vital point of a bulky five", "life and death", "7 stones at A3 are shut in"),
        ("ignores an atari", "atari", "5 stones at C4 are in atari"),
        ("lets five stones connect", "atari", "H4 captures them"),
    ],
)
def test_the_network_names_the_fight_behind_a_blunder(name, theme, words):
    game = GAMES[name]
    if game.corner == ATARI:  # White's stones have a living group to join
        game = game._replace(
            corner="..XXXXX.OOOOO .XOOOOO.O.O.O ..XXXXX.OOOOO ......XOO.O.O ......XOOOOOO"
        )
    record = goeval.load(game.walled().sgf())
    moment = goeval.review_move(record.board(0), record.moves[0][1], effort=0.5)
    assert (moment.kind, moment.themes[0]) == (game.kind, theme) and moment.better in game.better
    assert words in moment.explanation and moment.points > game.stake
    check(record.board(0), moment)


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if not game.stake])
def test_a_move_on_a_settled_group_is_proved_to_be_wasted(name):
    game = GAMES[name]
    record = goeval.load(game.sgf())
    board, (_, played) = record.board(game.blunder - 1), record.moves[game.blunder - 1]
    moment = goeval.review_move(board, played, effort=0.3)
    assert (moment.kind, moment.themes[0], moment.basis) == ("wasted-move", "needless", "reader")
    check(board, moment)


def test_running_a_lost_ladder_is_told_and_played_to_the_end():
    record = goeval.load(FAULTS / "ladder-run.sgf")
    moment = goeval.review_move(record.board(13), record.moves[13][1], effort=0.3)
    assert moment.themes[0] == "ladder" and len(moment.punishment) > 30
    assert "are caught in a ladder" in moment.explanation
    check(record.board(13), moment)


def test_any_move_can_be_reviewed_and_the_best_needs_no_advice():
    board = goeval.load(GAMES["leaves a straight three"].sgf()).board(0)
    best = goeval.review_move(board, "c1", estimator=Blind())
    assert (best.played, best.better, best.points, best.themes) == ("C1", "C1", 0, ())
    passed = goeval.review_move(board, "pass", estimator=Blind())
    assert (passed.better, passed.names["played"], passed.stake) == ("C1", ("pass",), 12)
    with pytest.raises(goeval.GoevalError, match="A3"):
        goeval.review_move(board, "A3")


def test_a_proof_that_contradicts_the_estimator_is_listed():
    review = blind_review(GAMES["leaves a straight three"].sgf())
    first = review.corrections[0]
    assert (first.move, first.colour, len(first.stones), first.status) == (1, "w", 12, "unsettled")
    assert review.lead[2] - review.lead[0] > 12


def test_a_group_that_died_has_a_story():
    (dead,) = (t for t in blind_review(GAMES["ignores a placement"].sgf()).groups if t.story)
    chance = dead.last_chance
    assert (chance.move, chance.better, chance.basis) == (2, "D1", "reader")
    assert "dead from about move 3. The last chance was D1 at move 2" in dead.story


class Scripted(Blind):
    """Black's lead falls by 20 points if it has not played K10 by move 5."""

    def estimate(self, boards, rules=None, komi=0):
        found = super().estimate(boards)
        for i, board in enumerate(boards):
            found[i].policy[3 * 13 + 9] *= 2 if len(board.moves) >= 4 else 0
            is_lost = len(board.moves) > 4 and board["K10"] != "b"
            found[i].ownership[3, 9] = -1 if is_lost else 1
            found[i] = replace(found[i], lead=2 - 20.0 * is_lost)
        return found


def test_a_costly_move_with_no_fight_is_the_estimators_opinion():
    record = goeval.load(Composed("", "D4 D10 K4 G7 A1 K10 G4", "", (), 0).sgf())
    review = review_game(record, estimator=Scripted())
    (moment,) = review.moments
    assert (moment.move, moment.kind, moment.better) == (5, "lost-points", "K10")
    assert (moment.basis, moment.certainty, moment.stones) == ("estimator", "estimated", ())
    assert 15 < moment.points <= 20 and [*map(round, review.lead)] == [2] * 5 + [-18] * 3
    assert [(t.kind, t.count) for t in review.summary["b"]] == [("lost-points", 1)]
    for options in {"colour": "w"}, {"moves": (1, 4)}, {"moves": (6, 99)}:
        assert review_game(record, estimator=Scripted(), **options).moments == []


def test_the_story_has_the_turning_point_the_phases_and_every_move():
    game = Composed("", "D4 D10 K4 G7 A1 K10 G4", "", (), 0)
    review = review_game(goeval.load(game.sgf(RE="W+R")), estimator=Scripted(), colour="w")
    assert (review.turning_point.move, review.turning_point.better) == (5, "K10")
    assert [each.played for each in review.per_move] == game.moves.split()
    assert [each.move for each in review.per_move if each.theme] == [5]
    opening = review.phases["b"]["opening"]
    assert (opening.moves, opening.costliest) == (4, 5) and 15 < opening.points < 22
    assert review.phases["w"]["endgame"] == goeval.PhaseTally(0, 0, None)
    # White lost on time while ahead.
    assert review_game(goeval.load(game.sgf(RE="B+T")), estimator=Scripted()).turning_point is None


class Guided(Blind):
    """Black should play `key`, or White does and gains those points and 20 more."""

    def __init__(self, key, points):
        self.key, self.points = key, points

    def estimate(self, boards, rules=None, komi=0):
        found = super().estimate(boards)
        for i, board in enumerate(boards):
            found[i].policy[index_of(board, self.key)] *= 100
            is_lost = bool(board.moves) and board[self.key] != "b"
            for point in self.points:
                found[i].ownership.flat[index_of(board, point)] = -1 if is_lost else 1
            found[i] = replace(found[i], lead=-20.0 * is_lost)
        return found


def test_a_cut_names_the_stones_on_both_sides_of_it():
    corner = "...O.... ...O.... XXX.XXX. ...O.... ...O.... ........"
    record = goeval.load(Composed(corner, "K10", "", (), 0).sgf())
    lost = [f"{column}{row}" for column in "ABC" for row in (3, 4)]
    (moment,) = review_game(record, estimator=Guided("D4", [*lost, "D4"])).moments
    assert (moment.kind, moment.better, moment.themes[0]) == ("lost-connection", "D4", "cut")
    assert "3 stones at A4 can be cut off from Black's 3 stones at E4" in moment.explanation
    check(record.board(0), moment)


@pytest.mark.parametrize("name", [name for name, game in PROVED.items() if "missed" in game.kind])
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


def test_a_race_is_counted_unless_an_eye_would_make_the_count_mislead():
    (moment,) = moments(GAMES["trusts a big eye too far"].sgf())
    assert "in a race" in moment.explanation and "liberties" not in moment.explanation
    game = GAMES["is one move late in a race"]
    (moment,) = moments(game.sgf())
    assert "3 liberties each" in moment.explanation and moment.themes[0] == "race"


TWO_GROUPS = "O...OX OOOOOX XXXXXX " + "...... " * 6 + STRAIGHT_THREE  # of 7 and 12 stones


def test_of_two_fights_each_player_is_due_one():
    two = Composed(TWO_GROUPS, "", "", (), 0)
    found = moments(two.sgf("C1 K10 K4 C13 K7"))
    assert [(m.move, m.stake) for m in found] == [(3, 7), (2, 7)]
    found = moments(two.sgf("K10 C1 K4 C13 K7"))
    assert (1, 12) in [(m.move, m.stake) for m in found]
    assert moments(two.sgf("C1 C13 K4 K10")) == []


def test_small_change_is_left_out():
    assert moments(Composed("XX. OOX .XX", "K10 A1 K4 D10", "", (), 0).sgf()) == []


def test_a_group_that_both_leave_alone_is_one_moment_for_each():
    game = GAMES["lets a straight three live"]
    last_chance, whites = moments(game.sgf("K10 K4 D10 G10 K7 C1 G7"))
    assert whites.span == (2, 4)
    assert last_chance.move == last_chance.span[1] == 5 > last_chance.span[0]


def test_threads_change_nothing():
    record = goeval.load(SAMPLES / "game-9x9.sgf")
    alone, together = (review_game(record, threads=n, effort=0.3).to_json() for n in (1, 3))
    assert alone == together and alone["groups"]


def test_json_follows_a_group_to_its_capture(tmp_path, capsys):
    (tmp_path / "game.sgf").write_bytes(GAMES["is one move late in a race"].sgf())
    assert run(tmp_path / "game.sgf", "--json") == 0
    result = json.loads(capsys.readouterr().out)
    assert result["moves"] == len(result["per_move"]) == 6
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
    (tmp_path / "game.sgf").write_bytes(
        GAMES["leaves a straight three"].walled().sgf(PB="\x1b[2J[red]")
    )
    assert run(tmp_path / "game.sgf", "--colour", "w") == 0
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


@pytest.mark.slow
def test_many_games_get_an_index(tmp_path, capsys):
    (tmp_path / "games").mkdir()
    for number, name in enumerate(
        ["lets a straight three live", "misses the vital point of a bulky five"]
    ):
        (tmp_path / "games" / f"{number}.sgf").write_bytes(GAMES[name].walled().sgf(PB="<b>Kuro"))
    assert run(tmp_path / "games") == 0
    shown = capsys.readouterr().out
    assert "Index of 2 games" in shown and "<b>Kuro vs" in shown
    assert run(tmp_path / "games", "-o", tmp_path / "all #1.html") == 0
    index = (tmp_path / "all #1.html").read_text()
    assert "&lt;b&gt;Kuro vs" in index and 'href="./all%20%231-2.html"' in index
    second = (tmp_path / "all #1-2.html").read_text()
    assert "misses a kill" in second and 'href="./all%20%231.html"' in second


def test_katago_finds_the_blunder_too(tmp_path, capsys, monkeypatch):
    program, model = katago_files()
    monkeypatch.setenv("GOEVAL_KATAGO", str(program))
    (tmp_path / "game.sgf").write_bytes(GAMES["leaves a straight three"].walled().sgf())
    assert run(tmp_path / "game.sgf", "--katago", model, "--json", "--colour", "w") == 0
    top = json.loads(capsys.readouterr().out)["moments"][0]
    assert (top["move"], top["kind"], top["better"]) == (1, "missed-save", "C1")


@pytest.mark.slow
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
