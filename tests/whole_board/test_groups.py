"""Groups and ownership, and that the reader overrules the estimator."""

import csv
import json
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from gtp_client import GOEVAL

import goeval
from goeval import Board
from goeval.estimate.estimator import Estimate

SAMPLE = Path(__file__).parents[2] / "sgf_samples" / "game-9x9.sgf"
NODES = 20_000
WALL = ".X.X.X.X\nXXXXXXXX\n"
DEAD = WALL + "OOOXX.X.\n..OXXXXX"
UNSETTLED = WALL + "OOOOX.X.\n...OXXXX"
ALIVE = WALL + "OOOOOX.X\n....OXXX"
SEKI = WALL + "OOOOOOXX\n.XXX.OXX"


class Biased:
    """It thinks that every black stone lives, and every white one has the same chance."""

    def __init__(self, chance):
        self.white = 1 - 2 * chance

    def estimate(self, boards, rules, komi):
        stones = boards[0].to_array()
        owners = np.where(stones < 0, self.white, stones).astype(np.float32)
        return [Estimate(owners, np.ones(stones.size + 1), 0.0, 5.0, 0.5) for _ in boards]


def white_group(diagram, **options):
    groups = goeval.groups(Board.from_diagram(diagram), nodes=NODES, **options)
    return next(group for group in groups if group.colour == "w")


@pytest.mark.parametrize("estimator", [None, Biased(0), Biased(1)])
@pytest.mark.parametrize(
    ("diagram", "status", "survival"), [(DEAD, "dead", 0), (ALIVE, "alive", 1), (SEKI, "seki", 1)]
)
def test_a_proof_has_the_last_word(estimator, diagram, status, survival):
    group = white_group(diagram, estimator=estimator)
    assert (group.status, group.survival) == (status, pytest.approx(survival, abs=0.02))
    assert group.certainty != "estimated" or status == "dead"  # plain deaths are not read out
    owners = goeval.ownership(Board.from_diagram(diagram), estimator=estimator, nodes=NODES)
    assert owners[2, 0] == pytest.approx(1 - 2 * survival, abs=0.04)


def test_an_unsettled_group_has_its_vital_point():
    group = white_group(UNSETTLED, estimator=Biased(0.5))
    assert (group.status, group.attack, group.defence) == ("unsettled", "B1", "B1")


def test_a_guess_is_marked_as_one():
    board = Board(9)
    board.play("w", "E5")
    (group,) = goeval.groups(board, estimator=Biased(0.8), nodes=NODES)
    assert (group.survival, group.certainty) == (0.8, "estimated")


def run(*words):
    return subprocess.run([*GOEVAL[:-1], *map(str, words)], capture_output=True, check=True).stdout


def test_analyse_says_and_draws_what_python_does(tmp_path):
    picture = tmp_path / "owners.svg"
    words = "--move", 40, "--nodes", NODES, "--json", "--ownership", "-o", picture
    shown = json.loads(run("analyse", SAMPLE, *words))
    board = goeval.load(SAMPLE).board(40)
    assert sorted(s for g in shown["groups"] for s in g["stones"]) == sorted(
        stone for string in board.strings() for stone in string.stones
    )
    # The command also knows the komi, and reads for other things too.
    assert np.abs(shown["ownership"] - goeval.ownership(board, nodes=NODES)).mean() < 0.05
    survival = {string["stones"][0]: string["survival"] for string in shown["strings"]}
    assert survival["F1"] > 0.5 < survival["D8"]
    assert len(ElementTree.parse(picture).findall(".//*[@class='owner']")) > 20


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
def test_batch_adds_the_groups(tmp_path, suffix):
    (tmp_path / "dead.sgf").write_text(
        "(;SZ[8:4]AB[ba][da][fa][ha][ab:hb][dc:ed][gc][fd:hd]AW[ac:cc][cd])"
    )
    output = tmp_path / f"rows{suffix}"
    run("batch", tmp_path / "dead.sgf", "--groups", "--jobs", 1, "-o", output)
    if suffix == ".parquet":
        rows = pytest.importorskip("pyarrow.parquet").read_table(output).to_pylist()
    else:
        lines = output.read_text().splitlines()
        rows = [*csv.DictReader(lines)] if suffix == ".csv" else [*map(json.loads, lines)]
    assert [(row["group"], row["status"], round(float(row["survival"]))) for row in rows] == [
        ("B4", "alive", 1),
        ("A2", "dead", 0),
    ]


@pytest.mark.parametrize(
    ("rows", "outer", "inner"),
    [
        ("...X..... .XXXXXXXX XX.....X. XOOOOOOOX XO.XXX.OX", "seki", "seki"),
        ("......... X.XXXXX.. .OOOOOX.. ..OO.XXO. XXX.OOX..", "dead", "alive"),
    ],
)
def test_stones_that_can_be_captured_inside_an_eye_are_not_dead(rows, outer, inner):
    """As KataGo has them too. To capture the three stones leaves White one eye."""
    board = Board.from_diagram("\n".join(["." * 9] * 4 + rows.split()))
    fates = {(g.colour, len(g.stones)): g.status for g in goeval.groups(board, nodes=NODES)}
    assert (fates["w", 9], fates["b", 3]) == (outer, inner)


@pytest.mark.parametrize(("chance", "dead"), [(0.1, 7), (0.9, 0)])
def test_the_count_leaves_a_proved_ko_to_the_estimator(chance, dead):
    board = Board.from_diagram(WALL + "OOOXXXXX\nXOOOXX.X\n.X.OXXXX")
    assert not goeval.score(board, estimator=Biased(chance), nodes=NODES).dead  # play goes on
    board.play("b", "pass")
    board.play("w", "pass")
    assert len(goeval.score(board, estimator=Biased(chance), nodes=NODES).dead) == dead
