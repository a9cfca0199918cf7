import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import oracle
import pytest

import goeval
from goeval import Board, GoevalError, feature_planes
from goeval._core.board import is_consistent


@pytest.fixture(scope="module")
def boards():
    rng = random.Random(1)
    positions = [oracle.random_position(rng, 6, 5, rng.randint(4, 25)) for _ in range(60)]
    return [Board.from_diagram("\n".join(rows)) for rows in positions]


def test_each_plane_says_what_the_single_calls_say(boards):
    planes = feature_planes(boards)
    assert (planes.shape, planes.dtype) == ((60, 7, 5, 6), np.float32)
    assert planes[:, 5].any()
    for board, (black, white, liberties, raw, careful, alive, rough) in zip(
        boards, planes, strict=True
    ):
        rows, stones = board.to_diagram().split(), board.to_array()
        assert np.array_equal(black - white, stones)
        for point in oracle.points(rows):
            assert liberties[point] == (len(oracle.string(rows, point)[1]) if stones[point] else 0)
        values, exact = goeval.entropy_map(board, "no-self-atari", return_exact=True)
        assert np.allclose(careful, np.where(stones, values, 0))
        assert np.allclose(raw, np.where(stones, goeval.entropy_map(board), 0))
        assert np.array_equal(alive, np.isinf(raw))
        assert np.array_equal(rough, ~exact)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_arrays_threads_and_a_choice_of_planes_change_nothing(boards, threads):
    stack = np.asfortranarray([board.to_array() for board in boards], dtype=float)
    chosen = feature_planes(stack, planes=["pass-alive", "entropy", "black"], threads=threads)
    assert np.array_equal(chosen, feature_planes(boards, threads=1)[:, [5, 3, 0]])


def test_a_record_gives_a_plane_for_every_position():
    record = goeval.load(b"(;SZ[4:3]AB[ba];W[aa];B[ab];AW[dc];W[];B[cc])")
    positions = [record.board(move) for move in range(5)]
    assert np.array_equal(record.feature_planes(), feature_planes(positions))


def test_an_empty_stack_has_a_shape():
    assert feature_planes(np.zeros((0, 9, 7))).shape == (0, 7, 9, 7)


@pytest.mark.parametrize("threads", [1, 4])
def test_the_first_illegal_position_is_refused_by_index(threads):
    stack = np.zeros((200, 3, 3), np.int8)
    stack[[77, 78, 150], :2, :2] = [[1, -1], [-1, 0]]
    with pytest.raises(GoevalError, match="board 77: the string at A3 has no liberties"):
        feature_planes(stack, threads=threads)


@pytest.mark.parametrize(
    ("given", "options", "cause"),
    [
        ([[[0, 0], [0, 0]], [[0, 2], [0, 0]]], {}, r"board 1: it has 2 at \(0, 1\)"),
        (np.full((1, 2, 2), np.nan), {}, "board 0: it has nan"),
        (np.zeros((9, 9)), {}, "3-D array"),
        (np.zeros((1, 26, 26)), {}, "2 to 25"),
        (Board(9), {}, r"pass \[board\]"),
        ([Board(9), Board(13)], {}, "board 1: its size"),
        ([Board(9), None], {}, "board 1: None"),
        ([Board(9)], {"planes": ["eyes"]}, "'eyes'"),
        ([Board(9)], {"planes": ["black"] * 9}, "repeated"),
        ([Board(9)], {"planes": "black"}, "list of names"),
        ([Board(9)], {"threads": 0}, "threads"),
    ],
)
def test_bad_input_names_its_cause(given, options, cause):
    with pytest.raises(GoevalError, match=cause):
        feature_planes(given, **options)


def test_searches_in_threads_give_what_they_give_alone(boards):
    def read(board):
        return goeval.search(board, board.strings()[0].stones[0], 5)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, boards)) == list(map(read, boards))


def test_threads_that_share_a_board_leave_it_sound():
    board = Board(5)

    def meddle(seed):
        rng = random.Random(seed)
        for _ in range(1500):
            point = rng.randrange(5), rng.randrange(5)
            with suppress(GoevalError):
                board.play(rng.choice("bw"), point)
                goeval.search(board, point, 2)
                goeval.entropy(board, point)
                feature_planes([board], planes=["entropy"])
                if rng.random() < 0.4:
                    board.undo()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(meddle, range(4)))
    assert is_consistent(board)
