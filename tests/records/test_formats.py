"""GIB, NGF and UGF, against pysgf where it reads them, and against games written out here."""

import contextlib
import json
from pathlib import Path

import pysgf
import pytest
from hypothesis import given, settings, strategies as st

import goeval
from goeval.cli import main
from goeval.gtp import Engine
from goeval.records import splitting
from goeval.records.formats import draft
from goeval.records.tree import line_nodes, to_sgf

FAULTS = Path(__file__).parents[1] / "data" / "faults"
KINDS = ("gib", "ngf", "ugf")
TEXTS = {kind: (FAULTS / f"game.{kind}").read_text() for kind in KINDS}
OPENING = [("b", "Q16"), ("w", "D4"), ("b", "R4")]
GAME = goeval.load(Path(__file__).parents[2] / "sgf_samples" / "game-19x19.sgf")
COLUMNS = "ABCDEFGHJKLMNOPQRST"
each_kind = pytest.mark.parametrize("kind", KINDS)


def load(text, encoding="utf-8"):
    return goeval.load(text.encode(encoding))


def facts(record):
    return record.size, record.komi, record.players, record.result, record.moves, record.warnings


def written(kind, moves, handicap=0):
    """The small game's header, with other moves."""

    def letters(*numbers):
        return "".join(chr(ord("A") + number) for number in numbers)

    lines = []
    for number, (colour, vertex) in enumerate(moves, 1):
        x, y = (None, 0) if vertex == "PASS" else (COLUMNS.index(vertex[0]), int(vertex[1:]))
        if kind == "gib":
            stone = f"STO 0 {number + 1} {'.bw'.index(colour)} {x} {19 - y}"
            lines.append(stone if y else f"SKI 0 {number + 1}")
        elif kind == "ngf":
            point = letters(x + 1, 20 - y) if y else "AA"
            lines.append(f"PM{letters(*divmod(number, 26))}{colour.upper()}{point}{point[::-1]}")
        else:
            lines.append(f"{letters(x, y - 1) if y else 'YA'},{colour.upper()}1,{number},0")
    head = TEXTS[kind].splitlines()
    if kind == "gib":
        return "\n".join([*head[:8], f"INI 0 1 {handicap} &4", *lines, "\\GE\n"])
    if kind == "ngf":
        return "\n".join([*head[:5], str(handicap), *head[6:11], str(len(moves)), *lines, ""])
    return "\n".join([*head[:10], *lines, ""])


@each_kind
def test_a_small_game(kind):
    record = goeval.load(FAULTS / f"game.{kind}")
    assert (record.size, record.komi, record.moves, record.warnings) == ((19, 19), 6.5, OPENING, [])
    assert (record.players, record.ranks) == ({"b": "one", "w": "two"}, {"b": "1d", "w": "1d"})
    assert record.rules == ("Japanese" if kind == "ugf" else "Korean")
    assert facts(goeval.load(to_sgf(line_nodes(record)[0]))) == facts(record)


@each_kind
def test_a_whole_game_with_passes(kind):
    record = load(written(kind, GAME.moves))
    assert ("b", "PASS") in GAME.moves
    assert (record.moves, record.board(), record.warnings) == (GAME.moves, GAME.board(), [])


@pytest.mark.parametrize("kind", ["gib", "ngf"])
@pytest.mark.parametrize("handicap", [0, *range(2, 10)])
def test_pysgf_agrees(kind, handicap):
    text = written(kind, [("w", "R17"), ("b", "A1"), ("w", "T2")], handicap)
    record, node = load(text), pysgf.GoGame.from_string(text, kind).root
    assert {s.stones[0] for s in record.board(0).strings()} == {m.gtp() for m in node.placements}
    assert record.handicap == node.handicap == handicap
    assert record.players == {"b": node.get_property("PB"), "w": node.get_property("PW")}
    if kind == "ngf":  # pysgf looks for a GIB's komi only beside a result
        assert record.komi == node.komi
    for colour, vertex in record.moves:
        [node] = node.children
        assert (node.move.player.lower(), node.move.gtp()) == (colour, vertex)
    assert not node.children


@each_kind
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", " \n\n").encode(),
        lambda text: ("\n\n" + text.rstrip()).encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_saved_another_way(kind, resave):
    assert facts(goeval.load(resave(TEXTS[kind]))) == facts(load(TEXTS[kind]))


@each_kind
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("李世石", "gbk"), ("이창호", "cp949"), ("井山ひかる", "cp932"), ("José", "utf-8")],
)
def test_names_in_the_servers_encodings(kind, name, encoding):
    text = TEXTS[kind].replace("one", name).replace("Lang=SJIS\n", "")
    assert load(text, encoding).players["b"] == name


@each_kind
def test_a_name_stays_text(kind):
    name = r"a\b];B[aa](x) c"
    record = load(TEXTS[kind].replace("one", name))
    assert (record.players["b"], record.moves) == (name, OPENING)


@pytest.mark.parametrize(
    ("kind", "line", "result"),
    [
        ("gib", "GAMEINFOMAIN=GBKIND:3,GRLT:1,ZIPSU:25,DUM:0", "W+2.5"),
        ("gib", "GAMEINFOMAIN=GRLT:3,ZIPSU:0", "B+R"),
        ("gib", "GAMEINFOMAIN=GRLT:0,ZIPSU:0", None),
        ("gib", "GAMETAG=S1,R0,D0,G65,W8,Z0,T30-3-600", "W+T"),
        ("gib", "GAMERESULT=백 3집반 승", "W+3.5"),
        ("gib", "GAMERESULT=흑 불계승", "B+R"),
        ("ngf", "White wins by 12.5!", "W+12.5"),
        ("ngf", "Black loses on time", "W+T"),
        ("ngf", "白中盘胜", "W+R"),
        ("ngf", "黒半目勝ち", "B+0.5"),
        ("ngf", "Draw", "0"),
        ("ugf", "Winner=B,7.50", "B+7.5"),
        ("ugf", "Winner=W,10.00", "W+10"),
        ("ugf", "Winner=W,C", "W+R"),
    ],
)
def test_results(kind, line, result):
    old, new = {
        "gib": ("\\HE", f"\\[{line}\\]\n\\HE"),
        "ngf": ("Black wins by resign!", line),
        "ugf": ("Lang=SJIS", line),
    }[kind]
    assert load(TEXTS[kind].replace(old, new)).result == result


def test_the_older_ngf_layout():
    head = ["十段战", "甲 初段", "乙 五段", "", "", "2006-9-5", "13", "0", "0", "6", "1"]
    text = "".join(f"GI{line}\n" for line in head) + "PMABBCDDC\nGI1\nIDB[1] 白中盘胜[EndTxt]\n"
    record = load(text)
    assert (record.size, record.komi, record.moves) == ((13, 13), 6.5, [("b", "B11")])
    assert (record.ranks, record.result) == ({"b": "5d", "w": "1d"}, "W+R")
    assert "does not say who is Black" in record.warnings[0]


def test_ugf_setup_coordinates_and_figures():
    text = TEXTS["ugf"].replace("Hdcp=0,6.50", "Hdcp=2,0.50").replace("IGS", "JPN")
    text = text[: text.index("PP")] + "PD,B1,0,0\nDP,B1,0,0\nCD,W1,1,0\n[Figure]\nAA,B1,2,0\n"
    record = load(text)
    assert [string.stones for string in record.board(0).strings()] == [("Q16",), ("D4",)]
    assert (record.handicap, record.komi, record.moves) == (2, 0.5, [("w", "C16")])


@each_kind
def test_a_cut_never_makes_another_move(kind):
    text = TEXTS[kind].rstrip()
    for end in range(len(text)):
        with contextlib.suppress(goeval.GoevalError):
            record = load(text[:end])
            assert record.moves == OPENING[: len(record.moves)]
            is_between_lines = kind == "ugf" and text[:end].rpartition("\n")[2].count(",") != 1
            assert record.moves == OPENING or record.warnings or is_between_lines


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("gib", "2 3 15", "2 19 19"),
        ("gib", "2 3 15", "x"),
        ("ngf", "WEQ", "WUU"),
        ("ugf", "DD,", "?"),
    ],
)
def test_a_damaged_move_ends_the_line(kind, old, new):
    record = load(TEXTS[kind].replace(old, new))
    assert (record.moves, "breaks off at move 2" in record.warnings[0]) == (OPENING[:1], True)


@pytest.mark.parametrize(
    ("kind", "old", "new", "cause"),
    [
        ("gib", "INI 0 1 0", "INI 0 1 12", "handicap of 12"),
        ("ngf", "example\n0\n", "", "header lacks"),
        ("ugf", "Size=19", "Size=52", "2 to 25 lines"),
        ("ugf", "Lang=SJIS", "Crypt=1", "encrypted"),
    ],
)
def test_refusals(kind, old, new, cause):
    with pytest.raises(goeval.GoevalError, match=cause):
        load(TEXTS[kind].replace(old, new))


@each_kind
def test_limits(kind, monkeypatch):
    monkeypatch.setattr(draft, "MAX_NODES", 2)
    with pytest.raises(goeval.GoevalError, match="more than 2 nodes"):
        load(TEXTS[kind])
    monkeypatch.setattr(splitting, "MAX_GAME_BYTES", 2**20)
    with pytest.raises(goeval.GoevalError, match="larger than 1 MB"):
        load(TEXTS[kind] + " " * 2**20)


@each_kind
def test_files_pasted_together(kind):
    records = list(goeval.load_all(TEXTS[kind].encode() * 2))
    assert [record.moves for record in records] == [OPENING] * (1 if kind == "ngf" else 2)
    assert kind != "ngf" or "another game follows" in records[0].warnings[0]


@each_kind
def test_sgf_that_quotes_another_format_is_sgf(kind):
    quoted = TEXTS[kind].replace("\\", "\\\\").replace("]", "\\]")
    assert load(f"\n(;SZ[9]C[\n{quoted}];B[ee])").moves == [("b", "E5")]


def test_batch_and_gtp_read_them_whatever_their_names(tmp_path):
    names = {"a.GIB": "gib", "b.ngf": "ngf", "c.UGI": "ugf", "d.sgf": "gib"}
    for name, kind in names.items():
        (tmp_path / name).write_text(TEXTS[kind])
        assert Engine().execute(f"loadsgf {tmp_path / name}") == "white"
    with pytest.raises(SystemExit, match="0"):
        main(["batch", str(tmp_path), "-o", str(tmp_path / "out.jsonl")])
    rows = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert [row["stones"] for row in rows] == ["Q16", "D4", "R4"] * len(names)


@st.composite
def mutants(draw):
    data = TEXTS[draw(st.sampled_from(KINDS))].encode()
    pieces = st.sampled_from([b"\n", b",", b" ", b"]", b"\\", b"-", b"99", b"\xb2", b"GI", b"\0"])
    for _ in range(draw(st.integers(1, 5))):
        at = draw(st.integers(0, len(data)))
        new = draw(pieces | st.binary(max_size=3))
        data = data[:at] + new + data[at + draw(st.sampled_from([0, 1, 2, 9])) :]
    return data


@settings(max_examples=300)
@given(mutants())
def test_a_mutated_file_gives_a_record_or_a_goeval_error(data):
    try:
        for record in goeval.load_all(data):
            assert record.board(len(record.moves)).size == record.size
            assert all(warning.isprintable() for warning in record.warnings)
    except goeval.GoevalError as error:
        assert "cannot read" not in str(error)  # which would be a Python error in disguise
