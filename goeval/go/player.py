"""Chooses a move: the fights are read first, and the whole-board search is told what they hold."""

from collections import defaultdict

from goeval._core import player
from goeval._core.board import PASS_POINT, colour_of
from goeval.go.board import Board
from goeval.go.fights import find_fights
from goeval.go.reading.budget import Budget
from goeval.go.status import Groups

_FOR_FIGHTS = 0.4  # of the limit
_HURRY = 0.02  # seconds: with fewer, there is no time to look for fights


def choose_move(board: Board, colour: str, seconds: float | None, nodes: int | None) -> str:
    """A vertex or "PASS"."""
    if seconds is not None and seconds < _HURRY:
        return player.choose_move(board, colour, seconds, nodes)
    budget = Budget(seconds, nodes)
    stakes = defaultdict[int, float](float)
    for stake, fight in find_fights(Groups(board), budget.part(_FOR_FIGHTS)):
        move = fight.defence if fight.colour == colour_of(colour) else fight.attack
        if move != PASS_POINT and fight.finished:
            stakes[move] += stake / (1 + fight.ko) / (1 + (fight.certainty == "estimated"))
    seconds_left, nodes_left, _ = budget.limits()
    if seconds is not None:
        seconds = max(seconds_left, seconds * (1 - _FOR_FIGHTS) / 2)
    return player.choose_move(board, colour, seconds, nodes_left, dict(stakes))
