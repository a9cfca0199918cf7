"""Local fights from games, most of them alone on the board as in a book."""

import numpy as np

from goeval import Board
from goeval.go.board import opponent
from training.network.cutting import (
    around,
    book_moves,
    cut_out,
    distances,
    framed,
    small_groups,
)
from training.network.lines import Answer, Focus, Line, Mask, Material, Position, Stones, set_up
from training.network.mining import mine, tip

_FIGHTS = 3  # from one position of a game
_FEWEST_STONES = 3  # of each colour
_FRAMED = 0.25  # the share of problems that have the rest of the board filled


def fight(material: Material) -> Line:
    """The stones stay in their game, and both sides keep to them."""
    board, rng = material.game_position(0.2), material.rng
    answer = yield Position(board)
    for _ in range(_FIGHTS):
        centre, stones = _centre(board, answer, rng), board.to_array()
        start = set_up(stones, opponent(board.to_play)) if rng.random() < 0.4 else board
        focus = Focus(centre, distances(stones, centre) <= rng.uniform(2.5, 4.9))
        yield from mine(material, start, focus)


def problem(material: Material) -> Line:
    """Whatever is near some point: a race, a cut, stones to capture or an endgame move."""
    board, rng = material.game_position(0.2), material.rng
    answer = yield Position(board)
    for _ in range(_FIGHTS):
        centre, reach = _centre(board, answer, rng), rng.uniform(2.4, 5.2)
        distance = distances(board.to_array(), centre)
        stones = cut_out(board.to_array(), distance <= reach)
        stake = (stones == stones[centre]) & (stones != 0) & (distance <= rng.uniform(1, 3))
        focus = Focus(centre, distance <= reach + 1.5)
        yield from _alone(material, stones, focus, stake & (rng.random() < 0.65))


def life_and_death(material: Material) -> Line:
    """A small group and its walls."""
    board, rng = material.game_position(0.45), material.rng
    answer = yield Position(board)
    stones, sign = board.to_array(), 1 if board.to_play == "b" else -1
    groups = small_groups(stones, sign * answer.ownership.reshape(stones.shape))
    for k in rng.permutation(2 * len(groups))[:_FIGHTS] // 2:
        group, (row, column) = groups[k], np.argwhere(groups[k]).mean(0).round().astype(int)
        stake = group & (stones == np.sign(stones[group].sum()))
        focus = Focus((row, column), around(group, 2))
        yield from _alone(material, cut_out(stones, focus.points), focus, stake)


def _alone(material: Material, stones: Stones, focus: Focus, stake: Mask) -> Line:
    """If there are stones at `stake`, it is first changed so that they hang on the next move."""
    if min((stones > 0).sum(), (stones < 0).sum()) < _FEWEST_STONES:
        return
    focus = focus._replace(points=focus.points & book_moves(stones))
    if material.rng.random() < _FRAMED:
        stones = framed(stones)
    board = set_up(stones, material.rng.choice(["b", "w"]))
    if stake.any():
        board = yield from tip(material, board, focus, stake)
    yield from mine(material, board, focus)


def _centre(board: Board, answer: Answer, rng: np.random.Generator) -> tuple[int, int]:
    """A stone in doubt, a dead one, a good move or any stone, and more often near the edge."""
    stones = board.to_array() * (1 if board.to_play == "b" else -1)
    is_stone, survival = (stones != 0).ravel(), stones.ravel() * answer.ownership
    kinds = [
        is_stone * (1.02 - np.abs(survival)) ** 2,
        is_stone * (1.02 - survival).clip(max=1) ** 2,
        np.exp(answer.teacher[:-1] / 2),
        is_stone,
    ]
    down, across = (np.minimum(np.arange(n), np.arange(n)[::-1]) for n in stones.shape)
    nearness = np.outer(1 + 2 * (down < 4), 1 + 2 * (across < 4)).ravel()
    weights = (kinds[rng.choice(len(kinds), p=[0.35, 0.35, 0.15, 0.15])] + 1e-9) * nearness
    return divmod(int((weights / rng.exponential(size=len(weights))).argmax()), stones.shape[1])
