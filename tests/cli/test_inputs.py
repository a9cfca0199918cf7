"""Problem files as people keep them."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from itertools import count
from pathlib import Path
from pkgutil import resolve_name

import pytest

import goeval
from goeval.cli import main
from goeval.records.problems import problem_lines

CORNER = "AB[aq][bq][cq][dq][eq][er][es]AW[ar][br][cr][dr][ds]"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives the exit status, the JSON objects and standard error."""
    monkeypatch.chdir(shutil.copytree(Path(__file__).parents[1] / "data/faults", tmp_path / "in"))

    def run(command):
        name, *rest = command.split()
        limit = ["--nodes", "20000"] if command.startswith("s") else ["--effort", "0.1"]
        with pytest.raises(SystemExit) as stop:
            main([name, "--jobs", "1", *rest, "--json", *limit])
        out, err = capsys.readouterr()
        return stop.value.code, [json.loads(line) for line in out.splitlines()], err

    return run


def answers(results):
    return [(result["to_play"], result["move"], result["outcome"]) for result in results]


def test_one_games_error_does_not_drop_the_next(run):
    status, results, err = run("solve variation-collection.sgf --variation 2")
    assert (status, [r["name"] for r in results]) == (2, ["variation-collection.sgf, game 2"])
    assert "game 1: there is no variation 2" in err


@pytest.fixture
def shelf(run):
    Path("shelf").mkdir()
    Path("shelf/a.sgf").write_text(f"(;{CORNER}PL[B])")
    with zipfile.ZipFile("shelf/b.zip", "w") as archive:
        archive.writestr("1.SGF", f"(;{CORNER}PL[W])(;{CORNER}PL[B])")
        archive.writestr("2.sgf", "no record")
        archive.writestr("notes.txt", "passed over")
        archive.writestr("3.sgf", f"(;{CORNER}PL[W])")


def test_several_files_folders_and_archives(run, shelf):
    status, results, err = run("solve shelf/a.sgf missing.sgf shelf -o out.sgf")
    names = ["a.sgf", "a.sgf", "b.zip/1.SGF, game 1", "b.zip/1.SGF, game 2", "b.zip/3.sgf"]
    assert [result["name"] for result in results] == [f"shelf/{name}" for name in names]
    assert answers(results) == [(colour, "B1", "wins") for colour in "bbwbw"]
    assert [line.split(": ")[1] for line in err.splitlines()] == [
        "missing.sgf",
        "shelf/b.zip/2.sgf",
    ]
    assert (status, len(list(goeval.load_all("out.sgf")))) == (2, 5)
    assert "is an input" in run("solve shelf -o shelf/a.sgf")[2]


@pytest.mark.parametrize("command", ["score", "solve -o out.sgf", "review"])
@pytest.mark.slow
def test_processes_give_what_one_does(run, shelf, command):
    def outcome(jobs):
        found = run(f"{command} shelf comment-names-player.sgf --jobs {jobs}")
        return *found, [path.read_bytes() for path in Path().glob("out.sgf")]

    status, results, err, _ = one = outcome(1)
    assert (status, len(results), "2.sgf" in err, "took White" in err) == (2, 5, True, True)
    assert outcome(2) == one


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_the_bar_is_drawn_in_the_terminal_and_results_still_go_to_their_pipe(run, shelf):
    ours, terminal = os.openpty()
    command = [sys.executable, "-m", "goeval", "score", "shelf/a.sgf", "--json", "--nodes", "50"]
    env = os.environ | {"TERM": "xterm"}
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, env=env)
    shown = os.read(ours, 10_000)
    os.close(ours), os.close(terminal)
    assert (json.loads(done.stdout)["name"], b"scoring" in shown) == ("shelf/a.sgf", True)


def test_python_reads_folders_and_archives_too(shelf):
    errors = []
    records = goeval.load_all("shelf", on_error=errors.append)
    assert [record.board().to_play for record in records] == ["b", "w", "b", "w"]
    assert ["b.zip/2.sgf" in str(error) for error in errors] == [True]
    assert goeval.load("shelf/b.zip", game=2).board().to_play == "b"


def test_a_folder_or_an_archive_without_records(run):
    Path("empty").mkdir()
    zipfile.ZipFile("empty.zip", "w").close()
    status, results, err = run("solve empty empty.zip")
    assert (status, results, err.count("holds no .sgf")) == (2, [], 2)


def test_several_games_are_reviewed_into_one_collection(run):
    Path("a.sgf").write_text("(;SZ[9];B[ee])")
    Path("b.sgf").write_text("(;SZ[9];B[cc];W[gg])")
    status, results, err = run("review a.sgf b.sgf -o out.sgf")
    assert (status, [result["name"] for result in results]) == (0, ["a.sgf", "b.sgf"])
    assert "in 3 moves" in err
    assert [len(record.moves) for record in goeval.load_all("out.sgf")] == [1, 2]
    assert run("review out.sgf -o again.sgf")[0] == 0
    assert Path("again.sgf").read_bytes() == Path("out.sgf").read_bytes()


@pytest.fixture
def pages():
    """Makes two games, and gives a way to see all else in the folder."""
    Path("two.sgf").write_text("(;SZ[5];B[cc])(;SZ[5];B[bb];W[dd])")
    before = set(Path().iterdir())
    return lambda: {str(path): path.read_bytes() for path in set(Path().iterdir()) - before}


def test_a_review_names_its_pages_and_replaces_only_its_own(run, pages, monkeypatch):
    for _ in range(2):
        status, _, err = run("review two.sgf -o é#.html")
        assert status == 0 and "wrote é#.html, é#-1.html, é#-2.html: " in err
    assert sorted(pages()) == ["é#-1.html", "é#-2.html", "é#.html"]
    Path("out-2.html").write_text("mine")
    before = pages()
    monkeypatch.setattr("goeval.cli.review.review_game", pytest.fail)
    status, _, err = run("review two.sgf -o out.html")
    assert (status, pages()) == (2, before) and "out-2.html: is in the way" in err


@pytest.mark.parametrize("step", ["goeval.cli.review.html_page", "pathlib.Path.replace"])
def test_ctrl_c_leaves_all_the_old_pages_or_all_the_new(run, pages, monkeypatch, step):
    run("review two.sgf -o out.html")
    old, real, calls = pages(), resolve_name(step), count(1)
    Path("two.sgf").write_text("(;SZ[5]PB[Later];B[cc])" * 2)

    def interrupted(*arguments):
        if next(calls) == 2:
            raise KeyboardInterrupt
        return real(*arguments)

    monkeypatch.setattr(step, interrupted)
    assert run("review two.sgf -o out.html")[0] == 130
    new = pages()
    assert new.keys() == old.keys()
    assert new == old if "html_page" in step else all(b"Later" in page for page in new.values())


def test_a_book_stored_as_variations(run):
    status, results, err = run("solve problems-as-variations.sgf -o out.sgf")
    assert (status, answers(results), err) == (0, [("b", "B1", "wins"), ("w", "S19", "wins")], "")
    assert [result["variation"] for result in results] == [1, 2]
    assert len(list(goeval.load_all("out.sgf"))) == 2
    assert answers(run("solve problems-as-variations.sgf --variation 1")[1]) == answers(results)[:1]


@pytest.mark.parametrize(
    ("tree", "lines"),
    [
        ("(;P(;B[bs])(;B[as]))", [1]),
        ("(;P(;C[right];B[bs])(;C[wrong];B[as]))", [1]),
        ("(;P(;B[bs])(;AB[bs]C[a diagram]))", [1]),
        ("(;P(;C[one remark])(;C[another]))", [1]),
        ("(;(;B[aa])(;P))", [1]),
        ("(;P(;PL[B];B[bs])(;PL[W];W[bs]))", [1, 2]),
        ("(;(;C[preface])(;P(;B[bs])(;B[as]))(;P;B[bs](;W[as])(;W[cs]))(;P))", [2, 4, 6]),
        ("(;(;N[part 1](;P)(;P))(;N[part 2](;P)(;P)))", [1, 2, 3, 4]),
    ],
)
def test_which_variations_are_problems(tree, lines):
    assert problem_lines(re.sub(r"P(?!L)", CORNER, tree).encode()) == lines


def test_one_bad_problem_does_not_drop_the_rest_of_a_book(run):
    Path("book.sgf").write_text(f"(;(;AB[xx]AW[aa])(;{CORNER})(;AB[xx]AW[aa])(;{CORNER}))")
    status, results, err = run("solve book.sgf")
    assert (status, [result["variation"] for result in results]) == (2, [2, 4])
    assert re.findall(r"problem (\d): .* is not a point", err) == ["1", "3"]


def test_the_comment_names_the_player(run):
    _, results, err = run("solve comment-names-player.sgf")
    assert answers(results) == [("w", "B1", "wins")]
    assert "took White to play, as the comment says" in err


@pytest.mark.parametrize(
    ("properties", "colour"),
    [
        *((f"C[{words}]", "w") for words in ("WHITE TO KILL", "White's turn", "白先活", "백선")),
        ("N[Weiß am Zug]", "w"),
        ("C[Black to play unless stated];C[White first]", "w"),
        ("C[Black to play, or White to play]", "b"),
        ("C[White plays elsewhere, and is sorry]", "b"),
        ("C[How to play here?]", "b"),
        ("C[White to play];B[bs]", "b"),
    ],
)
def test_words_for_whose_turn_it_is(properties, colour):
    record = goeval.load(f"(;CA[UTF-8]{CORNER}{properties})".encode())
    assert (record.board(0).to_play, len(record.warnings)) == (colour, colour == "w")


def test_a_pl_that_contradicts_everything_else(run):
    _, results, err = run("solve pl-contradicts.sgf")
    assert "PL[B] disagrees with the comment and every first move" in err
    assert results[0]["to_play"] == "b"
    for rest in "(;W[bs])(;B[bs])", "C[Black to play];W[bs]", "C[White to play];B[bs]":
        assert goeval.load(f"(;{CORNER}PL[B]{rest})".encode()).warnings == []


@pytest.mark.parametrize("shown", ["VW[an:gs]", "VW[an][gs]"])
def test_only_what_the_view_shows_is_the_problem(run, shown):
    Path("p.sgf").write_text(Path("view.sgf").read_text().replace("VW[an:gs]", shown))
    [result] = run("solve p.sgf")[1]
    assert (result["move"], result["outcome"], result["stones"][0]) == ("B1", "wins", "A2")


def test_a_mark_that_is_passed_over_gets_a_warning(run):
    Path("p.sgf").write_text(f"(;{CORNER}AW[jj]CR[jj])")
    _, [result], err = run("solve p.sgf")
    assert (result["move"], len(result["warnings"]), "the mark on K10" in err) == ("B1", 1, True)
