"""The review of one game, from its record to its ranked moments."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from numbers import Integral, Real
from typing import Any

from goeval._core import board as core
from goeval.errors import GoevalError, expect
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.go.board import Colour, parse_colour
from goeval.pickles import stored
from goeval.reading.certainty import Certainty
from goeval.records.record import Record
from goeval.review.explaining import explain, with_span
from goeval.review.mistakes import LEAST_POINTS, Mistake, mistakes, plain_moves
from goeval.review.moment import Kind, Moment
from goeval.review.positions import FEWEST_STONES, GamePosition, follow
from goeval.review.reading import fight_behind
from goeval.review.tracks import Track, main_groups, named_as
from goeval.review.waste import NeedlessMove, confirm, needless_moves
from goeval.review.workers import Progress, Workers

MOST_MOVES = 2_000
MOST_MOMENTS = 10
_SAME_CHANCE = 30  # moves apart, if the stones and the better move are the same


@stored
@dataclass(frozen=True, slots=True)
class Tally:
    """A player's moments of one kind."""

    kind: Kind
    count: int
    points: float


@stored
@dataclass(frozen=True, slots=True)
class Correction:
    """From after `move`, the reader proves `status` of stones that the estimator misjudges."""

    move: int
    colour: Colour
    stones: tuple[str, ...]
    status: str
    certainty: Certainty


@stored
@dataclass(frozen=True, slots=True)
class Review:
    """The public fields are the JSON's."""

    size: tuple[int, int]
    moves: int
    komi: float | None
    players: dict[Colour, str | None]
    result: str | None  # as recorded
    lead: list[float]  # Black's, before the first move and after each
    moments: list[Moment]  # the costliest first
    summary: dict[Colour, list[Tally]]  # the costliest kind first
    groups: list[Track]
    corrections: list[Correction]
    warnings: list[str]
    _record: Record = field(repr=False, compare=False)
    _positions: list[GamePosition] = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        bare = replace(self, _record=None, _positions=[])  # type: ignore[arg-type]
        return asdict(bare, dict_factory=lambda items: {k: v for k, v in items if k[0] != "_"})


def review_game(
    record: Record,
    *,
    estimator: Estimator | None = None,
    colour: str | None = None,
    moves: tuple[int, int] | None = None,
    most: int = MOST_MOMENTS,
    effort: float = 1,
    threads: int = 1,
    progress: Progress | None = None,
) -> Review:
    """The `most` costliest mistakes of a game, each with its reason, and its groups' stories.

    `colour` keeps the moments to one player, and `moves` to those from a first to a last.
    `effort` scales every node limit, and `threads` share the estimator.
    A record that breaks off is reviewed up to there.
    """
    expect(record, Record, "expected a Record")
    expect(progress, Callable | None, "progress is a function")
    check_options(colour, moves, most, effort, threads)
    if (length := len(record.moves)) > MOST_MOVES:
        raise GoevalError(f"the game has {length:,} moves; a review takes up to {MOST_MOVES:,}")
    workers, terms = Workers(threads, effort, progress), record.terms
    boards = [board.copy() for _, board in record._line.boards(1)]
    context = Context.of(terms, estimator)
    look, positions = context.estimate, follow(boards, context, workers)

    first, last = moves or (1, length)
    first = max(first, record._line.handicap[1] + 1)
    wanted = [
        move
        for move in plain_moves(positions)
        if first <= move <= last
        and (not colour or boards[move - 1].to_play == parse_colour(colour))
    ]

    def judge(case: Mistake | NeedlessMove) -> Moment | None:
        if isinstance(case, NeedlessMove):
            return confirm(case, positions, workers)
        moment = explain(case, fight_behind(case, positions, workers), positions, workers)
        return moment if moment.points >= LEAST_POINTS else None

    cases: list[Mistake | NeedlessMove] = [*mistakes(positions, wanted, most, look, workers)]
    cases += needless_moves(positions, wanted)
    by_move: dict[int, Moment] = {}
    for moment in filter(None, workers.run("reading the fights", judge, cases)):
        if moment.move not in by_move or by_move[moment.move].basis == "estimator":
            by_move[moment.move] = moment
    moments = _once_each(sorted(by_move.values(), key=lambda m: (-m.points, m.move)))[:most]
    for moment in moments:
        _mark_unsettled(positions[moment.move - 1], moment)
    tracks = main_groups(positions, moments, workers)
    moments = [named_as(tracks, moment) for moment in moments]
    return Review(
        record.size,
        length,
        record.komi,
        record.players,
        record.result,
        [round(at.lead, 1) for at in positions],
        moments,
        {player: tally([m for m in moments if m.colour == player]) for player in ("b", "w")},
        tracks,
        _corrections(positions),
        record.warnings,
        record,
        positions,
    )


def check_options(
    colour: str | None, moves: tuple[int, int] | None, most: int, effort: float, threads: int = 1
) -> None:
    if colour is not None:
        parse_colour(colour)
    is_pair = isinstance(moves, tuple | list) and [*map(type, moves)] == [int, int]
    if moves is not None and not (is_pair and 1 <= moves[0] <= moves[1]):
        raise GoevalError(f"moves are a first and a last move, from 1 up, not {moves!r:.40}")
    for name, number in ("moments", most), ("threads", threads):
        if not (isinstance(number, int | Integral) and number > 0):
            raise GoevalError(f"the number of {name} must be above 0, not {number!r:.40}")
    if not (isinstance(effort, float | Real) and 0.1 <= effort <= 1000):
        raise GoevalError(f"--effort takes a number from 0.1 to 1000, not {effort!r:.40}")


def tally(moments: list[Moment]) -> list[Tally]:
    counts = Counter(moment.kind for moment in moments)
    found = [
        Tally(kind, number, round(sum(m.points for m in moments if m.kind == kind), 1))
        for kind, number in counts.items()
    ]
    return sorted(found, key=lambda each: -each.points)


def _once_each(moments: list[Moment]) -> list[Moment]:
    """Reading may show two of a player's chances to be one, which the costlier then spans."""
    found: list[Moment] = []
    for moment in moments:
        for number, other in enumerate(found):
            if _repeats(moment, other):
                ends = moment.span + other.span
                found[number] = replace(other, span=(min(ends), max(ends)))
                break
        else:
            found.append(moment)
    return [*map(with_span, found)]


def _repeats(one: Moment, other: Moment) -> bool:
    gap = max(one.span[0], other.span[0]) - min(one.span[1], other.span[1])
    is_same = (one.colour, one.stones, one.better) == (other.colour, other.stones, other.better)
    return is_same and bool(one.stones) and one.better != "PASS" and gap <= _SAME_CHANCE


def _mark_unsettled(before: GamePosition, moment: Moment) -> None:
    """One look sees only the side to move, and the chart should not contradict the words."""
    for stone in moment.stones if moment.basis == "reader" and moment.better != "PASS" else ():
        group = before.by_stone[core.point_of(before.board, stone)]
        if group.certainty == "estimated" and 2 * len(moment.stones) >= len(group.stones):
            before.mark_unsettled(group)


def _corrections(positions: list[GamePosition]) -> list[Correction]:
    """The first for each group and status."""
    found, seen = [], set[tuple[int, str]]()
    for move, at in enumerate(positions):
        for group in at.groups:
            keys = {(stone, group.fate) for stone in group.stones}
            if group.overrules and len(group.stones) >= FEWEST_STONES and seen.isdisjoint(keys):
                stones = tuple(core.vertex_of(at.board, stone) for stone in sorted(group.stones))
                colour = parse_colour("bw"[group.colour - 1])
                found.append(Correction(move, colour, stones, group.fate, group.certainty))
                seen |= keys
    return found
