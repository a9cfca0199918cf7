"""Answer trees and what if, as a teacher uses them."""

import json
import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest
from composed import GAMES
from sgfmill import sgf

import goeval
from goeval.cli import main

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
# . . . O X    Black kills at B8, and at nothing else.
# . . . O X
# O O O O X
SIX = "SZ[9]PL[B]AB[ea][eb][fb][ec][bd][cd][dd][ad]AW[da][db][ac][bc][cc][dc]"
NODES = 20_000


def record(rest="", setup=SIX):
    return goeval.load(f"(;FF[4]CA[UTF-8]{setup}{rest})".encode())


def lines(variations, before=()):
    for one in variations:
        yield from lines(one.variations, (*before, one)) if one.variations else [(*before, one)]


def nodes_of(data):
    nodes = [sgf.Sgf_game.from_bytes(data).get_root()]
    for node in nodes:
        nodes += node
    return nodes


@pytest.fixture(scope="module")
def tree():
    return goeval.answer_tree(record(), nodes=NODES)


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main([*map(str, arguments)])
        return exit.value.code, *capsys.readouterr()

    return run


def test_each_line_ends_as_it_is_marked(tree):
    """A fresh reading of each line's last position is the judge."""
    key, *wrong = tree.variations
    assert (key.move, key.right, any(one.right for one in wrong)) == ("B8", True, False)
    assert 2 <= len(key.variations) <= 6 and len(wrong) >= 3
    assert tuple(one.move for one in tree.main_line)[:3] == tree.solution.line[:3]
    for line in lines(tree.variations):
        board = tree.board.copy()
        for one in line:
            board.play(one.colour, one.move)
        last = line[-1]
        assert last.comment.startswith("Correct" if last.right else "Wrong")
        assert last.colour == ("b" if last.right else "w")
        if board["A7"]:
            found = goeval.solve(board, "A7", nodes=NODES)
            assert found.outcome == "loses" or (found.ko and " ko" in last.comment), line
        else:
            assert last.right


def test_viewers_find_the_marks_that_they_expect(tree):
    nodes = nodes_of(tree.to_sgf())
    assert nodes[0][0].has_property("TE")
    assert all(node.has_property("BM") for node in list(nodes[0])[1:])
    leaves = [node.get("C") for node in nodes if not len(node)]
    right = [text for text in leaves if "RIGHT" in text]
    assert len(right) == sum(line[-1].right for line in lines(tree.variations))
    assert all(text.startswith("Correct") for text in right)


AUTHORS = "C[Mine \\] ü](;B[bb]C[Correct, well done];W[ba]LB[aa:A])(;B[ia]C[Far away])"


def test_the_authors_tree_is_kept_and_a_second_run_replaces_ours():
    once = goeval.answer_tree(record(AUTHORS), nodes=NODES).to_sgf()
    said = [node.get("C") for node in nodes_of(once) if node.has_property("C")]
    for words in "Mine ] ü", "Correct, well done", "Far away":
        assert any(text.startswith(words) for text in said)
    assert b"LB[aa:A]" in once
    assert goeval.answer_tree(goeval.load(once), nodes=NODES).to_sgf() == once


def test_what_a_teacher_adds_to_our_lines_outlasts_a_second_run():
    game = sgf.Sgf_game.from_bytes(goeval.answer_tree(record(), nodes=NODES).to_sgf())
    leaf = game.get_root()[-1]
    while len(leaf):
        leaf = leaf[0]
    leaf.set("C", leaf.get("C") + "\n\nSee page 12.")
    again = goeval.answer_tree(goeval.load(game.serialise()), nodes=1).to_sgf()
    (kept,) = (
        n.get("C") for n in nodes_of(again) if n.has_property("C") and "12" in n.get("C")[-4:]
    )
    assert kept == "See page 12."


def test_each_problem_of_a_book_of_variations_is_written_once(run, tmp_path):
    book = Path(__file__).parents[1] / "data" / "faults" / "problems-as-variations.sgf"
    status, out, _ = run("solve", book, "--json", "--nodes", 3000, "-o", tmp_path / "out.sgf")
    written = list(goeval.load_all(tmp_path / "out.sgf"))
    assert (status, len(written)) == (0, len(out.splitlines()))
    assert len({one.board(0).to_diagram() for one in written}) == len(written) > 1


def test_a_forcing_move_that_only_delays_is_labelled(monkeypatch):
    monkeypatch.setattr("goeval.teaching.judging.human_scores", lambda line: {})  # the reader's
    monkeypatch.setattr("goeval.teaching.growing._MOST_DEFENCES", 12)  # whatever their order
    rows = ["...X......", ".OOOOOX.X.", ".XXXXXX...", "." * 10, ".X........", *["." * 10] * 4]
    found = goeval.answer_tree(goeval.Board.from_diagram("\n".join(rows)), to_play="w", nodes=NODES)
    key = found.variations[0]
    delays = {one.move: one.comment for one in key.variations if one.delays}
    assert (key.move, key.delays, key.variations[0].delays) == ("A8", False, False)
    assert delays["A9"] == "A9 is a forcing move that only delays."


def test_what_if_names_the_move_that_changed_the_result():
    found = goeval.what_if(record(), ["A9", "b8"], nodes=NODES)
    assert (found.played, found.before.outcome, found.after.outcome) == (
        ("A9", "B8"),
        "wins",
        "loses",
    )
    (change,) = found.changes
    assert change.startswith("Black A9 is a mistake: with B8 White dies, and now White lives")
    same = goeval.what_if(record(), ["B8"], nodes=NODES)
    assert same.after.to_play == "w"
    assert same.changes == ("Black B8 is right: White dies. Proved if the walls hold.",)
    assert pickle.loads(pickle.dumps(found)) == found


def test_what_if_in_a_game_is_about_the_fight_that_is_played_in():
    game = goeval.load(GAMES["misses the vital point of a bulky five"].sgf("K10 D10"))
    found = goeval.what_if(game, ["A2"], nodes=NODES)
    assert (found.before.move, found.after.move, found.after.outcome) == ("B1", "B1", "wins")


def test_play_on_the_command_line(run):
    book = "solve", SAMPLES / "problems.sgf", "--game", 1, "--nodes", NODES
    found = json.loads(run(*book, "--play", "B8,pass", "--json")[1])
    assert (found["played"], found["to_play"], found["move"]) == (["B8", "PASS"], "b", "PASS")
    assert found["before"]["move"] == "B8"
    taken = run(*book, "--play", "B8,A8,B9,A9,C8,pass,C9")
    assert (taken[0], "have been captured" in taken[1]) == (0, True)
    for moves, cause in ("D9", "D9"), ("Z1", "Z1"), (",", "moves to play"):
        status, out, err = run(*book, "--play", moves)
        assert (status, out, err.count("\n"), cause in err) == (2, "", 1, True)


def test_diagrams_are_cropped_and_numbered(run, tmp_path):
    problem = tmp_path / "corner.sgf"
    problem.write_text(f"(;{SIX.replace('SZ[9]', 'SZ[19]')})")
    status, out, _ = run("solve", problem, "--nodes", NODES, "-o", tmp_path / "line.svg")
    assert (status, "X1" in out, "O2" in out, " T" in out.split("Guessed")[0][-300:]) == (
        0,
        True,
        True,
        False,
    )
    texts = {text.text for text in ElementTree.parse(tmp_path / "line.svg").iter() if text.text}
    assert {"1", "2", "3", "A", "19"} <= texts and texts.isdisjoint({"T", "10"})
