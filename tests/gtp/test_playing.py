"""genmove and the clock."""

import random

import pytest
from gtp_client import Client, gnugo, goeval, set_up

from goeval import Board
from goeval.go.budget import Budget
from goeval.gtp import Engine
from goeval.gtp.timing import GameClock


def engine_with(diagram, nodes=2000):
    engine = Engine(nodes=nodes)
    set_up(engine, Board.from_diagram(diagram))
    return engine


def swapped(diagram):
    return diagram.translate(str.maketrans("XO", "OX"))


TWO_CAPTURES = """
    ....XO...
    .XXXXO...
    XOOOO....
    .XXXXOO..
    ....XO...
    ....XO...
    ...XOXO..
    ...X.....
    ...XO....
"""
ESCAPE = """
    ....OX...
    ..OOOX...
    .OXXX..X.
    ..OOOX...
    ....OX...
    ....OX...
    ..O.OX...
    ....OX...
    ....OX...
"""
FINISHED = """
    .XXO.
    X.XOO
    XXXO.
    .XOOO
    XXO.O
"""
TERRITORIES = "..XO..\n" * 6
ATARI = ".......\n" * 2 + "...X...\n..XOX..\n" + ".......\n" * 3


@pytest.mark.parametrize(
    ("diagram", "move"),
    [
        pytest.param(ATARI, "D3", id="captures"),
        pytest.param(TWO_CAPTURES, "F7", id="takes the larger string"),
        pytest.param(ESCAPE, "F7", id="saves its own"),
        pytest.param(FINISHED, "pass", id="has only eyes left"),
        pytest.param(TERRITORIES, "pass", id="has only territory left"),
    ],
)
def test_the_obvious_move(diagram, move):
    assert engine_with(diagram).execute("genmove b") == move
    assert engine_with(swapped(diagram)).execute("genmove w") == move


def test_dead_stones_are_taken_off_before_passing():
    engine = engine_with("..O..XO.\n.....XOO\n.....XO.\nXXXXXXOO\n.X.XOOO.")
    for _ in range(12):
        move = engine.execute("genmove b")
    assert move == "pass"
    assert engine.board["C5"] is None


def test_reg_genmove_is_repeatable_and_plays_nothing():
    engine = engine_with(ESCAPE, nodes=500)
    move = engine.execute("reg_genmove w")
    assert engine.board == Board.from_diagram(ESCAPE)
    assert engine.execute("genmove w") == move
    assert engine.board[move] == "w"


def is_own_real_eye(board, colour, vertex):
    columns, rows = board.size
    row, column = rows - int(vertex[1:]), "ABCDEFGHJ".index(vertex[0])
    near = [(r, c) for r in range(rows) for c in range(columns)]
    sides = [board[r, c] for r, c in near if abs(r - row) + abs(c - column) == 1]
    corners = [board[r, c] for r, c in near if abs(r - row) == abs(c - column) == 1]
    spoilt = sum(corner not in (colour, None) for corner in corners)
    return set(sides) == {colour} and spoilt < (2 if len(corners) == 4 else 1)


@pytest.mark.parametrize("seed", range(25))
def test_games_end_without_a_repeat_or_a_filled_eye(seed):
    chance = random.Random(seed)
    columns, rows = chance.randint(2, 6), chance.randint(2, 6)
    engine = Engine(nodes=chance.choice([1, 30, 300]))
    engine.execute(f"rectangular_boardsize {columns} {rows}")
    referee = Board(columns, rows, superko=True)
    for _ in range(chance.randrange(columns * rows)):
        colour, point = chance.choice("bw"), (chance.randrange(rows), chance.randrange(columns))
        if referee.is_legal(colour, point):
            referee.play(colour, point)
            engine.execute("play {} {}".format(*referee.moves[-1]))
    while [move for _, move in referee.moves[-2:]] != ["PASS", "PASS"]:
        assert len(referee.moves) < 1000
        colour = referee.to_play
        move = engine.execute(f"genmove {colour}")
        assert move == "pass" or not is_own_real_eye(referee, colour, move)
        referee.play(colour, move)


@pytest.mark.parametrize(("size", "colour", "handicap"), [(9, "b", 3), (7, "w", 0)])
def test_a_whole_game_against_gnu_go(size, colour, handicap):
    with Client(goeval("--nodes", "300")) as ours, Client(gnugo("--never-resign")) as theirs:
        for client in ours, theirs:
            client.ask(f"boardsize {size}")
        if handicap:
            theirs.ask("set_free_handicap " + ours.ask(f"place_free_handicap {handicap}"))
        moves, turn = [], "w" if handicap else "b"
        while moves[-2:] != ["pass", "pass"]:
            assert len(moves) < 400
            mover, other = (ours, theirs) if turn == colour else (theirs, ours)
            moves.append(mover.ask(f"genmove {turn}").lower())
            other.ask(f"play {turn} {moves[-1]}")
            assert ours.diagram() == theirs.diagram()
            turn = "b" if turn == "w" else "w"
        assert len(moves) > size * 2


@pytest.mark.parametrize(
    ("commands", "least", "most"),
    [
        ([], 5, 5),
        (["time_settings 0 1 0"], 5, 5),
        (["time_settings 36000 0 0"], 5, 5),
        (["time_settings 0 2 1"], 1, 1.9),
        (["time_settings 60 0 0"], 0.1, 0.5),
        (["time_settings 600 30 5", "time_left b 3 3"], 0.5, 0.95),
        (["time_settings 36000 0 0", "time_left w 1 0"], 5, 5),
        (["time_settings 36000 0 0", "time_left b 0 0"], 1e-6, 0.01),
        (["time_settings 36000 0 0", "time_left b 0 0", "clear_board"], 5, 5),
        (["time_left b 1 1"], 0.5, 0.95),
    ],
)
def test_the_clock_limits_the_search(monkeypatch, commands, least, most):
    given = []
    monkeypatch.setattr(Budget, "anew", lambda _, time=5: given.append(time) or Budget(nodes=1))
    engine = Engine(time=5)
    for command in [*commands, "genmove b"]:
        engine.execute(command)
    assert least <= given[0] <= most


@pytest.mark.parametrize(
    ("main", "period", "stones"), [(30, 0, 0), (0, 10, 25), (20, 5, 1), (3, 4, 7)]
)
def test_spending_every_allowance_never_loses_on_time(main, period, stones):
    clock = GameClock(main, period, stones, main)
    left, to_play = main, 0  # the referee's own count
    for move in range(200):
        seconds = clock.allowance(max(361 - 2 * move, 10)) + 0.01
        clock = clock.after_move(seconds)
        left -= seconds
        if left < 0 and stones and not to_play:
            left, to_play = left + period, stones
        assert left > 0
        if to_play:
            left, to_play = (period, stones) if to_play == 1 else (left, to_play - 1)
