"""`goeval check` on problems whose faults were put there."""

import json
import zipfile
from pathlib import Path

import pytest
from composed import GAMES

import goeval
from goeval.cli import main

FAULTS = Path(__file__).parents[1] / "data" / "faults"
# . . . O X    Black kills at B8, and at nothing else.
# . . . O X
# O O O O X
SIX = "SZ[9]PL[B]AB[ea][eb][fb][ec][bd][cd][dd][ad][ed]AW[da][db][ac][bc][cc][dc]"


def sgf(tree, setup=SIX):
    return f"(;FF[4]CA[UTF-8]{setup}{tree})".encode()


def findings(tree, kind, setup=SIX):
    found = goeval.check(goeval.load(sgf(tree, setup)), nodes=20_000).findings
    return [finding for finding in found if finding.kind == kind]


@pytest.mark.parametrize(
    "marking",
    [
        "(;B[{other}];W[ii])(;B[{key}]C[RIGHT])",
        "(;B[{other}]C[Incorrect.])(;B[{key}];C[Correct! Well read.])",
        "(;B[{other}]C[Not correct])(;B[{key}]C[正解])",
        "(;B[{other}];W[ii]TE[1])(;B[{key}]TE[1])",
        "C[Find the RIGHT move](;B[{key}])(;B[{other}])",
        "(;B[{other}]BM[1])(;B[{key}])",
        "(;N[Answer];B[{key}]N[Correct])(;N[Failure];B[{other}])",
    ],
)
@pytest.mark.slow
def test_the_key_is_found_by_each_marking(marking):
    assert findings(marking.format(key="bb", other="aa"), "wrong-key") == []
    (wrong,) = findings(marking.format(key="aa", other="bb"), "wrong-key")
    assert (wrong.line[0], len(wrong.line) % 2, "B8 works" in wrong.explanation) == ("A9", 0, True)


def test_a_later_move_of_a_right_line_is_judged_too():
    assert findings(";B[bb];W[ba];B[ab]C[RIGHT]", "wrong-key") != findings(
        ";B[bb];W[ba];B[ii]C[RIGHT]", "wrong-key"
    )


def test_a_guessed_question_faults_a_key_only_if_the_engine_agrees(monkeypatch):
    monkeypatch.setattr("goeval.teaching.checking.loss_of", lambda *asked: 0)
    assert findings(";B[aa]C[RIGHT]", "wrong-key") == []
    assert "A9 may be as good as B8" in findings(";B[aa]C[RIGHT]", "unread")[0].explanation
    assert findings("TR[da][db];B[aa]C[RIGHT]", "wrong-key")
    assert findings(";B[bb];W[ba];B[ii]C[RIGHT]", "wrong-key")


def test_a_second_solution():
    race = goeval.load(GAMES["is one move late in a race"].sgf("G2", TR=[(2, 1), (2, 5)]))
    others = goeval.check(race, nodes=20_000).findings
    assert {f.line[0] for f in others if f.kind == "second-solution"} == {"H2", "J2"}
    assert findings(";B[bb]C[RIGHT]", "second-solution") == []


def test_a_missing_defence_is_reported_until_it_is_added():
    missing = findings(";B[bb]C[RIGHT]", "missing-defence")
    assert missing and all(finding.line[0] == "B8" for finding in missing)
    ours = goeval.answer_tree(goeval.load(sgf("")), nodes=20_000).to_sgf()
    found = goeval.check(goeval.load(ours), nodes=20_000).findings
    assert not {f.line for f in found} & {f.line for f in missing}
    assert "wrong-key" not in {f.kind for f in found}


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        ("", "no answer"),
        (";B[da]C[RIGHT]", "cannot be played"),
        (";B[bb];B[aa]C[RIGHT]", "cannot be played"),
        (";B[bb];W[zy]C[RIGHT]", "cannot be played"),
    ],
)
def test_what_cannot_be_read_is_said(tree, cause):
    assert cause in findings(tree, "unread")[0].explanation


def test_too_low_a_limit_faults_no_key_for_certain():
    found = goeval.check(goeval.load(sgf(";B[aa]C[RIGHT]")), nodes=1).findings
    assert found and all(finding.certainty == "estimated" for finding in found)


def test_a_very_long_line_is_no_trouble():
    (wrong,) = findings(";B[bb]" + ";W[];B[]" * 3000 + "C[RIGHT]", "wrong-key")
    assert wrong.line[:3] == ("B8", "PASS", "PASS")


@pytest.mark.slow
def test_an_archive_on_two_processes_and_the_exit_status(tmp_path, capsys):
    def run(*more):
        with pytest.raises(SystemExit) as exit:
            main(["check", str(tmp_path / "set.zip"), "--nodes", "20000", *more])
        return exit.value.code, *capsys.readouterr()

    def add(name, data):
        with zipfile.ZipFile(tmp_path / "set.zip", "a") as archive:
            archive.writestr(name, data)

    add("a.sgf", sgf(";B[bb]"))
    assert run()[0] == 0
    add("b.sgf", sgf(";B[aa]"))
    status, out, _ = run("--json", "--jobs", "2")
    good, bad = map(json.loads, out.splitlines())
    assert (status, good["name"][-5:], bad["findings"][0]["kind"]) == (1, "a.sgf", "wrong-key")
    add("c.sgf", b"no record")
    status, out, err = run("--jobs", "1")
    assert (status, err.count("\n"), "c.sgf" in err, "Checked 2 problems" in out) == (
        2,
        1,
        True,
        True,
    )


@pytest.mark.parametrize(
    "comment",
    ["COPYRIGHT 2020", "ALL RIGHTS RESERVED", "NOT RIGHT", "That isn't RIGHT", "不是正解"],
)
def test_a_word_that_only_holds_the_mark_marks_nothing(comment):
    record = goeval.load(
        (FAULTS / "copyright.sgf").read_bytes().replace(b"COPYRIGHT 2020", comment.encode())
    )
    assert not goeval.check(record, nodes=20_000).findings
