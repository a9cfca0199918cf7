"""The built-in network and its inputs."""

import random
from pathlib import Path

import numpy as np
import pytest

import goeval
from goeval import Board
from goeval._core.entropy import INPUT_ONE, INPUT_PLANES, Views
from goeval.drawing.grid import Window
from goeval.estimate.inputs import encode, index_of, turn
from goeval.estimate.network import WEIGHTS, Network
from goeval.rules import AREA, parse_rules

GAME = goeval.load(Path(__file__).parents[2] / "sgf_samples" / "game-19x19.sgf")


def random_board(columns, rows, seed):
    chance, board = random.Random(seed), Board(columns, rows)
    for _ in range(columns * rows):
        point = chance.randrange(rows), chance.randrange(columns)
        if board.is_legal(board.to_play, point):
            board.play(board.to_play, point)
    return board


@pytest.mark.parametrize("seed", range(10))
def test_inputs_agree_with_playing_each_move(seed):
    board = random_board(7, 6, seed)
    board.setup()
    planes, pools = encode([board])
    plane = dict(zip(INPUT_PLANES, planes[0].transpose(2, 0, 1) == INPUT_ONE, strict=True))
    other = "w" if board.to_play == "b" else "b"
    for point in np.ndindex(6, 7):
        if board[point]:
            liberties = len(board.string(point).liberties)
            assert plane["own"][point] == (board[point] == board.to_play)
            assert [plane[f"liberties-{n}"][point] for n in (1, 2, 3)] == [
                liberties == n for n in (1, 2, 3)
            ]
            continue
        for side, colour in ("own", board.to_play), ("enemy", other):
            assert plane[f"{side}-suicide"][point] == (not board.is_legal(colour, point))
            if board.is_legal(colour, point):
                after = board.copy()
                after.play(colour, point)
                is_atari = len(after.string(point).liberties) == 1
                assert plane[f"{side}-leaves-1"][point] == is_atari
    _, members = Views(np.arange(42, dtype=np.int16).reshape(1, 6, 7), 42).gather(planes, pools)
    pooled = {frozenset(np.flatnonzero(pool)) for pool in members[0].T}
    assert all(frozenset(index_of(board, p) for p in s.stones) in pooled for s in board.strings())


@pytest.mark.parametrize("size", [(2, 2), (25, 2), (3, 8), (25, 25)])
def test_every_size_gets_a_legal_policy(size):
    for board in Board(*size), random_board(*size, seed=1):
        (found,) = Network(8).estimate([board])
        assert found.ownership.shape == size[::-1]
        assert np.abs(found.ownership).max() <= 1
        assert found.policy.sum() == pytest.approx(1, abs=1e-4)
        legal = [board.is_legal(board.to_play, point) for point in np.ndindex(size[::-1])]
        assert not found.policy[:-1][~np.array(legal)].any()


def test_eight_views_make_it_symmetric_and_colour_blind():
    stones = random_board(9, 7, seed=2).to_array()
    (plain,) = Network(8).estimate([Board.from_array(stones)])
    for symmetry in range(8):
        board = Board.from_array(-turn(stones[None], symmetry)[0])
        board.to_play = "w"
        (found,) = Network(8).estimate([board])
        expected = turn(plain.ownership[None], symmetry)[0]
        np.testing.assert_allclose(-found.ownership, expected, atol=0.03)
        assert -found.lead == pytest.approx(plain.lead, abs=0.3)


def test_a_whole_game_at_once_is_each_position_alone():
    boards = [GAME.board(move) for move in range(0, len(GAME.moves), 20)]
    for board, found in zip(boards, Network().estimate(boards), strict=True):
        (alone,) = Network().estimate([board])
        np.testing.assert_allclose(found.ownership, alone.ownership, atol=1e-3)
        np.testing.assert_allclose(found.cost, alone.cost, atol=1e-2)


def test_komi_and_territory_move_the_lead():
    board = Board.from_diagram("..XO...\nX.XO...\n" * 3 + "X.XO...")  # Black has four stones more
    (area,), (given,) = (Network().estimate([board], AREA, komi) for komi in (0, 7))
    (territory,) = Network().estimate([board], parse_rules("japanese"))
    assert area.lead == pytest.approx(-7, abs=4)
    assert (given.lead, territory.lead) == pytest.approx((area.lead - 7, area.lead - 4.5))
    assert given.winrate < area.winrate < 0.5


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 5e6


def test_ladder_and_ownership_planes():
    ladder = Board.from_diagram(".......\n.......\n.......\n..XX...\n..XO...\n...X...\n.......")
    ladder.setup(black=["E4"], empty=["C4"])
    won = Board.from_diagram("..XO...\n" * 3 + "O.XO...\n" + "..XO...\n" * 3)
    planes = goeval.feature_planes([ladder, won], planes=["ownership", "ladder"])
    assert np.argwhere(planes[0, 1]).tolist() == [[4, 3]]
    assert (planes[1, 0, :, :3] > 0).all()
    assert (planes[1, 0, :, 3:] < 0).all()


@pytest.mark.parametrize("colour", "bw")
def test_a_window_sees_what_the_whole_board_does(colour):
    board, window = GAME.board(150), (slice(0, 11), slice(7, 19))
    board.to_play = colour
    (whole,) = Network(1).estimate([board])
    (seen,) = Network().sample([board], AREA, 0, Window(range(11), range(7, 19)))
    owners, policy = seen.ownership, seen.policy[:-1].reshape(19, 19)
    stones = board.to_array()[window] != 0
    assert np.abs(owners[window] - whole.ownership[window])[stones].mean() < 0.15
    assert ((policy > 0) == (whole.policy[:-1].reshape(19, 19) > 0))[window].all()
    owners[window] = policy[window] = 0
    assert not owners.any() and not policy.any()
