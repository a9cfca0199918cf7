"""The entropy of capturing one string."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from goeval._core import entropy as core
from goeval._core.board import stone_of
from goeval._core.reading import THREATS
from goeval._core.truth import NO, UNKNOWN, YES
from goeval.errors import GoevalError
from goeval.estimate.chances import Chances
from goeval.estimate.context import Context
from goeval.go.board import Board, Point, check_board
from goeval.go.budget import HALF, Budget
from goeval.go.position import Chain, Position
from goeval.pickles import stored
from goeval.reading.capture import SHORT_OF_LIBERTIES
from goeval.reading.certainty import Assumed, Certainty
from goeval.reading.fight import Fight
from goeval.reading.read import Detail, read

_VARIANTS = (*core.VARIANTS, "alternating")


@stored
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


def check_variant(variant: object) -> None:
    if not isinstance(variant, str) or variant not in _VARIANTS:
        raise GoevalError(f"{variant!r:.40} is not a variant: choose from {', '.join(_VARIANTS)}")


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
    check_board(board)
    check_variant(variant)
    if variant != "alternating":
        return Entropy(*core.string_entropy(board, point, variant))
    position = Position(board)
    chain = position.chain(stone_of(position.board, point))
    return effective_liberties(position, chain, Budget(time, nodes))


def entropies(board: Board, variant: str, budget: Budget) -> list[Entropy]:
    """Of each of `board.strings()`. The alternating variant shares the budget among them."""
    check_variant(variant)
    if variant != "alternating":
        return [entropy(board, string.stones[0], variant) for string in board.strings()]
    position = Position(board)
    chances, found, unread = Chances(position, Context()), {}, []
    for chain in position.chains():
        if position.is_pass_alive(chain):
            found[chain] = effective_liberties(position, chain, budget.at_most(1))
        elif len(chain.liberties) > SHORT_OF_LIBERTIES and chances.is_safe(chain):
            found[chain] = _of(math.inf, False, "estimated")
        else:
            found[chain] = _of(len(chain.liberties), False, "estimated")
            unread.append(chain)
    # Few liberties are quickly read, and what those strings leave goes to the others.
    for chain, share in budget.shares(sorted(unread, key=lambda chain: len(chain.liberties))):
        found[chain] = effective_liberties(position, chain, share)
    return [found[chain] for chain in position.chains()]


def effective_liberties(position: Position, chain: Chain, budget: Budget) -> Entropy:
    """The attacker's moves less the defender's, with best play on both sides.

    A string has more than k of them exactly when its owner can pass k times and not be captured,
    which makes it one more yes/no question for the reader.
    """
    fight = Fight(position, (chain,), table_mb=budget.table_mb)
    if position.is_pass_alive(chain):
        return _of(math.inf, False, fight.assumed.certainty)
    result = read(fight, 3 - chain.colour, budget.part(HALF), Detail.GRADE)
    if not result.grade:
        return _of(math.inf, False, result.certainty)

    ko = bool(result.grade.ko)
    for count in itertools.count(len(chain.liberties)):
        question = replace(result.question, passes=count)
        found = question.prove(THREATS, budget)
        result = result.assuming(Assumed.unless_exact(found.exact))
        if found.wins is not NO or budget.is_spent:
            break
    if found.wins is not YES:  # it has at least so many
        return _of(count + (found.wins is NO), ko, "estimated")
    if not (ko or found.ko_free):
        outright = result.verdict_of(question.prove(-THREATS, budget))
        ko = outright is not YES
        result = result.assuming(Assumed.unless_exact(outright is not UNKNOWN))
    return _of(count, ko, result.certainty)


def _of(count: float, ko: bool, certainty: Certainty) -> Entropy:
    rest = certainty != "estimated", count, ko, certainty
    if math.isinf(count):
        return Entropy(None, 0, math.inf, *rest)
    moves = int(count)
    orders = math.factorial(moves)
    return Entropy(moves, orders, moves * math.log(moves) - math.log(orders), *rest)


def capture_orders(board: Board, point: Point, variant: str = "raw") -> Iterator[tuple[str, ...]]:
    """Lazily, the sequences that `entropy` counts. Later changes to `board` do not affect them.

    Iterating raises GoevalError if the count is only an estimate.
    """
    check_board(board)
    return core.Capture(board, point, variant).orders()
