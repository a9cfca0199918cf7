"""Writing trees back, checked by reading them with plain sgfmill."""

import json
from pathlib import Path

import pytest
from hypothesis import example, given, strategies as st
from sgfmill import sgf

import goeval
from goeval.records.tree import line_nodes, move_nodes, new_game, to_sgf

QUIRKS = Path(__file__).parent / "quirks"
READABLE = [
    name
    for name, case in json.loads((QUIRKS / "expected.json").read_text("utf-8")).items()
    if case["outcome"] != "refuses"
]


@pytest.mark.parametrize("name", READABLE)
def test_what_is_read_can_be_written(name):
    record = goeval.load(QUIRKS / name)
    data = to_sgf(line_nodes(record)[0])
    again = goeval.load(data)
    assert (again.moves, again.board(), again.players, again.komi) == (
        (record.moves, record.board(), record.players, record.komi)
    )
    if record.size[0] == record.size[1]:
        moves = [node.get_move() for node in sgf.Sgf_game.from_bytes(data).get_main_sequence()]
        assert [(colour, point is None) for colour, point in moves if colour] == [
            (colour, vertex == "PASS") for colour, vertex in record.moves
        ]


def test_variations_and_unknown_properties_survive():
    data = rb"(;FF[4]AP[a\:b:1]CA[UTF-8]GM[1]XY[1][2];B[aa](;C[x\]]W[bb])(;W[cc];B[dd]))"
    line = line_nodes(goeval.load(data).variation(2))
    assert [node.get("W") for node in move_nodes(line)] == [[], [], ["cc"], []]
    assert to_sgf(line[0]).replace(b"\n", b"") == data


@given(st.text(st.sampled_from("[]\\();:BWab\n<黑é"), max_size=12))
@example("x];B[aa")
@example("x]KM[9")
def test_text_stays_text(text):
    board = goeval.Board.from_diagram("X..\n.O.\n...")
    board.to_play = "w"
    root = new_game(board)
    root.set("C", text)
    root.add_move(board, "w", "C1").add("C", text)
    data = to_sgf(root)
    assert [node.get("C") for node in sgf.Sgf_game.from_bytes(data).get_main_sequence()] == [
        text
    ] * 2
    record = goeval.load(data)
    assert (record.board(0), record.moves, record.warnings) == (board, [("w", "C1")], [])
    assert [node.get("C") for node in line_nodes(record)] == [[text]] * 2


@pytest.mark.parametrize(
    "end", [";B[];W[]", ";B[pass];W[PASS]", ";B[jj];W[jj]", ";B[]W[]", ";B[dd][];W[]"]
)
def test_the_same_line_is_the_game_however_its_passes_are_written(end):
    record = goeval.load(f"(;SZ[9]RE[B+2.5];B[ee](;W[aa])(;W[cc]{end}))".encode())
    assert (record.moves[1], record.moves[-1]) == (("w", "C7"), ("w", "PASS"))
    assert goeval.load(to_sgf(line_nodes(record)[0])).moves == record.moves


def test_tt_is_no_pass_on_a_board_that_has_that_point():
    record = goeval.load(b"(;SZ[21];B[ee](;W[aa])(;W[cc];B[tt];W[tt]))")
    assert record.moves == [("b", "E17"), ("w", "A21")]


@given(st.sampled_from(["KM", "HA", "PL"]), st.text(st.sampled_from("[]\\();BWa6 "), max_size=12))
@example("KM", "6;B[aa];W[ba]x")
def test_a_value_that_looks_like_moves_hides_none(name, text):
    board = goeval.Board(9)
    root = new_game(board)
    root.set(name, text)
    root.add_move(board, "b", "C1")
    record = goeval.load(to_sgf(root))
    assert (record.moves, line_nodes(record)[0].get(name)) == ([("b", "C1")], [text])
