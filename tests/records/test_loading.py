"""Sources, collections, refusals and limits."""

import contextlib
import io
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, settings, strategies as st

import goeval
from goeval.records import limits, loading, splitting, syntax
from goeval.records.tree import line_nodes, to_sgf

SAMPLE = Path(__file__).parents[2] / "sgf_samples" / "game-9x9.sgf"
VALID = [path.read_bytes()[:600] for path in sorted(Path(__file__).parent.glob("quirks/*.sgf"))]
PARTS = [
    b"(;GM[1]SZ[9];B[aa](;W[bb])(;W[cc]))",
    b"(;B[dd]C[no root properties])",
    b"(;GM[1](;SZ[9]AB[aa])(;SZ[13]AW[bb]))",
    b"(;SZ[9]\nPB[ann[3d]]C[(;GM[1\\])];B[ee]) text between",
    "(;SZ[9]CA[Shift_JIS]PB[評価];B[ff])".encode("shift_jis"),
]


def facts(record):
    return record.board(), record.moves, record.komi, record.players, record.warnings


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("\n\n" + text.replace("\n", "\n \n\n")).encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("gbk"),
        lambda text: io.BytesIO(text.encode()),
    ],
)
def test_a_sample_saved_another_way_reads_the_same(resave):
    assert facts(goeval.load(resave(SAMPLE.read_text()))) == facts(goeval.load(SAMPLE))


def test_collections():
    data = b"(;SZ[9];B[aa])\ntext between\n(;GM[3])(;SZ[13];B[bb])"
    assert "3 games" in goeval.load(data).warnings[0]
    assert goeval.load(data, game=3).size == (13, 13)
    for number in (0, 4):
        with pytest.raises(goeval.GoevalError, match=f"no game {number}; the file holds 3 games"):
            goeval.load(data, game=number)

    games = goeval.load_all(data)
    assert next(games).warnings == []  # so game 2 has not been parsed yet
    with pytest.raises(goeval.GoevalError, match="game 2: this is SGF for chess"):
        next(games)
    errors = []
    assert [r.size for r in goeval.load_all(data, on_error=errors.append)] == [(9, 9), (13, 13)]
    assert ["game 2" in str(error) for error in errors] == [True]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        (b"Dear club (; see you", "not an SGF file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not an SGF file"),
        (b"<!DOCTYPE html><title>404</title>", "web page"),
        (b"PK\x03\x04 stored (;B[aa])", "archive"),
        (b"(;GM[11]SZ[11];B[a1])", "Hex"),
        (b"(;GM[99])", "another game"),
        (b"(;SZ[26])", "2 to 25 lines"),
        (b"(;SZ[1])", "2 to 25 lines"),
        (b"(;SZ[big])", "not a board size"),
        (b"(;SZ[9]AB[pd])", r"AB\[pd\] is not a point"),
        ("no-such-file.sgf", "no-such-file.sgf: cannot read: No such file"),
        ("nul\0.sgf", "null"),
        (Path(__file__).parent, "cannot read"),
        ("(;B[aa])", "not a path"),
        (io.StringIO("(;B[aa])"), "binary mode"),
        (7, "not int"),
    ],
)
def test_refusals_name_the_cause(source, cause):
    with pytest.raises(goeval.GoevalError, match=cause):
        goeval.load(source)


def test_a_game_without_properties():
    assert goeval.load(b"(;)").board() == goeval.Board(19)


def test_nesting_uses_no_recursion():
    depth = 20_000
    record = goeval.load(b"(;SZ[9]" + b"(;B[]" * depth + b")" * (depth + 1))
    assert len(record.moves) == depth
    assert len(goeval.load(to_sgf(line_nodes(record)[0])).moves) == depth


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"(;SZ[9]" + b"(;" * limits.MAX_NESTING, "nested more than"),
        (b"(;SZ[9]" + b";" * limits.MAX_NODES + b")", "more than 1,000,000 nodes"),
        (b"(;SZ[25]" + b";AE[aa:yy]" * 1601 + b")", "sets up more than"),
    ],
    ids=["nesting", "nodes", "setup"],
)
def test_limits(data, cause):
    with pytest.raises(goeval.GoevalError, match=cause):
        goeval.load(data)


def test_an_endless_source_is_refused(monkeypatch):
    class Endless:
        def read(self, size):
            return b" " * size

    monkeypatch.setattr(splitting, "MAX_FILE_BYTES", 2**21)
    with pytest.raises(goeval.GoevalError, match="over 2 MB without a whole game"):
        goeval.load(Endless())


def test_the_games_after_the_chosen_one_are_not_counted_for_ever(monkeypatch):
    monkeypatch.setattr(loading, "MAX_COUNTED_BYTES", 20)
    assert "holds 5 or more games" in goeval.load(b"(;B[aa])" * 100).warnings[0]


def test_a_collection_is_not_read_ahead():
    file = io.BytesIO(SAMPLE.read_bytes() * 5000)
    next(goeval.load_all(file))
    assert file.tell() < len(file.getvalue()) / 3


@given(st.lists(st.sampled_from(PARTS), min_size=1, max_size=8), st.integers(8, 200))
def test_the_size_of_the_window_changes_nothing(parts, window):
    def read():
        return [facts(record) for record in goeval.load_all(b"\r\n".join(parts))]

    whole = read()
    with mock.patch.object(splitting, "_WINDOW", window):
        assert read() == whole


def test_a_cut_game_in_a_collection_beyond_the_limits_of_one_game(monkeypatch):
    monkeypatch.setattr(syntax, "MAX_NODES", 100)
    games = goeval.load_all(b"(;SZ[9];B[aa]" + SAMPLE.read_bytes() * 5)
    assert [len(record.moves) for record in games] == [1] + [48] * 5


def test_an_oversized_game_does_not_hide_those_before_it(monkeypatch):
    monkeypatch.setattr(syntax, "MAX_GAME_BYTES", 2**20)
    data = b"(;B[aa])(;C[%b])" % (b"x" * 2**20)
    assert "2 or more games" in goeval.load(data).warnings[0]
    with pytest.raises(goeval.GoevalError, match="larger than 1 MB"):
        goeval.load(data, game=2)


FRAGMENTS = [*(bytes([c]) for c in b"()[];\\:\0\xff\x81"), b"(;", b"AB[aa:ss]", b"SZ[2]", b"C["]


@st.composite
def mutants(draw):
    data = draw(st.sampled_from(VALID))
    for _ in range(draw(st.integers(1, 5))):
        at = draw(st.integers(0, len(data)))
        new = draw(st.sampled_from(FRAGMENTS) | st.binary(max_size=3))
        data = data[:at] + new + data[at + draw(st.sampled_from([0, 0, 1, 2, 9, 999])) :]
    return data


@settings(max_examples=600)
@given(mutants())
def test_a_mutated_file_gives_a_record_or_a_goeval_error(data):
    with contextlib.suppress(goeval.GoevalError):
        for record in goeval.load_all(data):
            assert record.board(len(record.moves)).size == record.size
            assert all(warning.isprintable() for warning in record.warnings)
