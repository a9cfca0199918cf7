"""Following the groups through a game."""

from pathlib import Path

import goeval
from goeval.go import position
from goeval.go.position import Position

GAME = Path(__file__).parents[2] / "sgf_samples" / "game-19x19-handicap.sgf"


def groups_of(laid):
    return {frozenset(s for chain in group for s in chain.stones) for group in laid.groups()}


def test_cuts_read_earlier_give_nearly_the_same_groups_for_far_less_reading(monkeypatch):
    readings, reader = [], position.ConnectionReader
    monkeypatch.setattr(position, "ConnectionReader", lambda *a: readings.append(a) or reader(*a))
    record = goeval.load(GAME)
    boards = [record.board(move) for move in range(60, 140)]
    afresh = [groups_of(Position(board)) for board in boards]
    all_read = len(readings)
    readings.clear()
    failed_cuts, differing = {}, 0
    for board, groups in zip(boards, afresh, strict=True):
        differing += len(groups - groups_of(Position(board, failed_cuts)))
    assert 0 < len(readings) < all_read / 2
    assert differing <= 0.02 * sum(map(len, afresh))
