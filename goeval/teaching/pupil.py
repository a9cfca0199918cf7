"""One player's games together: where the points go, beside what is usual, and what to study."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, replace
from pathlib import PurePath
from typing import Any, NamedTuple, get_args

from goeval.errors import GoevalError, expect
from goeval.estimate.estimator import Estimator
from goeval.go.board import Colour
from goeval.pickles import stored
from goeval.play.ranks import Rank, fitted, parse_rank
from goeval.records.messages import naming_errors
from goeval.records.record import Record
from goeval.records.tree import line_nodes
from goeval.review import level
from goeval.review.game import Review, review_game
from goeval.review.story import Phase, Rating
from goeval.review.workers import Progress
from goeval.words.facts import Theme

_LESSONS = _EXAMPLES = 3
_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")


@stored
@dataclass(frozen=True, slots=True)
class Example:
    """A move in the game of that `name`."""

    name: str
    move: int
    played: str
    better: str
    points: float
    explanation: str
    _record: Record = field(repr=False, compare=False)


@stored
@dataclass(frozen=True, slots=True)
class Loss:
    """The `points` lost a move in a phase, and what is `usual` at the rank."""

    moves: int
    points: float
    usual: float | None


@stored
@dataclass(frozen=True, slots=True)
class ThemeTally:
    """So many moves in all, the `points` that they lost a game, and what is `usual` at the rank."""

    theme: Theme
    count: int
    points: float
    usual: float | None
    examples: tuple[Example, ...]


@stored
@dataclass(frozen=True, slots=True)
class GameTally:
    """The `points` lost a move in one game."""

    name: str
    date: str
    points: float


@stored
@dataclass(frozen=True, slots=True)
class PlayerStudy:
    """The fields are the JSON's. `lessons` are the themes with the most to gain, the first most."""

    player: str
    games: int
    rank: Rank | None
    phases: dict[Phase, Loss]
    themes: list[ThemeTally]  # the costliest first
    trend: list[GameTally]  # the dated games, in order
    lessons: tuple[Theme, ...]

    def to_json(self) -> dict[str, Any]:
        return asdict(self, dict_factory=lambda items: {k: v for k, v in items if k[0] != "_"})


class Game(NamedTuple):
    review: Review
    colour: Colour  # the player's
    evidence: list[float]  # of the player's rank


def study(
    records: Iterable[Record],
    player: str,
    *,
    rank: str | None = None,
    estimator: Estimator | None = None,
    effort: float = 1,
    threads: int = 1,
    progress: Progress | None = None,
) -> PlayerStudy:
    """Reviews every move of this player's games, in either colour. A game given twice counts once.

    The options are `review_game`'s.
    """
    expect(progress, Callable | None, "progress is a function")
    games, found = games_of(records, player), []
    for number, record in enumerate(games, 1):
        told = progress and _in_game(progress, f"game {number} of {len(games)}")
        asked = {"rank": rank, "estimator": estimator, "effort": effort, "threads": threads}
        with naming_errors(record._name):
            found.append(reviewed(record, player, progress=told, **asked))
    return summed(found, rank)


def reviewed(record: Record, player: str, **options: Any) -> Game:
    (colour,) = level.sides(record, None, player)
    review = review_game(record, colour=colour, **options)
    evidence = level.evidence_of(record, review._positions, colour)
    return Game(replace(review, _positions=[]), colour, evidence)


def summed(games: list[Game], rank: str | None) -> PlayerStudy:
    ratings, evidence = list[Rating](), [game.evidence for game in games]
    examples, trend, moments = defaultdict[Theme, list[Example]](list), [], set[Example]()
    for review, colour, _ in games:
        record = review._record
        own = [r for r in review.per_move[record._line.handicap[1] :] if r.colour == colour]
        ratings += own
        name, told = PurePath(record._name).name, {m.move: m.explanation for m in review.moments}
        for r in own:
            if r.theme:
                why = told.get(r.move) or f"{r.played} was played; {r.best} was better."
                example = Example(name, r.move, r.played, r.best, r.points, why, record)
                examples[r.theme].append(example)
                moments.update([example] if r.move in told else [])
        if own and (date := _date(record)):
            trend.append(GameTally(name, date, _mean(own)))

    found = level.rank_of(evidence, rank)
    # What is usual is known only on 19x19, where alone moves are evidence.
    is_known = found and 2 * sum(map(len, evidence)) > len(ratings)

    def usual(kind: str, moves: float = 1, stronger: int = 0) -> float | None:
        if not (found and is_known):
            return None
        at_one_kyu, slope = fitted()["usual"][kind]
        return round(
            moves * float(at_one_kyu) * math.exp(slope * (parse_rank(found.rank) + stronger)), 2
        )

    moves = len(ratings) / len(games)
    themes = [
        ThemeTally(
            theme,
            len(each),
            round(sum(example.points for example in each) / len(games), 1),
            usual(theme, moves),
            _best(each, moments),
        )
        for theme, each in examples.items()
    ]
    gains = {t.theme: t.points - (usual(t.theme, moves, level.STRONGER) or 0) for t in themes}
    phases = {p: [r for r in ratings if r.phase == p] for p in get_args(Phase)}
    return PlayerStudy(
        games[0].review.players[games[0].colour] or "",
        len(games),
        found,
        {phase: Loss(len(own), _mean(own), usual(phase)) for phase, own in phases.items()},
        sorted(themes, key=lambda each: -each.points),
        sorted(trend, key=lambda each: each.date),
        tuple(sorted(gains, key=lambda theme: -gains[theme])[:_LESSONS]),
    )


def games_of(records: Iterable[Record], player: str) -> list[Record]:
    """Those with moves, each once."""
    expect(records, Iterable, "a study takes a list of records")
    listed, games = list(records), dict[object, Record]()
    for record in listed:
        expect(record, Record, "a study takes a list of records")
        if level.colour_played(record, player):
            games.setdefault((record.board(0).to_diagram(), *record.moves), record)
    if not games:
        raise level.no_such_player(player, listed)
    if not (played := [game for game in games.values() if game.moves]):
        raise GoevalError("that player's games have no moves")
    return played


def _best(examples: list[Example], moments: set[Example]) -> tuple[Example, ...]:
    """Those that had a deep search come first, and one missed point makes one example."""
    found: dict[tuple[Record, str], Example] = {}
    for each in sorted(examples, key=lambda each: (each not in moments, -each.points)):
        found.setdefault((each._record, each.better), each)
    return tuple(found.values())[:_EXAMPLES]


def _in_game(progress: Progress, game: str) -> Progress:
    return lambda stage, done, total: progress(f"{game}: {stage}", done, total)


def _mean(ratings: list[Rating]) -> float:
    return round(sum(rating.points for rating in ratings) / max(len(ratings), 1), 2)


def _date(record: Record) -> str | None:
    found = _DATE.search(" ".join(line_nodes(record)[0].get("DT")))
    return "{:04}-{:02}-{:02}".format(*map(int, found.groups())) if found else None
