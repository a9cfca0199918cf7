"""`goeval review`."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from goeval.batch.workers import usable_cores
from goeval.cli.options import (
    ColourOption,
    EffortOption,
    EstimatorOption,
    FilesArgument,
    GameOption,
    JsonOption,
    KatagoOption,
    PlayerOption,
    RankOption,
    VariationOption,
    games_of,
    going_on,
    input_files,
    open_records,
)
from goeval.cli.streams import printing, progress_bar, say
from goeval.errors import GoevalError
from goeval.estimate.choosing import open_estimator
from goeval.files import check_output, output_format, writing_together
from goeval.records.messages import naming_errors
from goeval.records.record import Record
from goeval.review.game import MOST_MOMENTS, Review, check_options, review_game
from goeval.review.index import Index, page_paths
from goeval.review.notes import annotated_sgf
from goeval.review.page import html_page
from goeval.review.text import report

app = typer.Typer()


@app.command()
def review(
    files: FilesArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="An .sgf file, or an .html page."),
    ] = None,
    game: GameOption = None,
    variation: VariationOption = None,
    colour: ColourOption = None,
    player: PlayerOption = None,
    rank: RankOption = None,
    moves: Annotated[str | None, typer.Option(metavar="50-120", help="Only these moves.")] = None,
    most: Annotated[
        int, typer.Option(metavar="N", help="The most moments for a game.")
    ] = MOST_MOMENTS,
    effort: EffortOption = 1,
    katago: KatagoOption = None,
    plugin: EstimatorOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the moves that cost the most in a game, and say why."""
    span = None if moves is None else _span(moves)
    check_options(colour, span, most, effort, rank=rank)
    inputs, is_page = input_files(files), False
    if output is not None:
        check_output(output, inputs)
        is_page = output_format(output, [".sgf", ".html", ".htm"]) != ".sgf"
    records = games_of(player, open_records(files, game, variation, every_game=True))
    pages: list[Path] = []
    if output and is_page:
        records = games = list(records)
        pages = page_paths(output, len(games), inputs) if games[1:] else []  # OUT is their index
    index, written = Index(), list[bytes]()
    with (
        going_on() as each,
        open_estimator(katago, plugin) as estimator,
        printing(must_finish=output is not None) as show,
    ):

        def work(record: Record) -> Review:
            with naming_errors(record._name), progress_bar() as progress:
                found = review_game(
                    record,
                    estimator=estimator,
                    colour=colour,
                    player=player,
                    rank=rank,
                    moves=span,
                    most=most,
                    effort=effort,
                    threads=usable_cores(),
                    progress=progress,
                )
                if output:
                    written.append(
                        html_page(found, output.name if pages else "")
                        if is_page
                        else annotated_sgf(found)
                    )
            return found

        with writing_together(inputs) as write:
            for record, found in each(records, work):
                if as_json:
                    show(json.dumps(found.to_json() | {"name": record._name}))
                elif output is None:
                    show("\n" * bool(index.entries) + "\n".join(report(found)))
                if page := pages[len(index.entries)] if pages else None:
                    write(page, written.pop())
                index.add(found, page.name if page else "")
            if output is not None and index.entries:
                write(output, b"".join(written) or index.page())
        if output is not None and index.entries:
            names = ", ".join(map(str, [output, *pages[: len(index.entries)]]))
            say(f"wrote {names}: {index.headline}")
        elif len(index.entries) > 1 and not as_json:
            show("\n".join(index.text()))


def _span(text: str) -> tuple[int, int]:
    """Of 50-120, 50- or -120."""
    found = re.fullmatch(r"(\d{0,9})-(\d{0,9})|(\d{1,9})", text.strip())
    if not found:
        raise GoevalError(f"--moves takes a range such as 50-120, not {text!r:.40}")
    return int(found[1] or found[3] or 1), int(found[2] or found[3] or sys.maxsize)
