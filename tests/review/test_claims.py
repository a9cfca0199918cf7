"""Whatever a review says of the board is so."""

import random
from dataclasses import replace

import pytest
from claims import check
from composed import GAMES, blind_review
from sgfmill import common, sgf

import goeval


def beginners_game(seed, size=9, length=56):
    chance, game, board = random.Random(seed), sgf.Sgf_game(size), goeval.Board(size)
    for _ in range(length):
        moves = goeval.human_moves(board, rank="20k")
        (move,) = chance.choices([*moves], [*moves.values()])
        game.extend_main_sequence().set_move(board.to_play, common.move_from_vertex(move, size))
        board.play(board.to_play, move)
    return goeval.load(game.serialise())


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
def test_every_claim_in_the_review_of_a_generated_game(seed):
    record = beginners_game(seed)
    review = goeval.review_game(record, effort=0.4)
    assert review.moments
    for moment in filter(None, [*review.moments, review.turning_point]):
        check(record.board(moment.move - 1), moment)
        assert moment.points == review.per_move[moment.move - 1].points
    for group in review.groups:
        if group.last_chance:
            assert group.history[-1].status in ("dead", "captured")
            states = [s for s in group.history if s.move < group.last_chance.move]
            assert states[-1].status != "dead"


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("12 stones", "11 stones"),
        ("at A3", "at B1"),
        ("eyes at B1 and D1", "eyes at B1 and G1"),
        ("are shut in, and C1 is the vital point", "are in atari"),
        ("are shut in, and C1 is the vital point", "are caught in a ladder"),
        ("are shut in", "are lovely"),
        ("are shut in, and C1 is the vital point", "were safe without this move"),
        (
            "White's 12 stones at A3 are shut in, and C1 is the vital point",
            "D10 is an overplay: the stone can be captured",
        ),
        (
            "White's 12 stones at A3 are shut in, and C1 is the vital point",
            "D10 comes at White's 12 stones at A3 from the wrong side",
        ),
    ],
)
def test_the_checker_catches_a_false_claim(true, false):
    data = GAMES["leaves a straight three"].sgf()
    board, (moment,) = goeval.load(data).board(0), blind_review(data, effort=0.3).moments
    check(board, moment)
    assert true in moment.explanation
    with pytest.raises(AssertionError):
        check(board, replace(moment, explanation=moment.explanation.replace(true, false)))
