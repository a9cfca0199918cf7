"""`goeval problems`."""

import json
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
    games_of,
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
from goeval.teaching.anki import genanki, problem_deck
from goeval.teaching.sheet import problem_file
from goeval.teaching.trees import AnswerTree
from goeval.words.plurals import count

app = typer.Typer()


@app.command()
def problems(
    files: FilesArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="An .sgf, .html or .apkg file.")
    ],
    colour: ColourOption = None,
    player: PlayerOption = None,
    rank: RankOption = None,
    game: GameOption = None,
    effort: EffortOption = 1,
    katago: KatagoOption = None,
    plugin: EstimatorOption = None,
    as_json: JsonOption = False,
) -> None:
    """Turn the mistakes of games into drills: a set of problems, a sheet or an Anki deck."""
    check_options(colour, None, MOST_MOMENTS, effort, rank=rank)
    inputs, suffix = input_files(files), output_format(output, [".sgf", ".html", ".htm", ".apkg"])
    if suffix == ".apkg":
        genanki()  # that it is missing is better said before the work
    check_output(output, inputs)
    records = games_of(player, open_records(files, game, every_game=True))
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
                    player=player,
                    rank=rank,
                    estimator=estimator,
                    effort=effort,
                    threads=usable_cores(),
                    progress=progress,
                )

        for _, found in each(records, compose):
            trees, games = trees + found, games + 1
            for tree in found if as_json else ():
                show(json.dumps({"name": tree.name} | solution_json(tree.solution)))
        if trees:
            data = problem_deck(trees) if suffix == ".apkg" else problem_file(trees, suffix)
            write_output(output, data, inputs)
            say(f"wrote {output}: {count(len(trees), 'problem')} from {count(games, 'game')}")
        elif games:
            say(f"{output} was not written: no mistake makes a clear problem")
