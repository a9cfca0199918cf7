"""`goeval study`."""

import textwrap
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from goeval.cli import options
from goeval.cli.inputs import checked_format, open_records
from goeval.cli.running import Worker, running
from goeval.cli.streams import say
from goeval.cli.tables import padded
from goeval.files import write_output
from goeval.records.record import Record
from goeval.review.game import check_options
from goeval.teaching import pupil, pupil_page
from goeval.words.plurals import count

app = typer.Typer()


@app.command()
def study(
    files: options.FilesArgument,
    player: Annotated[str, typer.Option(metavar="NAME", help="As the records give it.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="An .html page.")
    ] = None,
    rank: options.RankOption = None,
    effort: options.EffortOption = 1,
    katago: options.KatagoOption = None,
    plugin: options.EstimatorOption = None,
    jobs: options.JobsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Find where a player's games lose points, and the three things to study."""
    check_options(None, None, 1, effort, rank=rank)
    checked_format(output, files, ".html", ".htm")
    records = list(open_records(files))
    games = [each for each in records if isinstance(each, Record)]
    unread = [each for each in records if not isinstance(each, Record)]
    records = [*unread, *(pupil.games_of(games, player) if games else ())]
    work = partial(_reviewed, player=player, rank=rank, effort=effort)
    with running(jobs, katago, plugin) as run:
        if not (reviews := list(run.each("reviewing", work, records))):
            return
        found = pupil.summed(reviews, rank)
        if output is not None:
            write_output(output, pupil_page.study_page(found).encode(errors="replace"))
            say(f"wrote {output}: {count(found.games, 'game')}")
        if as_json or output is None:
            run.show(found.to_json() if as_json else "\n".join(_text(found)))


def _reviewed(record: Record, worker: Worker, **asked: Any) -> pupil.Game:
    return pupil.reviewed(record, **asked, **worker._asdict())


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
