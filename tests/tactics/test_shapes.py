"""Textbook shapes, in every orientation and both colours."""

import math
import threading
from pathlib import Path

import pytest
from gtp_client import set_up

from goeval import Board, GoevalError, load
from goeval._core.board import StopFlag, point_of, stone_of
from goeval._core.reading import read_capture
from goeval.gtp import Engine
from goeval.reading.tactics import attack, defend

NET = """
    . . . . . . . .
    . . . . . . . .
    . . . . . O . .
    . . . . . . . .
    . X . . . . . .
    . X O . . . . .
    . . X X . . . .
    . . . . . . . .
"""
SNAPBACK = """
    . X O X . O X .
    . X O O O O X .
    . X X X X X X .
    . . . . . . . .
"""
THROW_IN = """
    . X O . . O X .
    . X O O O O X .
    . X X X X X X .
    . . . . . . . .
"""
CONNECT_AND_DIE = """
    . . O O . O . X .
    . X X X O O X X .
    . . . X X X X . .
    . . . . . . . . .
"""
TWO_EYES = """
    . O . O X .
    O O O O X .
    X X X X X .
"""
COUNTER_CAPTURE = """
    . . . . . . .
    . . X O . . .
    . X O X O . .
    . X . . . . .
    . X X . . . .
"""


def ladder(size=19, **stones):
    """White's D4 can be chased towards the upper right."""
    board = Board(size)
    board.setup(black=["C4", "D3", "E3"], white=["D4"])
    board.setup(**stones)
    return board


def turns(diagram, point):
    """The sixteen boards that are the same position, each with the target's point."""
    board = Board.from_diagram(diagram)
    rows = [list(row) for row in board.to_diagram().split()]
    row, column = len(rows) - int(point[1:]), "ABCDEFGHJ".index(point[0])
    rows[row][column] = rows[row][column].lower()
    for _ in range(4):
        rows = [list(line) for line in zip(*rows[::-1], strict=True)]
        for grid in rows, rows[::-1]:
            text = "\n".join(map("".join, grid))
            [at] = [(r, c) for r, line in enumerate(grid) for c, s in enumerate(line) if s in "xo"]
            for colours in text, text.translate(str.maketrans("XOxo", "OXox")):
                yield Board.from_diagram(colours), at


@pytest.mark.parametrize(
    ("ask", "diagram", "point", "success", "ko", "kind", "certainty"),
    [
        (attack, NET, "C3", True, None, "net", "proved"),
        (defend, NET, "C3", True, None, "escape", "estimated"),
        (attack, THROW_IN, "C4", True, None, "snapback", "proved"),
        (defend, SNAPBACK, "C4", False, None, "snapback", "proved"),
        (attack, CONNECT_AND_DIE, "C4", True, None, "connect-and-die", "proved"),
        (attack, TWO_EYES, "B3", False, None, "safe", "proved"),
        (defend, TWO_EYES, "B3", True, None, "safe", "proved"),
        (defend, COUNTER_CAPTURE, "C3", True, None, "counter-capture", "estimated"),
    ],
    ids=lambda value: "" if "\n" in str(value) else None,
)
def test_shape(ask, diagram, point, success, ko, kind, certainty):
    for board, at in turns(diagram, point):
        result = ask(board, at, nodes=5000)
        assert (result.success, result.ko, result.certainty) == (success, ko, certainty), board
        assert result.kind == kind, (board, result)


@pytest.mark.parametrize(
    ("diagram", "point", "attacking", "code"),
    [
        (THROW_IN, "C4", True, 1),
        (SNAPBACK, "C4", False, 0),
        (CONNECT_AND_DIE, "C4", True, 1),
        (TWO_EYES, "B3", True, 0),
        (COUNTER_CAPTURE, "C3", False, 1),
    ],
    ids=lambda value: "" if "\n" in str(value) else None,
)
def test_an_easy_verdict_takes_few_nodes(diagram, point, attacking, code):
    for board, at in turns(diagram, point):
        _, found, *_, nodes = read_capture(board, stone_of(board, at), attacking, None, 5000)
        assert found == code, board
        assert nodes < 100


def test_moves_outside_do_not_break_a_seki():
    board = Board.from_diagram("""
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        X X X O O O O . .
        . X O X X X O . .
        . X O . X O O . .
        . X O . X O . . .
    """)
    for stone in "C2", "E2":
        result = attack(board, stone, nodes=20_000)
        assert (result.success, result.finished) == (False, True)


def test_the_moves_of_the_shapes():
    assert attack(Board.from_diagram(NET), "C3").move == "D4"
    assert attack(Board.from_diagram(THROW_IN), "C4").line in [
        ("D4", "E4", "D4"),
        ("E4", "D4", "E4"),
    ]
    assert defend(Board.from_diagram(COUNTER_CAPTURE), "C3").move == "D2"


@pytest.mark.parametrize("size", [9, 19, 25])
def test_a_ladder_crosses_the_board(size):
    board = ladder(size)
    result = attack(board, "D4")
    assert (result.kind, result.certainty, result.ladder_breaker) == ("ladder", "proved", None)
    assert len(result.line) > 4 * (size - 6)
    assert result.ladder_end == result.line[-1]
    for number, move in enumerate(result.line):
        assert len(board.string("D4").liberties) <= 2 - number % 2
        board.play("bw"[number % 2], move)
    assert board["D4"] is None


def test_a_ladder_breaker_is_named():
    board = ladder(white=["Q16"])
    result = attack(board, "D4", nodes=20_000)
    assert (result.success, result.ladder_breaker, result.ladder_end) == (False, "Q16", None)
    board.play("b", "D5")
    result = defend(board, "D4", nodes=20_000)
    assert (result.move, result.kind, result.ladder_breaker) == ("E4", "broken-ladder", "Q16")


def test_a_stone_off_the_path_breaks_no_ladder():
    assert attack(ladder(white=["Q4", "D16"]), "D4").kind == "ladder"


def test_ko_codes_follow_who_needs_the_first_threat():
    # The plainest ko: C3 can be taken, and taken back.
    board = Board.from_diagram("""
        . . . . . .
        . . X O . .
        . X O . O .
        . . X O . .
        . . . . . .
    """)
    taking = attack(board, "C3", nodes=5000)
    assert (taking.ko, taking.move, taking.kind, taking.certainty) == (
        "good",
        "D3",
        "ko",
        "estimated",
    )
    board.play("b", "D3")
    retaking = attack(board, "D3", nodes=5000)
    assert (retaking.ko, retaking.move) == ("bad", "C3")
    assert defend(board, "D3", nodes=5000).move == "C3"


def test_five_liberties_are_an_escape():
    board = Board(9)
    board.setup(black=["E5", "E6"])
    assert not attack(board, "E5").success
    result = defend(board, "E5")
    assert (result.success, result.move, result.certainty) == (True, "PASS", "estimated")


def test_a_limit_shows_in_the_result():
    result = attack(Board.from_diagram(NET), "C3", nodes=1)
    assert (result.success, result.finished, result.certainty) == (False, False, "estimated")


def test_a_stop_flag_ends_the_reading():
    board, stop = Board(19), StopFlag()
    board.setup(black=["B2"], white=["C2", "C3"])
    stop.set()
    assert attack(board, "B2", time=600, stop=stop).nodes < 300 < attack(board, "B2").nodes


@pytest.mark.parametrize("rule", ["suicide", "superko"])
def test_other_rules_are_never_proved(rule):
    result = attack(Board.from_diagram(THROW_IN, **{rule: True}), "C4")
    assert (result.success, result.certainty) == (True, "estimated")


def test_the_longest_ladder_fits_a_small_stack():
    results = []
    previous = threading.stack_size(512 * 1024)  # the least that a supported system gives a thread
    try:
        thread = threading.Thread(target=lambda: results.append(attack(ladder(25), "D4")))
        thread.start()
    finally:
        threading.stack_size(previous)
    thread.join()
    assert results[0].success


@pytest.mark.parametrize(
    ("point", "limits", "message"),
    [
        ("A1", {}, "no stone"),
        ("Z99", {}, "Z99"),
        ("D4", {"time": 0}, "time limit"),
        ("D4", {"time": math.nan}, "time limit"),
        ("D4", {"nodes": 1.5}, "node limit"),
    ],
)
def test_bad_input(point, limits, message):
    for ask in attack, defend:
        with pytest.raises(GoevalError, match=message):
            ask(ladder(), point, **limits)


def test_gtp():
    engine = Engine(nodes=5000)
    set_up(engine, Board.from_diagram(NET))
    assert engine.execute("attack c3") == engine.execute("goeval-attack C3") == "1 D4"
    assert engine.execute("attack C2") == "0"
    assert engine.execute("defend C2") == engine.execute("goeval-defend C2") == "1 PASS"
    with pytest.raises(GoevalError, match="no stone"):
        engine.execute("defend H8")


def test_a_string_in_atari_is_taken_at_its_liberty():
    """Taking D5 starts a ko, and no roundabout move does better."""
    board = load(Path(__file__).parents[2] / "sgf_samples/game-9x9.sgf").board(move=40)
    result = attack(board, "D5", nodes=20_000)
    assert (result.move, result.ko) == ("D4", "good")
    quick = read_capture(board, stone_of(board, "D5"), True, None, 20_000)
    assert (quick.code, quick.move) == (2, point_of(board, "D4"))
