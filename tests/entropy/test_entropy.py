import json
import math
import pickle
import random
from itertools import islice
from pathlib import Path

import numpy as np
import oracle
import pytest
from hypothesis import given, settings

import goeval
from goeval import Board, GoevalError

VARIANTS = ["raw", "no-self-atari"]
CASES = Path(__file__).parent.parent / "data" / "entropy-cases.jsonl"

SQUARE_FOUR = "OX..XO. OX..XO. OXXXXO. O....O. OOOOOO."
STRAIGHT_FOUR = "OX....XO. OXXXXXXO. OO....OO. .OOOOOO.."
TWO_EYES = ".X.XO. XXXXO. OOOOO."
FALSE_EYE = ".X.X.O. XXXOOO. OOOO..."
ONE_EYE = ".X..O. XXXXO. OOOOO."
APPROACH = ".OX.X .OXX. .OOO."


def board_of(rows):
    return Board.from_diagram("\n".join(rows.split() if isinstance(rows, str) else rows))


def counts(board, point, variant="raw"):
    result = goeval.entropy(board, point, variant)
    assert result.exact
    if result.moves is None:
        assert result.value == math.inf
    else:
        expected = result.moves * math.log(result.moves) - math.log(result.orders)
        assert result.value == pytest.approx(expected, abs=1e-9)
    return result.moves, result.orders


def indices(board, vertex):
    return board.size[1] - int(vertex[1:]), "ABCDEFGHJKLMNOPQRSTUVWXYZ".index(vertex[0])


def crowded_board(seed, side):
    rng = random.Random(seed)
    board, black = Board(side), rng.choice([0.5, 0.7, 0.9])
    for _ in range(rng.choice([1, 2, 4]) * side * side):
        move = "b" if rng.random() < black else "w", (rng.randrange(side), rng.randrange(side))
        if board.is_legal(*move):
            board.play(*move)
    return board


@pytest.mark.parametrize(
    ("diagram", "point", "value", "raw", "no_self_atari"),
    [
        ("..... .XXX. .....", "B2", 6.03093, (8, 40320), (8, 40320)),
        ("...... .XXXXO ......", "B2", 6.97319, (9, 362880), (9, 362880)),
        (SQUARE_FOUR, "B5", 6.72408, (8, 20160), (None, 0)),
        (STRAIGHT_FOUR, "B4", 6.72408, (8, 20160), (None, 0)),
        (TWO_EYES, "B3", math.inf, (None, 0), (None, 0)),
        (FALSE_EYE, "B3", 3.29584, (3, 1), (3, 1)),
        (ONE_EYE, "B3", 2.60269, (3, 2), (3, 1)),
        (APPROACH, "C3", 1.38629, (2, 1), (3, 1)),
    ],
)
def test_worked_values(diagram, point, value, raw, no_self_atari):
    board = board_of(diagram)
    assert goeval.entropy(board, point).value == pytest.approx(value, abs=5e-6)
    assert counts(board, point) == raw
    assert counts(board, point, "no-self-atari") == no_self_atari


@pytest.mark.parametrize("variant", VARIANTS)
def test_known_cases(variant):
    for line in CASES.read_text().splitlines():
        case = json.loads(line)
        for point, expected in case[variant].items():
            found = counts(board_of(case["board"]), point, variant)
            assert found == tuple(expected or (None, 0)), (case["board"], point)


@pytest.mark.parametrize("variant", VARIANTS)
def test_agrees_with_brute_force(variant):
    exact = []

    @settings(max_examples=250)
    @given(oracle.targets())
    def compare(target):
        rows, point = target
        exact.append(goeval.entropy(board_of(rows), point, variant).exact)
        if exact[-1]:
            assert counts(board_of(rows), point, variant) == oracle.count_captures(*target, variant)

    compare()
    assert sum(exact) >= 0.97 * len(exact)


@settings(max_examples=150)
@given(oracle.targets(empty=6))
def test_pass_alive_means_that_no_moves_capture(target):
    rows, point = target
    board = board_of(rows)
    alive = point in [indices(board, vertex) for vertex in board.pass_alive()]
    assert alive == (oracle.count_captures(rows, point, "raw") == (None, 0))


@pytest.mark.parametrize("seed", range(20))
def test_raw_is_infinite_exactly_when_pass_alive(seed):
    board = crowded_board(seed, [9, 19, 25][seed % 3])
    infinite = np.argwhere(np.isinf(goeval.entropy_map(board)))
    assert [tuple(p) for p in infinite] == [indices(board, v) for v in board.pass_alive()]


def test_life_can_rest_on_a_ring_of_strings():
    rows = ["X.X.O.", ".XXXO.", "XXOOO.", "OOO..."]
    assert "A4" in board_of(rows).pass_alive()
    assert board_of(oracle.paint(rows, [(2, 0)], ".")).pass_alive() == ()


@pytest.mark.parametrize("variant", VARIANTS)
@given(target=oracle.targets(empty=6))
def test_capture_orders_are_the_distinct_legal_captures(target, variant):
    rows, (row, column) = target
    board = board_of(rows)
    result = goeval.entropy(board, (row, column), variant)
    if not result.exact:
        with pytest.raises(GoevalError, match="estimate"):
            next(goeval.capture_orders(board, (row, column), variant))
        return
    orders = list(goeval.capture_orders(board, (row, column), variant))
    assert len(orders) == len(set(orders)) == result.orders
    for order in orders[:: len(orders) // 50 + 1]:
        position = rows
        for vertex in order:
            attacker = oracle.ENEMY[position[row][column]]
            position = oracle.play(position, attacker, indices(board, vertex), variant)
        assert (len(order), position[row][column]) == (result.moves, ".")


@pytest.mark.parametrize("variant", VARIANTS)
@given(target=oracle.targets(largest=7, empty=16))
def test_symmetries_and_colour_change_nothing(target, variant):
    rows, point = target
    stones = board_of(rows).to_array()
    marked = np.zeros_like(stones)
    marked[point] = 1
    found = set()
    for turns in range(4):
        for flip in (np.asarray, np.fliplr):
            where = tuple(np.argwhere(flip(np.rot90(marked, turns)))[0])
            for sign in (1, -1):
                board = Board.from_array(sign * flip(np.rot90(stones, turns)))
                result = goeval.entropy(board, where, variant)
                found.add((result.moves, result.orders) if result.exact else None)
    assert len(found) == 1 or (variant != "raw" and len(found - {None}) == 1)


def test_counts_are_exact_far_beyond_a_double_and_orders_come_lazily():
    empty = "." * 25
    board = board_of(
        [empty, empty, "XX" + empty[2:], ".X" + empty[2:], "X" * 24 + ".", empty, empty]
    )
    assert counts(board, "A3") == (51, math.factorial(50))
    assert counts(board, "A3", "no-self-atari") == (51, math.factorial(50))
    orders = goeval.capture_orders(board, "A3")
    board.play("w", "C4")
    assert [(len(order), order[-1]) for order in islice(orders, 3)] == [(51, "A4")] * 3


def test_a_tangle_gets_a_marked_estimate():
    # Each of the top string's twelve eyes is false, and can be opened from either side.
    board = board_of(["X" * 25, ".X" * 12 + "X", "XO" * 12 + "O", ".O" * 12 + "O", "." * 25])
    result = goeval.entropy(board, "A5")
    assert not result.exact
    assert result.moves >= 12
    assert 0 < result.value < math.inf
    values, exact = goeval.entropy_map(board, return_exact=True)
    assert (values[0, 0], exact[0, 0], exact[2, 0]) == (result.value, False, True)
    with pytest.raises(GoevalError, match="estimate"):
        next(goeval.capture_orders(board, "A5"))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_chequerboard_of_the_largest_size_is_answered(variant):
    rows = [("X." * 13)[r % 2 :][:25] for r in range(25)]
    assert np.isinf(goeval.entropy_map(board_of(rows), variant)).sum() == 313
    broken = board_of(oracle.paint(rows, [(12, 12), (12, 14)], "."))
    assert np.isfinite(goeval.entropy_map(broken, variant)).sum() == 2  # the two with one eye left


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("seed", range(4))
def test_a_map_holds_each_strings_entropy(seed, variant):
    board = crowded_board(seed, 9)
    values, exact = goeval.entropy_map(board, variant, return_exact=True)
    assert np.array_equal(np.isnan(values), board.to_array() == 0)
    for point in map(tuple, np.argwhere(board.to_array())):
        result = goeval.entropy(board, point, variant)
        assert exact[point] == result.exact
        assert not result.exact or values[point] == pytest.approx(result.value)


@pytest.mark.parametrize("seed", range(12))
def test_a_records_maps_are_the_maps_of_its_positions(seed):
    rng = random.Random(seed)
    columns, rows = rng.choice([(4, 3), (5, 5), (7, 9), (13, 11), (25, 4)])
    board, nodes = Board(columns, rows, suicide=True), []
    for _ in range(500):
        row, column, colour = rng.randrange(rows), rng.randrange(columns), rng.choice("bbw")
        name = chr(97 + column) + chr(97 + row)
        if rng.random() < 0.01:
            board.setup(empty=[(row, column)])
            nodes.append(f";AE[{name}]")
        elif board.is_legal(colour, (row, column)):
            board.play(colour, (row, column))
            nodes.append(f";{colour.upper()}[{name}]")
    record = goeval.load(f"(;SZ[{columns}:{rows}]{''.join(nodes)};B[])".encode())
    values, exact = record.entropy_maps(return_exact=True)
    assert values.shape == exact.shape == (len(record.moves) + 1, rows, columns)
    for move in range(len(values)):
        expected, known = goeval.entropy_map(record.board(move), return_exact=True)
        sure = known & exact[move]
        assert np.allclose(values[move][sure], expected[sure], equal_nan=True)
    assert exact.mean() > 0.9


def test_results_pickle():
    result = goeval.entropy(board_of(ONE_EYE), "B3")
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("function", [goeval.entropy, goeval.capture_orders])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(("A3",), "no stone at A3"), (("Z9",), "off the 6x3"), (("B3", "rare"), "'rare' is not")],
)
def test_bad_input_names_its_cause(function, arguments, cause):
    with pytest.raises(GoevalError, match=cause):
        function(board_of(ONE_EYE), *arguments)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_strings_of_a_map_share_a_bound_and_what_it_cuts_short_is_marked(variant):
    board = goeval.load(CASES.parent.parent / "records/quirks/nested-a.sgf").board(138)
    values, exact = goeval.entropy_map(board, variant, return_exact=True)
    cut_short = 0
    for string in board.strings():
        at = indices(board, string.stones[0])
        alone = goeval.entropy(board, at, variant)
        assert values[at] == pytest.approx(alone.value) if exact[at] else values[at] < math.inf
        cut_short += values[at] != pytest.approx(alone.value)
    assert cut_short > 0


@pytest.mark.parametrize(("seed", "side", "point"), [(623, 9, "G9"), (634, 7, "E3")])
def test_an_exact_count_can_be_listed_though_a_move_makes_it_harder_to_count(seed, side, point):
    board = crowded_board(seed, side)
    moves, orders = counts(board, point, "no-self-atari")
    listed = set(islice(goeval.capture_orders(board, point, "no-self-atari"), 400))
    assert [len(order) for order in listed] == [moves] * min(orders, 400)
