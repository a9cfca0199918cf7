"""`goeval problems`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from goeval.cli import options
from goeval.cli.inputs import checked_format, games_of, open_records
from goeval.cli.running import Worker, running
from goeval.cli.solve import solution_json
from goeval.cli.streams import say
from goeval.files import write_output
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
    files: options.FilesArgument,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="An .sgf, .html or .apkg file.")
    ],
    colour: options.ColourOption = None,
    player: options.PlayerOption = None,
    rank: options.RankOption = None,
    game: options.GameOption = None,
    effort: options.EffortOption = 1,
    katago: options.KatagoOption = None,
    plugin: options.EstimatorOption = None,
    jobs: options.JobsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Turn the mistakes of games into drills: a set of problems, a sheet or an Anki deck."""
    check_options(colour, None, MOST_MOMENTS, effort, rank=rank)
    if (suffix := checked_format(output, files, ".sgf", ".html", ".htm", ".apkg")) == ".apkg":
        genanki()  # that it is missing is better said before the work
    records = games_of(player, open_records(files, game))
    work = partial(_composed, colour=colour, player=player, rank=rank, effort=effort)
    trees, games = list[AnswerTree](), 0
    with running(jobs, katago, plugin, must_finish=True) as run:
        for found in run.each("composing", work, records):
            trees, games = trees + found, games + 1
            for tree in found if as_json else ():
                run.show({"name": tree.name} | solution_json(tree.solution))
        if trees:
            data = problem_deck(trees) if suffix == ".apkg" else problem_file(trees, suffix)
            write_output(output, data)
            say(f"wrote {output}: {count(len(trees), 'problem')} from {count(games, 'game')}")
        elif games:
            say(f"{output} was not written: no mistake makes a clear problem")


def _composed(record: Record, worker: Worker, **asked: Any) -> list[AnswerTree]:
    return from_games.problems(record, **asked, **worker._asdict())
