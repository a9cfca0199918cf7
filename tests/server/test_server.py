"""The server without a browser: its guards and limits, its answers, and its end."""

import gzip
import logging
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from threading import Event
from urllib.parse import quote

import psutil
import pytest
from composed import GAMES, Blind
from server_client import Client

import goeval
from goeval.cli import main
from goeval.server.requests import MOST_BYTES
from goeval.server.study import LONGEST_LINE
from goeval.teaching.problem import Problem

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
THREE = GAMES["lets a straight three live"]


@pytest.fixture
def client(server):
    client = Client(server.url)
    client.open(THREE.sgf("K10"))
    return client


def test_it_listens_on_loopback_alone(client):
    process = psutil.Process()
    sockets = process.net_connections() if psutil.version_info >= (6,) else process.connections()
    listening = [each.laddr for each in sockets if each.status == "LISTEN"]
    assert [at.ip for at in listening if at.port == client.address.port] == ["127.0.0.1"]


def test_every_request_needs_the_token_the_host_and_the_origin(client):
    port, game = client.address.port, client.game()
    refused = [
        ("token", {"query": ""}),
        ("token", {"query": client.address.query[:-1]}),
        ("token", {"query": f"token={quote('é')}"}),
        ("Host", {"headers": {"Host": f"example.test:{port}"}}),
        ("Host", {"headers": {"Host": "127.0.0.1"}}),
        ("Origin", {"headers": {"Origin": "http://example.test"}}),
        ("Origin", {"headers": {"Origin": f"http://127.0.0.1:{port + 1}"}}),
        ("Origin", {"headers": {"Origin": "null"}}),
    ]
    for cause, options in refused:
        for path, body in ("/", None), ("/game", None), ("/open", b"(;SZ[5])"), ("/other", None):
            status, text = client.send(path, body, **options)
            assert status == 403 and cause in text
    assert client.game() == game
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    assert client.send("/game", headers=own)[0] == 200


def test_no_request_names_a_file(client):
    path = str(SAMPLES / "game-9x9.sgf")
    assert client.send(path)[0] == client.send("/../server/routes.py")[0] == 404
    for name, body in ("a.sgf", path.encode()), (path, b""):
        assert client.send(f"/open?name={quote(name)}", body)[0] == 400
    assert client.game()["grid"]["rows"] == 13


def test_a_refusal_names_its_cause_and_changes_nothing(client):
    game, saved = client.game(), client.call("save")
    for status, cause, route, body in [
        (413, "up to 4 MB", "open", b" " * (MOST_BYTES + 1)),
        (400, "not an SGF file", "open", b"hello"),
        (413, "100,000 variations", "open", b"(;SZ[5]" + b"(;)" * 900_000 + b")"),
        (413, "100,000 nodes", "open", b"(;SZ[5]" + (b"(" + b";" * 4000 + b")") * 30 + b")"),
        (413, "32 MB when unpacked", "open", gzip.compress(b"(;SZ[5]C[%b])" % (b"a" * 2**20)) * 40),
        (400, "number must be from 1 to 1", "turn-to", client.body(number=2)),
        (400, "up to 5,000", "open", b"(" + b";B[]" * (LONGEST_LINE + 1) + b")"),
        (400, "size must be from 2 to 25", "new", '{"size": 26, "komi": 0}'),
        (400, "not JSON", "ask", b"[" * 10_000),
        (400, "to 60, not 61", "ask", client.body(points=["B3"], seconds=61)),
        (400, "to 60, not nan", "score", client.body(seconds=float("nan"))),
        (400, "one group, or two", "ask", client.body()),
        (400, "G7", "ask", client.body(points=["G7"])),
        (400, "up to two vertices", "ask", client.body(points=[[1, 2]])),
        (400, "no such position", "position", client.body(node=99)),
        (400, "node is of type int", "position", client.body(node="1")),
        (400, "B3", "play", client.body(moves=[["w", "G7"], ["b", "B3"]])),
        (400, "a colour and a vertex", "play", client.body(moves=["G7"])),
        (400, "no move of yours", "take-back", client.body()),
        (400, "no move to answer", "reply", client.body(node=0)),
        (400, "names no rules", "score", client.body(rules="mine")),
        (409, "another game", "position", client.body(game="old")),
    ]:
        answer = client.send(f"/{route}", body)
        assert answer[0] == status and cause in answer[1], answer
    assert (client.game(), client.call("save")) == (game, saved)


@pytest.mark.parametrize(
    ("name", "points", "summary"),
    [
        ("straight-four", ["B4"], "alive"),
        ("square-four", ["B3"], "dead"),
        ("race-seki", ["D3"], "seki"),
        ("race-seki", ["D3", "F3"], "seki"),
    ],
)
def test_a_verdict_sums_up_both_sides(client, name, points, summary):
    client.open((SAMPLES / f"{name}.sgf").read_bytes())
    found = client.call("ask", points=points)
    assert f">{summary}</span>" in found["html"] and found["isProved"]


def test_a_move_in_a_problem_is_answered_in_its_fight_and_one_in_the_opening_by_the_estimator(
    client,
):
    for sgf, move, words in [
        (THREE.sgf(" "), "B1", "Black B1 is a mistake"),
        (b"(;SZ[9];B[cc];W[gg])", "G7", "No fight was found there. White plays"),
    ]:
        client.open(sgf)
        (node,) = client.call("play", moves=[["b", move]])["nodes"]
        found = client.call("reply", node=node, seconds=6 if move == "B1" else 0.1)
        assert words in found["words"]
        assert client.call("position", node=found["node"])["last"][0] == "w"


def test_a_record_that_breaks_off_opens_where_it_does(client):
    client.open(b"(;SZ[5];B[aa];W[bb];B[aa])")
    position = client.call("position")
    assert position["move"] == 2 and "breaks off" in client.game()["warnings"]
    assert "occupied" in client.send("/position", client.body(node=position["next"]))[1]


def test_stones_set_up_in_a_game_are_a_variation(client):
    client.open(game := b"(;SZ[9];B[af];W[ee])")
    node = client.call("set-up", node=1, point="A4")["node"]
    assert client.call("set-up", node=node, point="G7", stone="w", turn="w")["node"] == node
    record = goeval.load(client.call("save")["sgf"].encode())
    board = record.variation(2).board()
    assert (board["A4"], board["G7"], board.to_play) == (None, "w", "w")
    assert record.board() == goeval.load(game).board()


@pytest.fixture
def endless(monkeypatch):
    """Makes each reading use its whole limit, and tells when one has begun and been stopped."""
    begun, stopped, solve = Event(), Event(), Problem.solve

    def read_on(problem, budget):
        begun.set()
        while not budget.is_spent:
            stopped.wait(0.01)
        if budget.stop.is_set():
            stopped.set()
        return solve(problem, budget)

    monkeypatch.setattr(Problem, "solve", read_on)
    return begun, stopped


def test_a_reading_blocks_nothing_and_ends_when_the_page_hangs_up(client, endless):
    begun, stopped = endless
    connection = client.start("/ask", client.body(points=["B3"], seconds=60, keep=True))
    assert begun.wait(30) and client.call("position")["strings"] and not stopped.is_set()
    connection.close()
    assert stopped.wait(30) and "C[" not in client.call("save")["sgf"]


def test_closing_ends_a_reading_and_frees_the_port(endless):
    begun, stopped = endless
    with goeval.serve(goeval.load(THREE.sgf()), browser=False) as server:
        client = Client(server.url)
        connection = client.start("/ask", client.body(points=["B3"], seconds=60))
        assert begun.wait(30)
    assert stopped.is_set() and connection.getresponse().status == 400
    with goeval.serve(port=client.address.port, browser=False) as again:
        assert again.url != server.url and client.send("/game")[0] == 403


def test_the_estimator_is_the_one_given():
    with goeval.serve(goeval.load(b"(;SZ[5]AB[cc])"), browser=False, estimator=Blind()) as server:
        owners = Client(server.url).call("overview", seconds=0.01)["ownership"]
    assert [i for i, owner in enumerate(owners) if owner] == [12]


def test_the_browser_is_sent_to_the_address(monkeypatch):
    opened = SimpleQueue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    with goeval.serve() as server:
        assert opened.get(timeout=30) == server.url


def test_a_port_in_use_gets_one_line(client, capsys):
    port = client.address.port
    with pytest.raises(SystemExit, match="2"):
        main(["serve", "--port", str(port), "--no-browser"])
    assert capsys.readouterr() == (
        "",
        f"goeval: port {port} is in use: choose another, or leave it out\n",
    )


@contextmanager
def serving(*arguments):
    with subprocess.Popen(
        [sys.executable, "-m", "goeval", "serve", *arguments, "--no-browser"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background job would hand down that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            client = Client(run.stdout.readline().strip())
            assert "Ctrl-C ends it" in run.stderr.readline()
            yield run, client
        finally:
            run.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
@pytest.mark.slow
def test_ctrl_c_ends_the_command_in_the_midst_of_a_review():
    with serving(SAMPLES / "game-19x19.sgf") as (run, client):
        assert "progress" in client.call("start-review")
        run.send_signal(signal.SIGINT)
        assert (run.communicate(timeout=30), run.returncode) == (("", ""), 0)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_ctrl_c_asks_first_if_work_is_not_saved():
    with serving(SAMPLES / "problems.sgf", "--game", "2") as (run, client):
        assert client.game()["name"] == "problems.sgf, game 2"
        client.call("play", moves=[["b", "G3"]])
        run.send_signal(signal.SIGINT)
        assert "not saved" in run.stderr.readline()
        assert len(list(goeval.load_all(client.call("save")["sgf"].encode()))) == 2
        client.call("play", moves=[["b", "G4"]])
        assert run.poll() is None
        run.send_signal(signal.SIGINT)
        assert run.wait(30) == 0


def test_the_callers_logging_and_variables_are_left_alone(monkeypatch, caplog):
    monkeypatch.setenv("WEB_CONCURRENCY", "auto")
    logger = logging.getLogger("uvicorn.access")
    monkeypatch.setattr(logger, "handlers", handlers := [logging.NullHandler()])
    with caplog.at_level("INFO", logger.name), goeval.serve(browser=False) as server:
        Client(server.url).game()
    assert logger.handlers == handlers and logger.propagate
    assert "/game" in caplog.text and server.url.partition("=")[2] not in caplog.text


def test_its_libraries_load_only_for_a_server():
    code = "import sys, goeval.cli.serve; sys.exit(bool({'starlette', 'uvicorn'} & {*sys.modules}))"
    subprocess.run([sys.executable, "-c", code], check=True)
