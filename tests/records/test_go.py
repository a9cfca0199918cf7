"""The Go in a record: header, setup, moves, turns and variations."""

import pickle
from pathlib import Path

import pytest
from sgfmill import sgf, sgf_moves

import goeval
from goeval.gtp import Engine
from goeval.records.problems import is_problem, marks

SAMPLES = sorted((Path(__file__).parents[2] / "sgf_samples").glob("game-*.sgf"))


def load(text):
    return goeval.load(text.encode())


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_position_agrees_with_sgfmill(path):
    record = goeval.load(path)
    theirs, moves = sgf_moves.get_setup_and_moves(sgf.Sgf_game.from_bytes(path.read_bytes()))
    for number, (colour, point) in enumerate(moves):
        board = record.board(number)
        assert (board, board.to_play) == (goeval.Board.from_sgfmill(theirs), colour)
        if point:
            theirs.play(*point, colour)
    assert record.board() == goeval.Board.from_sgfmill(theirs)
    assert record.board().moves == record.moves
    assert record.warnings == []


@pytest.mark.parametrize(
    ("written", "komi", "warns"),
    [
        ("6.5", 6.5, False), (" -3.50 ", -3.5, False), ("0", 0, False), ("7", 7, False),
        ("40", 40, False), ("50.0", 50, False), ("3.75", 3.75, False), (".5", 0.5, False),
        ("6,5", 6.5, True), ("650", 6.5, True), ("750", 7.5, True), ("50", 0.5, True),
        ("700", 7, True), ("375", 7.5, True), ("325", 6.5, True), ("25", 0.5, True),
        ("-650", -6.5, True), ("6.5 points", 6.5, True), ("6目半", 6.5, True),
        ("3.75子", 7.5, True), ("３．７５子", 7.5, True), ("", None, True), ("none", None, True),
        ("nan", None, True), ("1e999", None, True), ("9" * 400, None, True),
    ],
)  # fmt: skip
def test_komi(written, komi, warns):
    record = load(f"(;KM[{written}])")
    assert (record.komi, len(record.warnings)) == (komi, warns)


@pytest.mark.parametrize(
    ("written", "size"), [("9", (9, 9)), (" 7:5 ", (7, 5)), ("13x13", (13, 13)), ("25", (25, 25))]
)
def test_size(written, size):
    assert load(f"(;SZ[{written}])").board().size == size


@pytest.mark.parametrize(
    ("value", "warns"),
    [("", 0), ("tt", 0), (" ", 1), ("jj", 1), ("pass", 1), ("PASS", 1), ("zz", 1), ("TT", 1)],
)
def test_passes(value, warns):
    record = load(f"(;SZ[9];B[{value}];W[aa])")
    assert (record.moves, len(record.warnings)) == ([("b", "PASS"), ("w", "A9")], warns)


@pytest.mark.parametrize("value", ["CD", "c\nd", " cd", "c\\\nd"])
def test_points_that_mailers_and_old_programs_changed(value):
    record = load(f"(;SZ[9];B[{value}])")
    assert (record.moves, len(record.warnings)) == ([("b", "C6")], 1)


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("(;SZ[9])", "b"),
        ("(;AB[aa]AW[bb]PL[W])", "w"),
        ("(;AB[aa]AW[bb];PL[2])", "w"),
        ("(;AB[aa]AW[bb]PL[white])", "w"),
        ("(;AB[aa]AW[bb]PL[?];W[cc])", "wb"),
        ("(;HA[2]AB[dp][pd])", "w"),
        ("(;HA[2];B[dp];B[pd];W[cc])", "bbwb"),
        ("(;;B[aa];PL[1])", "bb"),
        ("(;PL[W]AB[aa];W[bb])", "wb"),
        ("(;PL[W]W[bb])", "wb"),
    ],
)
def test_whose_turn(text, turns):
    record = load(text)
    assert "".join(record.board(n).to_play for n in range(len(record.moves) + 1)) == turns


@pytest.mark.parametrize(
    ("size", "points"),
    [
        (19, "D4 Q16"),
        (19, "D4 Q16 Q4"),
        (19, "D4 Q16 Q4 D16 K10"),
        (19, "D4 Q16 Q4 D16 D10 Q10 K10"),
        (19, "D4 Q16 Q4 D16 D10 Q10 K4 K16"),
        (13, "D4 K10 K4 D10 D7 K7 G4 G10 G7"),
        (9, "C3 G7 G3 C7"),
    ],
)
def test_handicap_without_stones_goes_on_the_star_points(size, points):
    board = load(f"(;SZ[{size}]HA[{len(points.split())}];W[aa])").board(0)
    assert {string.stones[0] for string in board.strings()} == set(points.split())


@pytest.mark.parametrize("size", [7, 8, 9, 12, 13, 19, 25])
def test_a_record_and_gtp_agree_on_star_points_but_for_the_third_stone(size):
    engine = Engine()
    for stones in range(2, 10 if size % 2 and size > 7 else 5):
        engine.execute(f"boardsize {size}")
        engine.execute(f"fixed_handicap {stones}")
        board = load(f"(;SZ[{size}]HA[{stones}];W[aa])").board(0)
        assert (board.to_diagram() == engine.board.to_diagram()) == (stones != 3)


def test_handicap_that_has_no_standard_place():
    record = load("(;HA[13];W[aa])")
    assert (record.board(0).strings(), len(record.warnings)) == ([], 1)


def test_setup_belongs_to_the_position_it_follows():
    record = load("(;SZ[3:2]AB[ba:aa];W[cb];AE[aa]AW[ba];B[ab]AE[cb];W[ab]AE[ab])")
    diagrams = [record.board(n).to_diagram().split() for n in range(2)]
    assert diagrams == [["XX.", "..."], [".O.", "..O"]]
    assert record.board().to_diagram().split() == [".O.", "O.."]


def test_setup_without_liberties_is_removed_with_a_warning():
    record = load("(;SZ[2]AB[aa]AW[ab][ba])")
    assert record.board().to_diagram().split() == [".O", "O."]
    assert ["without liberties" in warning for warning in record.warnings] == [True]


@pytest.mark.parametrize(
    ("rules", "warns"),
    [("NZ", 0), ("New Zealand", 0), ("GOE", 0), ("Ing", 0), ("Tromp-Taylor", 0), ("Chinese", 1),
     ("Japanese scoring", 1), ("", 1)],
)  # fmt: skip
def test_suicide_warns_where_the_rules_forbid_it(rules, warns):
    record = load(f"(;SZ[3]RU[{rules}]AB[aa]AW[ab][bb][ca];B[ba])")
    assert (record.board()["A3"], len(record.warnings)) == (None, warns)
    assert record.board(0).is_legal("b", "B3") == (not warns)


@pytest.mark.parametrize(
    ("move", "cause"), [("aa", "White A9 is on an occupied"), ("pd", r"W\[pd")]
)
def test_the_positions_before_a_bad_move_stay_reachable(move, cause):
    record = load(f"(;SZ[9];B[aa];W[{move}];B[cc])")
    assert (record.board(1)["A9"], record.moves) == ("b", [("b", "A9")])
    assert "breaks off at move 2" in record.warnings[0]
    for number in (None, 2, 3):
        with pytest.raises(goeval.GoevalError, match=f"move 2: {cause}"):
            record.board(number)


@pytest.mark.parametrize("move", [-1, 2, 10**30, 0.5, "1"])
def test_move_numbers_that_do_not_exist(move):
    with pytest.raises(goeval.GoevalError, match="move"):
        load("(;B[aa])").board(move)


def test_variations_count_in_file_order():
    record = load("(;SZ[9];B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee];B[ee]))")
    assert record.variations == 3
    assert [record.variation(k).moves[-1][1] for k in (1, 2, 3)] == ["C7", "D6", "E5"]
    assert (record.warnings, len(record.variation(3).warnings)) == ([], 1)
    assert pickle.loads(pickle.dumps(record.variation(2))).moves == record.variation(2).moves
    for number in (0, 4):
        with pytest.raises(goeval.GoevalError, match=f"no variation {number}"):
            record.variation(number)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("(;;B[aa])", False),
        ("(;HA[2]AB[dp][pd];W[aa])", False),
        ("(;;AB[dp][pd];W[aa])", False),
        ("(;HA[4];W[aa])", False),
        ("(;;B[aa];AW[bb])", False),
        ("(;AB[aa]AW[bb];W[cc])", True),
        ("(;C[title](;AB[aa];AW[bb]))", True),
        ("(;AB[aa][bb];B[cc])", True),
    ],
)
def test_problem_files(text, answer):
    assert is_problem(load(text)) == answer


def test_marks_are_those_of_the_starting_position():
    record = load("(;SZ[9]AB[aa][ab]TR[aa:ab][zz];AW[cc]LB[cc:A];B[dd]CR[dd])")
    assert marks(record) == ("A9", "A8", "C7")


def test_what_a_game_says_of_its_terms():
    record = goeval.load(b"(;SZ[9]RU[Japanese]HA[2]AB[cc][gg]BR[3k]RE[W+R];W[ee])")
    assert (record.rules, record.handicap, record.result) == ("Japanese", 2, "W+R")
    assert record.ranks == {"b": "3k", "w": None}
    bare = goeval.load(b"(;SZ[9]HA[1];B[ee])")
    assert (bare.rules, bare.handicap, bare.result) == (None, 0, None)
