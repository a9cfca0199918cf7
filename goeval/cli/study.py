"""`goeval study`."""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from goeval.batch.workers import usable_cores
from goeval.cli import options
from goeval.cli.streams import progress_bar, say
from goeval.cli.tables import padded
from goeval.estimate.choosing import open_estimator
from goeval.files import check_output, output_format, write_output
from goeval.records.messages import naming_errors
from goeval.records.record import Record
from goeval.review.game import check_length, check_options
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
    as_json: options.JsonOption = False,
) -> None:
    """Find where a player's games lose points, and the three things to study."""
    check_options(None, None, 1, effort, rank=rank)
    inputs = options.input_files(files)
    if output is not None:
        output_format(output, [".html", ".htm"])
        check_output(output, inputs)
    games = options.games_of(player, options.open_records(files, every_game=True))
    with options.going_on() as each, open_estimator(katago, plugin) as estimator:
        if not (records := [record for record, _ in each(games, _checked)]):
            return
        with progress_bar() as progress:
            found = pupil.study(
                records,
                player,
                rank=rank,
                estimator=estimator,
                effort=effort,
                threads=usable_cores(),
                progress=progress,
            )
        if output is not None:
            write_output(output, pupil_page.study_page(found).encode(errors="replace"), inputs)
            say(f"wrote {output}: {count(found.games, 'game')}")
        if as_json or output is None:
            print(json.dumps(found.to_json()) if as_json else "\n".join(_text(found)))


def _checked(record: Record) -> None:
    with naming_errors(record._name):
        check_length(record)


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
