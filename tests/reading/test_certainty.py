"""Positions that once drew a false proof or a senseless answer. The values are model-labelled."""

import json
from pathlib import Path

import pytest

import goeval
from goeval import Board, GoevalError
from goeval._core.truth import UNKNOWN
from goeval.cli import main
from goeval.go.budget import Budget
from goeval.status.judge import Judge

ROOT = Path(__file__).parents[2]
FAULTS = ROOT / "tests/data/faults"
BUDGETS = [10, 300, 2_000, 3_000, 5_000, 8_000, 10_000, 30_000]
STRAIGHT_THREE = "OX...XO..\nOXXXXXO..\nOOOOOOO..\n........."


def fault(name):
    return goeval.load(FAULTS / f"{name}.sgf").board(0)


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as exit:
        main([*map(str, arguments)])
    assert exit.value.code == 0
    return capsys.readouterr()


def test_an_unknown_answer_cannot_pass_for_a_no():
    with pytest.raises(TypeError, match="UNKNOWN"):
        bool(UNKNOWN)
    assert ~UNKNOWN is UNKNOWN


def test_no_move_is_said_to_be_needless_before_that_is_read():
    found = [goeval.solve(fault("needs-no-move"), nodes=nodes) for nodes in BUDGETS]
    proved = [{each.move, *each.also} for each in found if each.certainty != "estimated"]
    assert proved and all("PASS" not in moves for moves in proved)


def test_a_proof_has_told_seki_from_life_at_every_budget():
    found = [goeval.solve(fault("seki-unread"), "D8", nodes=nodes) for nodes in BUDGETS]
    assert {(f.outcome, f.move) for f in found if f.certainty != "estimated"} == {("seki", "B7")}


def test_stones_with_space_to_live_are_not_inside_an_eye():
    found = goeval.solve(fault("race-inside"), "B4", "D3", nodes=10_000)
    assert (found.outcome, found.move) == ("both-live", "E3")
    assert set(found.living) == {*found.stones, *found.against}


def test_a_group_that_can_be_cut_says_which_stones_live(capsys):
    found = goeval.solve(fault("group-cut"), "A2", nodes=10_000)
    assert (found.outcome, found.certainty) == ("loses", "proved")
    assert (found.living, found.best_try[0]) == (("D4", "D3", "E3", "E2", "F2"), "E1")
    arguments = "solve", FAULTS / "group-cut.sgf", "--at", "A2", "--nodes", 10_000
    assert "White can capture A2" in run(capsys, *arguments).out
    assert json.loads(run(capsys, *arguments, "--json").out)["living"] == list(found.living)


def test_a_string_is_not_safe_for_being_in_a_pass_alive_group():
    board = Board.from_diagram(".XXXOOO\nXO.OOO.\nX.XOXOO\nOX.XXOO\nO.XX.XX\n.OX.X.X")
    found = goeval.solve(board, "B6", to_play="w", nodes=10_000)
    assert (found.outcome, found.certainty, found.best_try) == ("loses", "proved", ("C5",))
    assert set(found.stones) - set(found.living) == {"B6", "C6", "D6"}


def test_the_owner_plays_to_save_the_string_that_was_asked_about():
    board = fault("group-cut")
    found = goeval.solve(board, "A2", to_play="b", nodes=10_000)
    assert "A2" in found.living
    board.play("b", found.move)
    assert "A2" in goeval.solve(board, "A2", to_play="w", nodes=10_000).living


@pytest.mark.parametrize("colour", "bw")
def test_living_is_all_or_nothing_for_one_string(colour):
    found = goeval.solve(Board.from_diagram(STRAIGHT_THREE), "B4", to_play=colour, nodes=10_000)
    assert found.living == (found.stones if colour == "b" else ())


@pytest.mark.parametrize("rule", ["suicide", "superko"])
def test_other_rules_give_an_estimate_unless_they_cannot_matter(rule):
    board = Board.from_diagram(STRAIGHT_THREE, **{rule: True})
    for point in "B4", None:
        found = goeval.solve(board, point, to_play="w", nodes=10_000)
        assert (found.move, found.certainty) == ("D4", "estimated")
    assert {fight.certainty for fight in goeval.fights(board, nodes=10_000)} == {"estimated"}
    board.play("b", "D4")
    assert goeval.solve(board, "B4", to_play="w", nodes=10_000).certainty == "proved"


def test_suicide_could_clear_an_eye_that_is_otherwise_pass_alive():
    diagram = "O.X.X\n..XXX\nXXX..\n....."
    for suicide, certainty in (False, "proved"), (True, "estimated"):
        board = Board.from_diagram(diagram, suicide=suicide)
        assert goeval.attack(board, "C4", nodes=1_000).certainty == certainty
        assert goeval.solve(board, "C4", to_play="w", nodes=1_000).certainty == certainty


def test_a_stone_in_atari_is_attacked_at_its_liberty():
    board = goeval.load(ROOT / "sgf_samples/game-9x9.sgf").board(40)
    (fight,) = (f for f in goeval.fights(board, nodes=30_000) if f.stones == ("D5",))
    assert fight.attack == goeval.solve(board, "D5", to_play="b", nodes=5_000).move == "D4"


def test_an_unsettled_fight_has_a_move_for_each_side():
    record = goeval.load(ROOT / "sgf_samples/game-19x19-handicap.sgf")
    found = [
        fight
        for move in range(40, len(record.moves), 12)
        for fight in goeval.fights(record.board(move), nodes=3_000)
        if fight.status == "unsettled"
    ]
    assert len(found) > 10
    assert "PASS" not in {move for fight in found for move in (fight.attack, fight.defence)}


def test_a_stone_escapes_from_a_broken_ladder_as_defend_says():
    board = fault("ladder-breaker")
    found = goeval.solve(board, "D4", nodes=20_000)
    assert (found.outcome, found.move) == ("wins", goeval.defend(board, "D4", nodes=20_000).move)
    board.play("w", found.move)
    assert goeval.solve(board, "D4", nodes=20_000).outcome == "loses"
    board.setup(empty=["Q16"])
    assert goeval.solve(board, "D4", to_play="b", nodes=20_000).outcome == "wins"


@pytest.mark.parametrize("nodes", [10, 100, 1_000, 30_000])
def test_a_mark_is_kept_or_there_is_a_warning(capsys, tmp_path, nodes):
    path = tmp_path / "marked.sgf"
    black, white = "AB[ea][eb][ac:ec][oa][ob][oc:sc]", "AW[da][ab:db][pa][pb:sb]"
    path.write_text(f"(;SZ[19]PL[B]{black}{white}TR[sb])")
    out, err = run(capsys, "solve", path, "--nodes", nodes, "--json")
    found = json.loads(out)
    assert (found["target"] == "marks" and "T18" in found["stones"]) or "T18" in err


def test_parts_of_a_budget_cannot_overspend_it_together():
    budget = Budget(nodes=1_000)
    first, second = budget.part(0.8), budget.part(0.8)
    first.spend(800)
    assert second.limits()[1] == 200
    second.spend(200)
    assert second.is_spent


def test_drawing_regions_counts_against_a_node_limit():
    judge, budget = Judge(fault("chequered25")), Budget(nodes=100)
    judge.readings.read([(group, ()) for group in judge.position.groups()], budget)
    assert budget.is_spent and 0 < len(judge.readings._fights) < 5 < len(judge.position.groups())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"point": "B4", "region": 1}, "list of points"),
        ({"point": "B4", "table_mb": None}, "table size"),
        ({"against": "A4"}, "need a target"),
        ({"to_play": "red"}, "red"),
    ],
)
def test_wrong_arguments_name_their_cause(options, cause):
    with pytest.raises(GoevalError, match=cause):
        goeval.solve(Board.from_diagram(STRAIGHT_THREE), **options)


def test_a_kill_that_needs_no_move_exports_though_a_ko_leads_back_to_the_start():
    board = Board.from_diagram(".X.XO.O.\nXXXXOO.O\nXOOOOOO.\nXOXXXXXO\nXOXOO.XX")
    found = goeval.solve(board, "G2", to_play="w", nodes=10_000)
    assert (found.outcome, found.move) == ("wins", "PASS")
    assert goeval.verify(goeval.export_proof(board, found, nodes=100_000)).certainty == "proved"


@pytest.mark.parametrize("walls", ["..X.........X", ""])
def test_another_answer_still_wins_when_the_opponent_is_asked(walls):
    rows = [walls, "..XXOOOOOOOXX" if walls else ".X.XOOOOOOOX.X", "...XXXXXXXXX."]
    board = Board.from_diagram("\n".join(row.ljust(19, ".") for row in rows + [""] * 16))
    found = goeval.solve(board, to_play="b", nodes=60_000)
    assert found.also or not walls
    for move in found.move, *found.also:
        after = board.copy()
        after.play("b", move)
        assert goeval.solve(after, found.stones[0], nodes=20_000).outcome == "loses"
