"""`goeval problems`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from goeval.batch.workers import usable_cores
from goeval.cli.options import (
    EstimatorOption,
    FilesArgument,
    GameOption,
    JsonOption,
    KatagoOption,
    going_on,
    input_files,
    open_records,
)
from goeval.cli.solve import solution_json
from goeval.cli.streams import printing, progress_bar, say
from goeval.estimate.choosing import open_estimator
from goeval.files import check_output, output_format, write_output
from goeval.records.messages import naming_errors
from goeval.records.record import Record
from goeval.review.game import MOST_MOMENTS, check_options
from goeval.teaching import from_games
from goeval.teaching.sheet import problem_file
from goeval.teaching.trees import AnswerTree
from goeval.words.plurals import count

app = typer.Typer()


@app.command()
def problems(
    files: FilesArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="An .sgf set, or an .html sheet.")
    ],
    colour: Annotated[
        str | None, typer.Option("--colour", "--color", metavar="b|w", help="Only this player.")
    ] = None,
    game: GameOption = None,
    effort: Annotated[
        float, typer.Option(metavar="X", help="Read X times as much, from 0.1 to 1000.")
    ] = 1,
    katago: KatagoOption = None,
    plugin: EstimatorOption = None,
    as_json: JsonOption = False,
) -> None:
    """Turn the fights that were lost in games into problems, each with one clear answer."""
    check_options(colour, None, MOST_MOMENTS, effort)
    inputs, suffix = input_files(files), output_format(output, [".sgf", ".html", ".htm"])
    check_output(output, inputs)
    trees, games = list[AnswerTree](), 0
    with (
        going_on() as each,
        open_estimator(katago, plugin) as estimator,
        printing(must_finish=True) as show,
    ):

        def compose(record: Record) -> list[AnswerTree]:
            with naming_errors(record._name), progress_bar() as progress:
                return from_games.problems(
                    record,
                    colour=colour,
                    estimator=estimator,
                    effort=effort,
                    threads=usable_cores(),
                    progress=progress,
                )

        for _, found in each(open_records(files, game, every_game=True), compose):
            trees, games = trees + found, games + 1
            for tree in found if as_json else ():
                show(json.dumps({"name": tree.name} | solution_json(tree.solution)))
        if trees:
            write_output(output, problem_file(trees, suffix), inputs)
            say(f"wrote {output}: {count(len(trees), 'problem')} from {count(games, 'game')}")
        elif games:
            say(f"{output} was not written: no lost fight has one clear answer")
