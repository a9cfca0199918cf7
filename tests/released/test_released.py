"""Programs written against a release keep working, and what it stored opens whole."""

import copy
import csv
import dataclasses
import pickle
import shutil
from pathlib import Path

import pytest
from released.surface import surface
from sgfmill import sgf

import goeval
from goeval.cli import main

RELEASE = Path(__file__).parent / "a19b1cf"
BIG_EYE = ("B5", "E5", "B4", "E4", "B3", "C3", "D3", "E3")
CORNER = ("L3", "K2", "L2", "M2", "M1")


def run(*words):
    with pytest.raises(SystemExit) as stop:
        main([*map(str, words)])
    return stop.value.code


def unpickled(name):
    return pickle.loads((RELEASE / name).read_bytes())


def test_nothing_has_left_the_surface():
    assert set((RELEASE / "surface.txt").read_text().splitlines()) - surface() == set()


@pytest.mark.parametrize(
    ("name", "outcome", "move", "nodes"),
    [("life", "loses", "PASS", 1942), ("race", "seki", "PASS", 22), ("on-trust", "wins", "E5", 2)],
)
def test_proofs_verify(name, outcome, move, nodes):
    found = goeval.verify(RELEASE / f"proof-{name}.sgf")
    assert (found.holds, found.fault, found.outcome, found.move) == (True, None, outcome, move)
    assert found.nodes >= nodes
    if name != "on-trust":
        assert (found.certainty, found.trusted) == ("proved-given-walls", ())


def test_a_pickled_board_keeps_its_history():
    board, record = unpickled("board.pickle"), goeval.load(RELEASE / "game-blunder.sgf")
    assert (board, board.moves) == (record.board(60), record.moves[:60])
    assert (board.to_play, board.captures) == ("b", {"b": 1, "w": 0})
    for _ in range(60):
        board.undo()
    assert board == goeval.Board(13)


def test_pickled_results_keep_their_values():
    life, entropy, search = unpickled("results.pickle")
    assert (life.outcome, life.move, life.certainty) == ("wins", "PASS", "proved-given-walls")
    assert (life.stones, life.walls, life.race, life.nodes) == (BIG_EYE, ("A5",), None, 17)
    assert (entropy.moves, entropy.orders, entropy.exact) == (8, 20160, True)
    assert (search.line, search.nodes, search.depth) == (("B2", "PASS", "C2", "PASS"), 620, 4)

    record, string, fight, race, verification = unpickled("more-results.pickle")
    assert record.moves == goeval.load(RELEASE / "game-blunder.sgf").moves
    assert (string.stones, string.liberties) == (CORNER, ("K1", "L1"))
    assert (fight.stones, fight.stake, fight.attack, fight.ko) == (CORNER, 6, "J3", False)
    assert (race.move, race.race.black.eye, race.race.white.outside) == ("K2", 5, 5)
    assert (verification.nodes, verification.trusted[0].rule) == (2, "counted")


@pytest.mark.parametrize("name", ["results.pickle", "more-results.pickle"])
def test_pickled_results_have_the_fields_added_since(name):
    """A slotted dataclass leaves a field unset if the pickle lacks it, whatever its default."""
    for result in filter(dataclasses.is_dataclass, unpickled(name)):
        assert isinstance(result, getattr(goeval, type(result).__name__))
        assert dataclasses.asdict(copy.deepcopy(result)) == dataclasses.asdict(result)
        assert pickle.loads(pickle.dumps(result)) == result


def test_a_second_review_replaces_the_released_one(tmp_path):
    fresh, again = tmp_path / "fresh.sgf", tmp_path / "again.sgf"
    assert run("review", RELEASE / "game-blunder.sgf", "-o", fresh) == 0
    assert run("review", RELEASE / "reviewed.sgf", "-o", again) == 0
    assert again.read_bytes() == fresh.read_bytes()
    game = sgf.Sgf_game.from_bytes(again.read_bytes())
    assert len(game.get_main_sequence()) == 100
    assert game.root.get("C").count("-- goeval review") == 1


def table(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def test_batch_only_adds_columns_at_the_end(tmp_path, monkeypatch):
    monkeypatch.chdir(RELEASE)
    assert run("batch", "game-blunder.sgf", "--positions", 40, "-o", tmp_path / "new.csv") == 0
    old = table("strings.csv")
    assert [row[: len(old[0])] for row in table(tmp_path / "new.csv")] == old


def test_a_stopped_batch_resumes_or_says_why_not(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "copy"))
    job = ("batch", "games.sgf", "--positions", "all", "--jobs", 1, "-o")
    assert run(*job, "whole.csv") == 0
    status, said = run(*job, "games.csv", "--resume"), capsys.readouterr().err
    if status == 0:
        assert "resuming after game 3" in said
        assert table("games.csv") == table("whole.csv")
    else:
        assert "another version of goeval" in said
        assert table("games.csv.partial/rows") == table(RELEASE / "games.csv.partial/rows")
