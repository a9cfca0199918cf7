import math
import pickle
import random
import signal
import subprocess
import sys

import oracle
import pytest
from hypothesis import given, settings, strategies as st

import goeval
from goeval import Board, GoevalError
from goeval._core.entropy import Candidates
from goeval.go.search import leaf_score

EVALUATORS = ["entropy", "entropy-no-self-atari", "liberties"]
WIN = 1e12

SQUARE_FOUR = "OX..XO. OX..XO. OXXXXO. O....O. OOOOOO."
STRAIGHT_FOUR = "OX....XO. OXXXXXXO. OO....OO. .OOOOOO.."
LADDER = "....... .OO.... OX..... ....... ....... ....... ......."


def board_of(rows):
    return Board.from_diagram("\n".join(rows.split() if isinstance(rows, str) else rows))


def minimax(board, point, defender, candidates, evaluator, depth, ply=0):
    if board[point] != defender:
        return ply - WIN
    if board.string(point).stones[0] in board.pass_alive():
        return WIN - ply
    if depth == 0:
        return leaf_score(board, point, evaluator)
    scores = []
    for move in candidates.moves(board):
        board.play(board.to_play, move)
        scores.append(minimax(board, point, defender, candidates, evaluator, depth - 1, ply + 1))
        board.undo()
    return max(scores) if board.to_play == defender else min(scores)


def score_of(result):
    plies = len(result.line)
    return {"captured": plies - WIN, "uncapturable": WIN - plies}.get(result.outcome, result.value)


def check_against_minimax(board, point, depth, evaluator, region):
    defender = board[point]
    result = goeval.search(board, point, depth, evaluator, to_play=board.to_play, region=region)
    candidates = Candidates(board, point, region)
    expected = minimax(board, point, defender, candidates, evaluator, depth)
    assert score_of(result) == pytest.approx(expected, rel=0, abs=1e-9)
    assert result.outcome != "open" or len(result.line) == depth
    for move in result.line:
        board.play(board.to_play, move)
    at_the_end = minimax(board, point, defender, candidates, evaluator, 0, len(result.line))
    assert at_the_end == pytest.approx(expected, rel=0, abs=1e-9)


@settings(max_examples=60)
@given(oracle.targets(), st.sampled_from("bw"), st.sampled_from(EVALUATORS), st.integers(0, 4))
def test_alpha_beta_equals_minimax(target, to_play, evaluator, depth):
    board = board_of(target[0])
    board.to_play = to_play
    check_against_minimax(board, target[1], depth, evaluator, None)


@pytest.mark.parametrize("seed", range(25))
def test_alpha_beta_equals_minimax_deep_in_a_small_region(seed):
    """Deep enough for kos and transpositions, under a score that makes every leaf differ."""
    rng = random.Random(seed)
    rows = oracle.random_position(rng, 4, 4, 5)
    board = board_of(rows)
    board.to_play = rng.choice("bw")
    target = max(board.strings(), key=lambda string: len(string.liberties))
    region = {*target.liberties[:3], *rng.sample(oracle.points(rows), 2)}

    def noise(position, _):
        return random.Random(position.to_diagram() + position.to_play).uniform(-1, 1)

    check_against_minimax(board, target.stones[0], 6, noise, region)


@pytest.mark.parametrize("evaluator", EVALUATORS)
def test_a_straight_four_lives_and_a_square_four_does_not(evaluator):
    straight = goeval.search(board_of(STRAIGHT_FOUR), "B4", 10, evaluator)
    assert (straight.outcome, straight.value, straight.depth) == ("uncapturable", None, 2)
    assert straight.certainty == "proved-given-walls"
    square = goeval.search(board_of(SQUARE_FOUR), "B5", 10, evaluator)
    assert (square.outcome, square.certainty, square.depth) == ("open", "estimated", 10)


def test_a_ladder_is_read_to_the_edge():
    result = goeval.search(board_of(LADDER), "B5", 16)
    assert (result.outcome, result.certainty) == ("captured", "proved-given-walls")
    board = board_of(LADDER)
    for i, move in enumerate(result.line):
        board.play("wb"[i % 2], move)
    assert board["B5"] is None
    assert goeval.search(board_of(LADDER), "B5", 6, to_play="b").outcome == "open"


def test_proved_means_that_the_loser_could_play_anywhere():
    board = board_of(STRAIGHT_FOUR)
    everywhere = oracle.points(STRAIGHT_FOUR.split())
    assert goeval.search(board, "B4", region=everywhere).certainty == "proved"
    # Kept away from a vital point, White loses a fight that it would win.
    board = board_of("OX...XO. OXXXXXO. OOOOOOO.")
    assert goeval.search(board, "B3", 12).outcome == "captured"
    confined = goeval.search(board, "B3", 4, region=["H1"])
    assert (confined.outcome, confined.certainty) == ("open", "estimated")


def test_a_ko_may_not_be_retaken_at_once():
    board = board_of(".XO. XO.O .XO.")
    board.play("b", "C2")
    assert goeval.search(board, "C2", 1).outcome == "open"
    board.play("w", "pass")
    result = goeval.search(board, "C2", 1)
    assert (result.outcome, result.line, result.certainty) == ("captured", ("B2",), "proved")


def test_a_string_that_needs_a_sacrifice_scores_above_raw_but_not_as_alive():
    board = board_of(SQUARE_FOUR)
    assert leaf_score(board, "B5") < leaf_score(board, "B5", "entropy-no-self-atari") < math.inf


def test_limits_return_the_last_finished_depth():
    board = board_of(SQUARE_FOUR)
    cut = goeval.search(board, "B5", 100, nodes=2000)
    whole = goeval.search(board, "B5", cut.depth)
    assert (cut.nodes, cut.value, cut.line) == (2000, whole.value, whole.line)
    assert goeval.search(board, "B5", nodes=1).value == goeval.entropy(board, "B5").value
    open_board = Board(19)
    open_board.play("b", "K10")
    assert goeval.search(open_board, "K10", 100, time=0.02).depth < 100
    assert pickle.loads(pickle.dumps(cut)) == cut
    assert board == board_of(SQUARE_FOUR)


def test_ctrl_c_ends_a_search():
    script = (
        "import goeval, signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "board = goeval.Board(19); board.play('b', 'K10');"
        "print(flush=True); goeval.search(board, 'K10', 100)"
    )
    command = [sys.executable, "-P", "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        try:
            child.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                child.wait(0.2)
            child.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in child.communicate(timeout=30)[1]
        finally:
            child.kill()


def test_the_node_count_is_pinned():
    """A speed-up must leave this alone. A change to the search must explain the new number."""
    searches = [(SQUARE_FOUR, "B5", 8), (STRAIGHT_FOUR, "B4", 8), (LADDER, "B5", 7)]
    total = sum(
        goeval.search(board_of(rows), point, depth, evaluator, to_play=colour).nodes
        for rows, point, depth in searches
        for evaluator in ("entropy", "liberties")
        for colour in "bw"
    )
    assert total == 76_952


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"depth": -1}, "depth must be from 0 to 100"),
        ({"depth": 2.5}, "depth must be"),
        ({"depth": 10**30}, "depth must be"),
        ({"to_play": "red"}, "not a colour"),
        ({"region": "A1"}, "collection of points"),
        ({"region": ["Z9"]}, "off the 7x5"),
        ({"time": 0}, "time limit"),
        ({"nodes": 0}, "node limit"),
        ({"evaluator": "luck"}, "no evaluator named 'luck'.*liberties"),
        ({"evaluator": 7}, "not an evaluator"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(GoevalError, match=cause):
        goeval.search(board_of(SQUARE_FOUR), "B5", **options)


@pytest.mark.parametrize(("rows", "point"), [(STRAIGHT_FOUR, "B4"), (LADDER, "B5")])
def test_a_confined_proof_names_its_region(rows, point):
    board = board_of(rows)
    result = goeval.search(board, point, 16)
    assert result.certainty == "proved-given-walls"
    assert set(board.string(point).liberties) <= set(result.region)
    assert len(result.region) < rows.count(".")


def test_the_region_is_the_one_given_or_empty_when_nothing_rests_on_it():
    board = board_of(STRAIGHT_FOUR)
    eye = ("C4", "D4", "E4", "F4")
    assert goeval.search(board, "B4", 10, region=eye[::-1]).region == eye
    assert goeval.search(board, "B4", 1).region == ()
    everywhere = goeval.search(board, "B4", 10, region=oracle.points(STRAIGHT_FOUR.split()))
    assert (everywhere.certainty, everywhere.region) == ("proved", ())
