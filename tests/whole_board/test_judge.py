"""Positions on which two commands once gave different answers. The values are model-labelled."""

from pathlib import Path

import numpy as np
import pytest
from composed import Blind
from consistency.positions import Position

import goeval
from goeval import Board
from goeval.estimate.context import Context
from goeval.go.budget import Budget
from goeval.go.symmetry import upright
from goeval.gtp import Engine
from goeval.rules import JAPANESE
from goeval.status.judge import Judge
from goeval.status.readings import Memory

FAULTS = Path(__file__).parents[1] / "data/faults"
SAMPLES = Path(__file__).parents[2] / "sgf_samples"
NODES = 100_000


def load(name):
    return goeval.load(FAULTS / f"{name}.sgf")


def score(name, **options):
    return goeval.score(load(name), nodes=NODES, **options)


def group_at(board, stone, **options):
    return next(g for g in goeval.groups(board, nodes=NODES, **options) if stone in g.stones)


def test_a_race_is_no_seki_whichever_way_the_board_is_turned():
    one, other = score("race-as-seki"), score("race-as-seki-turned")
    assert one.result == other.result
    assert not (one.finished or other.finished or one.seki or other.seki)
    assert {"B7", "D7"} <= set(one.unsettled) and len(one.unsettled) == len(other.unsettled)


def test_bent_four_is_no_seki():
    found = score("bent-four-as-seki")
    assert not found.seki
    assert "B8" in found.dead or not found.finished


@pytest.mark.parametrize("estimator", [None, Blind()])
def test_a_group_is_read_however_sure_the_estimator_is(estimator):
    board = load("bent-four-with-dame").board()
    assert score("bent-four-with-dame", estimator=estimator).dead == board.string("B7").stones


def test_double_ko_seki():
    found = score("double-ko-seki")
    assert (found.result, found.finished, found.dead) == ("W+19.5", True, ())
    assert {"F5", "L3", "K3", "H1"} <= set(found.seki)


def test_a_point_that_must_be_filled_is_no_territory():
    found = score("teire")
    assert (found.result, found.finished, found.dame) == ("W+7.5", True, ("D9", "F9"))
    assert "D9" in score("teire", rules="chinese").territory["b"]


def test_the_count_is_that_of_the_game_with_its_dame_and_teire_played():
    board = load("teire").board()
    board.play("w", "F9")
    board.play("b", "D9")
    assert goeval.score(board, rules="japanese", komi=0.5, nodes=NODES).result == "W+7.5"


@pytest.mark.parametrize("name", ["wall-falls", "attacker-dead"])
def test_a_wall_that_can_be_captured_kills_nothing(name):
    board = load(name).board()
    found = goeval.solve(board, "B7", to_play="w", nodes=NODES)
    assert (found.outcome, found.against) == ("wins", ())
    assert group_at(board, "B7").status == "alive"
    engine = Engine(nodes=NODES)
    engine.execute(f"loadsgf {FAULTS / name}.sgf")
    assert engine.execute("owl_defend B7").startswith("1")


def test_the_same_wall_supports_a_proof_once_it_is_safe():
    board = load("wall-falls").board()
    board.setup(black=["E6", "F6", "G6", "H6", "F7", "H7", "H5", "F5"])
    found = goeval.solve(board, "B7", to_play="w", nodes=NODES)
    assert (found.outcome, found.certainty) == ("loses", "proved")


def test_an_answer_stands_when_it_is_played():
    board = load("own-answer").board()
    found = goeval.solve(board, "D8", nodes=2 * NODES)
    board.play("b", found.move)
    reply = goeval.solve(board, "D8", nodes=2 * NODES)
    assert reply.outcome == {"wins": "loses", "loses": "wins", "seki": "seki"}[found.outcome]


def test_a_group_that_loses_a_proved_race_is_not_said_to_live():
    rows = ["OOOOO........", "O.OOOXXXXXXXX", "OXXXXO......X", "OX..XOOOOOOOX", "OX..XOXXXXXXX"]
    board = Board.from_diagram("\n".join(["." * 13] * 8 + rows))
    race = goeval.solve(board, "B3", "F3", to_play="w", nodes=NODES)
    assert (race.outcome, race.certainty) == ("wins", "proved-given-walls")
    assert goeval.solve(board, "B3", to_play="w", nodes=5_000, estimator=Blind()).outcome == "wins"
    assert group_at(board, "F3", estimator=Blind()).status == "unsettled"


class Spy(Blind):
    def __init__(self):
        self.terms = set()

    def estimate(self, boards, rules=None, komi=0):
        self.terms.add((rules, komi))
        return super().estimate(boards)


@pytest.mark.parametrize(
    "command",
    ["owl_attack C3", "dragon_status C3", "goeval-solve w C3", "final_score", "reg_genmove b"],
)
def test_every_command_uses_the_engines_estimator_rules_and_komi(command):
    engine = Engine(nodes=20_000, estimator=(spy := Spy()))
    stones = [f"play b {p}" for p in ("C3", "C4")] + [
        f"play w {p}" for p in ("D4", "D3", "C6", "F3")
    ]
    for line in ["boardsize 13", "komi 3.5", "kgs-rules japanese", *stones, command]:
        engine.execute(line)
    assert spy.terms == {(JAPANESE, 3.5)}


def test_a_chance_says_whose_turn_it_assumes():
    board = goeval.load(SAMPLES / "game-9x9.sgf").board(40)
    for board.to_play in "bw":
        assert {group.to_play for group in goeval.groups(board, nodes=100)} == {board.to_play}


def test_the_planes_follow_a_proof():
    board = goeval.load(SAMPLES / "square-four.sgf").board()
    stone = board.string("B5")
    (plane,) = goeval.feature_planes([board], planes=["ownership"])[0]
    theirs = np.float32(-1 if stone.colour == "b" else 1)
    assert {plane[board.size[1] - int(p[1:]), "ABCDEFGHJ".index(p[0])] for p in stone.stones} == {
        theirs
    }


def test_what_is_remembered_is_what_reading_would_find():
    record, memory, spent = goeval.load(SAMPLES / "game-9x9.sgf"), Memory(), [0, 0]
    for move in range(len(record.moves) - 15, len(record.moves)):
        proofs = []
        for number, judge in enumerate(
            Judge(record.board(move), Context(), memory=m) for m in (memory, None)
        ):
            judge.prove(budget := Budget(nodes=10**6))
            spent[number] += budget.spent
            proofs.append({p: s.fate for s in judge.statuses() if s.is_proved for p in s.stones})
        assert all(proofs[1].get(stone, fate) == fate for stone, fate in proofs[0].items())
    assert proofs[0] and spent[0] < spent[1]


def test_a_turned_game_keeps_its_stones_prisoners_and_ko():
    board = Board.from_diagram("....XO.\n...XO.O\n....XO.\nO......")
    board.play("b", "F3")
    turned, back = upright(board)
    assert all(turned[vertex] == board[back[vertex]] for vertex in back) and len(back) == 28
    assert (turned.captures, turned.to_play, back[turned.ko]) == (board.captures, "w", board.ko)
    assert turned != board


# Black A2 and B1 take the stone, and White then takes five stones at A1.
SNAPBACK = ".O.OOX O.OO.X ..OOOX OOO.OX .XXO.X O.X.OX".replace(" ", "\n")


def test_a_stone_whose_captors_are_dead_can_be_captured_but_not_killed():
    board = Board.from_diagram(SNAPBACK)
    assert goeval.attack(board, "A1", nodes=NODES).kind == "snapback"
    found = goeval.solve(board, "A1", to_play="b", nodes=NODES)
    assert (found.outcome, found.living, found.certainty) == ("loses", ("A1",), "estimated")
    assert found.best_try[0] == "A2" and "is dead at B2" in found.explanation
    assert group_at(board, "A1").status == "alive"
    assert "A1" not in goeval.score(board, nodes=NODES).dead
    engine = Engine(nodes=NODES)
    engine.execute("boardsize 6")
    engine.board.setup(
        **{
            name: [
                s for string in board.strings() if string.colour == name[0] for s in string.stones
            ]
            for name in ("black", "white")
        }
    )
    assert engine.execute("owl_attack A1") == "0" and engine.execute("dragon_status A1") == "alive"


def test_a_stone_in_the_eye_of_a_dead_group_needs_no_move():
    board = Board.from_diagram(".O.XO.O.\nXXXXOOOO\nOOOOO.O.")
    found = goeval.solve(board, "B3", to_play="w", nodes=NODES)
    assert (found.outcome, found.move, found.living) == ("wins", "PASS", ("B3",))


def test_a_stone_in_the_eye_of_a_living_group_is_proved_dead():
    board = Board.from_diagram("O.X.XO.O.\nXXXXXOOOO\nOOOOOO.O.")
    found = goeval.solve(board, "A3", to_play="w", nodes=NODES)
    assert (found.outcome, found.certainty) == ("loses", "proved")


@pytest.mark.parametrize("moves", [[], [("w", "PASS")]])
def test_the_count_takes_off_no_group_that_its_owner_can_still_save(moves):
    board = Board.from_diagram("""
        ..XXOO.O.
        XOXX.O..X
        ..O..XX.O
        .X.OO.X..
        XX.O.O.OO
        X.XXO.OO.""")
    for move in moves:
        board.play(*move)
    saved = goeval.solve(board, "A5", to_play="b", nodes=NODES)
    assert (saved.outcome, saved.certainty) == ("wins", "proved")
    found = goeval.score(board, rules="japanese", komi=0.5, nodes=NODES)
    assert not found.finished and {"A5", "C5", "B3"}.isdisjoint(found.dead)


def test_to_win_a_race_is_no_proof_of_life():
    """White E4 takes two stones first, but they make only one eye."""
    board = Board.from_diagram("""
        .XOOXX.
        .XXO.O.
        X.XXOO.
        ..XOXXO
        X.X....""")
    board.to_play = "w"
    assert goeval.solve(board, "C5", nodes=20_000).outcome == "loses"
    (group,) = (each for each in goeval.groups(board, nodes=20_000) if "C5" in each.stones)
    assert group.status == "dead" or group.certainty == "estimated"


def test_a_race_is_proved_only_where_the_stones_taken_free_the_winner():
    """White B4 takes two stones, but all that touches them is as weak as A6."""
    board = Board.from_diagram("""
        OXOO.
        OXOO.
        O..XX
        .XXO.
        XO...
        .OXXX""")
    assert group_at(board, "A6").certainty == "estimated"


def test_a_ko_for_a_stone_in_atari_is_read_whichever_way_the_board_is_turned():
    rows = [
        ".OOOO.",
        "O.O..X",
        "XOOOXO",
        ".XXX.O",
        "X.XOO.",
        ".X.XOX",
        "XXX.OX",
        ".XOOOX",
        "XXXOX.",
    ]
    for way in range(8):
        turned, to = Position(tuple(rows)).turned(way)
        (group,) = (g for g in goeval.groups(turned.board, nodes=20_000) if to["A7"] in g.stones)
        assert group.status == "unsettled"


def test_a_capture_by_weak_stones_in_the_open_is_no_proved_kill():
    """Black can take C1 at once, but none of the stones that do so is safe."""
    board = Board.from_diagram("""
        ..OXXX.XX
        OO..XOXX.
        .OO.XO..X
        .O.OO.XOX
        ...XO.OOX
        .X..OX.O.
        .XOX..X.O""")
    found = goeval.solve(board, "C1", to_play="b", nodes=20_000)
    is_proved_kill = found.outcome == "wins" and found.certainty != "estimated"
    assert not (is_proved_kill and group_at(board, "C1").status == "alive")


def test_a_stone_that_cannot_be_saved_is_not_among_the_living():
    board = Board.from_diagram("""
        X.OOO.
        .OX..O
        OO.X.X
        X.OXO.
        .XXO.X
        OOOOO.
        OOXXXO
        XXO..X
        .X.XX.""")
    lost = goeval.defend(board, "C8", nodes=20_000)
    assert (lost.success, lost.certainty) == (False, "proved")
    assert "C8" not in goeval.solve(board, "D6", to_play="b", nodes=20_000).living
