"""The review of one game, from its record to its ranked moments."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

from goeval._core import board as core
from goeval.errors import GoevalError
from goeval.records.record import Record
from goeval.review.crew import Crew, Progress
from goeval.review.explaining import explain
from goeval.review.moment import Moment
from goeval.review.rereading import reread
from goeval.review.survey import Scene, survey
from goeval.review.suspects import Suspect, suspects
from goeval.review.tracks import Track, main_groups
from goeval.review.waste import Idle, confirm, idle_moves

MOST_MOVES = 2_000


@dataclass(frozen=True, slots=True)
class Review:
    record: Record
    scenes: list[Scene]  # before the first move, and after each
    moments: list[Moment]  # most stones at stake first
    groups: list[Track]

    def to_json(self) -> dict[str, Any]:
        record = self.record
        return {
            "size": list(record.size),
            "moves": len(self.scenes) - 1,
            "komi": record.komi,
            "players": record.players,
            "moments": [asdict(moment) for moment in self.moments],
            "groups": [asdict(track) for track in self.groups],
            "warnings": record.warnings,
        }


def review_game(
    record: Record, *, threads: int = 1, effort: float = 1, progress: Progress | None = None
) -> Review:
    """A record that breaks off is reviewed up to there. `effort` scales every node limit."""
    if (moves := len(record.moves)) > MOST_MOVES:
        raise GoevalError(f"the game has {moves:,} moves; a review takes up to {MOST_MOVES:,}")
    crew = Crew(threads, effort, progress)
    scenes = survey([board.copy() for _, board in record._line.boards(1)], crew)

    def judge(case: Suspect | Idle) -> Moment | None:
        if isinstance(case, Idle):
            return confirm(case, scenes[case.move - 1].board, scenes[case.move].board, crew)
        blunder = reread(case, scenes, crew)
        return explain(blunder) if blunder else None

    cases: list[Suspect | Idle] = [*suspects(scenes), *idle_moves(scenes)]
    found = filter(None, crew.run("rereading the moments", judge, cases, len(cases)))
    moments = _ranked(found)
    for moment in moments:
        _correct_survey(scenes[moment.move - 1], moment)
    return Review(record, scenes, moments, main_groups(scenes, moments))


def _correct_survey(before: Scene, moment: Moment) -> None:
    """Rereading knows better than a glance, and the chart should not contradict the words."""
    if moment.better != "PASS":
        for stone in moment.stones:
            seen = before.by_stone[core.point_of(before.board, stone)]
            if seen.area and seen.fate != "unsettled":
                seen.fate, seen.certainty = "unsettled", "estimated"


def _ranked(found: Iterable[Moment]) -> list[Moment]:
    """One for a move, and only one estimate for a player and a group: they may be one mistake."""
    kept: list[Moment] = []
    for new in sorted(found, key=lambda m: (-m.stake, m.certainty == "estimated", m.move)):
        repeats = (
            new.certainty == "estimated"
            and new.colour == old.colour
            and not set(new.stones).isdisjoint(old.stones + old.against)
            for old in kept
        )
        if all(old.move != new.move for old in kept) and not any(repeats):
            kept.append(new)
    return kept
