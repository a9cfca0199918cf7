"""`goeval review`."""

import re
import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from goeval.cli import options
from goeval.cli.inputs import checked_format, games_of, open_records
from goeval.cli.running import Worker, running
from goeval.cli.streams import say
from goeval.errors import GoevalError
from goeval.files import writing_together
from goeval.records.finding import files_under
from goeval.records.record import Record
from goeval.review.game import MOST_MOMENTS, Review, check_options, review_game
from goeval.review.index import Index, page_paths
from goeval.review.notes import annotated_sgf
from goeval.review.page import html_page
from goeval.review.text import report

app = typer.Typer()


@app.command()
def review(
    files: options.FilesArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="An .sgf file, or an .html page."),
    ] = None,
    game: options.GameOption = None,
    variation: options.VariationOption = None,
    colour: options.ColourOption = None,
    player: options.PlayerOption = None,
    rank: options.RankOption = None,
    moves: Annotated[str | None, typer.Option(metavar="50-120", help="Only these moves.")] = None,
    most: Annotated[
        int, typer.Option(metavar="N", help="The most moments for a game.")
    ] = MOST_MOMENTS,
    effort: options.EffortOption = 1,
    katago: options.KatagoOption = None,
    plugin: options.EstimatorOption = None,
    jobs: options.JobsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Find the moves that cost the most in a game, and say why."""
    span = None if moves is None else _span(moves)
    check_options(colour, span, most, effort, rank=rank)
    suffix = checked_format(output, files, ".sgf", ".html", ".htm")
    records, pages = games_of(player, open_records(files, game, variation)), list[Path]()
    if output and suffix != ".sgf":
        records = games = list(records)
        inputs = [path for file in files for path in files_under(file)]
        pages = page_paths(output, len(games), inputs) if games[1:] else []  # OUT is their index
    work = partial(_reviewed, suffix=suffix, index=output.name if output and pages else "")
    work = partial(
        work, colour=colour, player=player, rank=rank, moves=span, most=most, effort=effort
    )
    index, written = Index(), list[bytes]()
    with running(jobs, katago, plugin, must_finish=output is not None) as run:
        with writing_together() as write:
            for found, text, data in run.each("reviewing", work, records):
                if as_json:
                    run.show(found.to_json() | {"name": found._record._name})
                elif output is None:
                    run.show(text)
                if page := pages[len(index.entries)] if pages else None:
                    write(page, data)
                elif output:
                    written.append(data)
                index.add(found, page.name if page else "")
            if output is not None and index.entries:
                write(output, b"".join(written) or index.page())
        if output is not None and index.entries:
            names = ", ".join(map(str, [output, *pages[: len(index.entries)]]))
            say(f"wrote {names}: {index.headline}")
        elif len(index.entries) > 1 and not as_json:
            run.show("\n".join(index.text()).lstrip())


def _reviewed(
    record: Record, worker: Worker, suffix: str | None, index: str, **asked: Any
) -> tuple[Review, str, bytes]:
    """With its text or its file, which need the positions that a pickle leaves behind."""
    found = review_game(record, **asked, **worker._asdict())
    if suffix is None:
        return found, "\n".join(report(found)), b""
    return found, "", annotated_sgf(found) if suffix == ".sgf" else html_page(found, index)


def _span(text: str) -> tuple[int, int]:
    """Of 50-120, 50- or -120."""
    found = re.fullmatch(r"(\d{0,9})-(\d{0,9})|(\d{1,9})", text.strip())
    if not found:
        raise GoevalError(f"--moves takes a range such as 50-120, not {text!r:.40}")
    return int(found[1] or found[3] or 1), int(found[2] or found[3] or sys.maxsize)
