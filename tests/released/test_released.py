"""Programs written against a release keep working, and what it stored opens whole."""

import copy
import csv
import dataclasses
import json
import pickle
import pickletools
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from released.surface import surface
from sgfmill import sgf

import goeval
from goeval.cli import main

RELEASE, SECOND = RELEASES = [Path(__file__).parent / name for name in ("a19b1cf", "6fd6b95")]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
BIG_EYE = ("B5", "E5", "B4", "E4", "B3", "C3", "D3", "E3")
CORNER = ("L3", "K2", "L2", "M2", "M1")


def run(*words):
    with pytest.raises(SystemExit) as stop:
        main([*map(str, words)])
    return stop.value.code


def unpickled(name, release=RELEASE):
    return pickle.loads((release / name).read_bytes())


@pytest.mark.slow
def test_nothing_has_left_the_surface():
    released = {line for r in RELEASES for line in (r / "surface.txt").read_text().splitlines()}
    assert released - surface() == set()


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


@pytest.mark.parametrize("name", ["life", "race"])
def test_proofs_of_the_second_release_verify(name):
    found = goeval.verify(SECOND / f"proof-{name}.sgf")
    assert (found.holds, found.certainty, found.trusted) == (True, "proved-given-walls", ())


@each_release
def test_a_pickled_board_keeps_its_history(release):
    board, record = unpickled("board.pickle", release), goeval.load(RELEASE / "game-blunder.sgf")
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


def test_pickles_open_in_a_program_that_has_imported_nothing():
    code = "import pickle, sys; pickle.load(open(sys.argv[1], 'rb'))"
    subprocess.run([sys.executable, "-c", code, SECOND / "results.pickle"], check=True)


def plain(value):
    """As results.json has it, which that release wrote beside the pickle."""
    if dataclasses.is_dataclass(value):
        assert type(value) is getattr(goeval, type(value).__name__)
        names = (field.name for field in dataclasses.fields(value) if field.name[0] != "_")
        return {name: plain(getattr(value, name)) for name in names}
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, goeval.Board):
        return value.to_diagram()
    return [*map(plain, value)] if isinstance(value, list | tuple) else value


def holds(new, old):
    """With any fields that have been added since."""
    if isinstance(old, dict):
        return all(holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_kind_of_result_of_the_second_release_keeps_every_value():
    results = unpickled("results.pickle", SECOND)
    assert holds(plain(results), json.loads((SECOND / "results.json").read_text()))
    (tree,) = (result for result in results if isinstance(result, goeval.AnswerTree))
    assert b"Black to kill." in tree.to_sgf()  # the author's comment


def test_fields_added_since_get_their_defaults():
    life = unpickled("results.pickle")[0]
    assert (life.colour, life.living, life.target, life.confidence) == (None, (), "named", 1.0)


@each_release
def test_results_pickle_again_under_public_names_alone(release):
    results = unpickled("results.pickle", release)
    again = pickle.dumps(results)
    assert plain(pickle.loads(again)) == plain(copy.deepcopy(results)) == plain(results)
    texts = (text for _, text, _ in pickletools.genops(again) if isinstance(text, str))
    modules = {text for text in texts if text.startswith("goeval.")}
    assert modules <= {"goeval.pickles", goeval.Board.__module__, goeval.Record.__module__}


@pytest.mark.slow
def test_a_pickled_review_is_small():
    review = goeval.review_game(goeval.load(SECOND / "game-blunder.sgf"), effort=0.1)
    assert len(stored := pickle.dumps(review)) < 60_000
    assert pickle.loads(stored).to_json() == review.to_json()


@pytest.mark.slow
def test_a_second_review_replaces_the_released_one(tmp_path):
    fresh, again = tmp_path / "fresh.sgf", tmp_path / "again.sgf"
    assert run("review", RELEASE / "game-blunder.sgf", "--effort", 0.1, "-o", fresh) == 0
    for release in RELEASES:
        assert run("review", release / "reviewed.sgf", "--effort", 0.1, "-o", again) == 0
        assert again.read_bytes() == fresh.read_bytes()
    game = sgf.Sgf_game.from_bytes(again.read_bytes())
    assert len(game.get_main_sequence()) == 100
    assert game.root.get("C").count("-- goeval review") == 1


@pytest.mark.slow
def test_second_answers_replace_the_released_ones(tmp_path):
    fresh, again = tmp_path / "fresh.sgf", tmp_path / "again.sgf"
    assert run("solve", SECOND / "problems.sgf", "--nodes", 5000, "-o", fresh) == 0
    assert run("solve", SECOND / "answers.sgf", "--nodes", 5000, "-o", again) == 0
    assert again.read_bytes() == fresh.read_bytes()


def table(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


@each_release
def test_batch_only_adds_columns_at_the_end(tmp_path, monkeypatch, release):
    monkeypatch.chdir(release)
    assert run("batch", "game-blunder.sgf", "--positions", 40, "-o", tmp_path / "new.csv") == 0
    old = table("strings.csv")
    assert [row[: len(old[0])] for row in table(tmp_path / "new.csv")] == old


def test_a_stopped_batch_resumes(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "copy"))
    job = ("batch", "games.sgf", "--positions", "all", "--jobs", 1, "-o")
    assert run(*job, "whole.csv") == run(*job, "games.csv", "--resume") == 0
    assert "resuming after game 3" in capsys.readouterr().err
    assert table("games.csv") == table("whole.csv")
