"""`goeval study`."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from goeval.cli import options
from goeval.cli.inputs import open_records
from goeval.cli.options import OUTPUT, option
from goeval.cli.running import Estimating, Worker
from goeval.cli.streams import say
from goeval.cli.tables import padded
from goeval.files import write_output
from goeval.records.record import Record
from goeval.review.game import check_options
from goeval.teaching import pupil, pupil_page
from goeval.words.plurals import count


@dataclass
class Command(Estimating[pupil.Game]):
    """Find where a player's games lose points, and the three things to study."""

    player: str = option("NAME", "As the records give it.", default=...)
    output: Path | None = option("OUT", "An .html page.", *OUTPUT)
    rank: str | None = options.RANK
    effort: float = options.EFFORT

    def work(self, record: Record, worker: Worker) -> pupil.Game:
        return pupil.reviewed(record, self.player, rank=self.rank, effort=self.effort, **worker)

    def report(self) -> None:
        check_options(None, None, 1, self.effort, rank=self.rank)
        self.writes(self.output, ".html", ".htm")
        records = list(open_records(self.files))
        games = [each for each in records if isinstance(each, Record)]
        unread = [each for each in records if not isinstance(each, Record)]
        records = [*unread, *(pupil.games_of(games, self.player) if games else ())]
        if not (reviews := list(self.each("reviewing", records))):
            return
        found = pupil.summed(reviews, self.rank)
        if self.output is not None:
            write_output(self.output, pupil_page.study_page(found).encode(errors="replace"))
            say(f"wrote {self.output}: {count(found.games, 'game')}")
        if self.as_json or self.output is None:
            self.show(found.to_json() if self.as_json else "\n".join(_text(found)))


def _text(found: pupil.PlayerStudy) -> Iterator[str]:
    yield pupil_page.headline(found)
    for title, rows in pupil_page.tables(found).items():
        cells = [
            (name, str(moves), f"{points:.1f}", "" if usual is None else f"{usual:.1f}")
            for name, moves, points, usual in rows
        ]
        if cells:
            yield "\n" + padded([(title, "Moves", "Points", cells[0][3] and "Usual"), *cells], 1)
    if trend := pupil_page.trend(found):
        yield "\n" + textwrap.fill(trend, 80)
    for number, (name, advice, tally) in enumerate(pupil_page.to_study(found), 1):
        yield ("\nWhat to study:\n" if number == 1 else "") + f"\n{number}. {name}. {advice}"
        for each in tally.examples:
            cost = count(round(each.points), "point")
            line = f"{each.name}, move {each.move} ({cost}): {each.explanation}"
            yield textwrap.fill(line, 80, initial_indent="   - ", subsequent_indent="     ")
