"""Problems that are not about life and death, and how their answers are taught."""

import json

import pytest

import goeval
from goeval import Board
from goeval._core.board import point_of
from goeval.cli.solve import solution_json
from goeval.go.board import vertices
from goeval.go.budget import Budget
from goeval.go.position import Position, stones_of
from goeval.reading.named import fight_at
from goeval.reading.read import Detail, read
from goeval.records.tree import new_game, to_sgf
from goeval.tsumego.goals import goal_of, one_of_two
from goeval.words import wording

NODES = 12_000


def corner(rows, size=13):
    lines = [row.ljust(size, ".") for row in rows.split()]
    return Board.from_diagram("\n".join(lines + ["." * size] * (size - len(lines))))


UNDERNEATH = corner(". .OXXX...XX .OOOOOOOX.X ..O....OX")
NET = corner(". ..O .OOXXX .OXOO .OXX ..O")
THREE_IN_A_ROW = corner("...OX OOOOX.X XXXX")
# Both sides are alive, and only the hane on the first line is left.
ENDGAME = Board.from_diagram(
    """
    .......
    ..XXOO.
    ...XO.O
    .X.XOO.
    ...XO.O
    .X.XOO.
    ...XO.O
    """
)


def test_stones_connect_underneath():
    found = goeval.solve(UNDERNEATH, nodes=4 * NODES)
    assert found.goal in ("connect", "save")
    after = UNDERNEATH.copy()
    after.play("b", found.move)
    assert goeval.connect(after, "C12", "J12", nodes=NODES).outcome == "loses"
    assert goeval.connect(UNDERNEATH, "C12", "J12", to_play="w", nodes=NODES).outcome == "wins"


@pytest.mark.parametrize(
    ("board", "stone", "mover", "goal"),
    [
        (NET, "D10", 1, "capture"),
        (THREE_IN_A_ROW, "A12", 1, "kill"),
        (THREE_IN_A_ROW, "A12", 2, "live"),
    ],
)
def test_stones_without_an_eye_are_captured_and_not_killed(board, stone, mover, goal):
    board = board.copy()
    board.to_play = "bw"[mover - 1]
    result = read(fight_at(board, stone), mover, Budget(nodes=4000), Detail.LINE)
    assert goal_of(result, is_guessed=True) == goal


@pytest.mark.parametrize(
    ("rows", "pair"),
    [
        (". . ...X.X ..XO.OX . ...O.O", ("D10", "F10")),
        (". . ...X.X ..XO.OX ...X.X", ()),  # each is in atari already, and either is taken
        (". . ...X ..XO.O . ...O.O", ()),
    ],
)
def test_one_of_two_must_fall_and_either_can_be_saved(rows, pair):
    board = corner(rows)
    found = one_of_two(Position(board), point_of(board, "E10"))
    assert vertices(board, stones_of(found)) == pair


def test_the_last_points_go_to_the_first_line():
    found = goeval.solve(ENDGAME, nodes=NODES)
    assert (found.goal, found.move, found.certainty) == ("points", "E7", "estimated")
    assert "gain the most points" in wording.target(found)
    assert found.sente == (len(found.line) % 2 == 0) and 1 <= found.points <= 6


def test_an_answer_for_points_has_a_tree_a_sheet_a_check_and_a_what_if():
    tree = goeval.answer_tree(ENDGAME, nodes=4000)
    key, *wrong = tree.variations
    assert (key.move, key.right) == (tree.solution.move, True)
    assert not any(one.right for one in wrong)
    assert "gain the most points" in goeval.problem_sheet([tree])
    assert not goeval.check(goeval.load(tree.to_sgf()), nodes=4000).findings
    other = to_sgf(new_game(ENDGAME)).rstrip().removesuffix(b")") + b";B[aa])"
    (finding,) = goeval.check(goeval.load(other), nodes=4000).findings
    assert (finding.kind, finding.line) == ("unread", ("A7",))
    assert "less than" in goeval.what_if(ENDGAME, ["A7"], nodes=4000).changes[0]


def test_a_proof_says_whether_its_question_was_guessed():
    for point in None, "A12":
        found = goeval.solve(THREE_IN_A_ROW, point, nodes=NODES)
        assert found.certainty != "estimated"
        assert json.dumps(solution_json(found)["guessed"]) == ("false" if point else "true")
        assert ("guessed" in wording.certainty(found)) == (point is None)


def test_results_by_nodes_repeat_on_two_threads():
    first, second = (goeval.solve(NET, nodes=8000, threads=2) for _ in range(2))
    assert first == second
