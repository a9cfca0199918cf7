"""goeval in front of another engine: real GNU Go, another goeval, and engines that misbehave."""

import os
import random
import select
import signal
import sys
from contextlib import closing

import pytest
from gtp_client import PATIENCE, Client, gnugo, goeval

from goeval import GoevalError
from goeval.gtp import Engine, backend

# Holds the pipe named by its argument open, as does its child, so a test can see both end.
MOCK = r"""
import subprocess, sys, time
witness = open(sys.argv[1], "w")
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(90)"], pass_fds=[witness.fileno()])
print("Mock engine, at your service", flush=True)
for line in sys.stdin:
    name = line.split()[0]
    if name == "crash":
        sys.exit(3)
    if name == "quit":
        time.sleep(90)
    reply = {
        "list_commands": "= crash\r\ngogui-interrupt\r\nlz-genmove_analyze",
        "lz-genmove_analyze": "=\r\ninfo move C3\r\nplay C3",
        "genmove": "= resign",
        "undo": "? not today",
    }.get(name, "=")
    print(reply + "\r\n\r", flush=True)
"""


@pytest.fixture
def mock(tmp_path):
    """The mock's command line. Afterwards, neither it nor its child may be running."""
    path = tmp_path / "witness"
    os.mkfifo(path)
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as witness:
        yield [sys.executable, "-c", MOCK, str(path)]
        assert select.select([witness], [], [], PATIENCE)[0]
        assert witness.read() == b""


def assert_in_step(client):
    assert client.diagram("goeval-showboard") == client.diagram()


def test_a_whole_game_through_the_hook():
    with Client(goeval("--nodes", "300", backend=gnugo("--never-resign"))) as client:
        assert client.ask("name") == "GNU Go"
        client.ask("boardsize 7")
        moves = []
        while moves[-2:] != ["pass", "pass"]:
            assert len(moves) < 300
            moves.append(client.ask("genmove w" if len(moves) % 2 else "goeval-genmove b").lower())
            assert_in_step(client)
        for _ in moves:
            client.ask("undo")
            assert_in_step(client)
        assert set(client.diagram()) == {".", "\n"}
        assert client.send("undo") == "? cannot undo"


@pytest.mark.parametrize("lists_stones", [True, False], ids=["GNU Go", "goeval"])
@pytest.mark.slow
def test_random_commands_keep_the_boards_in_step(tmp_path, lists_stones):
    good, bad = tmp_path / "good.sgf", tmp_path / "bad.sgf"
    good.write_text("(;SZ[7]AB[aa][bb]AW[ab];W[cc];B[dd];W[];B[ee])")
    bad.write_text("no record")
    rare = ["boardsize 5", "boardsize 7", "boardsize 21", "boardsize 0", "clear_board"] * 2
    rare += ["fixed_handicap 3", "fixed_handicap 9", "place_free_handicap 2", "play b pass"]
    rare += ["set_free_handicap A1", "set_free_handicap A1 B2 C3", "set_free_handicap A1 A1"]
    rare += [f"loadsgf {good}", f"loadsgf {good} 2", f"loadsgf {bad}", "rectangular_boardsize 5 6"]
    rare += ["gg-undo 2", "gogui-setup b C3", "black B2", "white pass", "goeval-genmove w"]
    rare += ["goeval-lz-genmove_analyze b", "goeval-reg_genmove b"]
    chance, refused = random.Random(3), 0
    behind = gnugo() if lists_stones else goeval("--nodes", "50")
    with Client(goeval("--nodes", "50", backend=behind)) as client:
        for _ in range(400):
            play = f"play {chance.choice('bw')} {chance.choice('ABCD')}{chance.randint(1, 4)}"
            command = chance.choices([play, "undo", chance.choice(rare)], [5, 1, 3])[0]
            before = client.diagram()
            if client.send(command).startswith("?"):
                refused += 1
                assert client.diagram() == before, command
            assert_in_step(client)
    assert 50 < refused < 350


def test_the_backends_options_and_rules_hold():
    with Engine(backend=gnugo("--boardsize", "5", "--komi", "2.5", "--allow-suicide")) as engine:
        assert "Komi 2.5" in engine.execute("goeval-showboard")
        for move in "b A3", "b B2", "b B1", "w A1", "w A2":
            engine.execute(f"play {move}")
        assert engine.board.to_diagram() == ".....\n.....\nX....\n.X...\n.X..."


def test_commands_that_goeval_does_not_know_are_followed():
    with Engine(backend=gnugo("--boardsize", "5")) as engine:
        engine.execute("black C3")
        engine.execute("trymove w C2")
        assert engine.board.moves == [("b", "C3"), ("w", "C2")]
        engine.execute("popgo")
        assert engine.board.moves == [("b", "C3")]


def test_lists_and_menus_are_merged():
    alone = Engine()
    with Engine(backend=gnugo()) as engine, Client(gnugo()) as peer:
        engine.add_command("name", lambda: "mine")
        ours = {name for name in alone.execute("list_commands").split() if "goeval-" in name}
        theirs = set(peer.ask("list_commands").split())
        names = engine.execute("list_commands").split()
        assert sorted(names) == sorted(ours | theirs | {"gogui-analyze_commands"})
        menu = engine.execute("gogui-analyze_commands")
        assert menu.endswith(alone.execute("gogui-analyze_commands"))
        known = [engine.execute(f"known_command {n}") for n in ("popgo", "goeval-genmove", "x")]
        assert known == ["true", "true", "false"]
        assert engine.execute("name") == "mine"


def test_the_backends_menu_comes_first():
    script = "from goeval.gtp import Engine; e = Engine(); "
    script += "e.add_command('hi', str.upper, menu='string/Greet/hi %p'); e.serve()"
    with Engine(backend=[sys.executable, "-P", "-c", script]) as engine:
        engine.add_command("bye", str.upper, menu="string/Leave/bye %p")
        menu = engine.execute("gogui-analyze_commands").splitlines()
        assert menu[-2:] == ["string/Greet/hi %p", "string/Leave/bye %p"]
        assert len(menu) == len(set(menu))


@pytest.mark.slow
def test_streams_are_forwarded_and_stopped():
    with Client(goeval(backend=goeval())) as client:
        for command in "boardsize 9", "play b E5", "play w E4", "play w D5":
            client.ask(command)
        for interruption in "\n", "8 goeval-entropy E5\n", "8 play b E6\n":
            client.write("7 lz-analyze b 1\n")
            assert client.line() == "=7"
            assert client.line().startswith("info move ")
            client.write(interruption)
            assert all(line.startswith("info move ") for line in client.rest())
            if interruption.strip():
                assert client.reply(8).startswith("=")
        assert_in_step(client)
        client.write("lz-analyze 1\n")
        assert client.line() == "="
        client.process.stdin.close()
        client.rest()
        assert client.finish() == 0


def test_a_backend_that_cannot_start():
    with Client(goeval(backend=["./no such engine"])) as client:
        for command in "name", "play b D4", "list_commands":
            assert "no such engine'\" cannot start: No such file" in client.send(command)
        assert "X" not in client.diagram("goeval-showboard")
        assert client.ask("quit") == ""
        assert client.finish() == 0


@pytest.mark.parametrize(("command", "cause"), [("", "is empty"), ("'gnugo", "No closing")])
def test_a_command_line_that_makes_no_sense(command, cause):
    with Engine(backend=command) as engine, pytest.raises(GoevalError, match=cause):
        engine.execute("name")


def test_a_program_that_is_no_engine(monkeypatch):
    monkeypatch.setattr(backend, "_PATIENCE", 0.1)
    with closing(backend.Backend("cat")) as cat, pytest.raises(GoevalError, match="not speak GTP"):
        cat.ask("name")


def test_a_backend_that_refuses_resigns_and_dies(mock):
    with Client(goeval(backend=mock)) as client:
        assert "gogui-interrupt" not in client.ask("list_commands")
        client.ask("boardsize 3")
        assert client.ask("genmove b") == "resign"
        assert client.send("lz-genmove_analyze w 1") == "=\ninfo move C3\nplay C3"
        assert client.send("undo") == "? not today"
        for command in "crash", "play b A1":
            assert client.send(command).endswith("has died (exit status 3)")
        assert client.diagram("goeval-showboard") == "..O\n...\n..."


@pytest.mark.parametrize("ending", ["quit", "end of input", "signal"])
def test_no_process_is_left_behind(mock, ending):
    with Client(goeval(backend=mock)) as client:
        client.ask("name")
        if ending == "quit":
            client.ask("quit")
        elif ending == "signal":
            client.process.terminate()
            client.process.wait(PATIENCE)
        assert client.finish() == (128 + signal.SIGTERM if ending == "signal" else 0)
