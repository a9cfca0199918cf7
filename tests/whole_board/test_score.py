"""Counting under each rule set, from Python, the command line and GTP."""

import json
import random
import subprocess
from pathlib import Path

import pytest
from gtp_client import GOEVAL
from sgfmill.boards import Board as PeerBoard

import goeval
from goeval import Board, GoevalError
from goeval.go.counting import count
from goeval.gtp import Engine
from goeval.rules import AREA, find_rules

HERE = Path(__file__).parent
GAME = HERE.parents[1] / "sgf_samples" / "game-9x9.sgf"
NODES = 20_000
# Each side of the seki has an eye. Black also has five points at the right.
SEKI_WITH_EYES = """
    . X . O . O X . X
    X X X O O O X X .
    O O O X X X X . X
    . O O O O O X X .
    O . O . O O X . X
"""


def score(name, **options):
    return goeval.score(goeval.load(HERE / f"{name}.sgf"), nodes=NODES, **options)


@pytest.mark.parametrize(
    ("name", "rules", "result"),
    [
        ("japanese-rules", None, "W+0.5"),
        ("japanese-rules", "korean", "W+0.5"),
        ("japanese-rules", "chinese", "B+0.5"),
        ("handicap-chinese", None, "W+1.5"),
        ("handicap-chinese", "aga", "W+0.5"),
        ("handicap-chinese", "nz", "B+1.5"),
        ("handicap-chinese", "tromp-taylor", "B+1.5"),
        ("handicap-chinese", "japanese", "W+1.5"),
    ],
)
def test_each_rule_set_counts_its_own_way(name, rules, result):
    found = score(name, rules=rules)
    assert (found.result, found.finished) == (result, True)
    engine = Engine(nodes=NODES)
    engine.execute(f"loadsgf {HERE / name}.sgf")
    if rules:
        engine.execute(f"kata-set-rules {rules}")
    assert engine.execute("final_score") == result


def test_a_seki_with_a_dame_left():
    found = score("seki-one-dame")
    assert found.dead == ()
    assert {"B1", "A2"} <= set(found.seki)


def test_a_bent_four_with_room_outside_is_still_to_be_played_for():
    found = score("bent-four-outside")
    assert "A5" in found.unsettled and "A5" not in found.dead and not found.finished


def test_stones_that_can_live_are_not_listed_as_dead_in_mid_game():
    board = Board.from_diagram("""
        O.OX.XX..
        OOO.OXX.X
        OOXX.O.X.
        ...O...XO
        X.XOXX..O
        OOX..O...
        .O..XXX.O
        XX.XX.X.O""")
    found = goeval.solve(board, "A3", to_play="w", nodes=20_000)
    assert (found.outcome, found.certainty) == ("wins", "proved")
    assert "A3" not in goeval.score(board, nodes=20_000).dead


def test_eyes_in_seki_are_area_but_not_territory():
    board = Board.from_diagram(SEKI_WITH_EYES)
    area, territory = (goeval.score(board, rules=r, nodes=NODES) for r in ("chinese", "japanese"))
    assert (area.territory["b"][0], area.territory["w"][0], area.dame) == ("A5", "E5", ("C5",))
    assert territory.points == {"b": 5, "w": 3}


def test_prisoners_and_dead_stones_count_in_territory():
    board = Board.from_diagram("O.XO...\n" + "..XO...\n" * 5 + "O.XO...")
    board.play("b", "B7")
    board.play("b", "A6")
    found = goeval.score(board, rules="japanese", komi=0.5, nodes=NODES)
    assert (found.dead, found.points, found.result) == (("A1",), {"b": 14, "w": 21}, "W+7.5")


@pytest.mark.parametrize("seed", range(20))
def test_area_is_sgfmills(seed):
    chance, board, peer = random.Random(seed), Board(7), PeerBoard(7)
    for _ in range(chance.randrange(90)):
        colour, row, column = chance.choice("bw"), chance.randrange(7), chance.randrange(7)
        if board.is_legal(colour, (row, column)):
            board.play(colour, (row, column))
            peer.play(row, column, colour)
    points = count(board, (), (), AREA).points
    assert points["b"] - points["w"] == peer.area_score()


def test_an_unfinished_game_says_where():
    gap = Board.from_diagram("...XO....\n" * 7 + "...X.....\n.........")
    found = goeval.score(gap, nodes=NODES)
    assert not found.finished
    assert "A9" in found.unsettled
    gap.play("b", "pass")
    gap.play("w", "pass")
    ended = goeval.score(gap, nodes=NODES)
    assert (ended.counted, ended.finished, ended.result) == (True, False, "B+1")
    assert not goeval.score(goeval.load(GAME), move=10, nodes=NODES).counted


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Japanese", "japanese"),
        ("New Zealand", "nz"),
        ("new_zealand", "nz"),
        ("Tromp/Taylor", "tromp-taylor"),
        ("chinese-kgs", "chinese"),
        ("GOE", "ing"),
        ("JPN", "japanese"),
        ("CHN", "chinese"),
        ("Ancient Chinese", "stone-scoring"),
        ("ancient-territory", "ancient-territory"),
        ('{"scoring": "TERRITORY"}', "territory"),
        ("koSIMPLEscoreTERRITORYtaxSEKIsui0", "territory"),
        ("counting", None),
    ],
)
def test_rules_as_programs_spell_them(text, name):
    assert getattr(find_rules(text), "name", None) == name


def test_rules_over_gtp_last_as_long_as_they_should():
    engine = Engine(nodes=NODES)
    for command in "boardsize 9", "fixed_handicap 2", "kgs-rules chinese":
        engine.execute(command)
    for row in range(1, 10):
        engine.execute(f"play b H{row}")
    assert engine.execute("final_score") == "B+79"
    engine.execute('kata-set-rules {"scoring": "AREA", "whiteHandicapBonus": "N-1"}')
    with pytest.raises(GoevalError, match="cannot count with 'SOME'"):
        engine.execute('kata-set-rules {"tax": "SOME"}')
    assert engine.execute("final_score") == "B+80"
    engine.execute(f"loadsgf {HERE / 'japanese-rules.sgf'}")
    assert len(engine.execute("final_status_list white_territory").split()) == 27
    engine.execute(f"loadsgf {HERE / 'seki-one-dame.sgf'}")
    engine.execute("komi 0")
    assert engine.execute("final_score") == "B+64"
    assert engine.execute("final_status_list dame") == "F3 A1 E1"


def test_the_command_goes_on_after_a_bad_file(tmp_path):
    game = (HERE / "japanese-rules.sgf").read_text().replace("RU", "RE[B+0.5]RU")
    (tmp_path / "game.sgf").write_text(game)
    command = [*GOEVAL[:-1], "score", tmp_path / "none.sgf", tmp_path / "game.sgf", "--nodes=500"]
    text = subprocess.run(command, capture_output=True, text=True)
    assert (text.returncode, text.stderr.count("\n")) == (2, 1)
    assert "Recorded: B+0.5, which differs by 1, with another winner." in text.stdout
    shown = json.loads(subprocess.run([*command, "--json"], capture_output=True).stdout)
    assert [shown[key] for key in ("result", "lead", "rules", "recorded")] == [
        "W+0.5",
        -0.5,
        "japanese",
        "B+0.5",
    ]
