"""The hook in front of the real KataGo, and of engines that answer too much or too little."""

import sys
from contextlib import closing
from pathlib import Path

import pytest
from gtp_client import Client, gnugo, goeval, katago_files

from goeval import Board, GoevalError, load
from goeval.gtp import backend
from goeval.gtp.diagram import read_diagram
from goeval.gtp.inbox import Inbox

SETTINGS = """\
rules = chinese
defaultBoardSize = 9
maxVisits = 2
numSearchThreads = 1
nnCacheSizePowerOfTwo = 10
nnMutexPoolSizePowerOfTwo = 8
logAllGTPCommunication = false
logSearchInfo = false
logToStderr = false
startupPrintMessageToStderr = false
"""
MOCK = r"""
import sys, time
for line in sys.stdin:
    number, name = ["", *line.split()][-2:]
    number = number if sys.argv[1] == "numbers" else ""
    if name == "hang":
        time.sleep(90)
    end = time.monotonic() + (name == "think")
    while time.monotonic() < end:
        pass
    reply = f"={number} {name}\n\n"
    odd = {
        "twice": reply * 2,
        "after": reply + "= stray\nlines\n\n",
        "before": "= stray\n\n" + reply,
        "bare": "= bare\nlines\n\n",
    }
    print(odd.get(name, reply), end="", flush=True)
"""


def mock(kind="numbers"):
    return [sys.executable, "-c", MOCK, kind]


@pytest.fixture(scope="module")
def katago(tmp_path_factory):
    program, network = katago_files()
    settings = tmp_path_factory.mktemp("katago") / "gtp.cfg"
    settings.write_text(SETTINGS)
    quiet = ["sh", "-c", '"$@" 2> /dev/null', "sh"]
    command = [*quiet, program, "gtp", "-config", str(settings), "-model", network]
    with Client(goeval(backend=command)) as client:
        yield client


def stones(client):
    """By KataGo's record of the game, which the hook does not look at."""
    theirs = load(client.ask("printsgf").encode()).board()
    assert client.diagram("goeval-showboard") == theirs.to_diagram()
    return theirs.size, sum(len(string.stones) for string in theirs.strings())


def test_katagos_board_and_ours_stay_in_step(katago):
    assert stones(katago) == ((9, 9), 0)
    assert "Komi 7.5" in katago.ask("goeval-showboard")
    gib = Path(__file__).parents[1] / "data" / "faults" / "game.gib"
    for command, expected in [
        ("play b C3", ((9, 9), 1)),
        ("boardsize 9", ((9, 9), 0)),
        ("boardsize 9:7", ((9, 7), 0)),
        ("genmove b", ((9, 7), 1)),
        ("kata-search w", ((9, 7), 1)),
        ("kata-genmove_analyze w 10", ((9, 7), 2)),
        ("undo", ((9, 7), 1)),
        (f"loadsgf {gib} 3", ((19, 19), 2)),
        ("undo", ((19, 19), 1)),
    ]:
        katago.ask(command)
        assert stones(katago) == expected, command


def test_katagos_search_can_be_cancelled(katago):
    katago.ask("boardsize 9")
    katago.ask("kata-set-param maxVisits 100000000")
    for interruption in "\n", "2 name\n":
        katago.write(f"1 kata-search_cancellable b\n{interruption}")
        assert katago.reply(1) == "= cancelled"
    assert katago.reply(2) == "= KataGo"
    katago.ask("kata-set-param maxVisits 2")


def test_diagrams():
    with Client(gnugo("--boardsize", "11")) as peer:
        peer.ask("play w L11")
        assert read_diagram(peer.ask("showboard")).to_diagram() == peer.diagram()
    assert read_diagram("   a b c\n 2 .(X). 2\n 1 O . + 1") == Board.from_diagram(".X.\nO..")
    for text in "", "   A B\n 2 . #\n 1 . .", "   A B\n 3 . .\n 1 . .", "   A B\n 2 . .\n 1 .":
        assert read_diagram(text) is None


@pytest.mark.parametrize("odd", ["twice", "after", "before", "bare"])
def test_a_stray_reply_shifts_no_other(odd):
    with Client(goeval(backend=mock())) as client:
        client.write(f"1 {odd}\n2 name\n3 version\n")
        replies = [client.reply(number) for number in (1, 2, 3)]
    assert replies == [f"= {odd}" + "\nlines" * (odd == "bare"), "= name", "= version"]


def test_a_stray_reply_from_an_engine_that_repeats_no_numbers():
    with closing(backend.Backend(mock("no numbers"))) as engine:
        assert engine.ask("after") == "after"
        while engine._replies.empty():
            pass
        assert engine.ask("name") == "name"


@pytest.mark.parametrize("lines", [["quit\n", "never read\n"], []], ids=["quit", "end of input"])
def test_after_the_end_a_hang_is_ended_but_thought_is_not(lines, monkeypatch):
    monkeypatch.setattr(backend, "_MOST_IDLE", 0.4)
    monkeypatch.setattr(backend, "_GRACE", 0.01)
    with closing(backend.Backend(mock())) as engine:
        engine.ask("name")
        engine.inbox = Inbox(lines)
        assert lines or engine.ask("think") == "think"
        with pytest.raises(GoevalError, match="has stopped answering"):
            engine.ask("hang")


def test_a_signal_that_wakes_no_wait_still_ends_goeval():
    script = "from goeval.gtp import Engine; import _thread, sys, threading; "
    script += "engine = Engine(backend=sys.argv[1:]); engine.execute('name'); "
    script += "threading.Timer(0.3, _thread.interrupt_main).start(); engine.serve()"
    with Client([sys.executable, "-P", "-c", script, *mock()]) as client:
        assert client.process.wait(20) != 0
        while client.line() != "KeyboardInterrupt":  # which fails at the end of the output
            pass


def test_quit_ends_goeval_while_the_backend_hangs():
    script = "from goeval.gtp import Engine, backend; import sys; backend._MOST_IDLE = 0.4; "
    script += "backend._GRACE = 0.01; Engine(backend=sys.argv[1:]).serve()"
    with Client([sys.executable, "-P", "-c", script, *mock()]) as client:
        client.ask("name")
        client.write("1 hang\n2 quit\n")
        assert client.reply(1).endswith("has stopped answering")
        assert (client.reply(2), client.finish()) == ("=", 0)
