"""Where a mistake is told: a lesson has one place, at which the two lines differ most."""

import numpy as np

from goeval.estimate.chances import LIKELY
from goeval.estimate.inputs import index_of, vertex_at
from goeval.review.comparing import NEAR, Comparison
from goeval.review.following import distance, distances, sign
from goeval.review.sides import bears_on
from goeval.review.stakes import scene
from goeval.words.facts import Area, Stake

AROUND = 4.3  # the distance within which two moves are in one area
_LEAST_AREA = 1.0  # points


def swing_around(move: Comparison, *points: str) -> float:
    """How many more points the better move gets there."""
    return float(move.swing[distances(move.board, points) <= AROUND].sum())


def meets_reply(move: Comparison, stake: Stake | None, point: str) -> bool:
    """Is this in the area, or the fight, in which the opponent replies?"""
    is_fight = stake and all(bears_on(move, p, scene(stake)) for p in (point, move.reply))
    return is_fight or distance(move.board, point, [move.reply]) <= AROUND


def key_moves(move: Comparison, stake: Stake | None) -> list[str]:
    """The better move, the reply, or both: those that are at the place of the lesson."""
    board, both = move.board, [move.better, move.reply]
    is_decided = stake and {stake.kept, stake.lost} == {"alive", "dead"}
    if move.lost.line[1:2] == (move.better,) and not is_decided:
        return both[:1]  # the reply only answers, and leaves the better move to be played
    if stake:
        return [point for point in both if bears_on(move, point, scene(stake))]
    if meets_reply(move, stake, move.better):
        return both
    is_answered = distance(board, move.reply, [move.played]) <= NEAR
    return [max(both[: 1 + is_answered], key=lambda point: swing_around(move, point))]


def area_of(move: Comparison, keys: list[str]) -> Area | None:
    """Around the key moves, if the difference between the lines shows there."""
    board, (columns, rows) = move.board, move.board.size
    is_there = (distances(board, keys) <= AROUND) & (board.to_array().ravel() == 0)
    played = {move.better, *move.kept.line[:2], *move.lost.line[:3]} - {"PASS"}
    is_there[[index_of(board, point) for point in played]] = False
    weights = move.swing.clip(min=0) ** 2 * is_there
    if (points := swing_around(move, *keys)) < _LEAST_AREA or not weights.any():
        return None
    kept, lost = (
        (1 + sign(move.colour) * np.average(each.owners, weights=weights)) / 2
        for each in (move.kept, move.lost)
    )
    row, column = np.average(np.divmod(np.arange(weights.size), columns), 1, weights) + 0.5
    ninth = 3 * int(3 * row / rows) + int(3 * column / columns)
    is_inside = np.pad(np.ones((rows - 2, columns - 2)), 1, constant_values=0.1).ravel()
    middle = vertex_at(board, int((weights * is_inside).argmax()))
    return Area(ninth, middle, points, bool(kept >= LIKELY), bool(lost <= 1 - LIKELY))
