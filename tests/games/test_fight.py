import random

import pytest

import goeval
from goeval.games import Fight
from goeval.theory import UnsolvableGameError, alpha_beta, iterative_deepening

OUTCOMES = {"captured": -Fight.WIN, "uncapturable": Fight.WIN}


def assert_agree(board, point, depth, **options):
    compiled = goeval.search(board, point, depth, **options)
    fight = Fight(board, point, **options)
    general = alpha_beta(fight, depth=depth, evaluate=fight.evaluate, quick_wins=True)
    assert general.value == OUTCOMES.get(compiled.outcome, compiled.value), (board, point, options)
    assert not compiled.line or compiled.line[0] in general.best_moves
    if compiled.outcome != "open":
        assert len(general.line) == len(compiled.line)
    return compiled.outcome


def test_the_general_and_the_compiled_search_agree_on_random_fights():
    rng, outcomes = random.Random(0), set()
    for _ in range(40):
        board = goeval.Board(rng.randint(4, 5), 4, superko=rng.random() < 0.5)
        points = [(row, column) for row in range(4) for column in range(board.size[0])]
        for _ in range(rng.randint(8, 24)):
            legal = [point for point in points if board.is_legal(board.to_play, point)]
            board.play(board.to_play, rng.choice(legal or ["pass"]))
        point = rng.choice(board.strings()).stones[0]
        outcomes.add(assert_agree(board, point, rng.randint(2, 4), to_play=rng.choice("bw")))
    assert outcomes == {"captured", "uncapturable", "open"}


@pytest.mark.parametrize("to_play", "bw")
def test_they_agree_in_a_ko_in_a_region_and_with_another_evaluator(to_play):
    board = goeval.Board.from_diagram(".XO.. \n XO.O. \n .XO.. \n .....")
    board.play("b", "C3")
    assert board.ko == "B3"
    assert assert_agree(board, "C3", 1, to_play=to_play) == "open"
    assert_agree(board, "C3", 4, to_play=to_play, evaluator="liberties")
    assert_agree(board, "C4", 5, to_play=to_play, region=["B3", "C3", "D4", "A4"])


def test_the_vital_point_of_a_straight_three():
    board = goeval.Board.from_diagram("...XO. \n XXXXO. \n OOOOO.")
    before = board.copy()
    fight = Fight(board, "A2", to_play="b")
    result = iterative_deepening(fight, evaluate=fight.evaluate, depth=3, quick_wins=True)
    assert (result.value, result.best_moves) == (Fight.WIN, ("B3",))
    assert board == before == fight.start().board
    with pytest.raises(UnsolvableGameError, match="search to a depth"):
        alpha_beta(fight)
