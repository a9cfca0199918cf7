"""Connecting and cutting: textbook shapes, brute force on small boards, and the ways to ask."""

import json
import random

import oracle
import pytest

import goeval
from goeval import Board, GoevalError, connect
from goeval.cli import main
from goeval.gtp import Engine
from goeval.records.tree import new_game, to_sgf

NODES = 4000
LOST = ((), False, None)  # a state that leads only to itself

LADDER = """
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    X X X O . . . . .
    O O O X X X X . .
    . . O . . . . . .
    . . O . . . . . .
"""
PEEP = """
    . . . . . . .
    . . . O . . .
    . . . O . . .
    . X X . X X .
    . . . O . . .
    . . . O . . .
    . . . . . . .
"""


def ask(diagram, first, second, to_play, **stones):
    board = Board.from_diagram(diagram)
    board.setup(**stones)
    return connect(board, first, second, to_play=to_play, nodes=NODES)


@pytest.mark.parametrize(
    ("black", "white"),
    [
        ("D4 E5", ""),  # a diagonal
        ("D4 D5 F4 F5", "E3 E6"),  # a bamboo joint
        ("D4 E3 F4", "E6"),  # a tiger's mouth
        ("C2 E2", "D3 D4"),  # a jump on the second line
    ],
)
def test_sound_shapes_cannot_be_cut(black, white):
    board, stones = Board(9), black.split()
    board.setup(black=stones, white=white.split())
    assert connect(board, stones[0], stones[-1], to_play="w", nodes=NODES).outcome == "loses"
    found = connect(board, stones[0], stones[-1], to_play="b", nodes=NODES)
    assert found.outcome == "wins"


def test_whoever_plays_in_the_gap_wins():
    for colour in "bw":
        found = ask(PEEP, "C4", "E4", colour)
        assert (found.outcome, found.move, found.connect) == ("wins", "D4", ("C4", "E4"))
    assert found.explanation == "White cuts with the 5 stones at D6."
    assert ask(PEEP, "C4", "E4", "b").certainty == "proved"


def test_a_cutting_stone_is_caught_unless_the_ladder_is_broken():
    found = ask(LADDER, "C4", "D3", "b")
    assert found.outcome == "wins"
    assert "the stone at D4" in found.explanation
    assert ask(LADDER, "C4", "D3", "b", white=["E5", "D6", "F5"]).outcome == "loses"


def test_to_connect_and_die_is_no_connection():
    diagram = """
        . . . . . . .
        O O O O O O .
        O X X . X X O
        O O O . O O O
        . . O O O . .
    """
    assert ask(diagram, "C3", "E3", "b").outcome == "loses"


def test_a_fight_within_walls_is_proved():
    diagram = """
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        O O O O O O O O .
        O X X X O X X O .
        O X . X O . X O .
        O . . . . . . O .
    """
    found = ask(diagram, "B3", "G3", "w")
    assert (found.outcome, found.certainty) == ("wins", "proved-given-walls")
    assert found.walls
    assert "E1" in found.zone


def test_a_ko_is_graded():
    diagram = """
        . . . O . . .
        . . . O . . .
        . . . O . . .
        . X . O . X .
        . X O O O X .
        . X O . O X .
        . X X O X X .
    """
    found = ask(diagram, "C1", "E1", "b")
    assert (found.outcome, found.ko, found.move) == ("wins", "good", "D2")
    assert found.explanation == "Whether C1 and E1 connect turns on a ko at D1."
    assert ask(diagram, "C1", "E1", "w").ko is None


def linked(rows, first, second):
    """By strings that share liberties."""
    stones, liberties = oracle.string(rows, first)
    for point in (todo := list(liberties)):
        for r, c in oracle.neighbours(rows, *point):
            if rows[r][c] == "X" and (r, c) not in stones:
                more, around = oracle.string(rows, (r, c))
                stones |= more
                todo += around
    return second in stones


def forced_connections(rows, ends, retakes):
    """The states from which Black connects, if the side `retakes` may retake any ko at once."""

    def successors(rows, connecting, ko):
        if not rows:
            return [LOST]
        symbol = "X" if connecting else "O"
        if lost := [(r, c) for r, c in ends if rows[r][c] != "X"]:
            moves, states = [ko] * (lost == [ko] and retakes == "X"), [LOST]
        else:
            stones, liberties = oracle.string(rows, ends[0])
            if ends[1] in stones and len(liberties) >= 5:
                return [oracle.WON]
            moves = [point for point in oracle.points(rows) if point != ko or retakes == symbol]
            if ko or connecting == linked(rows, *ends):
                states = [(rows, not connecting, None)]
            else:  # the opponent would pass too
                states = [LOST if connecting else oracle.WON]
        for move in moves:
            if after := oracle.play(rows, symbol, move):
                is_ko = oracle.is_ko(rows, after, move)
                taken = oracle.string(after, move)[1].pop() if is_ko else None
                states.append((after, not connecting, taken))
        return states

    return oracle.forced_wins([(rows, True, None), (rows, False, None)], successors, 700)


def pairs(rng):
    while True:
        columns, lines = rng.choice([(3, 3), (4, 3), (5, 2), (4, 4)])
        rows = oracle.random_position(rng, columns, lines, rng.randint(2, 5))
        first, second = rng.sample(oracle.points(rows), 2)
        are_black = rows[first[0]][first[1]] == rows[second[0]][second[1]] == "X"
        if are_black and second not in oracle.string(rows, first)[0]:
            yield rows, (first, second)


def test_small_boards_agree_with_brute_force():
    outcomes, guessed, questions = [], 0, pairs(random.Random(1))
    while len(outcomes) < 50:
        rows, ends = next(questions)
        surely = forced_connections(rows, ends, "O")
        perhaps = surely and forced_connections(rows, ends, "X")
        if not perhaps:
            continue
        board = Board.from_diagram("\n".join(rows))
        engine = Engine(nodes=1000)
        engine.execute(f"rectangular_boardsize {len(rows[0])} {len(rows)}")
        engine.board.setup(black=stones(rows, "X"), white=stones(rows, "O"))
        for colour in "bw":
            state = rows, colour == "b", None
            truth = "joined" if state in surely else "ko" if state in perhaps else "cut"
            found = connect(board, *ends, to_play=colour, nodes=20_000)
            said = "joined" if (found.outcome == "wins") == (colour == "b") else "cut"
            if found.certainty == "proved":
                assert ("ko" if found.ko else said) == truth, (rows, ends, colour)
                outcomes.append(truth)
                command = "connect" if colour == "b" else "disconnect"
                code = engine.execute(" ".join([command, *found.connect]))[0]
                guessed += (code != "0") == (found.outcome == "wins")
    assert min(outcomes.count("joined"), outcomes.count("cut")) > 5
    assert guessed > 0.9 * len(outcomes)


def stones(rows, symbol):
    return [(r, c) for r, c in oracle.points(rows) if rows[r][c] == symbol]


def test_gtp_replies_as_gnu_go_does():
    engine = Engine(nodes=NODES)
    engine.execute("boardsize 7")
    engine.board.setup(black=["B4", "C4", "E4", "F4"], white=["D2", "D3", "D5", "D6"])
    assert engine.execute("connect C4 E4") == engine.execute("disconnect c4 e4") == "1 D4"
    engine.execute("play w D4")
    assert engine.execute("connect C4 E4") == "0"


@pytest.mark.parametrize(
    ("second", "cause"), [("D5", "different colours"), ("A1", "no stone"), ("Z9", "Z9")]
)
def test_bad_points_are_refused(second, cause):
    with pytest.raises(GoevalError, match=cause):
        ask(PEEP, "C4", second, "b")


def test_a_connection_has_a_proof_file_unless_a_region_is_given():
    board = Board.from_diagram(PEEP)
    found = connect(board, "C4", "E4", to_play="b", nodes=NODES)
    checked = goeval.verify(goeval.export_proof(board, found))
    assert (checked.certainty, checked.connect) == ("proved", ("C4", "E4"))
    found = connect(board, "C4", "E4", to_play="b", region=["D4"], nodes=NODES)
    with pytest.raises(GoevalError, match="no region"):
        goeval.export_proof(board, found)


def test_the_command_line(tmp_path, capsys):
    def run(*words):
        with pytest.raises(SystemExit, match="0"):
            main(list(map(str, words)))
        return capsys.readouterr().out

    (path := tmp_path / "peep.sgf").write_bytes(to_sgf(new_game(Board.from_diagram(PEEP))))
    question = "solve", path, "--at", "C4", "--connect", "E4", "--nodes", NODES
    assert "Black plays D4 and connects." in run(*question, "--to-play", "b")
    found = json.loads(run(*question, "--to-play", "w", "--json"))
    assert (found["connect"], found["move"]) == (["C4", "E4"], "D4")
    assert "now Black is cut" in run(*question, "--to-play", "b", "--play", "A1")
    for name, words in ("tree.sgf", "Correct: Black connects"), ("line.svg", "one string"):
        run(*question, "--to-play", "b", "-o", tmp_path / name)
        assert words in (tmp_path / name).read_text("utf-8")
