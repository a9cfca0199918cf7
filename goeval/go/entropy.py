"""The entropy of capturing one string."""

from collections.abc import Iterator
from dataclasses import dataclass

from goeval._core import entropy as core
from goeval.go.board import Board, Point


@dataclass(frozen=True, slots=True)
class Entropy:
    """A string falls to `moves` moves in `orders` ways, and `value` is n ln n - ln c.

    If it cannot be captured, `moves` is None, `orders` 0 and `value` infinite. When `exact` is
    false the count was too much work, and all three are estimates.
    """

    moves: int | None
    orders: int
    value: float
    exact: bool
    effective_liberties: float | None = None


def entropy(board: Board, point: Point, variant: str = "raw") -> Entropy:
    """How hard the string at `point` is to capture while its owner never answers.

    "raw" allows every legal move, and is infinite exactly when the string is pass-alive.
    "no-self-atari" allows only moves that capture or keep two liberties; infinite then means
    "not without a sacrifice", which is not the same as alive.
    """
    return Entropy(*core.string_entropy(board, point, variant))


def capture_orders(board: Board, point: Point, variant: str = "raw") -> Iterator[tuple[str, ...]]:
    """Lazily, the sequences that `entropy` counts. Later changes to `board` do not affect them.

    Iterating raises GoevalError if the count is only an estimate.
    """
    return core.Capture(board, point, variant).orders()
