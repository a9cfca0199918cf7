"""`goeval problems`."""

from dataclasses import dataclass
from pathlib import Path

from goeval.cli import options
from goeval.cli.inputs import games_of, open_records
from goeval.cli.options import OUTPUT, option
from goeval.cli.running import Estimating, Worker
from goeval.cli.solve import solution_json
from goeval.cli.streams import say
from goeval.files import write_output
from goeval.records.record import Record
from goeval.review.game import MOST_MOMENTS, check_options
from goeval.teaching.anki import genanki, problem_deck
from goeval.teaching.from_games import problems
from goeval.teaching.sheet import problem_file
from goeval.teaching.trees import AnswerTree
from goeval.words.plurals import count


@dataclass
class Command(Estimating[list[AnswerTree]]):
    """Turn the mistakes of games into drills: a set of problems, a sheet or an Anki deck."""

    output: Path = option("OUT", "An .sgf, .html or .apkg file.", *OUTPUT, default=...)
    colour: str | None = options.COLOUR
    player: str | None = options.PLAYER
    rank: str | None = options.RANK
    game: int | None = options.GAME
    effort: float = options.EFFORT

    def work(self, record: Record, worker: Worker) -> list[AnswerTree]:
        colour, player, rank, effort = self.colour, self.player, self.rank, self.effort
        return problems(record, colour=colour, player=player, rank=rank, effort=effort, **worker)

    def report(self) -> None:
        check_options(self.colour, None, MOST_MOMENTS, self.effort, rank=self.rank)
        if (suffix := self.writes(self.output, ".sgf", ".html", ".htm", ".apkg")) == ".apkg":
            genanki()  # that it is missing is better said before the work
        records = games_of(self.player, open_records(self.files, self.game))
        trees, games = list[AnswerTree](), 0
        for found in self.each("composing", records):
            trees, games = trees + found, games + 1
            for tree in found if self.as_json else ():
                self.show({"name": tree.name} | solution_json(tree.solution))
        if trees:
            data = problem_deck(trees) if suffix == ".apkg" else problem_file(trees, suffix)
            write_output(self.output, data)
            say(f"wrote {self.output}: {count(len(trees), 'problem')} from {count(games, 'game')}")
        elif games:
            say(f"{self.output} was not written: no mistake makes a clear problem")
