"""Finding fights, checked against shapes whose status every player knows."""

import math
from pathlib import Path

import numpy as np
import pytest

import goeval
from goeval import Board, GoevalError
from goeval.estimate.context import Context
from goeval.go.budget import Budget
from goeval.gtp import Engine
from goeval.reading.named import fight_at
from goeval.reading.tactics import defend
from goeval.status.groups import assess
from goeval.status.life import status_of

SAMPLES = Path(__file__).parents[2] / "sgf_samples"
NODES = 30_000

# A straight three in each top corner, a dead square four, and a living straight four.
CORNERS = """
...XO...XO...
XXXXO...XOOOO
OOOOO...XXXXX
.............
.............
.............
.............
.............
.............
XXXX.........
OOOX...OOOOOO
..OX...OXXXXX
..OX...OX....
"""


def sample(name, move=None):
    return goeval.load(SAMPLES / f"{name}.sgf").board(move)


def test_only_the_unsettled_groups_are_fights():
    found = goeval.fights(Board.from_diagram(CORNERS), nodes=NODES)
    assert {(f.colour, f.attack, f.defence, f.stake) for f in found} == {
        ("b", "B13", "B13", 5),
        ("w", "M13", "M13", 5),
    }
    assert {(f.status, f.certainty) for f in found} == {("unsettled", "proved-given-walls")}


def test_the_larger_stake_comes_first():
    board = Board.from_diagram(CORNERS)
    board.setup(white=["J13", "J12"], black=["H13", "H12", "H11"])
    assert [f.stake for f in goeval.fights(board, nodes=NODES)] == [7, 5]


@pytest.mark.parametrize(
    ("stone", "fate"), [("A12", "unsettled"), ("A3", "dead"), ("J1", "alive"), ("A11", "alive")]
)
def test_the_status_of_one_group(stone, fate):
    board = Board.from_diagram(CORNERS)
    assert status_of(fight_at(board, stone), Budget(nodes=NODES)).fate == fate


def test_roomy_groups_leave_most_of_the_limit_unspent():
    board = Board(19)
    board.setup(black=["D4", "D5"], white=["Q16"])
    budget = Budget(nodes=NODES)
    assert [status.fate for status in assess(board, Context(), budget).statuses] == [
        "alive",
        "alive",
    ]
    assert budget.spent < NODES / 3


@pytest.mark.parametrize(
    ("name", "status", "stake"),
    [
        ("race-big-eye", "unsettled", 16),
        ("race-seki", "seki", 0),
        ("race-eye-against-none", "dead", 0),
    ],
)
def test_a_race_is_listed_once(name, status, stake):
    (fight,) = (f for f in goeval.fights(sample(name), nodes=NODES) if f.against)
    assert (fight.status, fight.stake) == (status, stake)


def test_either_move_of_a_race_wins_it():
    fight = goeval.fights(sample("race-three-three"), nodes=NODES)[0]
    other = "b" if fight.colour == "w" else "w"
    for mover, waiter, move in (
        (other, fight.colour, fight.attack),
        (fight.colour, other, fight.defence),
    ):
        board = sample("race-three-three")
        board.play(mover, move)
        found = goeval.solve(board, fight.stones[0], fight.against[0], to_play=waiter, nodes=NODES)
        assert found.outcome == "loses"


def test_cutting_stones_in_a_ladder():
    board = Board(19)
    board.setup(black=["K10", "J11", "H11", "J12"], white=["J10", "K11", "L9"])
    (fight,) = (f for f in goeval.fights(board, nodes=NODES) if f.stones == ("K11",))
    assert (fight.status, fight.certainty) == ("unsettled", "estimated")
    board.play("b", fight.attack)
    assert not defend(board, "K11", nodes=NODES).success


def test_a_node_limit_is_kept_and_repeats():
    board = sample("game-19x19", 100)
    before = board.to_diagram()
    budget = Budget(nodes=20_000)
    assess(board, Context(), budget, to_the_limit=True)
    assert 0 < budget.spent < 22_000
    assert goeval.fights(board, nodes=20_000) == goeval.fights(board, nodes=20_000)
    assert board.to_diagram() == before


@pytest.mark.parametrize("nodes", [1, 50])
@pytest.mark.parametrize("move", [0, 1, 20, 40])
def test_any_limit_gives_legal_moves(move, nodes):
    board = sample("game-9x9", move)
    for fight in goeval.fights(board, nodes=nodes):
        assert board.is_legal(fight.colour, fight.defence)
        assert board.is_legal("b" if fight.colour == "w" else "w", fight.attack)


@pytest.mark.parametrize(
    ("arguments", "cause"), [({"time": 0}, "time limit"), ({"nodes": 1.5}, "node limit")]
)
def test_bad_limits(arguments, cause):
    with pytest.raises(GoevalError, match=cause):
        goeval.fights(Board(9), **arguments)


def test_the_alternating_map_is_each_strings_entropy():
    board = sample("square-four")
    values, exact = goeval.entropy_map(board, "alternating", return_exact=True, nodes=NODES)
    assert values[0, 1] == pytest.approx(9 * math.log(9) - math.lgamma(10))
    assert exact[0, 1]
    assert np.array_equal(np.isnan(values), board.to_array() == 0)


def test_strings_that_the_limit_leaves_unread_are_estimates():
    board = sample("game-19x19", 100)
    _, exact = goeval.entropy_map(board, "alternating", return_exact=True, nodes=1)
    assert not exact[board.to_array() != 0].any()


@pytest.mark.parametrize("colour", "bw")
def test_genmove_takes_the_vital_point(colour):
    engine = Engine(nodes=5_000)
    engine.execute("boardsize 9 6")
    rows = ["...XO.O..", "..XXOOOO.", "XXXOO....", "OOOO.XXXX", "...OXX...", "....X...."]
    for string in Board.from_diagram("\n".join(rows)).strings():
        for stone in string.stones:
            engine.execute(f"play {string.colour} {stone}")
    assert engine.execute(f"genmove {colour}") == "B6"
