"""The entropy of capturing one string."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from goeval._core import entropy as core
from goeval._core.board import stone_of
from goeval.go.board import Board, Point
from goeval.go.reading.alternating import effective_liberties
from goeval.go.reading.budget import Budget
from goeval.go.reading.layout import Layout
from goeval.go.reading.verdict import Certainty


@dataclass(frozen=True, slots=True)
class Entropy:
    """A string falls to `moves` moves in `orders` ways, and `value` is n ln n - ln c.

    If it cannot be captured, `moves` is None, `orders` 0 and `value` infinite. When `exact` is
    false the count was too much work, and all three are estimates.

    Only the alternating variant sets the rest: `ko` says that the count would be higher if the
    attacker did not win every ko, and `certainty` is that of `solve`.
    """

    moves: int | None
    orders: int
    value: float
    exact: bool
    effective_liberties: float | None = None
    ko: bool = False
    certainty: Certainty | None = None


def entropy(
    board: Board,
    point: Point,
    variant: str = "raw",
    *,
    time: float | None = None,
    nodes: int | None = None,
) -> Entropy:
    """How hard the string at `point` is to capture. In the static variants its owner never answers.

    "raw" allows every legal move, and is infinite exactly when the string is pass-alive.
    "no-self-atari" allows only moves that capture or keep two liberties; infinite then means
    "not without a sacrifice", which is not the same as alive.
    "alternating" has both sides play their best, within the `time` and `nodes` of `solve`.
    """
    if variant != "alternating":
        return Entropy(*core.string_entropy(board, point, variant))
    layout = Layout(board)
    found = effective_liberties(layout, stone_of(layout.board, point), Budget(time, nodes))
    rest = found.certainty != "estimated", found.count, found.ko, found.certainty
    if math.isinf(found.count):
        return Entropy(None, 0, math.inf, *rest)
    moves = int(found.count)
    orders = math.factorial(moves)
    return Entropy(moves, orders, moves * math.log(moves) - math.log(orders), *rest)


def capture_orders(board: Board, point: Point, variant: str = "raw") -> Iterator[tuple[str, ...]]:
    """Lazily, the sequences that `entropy` counts. Later changes to `board` do not affect them.

    Iterating raises GoevalError if the count is only an estimate.
    """
    return core.Capture(board, point, variant).orders()
