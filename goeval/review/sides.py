"""Which stones a move is about: of those whose ownership swings, the ones that explain its cost."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from goeval._core import board as core
from goeval.estimate.inputs import index_of
from goeval.go.board import Board, Colour, String
from goeval.go.position import EDGE, EMPTY, SIDES, Position
from goeval.review.comparing import NEAR, TURNED, Comparison
from goeval.review.following import FEWEST_STONES, distance, distances

TOUCHING = 1.5  # beside, or diagonal
FEW_LIBERTIES, FEW_STONES = 3, 2
_STEPS, _MOST_STEPS = 3, 6
_LEAST_PART = 0.4  # of the cost, that must lie around the stones if they are to explain it


class Side(NamedTuple):
    """Strings that share liberties and a fate. The `weight` is their swing, over all `stones`."""

    colour: Colour
    strings: list[String]
    stones: list[str]
    weight: float

    @property
    def swing(self) -> float:
        return self.weight / len(self.stones)

    def gap(self, board: Board, stones: Collection[str]) -> float:
        return float(distances(board, stones)[[index_of(board, p) for p in self.stones]].min())


def weight(move: Comparison, string: String) -> float:
    return move.swings[string] * len(string.stones)


def sides(move: Comparison, least: float) -> Iterator[Side]:
    """Those whose ownership swings so much, the one with the weightiest string first."""
    swings = move.swings
    left = sorted((s for s in swings if swings[s] >= least), key=lambda s: -weight(move, s))
    while left:
        found = [first := left[0]]
        alike = [
            s for s in left if s.colour == first.colour and 0.5 <= swings[s] / swings[first] <= 2
        ]
        for string in found:
            found += [s for s in alike if s not in found and {*s.liberties} & {*string.liberties}]
        left = [string for string in left if string not in found]
        stones = [stone for string in found for stone in string.stones]
        yield Side(first.colour, found, stones, sum(weight(move, string) for string in found))


def relevance(move: Comparison, side: Side) -> float:
    """Stones explain a move if much of its cost lies around them, the more so the nearer it is."""
    board, stones, is_turned = move.board, side.stones, side.swing >= 2 * TURNED
    is_loose = not stones[FEW_STONES:] and all(s.liberties[FEW_LIBERTIES:] for s in side.strings)
    is_cause = move.swing[distances(board, stones) <= NEAR].sum() >= _LEAST_PART * move.points
    if not is_cause or (is_loose and not is_turned):
        return 0.0
    is_self_inflicted = is_turned and all(
        bears_on(move, p, stones) for p in (move.played, move.reply)
    )
    if not (is_self_inflicted or bears_on(move, move.better, stones)):
        return 0.0
    gap = max(min(distance(board, key, stones) for key in (move.better, move.reply)), TOUCHING)
    plainness = 4 if in_atari(move, side) else 1 / 4 if is_loose else 1
    return plainness * side.weight * math.sqrt(side.swing) / gap**2


def in_atari(move: Comparison, side: Side) -> list[String]:
    """The string that either line starts by capturing or saving: that is plainer than any fight."""
    taken = [s for s in side.strings if s.liberties in ((move.better,), (move.reply,))]
    return sorted(taken, key=lambda string: -len(string.stones))[:1]


def bears_on(move: Comparison, point: str, stones: Collection[str]) -> bool:
    """Is it a few steps from them, with no wall between? A group that dies may do so running."""
    board, position = move.board, Position(move.board)
    swing = move.swing[[index_of(board, stone) for stone in stones]].mean()
    reached = {core.point_of(board, stone) for stone in stones}
    colours = {EMPTY, *(position.colour[p] for p in reached)}

    def is_wall(p: int) -> bool:
        is_other = position.colour[p] not in colours
        return is_other and (
            position.colour[p] == EDGE or len(position.chain(p).liberties) > FEW_LIBERTIES
        )

    for _ in range(_MOST_STEPS if swing >= 2 * TURNED and len(stones) >= FEWEST_STONES else _STEPS):
        reached |= {p + side for p in reached for side in SIDES if not is_wall(p + side)}
    return core.point_of(board, point) in reached
