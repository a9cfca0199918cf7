"""The result of a game: which stones are dead, the count, and whether there is more to play."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Protocol, runtime_checkable

from goeval._core import board as core
from goeval.errors import GoevalError
from goeval.estimate.chances import Fate, fate_of
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.estimate.inputs import index_of
from goeval.go.board import Board, Colour, ends_in_passes
from goeval.go.budget import Budget
from goeval.go.counting import Count, count, final_count, lead_of
from goeval.go.position import SIDES, Position
from goeval.go.symmetry import upright
from goeval.pickles import stored
from goeval.rules import Terms, parse_rules
from goeval.status.groups import Assessment, Group, assess

_OWNED = 0.5  # the ownership at which a point is somebody's
_MOST_OPEN = 0.04  # of the board; with more of it open, the estimate is better than a count


@runtime_checkable
class Game(Protocol):
    """What scoring needs of a `Record`."""

    @property
    def terms(self) -> Terms: ...
    @property
    def result(self) -> str | None: ...
    def board(self, move: int | None = None) -> Board: ...


@stored
@dataclass(frozen=True, slots=True)
class Score:
    """`lead` is Black's, after komi and handicap compensation, and `result` says it as SGF does.

    `points` are each side's `territory`, with its prisoners or its stones as the rules have it,
    and `extras` its button, group tax or tie. `inferred` tells of terms that the record left out.
    Unless the game is `finished`, `unsettled` has the stones and points that are still to be played
    for. `counted` is False if they are so many that `lead` is the estimator's, and not a count.
    """

    result: str
    lead: float
    rules: str
    komi: float
    compensation: int
    points: dict[Colour, int]
    dead: tuple[str, ...]
    seki: tuple[str, ...]
    territory: dict[Colour, tuple[str, ...]]
    dame: tuple[str, ...]
    finished: bool
    unsettled: tuple[str, ...]
    counted: bool
    recorded: str | None = None
    extras: dict[Colour, dict[str, float]] = field(default_factory=lambda: {"b": {}, "w": {}})
    inferred: tuple[str, ...] = ()


def score(
    game: Game | Board,
    *,
    rules: str | None = None,
    komi: float | None = None,
    handicap: int | None = None,
    move: int | None = None,
    estimator: Estimator | None = None,
    time: float | None = None,
    nodes: int | None = None,
) -> Score:
    """Counts a record, at its end or after `move`, or a board.

    `rules`, `komi` and `handicap` default to the record's, or else to area counting and 0.
    """
    recorded = None
    if isinstance(game, Board):
        if move is not None:
            raise GoevalError("move is for a record, not a board")
        board, terms = game, Terms()
    elif isinstance(game, Game):
        board, terms, recorded = game.board(move), game.terms, game.result
    else:
        raise GoevalError(f"expected a Record or a Board, not {game!r:.40}")
    if not (komi is None or (isinstance(komi, float | Real) and abs(komi) < 1e9)):
        raise GoevalError(f"komi must be a number, not {komi!r:.40}")
    if not (handicap is None or (isinstance(handicap, int | Integral) and 0 <= handicap < 1000)):
        raise GoevalError(f"handicap must be a number of stones, not {handicap!r:.40}")
    given = None if komi is None else float(komi), None if handicap is None else int(handicap)
    terms = terms.overruled(None if rules is None else parse_rules(rules), *given)
    found = score_board(board, terms, estimator, Budget(time, nodes))
    return replace(found, recorded=recorded, inferred=tuple(terms.inferred.values()))


def score_board(board: Board, terms: Terms, estimator: Estimator | None, budget: Budget) -> Score:
    """It is judged in one orientation, so that no limit can make the count depend on that."""
    given, (turned, back) = board, upright(board)
    board, rules = turned, terms.rules
    seen = assess(board, Context.of(terms, estimator), budget)
    dead, seki = _dead(board, seen), _stones(seen, "seki")
    counted = count(board, dead, seki, rules)
    open_points = _open_points(board, counted, seen)
    # Two passes end the game, whatever is left open. An empty board has nothing to estimate.
    is_over = ends_in_passes(board, 2) or not seen.groups
    most_open = math.prod(board.size) * (1 if is_over else _MOST_OPEN)
    is_countable = len(open_points) <= most_open
    if is_countable:
        counted = final_count(board, dead, seki, rules)
    else:  # play goes on, so whatever hangs on a move stays
        counted = count(board, dead := _stones(seen, "dead"), seki, rules)
    at_stake = _stones(seen, "unsettled") - counted.seki

    def in_order(points: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(map(back.__getitem__, points), key=lambda p: index_of(given, p)))

    margin = counted.margin if is_countable else round(seen.lead + terms.whole_komi)
    lead, extras = lead_of(board, margin, counted.tax, terms)
    return Score(
        f"{'B' if lead > 0 else 'W'}+{abs(lead):g}" if lead else "0",
        lead,
        rules.name,
        terms.komi,
        terms.compensation,
        counted.points,
        in_order(dead),
        in_order(counted.seki - dead),
        {colour: in_order(points) for colour, points in counted.territory.items()},
        in_order(counted.neutral),
        is_countable and not (at_stake or open_points),
        in_order(at_stake | open_points),
        is_countable,
        extras=extras,
    )


def _stones(seen: Assessment, status: Fate) -> frozenset[str]:
    return frozenset(s for group in seen.groups if group.status == status for s in group.stones)


def _dead(board: Board, seen: Assessment) -> frozenset[str]:
    """Stones that are proved able to live stay. For a guess, it is nobody's turn."""
    chances = (1 + (seen.ownership + seen.ownership_after_pass) / 2 * board.to_array()).ravel() / 2
    dead = _stones(seen, "dead")
    for group in filter(_is_in_doubt, seen.groups):
        if fate_of(chances[[index_of(board, stone) for stone in group.stones]].mean()) == "dead":
            dead = dead.union(group.stones)
    return dead


def _is_in_doubt(group: Group) -> bool:
    """Reading cannot say who wins a ko."""
    return group.status == "unsettled" and (group.certainty == "estimated" or group.ko)


def _open_points(board: Board, counted: Count, seen: Assessment) -> set[str]:
    """Those that the count and the estimator give to different sides, dame apart."""
    owners = (seen.ownership + seen.ownership_after_pass).ravel() / 2
    found = set()
    for sign, territory in zip((1, -1), counted.territory.values(), strict=True):
        found |= {p for p in territory if sign * owners[index_of(board, p)] < _OWNED / 2}
    position = Position(board)
    for point in counted.neutral:
        p = core.point_of(board, point)
        beside = {position.colour[p + side] for side in SIDES} & {1, 2}
        if not beside or (len(beside) == 1 and abs(owners[index_of(board, point)]) > _OWNED):
            found.add(point)
    return found
