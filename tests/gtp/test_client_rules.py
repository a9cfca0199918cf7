"""What each client makes of goeval's output, by that client's own rules."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from gtp_client import PATIENCE, Client, gnugo, goeval, missing, set_up

from goeval import Board, GoevalError, load
from goeval.gtp import Engine, playing
from goeval.gtp.gnugo_menu import MENU

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
THREE = Board.from_diagram("...XO..\nXXXXO..\nOOOOO..\n" + ".......\n" * 4)  # B7 is vital


def moves_of(report):
    """As the clients parse it: pairs of words, up to the line of play."""
    parts = [part.partition(" pv ")[0].split() for part in report.split("info ")[1:]]
    found = [dict(zip(words[::2], words[1::2], strict=True)) for words in parts]
    return [{k: v if k == "move" else int(v) for k, v in move.items()} for move in found]


def analyse(arguments, command="lz-analyze"):
    engine = Engine(nodes=200)
    set_up(engine, THREE)
    return engine, engine.execute(f"{command} {arguments}")


def test_the_best_move_comes_first_by_visits_and_by_order():
    moves = moves_of(analyse("b 10 minmoves 5")[1])
    assert moves[0]["move"] == max(moves, key=lambda move: move["visits"])["move"] == "B7"
    assert len(moves) >= 5 and [move["order"] for move in moves] == list(range(len(moves)))


def test_sabakis_own_library():
    if not shutil.which("node"):
        missing("Node.js")
    if subprocess.run(["node", "-e", "require('@sabaki/gtp')"], capture_output=True).returncode:
        missing("@sabaki/gtp, on NODE_PATH,")
    stones = {c: [p for s in THREE.strings() if s.colour == c for p in s.stones] for c in "bw"}
    history = [{"name": "set_free_handicap", "args": stones["b"]}]
    history += [{"name": "play", "args": ["W", stone]} for stone in stones["w"]]
    job = {
        "engine": goeval("--nodes", "200"),
        "state": {"komi": 6.5, "boardsize": [7, 7], "history": history},
        "commands": ["lz-analyze W 10", "lz-genmove_analyze W 1", "showboard"],
    }
    script = Path(__file__).with_name("sabaki.js")
    out = json.loads(subprocess.check_output(["node", script, json.dumps(job)], timeout=PATIENCE))
    analysis, move, shown = out["replies"]
    best = max(moves_of(analysis.splitlines()[-1]), key=lambda m: m["visits"] * m["winrate"])
    assert best["move"] == "B7"
    played = re.search(r"^play (\w+)$", move, re.M)[1]
    assert out["history"][-1] == {"name": "play", "args": ["W", played.upper()]}
    assert "Black to play. Komi 6.5" in shown


def test_lizzie_sees_visits_grow_and_a_version_that_it_accepts():
    with Client(goeval("--report-version", "0.17")) as client:
        assert int(client.ask("version").split(".")[1]) >= 15
        assert client.ask("name") == "goeval"
        set_up(client, THREE)
        client.write("lz-analyze 1\n")
        assert client.line() == "="
        totals = [sum(move["visits"] for move in moves_of(client.line())) for _ in range(5)]
        assert totals == sorted(set(totals))


@pytest.mark.parametrize(
    ("arguments", "listed"),
    [
        ("b 10 allow b A7,B7,G1 1 allow w A1 1", {"A7", "B7", "G1"}),
        ("b 10 allow b a7:c7 1 avoid b B7 1", {"A7", "C7"}),
        ("b interval 10 maxmoves 1 avoid w B7 1", {"B7"}),
        ("b 10 allow b A6 1", {"pass"}),
    ],
)
def test_lizzie_allows_and_avoids_moves(arguments, listed):
    assert {move["move"] for move in moves_of(analyse(arguments)[1])} == listed


@pytest.mark.parametrize("arguments", ["10 avoid b", "10 avoid b Z9 1", "10 allow x A1 1", "b x 1"])
def test_bad_restrictions(arguments):
    with pytest.raises(GoevalError):
        analyse(arguments)


def test_genmove_analyze_plays_only_what_is_allowed():
    engine, reply = analyse("b 10 allow b G1 1", "lz-genmove_analyze")
    assert (reply.splitlines()[-1], engine.board.moves) == ("play G1", [("b", "G1")])


def test_gogui_gets_a_menu_for_gnu_go_that_works():
    with Client(goeval(backend=gnugo())) as client:
        client.ask(f"loadsgf {SAMPLES / 'game-9x9.sgf'} 41")
        menu = client.ask("gogui-analyze_commands")
        assert menu.startswith(MENU) and "goeval-heat_map" in menu
        board = load(SAMPLES / "game-9x9.sgf").board(40)
        white = [s.stones[0] for s in board.strings() if s.colour == "w"]
        for kind, _, command in (line.split("/") for line in MENU.splitlines()):
            pair = "D5 C5" if "semeai" in command else " ".join(white[:2])
            point = "D4" if "eye" in command else "D5"
            for mark, word in {"%p": point, "%P": pair, "%m": "b", "%c": "b"}.items():
                command = command.replace(mark, word)
            reply = client.ask(command)
            if kind.endswith("board"):
                assert [len(row.split()) for row in reply.splitlines()] == [9] * 9, command


def test_gogui_cuts_a_reply_at_its_first_space():
    requests = b"boardsize 5\nshowboard\n"
    direct, hooked = (
        subprocess.run(command, input=requests, capture_output=True).stdout.split(b"\n\n")[1]
        for command in (gnugo(), goeval(backend=gnugo()))
    )
    assert hooked == direct and hooked.partition(b" ")[2].startswith(b"\n   A B C")


@pytest.mark.parametrize(
    ("settings", "left", "seconds"),
    [
        ("absolute 361", "", 1.55),
        ("canadian 0 100 10", "50 5", 7.95),
        ("byoyomi 0 30 5", "30 5", 23.95),  # five periods, not five stones
        ("byoyomi 0 30 5", "", 23.95),
    ],
)
def test_kgs_time_settings(settings, left, seconds):
    engine = Engine()
    engine.execute(f"kgs-time_settings {settings}")
    engine.execute(left and f"time_left b {left}")
    assert engine._game.clocks["b"].allowance(361) == pytest.approx(seconds)
    engine.execute("kgs-time_settings none")
    assert engine._game.clocks == {}
    with pytest.raises(GoevalError, match="byoyomi MAIN"):
        engine.execute("kgs-time_settings byoyomi 1")


def test_kgs_cleanup_takes_dead_stones_off_though_genmove_would_pass(monkeypatch):
    def always_pass(game, colour):
        game.board.play(colour, "pass")
        return "pass"

    monkeypatch.setattr(playing, "genmove", always_pass)
    engine = Engine(nodes=2000)
    set_up(engine, Board.from_diagram("...XO..\n.O.XO.O\n" + "...XO..\n...XOOO\n" * 2 + "...XO.."))
    moves = [engine.execute("kgs-genmove_cleanup b") for _ in range(5)]
    assert (sorted(moves), engine.board["B6"]) == (["A6", "B5", "B7", "C6", "pass"], None)
