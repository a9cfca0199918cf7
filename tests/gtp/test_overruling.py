"""`--overrule`, in front of engines that make a given blunder."""

import sys
from dataclasses import replace

import pytest
from composed import STRAIGHT_FOUR, STRAIGHT_THREE, Blind, Composed
from gtp_client import set_up

import goeval
from goeval import GoevalError
from goeval.gtp import Engine

# It plays the move that it is given, calls the given stones dead, and refuses the given commands.
SCRIPTED = r"""
import sys
from goeval import Board
move, dead, *refused = sys.argv[1:]
board = Board(13)
for line in sys.stdin:
    name, *words = [word for word in line.split() if not word.isdigit()]
    reply = {"genmove": f" {move}", "reg_genmove": f" {move}", "final_status_list": f" {dead}"}
    reply["lz-genmove_analyze"] = f"\ninfo move {move}\nplay {move}"
    reply["diagram"] = " " + board.to_diagram()
    if " ".join([name, *words]) in refused or name == "list_commands":
        print("? no\n", flush=True)
        continue
    if name in ("genmove", "lz-genmove_analyze", "play"):
        board.play(*[*words, move][:2])
    elif name == "undo":
        board.undo()
    elif name == "clear_board":
        board = Board(13)
    elif name == "gogui-setup":
        for colour, vertex in zip(words[::2], words[1::2]):
            board.play(colour, vertex)
    print(f"={reply.get(name, '')}\n", flush=True)
"""


def position(corner):
    return goeval.load(Composed(corner, "pass", "", (), 0).sgf()).board(0)


def hooked(corner, move="K10", dead="", refused=(), nodes=200_000, estimator=None):
    backend = [sys.executable, "-P", "-c", SCRIPTED, move, dead, *refused]
    engine = Engine(backend=backend, nodes=nodes, overrule=True, estimator=estimator or Blind())
    set_up(engine, position(corner))
    return engine


@pytest.mark.parametrize("refused", [[], ["undo"]], ids=["undo", "replay"])
@pytest.mark.parametrize("command", ["genmove", "lz-genmove_analyze"])
def test_a_move_that_leaves_a_group_to_die_is_replaced(command, refused, capsys):
    with hooked(STRAIGHT_THREE, refused=refused) as engine:
        engine.execute("play b K4")
        assert engine.execute(f"{command} w").split()[-1] == "C1"
        assert engine.board.moves == [("b", "K4"), ("w", "C1")]
        assert engine.execute("diagram") == engine.board.to_diagram()
    said = capsys.readouterr().err
    assert said.startswith("goeval: C1 in place of K10. White K10 misses a save")
    assert "12 stones at stake; proved" in said


def test_a_suggestion_is_overruled_and_not_played():
    with hooked(STRAIGHT_THREE, move="pass") as engine:
        assert engine.execute("reg_genmove b") == "C1"
        assert engine.execute("diagram") == position(STRAIGHT_THREE).to_diagram()
        assert engine.board == position(STRAIGHT_THREE)


class Generous(Blind):
    """White gains 100 points by K10."""

    def estimate(self, boards, rules=None, komi=0):
        found = zip(boards, super().estimate(boards), strict=True)
        return [replace(each, lead=-100.0 * (board["K10"] == "w")) for board, each in found]


@pytest.mark.parametrize(
    ("corner", "options"),
    [
        (STRAIGHT_FOUR, {}),
        (STRAIGHT_THREE, {"estimator": Generous()}),
        (STRAIGHT_THREE, {"nodes": 5}),
        (STRAIGHT_THREE, {"refused": ["play w C1"]}),
    ],
    ids=["no fight", "worth less", "unfinished", "illegal for the backend"],
)
def test_otherwise_the_move_stands(corner, options, capsys):
    with hooked(corner, **options) as engine:
        assert engine.execute("genmove w") == "K10"
        assert engine.board["K10"] == "w" and engine.execute("diagram") == engine.board.to_diagram()
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("corner", "dead", "corrected"),
    [
        (STRAIGHT_FOUR, "A1 A2 B2 C2 D2 E2 F2 F1", ""),
        ("XXXXXX OOOOOX O.X.OX", "C1", "A1 A2 B2 C2 D2 E2 E1"),
        (STRAIGHT_THREE, "", ""),
    ],
    ids=["alive", "dead", "unsettled"],
)
def test_dead_stones_are_corrected_by_proof(corner, dead, corrected, capsys):
    with hooked(corner, dead=dead) as engine:
        assert sorted(engine.execute("final_status_list dead").split()) == sorted(corrected.split())
    assert ("(proved" in capsys.readouterr().err) == (dead != corrected)


def test_a_proof_on_walls_that_the_backend_calls_dead_corrects_nothing():
    dead = "A3 B3 C3 D3 E3 F3 F2 F1 C1"
    with hooked("XXXXXX OOOOOX O.X.OX", dead=dead) as engine:
        assert engine.execute("final_status_list dead") == dead


def test_overruling_needs_a_backend():
    with pytest.raises(GoevalError, match="nothing to overrule"):
        Engine(overrule=True)
