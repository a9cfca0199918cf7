"""How hard a problem is: how unlikely a person is to find its line, and how unsure goeval was."""

import math
from statistics import fmean

from goeval.go.board import Board
from goeval.status.solution import Solution

_BEGINNER = -17
_MOST_MOVES = 9
# A part is at its hardest with a line that one in so many finds, or with so many first moves.
_RAREST, _MOST_CHOICES = 1000, 20
_FEWEST_STONES, _MOST_STONES = 10, 50


def difficulty(board: Board, found: Solution) -> float:
    """From 1 to 10: the mean of the line's rarity, the choices, the size and the doubt."""
    from goeval.play.people import around, chances_near  # NumPy is too slow for start-up

    board, line = board.copy(), (found.best_try or found.line or (found.move,))[:_MOST_MOVES]
    board.to_play, place = found.to_play, [*found.stones, *found.against, *line]
    stones = sum(board[point] is not None for point in around(board, place))
    finding, choices = 1.0, 0.0
    for turn, move in enumerate(line):
        if move == "PASS" or not board.is_legal(board.to_play, move):
            break
        if turn % 2 == 0:
            chances = chances_near(board, place, _BEGINNER)
            finding *= sum(chances.get(m, 0.0) for m in (move, *(() if turn else found.also)))
            if turn == 0:
                choices = -sum(chance * math.log(chance) for chance in chances.values() if chance)
        board.play(board.to_play, move)
    rarity = -math.log(max(finding, 1 / _RAREST), _RAREST)
    size = math.log(max(stones / _FEWEST_STONES, 1), _MOST_STONES / _FEWEST_STONES)
    parts = rarity, choices / math.log(_MOST_CHOICES), size, 2 * (1 - found.confidence)
    return round(1 + 9 * fmean(min(part, 1) for part in parts), 1)
