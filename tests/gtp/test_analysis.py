"""Entropy, search, the analysis stream and the count."""

import math
import re

import pytest
from gtp_client import GOEVAL, Client, gnugo, set_up

from goeval import Board, GoevalError
from goeval.gtp import Engine

TWO_EYES = ".X.XO.\nXXXXO.\nOOOOO."
STRAIGHT_THREE = """
    ...XO.O.
    XXXXOOOO
    OOOOO.O.
"""
DEAD_STONES = """
    ....XO...
    .O..XO.X.
    ....XO.X.
    ....XO...
    ....XO...
    XXXXXO...
    OOOXOOOOO
    ..OXXO...
    OOOX.XO..
"""
SEKI = """
    .OOO.XO
    XXXXXXO
    OOOOOOO
    .O.OOOO
    OOOOXXX
    XXXXX.X
    .X.XXX.
"""
BULKY_EYE = """
    .OO.XO.
    XOXXXOO
    XXXOOO.
    OOOO.OO
"""


def engine_with(diagram):
    engine = Engine(nodes=100_000)
    set_up(engine, Board.from_diagram(diagram))
    return engine


def candidates(report):
    found = re.findall(r"info move (\w+) visits \d+ winrate (\d+) order", report)
    return {move: int(winrate) for move, winrate in found}


def test_entropy():
    assert engine_with("....\n.X..\n....").execute("goeval-entropy b2") == "2.36712 4 24"
    assert engine_with(TWO_EYES).execute("goeval-entropy A2") == "inf - 0"
    one_eye = engine_with(".X..O.\nXXXXO.\nOOOOO.")
    assert one_eye.execute("goeval-entropy B3 raw") == "2.60269 3 2"
    assert one_eye.execute("goeval-entropy B3 no-self-atari") == "3.29584 3 1"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("goeval-entropy A3", "no stone at A3"),
        ("goeval-entropy A2 cooked", "cooked"),
        ("goeval-labels cooked", "cooked"),
        ("goeval-search A2 1000", "depth"),
        ("lz-analyze red 10", "not a colour"),
        ("lz-analyze b 10 20", "syntax error"),
        ("final_status_list asleep", "alive, dead, seki"),
    ],
)
def test_bad_questions(command, cause):
    with pytest.raises(GoevalError, match=cause):
        engine_with(TWO_EYES).execute(command)


def test_whole_board_views():
    engine = engine_with(".X.X..O\nXXXX...")
    assert engine.execute("goeval-pass_alive") == "B2 D2 A1 B1 C1 D1"
    assert engine.execute("goeval-labels") == ('"" inf "" inf "" "" 0.7\ninf inf inf inf "" "" ""')
    heat = [
        [float(w) for w in row.split()] for row in engine.execute("goeval-heat_map").split("\n")
    ]
    assert heat == [[0] * 6 + [round(-math.exp(-math.log(2) / 3), 2)], [0] * 7]


def test_search():
    engine = engine_with(STRAIGHT_THREE)
    assert re.match(r"captured - proved\S* \d+ B3 ", engine.execute("goeval-search A2"))
    assert re.fullmatch(r"uncapturable - proved\S* 1 B3", engine.execute("goeval-search A2 5 b"))
    assert engine.execute("goeval-search A2 0") == "open 1.50408 estimated 0"


@pytest.mark.parametrize("colour", "bw")
def test_the_stream_comes_to_the_vital_point(colour):
    with Client(GOEVAL) as client:
        set_up(client, Board.from_diagram(STRAIGHT_THREE))
        client.write(f"lz-analyze {colour} interval 1\n")
        assert client.line() == "="
        reports = (candidates(client.line()) for _ in range(300))
        moves = next(moves for moves in reports if len(moves) > 1)
        assert next(iter(moves)) == "B3"
        assert moves.pop("B3") > max(9000, *moves.values())


def test_in_a_game_the_stream_gives_the_chance_of_winning_it():
    engine = Engine(nodes=500)
    engine.execute("boardsize 7")
    for komi, is_ahead in (-20, True), (40, False):
        engine.execute(f"komi {komi}")
        move, winrate = next(iter(candidates(engine.execute("lz-analyze 1")).items()))
        assert (winrate > 5000) == is_ahead and engine.board.is_legal("b", move)


@pytest.mark.parametrize("diagram", [DEAD_STONES, SEKI, BULKY_EYE], ids=["dead", "seki", "eye"])
def test_the_count_is_gnu_gos(diagram):
    rows = diagram.split()
    rows += ["O" * len(rows[0])] * (len(rows[0]) - len(rows))  # GNU Go needs a square
    engine = engine_with("\n".join(rows))
    engine.execute("komi 0.5")
    with Client(gnugo("--chinese-rules", "--komi", "0.5", "--boardsize", str(len(rows)))) as peer:
        for string in engine.board.strings():
            for stone in string.stones:
                peer.ask(f"play {string.colour} {stone}")
        for status in "dead", "seki", "alive":
            command = f"final_status_list {status}"
            assert set(engine.execute(command).split()) == set(peer.ask(command).split()), status
        assert engine.execute("final_score") == peer.ask("final_score")


def test_komi_decides_an_empty_board():
    engine = Engine()
    assert engine.execute("final_score") == "0"
    engine.execute("komi 6.5")
    assert engine.execute("final_score") == "W+6.5"
