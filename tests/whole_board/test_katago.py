"""KataGo as the estimator: the real one, and stand-ins that fail."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from gtp_client import GOEVAL, katago_files

import goeval
from goeval import Board, GoevalError
from goeval.estimate.network import Network
from goeval.rules import parse_rules

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
GAME = goeval.load(SAMPLES / "game-9x9.sgf")
HELLO = 'import json, time\nprint(json.dumps({"id": json.loads(input())["id"]}), flush=True)\n'


@pytest.fixture(scope="module")
def katago():
    with goeval.KataGo(katago_files()[1]) as opened:
        yield opened


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    def start(script, **options):
        program = tmp_path / "katago"
        program.write_text(f"#!{sys.executable}\n{script}\n")
        program.chmod(0o755)
        monkeypatch.setenv("GOEVAL_KATAGO", str(program))
        return goeval.KataGo(program, **options)

    return start


@pytest.mark.parametrize("rules", ["chinese", "japanese"])
def test_both_estimators_see_one_game(katago, rules):
    boards = [GAME.board(move) for move in range(36, len(GAME.moves) + 1, 2)]
    ours, theirs = (e.estimate(boards, parse_rules(rules), 6.5) for e in (Network(8), katago))
    pairs = list(zip(ours, theirs, strict=True))
    assert np.mean([np.abs(a.ownership - b.ownership) for a, b in pairs]) < 0.2
    assert np.median([abs(a.lead - b.lead) for a, b in pairs]) < 4


def test_it_counts_as_the_network_does(katago):
    assert goeval.score(GAME, estimator=katago, nodes=500) == goeval.score(GAME, nodes=500)


def test_a_rectangle_a_suicide_and_an_odd_komi(katago):
    board = Board.from_diagram(".XO....\nXXO....\n.XO....\nXXO....", suicide=True)
    board.play("w", "A4")
    (found,) = katago.estimate([board], komi=200.25)
    assert (found.ownership[:, :2] > 0).all()
    assert found.lead < -150


def test_a_refusal_does_not_end_it(katago):
    with pytest.raises(GoevalError, match="refuses the position on a 25x25 board"):
        goeval.groups(Board(25), estimator=katago)
    assert goeval.groups(GAME.board(), estimator=katago, nodes=1)


def test_the_command_line_takes_it():
    command = [*GOEVAL[:-1], "score", SAMPLES / "game-9x9.sgf", "--katago", katago_files()[1]]
    shown = subprocess.run([*command, "--json", "--nodes=500"], capture_output=True, check=True)
    assert json.loads(shown.stdout)["result"] == goeval.score(GAME, nodes=500).result


def test_it_helps_to_solve_a_problem(katago):
    class Counting:
        looks = 0

        def estimate(self, boards, *terms):
            self.looks += len(boards)
            return katago.estimate(boards, *terms)

    problem, counting = goeval.load(SAMPLES / "problems.sgf"), Counting()
    found = goeval.solve(problem.board(0), estimator=counting, nodes=10_000)
    assert (found.move, counting.looks >= 2) == (problem.moves[0][1], True)
    command = [*GOEVAL[:-1], "solve", SAMPLES / "problems.sgf", "--katago", katago_files()[1]]
    options = ["--json", "--game=1", "--nodes=10000"]
    shown = json.loads(subprocess.run(command + options, capture_output=True, check=True).stdout)
    assert (shown["move"], shown["nodes"]) == (found.move, found.nodes)


def test_what_is_missing_is_named(monkeypatch, tmp_path):
    with pytest.raises(GoevalError, match="no such KataGo model"):
        goeval.KataGo(tmp_path / "none.bin.gz")
    monkeypatch.setenv("GOEVAL_KATAGO", str(tmp_path / "none"))
    with pytest.raises(GoevalError, match="GOEVAL_KATAGO"):
        goeval.KataGo(__file__)
    monkeypatch.delenv("GOEVAL_KATAGO")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(GoevalError, match="cannot find KataGo"):
        goeval.KataGo(__file__)


def test_a_file_that_is_no_model():
    katago_files()
    with pytest.raises(GoevalError, match=r"KataGo stopped: .*(model|Model)"):
        goeval.KataGo(__file__)


@pytest.mark.parametrize(
    ("script", "timeout", "cause"),
    [
        ("import time; time.sleep(600)", 0.2, "did not answer"),
        (HELLO + "input(); raise SystemExit('out of memory')", 60, "stopped: out of memory"),
        (HELLO + "input(); print('hello', flush=True); time.sleep(600)", 60, "not JSON"),
    ],
)
def test_a_failure_leaves_no_process(stand_in, script, timeout, cause):
    before = psutil.Process().children()
    with pytest.raises(GoevalError, match=cause):
        goeval.ownership(Board(9), estimator=stand_in(script, timeout=timeout))
    assert psutil.Process().children() == before


@pytest.mark.slow
def test_it_may_tune_itself_for_longer_than_the_timeout_but_not_answer_so_late(stand_in, caplog):
    tuning = """import sys, time
def tune(steps):
    for step in range(steps):
        print("Performing autotuning" if step == 0 else step, file=sys.stderr, flush=True)
        time.sleep(0.1)
tune(25)
"""
    katago = stand_in(tuning + HELLO + "tune(6000)", timeout=2)
    assert caplog.messages[0] == "KataGo: Performing autotuning"
    with pytest.raises(GoevalError, match="did not answer"):
        katago.estimate([Board(9)])


@pytest.mark.parametrize("field", ["lead", "owner"])
def test_nan_is_named(stand_in, field):
    script = f"""{HELLO}lead = owner = 0
{field} = float("nan")
root = dict(scoreLead=lead, scoreStdev=1, winrate=0.5)
name = json.loads(input())["id"]
print(json.dumps(dict(id=name, rootInfo=root, ownership=[owner] * 4, policy=[0.2] * 5)))"""
    with stand_in(script) as katago:
        with pytest.raises(GoevalError, match="komi must be a finite number"):
            katago.estimate([Board(2)], komi=float("nan"))
        with pytest.raises(GoevalError, match="reply holds NaN"):
            katago.estimate([Board(2)])


def test_a_link_names_the_format_and_warnings_are_passed_on_once(tmp_path, caplog):
    shutil.copy(katago_files()[1], tmp_path / "blob")
    (tmp_path / "model.bin.gz").symlink_to(tmp_path / "blob")
    with goeval.KataGo(tmp_path / "model.bin.gz", settings={"maxVisit": 3}) as katago:
        katago.estimate([Board(9)])
        query = {"boardXSize": 9, "boardYSize": 9, "moves": [], "rules": "aga", "maxVisits": 1}
        katago._engine.ask([query | {"colour": 1}] * 2)
    _, setting, field = caplog.messages  # the first is KataGo's heading
    assert "Unused key 'maxVisit'" in setting and field.endswith("(colour)")


FORK_AND_WAIT = """
import os, sys, goeval
katago = goeval.KataGo(sys.argv[1], visits=10**6)
if os.fork() == 0:
    try:
        katago.estimate([])
    except goeval.GoevalError as error:
        print(error)
    sys.exit()
os.wait()
print(katago._engine.ask([{"action": "query_version"}]), flush=True)
katago.estimate([goeval.Board(19)])
"""


@pytest.mark.skipif(os.name != "posix", reason="needs fork and SIGTERM")
def test_it_outlasts_a_forked_child_but_not_its_parent(tmp_path):
    command = [sys.executable, "-c", FORK_AND_WAIT, katago_files()[1]]
    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as run:
        try:
            assert "belongs to the parent" in run.stdout.readline()
            assert "version" in run.stdout.readline()
            (engine,) = psutil.Process(run.pid).children()
            while engine.cpu_percent(0.1) < 5:  # until it is searching
                pass
        finally:
            run.terminate()
        try:
            for _ in range(300):
                if engine.status() == psutil.STATUS_ZOMBIE:
                    break
                time.sleep(0.1)
            else:
                engine.kill()
                pytest.fail("KataGo searches on")
        except psutil.NoSuchProcess:
            pass
    assert list(tmp_path.iterdir()) == []
