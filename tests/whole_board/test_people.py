"""People's moves, their ranks, and the sparring partner."""

import random
from statistics import fmean

import pytest

import goeval
from goeval.estimate.context import Context
from goeval.gtp import Engine
from goeval.play.people import Person, evidence
from goeval.play.ranks import Scale, estimate_rank, fitted, parse_rank, rank_name


def test_ranks_are_read_as_players_write_them():
    assert [*map(parse_rank, ["30k", "1 kyu", "1D", "9 dan"])] == [-29, 0, 1, 9]
    assert all(parse_rank(rank_name(rank)) == rank for rank in range(-29, 10))


@pytest.mark.parametrize("rank", ["0k", "31k", "10d", "strong", "", 10])
def test_what_is_no_rank_is_refused(rank):
    with pytest.raises(goeval.GoevalError, match="from 30k to 9d"):
        goeval.human_moves(goeval.Board(9), rank)


def test_every_legal_move_has_a_chance_and_no_other():
    board = goeval.Board.from_diagram(".XO.X\nXO.O.\n.XO..\n.....")
    board.play("b", "C3")  # takes a ko
    chances = goeval.human_moves(board, "30k")
    points = [f"{column}{row}" for column in "ABCDE" for row in "1234"]
    assert set(chances) == {"PASS", *(p for p in points if board.is_legal("w", p))}
    assert "B3" not in chances
    assert sum(chances.values()) == pytest.approx(1)
    assert [*chances.values()] == sorted(chances.values(), reverse=True)


def test_the_range_holds_four_in_five_of_players_who_fit_the_scale():
    scale, rng, held = Scale(**fitted()["scale"]), random.Random(1), []
    for _ in range(400):
        rank = round(rng.gauss(scale.mean, scale.variance**0.5))
        mean = rng.gauss(scale.offset + scale.slope * rank, scale.of_a_game**0.5)
        found = estimate_rank([[rng.gauss(mean, scale.of_a_move**0.5) for _ in range(100)]])
        held.append(parse_rank(found.weakest) <= rank <= parse_rank(found.strongest))
    assert 0.74 < fmean(held) < 0.87
    assert estimate_rank([[0.0] * 5]) is None


def test_more_games_bring_a_strong_player_nearer_the_truth():
    scale = Scale(**fitted()["scale"])
    game = [scale.offset + scale.slope * 4] * 100
    one, six, many = (parse_rank(estimate_rank([game] * games).rank) for games in (1, 6, 60))
    assert one < six <= many == 4


def test_a_stronger_partner_is_taken_for_stronger():
    board, seen = goeval.Board(19), {"b": [], "w": []}
    people = {"b": Person(parse_rank("22k"), 1), "w": Person(parse_rank("4d"), 1)}
    for _ in range(120):
        move = people[board.to_play].choose(board, lambda move: True)
        seen[board.to_play] += evidence(board, move, *Context().estimate([board]))
        board.play(board.to_play, move)
    assert parse_rank(estimate_rank([seen["b"]]).rank) < parse_rank(estimate_rank([seen["w"]]).rank)


def game(seed, most=200):
    engine, moves = Engine(rank="15k", seed=seed, nodes=10_000), []
    engine.execute("boardsize 7")
    while len(moves) < most and moves[-2:] != ["pass", "pass"]:
        moves.append(engine.execute(f"genmove {'bw'[len(moves) % 2]}"))
    return moves, engine


def test_a_partner_plays_to_the_end_and_repeats_only_by_its_seed():
    moves, engine = game(1)
    assert moves[-2:] == ["pass", "pass"]
    assert goeval.score(engine.board, nodes=20_000).finished
    assert game(1, 20)[0] == moves[:20]
    assert game(None, 20)[0] != game(None, 20)[0]


def test_a_rank_is_not_for_a_backend():
    with pytest.raises(goeval.GoevalError, match="own play"):
        Engine(rank="5k", backend="gnugo")
