"""The review of one game, from its record to its ranked moments."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

from goeval.errors import GoevalError, expect
from goeval.estimate.cache import Cache
from goeval.estimate.chances import LIKELY
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.go.board import Colour, parse_colour
from goeval.pickles import stored
from goeval.play.ranks import Rank, parse_rank
from goeval.reading.certainty import Certainty
from goeval.records.record import Record
from goeval.records.results import standard_result
from goeval.review import choosing, level, story
from goeval.review.comparing import Comparison, examined
from goeval.review.explaining import explain
from goeval.review.following import FEWEST_STONES, GamePosition, follow, share
from goeval.review.moment import Kind, Moment
from goeval.review.stakes import stake_of
from goeval.review.story import Phase, PhaseTally, Rating
from goeval.review.tracks import Track, main_groups
from goeval.review.workers import Progress, Workers

MOST_MOVES = 2_000
MOST_MOMENTS = 10
_BOARDS_KEPT = 64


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
    per_move: list[Rating] = field(default_factory=list)
    turning_point: Moment | None = None
    phases: dict[Colour, dict[Phase, PhaseTally]] = field(default_factory=dict)
    ranks: dict[Colour, Rank | None] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        bare = replace(self, _record=None, _positions=[])  # type: ignore[arg-type]
        return asdict(bare, dict_factory=lambda items: {k: v for k, v in items if k[0] != "_"})


def review_game(
    record: Record,
    *,
    estimator: Estimator | None = None,
    colour: str | None = None,
    player: str | None = None,
    rank: str | None = None,
    moves: tuple[int, int] | None = None,
    most: int = MOST_MOMENTS,
    effort: float = 1,
    threads: int = 1,
    progress: Progress | None = None,
) -> Review:
    """The story of a game, and its `most` costliest mistakes, each with its reason.

    `colour` or a `player`'s name keeps the moments to one side, and `moves` to those from a first
    to a last. Advice suits each player's estimated rank, unless `rank` gives it.
    `effort` scales every node limit, and `threads` share the estimator.
    A record that breaks off is reviewed up to there.
    """
    expect(record, Record, "expected a Record")
    expect(progress, Callable | None, "progress is a function")
    check_options(colour, moves, most, effort, threads, rank)
    players = level.sides(record, colour, player)
    length = check_length(record)
    workers, cache = Workers(threads, effort, progress), Cache(Context.of(record.terms, estimator))
    positions = follow(lru_cache(_BOARDS_KEPT)(record.board), length + 1, cache.context, workers)
    rated = choosing.rate(positions, record._line.handicap[1] + 1, cache, workers)
    first, last = moves or (1, length)
    wanted = {m: each for m, each in rated.items() if first <= m <= last and each.colour in players}
    deep = choosing.examine_costliest(wanted, most, cache, workers)
    rated |= deep
    lead = story.leads(positions, rated)
    spans = choosing.spans(wanted, deep)
    chosen = sorted([*spans][:most], key=lambda move: (-rated[move].points, move))
    turn = story.turning_point(lead, standard_result(record.result or ""))
    if turn in rated and turn not in deep:
        rated[turn] = examined(positions[turn - 1], positions[turn], cache, workers)

    ranks = {
        c: level.rank_of([level.evidence_of(record, positions, c)], rank if c in players else None)
        for c in record.players
    }

    def moment(move: int) -> Moment:
        mover = rated[move].colour
        own = level.level_of(ranks[mover], record.ranks[mover])
        rated[move], findable = level.at_level(rated[move], own, cache, workers)
        found = explain(rated[move], move, cache, workers)
        return replace(found, span=spans.get(move, found.span), findable=findable)

    told = [*dict.fromkeys([*chosen, turn] if turn in rated else chosen)]
    found = dict(zip(told, workers.run("playing out the lines", moment, told), strict=True))
    for move in told:
        _revise_statuses(positions[move - 1], positions[move], rated[move])
    moments, per_move = [found[m] for m in chosen], story.ratings(record.moves, positions, rated)
    return Review(
        record.size,
        length,
        record.komi,
        record.players,
        record.result,
        lead,
        moments,
        {player: tally([m for m in moments if m.colour == player]) for player in ("b", "w")},
        main_groups(positions, [*found.values()], cache, workers),
        _corrections(positions),
        record.warnings,
        record,
        positions,
        per_move,
        found.get(turn or 0),
        story.phases(per_move),
        ranks,
    )


def check_length(record: Record) -> int:
    if (length := len(record.moves)) > MOST_MOVES:
        raise GoevalError(f"the game has {length:,} moves; a review takes up to {MOST_MOVES:,}")
    return length


def check_options(
    colour: str | None,
    moves: tuple[int, int] | None,
    most: int,
    effort: float,
    threads: int = 1,
    rank: str | None = None,
) -> None:
    if rank is not None:
        parse_rank(rank)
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


def _revise_statuses(before: GamePosition, after: GamePosition, move: Comparison) -> None:
    """So that the chart, the tooltips and the groups' stories agree with the moment."""
    if not (stake := stake_of(move)) or stake.kept == stake.lost:
        return
    stones, was = stake.stones.points, {stake.kept} if stake.setting == "settled" else set()
    before.revise(stones, "unsettled", {"alive", "dead"} - was)
    after.revise(stones, "unsettled", {"alive", "dead"} - {stake.lost})


def _corrections(positions: list[GamePosition]) -> list[Correction]:
    """The first for each group and status."""
    found, seen = [], set[tuple[str, str]]()
    for move, at in enumerate(positions):
        for group in at.groups:
            keys = {(stone, group.status) for stone in group.stones}
            if group.certainty == "estimated" or group.ko or len(keys) < FEWEST_STONES:
                continue
            is_turn = group.colour == at.board.to_play
            lives = is_turn if group.status == "unsettled" else group.status != "dead"
            guess = share(at.board, at.estimate.ownership.ravel(), group.colour, group.stones)
            if abs(guess - lives) >= LIKELY and seen.isdisjoint(keys):
                found.append(
                    Correction(move, group.colour, group.stones, group.status, group.certainty)
                )
                seen |= keys
    return found
