"""Damaged and unusual structure: what is read, and what is said about it."""

import pytest

import goeval
from goeval.records.tree import line_nodes

MOVES = [("b", "A9"), ("w", "B8"), ("b", "C7")]


def load(text, **options):
    return goeval.load(text.encode(), **options)


def comments(record):
    return [text for node in line_nodes(record) for text in node.get("C")]


@pytest.mark.parametrize(
    "text",
    [
        "(;SZ[9];B[aa];W[bb];B[cc])",
        "Hi (; and ;-) see [1] (FF[4] format)\n(;SZ[9];B[aa];W[bb];B[cc])\nbye (;-) [club]",
        "(;SZ[9];B[aa];W[bb];B[cc])\n(W[dd] was better)\x1a\0\0",
        "((;SZ[9];B[aa];W[bb];B[cc]))",
        "( ; SZ [9] \r; B\n[aa] ;; W [bb]\r\n\r\n;B[cc]; )",
        "(;SiZe[9];Black[aa];White[bb];Black[cc]Comment[old names])",
        "(;SZ[9]MULTIGOGM[1]KGSDE[aa][bb];B[aa];W[bb];B[cc])",
        "(;SZ[9]SZ[9](;B[aa](;W[bb](;B[cc]))(;W[dd])))",
        "(;SZ[9]()(;B[aa];W[bb];B[cc]))",
        "(;SZ[9];B[aa]C[sad :-[];W[bb]C[a [3d\\]: hi; (ok)];B[cc]C[\\\\])",
        "(;SZ[9]C[(;B[dd\\];W[ee\\])];B[aa];W[bb];B[cc])",
        "(;SZ[9]PB[x\\];B[dd];B[aa];W[bb];B[cc])",
        "(;SZ[9]PB[x\\]SZ[13];B[aa];W[bb];B[cc])",
        "(;SZ[9]LB[aa:x;y][bb:(1)];B[aa];W[bb];B[cc])",
        "(;SZ[9];B[aa][aa];W[bb]W[bb];B[cc])",
        "(;C[title];SZ[9];B[aa];W[bb];B[cc])",
    ],
)
def test_reads_in_silence(text):
    record = load(text)
    assert (record.moves, record.warnings) == (MOVES, [])


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("(SZ[9];B[aa];W[bb];B[cc])", "';'"),
        ("Subject: game\n\n(SZ[9];B[aa];W[bb];B[cc])", "line 3: a ';'"),
        ("(;SZ[9];B[aa](W[bb];B[cc]))", "';'"),
        (";SZ[9];B[aa](;W[bb];B[cc])(;W[dd]))", "'('"),
        ("(;SZ[9];B[aa](;W[bb](;B[cc]", "cut off"),
        ("(;SZ[9];B[aa];W[bb];B[cc];", "cut off"),
        ("(;SZ[9];B[aa];W[bb];B[cc];W", "cut off"),
        ("(;SZ[9];B[aa];W[bb];B[cc];W[", "cut off"),
        ("(;SZ[9];B[aa];W[bb];B[cc];W[d", "cut off"),
        ("(;SZ[9];B[aa];W[bb];B[cc](", "cut off"),
        ("(;SZ[9];B[aa];W[bb];B[cc]C[half a comm\\", "cut off"),
        ("(;SZ[9];B[aa];W[bb];B[cc]\n-- \nsent by the club", "cut off"),
        ("(;SZ[9];B[aa;W[bb];B[cc])", "B[aa]"),
        ("(;SZ[9];B[aa];W[bb];B[cc)", "B[cc]"),
        ("(;SZ[9];B[aa];B[d\\;W[bb];B[cc])", "cut short"),
        ("(;SZ[9]KM[6;B[aa];W[bb];B[cc])", "KM[6] is cut short"),
        ("(;SZ[9];B[aa]);W[bb];B[cc])", "stray ')'"),
        ("(;SZ[9];B[aa]];W[bb];B[cc])", "not SGF: ]"),
        ("(;SZ[9];B[aa], 12 ;W[bb];B[cc])", "not SGF: , 12"),
        ("(;SZ[9]\rXX\r;B[aa];W[bb];B[cc])", "line 2: skipped"),
        ("(;SZ[9];[dd];B[aa];W[bb];B[cc])", "not SGF: [dd]"),
        ("(;SZ[9];B[aa];w[bb];B[cc])", "w as W"),
        ("(;PB[ann\\]SZ[9];B[aa];W[bb];B[cc])", "PB runs on"),
        ("(;SZ[9];B[aa];C[C:\\]W[bb];B[cc])", "C runs on"),
        ("(;SZ[9]Winner[dd];B[aa];W[bb];B[cc])", "Winner"),
        ("(;SZ[9]score[3];B[aa];W[bb];B[cc])", "score"),
        ("(;SZ[9]X2_B[dd];B[aa];W[bb];B[cc])", "X2_B"),
        (f"(;SZ[9]{'Q' * 70}[dd];B[aa];W[bb];B[cc])", "QQQ"),
        ("(;SZ[9];B[aa]W[bb]B[cc])", "in turn"),
        ("(;SZ[9];B[aa](;W[bb];B[cc]);W[dd])", "variation"),
        ("(;SZ[9];B[aa];W[bb];B[cc]) oops ;W[dd])", "moves after"),
        ("(;SZ[9]SZ[13];B[aa];W[bb];B[cc])", "SZ[9]"),
    ],
)
def test_each_repair_is_one_warning(text, word):
    record = load(text)
    assert record.moves == MOVES
    [warning] = record.warnings
    assert word in warning


@pytest.mark.parametrize("before", range(4))
@pytest.mark.parametrize(
    "comment",
    [
        "ann [3d]: hi\nbob [2k]: hello; (really)",
        "ann [3d]",
        "(see [1]) next",
        "[1][2] then",
        "smile :]) more",
        "a [3d] Says [hi] there",
        "x]]]",
        "try ;W[dd];B[ee] or B[ff] instead",
        "C:\\",
    ],
)
def test_unescaped_text_keeps_itself_and_the_moves(comment, before):
    nodes = [";SZ[9]", ";B[aa]", ";W[bb]", ";B[cc]"]
    nodes[before] += f"C[{comment}]"
    record = load(f"({''.join(nodes)})")
    assert (record.moves, comments(record), len(record.warnings)) == (MOVES, [comment], 1)


def test_ranks_in_both_names():
    record = load("(;PB[ann[3d]]PW[[2k]bob]SZ[9];B[aa];W[bb];B[cc]C[gg [x]])\n-- \nthe club")
    assert record.players == {"b": "ann[3d]", "w": "[2k]bob"}
    assert (record.moves, len(record.warnings)) == (MOVES, 3)


def test_a_comment_that_lost_its_bracket_gives_the_move_back():
    record = load("(;SZ[9];B[aa]C[good\n;W[bb];B[cc])")
    assert (record.moves, comments(record)) == (MOVES, ["good"])


def test_every_cut_keeps_the_whole_moves_before_it():
    text = "(;SZ[9]PB[ann];B[aa]C[a \\] b](;W[bb]\n;B[cc])(;W[dd]))"
    for cut in range(len("(;SZ[9]"), len(text)):
        record = load(text[:cut])
        whole = sum(move in text[:cut] for move in ("B[aa]", "W[bb]", "B[cc]"))
        assert record.moves == MOVES[:whole]
        assert ["cut off" in warning for warning in record.warnings] == [True]


@pytest.mark.parametrize("ending", ["", ";W[d", ";W[", "(;W[dd]"])
def test_a_cut_game_does_not_swallow_the_next(ending):
    game = "(;GM[1]SZ[9];B[aa];W[bb];B[cc]"
    records = list(goeval.load_all(f"{game}{ending}\n{game})\n{game}\n{game})".encode()))
    assert [record.moves[:3] for record in records] == [MOVES] * 4
    assert [bool(record.warnings) for record in records] == [True, False, True, False]


def test_problems_under_one_root_are_variations():
    record = load("(;GM[1](;GM[1]SZ[9]AB[aa])(;GM[1]SZ[13]AW[bb]))")
    assert (record.size, record.variation(2).size, record.warnings) == ((9, 9), (13, 13), [])


def test_warnings_are_capped_and_cannot_drive_a_terminal():
    record = load("(;SZ[9]" + ";C[x]\x1b]0;\x07" * 500 + ";B[aa])")
    assert len(record.warnings) < 60
    assert all(warning.isprintable() for warning in record.warnings)
    assert record.warnings[-1].endswith("more warnings")
