"""What a person of a given rank would play, by the built-in network."""

from collections.abc import Callable, Iterable
from random import Random

import numpy as np
from numpy.typing import NDArray

from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimate
from goeval.estimate.inputs import index_of, move_names
from goeval.go.board import Board, check_board
from goeval.play.ranks import parse_rank

_BANDS = np.array([-17.0, -8.0, -2.0, 3.0])  # the middle rank of each of the network's
_RARE = 0.03  # of the likeliest move's chance: the long tail is the network's doubt, not people's
_NOTHING_LEFT = 1.0  # points that a pass would lose


def human_moves(board: Board, rank: str = "10k") -> dict[str, float]:
    """Each legal move's chance to be played by a person of that rank, the likeliest first."""
    check_board(board)
    level = parse_rank(rank)
    return human_chances(board, Context().estimate([board], 8)[0], level)


def human_chances(board: Board, estimate: Estimate, rank: float) -> dict[str, float]:
    """The same from an estimate in hand."""
    passing = float(estimate.policy[-1])  # the records do not tell when people pass
    chances = np.append(_at_rank(_human(board, estimate), rank) * (1 - passing), [passing])
    names, colour = move_names(board.size), board.to_play
    order = np.argsort(-chances, kind="stable")
    legal = {names[i]: float(chances[i]) for i in order if board.is_legal(colour, names[i])}
    total = sum(legal.values())
    return {move: chance / total for move, chance in legal.items()}


def around(board: Board, points: Iterable[str]) -> set[str]:
    """The vertices within two lines of any of these."""
    grid, near = np.array(move_names(board.size)[:-1]).reshape(board.size[::-1]), set[str]()
    for point in set(points) - {"PASS"}:
        row, column = divmod(index_of(board, point), board.size[0])
        near.update(
            grid[max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3].ravel().tolist()
        )
    return near


def chances_near(board: Board, points: Iterable[str], rank: float) -> dict[str, float]:
    """For a person who knows that the move is to be found around these points."""
    near = around(board, points)
    chances = human_chances(board, Context().estimate([board])[0], rank)
    local = {m: p for m, p in chances.items() if m in near}
    total = sum(local.values()) or 1.0
    return {move: chance / total for move, chance in local.items()}


def _human(board: Board, estimate: Estimate) -> NDArray[np.float32]:
    """Where an estimate lacks it, as another estimator's does, the built-in network is asked."""
    human = Context().estimate([board])[0].human if estimate.human is None else estimate.human
    assert human is not None
    return human


def _at_rank(human: NDArray[np.float32], rank: float) -> NDArray[np.float64]:
    """The log chances follow a line through the two nearest bands, past the outer ones too."""
    upper = int(np.clip(np.searchsorted(_BANDS, rank), 1, len(_BANDS) - 1))
    share = (rank - _BANDS[upper - 1]) / (_BANDS[upper] - _BANDS[upper - 1])
    weaker, stronger = np.log(human[upper - 1 : upper + 1].astype(float) + 1e-30)
    logs = weaker + share * (stronger - weaker)
    chances: NDArray[np.float64] = np.exp(logs - np.logaddexp.reduce(logs))
    return chances


def evidence(board: Board, move: str, estimate: Estimate) -> list[float]:
    """The mean rank of those who would play this move, were all four bands alike in number.

    A pass gives none, nor does any board but 19x19, on which the network saw people play.
    """
    if move == "PASS" or board.size != (19, 19):
        return []
    chances = _human(board, estimate)[:, index_of(board, move)] + 1e-6
    return [float(np.average(_BANDS, weights=chances))]


class Person:
    """A sparring partner. With a seed, the same moves get the same answers."""

    def __init__(self, rank: int, seed: int | None = None) -> None:
        self._rank, self._random = rank, Random(seed)

    def choose(self, board: Board, is_allowed: Callable[[str], bool]) -> str | None:
        """None when the game may be over, which is for the engine to judge."""
        (estimate,) = Context().estimate([board])
        assert estimate.cost is not None
        chances = human_chances(board, estimate, self._rank)
        least = _RARE * max(chances.values())
        if chances["PASS"] > least or estimate.cost[-1] < _NOTHING_LEFT:
            return None
        likely = {m: chance for m, chance in chances.items() if chance > least and is_allowed(m)}
        return self._random.choices([*likely], [*likely.values()])[0] if likely else None
